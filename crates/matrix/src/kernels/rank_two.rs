//! The fused pass over a [`LowerTriangle`](crate::LowerTriangle).

use core::array;
use core::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{Lanes, lanes, load, splat, store};

/// Rows updated together, which share their loads of v, w, x and y.
const TOGETHER: usize = 4;

/// The order of a diagonal block: one cache line, which is a whole number of any vector.
pub(crate) const fn diagonal_block<T>() -> usize {
    64 / size_of::<T>()
}

/// Subtracts v·wᵀ + w·vᵀ from a band of rows, and sets y to the band's share of A·x.
#[inline(always)]
pub(super) fn rank_two_update_and_multiply<S: Simd, T: Lanes>(
    simd: S,
    mut entries: &mut [T],
    rows: Range<usize>,
    [v, w, x]: [&[T]; 3],
    y: &mut [T],
) {
    let (width, block) = (lanes::<S, T>(), diagonal_block::<T>());
    y.fill(T::ZERO);
    for first in rows.step_by(TOGETHER) {
        let (mirrored, length) = (first / block * block, first / block * block + block);
        let group;
        (group, entries) = entries.split_at_mut(TOGETHER * length);
        let (upper, lower) = group.split_at_mut(2 * length);
        let ((a0, a1), (a2, a3)) = (upper.split_at_mut(length), lower.split_at_mut(length));
        let minus_v: [_; TOGETHER] = array::from_fn(|i| splat(simd, -v[first + i]));
        let minus_w: [_; TOGETHER] = array::from_fn(|i| splat(simd, -w[first + i]));
        let own_x: [_; TOGETHER] = array::from_fn(|i| splat(simd, x[first + i]));
        let mut sums = [splat(simd, T::ZERO); TOGETHER];

        let upper = a0.chunks_exact_mut(width).zip(a1.chunks_exact_mut(width));
        let lower = a2.chunks_exact_mut(width).zip(a3.chunks_exact_mut(width));
        let vectors = v.chunks_exact(width).zip(w.chunks_exact(width)).zip(x.chunks_exact(width));
        let columns = upper.zip(lower).zip(vectors).zip(y.chunks_exact_mut(width));
        for (place, ((((a0, a1), (a2, a3)), ((v, w), x)), y)) in columns.enumerate() {
            let (v, w, x) = (load(simd, v, 0), load(simd, w, 0), load(simd, x, 0));
            let mut mirror_sum = load(simd, y, 0);
            for (i, a) in [a0, a1, a2, a3].into_iter().enumerate() {
                let updated = minus_v[i].mul_add(w, minus_w[i].mul_add(v, load(simd, a, 0)));
                store(updated, a, 0);
                sums[i] = updated.mul_add(x, sums[i]);
                mirror_sum = updated.mul_add(own_x[i], mirror_sum);
            }
            if place * width < mirrored {
                store(mirror_sum, y, 0);
            }
        }
        for (y, sum) in y[first..].iter_mut().zip(sums) {
            *y += sum.reduce_sum();
        }
    }
}
