//! The options of an autoencoder, and its entry points.

use alloc::vec::Vec;

use hotelling_pca::shared_setters;
use hotelling_pca::support::SharedOptions;

use crate::{Autoencoder, Decoder, Optimizer};

impl Autoencoder<f64> {
    /// The default options: linear, with a code of two numbers. They serve `f32` and `f64` alike.
    pub fn options() -> AutoencoderOptions {
        AutoencoderOptions::default()
    }
}

/// The settings of a fit, from [`Autoencoder::options`].
///
/// | default | linear | with hidden layers |
/// | --- | --- | --- |
/// | optimiser | momentum | Adam |
/// | batch | all rows | 64 rows |
/// | cap on epochs | 100,000 moves, and at least 10,000 epochs | the same |
/// | tolerance | 10⁻⁷, or 10⁻³ with mini-batches | 10⁻³, or 10⁻⁵ with a linear decoder |
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct AutoencoderOptions {
    pub(crate) shared: SharedOptions,
    pub(crate) hidden: Vec<usize>,
    pub(crate) decoder: Decoder,
    pub(crate) optimizer: Option<Optimizer>,
    pub(crate) step_size: Option<f64>,
    pub(crate) batch_size: Option<usize>,
}

impl AutoencoderOptions {
    shared_setters! {
        /// The default is 2, or 1 if the table has no more.
        components,
        center,
        /// Training is then usually far quicker.
        standardize,
        /// The loss is always divided by m.
        ddof,
        /// It gives the first weights and the shuffling.
        seed,
        /// An iteration is an epoch.
        #[doc(alias = "epochs")]
        max_iterations,
        ///
        /// For a linear autoencoder it bounds the avoidable share of the loss, and the angle to
        /// PCA's subspace times the relative gap 1 − λₖ₊₁/λₖ. With hidden layers it is the relative
        /// range of the loss over 200 moves or more, which shows that training has settled, perhaps
        /// in a local minimum.
        tolerance,
    }

    /// The widths of the encoder's tanh layers. With none, as by default, the autoencoder is linear.
    ///
    /// There may be up to 64 of them, with up to 20 million weights in the encoder.
    pub fn hidden(self, widths: &[usize]) -> Self {
        Self { hidden: widths.to_vec(), ..self }
    }

    /// Whether the decoder mirrors the hidden layers, as by default, or is linear.
    pub fn decoder(self, decoder: Decoder) -> Self {
        Self { decoder, ..self }
    }

    /// How gradients become moves.
    pub fn optimizer(self, optimizer: Optimizer) -> Self {
        Self { optimizer: Some(optimizer), ..self }
    }

    /// The first step size, for the table scaled to a mean column variance of 1.
    ///
    /// The default suits the table and the optimiser. Training shortens a step that proves too long.
    #[doc(alias = "learning_rate")]
    pub fn step_size(self, step_size: f64) -> Self {
        Self { step_size: Some(step_size), ..self }
    }

    /// The most rows that one move learns from.
    pub fn batch_size(self, rows: usize) -> Self {
        Self { batch_size: Some(rows), ..self }
    }
}
