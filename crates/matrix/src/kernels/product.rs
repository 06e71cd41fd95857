//! The loops around the tile, which keep each factor in the right cache (Goto and van de Geijn 2008).
//!
//! A block of B, `DEPTH` rows by `BLOCK_BYTES` of columns, is packed once and stays in the
//! second-level cache. Slivers of A, as high as a tile, pass over it one at a time and stay in
//! the first-level cache while they meet each of its panels.

use core::array;

use fearless_simd::prelude::*;

use super::lanes::{Lanes, lanes};
use super::pack::pack;
use super::tile::{self, with_tile};
use crate::Operand;
use crate::aligned::Aligned;
use crate::block::pieces;
use crate::view::Order;

/// Terms summed in registers before a tile is added to C.
const DEPTH: usize = 256;
/// The width of a block of B. A block takes 288 KiB, and every tile's width divides it.
const BLOCK_BYTES: usize = 1152;
/// Rows of a column-major A that are packed at once.
const BLOCK_ROWS: usize = 48;

/// C ← C + α·A·B, where C is given as its rows.
#[inline(always)]
pub(super) fn add_product<S: Simd, T: Lanes>(
    simd: S,
    c: &mut [&mut [T]],
    alpha: T,
    a: Operand<'_, T>,
    b: Operand<'_, T>,
) {
    with_tile!(general::<S, T>(simd, c, alpha, a, b));
}

/// Adds the rows of AᵀA from `first_row` on to `c`, each at least as far as the diagonal.
#[inline(always)]
pub(super) fn add_lower_product<S: Simd, T: Lanes>(
    simd: S,
    c: &mut [&mut [T]],
    first_row: usize,
    a: Operand<'_, T>,
) {
    with_tile!(lower::<S, T>(simd, c, first_row, a));
}

#[inline(always)]
fn general<S: Simd, T: Lanes, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    c: &mut [&mut [T]],
    alpha: T,
    a: Operand<'_, T>,
    b: Operand<'_, T>,
) {
    let ((m, k), (_, n)) = (a.shape(), b.shape());
    let (width, block_columns) = (VECTORS * lanes::<S, T>(), BLOCK_BYTES / size_of::<T>());
    let (depth, columns) = (k.min(DEPTH), n.min(block_columns).next_multiple_of(width));
    let mut memory =
        Aligned::zeros(depth * (columns + BLOCK_ROWS) + depth.max(columns).max(BLOCK_ROWS));
    let (b_memory, memory) = memory.split_at_mut(depth * columns);
    let (a_memory, scratch) = memory.split_at_mut(depth * BLOCK_ROWS);

    for terms in pieces(0..k, DEPTH) {
        let depth = terms.len();
        for columns in pieces(0..n, block_columns) {
            let panels = pack(b.block(terms.clone(), columns.clone()), width, b_memory, scratch);
            let panels = panels.chunks_exact(depth * width).zip(columns.step_by(width));
            for (rows, c) in pieces(0..m, BLOCK_ROWS).zip(c.chunks_mut(BLOCK_ROWS)) {
                let a = a.block(rows, terms.clone());
                if a.order() == Order::RowMajor {
                    // Rows can be read where they lie. Past the last, any row will do.
                    for (sliver, c) in c.chunks_mut(ROWS).enumerate() {
                        let mut lines: [&[T]; ROWS] = [&[]; ROWS];
                        for (i, (line, scratch)) in
                            lines.iter_mut().zip(a_memory.chunks_mut(depth)).enumerate()
                        {
                            *line = &a.line(sliver * ROWS + i.min(c.len() - 1), scratch)[..depth];
                        }
                        for (panel, column) in panels.clone() {
                            let a = (0..depth).map(|p| array::from_fn(|i| lines[i][p]));
                            let sums = tile::multiply::<S, T, ROWS, VECTORS>(simd, a, panel);
                            tile::add_to(simd, c, column, alpha, sums);
                        }
                    }
                } else {
                    let slivers =
                        pack(a.transposed(), ROWS, a_memory, scratch).chunks_exact(depth * ROWS);
                    for (sliver, c) in slivers.zip(c.chunks_mut(ROWS)) {
                        for (panel, column) in panels.clone() {
                            let a = sliver.as_chunks().0.iter().copied();
                            let sums = tile::multiply::<S, T, ROWS, VECTORS>(simd, a, panel);
                            tile::add_to(simd, c, column, alpha, sums);
                        }
                    }
                }
            }
        }
    }
}

/// Both factors are A, so one packing serves both: a sliver is `ROWS` of a panel's columns.
#[inline(always)]
fn lower<S: Simd, T: Lanes, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    c: &mut [&mut [T]],
    first_row: usize,
    a: Operand<'_, T>,
) {
    let (k, order) = (a.shape().0, first_row + c.len());
    let (width, block_columns) = (VECTORS * lanes::<S, T>(), BLOCK_BYTES / size_of::<T>());
    let (depth, padded) = (k.min(DEPTH), order.next_multiple_of(width));
    let mut memory = Aligned::zeros(depth * padded + depth.max(order));
    let (memory, scratch) = memory.split_at_mut(depth * padded);

    for terms in pieces(0..k, DEPTH) {
        let size = terms.len() * width;
        let panels = pack(a.block(terms, 0..order), width, memory, scratch);
        for columns in pieces(0..order, block_columns) {
            for (row, c) in (first_row..).step_by(ROWS).zip(c.chunks_mut(ROWS)) {
                let (sliver, within) = (&panels[row / width * size..][..size], row % width / ROWS);
                for column in (columns.start..columns.end.min(row + 1)).step_by(width) {
                    let a = sliver.chunks_exact(width).map(|terms| terms.as_chunks().0[within]);
                    let panel = &panels[column / width * size..][..size];
                    let sums = tile::multiply::<S, T, ROWS, VECTORS>(simd, a, panel);
                    tile::add_to(simd, c, column, T::ONE, sums);
                }
            }
        }
    }
}
