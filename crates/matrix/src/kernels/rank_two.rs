//! One pass over a [`LowerTriangle`](crate::tuned::LowerTriangle): an update, and then a product.

use core::ops::Range;

use super::lanes::{Lanes, Simd, lanes, load, splat, store};

/// Rows taken together, which share their loads of v, w, x and y.
const TOGETHER: usize = 4;

/// The order of a diagonal block: one cache line, which is a whole number of any vector.
pub(crate) const fn diagonal_block<T>() -> usize {
    64 / size_of::<T>()
}

/// Where a row starts: after whole block rows of growing width, and the rows of its own.
pub(crate) const fn row_start<T>(row: usize) -> usize {
    let block = diagonal_block::<T>();
    let (above, within) = (row / block, row % block);
    block * block * (above * (above + 1) / 2) + within * (above + 1) * block
}

/// Whole block rows of the triangle.
#[derive(Debug)]
pub struct Band<'a, T> {
    pub(crate) entries: &'a mut [T],
    pub(crate) rows: Range<usize>,
    /// Whether to begin with the last row.
    pub(crate) upwards: bool,
}

/// Subtracts v·wᵀ + w·vᵀ from the band, and sets y to its share of A·x.
#[inline(always)]
pub(super) fn multiply_band<S: Simd, T: Lanes>(
    simd: S,
    band: &mut Band<'_, T>,
    [v, w]: [&[T]; 2],
    x: &[T],
    y: &mut [T],
) {
    y.fill(T::ZERO);
    let Band { entries, rows, upwards } = band;
    for step in (0..rows.len()).step_by(TOGETHER) {
        let first = if *upwards { rows.end - TOGETHER - step } else { rows.start + step };
        let group = &mut entries[row_start::<T>(first) - row_start::<T>(rows.start)..];
        multiply_group(simd, group, first, [v, w, x], y);
    }
}

#[inline(always)]
fn multiply_group<S: Simd, T: Lanes>(
    simd: S,
    group: &mut [T],
    first: usize,
    [v, w, x]: [&[T]; 3],
    y: &mut [T],
) {
    let (width, block) = (lanes::<S, T>(), diagonal_block::<T>());
    let (mirrored, length) = (first / block * block, first / block * block + block);
    let (upper, lower) = group[..TOGETHER * length].split_at_mut(2 * length);
    let ((a0, a1), (a2, a3)) = (upper.split_at_mut(length), lower.split_at_mut(length));
    let [mut minus_v, mut minus_w, mut own_x, mut sums] = [[splat(simd, T::ZERO); TOGETHER]; 4];
    for i in 0..TOGETHER {
        (minus_v[i], minus_w[i]) = (splat(simd, -v[first + i]), splat(simd, -w[first + i]));
        own_x[i] = splat(simd, x[first + i]);
    }

    let upper = a0.chunks_exact_mut(width).zip(a1.chunks_exact_mut(width));
    let lower = a2.chunks_exact_mut(width).zip(a3.chunks_exact_mut(width));
    let vectors = v.chunks_exact(width).zip(w.chunks_exact(width)).zip(x.chunks_exact(width));
    let columns = upper.zip(lower).zip(vectors).zip(y.chunks_exact_mut(width));
    for (place, ((((a0, a1), (a2, a3)), ((v, w), x)), y)) in columns.enumerate() {
        let (v, w, x) = (load(simd, v, 0), load(simd, w, 0), load(simd, x, 0));
        let (rows, mut mirror_sum) = ([a0, a1, a2, a3], load(simd, y, 0));
        for i in 0..TOGETHER {
            let a = minus_v[i].mul_add(w, minus_w[i].mul_add(v, load(simd, rows[i], 0)));
            store(a, rows[i], 0);
            sums[i] = a.mul_add(x, sums[i]);
            mirror_sum = a.mul_add(own_x[i], mirror_sum);
        }
        if place * width < mirrored {
            store(mirror_sum, y, 0);
        }
    }
    for i in 0..TOGETHER {
        y[first + i] += sums[i].reduce_sum();
    }
}
