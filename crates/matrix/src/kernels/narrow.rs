//! AᵀA for a table so narrow that some dozens of its rows fit the first-level cache.
//!
//! The rows are centred into that cache, and serve there as both factors. The tiles are low and of
//! any width, so that little is computed above the diagonal.

#![expect(clippy::needless_range_loop, reason = "only constant indices keep the sums in registers")]

use core::ops::Range;

use super::lanes::{Lanes, Simd, lanes, load, splat, store};
use super::pack::read_lines;
use super::prefetch::{Upcoming, prefetch_at};
use super::transpose::transpose;
use crate::Operand;
use crate::view::Order;
use crate::view_mut::pieces;

/// The height of a tile.
const ROWS: usize = 4;

/// The most vectors across a tile.
const fn widest<S: Simd, T: Lanes>() -> usize {
    match lanes::<S, T>() * size_of::<T>() {
        64 => 6,
        32 => 3,
        _ if cfg!(target_arch = "aarch64") => 5,
        _ => 2,
    }
}

/// The sums of a narrow table, and the room to make them. Every row is `pitch` long.
#[derive(Debug)]
pub struct Narrow<'a, T> {
    /// The table's width, padded to whole cache lines.
    pub(crate) pitch: usize,
    /// The means, their remainders and the columns' factors.
    pub(crate) constants: &'a [T],
    /// As many centred rows as are multiplied at once, which are a multiple of a cache line too,
    pub(crate) rows: &'a mut [T],
    /// and their transpose, if the table lies in columns.
    pub(crate) columns: &'a mut [T],
    /// The lower triangle of AᵀA.
    pub(crate) products: &'a mut [T],
    /// The sum of each column.
    pub(crate) sums: &'a mut [T],
}

/// The place in a table that is asked for next, and how far it moves with each row of a tile.
struct Ahead<'a, T> {
    values: &'a [T],
    place: usize,
    step: usize,
}

/// Adds a table to the sums, but only to a `band` of rows of the products.
#[inline(always)]
pub(super) fn add_narrow<S: Simd, T: Lanes>(
    simd: S,
    table: &Operand<'_, T>,
    band: Range<usize>,
    narrow: &mut Narrow<'_, T>,
) {
    let ((m, n), pitch, lanes) = (table.shape(), narrow.pitch, lanes::<S, T>());
    let (depth, widest) = (narrow.rows.len() / pitch, const { widest::<S, T>() });
    let (view, _) = table.parts();
    let band = band.start / ROWS * ROWS..band.end;
    let across = |first: usize| (first + ROWS).div_ceil(lanes);
    let tiles: usize = band.clone().step_by(ROWS).map(|first| across(first).div_ceil(widest)).sum();
    for terms in pieces(0..m, depth) {
        read_rows(simd, table, terms.clone(), narrow);
        // The next rows are asked for bit by bit within the tiles, or the next columns between them.
        let is_in_rows = table.order() == Order::RowMajor;
        let next = terms.end..m.min(terms.end + if is_in_rows { 0 } else { depth });
        let next = &mut Upcoming::new(table.block(next, 0..n), tiles);
        let stride = if is_in_rows { view.stride } else { 0 };
        let ahead = &mut Ahead {
            values: view.values,
            place: terms.end * stride,
            step: stride.min(pitch).div_ceil(tiles.max(1)),
        };
        let rows = &narrow.rows[..terms.len() * pitch];
        for first in band.clone().step_by(ROWS) {
            let out = &mut narrow.products[first * pitch..][..ROWS * pitch];
            let mut done = 0;
            while done < across(first) {
                next.advance();
                // The last two tiles share what is left, since a very narrow one would wait on its sums.
                let vectors = match across(first) - done {
                    left if left <= widest => left,
                    left => widest.min(left.div_ceil(2)),
                };
                let corner = (first, done * lanes);
                match vectors {
                    6 if widest >= 6 => add_tile::<S, T, 6>(simd, rows, pitch, corner, out, ahead),
                    5 if widest >= 5 => add_tile::<S, T, 5>(simd, rows, pitch, corner, out, ahead),
                    4 if widest >= 4 => add_tile::<S, T, 4>(simd, rows, pitch, corner, out, ahead),
                    3 if widest >= 3 => add_tile::<S, T, 3>(simd, rows, pitch, corner, out, ahead),
                    2 => add_tile::<S, T, 2>(simd, rows, pitch, corner, out, ahead),
                    _ => add_tile::<S, T, 1>(simd, rows, pitch, corner, out, ahead),
                }
                done += vectors;
            }
        }
    }
}

