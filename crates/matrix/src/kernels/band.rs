//! Reflectors of one short length: on the blocks of a band matrix, and on a strip of vectors.

use super::lanes::{Lanes, Simd, Vector, lanes, load, splat, store};
use super::strip::strip_width;

/// b. A wider band makes the products that lead to it faster, and its own reduction slower.
pub const BANDWIDTH: usize = 48;
/// The entries that a band matrix stores of each row.
pub(crate) const BAND_ROW: usize = 3 * BANDWIDTH;
/// Reflectors that are applied together, so that each load and store serves them all.
pub(crate) const GROUP: usize = 4;
/// The entries that a group touches.
const SPAN: usize = BANDWIDTH + GROUP - 1;
/// The vectors that b entries fill, if those are the narrowest.
const MOST_VECTORS: usize = BANDWIDTH / 2;

/// The vector of a reflector of length b.
pub type Short<T> = [T; BANDWIDTH];

/// Reflectors of which each starts one entry after the one before.
#[derive(Debug, Clone)]
pub struct Group<T> {
    pub(crate) vectors: [[T; SPAN]; GROUP],
    pub(crate) taus: [T; GROUP],
    /// The inner product of each vector with each earlier one.
    pub(crate) overlaps: [[T; GROUP]; GROUP],
}

impl<T: Copy + Default> Group<T> {
    pub(crate) fn identity() -> Self {
        let zeros = [T::default(); GROUP];
        Self { vectors: [[T::default(); SPAN]; GROUP], taus: zeros, overlaps: [zeros; GROUP] }
    }
}

/// The rows of a b × b block. In a band, a step down a row is also a step to the left.
#[inline(always)]
fn rows<T>(block: &mut [T]) -> impl Iterator<Item = &mut [T]> {
    block[..BANDWIDTH * (BAND_ROW - 1)].chunks_exact_mut(BAND_ROW - 1)
}

/// τ·vᵀ·B.
#[inline(always)]
fn combine_rows<S: Simd, T: Lanes>(simd: S, block: &mut [T], v: &Short<T>, tau: T) -> Short<T> {
    let mut sums = [splat(simd, T::ZERO); MOST_VECTORS];
    let sums = &mut sums[..BANDWIDTH / lanes::<S, T>()];
    for (row, &v) in rows(block).zip(v) {
        for (j, sum) in sums.iter_mut().enumerate() {
            *sum = splat(simd, v).mul_add(load(simd, row, j), *sum);
        }
    }
    let mut combination = [T::ZERO; BANDWIDTH];
    for (j, &sum) in sums.iter().enumerate() {
        store(sum * tau, &mut combination, j);
    }
    combination
}

#[inline(always)]
fn dot<S: Simd, T: Lanes>(simd: S, x: &[T], y: &Short<T>) -> T {
    let mut sum = splat(simd, T::ZERO);
    for j in 0..BANDWIDTH / lanes::<S, T>() {
        sum = load(simd, x, j).mul_add(load(simd, y, j), sum);
    }
    sum.reduce_sum()
}

/// y ← y − factor·x.
#[inline(always)]
fn subtract<S: Simd, T: Lanes>(simd: S, y: &mut [T], factor: T, x: &Short<T>) {
    for j in 0..BANDWIDTH / lanes::<S, T>() {
        store(splat(simd, factor).neg_mul_add(load(simd, x, j), load(simd, y, j)), y, j);
    }
}

/// B ← H·B.
#[inline(always)]
pub(super) fn reflect_from_the_left<S: Simd, T: Lanes>(
    simd: S,
    block: &mut [T],
    v: &Short<T>,
    tau: T,
) {
    let combination = combine_rows(simd, block, v, tau);
    for (row, &v) in rows(block).zip(v) {
        subtract(simd, row, v, &combination);
    }
}

/// B ← B·H, in all rows but the last.
#[inline(always)]
pub(super) fn reflect_from_the_right<S: Simd, T: Lanes>(
    simd: S,
    block: &mut [T],
    v: &Short<T>,
    tau: T,
) {
    // All inner products come first, so that no row waits for its own.
    let (v, mut factors) = (*v, [T::ZERO; BANDWIDTH - 1]);
    for (factor, row) in factors.iter_mut().zip(rows(block)) {
        *factor = tau * dot(simd, row, &v);
    }
    for (&factor, row) in factors.iter().zip(rows(block)) {
        subtract(simd, row, factor, &v);
    }
}

/// B ← H·B·H for a symmetric B, as B − v wᵀ − w vᵀ.
#[inline(always)]
pub(super) fn reflect_from_both_sides<S: Simd, T: Lanes>(
    simd: S,
    block: &mut [T],
    v: &Short<T>,
    tau: T,
) {
    let (v, mut w) = (*v, combine_rows(simd, block, v, tau));
    let along_v = T::from_f64(0.5) * tau * dot(simd, &w, &v);
    subtract(simd, &mut w, along_v, &v);
    for (row, (&v_i, &w_i)) in rows(block).zip(v.iter().zip(&w)) {
        subtract(simd, row, v_i, &w);
        subtract(simd, row, w_i, &v);
    }
}

/// Reflects each column of the strip by a run: for each step, from the bottom up, its b reflectors.
#[inline(always)]
pub(super) fn apply_run<S: Simd, T: Lanes>(simd: S, strip: &mut [T], run: &[Group<T>]) {
    let (width, steps) = (strip_width::<T>(), run.chunks_exact(BANDWIDTH / GROUP));
    for (level, groups) in (0..steps.len()).rev().zip(steps) {
        for (number, group) in groups.iter().enumerate() {
            let window = &mut strip[(level * BANDWIDTH + number * GROUP) * width..][..SPAN * width];
            for pair in 0..width / lanes::<S, T>() / 2 {
                apply_group(simd, window, 2 * pair, group);
            }
        }
    }
}

/// Reflects two vectors' worth of columns. Their 2·`GROUP` sums fit any instruction set's registers.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "only constant indices keep the sums in registers")]
fn apply_group<S: Simd, T: Lanes>(simd: S, window: &mut [T], first: usize, group: &Group<T>) {
    let width = strip_width::<T>();
    let mut along: [[Vector<S, T>; 2]; GROUP] = [[splat(simd, T::ZERO); 2]; GROUP];
    for i in 0..SPAN {
        let row = &window[i * width..][..width];
        for g in 0..GROUP {
            let v = splat(simd, group.vectors[g][i]);
            for j in 0..2 {
                along[g][j] = v.mul_add(load(simd, row, first + j), along[g][j]);
            }
        }
    }
    // Each reflector must see the columns as the earlier ones leave them.
    for g in 0..GROUP {
        for j in 0..2 {
            for earlier in 0..g {
                let overlap = splat(simd, group.overlaps[g][earlier]);
                along[g][j] = overlap.neg_mul_add(along[earlier][j], along[g][j]);
            }
            along[g][j] = along[g][j] * group.taus[g];
        }
    }
    for i in 0..SPAN {
        let row = &mut window[i * width..][..width];
        let mut entries = [load(simd, row, first), load(simd, row, first + 1)];
        for g in 0..GROUP {
            let v = splat(simd, group.vectors[g][i]);
            for j in 0..2 {
                entries[j] = v.neg_mul_add(along[g][j], entries[j]);
            }
        }
        store(entries[0], row, first);
        store(entries[1], row, first + 1);
    }
}
