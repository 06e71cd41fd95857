//! The autoencoder with hidden layers: two stacks, and the same loss as the linear one.
//!
//! ```text
//! z ─ affine ─ tanh ─ affine ─ y ─ affine ─ tanh ─ affine ─ ẑ
//!     └────── encoder ─────┘       └────── decoder ─────┘
//! ```
//!
//! If the decoder is one linear map instead, every ẑ lies in its span. No encoder can then beat the
//! orthogonal projection on that span, so the best span is PCA's again.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::block::pieces;
use hotelling_matrix::vector::{add_multiple, dot};
use hotelling_matrix::{Matrix, Random, Real};

use crate::layer::{Layer, backward, forward, random_stack};
use crate::train::Trainable;

/// The form of the decoder, when the encoder has hidden layers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Decoder {
    /// The encoder's hidden layers, in reverse.
    #[default]
    Mirrored,
    /// One linear map, so that the reconstructions lie in a subspace.
    Linear,
}

/// Rows pass through the layers so many at a time that their signals take about this many cells.
const SIGNAL_CELLS: usize = 1 << 18;

/// The decoder's last weights start this much smaller. As in the linear autoencoder, the directions
/// of most variance then grow first, and the code follows the data's length before it bends.
const QUIET_START: f64 = 0.1;

/// An encoder and a decoder.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Network<T> {
    pub(crate) encoder: Vec<Layer<T>>,
    pub(crate) decoder: Vec<Layer<T>>,
}

impl<T: Real> Network<T> {
    pub(crate) fn layers(&self) -> impl Iterator<Item = &Layer<T>> {
        self.encoder.iter().chain(&self.decoder)
    }

    /// Cuts m rows into runs whose signals need little memory.
    pub(crate) fn runs(&self, m: usize) -> impl Iterator<Item = Range<usize>> + use<T> {
        let cells: usize = self.layers().map(|layer| layer.weights.rows()).sum();
        pieces(0..m, (SIGNAL_CELLS / cells).max(64))
    }

    /// The reconstruction of each row, less the row.
    pub(crate) fn errors(&self, z: &Matrix<T>) -> Matrix<T> {
        forward(&self.decoder, forward(&self.encoder, z.clone()).1).1 - z
    }
}

impl Network<f64> {
    /// Random weights for the `widths` from the features to the code. Those of the features that
    /// are not `varying` stay zero for good.
    pub(crate) fn random(
        widths: &[usize],
        decoder: Decoder,
        varying: &[usize],
        random: &mut Random,
    ) -> Self {
        let mut encoder = random_stack(widths, random);
        let mut back = Vec::from_iter(widths.iter().rev().copied());
        if decoder == Decoder::Linear {
            back = vec![back[0], widths[0]];
        }
        let mut decoder = random_stack(&back, random);
        if let [only] = decoder.as_mut_slice() {
            // The best subspace passes through the mean, which centring has made zero.
            only.biases.clear();
        }
        let (first, last) = (&mut encoder[0].weights, &mut decoder[back.len() - 2].weights);
        *last *= QUIET_START;
        for j in (0..widths[0]).filter(|j| varying.binary_search(j).is_err()) {
            first.iter_rows_mut().for_each(|row| row[j] = 0.0);
            last.row_mut(j).fill(0.0);
        }
        Self { encoder, decoder }
    }

    fn batches(&self, z: &Matrix<f64>) -> impl Iterator<Item = Matrix<f64>> {
        self.runs(z.rows()).map(|rows| z.view().block(rows, 0..z.columns()).to_matrix())
    }

    /// The gradient of the squared errors of `z`, divided by m.
    fn share_of_gradient(&self, z: &Matrix<f64>, m: usize) -> Vec<f64> {
        let (encoder_inputs, codes) = forward(&self.encoder, z.clone());
        let (decoder_inputs, rebuilt) = forward(&self.decoder, codes);
        let by_rebuilt = (rebuilt - z) * (2.0 / m as f64);
        let (decoder, by_codes) = backward(&self.decoder, &decoder_inputs, by_rebuilt);
        let (encoder, _) = backward(&self.encoder, &encoder_inputs, by_codes);
        Self { encoder, decoder }
            .weights_mut()
            .iter()
            .map(|part| &**part)
            .collect::<Vec<_>>()
            .concat()
    }
}

impl Trainable for Network<f64> {
    fn loss(&self, z: &Matrix<f64>) -> f64 {
        let errors = self.batches(z).map(|batch| self.errors(&batch).into_vec());
        errors.map(|errors| dot(&errors, &errors)).sum::<f64>() / z.rows() as f64
    }

    fn gradient(&self, z: &Matrix<f64>) -> Vec<f64> {
        let shares = self.batches(z).map(|batch| self.share_of_gradient(&batch, z.rows()));
        let add = |mut sum: Vec<f64>, share: Vec<f64>| {
            add_multiple(&mut sum, 1.0, &share);
            sum
        };
        shares.reduce(add).unwrap_or_default()
    }

    fn weights_mut(&mut self) -> Vec<&mut [f64]> {
        let layers = self.encoder.iter_mut().chain(&mut self.decoder);
        layers.flat_map(|layer| [layer.weights.as_mut_slice(), &mut layer.biases]).collect()
    }

    fn linear_decoder(&self) -> Option<Matrix<f64>> {
        let [only] = self.decoder.as_slice() else { return None };
        Some(only.weights.transposed().to_matrix())
    }
}
