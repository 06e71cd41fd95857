//! Probabilistic PCA.

use hotelling::{ProbabilisticPca, Real};

use super::convergence::{fewer, use_or_raise};
use super::kind::{Abilities, Kind};
use crate::Setting;
use crate::empty_rows::EmptyRows;
use crate::error::Result;
use crate::findings::Findings;
use crate::fit::{Fitted, Job, Remains};
use crate::message::Message;
use crate::restore::write_filled;
use crate::settings::FitSettings;
use crate::words::number;

/// What only probabilistic PCA has.
#[derive(Debug, Clone, Copy, Default)]
pub struct ProbabilisticSettings {
    /// Use expectation-maximisation even if no cell is missing.
    pub em: bool,
}

impl Kind for ProbabilisticSettings {
    fn abilities(&self) -> Abilities {
        Abilities {
            takes_gaps: true,
            takes_moments: false,
            centres_unscaled_rows: true,
            has_loadings: true,
            holds_rows: false,
            has_categories: false,
        }
    }

    fn advice(&self, settings: &FitSettings) -> Message {
        let scale = message![Setting::Scale, " or ", fewer()];
        use_or_raise(if settings.scale { fewer() } else { scale }, Setting::MaxIterations)
    }
}

pub fn fit<T: Real>(job: &mut Job<'_>, own: &ProbabilisticSettings) -> Result<Fitted<T>> {
    let (settings, rows) = (job.settings, job.input.read::<T>()?);
    let explain = |error| job.input.naming.explain_in(&rows, error);
    let options = shared_options!(
        ProbabilisticPca::options().em(own.em).seed(settings.seed),
        settings,
        components = settings.components,
        max_iterations = settings.max_iterations
    );
    let model = options.observe(job.observer()).fit(&rows.view()).map_err(explain)?;
    let mut findings = describe(job, &model, own.advice(settings));
    if let Some(file) = job.files.filled.take() {
        let filled = model.fill(&rows.view()).map_err(explain)?;
        findings.notes.extend(write_filled(file, &mut job.input, &rows, filled)?);
    }
    findings.warnings.extend(EmptyRows::of(&rows).warning(&job.input.naming));
    Ok(Fitted::new(model, findings, Remains::Rows(rows)))
}

pub fn describe<T: Real>(job: &Job<'_>, model: &ProbabilisticPca<T>, advice: Message) -> Findings {
    let mut findings = job.findings("Probabilistic PCA");
    let (noise, likelihood) = (model.noise_variance().to_f64(), model.log_likelihood());
    findings.rows = model.rows();
    findings.set_components(model.components(), model.explained_variance(), model.total_variance());
    findings.set_deviations(model.feature_deviations());
    findings.set_convergence(model.convergence(), advice);
    findings.set("noise_variance", noise);
    findings.set("log_likelihood", likelihood);
    let (noise, likelihood) = (number(noise), number(likelihood));
    let units = if findings.scaled { ", both of the scaled table" } else { "" };
    findings.note(format!("Noise variance {noise}, log-likelihood {likelihood}{units}."));
    if model.noise_vanished() {
        findings.warn(vanished_noise(findings.kept));
    }
    findings
}

fn vanished_noise(kept: usize) -> Message {
    let fact = "The noise variance has fallen to its floor: the model fits every cell exactly, so \
        the log-likelihood means little.";
    if kept > 1 { message![fact, " Try a smaller ", Setting::Components, "."] } else { fact.into() }
}
