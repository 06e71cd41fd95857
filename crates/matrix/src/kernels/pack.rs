//! Copying a block of a factor into the order in which the tile kernel reads it.
//!
//! ```text
//!  a b c | d e f | g          a b c h i j  d e f k l m  g 0 0 n 0 0
//!  h i j | k l m | n    →     └─ panel ─┘
//! ```

use core::array::from_fn;

use super::lanes::{Lanes, Simd, lanes, load, splat, store};
use super::tile::{MOST_VECTORS, tile};
use crate::view::Order;
use crate::view_mut::pieces;
use crate::{Centering, Operand};

/// Rows that are dealt together, which share their loads of the means and the factors.
const TOGETHER: usize = 8;

/// Copies the lines of `block` to places `stride` apart, and centres them on the way.
///
/// The compiler turns these loops into vectors by itself.
#[inline(always)]
pub(super) fn read_lines<S: Simd, T: Lanes>(
    _: S,
    block: &Operand<'_, T>,
    lines: &mut [T],
    stride: usize,
) {
    let (table, centering) = block.parts();
    for (index, line) in lines.chunks_mut(stride).take(table.lines()).enumerate() {
        let values = table.line(index);
        let line = &mut line[..values.len()];
        let Some(centering) = centering else {
            line.copy_from_slice(values);
            continue;
        };
        let (mean, remainder, factors) =
            (centering.mean, centering.remainder, centering.column_factors);
        if table.order == Order::RowMajor {
            let weight = centering.row_factors.map_or(T::ONE, |weights| weights[index]);
            let (mean, remainder, factors) =
                (&mean[..line.len()], &remainder[..line.len()], &factors[..line.len()]);
            for j in 0..line.len() {
                line[j] = ((values[j] - mean[j]) - remainder[j]) * factors[j] * weight;
            }
        } else {
            let (mean, remainder, factor) = (mean[index], remainder[index], factors[index]);
            for i in 0..line.len() {
                let weight = centering.row_factors.map_or(T::ONE, |weights| weights[i]);
                line[i] = ((values[i] - mean) - remainder) * factor * weight;
            }
        }
    }
}

/// Deals the rows of a row-major block to the panels, and centres them on the way.
///
/// Row i of panel j goes to j·`panel_step` + i·`row_step`. Panels that lie side by side, a width
/// apart, make a plain copy.
#[inline(always)]
pub(super) fn pack_rows<S: Simd, T: Lanes>(
    simd: S,
    block: &Operand<'_, T>,
    panels: &mut [T],
    panel_step: usize,
    row_step: usize,
) {
    let (width, (depth, columns)) = (tile::<S, T>(simd).width, block.shape());
    let (table, centering) = block.parts();
    // In the transpose of a column-major table, the rows do not share their means.
    let shares_means = centering.is_none() || table.order == Order::RowMajor;
    let whole = if shares_means { columns / width } else { 0 };
    for rows in pieces(0..depth, TOGETHER).take_while(|_| whole > 0) {
        let row = |i: usize| (rows.start + i).min(rows.end - 1);
        let lines: [&[T]; TOGETHER] = from_fn(|i| &table.line(row(i))[..whole * width]);
        let weights = centering.and_then(|centering| centering.row_factors);
        let weights: [T; TOGETHER] = from_fn(|i| weights.map_or(T::ONE, |w| w[row(i)]));
        for panel in 0..whole {
            let (first, start) = (panel * width, panel * panel_step + rows.start * row_step);
            let places = &mut panels[start..];
            let Some(Centering { mean, remainder, column_factors, .. }) = centering else {
                for (i, line) in lines.iter().enumerate().take(rows.len()) {
                    places[i * row_step..][..width].copy_from_slice(&line[first..][..width]);
                }
                continue;
            };
            let vectors = width / lanes::<S, T>();
            let mut constants = [[splat(simd, T::ZERO); 3]; MOST_VECTORS];
            for (j, constants) in constants[..vectors].iter_mut().enumerate() {
                for (constant, values) in
                    constants.iter_mut().zip([mean, remainder, column_factors])
                {
                    *constant = load(simd, &values[first..][..width], j);
                }
            }
            for i in 0..rows.len().min(TOGETHER) {
                let (line, place) =
                    (&lines[i][first..][..width], &mut places[i * row_step..][..width]);
                for (j, &[mean, remainder, factor]) in constants[..vectors].iter().enumerate() {
                    store(
                        ((load(simd, line, j) - mean) - remainder) * factor * weights[i],
                        place,
                        j,
                    );
                }
            }
        }
    }
    // Side by side, all that is left is one piece.
    let piece = if row_step >= columns { columns } else { width };
    for rest in pieces(whole * width..columns, piece) {
        let panel = &mut panels[rest.start / width * panel_step..];
        read_lines(simd, &block.block(0..depth, rest), panel, row_step);
    }
}

/// Adds the sum of each column of the panels to `sums`, which is padded as they are.
#[inline(always)]
pub(super) fn add_column_sums<S: Simd, T: Lanes>(
    simd: S,
    panels: &[T],
    depth: usize,
    sums: &mut [T],
) {
    let width = tile::<S, T>(simd).width;
    for (panel, sums) in panels.chunks_exact(depth * width).zip(sums.chunks_exact_mut(width)) {
        for j in 0..width / lanes::<S, T>() {
            let [mut even, mut odd] = [splat(simd, T::ZERO); 2];
            for row in panel.chunks_exact(width) {
                (even, odd) = (odd, even + load(simd, row, j));
            }
            store(load(simd, sums, j) + (even + odd), sums, j);
        }
    }
}
