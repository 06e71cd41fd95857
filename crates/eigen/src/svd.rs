//! The thin singular value decomposition.
//!
//! The singular values of A are the square roots of the eigenvalues of AᵀA. But forming AᵀA
//! squares the condition number, and a singular value under √ε·σ₁ drowns in its rounding. So the
//! work is done on A itself, in three steps (Drmač and Veselić 2008):
//!
//! ```text
//! A·Π = Q·R       a QR factorisation with pivoting leaves a square triangle, sorted by scale
//!   R = Bᵀ·V      a second one, of Rᵀ, makes rows of different scales nearly orthogonal
//!   B → Σ·U       Jacobi's rotations make the rows of B orthogonal, and turn V along with them
//! ```
//!
//! Then A = (U·Qᵀ)ᵀ·Σ·(V·Πᵀ). No step adds a long row or column to a short one, so where A is
//! ill-conditioned only through their units, every singular value keeps its digits.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_matrix::block::keep_rows;
use hotelling_matrix::pivoted_qr::factor_with_pivoting;
use hotelling_matrix::product::try_product;
use hotelling_matrix::qr::{try_factor, try_q_transposed};
use hotelling_matrix::vector::{largest_magnitude, normalize, scale};
use hotelling_matrix::{
    AsMatrix, Interrupt, Matrix, MatrixView, Qr, Real, Stopped, memory, power_of_two_below,
};

use crate::crossovers::TUNED_SVD;
use crate::input::{rescale, unit_of};
use crate::symmetric::{scaled_rows, sort_falling};
use crate::{EigenError, jacobi, needs_flip, tuned};

/// The factorisations hold up to this many copies of the matrix, and of its square triangle.
const TALL_COPIES: usize = 4;
const SQUARE_COPIES: usize = 6;

