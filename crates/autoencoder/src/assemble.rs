//! From trained weights to a model: units, and the basis of a linear decoder.

use alloc::vec::Vec;

use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::vector::{dot, scale};
use hotelling_matrix::{Matrix, Real};
use hotelling_pca::Convergence;
use hotelling_pca::support::{Columns, Frame, Preprocessing, orient};

use crate::Autoencoder;
use crate::layer::Layer;
use crate::linear::Linear;
use crate::model::{Maps, Subspace};
use crate::network::Network;
use crate::train::Trainable;

/// The weights, in the units of training.
pub(crate) enum Trained {
    Linear(Linear),
    Layered(Network<f64>),
}

/// The table's means and scales, and the unit of training.
pub(crate) struct Sample {
    pub(crate) frame: Frame,
    rows: usize,
    /// What 1 in training is in the frame's units for solvers,
    pub(crate) unit: f64,
    /// and in the model's units.
    pub(crate) size: f64,
}

impl Sample {
    pub(crate) fn new(frame: Frame, preprocessing: Preprocessing, rows: usize, unit: f64) -> Self {
        // The deviation's unit holds the correction for ddof, which a cell does not get.
        let correction = Real::sqrt(rows as f64 / (rows - preprocessing.ddof) as f64);
        let size = unit * frame.deviation_unit / correction;
        Self { frame, rows, unit, size }
    }
}

impl<T: Real> Autoencoder<T> {
    /// `z` is what it was trained on.
    pub(crate) fn assemble(
        trained: Trained,
        z: &Matrix<f64>,
        sample: &Sample,
        loss: f64,
        convergence: Convergence,
    ) -> Self {
        let (decoder, maps) = match trained {
            Trained::Linear(Linear { encoder, decoder }) => {
                let maps = Maps::Linear { encoder: encoder.cast(), decoder: decoder.cast() };
                (Some(decoder), maps)
            }
            Trained::Layered(network) => {
                (network.linear_decoder(), Maps::Layered(in_model_units(network, sample.size)))
            }
        };
        let frame = &sample.frame;
        Self {
            columns: Columns::of(frame),
            rows: sample.rows as u64,
            total_variance: T::from_f64(frame.model_variance(frame.total_variance())),
            maps,
            subspace: decoder.map_or_else(
                || Subspace::none(z.columns()),
                |decoder| subspace(&decoder, z, sample),
            ),
            training_error: T::from_f64(loss),
            convergence,
        }
    }
}

/// Lets the first layer divide by `size`, and the last multiply by it.
fn in_model_units<T: Real>(mut network: Network<f64>, size: f64) -> Network<T> {
    network.encoder[0].weights *= 1.0 / size;
    if let Some(last) = network.decoder.last_mut() {
        last.weights *= size;
        scale(&mut last.biases, size);
    }
    let cast = |stack: &[Layer<f64>]| stack.iter().map(Layer::cast).collect();
    Network { encoder: cast(&network.encoder), decoder: cast(&network.decoder) }
}

/// An orthonormal basis of the decoder's rows, in order of falling variance.
fn subspace<T: Real>(decoder: &Matrix<f64>, z: &Matrix<f64>, sample: &Sample) -> Subspace<T> {
    let frame = &sample.frame;
    let mut basis = orthonormalize(decoder);
    // The reflections leave rounding errors in the constant columns.
    for row in basis.iter_rows_mut().take(frame.varying.len()) {
        row.iter_mut().zip(&frame.factors).filter(|(_, f)| **f == 0.0).for_each(|(u, _)| *u = 0.0);
    }
    let variance = |scores: &[f64]| {
        frame.model_variance(dot(scores, scores) / z.rows() as f64 * sample.unit * sample.unit)
    };
    let variances: Vec<f64> = (&basis * z.transposed()).iter_rows().map(variance).collect();
    let mut order = Vec::from_iter(0..basis.rows());
    order.sort_by(|&i, &j| variances[j].total_cmp(&variances[i]));
    let mut components = basis.select_rows(&order).cast();
    orient(&mut components);
    Subspace { components, variances: order.iter().map(|&i| T::from_f64(variances[i])).collect() }
}
