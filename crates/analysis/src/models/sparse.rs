//! Sparse PCA.

use hotelling::{Real, SparseOptions, SparsePca};

use super::convergence::usual_advice;
use super::kind::{Abilities, Kind};
use crate::Setting;
use crate::error::{Error, Result};
use crate::files::FitFiles;
use crate::findings::Findings;
use crate::fit::{Fitted, Job, Remains};
use crate::message::Message;
use crate::settings::FitSettings;
use crate::words::listed;

/// How sparse the components are. One number serves for all.
#[derive(Debug, Clone)]
pub enum Sparsity {
    /// The number of columns that each may use.
    Nonzeros(Vec<usize>),
    /// The lasso penalty of each.
    L1(Vec<f64>),
}

impl Kind for Sparsity {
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

    fn advice(&self, settings: &FitSettings) -> Message {
        usual_advice(settings, Setting::MaxIterations)
    }

    fn check(&self, settings: &FitSettings, _: &FitFiles) -> Result<()> {
        let (setting, given) = match self {
            Sparsity::Nonzeros(counts) => (Setting::Nonzeros, counts.len()),
            Sparsity::L1(penalties) => (Setting::L1, penalties.len()),
        };
        match settings.components {
            Some(k) if given > 1 && given != k => Err(Error::Usage(message![
                setting,
                format!(" has {given} numbers, but "),
                Setting::Components,
                format!(" is {k}; give one for all, or one for each"),
            ])),
            _ => Ok(()),
        }
    }
}

pub fn fit<T: Real>(job: &mut Job<'_>, sparsity: &Sparsity) -> Result<Fitted<T>> {
    let options = options(job.settings, sparsity);
    let (model, remains) = if job.settings.covariance {
        let covariance = job.input.read_covariance::<T>(&job.settings.table)?;
        let model = options.observe(job.observer()).fit_covariance(&covariance);
        (model.map_err(|error| job.input.naming.explain(error))?, Remains::Covariance(covariance))
    } else {
        let rows = job.input.read::<T>()?;
        let model = options.observe(job.observer()).fit(&rows.view());
        (model.map_err(|error| job.input.naming.explain_in(&rows, error))?, Remains::Rows(rows))
    };
    let findings = describe(job, &model, sparsity.advice(job.settings));
    Ok(Fitted::new(model, findings, remains))
}

pub fn describe<T: Real>(job: &Job<'_>, model: &SparsePca<T>, advice: Message) -> Findings {
    let mut findings = job.findings("Sparse PCA");
    findings.set_components(model.components(), model.explained_variance(), model.total_variance());
    findings.set_deviations(model.feature_deviations());
    findings.set_convergence(model.convergence(), advice);
    let nonzeros =
        |row: &[T]| row.iter().filter(|&&loading| loading != T::ZERO).count().to_string();
    let counts: Vec<_> = model.components().iter_rows().map(nonzeros).collect();
    findings.note(format!("Non-zero loadings: {}.", listed(&counts)));
    findings.note("Each variance is adjusted: it leaves out what earlier components explain.");
    findings
}

fn options(settings: &FitSettings, sparsity: &Sparsity) -> SparseOptions {
    let options = match sparsity {
        Sparsity::Nonzeros(counts) => SparsePca::options().nonzeros(counts),
        Sparsity::L1(penalties) => SparsePca::options().l1(penalties),
    };
    shared_options!(
        options.ddof(settings.ddof),
        settings,
        components = settings.components,
        max_iterations = settings.max_iterations
    )
}