/// A = Uᵀ·Σ·V, where the diagonal Σ holds the singular values, largest first.
///
/// The min(m, n) rows of U and of V are orthonormal. Books keep the same vectors in columns, and so
/// write A = U·Σ·Vᵀ. The *right* singular vectors, in V, are the eigenvectors of AᵀA.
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
        Self::decompose(a.as_matrix(), Interrupt::NEVER)
    }

    /// Like [`new`](Self::new), as fast and with the same bits, but `observer` can stop it.
    ///
    /// It is called as in [`decompose_interruptible`](crate::EigenOptions::decompose_interruptible).
    ///
    /// # Errors
    /// Those of `new`, and [`EigenError::Stopped`] if the observer breaks.
    pub fn interruptible(
        a: &impl AsMatrix<T>,
        observer: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Self, EigenError> {
        Interrupt::with(observer, |interrupt| Self::decompose(a.as_matrix(), interrupt))
    }

    #[inline(never)]
    fn decompose(a: MatrixView<'_, T>, interrupt: Interrupt<'_>) -> Result<Self, EigenError> {
        let tall = Tall::decompose(a, interrupt)?;
        let (long, short) = (tall.long_vectors(interrupt)?, tall.short_vectors());
        let (mut left, mut right) = if is_wide(a) { (short, long) } else { (long, short) };
        for (u, v) in left.iter_rows_mut().zip(right.iter_rows_mut()).filter(|(_, v)| needs_flip(v))
        {
            scale(v, -T::ONE);
            scale(u, -T::ONE);
        }
        Ok(Self { values: tall.values, left, right })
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

/// The singular values and right vectors alone, with any signs.
///
/// # Errors
/// Those of [`Svd::interruptible`].
pub fn right_singular_pairs<T: Real>(
    a: MatrixView<'_, T>,
    interrupt: Interrupt<'_>,
) -> Result<(Vec<T>, Matrix<T>), EigenError> {
    let tall = Tall::decompose(a, interrupt)?;
    let right = if is_wide(a) { tall.long_vectors(interrupt)? } else { tall.short_vectors() };
    Ok((tall.values, right))
}

fn is_wide<T: Real>(a: MatrixView<'_, T>) -> bool {
    a.rows() < a.columns()
}

/// The factors of A or of Aᵀ, whichever is tall, before the vectors are multiplied out.
struct Tall<T> {
    values: Vec<T>,
    /// The orders in which the rows and the columns were taken.
    rows: Vec<usize>,
    columns: Vec<usize>,
    qr: Qr<T>,
    u: Matrix<T>,
    v: Matrix<T>,
}

impl<T: Real> Tall<T> {
    #[inline(never)]
    fn decompose(a: MatrixView<'_, T>, interrupt: Interrupt<'_>) -> Result<Self, EigenError> {
        let unit = unit_of(a)?;
        let (tall, lift) = (if is_wide(a) { a.transposed() } else { a }, lift(a));
        let (long, short) = tall.shape();
        memory::check::<T>([short, TALL_COPIES * long + SQUARE_COPIES * short])?;
        let (sorted, rows) = sorted_by_size(tall, unit, lift);
        interrupt.check()?;
        let (qr, columns) = factor_with_pivoting(sorted.transposed().to_matrix(), interrupt)?;
        drop(sorted);
        // Only in V are the tiny entries accurate relative to their size, and A·v needs them to be.
        // For a wide A, one more factorisation gives that role to the other side.
        let (mut values, [u, v]) = if is_wide(a) {
            let (b, v) = triangle_and_rotation(qr.r(), interrupt)?;
            let (values, [left, right]) = of_square(&b, interrupt)?;
            (values, [right, try_product(&left, &v, interrupt)?])
        } else {
            of_square(qr.r(), interrupt)?
        };
        scale(&mut values, T::ONE / lift);
        rescale(&mut values, unit)?;
        Ok(Self { values, rows, columns, qr, u, v })
    }

    /// The singular vectors that have an entry for each row.
    fn long_vectors(&self, interrupt: Interrupt<'_>) -> Result<Matrix<T>, Stopped> {
        let vectors = try_product(&self.u, &try_q_transposed(&self.qr, interrupt)?, interrupt)?;
        Ok(unsorted(vectors, &self.rows))
    }

    /// The singular vectors that have an entry for each column.
    fn short_vectors(&self) -> Matrix<T> {
        unsorted(self.v.clone(), &self.columns)
    }
}

/// R = Uᵀ·Σ·V for a square R, as (Σ, [U, V]).
fn of_square<T: Real>(
    r: &Matrix<T>,
    interrupt: Interrupt<'_>,
) -> Result<(Vec<T>, [Matrix<T>; 2]), EigenError> {
    let (mut b, mut v) = triangle_and_rotation(r, interrupt)?;
    if b.rows() < TUNED_SVD {
        jacobi::orthogonalize(&mut b, &mut v, |b, v| Ok(jacobi::sweep(b, v)))?;
    } else {
        tuned::svd::orthogonalize(&mut b, &mut v, interrupt)?;
    }
    let (values, order) = sort_falling(&Vec::from_iter(b.iter_rows_mut().map(normalize)));
    let [u, v] = [b, v].map(|vectors| keep_rows(vectors, &order, order.len()));
    let u = completed(u, &values, interrupt)?;
    Ok((values, [u, v]))
}

/// R = Bᵀ·V for an upper triangular B and an orthogonal V, as (B, V).
fn triangle_and_rotation<T: Real>(
    r: &Matrix<T>,
    interrupt: Interrupt<'_>,
) -> Result<(Matrix<T>, Matrix<T>), Stopped> {
    let qr = try_factor(r.transposed(), interrupt)?;
    Ok((qr.r().clone(), try_q_transposed(&qr, interrupt)?))
}

/// A power of two that lifts entries under 2 as high as the sum of all their squares allows.
///
/// That doubles the range of lengths whose squares do not underflow.
fn lift<T: Real>(a: MatrixView<'_, T>) -> T {
    let entries = T::from_f64(a.rows() as f64 * a.columns() as f64);
    power_of_two_below((T::MAX * T::EPSILON / entries).sqrt() / T::from_f64(4.0))
}

/// The rows of A / unit · lift, that with the largest entry first, and the index that each had.
fn sorted_by_size<T: Real>(a: MatrixView<'_, T>, unit: T, lift: T) -> (Matrix<T>, Vec<usize>) {
    let (mut scaled, factor) = (a.to_matrix(), T::ONE / unit);
    scaled.as_mut_slice().iter_mut().for_each(|entry| *entry = *entry * factor * lift);
    let (_, order) = sort_falling(&Vec::from_iter(scaled.iter_rows().map(largest_magnitude)));
    (keep_rows(scaled, &order, order.len()), order)
}

/// Moves entry j of each vector back to the place `order[j]`.
fn unsorted<T: Real>(mut vectors: Matrix<T>, order: &[usize]) -> Matrix<T> {
    for vector in vectors.iter_rows_mut() {
        order.iter().zip(vector.to_vec()).for_each(|(&place, entry)| vector[place] = entry);
    }
    vectors
}

/// Replaces the vectors of zero singular values by an orthonormal completion of the others.
fn completed<T: Real>(
    mut vectors: Matrix<T>,
    values: &[T],
    interrupt: Interrupt<'_>,
) -> Result<Matrix<T>, Stopped> {
    let rank = values.partition_point(|&value| value > T::ZERO);
    if rank < values.len() {
        let basis = try_q_transposed(&try_factor(vectors.transposed(), interrupt)?, interrupt)?;
        let start = rank * vectors.columns();
        vectors.as_mut_slice()[start..].copy_from_slice(&basis.as_slice()[start..]);
    }
    Ok(vectors)
}
