//! One module for each kind of model, and the only list of them.
//!
//! A module has its settings, which implement [`Kind`], and a function `fit`. That turns them into
//! the library's options, fits, and says what it found.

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

/// Writes [`Method`], and the way from it to each module.
macro_rules! methods {
    ($($(#[$doc:meta])* $variant:ident($module:ident::$settings:ident),)*) => {
        $(pub use $module::$settings;)*

        /// A kind of model, with the settings that only it has.
        #[derive(Debug, Clone)]
        pub enum Method {
            $($(#[$doc])* $variant($settings),)*
        }

        impl Method {
            pub(crate) fn kind(&self) -> &dyn Kind {
                match self {
                    $(Self::$variant(own) => own,)*
                }
            }

            pub(crate) fn fit<T: Real>(&self, job: &mut Job<'_>) -> Result<Fitted<T>> {
                let fitted = match self {
                    $(Self::$variant(own) => $module::fit(job, own),)*
                };
                let advice = self.kind().advice(job.settings);
                fitted.map_err(|error| convergence::explain(error, &job.input.naming, advice))
            }
        }
    };
}

mod autoencoder;
mod categorical;
mod convergence;
mod factor;
mod kernel;
mod kind;
mod pca;
mod ppca;
mod robust;
mod sparse;

use hotelling::{AnyModel, Real};

use crate::error::{Error, Result};
use crate::fit::{Fitted, Job, Remains};
use crate::message::Message;
pub use kind::Abilities;
use kind::Kind;

methods! {
    /// Plain PCA.
    Pca(pca::PcaSettings),
    /// Probabilistic PCA.
    Probabilistic(ppca::ProbabilisticSettings),
    /// Sparse PCA.
    Sparse(sparse::Sparsity),
    /// Robust PCA.
    Robust(robust::RobustSettings),
    /// An autoencoder.
    Autoencoder(autoencoder::AutoencoderSettings),
    /// Factor analysis.
    Factor(factor::FactorSettings),
    /// Kernel PCA.
    Kernel(kernel::KernelSettings),
    /// PCA of categories or counts.
    Categorical(categorical::CategoricalSettings),
}

/// What each module has to say of a model that it has not just fitted.
pub(crate) fn show(job: &mut Job<'_>, model: &AnyModel<f64>) -> Result<Fitted<f64>> {
    if let AnyModel::Categorical(model) = model {
        return categorical::show(job, model);
    }
    let remains = match job.input.read_sparse()?.filter(|_| model.pca().is_some()) {
        Some(table) => Remains::Sparse(Box::new(table)),
        None => Remains::Rows(job.input.read()?),
    };
    let advice = Message::default();
    let findings = match model {
        AnyModel::Pca(model) => return pca::show(job, model, None, remains),
        AnyModel::Rotated(it) => return pca::show(job, it.unrotated(), Some(it.method()), remains),
        AnyModel::Probabilistic(model) => ppca::describe(job, model, advice),
        AnyModel::Sparse(model) => sparse::describe(job, model, advice),
        AnyModel::Robust(model) => robust::describe(job, model),
        AnyModel::Autoencoder(model) => autoencoder::describe(job, model, advice),
        AnyModel::Factor(model) => factor::describe(job, model),
        AnyModel::Kernel(model) => kernel::describe(job, model),
        _ => return Err(Error::Usage("this kind of model has no report".into())),
    };
    Ok(Fitted::new(model.clone(), findings, remains))
}

impl Method {
    /// What it can do with these settings.
    pub fn abilities(&self) -> Abilities {
        self.kind().abilities()
    }
}

impl Default for Method {
    /// Plain PCA with every component.
    fn default() -> Self {
        Self::Pca(PcaSettings::default())
    }
}
