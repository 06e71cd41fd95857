//! The covariance matrix that the factors imply.

use hotelling_matrix::{Matrix, Real, memory};
use hotelling_pca::Error;

use super::FactorAnalysis;

impl<T: Real> FactorAnalysis<T> {
    /// WᵀΦW + Ψ in the features' own units, in O(d²k) operations.
    ///
    /// # Errors
    /// If there is no memory for it.
    pub fn covariance(&self) -> Result<Matrix<f64>, Error> {
        let d = self.columns.count();
        memory::check::<f64>([d, d, 2])?;
        let common = self.loadings().cast::<f64>().transposed() * self.correlations().cast::<f64>();
        let unit = |j: usize| self.scale()[j].to_f64() * self.feature_deviations()[j].to_f64();
        let own = |i: usize, j| if i == j { self.uniquenesses()[i].to_f64() } else { 0.0 };
        Ok(Matrix::from_fn(d, d, |i, j| (common[(i, j)] + own(i, j)) * unit(i) * unit(j)))
    }
}
