//! Counting the eigenvalues of a tridiagonal matrix below many points at once.

use super::lanes::{Lanes, Simd, lanes, load, splat, store};

/// Each pivot waits for the division before it, so this many points take no longer than one.
pub const POINTS: usize = 16;

/// Replaces each x by the number of negative pivots of T − xI. `squares` has a zero, and then the
/// squares of the entries beside the diagonal.
#[inline(always)]
pub(super) fn count_negative_pivots<S: Simd, T: Lanes>(
    simd: S,
    diagonal: &[T],
    squares: &[T],
    points: &mut [T; POINTS],
) {
    let vectors = POINTS / lanes::<S, T>();
    let [zero, one, tiny] = [T::ZERO, T::ONE, T::min_positive_value()];
    let (zero, one, tiny) = (splat(simd, zero), splat(simd, one), splat(simd, tiny));
    let (mut pivots, mut counts) = ([one; POINTS / 2], [zero; POINTS / 2]);
    for (&d, &square) in diagonal.iter().zip(squares) {
        for j in 0..vectors {
            let pivot = (splat(simd, d) - load(simd, points, j)) - splat(simd, square) / pivots[j];
            // The next pivot may then be infinite, and the one after is right again.
            pivots[j] = pivot.abs().less_than(tiny).select(tiny, pivot);
            counts[j] = counts[j] + pivots[j].less_than(zero).select(one, zero);
        }
    }
    (0..vectors).for_each(|j| store(counts[j], points, j));
}