/// Centres some rows into their room, and adds them to the columns' sums.
#[inline(always)]
fn read_rows<S: Simd, T: Lanes>(
    simd: S,
    table: &Operand<'_, T>,
    terms: Range<usize>,
    narrow: &mut Narrow<'_, T>,
) {
    let ((m, n), (view, centering)) = (table.shape(), table.parts());
    let (pitch, lanes) = (narrow.pitch, lanes::<S, T>());
    let (block, depth) = (table.block(terms.clone(), 0..n), narrow.rows.len() / pitch);
    let rows = &mut narrow.rows[..terms.len() * pitch];
    let weights = block.parts().1.and_then(|centering| centering.row_factors);
    // A row's last vector reaches into the next rows, if there are any. Its products are dropped.
    let is_direct = table.order() == Order::RowMajor
        && (centering.is_none() || view.order == Order::RowMajor)
        && (m - terms.end) * n >= lanes;
    if table.order() == Order::ColumnMajor {
        read_lines(simd, &block, narrow.columns, depth);
        transpose(simd, (narrow.columns, depth), n, (rows, pitch));
    } else if !is_direct {
        read_lines(simd, &block, rows, pitch);
    }
    for start in (0..n).step_by(lanes) {
        let [mut even, mut odd] = [splat(simd, T::ZERO); 2];
        if is_direct {
            let constants = &narrow.constants[start..];
            let (mean, remainder) = (load(simd, constants, 0), load(simd, &constants[pitch..], 0));
            let factor = load(simd, &constants[2 * pitch..], 0);
            let mut values = &view.values[terms.start * view.stride + start..];
            for (i, row) in rows.chunks_exact_mut(pitch).enumerate() {
                let z = ((load(simd, values, 0) - mean) - remainder) * factor;
                let z = if let Some(weights) = weights { z * weights[i] } else { z };
                store(z, &mut row[start..], 0);
                (even, odd, values) = (odd, even + z, &values[view.stride..]);
            }
        } else {
            for row in rows.chunks_exact(pitch) {
                (even, odd) = (odd, even + load(simd, &row[start..], 0));
            }
        }
        let sums = &mut narrow.sums[start..];
        store(load(simd, sums, 0) + (even + odd), sums, 0);
    }
}

/// Adds the outer products of the rows to the tile at a corner. `out` begins with the tile's rows.
#[inline(always)]
fn add_tile<S: Simd, T: Lanes, const VECTORS: usize>(
    simd: S,
    rows: &[T],
    pitch: usize,
    (first, start): (usize, usize),
    out: &mut [T],
    ahead: &mut Ahead<'_, T>,
) {
    let width = VECTORS * lanes::<S, T>();
    let mut sums = [[splat(simd, T::ZERO); VECTORS]; ROWS];
    let mut rest = rows;
    while let Some(row) = rest.split_off(..pitch) {
        prefetch_at(ahead.values, ahead.place);
        ahead.place += ahead.step;
        let (a, b) = (&row[first..][..ROWS], &row[start..][..width]);
        for i in 0..ROWS {
            let a = splat(simd, a[i]);
            for j in 0..VECTORS {
                sums[i][j] = a.mul_add(load(simd, b, j), sums[i][j]);
            }
        }
    }
    for i in 0..ROWS {
        let out = &mut out[i * pitch + start..][..width];
        for j in 0..VECTORS {
            store(load(simd, out, j) + sums[i][j], out, j);
        }
    }
}
