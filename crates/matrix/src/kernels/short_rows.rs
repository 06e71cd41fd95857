//! Reflections and rotations of a small matrix whose rows are padded to one length.

use super::lanes::{Lanes, Simd, Vector, lanes, load, splat, store};

/// The entries in a row, which are a whole number of any vector.
pub const ROW_LENGTH: usize = 32;

/// A row, padded with zeros.
pub type ShortRow<T> = [T; ROW_LENGTH];

/// Vector number j of vᵀ·A.
#[inline(always)]
fn combination<S: Simd, T: Lanes>(simd: S, a: &[ShortRow<T>], v: &[T], j: usize) -> Vector<S, T> {
    let mut sum = splat(simd, T::ZERO);
    for (row, &v) in a.iter().zip(v) {
        sum = splat(simd, v).mul_add(load(simd, row, j), sum);
    }
    sum
}

/// A ← H·A·H as A − v wᵀ − w vᵀ, and Qᵀ ← H·Qᵀ. Both have the rows that v covers.
#[inline(always)]
pub(super) fn reflect_short_rows<S: Simd, T: Lanes>(
    simd: S,
    [a, basis]: [&mut [ShortRow<T>]; 2],
    columns: usize,
    v: &ShortRow<T>,
    tau: T,
) {
    let used = a.len().min(ROW_LENGTH).div_ceil(lanes::<S, T>());
    let (mut w, mut overlap) = ([T::ZERO; ROW_LENGTH], splat(simd, T::ZERO));
    for j in 0..used {
        let p = combination(simd, a, v, j) * tau;
        overlap = p.mul_add(load(simd, v, j), overlap);
        store(p, &mut w, j);
    }
    let along_v = splat(simd, T::from_f64(0.5) * tau * overlap.reduce_sum());
    for j in 0..used {
        store(along_v.neg_mul_add(load(simd, v, j), load(simd, &w, j)), &mut w, j);
    }
    for j in 0..used {
        let (v_j, w_j) = (load(simd, v, j), load(simd, &w, j));
        for (row, (&v_i, &w_i)) in a.iter_mut().zip(v.iter().zip(&w)) {
            let once = splat(simd, v_i).neg_mul_add(w_j, load(simd, row, j));
            store(splat(simd, w_i).neg_mul_add(v_j, once), row, j);
        }
    }
    for j in 0..columns.min(ROW_LENGTH).div_ceil(lanes::<S, T>()) {
        let along = combination(simd, basis, v, j) * tau;
        for (row, &v_i) in basis.iter_mut().zip(v) {
            store(splat(simd, v_i).neg_mul_add(along, load(simd, row, j)), row, j);
        }
    }
}

/// Rotates rows i and i + 1 by the i-th (cos, sin), from the last up.
#[inline(always)]
pub(super) fn rotate_short_rows<S: Simd, T: Lanes>(
    simd: S,
    rows: &mut [ShortRow<T>],
    columns: usize,
    rotations: &[[T; 2]],
) {
    let rows = &mut rows[..=rotations.len()];
    for j in 0..columns.min(ROW_LENGTH).div_ceil(lanes::<S, T>()) {
        let mut y = load(simd, &rows[rotations.len()], j);
        for (i, &[cos, sin]) in rotations.iter().enumerate().rev() {
            let (x, cos, sin) = (load(simd, &rows[i], j), splat(simd, cos), splat(simd, sin));
            store(sin.neg_mul_add(x, cos * y), &mut rows[i + 1], j);
            y = sin.mul_add(y, cos * x);
        }
        store(y, &mut rows[0], j);
    }
}
