//! An approximate way back from scores to rows (Bakır, Weston and Schölkopf 2004).
//!
//! It is a ridge regression of the fitted rows X on their scores Y, with the model's own kernel:
//!
//! > B = (K(Y, Y) + rI)⁻¹·X,   and new scores Y′ stand for the rows K(Y′, Y)·B.

use hotelling_matrix::{AsMatrix, Cholesky, Matrix, Real, memory, scan};
use hotelling_pca::Error;
use hotelling_pca::support::{check_width, require};

use super::{Kernel, KernelPca};

impl<T: Real> KernelPca<T> {
    /// The fitted rows, in their own units.
    pub fn fitted_rows(&self) -> Matrix<T> {
        self.columns.in_own_units(self.rows.clone())
    }

    /// Their scores, in O(mk) operations.
    pub fn fitted_scores(&self) -> Matrix<f64> {
        let (k, m) = self.coefficients.shape();
        let divisor = (m - self.columns.preprocessing.ddof) as f64;
        let score = |i, j| self.coefficients[(j, i)] * self.variances[j].to_f64() * divisor;
        Matrix::from_fn(m, k, score)
    }

    /// B, for [`preimages`](Self::preimages), in O(m³) operations.
    ///
    /// # Errors
    /// If the kernel is precomputed, or the `ridge` r is too small to make K + rI positive definite.
    pub fn preimage_weights(&self, ridge: f64) -> Result<Matrix<f64>, Error> {
        require(self.kernel() != Kernel::Precomputed, "the kernel", "computed, to rebuild rows")?;
        let (y, m) = (self.fitted_scores(), self.rows.rows());
        memory::check::<f64>([m, m, 3])?;
        let system = self.function.whole(y.clone(), y) + Matrix::identity(m) * ridge;
        let too_small = Error::InvalidOption { name: "the ridge", requirement: "larger" };
        let cholesky = Cholesky::new(&system.symmetric_part()).or(Err(too_small))?;
        let mut columns = self.rows.transposed().to_matrix().cast();
        columns.iter_rows_mut().for_each(|column| cholesky.solve_in_place(column));
        Ok(columns.transposed().to_matrix())
    }

    /// The rows that some `scores` roughly stand for, given those `weights`.
    ///
    /// # Errors
    /// If a shape does not fit the model, or a score is not finite.
    pub fn preimages(
        &self,
        scores: &impl AsMatrix<T>,
        weights: &Matrix<f64>,
    ) -> Result<Matrix<T>, Error> {
        let scores = scores.as_matrix();
        check_width(scores.columns(), self.coefficients.rows())?;
        check_width(weights.rows(), self.rows.rows())?;
        check_width(weights.columns(), self.rows.columns())?;
        if let Some((row, column)) = scan::first_not_finite(scores) {
            return Err(Error::NotFinite { row, column });
        }
        memory::check::<f64>([scores.rows(), self.rows.rows() + self.rows.columns()])?;
        let kernels = self.function.whole(scores.to_matrix().cast(), self.fitted_scores());
        Ok(self.columns.in_own_units((kernels * weights).cast()))
    }
}
