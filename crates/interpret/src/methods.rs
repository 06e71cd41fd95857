//! The readings of a PCA, as methods of the model.

use alloc::vec::Vec;

use hotelling_matrix::{AsMatrix, Matrix, Real, SparseView};
use hotelling_pca::{Error, Model, Pca};

use crate::{Baseline, Gaussian, RotatedPca, RotationMethod, contributions, gaussian};

/// What a fitted [`Pca`] can be asked about its components, its features and its rows.
///
/// ```
/// use hotelling_interpret::Interpret;
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::Pca;
///
/// let correlations = Matrix::from_rows(&[[1.0, 0.6], [0.6, 1.0]]);
/// let pca = Pca::options().components(1).fit_covariance(&correlations)?;
/// assert_eq!(format!("{:.1?}", pca.communalities()), "[0.8, 0.8]");
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
pub trait Interpret<T: Real>: Model<T> {
    /// The baseline of the fitted rows, from the eigenvalues alone, in O(d) operations.
    fn baseline(&self) -> Baseline;

    /// The model with its k components rotated, in O(k²d) operations a step.
    ///
    /// # Errors
    /// If a component has no variance, an oblique rotation makes two of them the same, or the
    /// rotation does not converge.
    fn rotated(&self, method: RotationMethod) -> Result<RotatedPca<T>, Error>;

    /// The Gaussian distribution that the first `count` components describe, with equal noise in
    /// every other direction.
    fn gaussian(&self, count: usize) -> Gaussian<'_, T>;

    /// The rows with each NaN estimated from the row's other cells, by least squares on the
    /// components. A row with gaps takes O(dk²) operations.
    ///
    /// # Errors
    /// If the rows have the wrong width, or a cell is infinite.
    fn fill(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error>;

    /// Each feature's share of each component, k × d. A component's shares sum to one.
    fn feature_contributions(&self) -> Matrix<T>;

    /// The share of each feature's variance that each component explains, k × d.
    #[doc(alias = "cos2")]
    fn feature_squared_cosines(&self) -> Matrix<T>;

    /// The share of each feature's variance that the k components explain together.
    fn communalities(&self) -> Vec<T>;

    /// Each row's share of each component's variance, m × k, in O(mdk) operations.
    ///
    /// Over the fitted rows, each times its weight, a component's shares sum to one.
    ///
    /// # Errors
    /// Those of [`Model::transform`], or if the fit was to a covariance matrix.
    fn row_contributions(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error>;

    /// The same for a sparse table.
    ///
    /// # Errors
    /// Those of [`row_contributions`](Self::row_contributions).
    fn row_contributions_sparse(&self, x: &SparseView<'_, T>) -> Result<Matrix<T>, Error>;

    /// The share of each row's squared distance from the mean that lies along each component,
    /// m × k, in O(mdk) operations. It is zero for a row at the mean.
    ///
    /// # Errors
    /// Those of [`Model::transform`].
    fn row_squared_cosines(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error>;

    /// The same for a sparse table.
    ///
    /// # Errors
    /// Those of [`Model::transform`].
    fn row_squared_cosines_sparse(&self, x: &SparseView<'_, T>) -> Result<Matrix<T>, Error>;

    /// Each feature's part of each row's T², m × d, in O(mdk) operations.
    ///
    /// The parts sum to T², and one that pulls the row back towards the centre is negative.
    ///
    /// # Errors
    /// Those of [`Model::transform`].
    fn t2_contributions(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error>;
}

impl<T: Real> Interpret<T> for Pca<T> {
    fn baseline(&self) -> Baseline {
        Baseline::of_pca(self)
    }

    fn rotated(&self, method: RotationMethod) -> Result<RotatedPca<T>, Error> {
        RotatedPca::of(self, method)
    }

    fn gaussian(&self, count: usize) -> Gaussian<'_, T> {
        Gaussian::of(self, count)
    }

    fn fill(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        gaussian::fill(self, x.as_matrix())
    }

    fn feature_contributions(&self) -> Matrix<T> {
        self.components().map(|u| u * u)
    }

    fn feature_squared_cosines(&self) -> Matrix<T> {
        self.correlations().map(|correlation| correlation * correlation)
    }

    fn communalities(&self) -> Vec<T> {
        let cosines = self.feature_squared_cosines();
        let sum = |j: usize| cosines.iter_rows().map(|row| row[j]).sum::<T>().min(T::ONE);
        (0..cosines.columns()).map(sum).collect()
    }

    fn row_contributions(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        contributions::of_scores(self, &self.transform(x)?)
    }

    fn row_contributions_sparse(&self, x: &SparseView<'_, T>) -> Result<Matrix<T>, Error> {
        contributions::of_scores(self, &self.transform_sparse(x)?)
    }

    fn row_squared_cosines(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        contributions::squared_cosines(self, x.as_matrix())
    }

    fn row_squared_cosines_sparse(&self, x: &SparseView<'_, T>) -> Result<Matrix<T>, Error> {
        let (scores, spe) = (self.transform_sparse(x)?, self.squared_residuals_sparse(x)?);
        Ok(contributions::squared_cosines_of_scores(self, scores, &spe))
    }

    fn t2_contributions(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        contributions::to_t2(self, x.as_matrix())
    }
}
