//! Factor analysis.

use hotelling::{FactorAnalysis, Real, RotationMethod};

use super::convergence::{fewer, use_or_raise};
use super::kind::{Abilities, Kind};
use crate::Setting;
use crate::error::{Error, Result};
use crate::findings::{Findings, Loadings, doubles};
use crate::fit::{Fitted, Job, MOST_COLUMNS, Remains};
use crate::message::Message;
use crate::settings::FitSettings;
use crate::words::{listed, number};

const METHOD: &str = "Factor analysis";

/// What only factor analysis has.
#[derive(Debug, Clone, Copy, Default)]
pub struct FactorSettings {
    /// Turn the factors to axes that are easier to name.
    pub rotation: Option<RotationMethod>,
    /// Let parallel analysis choose their number.
    pub by_parallel_analysis: bool,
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

    fn fits_correlations(&self, settings: &FitSettings) -> bool {
        settings.center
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
    let remains = read::<T>(job, own)?;
    let explain = |error| job.input.naming.explain(error);
    let options = match &job.moments {
        _ if !own.by_parallel_analysis => options,
        Some(moments) => {
            let count = options.parallel_analysis(moments, settings.seed).map_err(explain)?;
            options.components(refuse_none(job, count)?)
        }
        None => return Err(Error::Usage(message![Setting::Choose, " needs ", Setting::Rows])),
    };
    let mut model = match (&job.moments, &remains) {
        (Some(moments), _) => options.fit_moments_observed(moments, job.observer()),
        (None, Remains::Covariance(c)) => options.observe(job.observer()).fit_covariance(c),
        (None, Remains::Rows(rows)) => options.observe(job.observer()).fit(&rows.view()),
        _ => unreachable!("`read` gives rows or a matrix"),
    }
    .map_err(explain)?;
    let intervals = remains.dense().map(|rows| job.intervals(&model, own.rotation, rows));
    let intervals = intervals.transpose()?.flatten();

    let mut findings = job.findings(METHOD);
    describe_unrotated(&mut findings, &model, own.advice(settings));
    if own.by_parallel_analysis {
        findings.set("components_passed", findings.kept);
        findings.note("Parallel analysis keeps a factor for each eigenvalue that beats those of random, unrelated columns.");
    }
    let goodness = job.moments.as_ref().map(|moments| model.goodness(moments));
    match goodness.transpose().map_err(explain)? {
        Some(Some(goodness)) => findings.set_goodness(goodness),
        None if settings.covariance => {
            findings.note(message!["To test the fit, give ", Setting::Rows, "."]);
        }
        _ => {}
    }
    if let Some(method) = own.rotation {
        model = model.rotated(method).map_err(explain)?;
        findings.set_rotation(method);
        findings.set("rotated_variance", doubles(model.explained_variance()));
    }
    describe_loadings(&mut findings, &model);
    intervals.into_iter().for_each(|intervals| findings.set_intervals(intervals));
    Ok(Fitted::new(model, findings, remains))
}

/// Reads the input, and gives the job its moments unless a wide table is better off without.
fn read<T: Real>(job: &mut Job<'_>, own: &FactorSettings) -> Result<Remains<T>> {
    if job.settings.covariance {
        let covariance = job.input.read_covariance::<T>(&job.settings.table)?;
        job.moments = job.moments_of_matrix(&covariance)?;
        return Ok(Remains::Covariance(covariance));
    }
    let rows = job.input.read::<T>()?;
    let (m, d) = rows.view().shape();
    let is_wanted = job.is_pairwise() || own.by_parallel_analysis || (d < m && d <= MOST_COLUMNS);
    job.moments = is_wanted.then(|| job.moments(&rows)).transpose()?;
    Ok(Remains::Rows(rows))
}

fn refuse_none(job: &Job<'_>, count: usize) -> Result<usize> {
    let fault = "no factor passes parallel analysis: the columns correlate no more than unrelated \
        ones would; to fit one all the same, use ";
    let none = || job.input.naming.error(message![fault, Setting::Components.to(1)]);
    (count > 0).then_some(count).ok_or_else(none)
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
