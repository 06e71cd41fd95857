//! The thin singular value decomposition.
//!
//! The singular values of A are the square roots of the eigenvalues of AᵀA. But forming AᵀA
//! squares the condition number, and a singular value under √ε·σ₁ drowns in its rounding. So the
//! work is done on A itself: a QR factorisation shrinks it to a square triangle, and Jacobi's
//! rotations make the triangle's columns orthogonal. Their lengths are the singular values.

mod jacobi;

use alloc::vec::Vec;

use hotelling_matrix::qr;
use hotelling_matrix::vector::{normalize, scale};
use hotelling_matrix::{AsMatrix, Matrix, MatrixView, Real};

use crate::input::{rescale, unit_of};
use crate::symmetric::{scaled_rows, sort_falling};
use crate::{EigenError, needs_flip};

/// A = Uᵀ·Σ·V. The min(m, n) rows of U and of V are orthonormal, largest singular value first.
///
/// ```
/// use hotelling_eigen::Svd;
/// use hotelling_matrix::Matrix;
///
/// // AᵀA rounds to a singular matrix, yet the small singular value keeps its digits.
/// let a = Matrix::from_rows(&[[1.0, 1.0], [1e-10, 0.0], [0.0, 1e-10]]);
/// let svd = Svd::new(&a)?;
/// assert!(f64::abs(svd.singular_values()[1] / 1e-10 - 1.0) < 1e-6);
/// # Ok::<(), hotelling_eigen::EigenError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Svd<T> {
    values: Vec<T>,
    left: Matrix<T>,
    right: Matrix<T>,
}

impl<T: Real> Svd<T> {
    /// Decomposes an m × n matrix, in O(mn·min(m, n)) operations.
    ///
    /// # Errors
    /// If the matrix is empty or not finite, or a singular value overflows.
    pub fn new(a: &impl AsMatrix<T>) -> Result<Self, EigenError> {
        let a = a.as_matrix();
        let unit = unit_of(a)?;
        let is_wide = a.rows() < a.columns();
        let qr = qr::factor((if is_wide { a.transposed() } else { a } * (T::ONE / unit)).view());
        let Self { mut values, left, right } = Self::of_square(qr.r())?;
        let left = completed(left, &values) * qr.q_transposed();
        let (mut left, mut right) = if is_wide { (right, left) } else { (left, right) };
        for (u, v) in left.iter_rows_mut().zip(right.iter_rows_mut()).filter(|(_, v)| needs_flip(v))
        {
            scale(u, -T::ONE);
            scale(v, -T::ONE);
        }
        rescale(&mut values, unit)?;
        Ok(Self { values, left, right })
    }

    /// The left vectors of singular values that are zero are left as they come.
    fn of_square(r: &Matrix<T>) -> Result<Self, EigenError> {
        let (mut columns, rotations) = jacobi::orthogonalize_columns(r)?;
        let lengths: Vec<T> = columns.iter_rows_mut().map(normalize).collect();
        let (values, order) = sort_falling(&lengths);
        Ok(Self { values, left: columns.select_rows(&order), right: rotations.select_rows(&order) })
    }

    /// The singular values, in falling order.
    pub fn singular_values(&self) -> &[T] {
        &self.values
    }

    /// U: the left singular vectors, of m entries, one to a row.
    pub fn left_vectors(&self) -> &Matrix<T> {
        &self.left
    }

    /// V: the right singular vectors, of n entries, one to a row. The largest entry of each is positive.
    pub fn right_vectors(&self) -> &Matrix<T> {
        &self.right
    }

    /// Uᵀ·Σ·V, which is A again, in 2mn·min(m, n) operations.
    pub fn recompose(&self) -> Matrix<T> {
        self.left.transposed() * scaled_rows(&self.right, &self.values)
    }
}

/// Replaces the vectors of zero singular values by an orthonormal completion of the others.
fn completed<T: Real>(mut vectors: Matrix<T>, values: &[T]) -> Matrix<T> {
    let rank = values.partition_point(|&value| value > T::ZERO);
    if rank < values.len() {
        let (basis, start) = (qr::orthonormalize(&vectors), rank * vectors.columns());
        vectors.as_mut_slice()[start..].copy_from_slice(&basis.as_slice()[start..]);
    }
    vectors
}

/// The singular values and right vectors alone, with any signs.
///
/// # Errors
/// Those of [`Svd::new`].
pub fn right_singular_pairs<T: Real>(
    a: MatrixView<'_, T>,
) -> Result<(Vec<T>, Matrix<T>), EigenError> {
    if a.rows() != a.columns() {
        return Svd::new(&a).map(|svd| (svd.values, svd.right));
    }
    let unit = unit_of(a)?;
    let Svd { mut values, right, .. } = Svd::of_square(&(a * (T::ONE / unit)))?;
    rescale(&mut values, unit)?;
    Ok((values, right))
}
