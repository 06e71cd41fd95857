//! The record of factor analysis.

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};
use hotelling_pca::saved::{
    ColumnsRecord, ConvergenceRecord, Invalid, TOLERANCE, agreeing, matrix, require, rows_of,
    vector, widened,
};
use serde::{Deserialize, Serialize};

use crate::FactorAnalysis;
use crate::factor::{Factors, LEAST_UNIQUENESS};

/// A [`FactorAnalysis`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FactorRecord {
    columns: ColumnsRecord,
    loadings: Vec<Vec<f64>>,
    component_correlations: Vec<Vec<f64>>,
    uniquenesses: Vec<f64>,
    encoder: Vec<Vec<f64>>,
    decoder: Vec<Vec<f64>>,
    #[serde(deserialize_with = "Option::deserialize")]
    log_likelihood: Option<f64>,
    #[serde(deserialize_with = "Option::deserialize")]
    rows: Option<u64>,
    convergence: ConvergenceRecord,
}

impl FactorRecord {
    /// The record of a model.
    pub fn of<T: Real>(model: &FactorAnalysis<T>) -> Self {
        Self {
            columns: ColumnsRecord::of(&model.columns),
            loadings: rows_of(&model.factors.loadings),
            component_correlations: rows_of(&model.factors.correlations),
            uniquenesses: widened(model.uniquenesses()),
            encoder: rows_of(&model.maps[0]),
            decoder: rows_of(&model.maps[1]),
            log_likelihood: model.log_likelihood,
            rows: model.rows,
            convergence: ConvergenceRecord::of(model.convergence),
        }
    }

    /// The model again.
    ///
    /// # Errors
    /// If no fit could have written the record.
    pub fn restore<T: Real>(&self) -> Result<FactorAnalysis<T>, Invalid> {
        let columns = self.columns.restore()?;
        require(columns.constant().is_empty(), "deviation", "positive")?;
        let factors = self.factors(columns.count())?;
        let requirement = "positive definite, with loadings in range";
        let [w, r] = factors
            .maps(&columns.deviations)
            .map_err(|_| Invalid { field: "component_correlations", requirement })?;
        Ok(FactorAnalysis {
            maps: [
                agreeing("encoder", &self.encoder, &w)?,
                agreeing("decoder", &self.decoder, &r)?,
            ],
            log_likelihood: self.log_likelihood,
            rows: self.rows,
            convergence: self.convergence.restore(),
            columns,
            factors,
        })
    }

    fn factors<T: Real>(&self, d: usize) -> Result<Factors<T>, Invalid> {
        let (field, k) = ("component_correlations", self.loadings.len());
        require(k < d, "loadings", "fewer than the features")?;
        let loadings = matrix("loadings", &self.loadings, d)?;
        let phi: Matrix<T> = matrix(field, &self.component_correlations, k)?;
        let is_sound = |i| phi[(i, i)] == T::ONE && (0..i).all(|j| phi[(i, j)] == phi[(j, i)]);
        require(
            phi.rows() == k && (0..k).all(is_sound),
            field,
            "symmetric, with ones on the diagonal",
        )?;
        let is_share = |psi| (LEAST_UNIQUENESS * (1.0 - TOLERANCE)..=1.0).contains(psi);
        require(self.uniquenesses.iter().all(is_share), "uniquenesses", "between 1e-6 and 1")?;
        let uniquenesses = vector("uniquenesses", &self.uniquenesses, d)?;
        Ok(Factors::new(loadings, phi, uniquenesses))
    }
}
