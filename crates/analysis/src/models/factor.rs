//! Factor analysis.

use hotelling::{FactorAnalysis, Real, RotationMethod};

use super::convergence::{fewer, use_or_raise};
use super::kind::{Abilities, Kind};
use crate::Setting;
use crate::error::Result;
use crate::findings::{Findings, Loadings, doubles};
use crate::fit::{Fitted, Job, Remains};
use crate::message::Message;
use crate::settings::FitSettings;
use crate::words::{listed, number};

const METHOD: &str = "Factor analysis";

/// What only factor analysis has.
#[derive(Debug, Clone, Copy, Default)]
pub struct FactorSettings {
    /// Turn the factors to axes that are easier to name.
    pub rotation: Option<RotationMethod>,
}

impl Kind for FactorSettings {
    fn abilities(&self) -> Abilities {
        Abilities {
            takes_gaps: false,
            takes_moments: false,
            centres_unscaled_rows: true,
            has_loadings: true,
            holds_rows: false,
            has_categories: false,
        }
    }

    /// Scaling would not help, since its answer is the same in any units.
    fn advice(&self, _: &FitSettings) -> Message {
        use_or_raise(fewer(), Setting::MaxIterations)
    }
}

pub fn fit<T: Real>(job: &mut Job<'_>, own: &FactorSettings) -> Result<Fitted<T>> {
    let settings = job.settings;
    let options = shared_options!(
        FactorAnalysis::options(),
        settings,
        components = settings.components,
        max_iterations = settings.max_iterations
    );
    let (mut model, remains) = if settings.covariance {
        let covariance = job.input.read_covariance::<T>(&settings.table)?;
        let model = options.observe(job.observer()).fit_covariance(&covariance);
        (model.map_err(|error| job.input.naming.explain(error))?, Remains::Covariance(covariance))
    } else {
        let rows = job.input.read::<T>()?;
        let model = options.observe(job.observer()).fit(&rows.view());
        (model.map_err(|error| job.input.naming.explain_in(&rows, error))?, Remains::Rows(rows))
    };

    let mut findings = job.findings(METHOD);
    describe_unrotated(&mut findings, &model, own.advice(settings));
    if let Some(method) = own.rotation {
        model = model.rotated(method).map_err(|error| job.input.naming.explain(error))?;
        findings.set_rotation(method);
        findings.set("rotated_variance", doubles(model.explained_variance()));
    }
    describe_loadings(&mut findings, &model);
    Ok(Fitted::new(model, findings, remains))
}

/// The model does not know whether it has been rotated, and its loadings are shown as they are.
pub fn describe<T: Real>(job: &Job<'_>, model: &FactorAnalysis<T>) -> Findings {
    let mut findings = job.findings(METHOD);
    describe_unrotated(&mut findings, model, Message::default());
    describe_loadings(&mut findings, model);
    findings
}

fn describe_loadings<T: Real>(findings: &mut Findings, model: &FactorAnalysis<T>) {
    let (matrix, variances) = (model.loadings().cast(), doubles(model.explained_variance()));
    let (with_columns, among_factors) = (model.correlations(), model.component_correlations());
    findings.set_loadings(
        Loadings { matrix, variances },
        with_columns.cast(),
        among_factors.cast(),
    );
}

/// What no rotation changes, and the keys that every fit has.
fn describe_unrotated<T: Real>(
    findings: &mut Findings,
    model: &FactorAnalysis<T>,
    advice: Message,
) {
    let d = model.mean().len();
    findings.set_components(model.components(), model.explained_variance(), model.total_variance());
    findings.note("Loadings and variances are those of columns of variance one, in any units.");
    findings
        .note("The scores estimate the factors, so they vary less, and their correlations differ.");
    findings.set_convergence(model.convergence(), advice);
    findings.set("log_likelihood", model.log_likelihood());
    if let Some(likelihood) = model.log_likelihood() {
        let units = if findings.scaled { " of the scaled table" } else { "" };
        findings.note(format!("Log-likelihood{units}: {}.", number(likelihood)));
    }
    (findings.scaled, findings.deviations) = (true, vec![1.0; d]);
    findings.uniquenesses = doubles(model.uniquenesses());
    findings.set("uniquenesses", findings.uniquenesses.clone());

    let at_zero = Vec::from_iter(model.heywood_cases().iter().map(|&j| &findings.features()[j]));
    if !at_zero.is_empty() {
        let names = listed(&at_zero);
        let advice = match findings.kept {
            1 => "Leave".into(),
            _ => message!["Try ", fewer(), ", or leave"],
        };
        findings.warn(message![
            format!("The uniqueness has fallen to zero (a Heywood case) for: {names}. "),
            "The factors reproduce such a column exactly, which is a sign of too many factors, ",
            "too few rows, or a column that others determine. ",
            advice,
            " it out with ",
            Setting::Ignore,
            ".",
        ]);
    }
}
