//! The records of probabilistic, sparse and robust PCA.

use alloc::vec::Vec;

use hotelling_matrix::vector::norm;
use hotelling_matrix::{Matrix, Real};
use serde::{Deserialize, Serialize};

use super::check::{
    Invalid, TOLERANCE, agreeing, matrix, orthonormal, positive, require, rows_of, variances,
    widened,
};
use super::plain::PcaRecord;
use super::shared::{ColumnsRecord, ConvergenceRecord};
use crate::probabilistic::maps;
use crate::{ProbabilisticPca, RobustPca, SparsePca};

/// A [`ProbabilisticPca`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProbabilisticRecord {
    columns: ColumnsRecord,
    components: Vec<Vec<f64>>,
    encoder: Vec<Vec<f64>>,
    decoder: Vec<Vec<f64>>,
    explained_variance: Vec<f64>,
    noise_variance: f64,
    total_variance: f64,
    log_likelihood: f64,
    rows: u64,
    convergence: ConvergenceRecord,
}

impl ProbabilisticRecord {
    /// The record of a model.
    pub fn of<T: Real>(model: &ProbabilisticPca<T>) -> Self {
        Self {
            columns: ColumnsRecord::of(&model.columns),
            components: rows_of(&model.components),
            encoder: rows_of(&model.maps[0]),
            decoder: rows_of(&model.maps[1]),
            explained_variance: widened(&model.variances),
            noise_variance: model.noise_variance.to_f64(),
            total_variance: model.total_variance.to_f64(),
            log_likelihood: model.log_likelihood,
            rows: model.rows,
            convergence: ConvergenceRecord::of(model.convergence),
        }
    }

    /// The model again.
    ///
    /// # Errors
    /// If no fit could have written the record.
    pub fn restore<T: Real>(&self) -> Result<ProbabilisticPca<T>, Invalid> {
        let columns = self.columns.restore()?;
        let components = orthonormal(&self.components, columns.count())?;
        let (k, total) = (components.rows(), self.total_variance);
        let variances: Vec<T> =
            variances("explained_variance", &self.explained_variance, k, total)?;
        let noise_variance = positive("noise_variance", self.noise_variance)?;
        let is_below = variances.iter().all(|&variance| variance >= noise_variance);
        require(is_below, "noise_variance", "at most each explained variance")?;
        let [w, r] = maps(&components, &variances, noise_variance);
        Ok(ProbabilisticPca {
            maps: [
                agreeing("encoder", &self.encoder, &w)?,
                agreeing("decoder", &self.decoder, &r)?,
            ],
            total_variance: positive("total_variance", total)?,
            log_likelihood: self.log_likelihood,
            rows: self.rows,
            convergence: self.convergence.restore(),
            columns,
            components,
            variances,
            noise_variance,
        })
    }
}

/// A [`SparsePca`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SparseRecord {
    columns: ColumnsRecord,
    components: Vec<Vec<f64>>,
    decoder: Vec<Vec<f64>>,
    explained_variance: Vec<f64>,
    total_variance: f64,
    #[serde(deserialize_with = "Option::deserialize")]
    rows: Option<u64>,
    convergence: ConvergenceRecord,
}

impl SparseRecord {
    /// The record of a model.
    pub fn of<T: Real>(model: &SparsePca<T>) -> Self {
        Self {
            columns: ColumnsRecord::of(&model.columns),
            components: rows_of(&model.components),
            decoder: rows_of(&model.decoder),
            explained_variance: widened(&model.variances),
            total_variance: model.total_variance.to_f64(),
            rows: model.rows,
            convergence: ConvergenceRecord::of(model.convergence),
        }
    }

    /// The model again.
    ///
    /// # Errors
    /// If no fit could have written the record.
    pub fn restore<T: Real>(&self) -> Result<SparsePca<T>, Invalid> {
        let columns = self.columns.restore()?;
        let components: Matrix<T> = matrix("components", &self.components, columns.count())?;
        let is_unit = |row| (norm::<T>(row).to_f64() - 1.0).abs() <= TOLERANCE;
        require(components.iter_rows().all(is_unit), "components", "of length one")?;
        let (k, total) = (components.rows(), self.total_variance);
        require(self.decoder.len() == k, "decoder", "of the shape of the components")?;
        Ok(SparsePca {
            decoder: matrix("decoder", &self.decoder, columns.count())?,
            variances: variances("explained_variance", &self.explained_variance, k, total)?,
            total_variance: positive("total_variance", total)?,
            rows: self.rows,
            convergence: self.convergence.restore(),
            columns,
            components,
        })
    }
}

/// A [`RobustPca`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "docs/model-files.md describes each key")]
pub struct RobustRecord {
    pub pca: PcaRecord,
    pub rank: usize,
    pub lambda: f64,
    pub objective: f64,
    pub convergence: ConvergenceRecord,
}

impl RobustRecord {
    /// The record of a model.
    pub fn of<T: Real>(model: &RobustPca<T>) -> Self {
        let RobustPca { ref pca, rank, lambda, objective, convergence } = *model;
        let convergence = ConvergenceRecord::of(convergence);
        Self { pca: PcaRecord::of(pca), rank, lambda, objective, convergence }
    }

    /// The model again.
    ///
    /// # Errors
    /// If no fit could have written the record.
    pub fn restore<T: Real>(&self) -> Result<RobustPca<T>, Invalid> {
        let (pca, Self { rank, objective, .. }) = (self.pca.restore()?, self);
        require(*rank <= pca.columns.count(), "rank", "at most the number of features")?;
        require(*objective >= 0.0, "objective", "at least 0")?;
        Ok(RobustPca {
            pca,
            rank: *rank,
            lambda: positive("lambda", self.lambda)?,
            objective: *objective,
            convergence: self.convergence.restore(),
        })
    }
}
