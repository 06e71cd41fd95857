//! What a fitted model does with rows, by way of probabilistic PCA.
//!
//! Measured in the deviation of its own noise, every feature has σ = 1.

use alloc::vec::Vec;

use hotelling_matrix::{AsMatrix, Matrix, Real};
use hotelling_pca::support::{Latent, Sealed};
use hotelling_pca::{Error, Model};

use super::FactorAnalysis;

impl<T: Real> FactorAnalysis<T> {
    /// The logarithm of each row's density, over the cells that it has. It is 0 if it has none.
    ///
    /// A model that standardises gives the density of the standardised row. It takes O(mdk)
    /// operations, and O(k²) more for each gap and O(k³) for each row that has one.
    ///
    /// # Errors
    /// If the rows have the wrong width, a cell is infinite, or the result overflows.
    #[doc(alias = "score_samples")]
    pub fn log_likelihoods(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        self.latent()?.1.log_likelihoods(x.as_matrix())
    }

    /// G, which turns the codes of the Gaussian model into factors, and that model.
    fn latent(&self) -> Result<(Matrix<f64>, Latent<'_, T>), Error> {
        let (g, loadings) = self.factors.uncorrelated()?;
        let roots = Vec::from_iter(self.uniquenesses().iter().map(|psi| Real::sqrt(psi.to_f64())));
        let w = Matrix::from_fn(loadings.rows(), loadings.columns(), |i, j| {
            loadings[(i, j)] / roots[j]
        });
        let units = roots.iter().zip(&self.columns.deviations).map(|(root, s)| root * s.to_f64());
        Ok((g, Latent::new(&self.columns, units.collect(), w, 1.0)))
    }
}

impl<T> Sealed for FactorAnalysis<T> {}

impl<T: Real> Model<T> for FactorAnalysis<T> {
    fn code_length(&self) -> usize {
        self.factors.loadings.rows()
    }

    fn takes_gaps(&self) -> bool {
        true
    }

    fn transform(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        let (g, latent) = self.latent()?;
        latent.codes(x.as_matrix(), &g)
    }

    fn inverse_transform(&self, codes: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        self.linear_map().inverse_transform(codes)
    }

    fn squared_residuals(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        self.latent()?.1.squared_residuals(x.as_matrix())
    }
}
