//! The rules for the number of components, and what they found in words.

use hotelling::{Keep, Pca, PcaOptions, Real, Solver};
use hotelling_io::Batch;
use hotelling_pca::CrossValidation;

use super::PcaSettings;
use crate::Setting;
use crate::error::{Error, Result};
use crate::files::FitFiles;
use crate::findings::{Findings, Suggestion, doubles};
use crate::fit::Remains;
use crate::message::Message;
use crate::settings::{Detail, FitSettings};

/// Up to so many eigenvalues, a report is worth a second fit that finds them all.
const MOST_EIGENVALUES: usize = 4096;

/// How a rule is told of.
struct Wording {
    /// What it goes by.
    reason: &'static str,
    /// What it means that nothing passed.
    none: &'static str,
}

const CROSS_VALIDATION: Wording = Wording {
    reason: "Cross-validation keeps the number of components that best predicts held-out cells.",
    none: "No component predicts held-out cells better than the means of the columns do.",
};

/// The wording of a rule, if it is one that tells signal from noise.
fn wording(rule: Keep) -> Option<Wording> {
    Some(match rule {
        Keep::Minka => Wording {
            reason: "Minka's rule keeps the number of components with the most Bayesian evidence.",
            none: "No component passes Minka's rule: noise alone has the most Bayesian evidence.",
        },
        Keep::Parallel => Wording {
            reason: "Parallel analysis keeps the components that beat those of random, unrelated columns.",
            none: "No component passes parallel analysis: none beats those of random, unrelated columns.",
        },
        Keep::GavishDonoho => Wording {
            reason: "Gavish and Donoho's threshold keeps the components that stand above the noise.",
            none: "No component passes Gavish and Donoho's threshold: none stands above the noise.",
        },
        Keep::ScreeNot => Wording {
            reason: "ScreeNOT keeps the components that stand above the noise, which may be uneven or correlated.",
            none: "No component passes ScreeNOT: none stands above the noise, which may be uneven or correlated.",
        },
        Keep::Kaiser => Wording {
            reason: "Kaiser's rule keeps the components with more variance than the average column.",
            none: "No component passes Kaiser's rule: none has more variance than the average column.",
        },
        _ => return None,
    })
}

pub fn keep(own: &PcaSettings, settings: &FitSettings) -> Keep {
    settings.components.map_or(own.keep, Keep::Components)
}

pub fn cross_validates(own: &PcaSettings, settings: &FitSettings) -> bool {
    own.cross_validate && settings.components.is_none()
}

/// Refuses to cross-validate an input that has no rows.
pub fn check_without_rows(own: &PcaSettings, settings: &FitSettings) -> Result<()> {
    if !cross_validates(own, settings) {
        return Ok(());
    }
    let other = if settings.covariance { "kaiser" } else { "parallel" };
    Err(Error::Usage(message![
        Setting::Choose.to("cv"),
        " holds out cells, and so needs the table itself, without gaps; fit that, or use ",
        Setting::Choose.to(other),
    ]))
}

pub fn cross_validate<T: Real>(
    options: &PcaOptions,
    rows: &Batch<T>,
) -> std::result::Result<CrossValidation, hotelling::Error> {
    match rows.weights() {
        Some(weights) => options.cross_validate_weighted(&rows.view(), weights),
        None => options.cross_validate(&rows.view()),
    }
}

/// Says what cross-validation found.
pub fn describe_validation(findings: &mut Findings, validation: CrossValidation) {
    let CrossValidation { components, errors, .. } = validation;
    findings.set("cross_validation_errors", errors);
    tell(findings, &CROSS_VALIDATION, components);
}

