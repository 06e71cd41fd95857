//! A block of a symmetric matrix and its mirror image, times eight interleaved vectors.

use super::lanes::{Lanes, Simd, lanes, load, splat, store};
use super::prefetch::prefetch;
use super::sparse::{PANEL, Slot};

/// The rows that share one load and store of a column's slots.
const ROWS: usize = 4;

/// y[0] ← y[0] + B·x[1] and y[1] ← y[1] + Bᵀ·x[0], where side 0 has a slot for each row of B.
#[inline(always)]
pub(super) fn add_mirrored_product<S: Simd, T: Lanes>(
    simd: S,
    block: &[T],
    [x_rows, x_columns]: [&[Slot]; 2],
    [y_rows, y_columns]: [&mut [Slot]; 2],
) {
    let (width, whole) = (x_columns.len(), x_rows.len() / ROWS * ROWS);
    for i in (0..whole).step_by(ROWS) {
        let (x, y) = ([&x_rows[i..], x_columns], [&mut y_rows[i..], &mut *y_columns]);
        add_rows::<S, T, ROWS>(simd, &block[i * width..], x, y);
    }
    for i in whole..x_rows.len() {
        let (x, y) = ([&x_rows[i..], x_columns], [&mut y_rows[i..], &mut *y_columns]);
        add_rows::<S, T, 1>(simd, &block[i * width..], x, y);
    }
}

/// The same for the first `N` rows, one register's worth of the vectors at a time.
#[inline(always)]
fn add_rows<S: Simd, T: Lanes, const N: usize>(
    simd: S,
    block: &[T],
    [x_rows, x_columns]: [&[Slot]; 2],
    [y_rows, y_columns]: [&mut [Slot]; 2],
) {
    let width = x_columns.len();
    let rows: [&[T]; N] = core::array::from_fn(|i| &block[i * width..][..width]);
    let y_columns = &mut y_columns[..width];
    for part in 0..PANEL / lanes::<S, f64>() {
        let (mut own, mut sums) = ([splat(simd, 0.0); N], [splat(simd, 0.0); N]);
        for i in 0..N {
            (own[i], sums[i]) = (load(simd, &x_rows[i], part), load(simd, &y_rows[i], part));
        }
        for j in 0..width {
            // Rows that are read side by side are too short for the processor to foresee.
            prefetch(block.get(N * (width + j)));
            let other = load::<S, f64>(simd, &x_columns[j], part);
            let mut mirrored = load::<S, f64>(simd, &y_columns[j], part);
            for i in 0..N {
                let entry = splat(simd, rows[i][j].into());
                sums[i] = entry.mul_add(other, sums[i]);
                mirrored = entry.mul_add(own[i], mirrored);
            }
            store::<S, f64>(mirrored, &mut y_columns[j], part);
        }
        for i in 0..N {
            store::<S, f64>(sums[i], &mut y_rows[i], part);
        }
    }
}
