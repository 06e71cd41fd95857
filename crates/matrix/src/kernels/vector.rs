//! Kernels on one or two vectors.

use super::lanes::{Lanes, Simd, lanes, load, splat, store};
use crate::view_mut::BlockMut;

/// Independent sums in flight, so that one need not wait for the last addition to another.
const UNROLL: usize = 4;

#[inline(always)]
pub(super) fn dot<S: Simd, T: Lanes>(simd: S, x: &[T], y: &[T]) -> T {
    let width = lanes::<S, T>();
    let mut sums = [splat(simd, T::ZERO); UNROLL];
    let (mut x, mut y) =
        (x.chunks_exact(UNROLL * width), y[..x.len()].chunks_exact(UNROLL * width));
    for (x, y) in x.by_ref().zip(y.by_ref()) {
        for (i, sum) in sums.iter_mut().enumerate() {
            *sum = load(simd, x, i).mul_add(load(simd, y, i), *sum);
        }
    }
    let (mut x, mut y) = (x.remainder().chunks_exact(width), y.remainder().chunks_exact(width));
    let mut sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    for (x, y) in x.by_ref().zip(y.by_ref()) {
        sum = load(simd, x, 0).mul_add(load(simd, y, 0), sum);
    }
    let rest = x.remainder().iter().zip(y.remainder());
    sum.reduce_sum() + rest.fold(T::ZERO, |sum, (&x, &y)| sum + x * y)
}

#[inline(always)]
pub(super) fn add_multiple<S: Simd, T: Lanes>(simd: S, y: &mut [T], factor: T, x: &[T]) {
    let width = lanes::<S, T>();
    let whole = x.len() / width * width;
    for (y, x) in y[..whole].chunks_exact_mut(width).zip(x.chunks_exact(width)) {
        store(load(simd, x, 0).mul_add(splat(simd, factor), load(simd, y, 0)), y, 0);
    }
    for (y, &x) in y[whole..].iter_mut().zip(&x[whole..]).take(width - 1) {
        *y += factor * x;
    }
}

/// The compiler turns this loop into vectors by itself.
#[inline(always)]
pub(super) fn rotate<S: Simd, T: Lanes>(_: S, x: &mut [T], y: &mut [T], cos: T, sin: T) {
    for (x, y) in x.iter_mut().zip(y) {
        (*x, *y) = (cos * *x + sin * *y, cos * *y - sin * *x);
    }
}

#[inline(always)]
pub(super) fn largest_magnitude<S: Simd, T: Lanes>(simd: S, x: &[T]) -> T {
    let mut peaks = splat(simd, T::ZERO);
    let mut vectors = x.chunks_exact(lanes::<S, T>());
    for x in vectors.by_ref() {
        let magnitudes = load(simd, x, 0).abs();
        peaks = peaks.less_than(magnitudes).select(magnitudes, peaks);
    }
    vectors.remainder().iter().fold(peaks.reduce_max(), |peak, x| peak.max(x.abs()))
}

/// Zero times an entry is zero, unless that is infinite or NaN.
#[inline(always)]
pub(super) fn is_all_finite<S: Simd, T: Lanes>(simd: S, x: &[T]) -> bool {
    let (mut sums, zero) = ([splat(simd, T::ZERO); UNROLL], splat(simd, T::ZERO));
    let mut stretches = x.chunks_exact(UNROLL * lanes::<S, T>());
    for x in stretches.by_ref() {
        for (i, sum) in sums.iter_mut().enumerate() {
            *sum = load(simd, x, i).mul_add(zero, *sum);
        }
    }
    let sum = ((sums[0] + sums[1]) + (sums[2] + sums[3])).reduce_sum();
    sum == T::ZERO && stretches.remainder().iter().all(|entry| entry.is_finite())
}

#[inline(always)]
pub(super) fn pole_sums<S: Simd, T: Lanes>(
    simd: S,
    poles: &[T],
    weights: &[T],
    origin: T,
    offset: T,
) -> (T, T) {
    let width = lanes::<S, T>();
    let (mut sums, mut slopes) = (splat(simd, T::ZERO), splat(simd, T::ZERO));
    let (mut poles, mut weights) = (poles.chunks_exact(width), weights.chunks_exact(width));
    for (poles, weights) in poles.by_ref().zip(weights.by_ref()) {
        let inverse = splat(simd, T::ONE) / ((load(simd, poles, 0) - origin) - offset);
        let term = load(simd, weights, 0) * inverse;
        (sums, slopes) = (sums + term, term.mul_add(inverse, slopes));
    }
    let (mut sum, mut slope) = (sums.reduce_sum(), slopes.reduce_sum());
    for (&pole, &weight) in poles.remainder().iter().zip(weights.remainder()) {
        let inverse = T::ONE / ((pole - origin) - offset);
        (sum, slope) = (sum + weight * inverse, slope + weight * inverse * inverse);
    }
    (sum, slope)
}

#[inline(always)]
pub(super) fn reflect_rows<S: Simd, T: Lanes>(simd: S, rows: BlockMut<'_, T>, v: &[T], tau: T) {
    // An inner product ends in a long wait for its last sums. Several at once share that wait.
    let mut rows = rows.into_rows();
    loop {
        let mut group = [rows.next(), rows.next(), rows.next(), rows.next()];
        let mut factors = [T::ZERO; UNROLL];
        for (factor, row) in factors.iter_mut().zip(group.iter().flatten()) {
            *factor = -tau * dot(simd, row, v);
        }
        for (&factor, row) in factors.iter().zip(group.iter_mut().flatten()) {
            add_multiple(simd, row, factor, v);
        }
        if group[UNROLL - 1].is_none() {
            return;
        }
    }
}