/// Says what the chosen rule found, or else gives advice.
///
/// Whoever has named a number gets advice only in a report, since it may take a second fit.
pub fn describe<T: Real>(
    findings: &mut Findings,
    own: &PcaSettings,
    settings: &FitSettings,
    pca: &Pca<T>,
    remains: &Remains<T>,
) {
    let (rule, is_drawn) = (keep(own, settings), settings.detail == Detail::Report);
    if let Some(words) = wording(rule) {
        // Only a model of one component can have kept more than passed.
        let choice = (is_drawn || findings.kept == 1).then(|| pca.choose(rule, settings.seed));
        let choice = choice.and_then(|choice| choice.ok());
        let is_noise = choice.as_ref().is_some_and(|choice| choice.components == 0);
        tell(findings, &words, if is_noise { 0 } else { findings.kept });
        findings.thresholds = choice.map(|choice| choice.thresholds).unwrap_or_default();
    } else if !cross_validates(own, settings) && (is_drawn || !matches!(rule, Keep::Components(_)))
    {
        let suggestion = if !super::is_iterative(pca) {
            suggest(findings, pca)
        } else if let Some(whole) = refit(super::options(own, settings), remains) {
            findings.variances.extend(doubles(whole.spectrum()).iter().skip(findings.kept));
            suggest(findings, &whole)
        } else {
            let reason = "That takes every eigenvalue of a large table, and this fit found only \
                the kept ones.";
            Suggestion { components: None, reason }
        };
        findings.set("components_suggested", suggestion.components);
        findings.suggestion = Some(suggestion);
    }
}

/// Refuses to write a model, or anything made of it, in which the chosen rule finds only noise.
pub fn refuse_noise(findings: &mut Findings, files: &mut FitFiles) -> Result<()> {
    let FitFiles { model, scores, loadings, variables, diagnostics, .. } = &*files;
    let writes = [model, scores, loadings, variables, diagnostics].into_iter().any(Option::is_some);
    let Some(verdict) = findings.none_passed.filter(|_| writes) else { return Ok(()) };
    let instead = message![
        " To keep a component all the same, use ",
        Setting::Components.to(1),
        " in place of ",
        Setting::Choose,
    ];
    if files.are_optional {
        *files = FitFiles::default();
        findings.warn(message!["There is no model to write.", instead, "."]);
        return Ok(());
    }
    let fault = message!["there is no model to write. ", verdict, scaling_advice(findings)];
    Err(findings.naming.error(message![fault, instead]))
}

fn tell(findings: &mut Findings, words: &Wording, passed: usize) {
    findings.set("components_passed", passed);
    if passed > 0 {
        return findings.note(words.reason);
    }
    findings.none_passed = Some(words.none);
    let shown = " The first is shown all the same, and may be noise.";
    findings.warn(message![words.none, shown, scaling_advice(findings)]);
}

fn scaling_advice(findings: &Findings) -> Message {
    if findings.scaled {
        return Message::default();
    }
    message![" If the columns have different units, use ", Setting::Scale, "."]
}

/// A fit of the same rows that knows every eigenvalue, unless that is too much work.
fn refit<T: Real>(options: PcaOptions, remains: &Remains<T>) -> Option<Pca<T>> {
    // A share is chosen from all the eigenvalues, and the least one needs only one vector.
    let options = options.keep(Keep::Variance(f64::EPSILON)).solver(Solver::Auto).whiten(false);
    let is_small = |(rows, columns): (usize, usize)| rows.min(columns) <= MOST_EIGENVALUES;
    match remains {
        Remains::Rows(all) if is_small(all.view().shape()) => match all.weights() {
            Some(weights) => options.fit_weighted(&all.view(), weights).ok(),
            None => options.fit(&all.view()).ok(),
        },
        Remains::Sparse(all) if is_small(all.view().shape()) => options.fit(&all.view()).ok(),
        _ => None,
    }
}

fn suggest<T: Real>(findings: &mut Findings, pca: &Pca<T>) -> Suggestion {
    let found = pca.choose_automatically().and_then(|choice| Some((wording(choice.rule)?, choice)));
    let Some((words, choice)) = found else {
        let reason = match pca.rows() {
            Some(_) => "No rule can tell structure from noise in these eigenvalues.",
            None => "To tell structure from noise, a rule needs the number of rows.",
        };
        return Suggestion { components: None, reason };
    };
    findings.thresholds = choice.thresholds;
    let reason = if choice.components == 0 { words.none } else { words.reason };
    Suggestion { components: Some(choice.components), reason }
}
