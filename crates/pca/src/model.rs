//! What every fitted model can do.

use alloc::vec::Vec;

use hotelling_matrix::sparse::{dense_rows, with_sorted_rows};
use hotelling_matrix::{AsMatrix, Matrix, MatrixView, Real, SparseView, scan};

use crate::Error;

/// Keeps other crates from implementing [`Model`], so that it can grow.
pub trait Sealed {}

/// An encoder from rows to codes, and a decoder back.
///
/// For a linear model, each method takes O(mdk) operations on m rows.
pub trait Model<T: Real>: Sealed {
    /// k, the number of scores that a row gets.
    #[doc(alias = "n_components")]
    fn code_length(&self) -> usize;

    /// Whether [`inverse_transform`](Self::inverse_transform) gives rows, and not an error.
    fn rebuilds_rows(&self) -> bool {
        true
    }

    /// Whether it takes rows with gaps, which are NaN.
    fn takes_gaps(&self) -> bool {
        false
    }

    /// Whether it holds the fitted rows, so that whoever has the model has the table.
    fn holds_rows(&self) -> bool {
        false
    }

    /// Whether it has components that give a weight to each feature.
    fn has_loadings(&self) -> bool {
        true
    }

    /// The code of each row: its *scores*.
    ///
    /// # Errors
    /// If the rows have the wrong width, a cell is not finite, or the result overflows.
    #[doc(alias = "encode")]
    fn transform(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error>;

    /// The row that each code stands for, in the original units.
    ///
    /// # Errors
    /// If the codes have the wrong width, one is not finite, or the result overflows.
    #[doc(alias = "decode")]
    fn inverse_transform(&self, codes: &impl AsMatrix<T>) -> Result<Matrix<T>, Error>;

    /// The squared distance from each row to its reconstruction, called SPE or the Q statistic.
    ///
    /// A model that standardises measures it in standardised units.
    ///
    /// # Errors
    /// Those of [`transform`](Self::transform).
    fn squared_residuals(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error>;

    /// Like [`transform`](Self::transform), for a sparse table.
    ///
    /// A linear model takes O(k) operations for each stored entry. The others make a few rows
    /// dense at a time.
    ///
    /// # Errors
    /// Those of `transform`.
    fn transform_sparse(&self, x: &SparseView<'_, T>) -> Result<Matrix<T>, Error> {
        let codes = in_dense_batches(*x, 0..x.rows(), |rows| Ok(self.transform(rows)?.into_vec()))?;
        Ok(Matrix::from_vec(codes, x.rows(), self.code_length())?)
    }

    /// Like [`squared_residuals`](Self::squared_residuals), for a sparse table.
    ///
    /// # Errors
    /// Those of [`transform`](Self::transform).
    fn squared_residuals_sparse(&self, x: &SparseView<'_, T>) -> Result<Vec<T>, Error> {
        in_dense_batches(*x, 0..x.rows(), |rows| self.squared_residuals(rows))
    }

    /// The mean of the [`squared_residuals`](Self::squared_residuals): what PCA minimises.
    ///
    /// # Errors
    /// Those of [`transform`](Self::transform), or if there are no rows.
    fn reconstruction_error(&self, x: &impl AsMatrix<T>) -> Result<T, Error> {
        let squares = self.squared_residuals(x)?;
        if squares.is_empty() {
            return Err(Error::TooFewRows { rows: 0, needed: 1 });
        }
        Ok(T::from_f64(squares.iter().map(|square| square.to_f64() / squares.len() as f64).sum()))
    }
}

/// All that `job` makes of some `rows` of a sparse table, which it gets dense, a few at a time.
pub(crate) fn in_dense_batches<T: Real>(
    x: SparseView<'_, T>,
    rows: impl IntoIterator<Item = usize>,
    job: impl Fn(&Matrix<T>) -> Result<Vec<T>, Error>,
) -> Result<Vec<T>, Error> {
    /// 4 MiB of `f64`.
    const CELLS: usize = 1 << 19;
    let (rows, mut results) = (Vec::from_iter(rows), Vec::new());
    with_sorted_rows(x, |x| {
        for batch in rows.chunks((CELLS / x.columns().max(1)).max(1)) {
            results.extend(job(&dense_rows(x, batch)).map_err(|error| match error {
                Error::OutputOverflow { row } => Error::OutputOverflow { row: batch[row] },
                other => other,
            })?);
        }
        Ok(results)
    })?
}

/// Compares a width with the one that a model or the earlier rows have.
///
/// # Errors
/// If they differ.
pub fn check_width(found: usize, expected: usize) -> Result<(), Error> {
    if found == expected { Ok(()) } else { Err(Error::Width { expected, found }) }
}

/// Checks what a model made of `input`. A cell that is not finite always shows in the output.
///
/// # Errors
/// Names the bad cell of the input or, if there is none, the row that overflowed.
pub fn check_output<T: Real>(
    input: MatrixView<'_, T>,
    output: MatrixView<'_, T>,
) -> Result<(), Error> {
    let Some((row, _)) = scan::first_not_finite(output) else { return Ok(()) };
    Err(match scan::first_not_finite(input) {
        Some((row, column)) => Error::NotFinite { row, column },
        None => Error::OutputOverflow { row },
    })
}

/// The same for one row.
///
/// # Errors
/// Those of [`check_output`].
pub fn check_row<T: Real>(input: &[T], output: &[T]) -> Result<(), Error> {
    let row = |values| MatrixView::from_row_major(values, 1, <[T]>::len(values));
    check_output(row(input)?, row(output)?)
}
