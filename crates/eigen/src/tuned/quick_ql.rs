//! The iteration of `ql.rs` with Wilkinson's shift, arranged so that the processor waits less.
//!
//! Each rotation of a sweep needs the one before, so a sweep is as slow as its chain of dependent
//! operations. In the plain sweep that chain has a square root, for the length r of (x, y), and
//! then a division by r. But cosine and sine meet the matrix only in pairs, and a pair needs only
//! 1/r². So here the root and the division run side by side, which nearly halves the chain.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::tuned::RotatedRows;
use hotelling_matrix::{Matrix, Real};

use super::queued_ql::sorted_pairs;
use crate::ql::{SWEEPS_PER_ROW, end_of_block};
use crate::{EigenError, Rotation, Tridiagonal};

/// What the rotations are applied to. Starting from the identity, they leave the eigenvectors.
pub(crate) trait Vectors<T> {
    /// Is told the rotation of `row` and `row + 1`.
    fn rotate(&mut self, row: usize, rotation: Rotation<T>);

    /// Is told that each of these rows has had its rotation, from the last up.
    #[inline(always)]
    fn end_sweep(&mut self, _rows: Range<usize>) {}
}

impl<T> Vectors<T> for () {
    #[inline(always)]
    fn rotate(&mut self, _: usize, _: Rotation<T>) {}
}

impl<T: Real> Vectors<T> for RotatedRows<T> {
    #[inline(always)]
    fn rotate(&mut self, row: usize, Rotation { cos, sin }: Rotation<T>) {
        self.rotate(row, cos, sin);
    }
}

/// The unsorted eigenvalues of `t`, whose norm must be about 1.
pub(crate) fn eigenvalues<T: Real>(mut t: Tridiagonal<T>) -> Result<Vec<T>, EigenError> {
    diagonalize(&mut t.diagonal, &mut t.off_diagonal, &mut ())?;
    Ok(t.diagonal)
}

/// All eigenvalues of `t` in falling order, and the eigenvectors of the first `count`.
pub(crate) fn eigenpairs<T: Real>(
    mut t: Tridiagonal<T>,
    count: usize,
) -> Result<(Vec<T>, Matrix<T>), EigenError> {
    let mut vectors = RotatedRows::identity(t.order());
    diagonalize(&mut t.diagonal, &mut t.off_diagonal, &mut vectors)?;
    Ok(sorted_pairs(&t.diagonal, vectors, count))
}

/// Overwrites the diagonal `d` with eigenvalues.
#[inline(always)]
pub(crate) fn diagonalize<T: Real>(
    d: &mut [T],
    e: &mut [T],
    vectors: &mut impl Vectors<T>,
) -> Result<(), EigenError> {
    let (cap, mut sweeps) = (SWEEPS_PER_ROW * d.len(), 0);
    for top in 0..e.len() {
        while let Some(bottom) = end_of_block(d, e, top) {
            if sweeps == cap {
                return Err(EigenError::NotConverged { iterations: cap });
            }
            sweeps += 1;
            // The leading [a b; b c] has the eigenvalues a − b²/w and c + b²/w, and the second has
            // the eigenvector (b, w). At a norm of about 1 no square here is out of range.
            let (b, half_gap) = (e[top], T::from_f64(0.5) * (d[top + 1] - d[top]));
            let w = half_gap + (half_gap * half_gap + b * b).sqrt().copysign(half_gap);
            let correction = b * b / w;
            let shift = d[top] - correction;
            if bottom == top + 1 {
                (d[top], e[top], d[bottom]) = (shift, T::ZERO, d[bottom] + correction);
                let inverse_length = T::ONE / (b * b + w * w).sqrt();
                vectors.rotate(top, Rotation { cos: w * inverse_length, sin: -b * inverse_length });
            } else {
                sweep(
                    &mut d[top..=bottom],
                    &mut e[top..bottom],
                    shift,
                    #[inline(always)]
                    |i, g| vectors.rotate(top + i, g),
                );
            }
            vectors.end_sweep(top..bottom);
        }
    }
    Ok(())
}

/// One QL step on a block, from the bottom up. Each rotation is the one that takes (x, y) to (0, r).
#[inline(always)]
fn sweep<T: Real>(d: &mut [T], e: &mut [T], shift: T, mut rotate: impl FnMut(usize, Rotation<T>)) {
    let last = e.len();
    // The rotation meets the block [d[i] b; b c].
    let (mut b, mut c) = (e[last - 1], d[last]);
    let (mut x, mut y) = (b, c - shift);
    for i in (0..last).rev() {
        let (mut square, mut unit) = (x * x + y * y, T::ONE);
        if square <= T::MIN_POSITIVE / T::EPSILON {
            (x, y, unit) = magnified(x, y);
            square = x * x + y * y;
        }
        let (inverse_square, length) = (T::ONE / square, square.sqrt());
        // cos = y/r and sin = −x/r. The square root is the slowest factor to arrive, so it comes last.
        let (cos_over_r, sin_over_r) = (y * inverse_square, -x * inverse_square);
        rotate(i, Rotation { cos: cos_over_r * length, sin: sin_over_r * length });
        let shared = y * (b + b) - x * (c - d[i]);
        (d[i + 1], c, y) =
            (c - sin_over_r * shared, d[i] + sin_over_r * shared, cos_over_r * shared - b);
        if i + 1 < last {
            e[i + 1] = length * unit;
        }
        if i > 0 {
            (b, x) = (cos_over_r * e[i - 1] * length, -sin_over_r * e[i - 1] * length);
        }
    }
    (d[0], e[0]) = (c, y);
}

/// A pair whose squares underflow, in a unit in which they do not, and that unit.
///
/// A call here, however rare, would make the compiler keep the sweep's numbers in memory.
#[inline(always)]
fn magnified<T: Real>(x: T, y: T) -> (T, T, T) {
    if x == T::ZERO && y == T::ZERO {
        return (T::ZERO, T::ONE, T::ZERO);
    }
    let unit = T::MIN_POSITIVE.sqrt() * T::EPSILON * T::EPSILON;
    (x / unit, y / unit, unit)
}
