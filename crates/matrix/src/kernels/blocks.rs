//! One pass over a [`BlockTriangle`](crate::tuned::BlockTriangle): an update, and then a product.
//!
//! A block comes into the first-level cache once, and takes part in three small products there.
//! All their sizes are constants, so nothing is packed and no edge is ragged.

#![expect(clippy::needless_range_loop, reason = "only constant indices keep the sums in registers")]

use super::band::BANDWIDTH;
use super::lanes::{Lanes, Simd, lanes, load, splat, store};
use super::prefetch::Upcoming;
use super::tile::{MOST_VECTORS, tile_of};
use crate::MatrixView;
use crate::view::Order;

/// The order of a block. The sides of every tile divide it.
pub(crate) const SIDE: usize = 48;
/// The numbers that b vectors have beside one block.
const PANEL: usize = SIDE * BANDWIDTH;
/// A tile that is only b wide can be this high with AVX-512.
const MOST_ROWS: usize = 12;

/// A ← A + VᵀW + WᵀV and then Y ← Y + A·X, for the blocks from number `first` on.
///
/// For each block of columns, `update` has its part of V and then of W. X and Y have b columns.
#[inline(always)]
pub(super) fn multiply_blocks<S: Simd, T: Lanes>(
    simd: S,
    mut blocks: &mut [T],
    first: usize,
    update: &[T],
    x: &[T],
    y: &mut [T],
) {
    let (square, narrow) = const { (square_tile::<S, T>(), narrow_tile::<S, T>()) };
    let tiles = |(rows, vectors), width| SIDE / rows * (width / vectors / lanes::<S, T>());
    let pauses = tiles(square, SIDE) + 2 * tiles(narrow, BANDWIDTH);
    let mut i = ((8 * first + 1).isqrt() - 1) / 2;
    let mut j = first - i * (i + 1) / 2;
    let part = |number: usize| number * PANEL..(number + 1) * PANEL;
    while let Some(block) = blocks.split_off_mut(..SIDE * SIDE) {
        let next = &blocks[..blocks.len().min(SIDE * SIDE)];
        let next = MatrixView::strided(next, (next.len() / SIDE, SIDE), SIDE, Order::RowMajor);
        let next = &mut Upcoming::new(next.into(), pauses);
        let terms = [
            (&update[part(2 * i)], &update[part(2 * j + 1)]),
            (&update[part(2 * i + 1)], &update[part(2 * j)]),
        ];
        add_products::<S, T, SIDE, BANDWIDTH, true>(simd, block, &terms, next);
        let terms = [(&*block, &x[part(j)])];
        add_products::<S, T, BANDWIDTH, SIDE, false>(simd, &mut y[part(i)], &terms, next);
        if j < i {
            let terms = [(&*block, &x[part(i)])];
            add_products::<S, T, BANDWIDTH, SIDE, true>(simd, &mut y[part(j)], &terms, next);
        }
        (i, j) = if j < i { (i, j + 1) } else { (i + 1, 0) };
    }
}

/// The rows and the vectors of a tile within a block,
const fn square_tile<S: Simd, T: Lanes>() -> (usize, usize) {
    (tile_of::<S, T>().rows, tile_of::<S, T>().vectors)
}

/// and of one within b columns.
const fn narrow_tile<S: Simd, T: Lanes>() -> (usize, usize) {
    match lanes::<S, T>() * size_of::<T>() {
        64 => (MOST_ROWS, BANDWIDTH / lanes::<S, T>()),
        _ => (tile_of::<S, T>().rows, 2),
    }
}

/// M ← M + Σ A·B, or Σ Aᵀ·B. The rows of A are `SIDE` long, and those of B and M are `WIDTH` long.
#[inline(always)]
fn add_products<S: Simd, T: Lanes, const WIDTH: usize, const DEPTH: usize, const TURNED: bool>(
    simd: S,
    out: &mut [T],
    terms: &[(&[T], &[T])],
    next: &mut Upcoming<'_, T>,
) {
    let (rows, vectors) =
        const { if WIDTH == SIDE { square_tile::<S, T>() } else { narrow_tile::<S, T>() } };
    let (across, width) = (WIDTH / lanes::<S, T>(), vectors * lanes::<S, T>());
    let (row_step, term_step) = if TURNED { (1, SIDE) } else { (SIDE, 1) };
    for column in 0..WIDTH / width {
        for band in 0..SIDE / rows {
            next.advance();
            let out =
                &mut out[band * rows * WIDTH + column * width..][..(rows - 1) * WIDTH + width];
            let mut sums = [[splat(simd, T::ZERO); MOST_VECTORS]; MOST_ROWS];
            for (a, b) in terms {
                let a = &a[band * rows * row_step..];
                let a = &a[..(rows - 1) * row_step + (DEPTH - 1) * term_step + 1];
                let b = &b[column * width..][..(DEPTH - 1) * WIDTH + width];
                for p in 0..DEPTH {
                    for i in 0..rows {
                        let a = splat(simd, a[i * row_step + p * term_step]);
                        for j in 0..vectors {
                            sums[i][j] = a.mul_add(load(simd, b, p * across + j), sums[i][j]);
                        }
                    }
                }
            }
            for i in 0..rows {
                for j in 0..vectors {
                    store(load(simd, out, i * across + j) + sums[i][j], out, i * across + j);
                }
            }
        }
    }
}
