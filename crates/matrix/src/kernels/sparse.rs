//! The two inner loops of a sparse product, on eight interleaved vectors.

use super::lanes::{Lanes, Simd, Vector, lanes, load, splat, store};

/// The vectors in a panel: one entry of each fills a cache line.
pub(crate) const PANEL: usize = 8;

/// One entry of each vector.
pub(crate) type Slot = [f64; PANEL];

/// Independent sums in flight, so that one need not wait for the last addition to another.
const UNROLL: usize = 4;

/// Some lines of a sparse matrix. Each ends where the next begins.
#[derive(Debug, Clone, Copy)]
pub struct Lines<'a, T> {
    pub(crate) ends: &'a [usize],
    pub(crate) indices: &'a [u32],
    pub(crate) values: &'a [T],
}

/// A slot in as many vectors as it takes. The others are never used, and are compiled away.
type Registers<S> = [Vector<S, f64>; PANEL];

#[inline(always)]
fn add_term<S: Simd>(simd: S, sums: &mut Registers<S>, value: f64, slot: &Slot) {
    for (i, sum) in sums.iter_mut().enumerate().take(PANEL / lanes::<S, f64>()) {
        *sum = load::<S, f64>(simd, slot, i).mul_add(splat(simd, value), *sum);
    }
}

/// For each line, the sum of value·`x[index]` over its entries.
#[inline(always)]
pub(super) fn gather<S: Simd, T: Lanes>(
    simd: S,
    lines: Lines<'_, T>,
    x: &[Slot],
    results: &mut [Slot],
) {
    let mut start = 0;
    for (&end, result) in lines.ends.iter().zip(results) {
        let (indices, last_indices) = lines.indices[start..end].as_chunks::<UNROLL>();
        let (values, last_values) = lines.values[start..end].as_chunks::<UNROLL>();
        let mut sums = [[splat(simd, 0.0); PANEL]; UNROLL];
        for (indices, values) in indices.iter().zip(values) {
            for i in 0..UNROLL {
                add_term(simd, &mut sums[i], values[i].into(), &x[indices[i] as usize]);
            }
        }
        for (&index, value) in last_indices.iter().zip(last_values) {
            add_term(simd, &mut sums[0], (*value).into(), &x[index as usize]);
        }
        let [a, b, c, d] = sums;
        for i in 0..PANEL / lanes::<S, f64>() {
            store::<S, f64>((a[i] + b[i]) + (c[i] + d[i]), result, i);
        }
        start = end;
    }
}

/// For each line and each of its entries, `sums[index]` grows by value·`t[line]`.
#[inline(always)]
pub(super) fn scatter<S: Simd, T: Lanes>(
    simd: S,
    lines: Lines<'_, T>,
    t: &[Slot],
    sums: &mut [Slot],
) {
    let mut start = 0;
    for (&end, t) in lines.ends.iter().zip(t) {
        for (&index, value) in lines.indices[start..end].iter().zip(&lines.values[start..end]) {
            let (slot, value) = (&mut sums[index as usize], splat(simd, (*value).into()));
            for i in 0..PANEL / lanes::<S, f64>() {
                let sum = load::<S, f64>(simd, t, i).mul_add(value, load(simd, slot, i));
                store::<S, f64>(sum, slot, i);
            }
        }
        start = end;
    }
}
