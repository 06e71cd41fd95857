//! What a fitted model does with rows.
//!
//! A new row's image is centred on the mean image of the *fitted* rows. If its kernels with those
//! are κᵢ, with mean κ̄, that gives
//!
//! > κ̃ᵢ = κᵢ − κ̄ − rᵢ + r̄,   and with itself   κ̃ = κ − 2κ̄ + r̄.
//!
//! A score is Σ αᵢ·κ̃ᵢ, and by Pythagoras the squared residual is κ̃ less the squared scores.

use alloc::vec::Vec;

use hotelling_matrix::block::pieces;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::vector::dot;
use hotelling_matrix::{AsMatrix, Matrix, MatrixView, Real, scan};
use hotelling_pca::support::{Sealed, check_output, check_width, require};
use hotelling_pca::{Error, Model};

use super::function::ENTRY_COST;
use super::matrix::mean_of;
use super::{Kernel, KernelPca};

/// The rows whose kernels are found together: enough for a fast product, in a few megabytes.
const BLOCK: usize = 64;

/// The images of some rows.
struct Images {
    scores: Matrix<f64>,
    /// κ̃ of each with itself.
    squares: Vec<f64>,
}

impl<T: Real> KernelPca<T> {
    /// The `width` numbers that `pick` takes from each row's image.
    fn of_each_row(
        &self,
        x: MatrixView<'_, T>,
        width: usize,
        pick: fn(Images) -> Vec<f64>,
    ) -> Result<Matrix<T>, Error> {
        check_width(x.columns(), self.columns.count())?;
        // An infinite cell has a radial kernel of zero, so the output would not show it.
        if let Some((row, column)) = scan::first_not_finite(x) {
            return Err(Error::NotFinite { row, column });
        }
        let (function, means) = (&self.function, &self.kernel_means);
        let (fitted, overall) = (function.fitted_points(self.rows.cast()), mean_of(means));
        let of_block = |rows| {
            let z = self.columns.standardized(x.block(rows, 0..x.columns()).to_matrix());
            let new = function.new_points(z.cast(), &fitted);
            let mut kernels = function.between((&new, 0..new.count()), (&fitted, 0..means.len()));
            let mut squares = Vec::new();
            for (i, row) in kernels.iter_rows_mut().enumerate() {
                let own = mean_of(row);
                row.iter_mut().zip(means).for_each(|(k, other)| *k -= (own + other) - overall);
                squares.push(function.with_itself(&new, i) - 2.0 * own + overall);
            }
            pick(Images { scores: kernels * self.coefficients.transposed(), squares })
        };
        let work = Work::of([x.rows(), means.len(), ENTRY_COST]);
        let parts = parallel::map(pieces(0..x.rows(), BLOCK), work, of_block);
        let values = parts.into_iter().flatten().map(T::from_f64).collect();
        let output = Matrix::from_vec(values, x.rows(), width)?;
        check_output(x, output.view()).and(Ok(output))
    }
}

impl<T> Sealed for KernelPca<T> {}

impl<T: Real> Model<T> for KernelPca<T> {
    fn code_length(&self) -> usize {
        self.coefficients.rows()
    }

    fn rebuilds_rows(&self) -> bool {
        false
    }

    fn holds_rows(&self) -> bool {
        true
    }

    fn has_loadings(&self) -> bool {
        false
    }

    fn transform(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        self.of_each_row(x.as_matrix(), self.code_length(), |images| images.scores.into_vec())
    }

    fn inverse_transform(&self, _: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        Err(Error::NoInverse)
    }

    fn squared_residuals(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        require(self.kernel() != Kernel::Precomputed, "the kernel", "computed, to give residuals")?;
        let residuals = |Images { scores, squares }| {
            // Rounding can make the difference negative. `clamp` lets the NaN of an overflow pass.
            let left = |(square, y): (f64, &[f64])| (square - dot(y, y)).clamp(0.0, f64::INFINITY);
            squares.into_iter().zip(scores.iter_rows()).map(left).collect()
        };
        self.of_each_row(x.as_matrix(), 1, residuals).map(Matrix::into_vec)
    }
}
