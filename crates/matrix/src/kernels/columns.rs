//! Kernels that sum down columns.
//!
//! They cross the table with several rows at a time. Those rows share their loads of the columns'
//! constants and sums, which in a wide table would otherwise be most of the traffic.

use alloc::vec;
use core::array::from_fn;

use super::lanes::{Lanes, Simd, lanes, load, splat, store};
use crate::view::Order;
use crate::view_mut::pieces;
use crate::{Centering, MatrixView};

/// Rows summed in the table's precision before the sum moves to `f64`.
pub(crate) const RUN: usize = 64;
/// Rows that cross the table together. They divide a run.
const TOGETHER: usize = 8;

#[inline(always)]
fn move_to_sums<T: Lanes>(run: &mut [T], sums: &mut [f64]) {
    for (sum, part) in sums.iter_mut().zip(run) {
        *sum += core::mem::take(part).into();
    }
}

/// The rows from `first` on, with their weights. Past the end, the last stands in with weight zero.
#[inline(always)]
fn group<'a, T: Lanes>(
    table: MatrixView<'a, T>,
    weights: Option<&[T]>,
    first: usize,
) -> [(&'a [T], T); TOGETHER] {
    from_fn(|i| {
        let row = (first + i).min(table.rows() - 1);
        let weight =
            if row < first + i { T::ZERO } else { weights.map_or(T::ONE, |weights| weights[row]) };
        (&table.line(row)[..table.columns()], weight)
    })
}

/// Adds Σᵢ wᵢ (xᵢ − origin) to each column's sum, and raises its peak to maxᵢ |xᵢ − origin|.
#[inline(always)]
pub(super) fn column_offsets<S: Simd, T: Lanes>(
    simd: S,
    table: MatrixView<'_, T>,
    origin: &[T],
    weights: Option<&[T]>,
    sums: &mut [f64],
    peaks: &mut [T],
) {
    if table.order == Order::ColumnMajor {
        for (j, (sum, peak)) in sums.iter_mut().zip(peaks).enumerate() {
            line_offsets(simd, table.line(j), origin[j], weights, (sum, peak));
        }
        return;
    }
    let vectors = table.columns() / lanes::<S, T>();
    let mut run = vec![T::ZERO; sums.len()];
    for rows in pieces(0..table.rows(), RUN) {
        for first in rows.clone().step_by(TOGETHER).take_while(|_| vectors > 0) {
            let group = group(table, weights, first);
            for j in 0..vectors {
                let (origin, mut sum, mut peak) =
                    (load(simd, origin, j), load(simd, &run, j), load(simd, peaks, j));
                for (row, weight) in group {
                    let offset = load(simd, row, j) - origin;
                    (sum, peak) = (sum + offset * weight, peak.max(offset.abs()));
                }
                store(sum, &mut run, j);
                store(peak, peaks, j);
            }
        }
        for j in vectors * lanes::<S, T>()..table.columns() {
            let (mut sum, mut peak) = (T::ZERO, peaks[j]);
            for i in rows.clone() {
                let offset = table.values[i * table.stride + j] - origin[j];
                sum += offset * weights.map_or(T::ONE, |weights| weights[i]);
                peak = if offset.abs() > peak { offset.abs() } else { peak };
            }
            (run[j], peaks[j]) = (sum, peak);
        }
        move_to_sums(&mut run, sums);
    }
}

/// The same for one column that is unbroken in memory.
#[inline(always)]
fn line_offsets<S: Simd, T: Lanes>(
    simd: S,
    column: &[T],
    origin: T,
    weights: Option<&[T]>,
    (sum, peak): (&mut f64, &mut T),
) {
    let (width, mut peaks) = (lanes::<S, T>(), splat(simd, *peak));
    let whole = column.len() / width * width;
    for run in pieces(0..whole, RUN * width) {
        let mut sums = splat(simd, T::ZERO);
        for i in run.step_by(width) {
            let offset = load(simd, &column[i..], 0) - origin;
            peaks = peaks.max(offset.abs());
            sums = match weights {
                Some(weights) => sums + offset * load(simd, &weights[i..], 0),
                None => sums + offset,
            };
        }
        *sum += sums.as_slice().iter().map(|&part| part.into()).sum::<f64>();
    }
    *peak = peaks.reduce_max();
    for i in whole..column.len() {
        let offset = column[i] - origin;
        *sum += (offset * weights.map_or(T::ONE, |weights| weights[i])).into();
        *peak = peak.max(offset.abs());
    }
}

/// Adds the squares in each column of a row-major table, once it is centred, to that column's sum.
#[inline(always)]
pub(super) fn column_squares<S: Simd, T: Lanes>(
    simd: S,
    table: MatrixView<'_, T>,
    centering: &Centering<'_, T>,
    sums: &mut [f64],
) {
    let Centering { mean, remainder, column_factors, row_factors } = *centering;
    let vectors = table.columns() / lanes::<S, T>();
    let mut run = vec![T::ZERO; sums.len()];
    for rows in pieces(0..table.rows(), RUN) {
        for first in rows.step_by(TOGETHER) {
            let group = group(table, row_factors, first);
            for j in 0..vectors {
                let (mean, remainder) = (load(simd, mean, j), load(simd, remainder, j));
                let (factor, mut sum) = (load(simd, column_factors, j), load(simd, &run, j));
                for (row, weight) in group {
                    let z = ((load(simd, row, j) - mean) - remainder) * factor * weight;
                    // Not fused, so that a column gets the same bits here as in the loop below.
                    sum = sum + z * z;
                }
                store(sum, &mut run, j);
            }
            for j in vectors * lanes::<S, T>()..table.columns() {
                for (row, weight) in group {
                    let z = ((row[j] - mean[j]) - remainder[j]) * column_factors[j] * weight;
                    run[j] += z * z;
                }
            }
        }
        move_to_sums(&mut run, sums);
    }
}
