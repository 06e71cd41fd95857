//! One-sided Jacobi: rotate pairs of rows until all are orthogonal (Hestenes 1958).
//!
//! The course rotates the columns of A until A·V = U·Σ. Here they are the rows of B = Aᵀ, which lie
//! together in memory, and the right singular vectors gather in the rows of V.
//!
//! One rotation can make any two rows orthogonal. It disturbs earlier pairs, but less and less,
//! and at the end convergence is quadratic. A pair is judged by its own lengths and never by the
//! matrix's norm, so short rows keep their digits. A sweep over all pairs takes O(n³) operations.

use alloc::vec::Vec;

use hotelling_matrix::vector::{dot, is_safe_square, rotate};
use hotelling_matrix::{Matrix, Real};

use crate::EigenError;

/// From a cold start it takes about ten sweeps, and from a warm one at most four.
const MAX_SWEEPS: usize = 60;

/// Rotates the rows of B until they are orthogonal, and the rows of V in the same way.
pub(crate) fn orthogonalize<T: Real>(
    b: &mut Matrix<T>,
    v: &mut Matrix<T>,
    mut sweep: impl FnMut(&mut Matrix<T>, &mut Matrix<T>) -> Result<bool, EigenError>,
) -> Result<(), EigenError> {
    for _ in 0..MAX_SWEEPS {
        if !sweep(b, v)? {
            return Ok(());
        }
    }
    Err(EigenError::NotConverged { iterations: MAX_SWEEPS })
}

/// Visits every pair once, and says whether any needed a rotation.
pub(crate) fn sweep<T: Real>(b: &mut Matrix<T>, v: &mut Matrix<T>) -> bool {
    let (mut rows, mut rotated) = (Row::all(b, v), false);
    let mut rest = &mut rows[..];
    while let Some(first) = rest.split_off_first_mut() {
        for second in rest.iter_mut() {
            rotated |= make_orthogonal(first, second);
        }
    }
    rotated
}

/// A row of B, with its length and its row of V.
pub(crate) struct Row<'a, T> {
    b: &'a mut [T],
    v: &'a mut [T],
    length: T,
}

impl<'a, T: Real> Row<'a, T> {
    pub(crate) fn all(b: &'a mut Matrix<T>, v: &'a mut Matrix<T>) -> Vec<Self> {
        let rows = b.iter_rows_mut().zip(v.iter_rows_mut());
        rows.map(|(b, v)| Self { length: length(b), b, v }).collect()
    }

    /// Follows a change in the squared length. One that cancels most of it is measured instead.
    fn add_to_square(&mut self, change: T) {
        let square = self.length * self.length + change;
        self.length = if square > -change { square.sqrt() } else { length(self.b) };
    }
}

/// Rotates two rows unless they are orthogonal already, and says whether it did.
pub(crate) fn make_orthogonal<T: Real>(x: &mut Row<'_, T>, y: &mut Row<'_, T>) -> bool {
    let overlap = dot(x.b, y.b);
    if is_rounding(overlap, x, y) {
        return false;
    }
    // The pair is orthogonal after the rotation if tan² − 2g·tan = 1. Take the smaller root.
    let g = (y.length - x.length) * (y.length + x.length) / (overlap + overlap);
    let tan = -T::ONE / (g + g.hypot(T::ONE).copysign(g));
    let cos = T::ONE / (T::ONE + tan * tan).sqrt();
    rotate(x.b, y.b, cos, cos * tan);
    rotate(x.v, y.v, cos, cos * tan);
    x.add_to_square(tan * overlap);
    y.add_to_square(-tan * overlap);
    true
}

/// Whether rounding alone could explain this inner product of two rows.
#[inline]
pub(crate) fn is_rounding<T: Real>(overlap: T, x: &Row<'_, T>, y: &Row<'_, T>) -> bool {
    let rounding = T::EPSILON * T::from_f64(x.b.len() as f64).sqrt().max(T::from_f64(2.0));
    overlap.abs() <= rounding * x.length * y.length
}

/// A row that depends on the others shrinks by ε a sweep. When its square underflows, it is set to zero.
fn length<T: Real>(row: &mut [T]) -> T {
    let square = dot(row, row);
    if is_safe_square(square) {
        return square.sqrt();
    }
    row.fill(T::ZERO);
    T::ZERO
}
