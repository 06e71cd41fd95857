//! What a model file holds of an autoencoder. `docs/model-files.md` describes the format.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};
use hotelling_pca::Model;
use hotelling_pca::saved::{
    ColumnsRecord, ConvergenceRecord, Invalid, matrix, orthonormal, positive, require, rows_of,
    variances, vector, widened,
};
use serde::{Deserialize, Serialize};

use crate::Autoencoder;
use crate::layer::Layer;
use crate::model::{Maps, Subspace};
use crate::network::Network;

/// An [`Autoencoder`]. A linear one is written as one layer each way, without biases.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AutoencoderRecord {
    columns: ColumnsRecord,
    encoder: Vec<LayerRecord>,
    decoder: Vec<LayerRecord>,
    #[serde(deserialize_with = "Option::deserialize")]
    components: Option<Vec<Vec<f64>>>,
    #[serde(deserialize_with = "Option::deserialize")]
    explained_variance: Option<Vec<f64>>,
    total_variance: f64,
    training_error: f64,
    rows: u64,
    convergence: ConvergenceRecord,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LayerRecord {
    weights: Vec<Vec<f64>>,
    biases: Vec<f64>,
}

impl LayerRecord {
    fn of<T: Real>(weights: &Matrix<T>, biases: &[T]) -> Self {
        Self { weights: rows_of(weights), biases: widened(biases) }
    }
}

/// Layers that each take what the one before makes, and the width that the last one makes.
fn stack<T: Real>(
    records: &[LayerRecord],
    mut width: usize,
) -> Result<(Vec<Layer<T>>, usize), Invalid> {
    let mut layers = Vec::new();
    for LayerRecord { weights, biases } in records {
        let weights = matrix("weights", weights, width)?;
        width = weights.rows();
        let biases = vector("biases", biases, if biases.is_empty() { 0 } else { width })?;
        layers.push(Layer { weights, biases });
    }
    Ok((layers, width))
}

impl AutoencoderRecord {
    /// The record of a model.
    pub fn of<T: Real>(model: &Autoencoder<T>) -> Self {
        let [encoder, decoder] = match &model.maps {
            Maps::Linear { encoder, decoder } => [encoder, &decoder.transposed().to_matrix()]
                .map(|weights| vec![LayerRecord::of(weights, &[])]),
            Maps::Layered(Network { encoder, decoder }) => [encoder, decoder].map(|stack| {
                stack.iter().map(|layer| LayerRecord::of(&layer.weights, &layer.biases)).collect()
            }),
        };
        Self {
            columns: ColumnsRecord::of(&model.columns),
            encoder,
            decoder,
            components: model.components().map(rows_of),
            explained_variance: model.has_loadings().then(|| widened(model.explained_variance())),
            total_variance: model.total_variance.to_f64(),
            training_error: model.training_error.to_f64(),
            rows: model.rows,
            convergence: ConvergenceRecord::of(model.convergence),
        }
    }

    /// The model again.
    ///
    /// # Errors
    /// If no fit could have written the record.
    pub fn restore<T: Real>(&self) -> Result<Autoencoder<T>, Invalid> {
        let columns = self.columns.restore()?;
        require(!self.encoder.is_empty(), "encoder", "at least one layer")?;
        let (encoder, k) = stack(&self.encoder, columns.count())?;
        let (decoder, d) = stack(&self.decoder, k)?;
        let ends_in_features = !decoder.is_empty() && d == columns.count();
        require(ends_in_features, "decoder", "layers that end with an output for each feature")?;
        let maps = match (&encoder[..], &decoder[..]) {
            ([w], [r]) if w.biases.is_empty() && r.biases.is_empty() => Maps::Linear {
                encoder: w.weights.clone(),
                decoder: r.weights.transposed().to_matrix(),
            },
            _ => Maps::Layered(Network { encoder, decoder }),
        };
        let training_error = T::from_f64(self.training_error);
        let is_sound = training_error >= T::ZERO && training_error.is_finite();
        require(is_sound, "training_error", "at least 0 and within range")?;
        Ok(Autoencoder {
            subspace: self.subspace(k, d)?,
            total_variance: positive("total_variance", self.total_variance)?,
            rows: self.rows,
            convergence: self.convergence.restore(),
            columns,
            maps,
            training_error,
        })
    }

    fn subspace<T: Real>(&self, k: usize, d: usize) -> Result<Subspace<T>, Invalid> {
        match (&self.components, &self.explained_variance, self.decoder.len()) {
            (Some(components), Some(list), 1) if components.len() == k => Ok(Subspace {
                components: orthonormal(components, d)?,
                variances: variances("explained_variance", list, k, self.total_variance)?,
            }),
            (None, None, 2..) => Ok(Subspace::none(d)),
            _ => Err(Invalid {
                field: "components",
                requirement: "one row for each number of the code, with their variances, exactly if the decoder is one layer",
            }),
        }
    }
}
