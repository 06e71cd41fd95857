//! The implicit QL iteration, which makes a symmetric tridiagonal matrix diagonal.
//!
//! One QL step factors T − σI = Q·L and forms L·Q + σI = Qᵀ·T·Q. That has the same eigenvalues,
//! is tridiagonal again, and for a good shift σ has a far smaller first off-diagonal entry.
//!
//! The step can be taken without subtracting σ at all, because Q is decided by its last column
//! and by the result being tridiagonal. Apply only the first rotation of the factorisation. It
//! leaves one entry too many, the *bulge*. Each further rotation removes the bulge and makes a
//! new one a row higher, until it falls off the top:
//!
//! ```text
//! × ×          × × •        × ×
//! × × × •      × × ×        × × ×
//!   × × ×  →   • × × ×  →     × × ×
//!   • × ×          × ×          × ×
//! ```
//!
//! When the first off-diagonal entry is negligible, the first diagonal entry is an eigenvalue,
//! and the problem *deflates* by one row. That takes about two sweeps, so all eigenvalues cost
//! O(n²). The eigenvectors are the product of all the rotations, and cost about 6n³.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::vector::rotate;
use hotelling_matrix::{Matrix, Real};

use crate::{EigenError, Rotation, Shift, Tridiagonal};

/// The default cap. Wilkinson's shift needs about two sweeps a row, and in no known case ten.
pub(crate) const SWEEPS_PER_ROW: usize = 30;

/// The unsorted eigenvalues of T, whose norm must be about 1.
///
/// Each rotation is also applied to the rows of `basis`. If those are the vectors in which T is
/// written, they end as its eigenvectors.
pub(crate) fn implicit_ql<T: Real>(
    t: Tridiagonal<T>,
    basis: &mut Matrix<T>,
) -> Result<Vec<T>, EigenError> {
    diagonalize(t, None, |t, rows| {
        let shift = Shift::Wilkinson.guess(t, rows.start);
        sweep(t, rows, shift, |i, rotation| rotate_basis(basis, i, rotation));
        Ok(())
    })
}

/// Takes a `step` on the first block of coupled rows, again and again until none is left.
pub(crate) fn diagonalize<T: Real>(
    mut t: Tridiagonal<T>,
    max_sweeps: Option<usize>,
    mut step: impl FnMut(&mut Tridiagonal<T>, Range<usize>) -> Result<(), EigenError>,
) -> Result<Vec<T>, EigenError> {
    let (cap, mut sweeps) = (max_sweeps.unwrap_or(SWEEPS_PER_ROW * t.order()), 0);
    for top in 0..t.order() {
        while let Some(bottom) = end_of_block(&t.diagonal, &mut t.off_diagonal, top) {
            if sweeps == cap {
                return Err(EigenError::NotConverged { iterations: cap });
            }
            sweeps += 1;
            step(&mut t, top..bottom + 1)?;
        }
    }
    Ok(t.diagonal)
}

/// One QL step on a block of rows, from the bottom up.
///
/// `turn(i, G)` is told each rotation G of rows i and i + 1.
pub(crate) fn sweep<T: Real>(
    t: &mut Tridiagonal<T>,
    rows: Range<usize>,
    shift: T,
    mut turn: impl FnMut(usize, Rotation<T>),
) {
    let (top, bottom) = (rows.start, rows.end - 1);
    // The factorisation would begin by clearing the last column of T − σI. Only here is σ used.
    let (mut rotation, _) =
        Rotation::onto_second_axis(t.off_diagonal[bottom - 1], t.diagonal[bottom] - shift);
    for i in (top..bottom).rev() {
        let bulge = rotate_rows(t, i, rotation);
        turn(i, rotation);
        if i > top {
            // The next rotation folds the bulge into the entry below it.
            (rotation, t.off_diagonal[i]) = Rotation::onto_second_axis(bulge, t.off_diagonal[i]);
        }
    }
}

/// Rotates vectors i and i + 1 of a basis.
pub(crate) fn rotate_basis<T: Real>(basis: &mut Matrix<T>, i: usize, rotation: Rotation<T>) {
    let length = basis.columns();
    let (x, y) = basis.as_mut_slice()[i * length..][..2 * length].split_at_mut(length);
    rotate(x, y, rotation.cos, rotation.sin);
}

/// Rotates rows i and i + 1 and the same two columns, and returns the bulge at (i − 1, i + 1).
#[inline]
pub(crate) fn rotate_rows<T: Real>(t: &mut Tridiagonal<T>, i: usize, rotation: Rotation<T>) -> T {
    let (d, e) = (&mut t.diagonal, &mut t.off_diagonal);
    (d[i], e[i], d[i + 1]) = rotation.conjugate(d[i], e[i], d[i + 1]);
    if i == 0 {
        return T::ZERO;
    }
    // Row i − 1 held (e, 0) in the two rotated columns. The zero becomes the bulge.
    let bulge = -rotation.sin * e[i - 1];
    e[i - 1] *= rotation.cos;
    bulge
}

/// The last row that is still coupled to row `top`, or `None` if that row stands alone.
///
/// A coupling is cut when it is lost in the rounding of its neighbours on the diagonal. The floor
/// of ε², against a norm of about 1, lets a block of zeros come apart too.
#[inline]
pub(crate) fn end_of_block<T: Real>(d: &[T], e: &mut [T], top: usize) -> Option<usize> {
    let is_negligible = |&i: &usize| {
        let neighbours = d[i].abs() + d[i + 1].abs();
        e[i].abs() <= T::EPSILON * (T::from_f64(0.5) * neighbours + T::EPSILON)
    };
    let bottom = (top..e.len()).find(is_negligible).unwrap_or(e.len());
    if let Some(coupling) = e.get_mut(bottom) {
        *coupling = T::ZERO;
    }
    (bottom > top).then_some(bottom)
}
