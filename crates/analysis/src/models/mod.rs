//! One module for each kind of model. It turns settings into the library's options, fits, and
//! says what it found.

/// Sets those of the listed options that have a value.
macro_rules! given_options {
    ($options:expr $(, $name:ident = $value:expr)*) => {{
        let options = $options;
        $(let options = match $value {
            Some(value) => options.$name(value),
            None => options,
        };)*
        options
    }};
}

/// The same, after the options that most kinds of fit spell alike.
macro_rules! shared_options {
    ($options:expr, $settings:expr $(, $name:ident = $value:expr)*) => {
        given_options!(
            $options.center($settings.center).standardize($settings.scale) $(, $name = $value)*
        )
    };
}

mod autoencoder;
mod convergence;
mod factor;
mod kernel;
pub mod pca;
mod ppca;
mod robust;
mod sparse;

use hotelling::Real;
use hotelling_io::Missing;

use crate::error::Result;
use crate::files::FitFiles;
use crate::fit::{Fitted, Job};
use crate::settings::{FitSettings, Method};

pub fn fit<T: Real>(job: &mut Job<'_>) -> Result<Fitted<T>> {
    let fitted = match &job.settings.method {
        Method::Pca(own) => pca::fit(job, own),
        Method::Probabilistic { em } => ppca::fit(job, *em),
        Method::Sparse(sparsity) => sparse::fit(job, sparsity),
        Method::Robust { lambda } => robust::fit(job, *lambda),
        Method::Autoencoder(own) => autoencoder::fit(job, own),
        Method::Factor { rotation } => factor::fit(job, *rotation),
        Method::Kernel(own) => kernel::fit(job, own),
    };
    fitted.map_err(|error| convergence::explain(job, error))
}

/// Refuses settings that contradict each other, before anything is read.
pub fn check(settings: &FitSettings, files: &FitFiles) -> Result<()> {
    match &settings.method {
        Method::Sparse(sparsity) => sparse::check(settings, sparsity),
        Method::Autoencoder(own) => autoencoder::check(files, own),
        Method::Kernel(own) => kernel::check(settings, files, own),
        _ => Ok(()),
    }
}

/// What a model does about a missing cell, unless it is given a rule.
pub fn gaps(method: &Method) -> Missing {
    match method {
        Method::Probabilistic { .. } | Method::Robust { .. } => Missing::Keep,
        _ => Missing::Refuse,
    }
}
