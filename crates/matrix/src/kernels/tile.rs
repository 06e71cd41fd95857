//! The innermost loop of every product: one tile of the result, held in registers.
//!
//! A tile is `ROWS` high and `VECTORS` vectors wide. Each step loads one row of a panel of B and
//! one number from each row of a sliver of A, and does `ROWS · VECTORS` fused multiply-adds with
//! them. The tile is as large as the registers allow: that gives the most arithmetic for a load.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, lanes, load, splat, store};
use super::prefetch::{Upcoming, prefetch};
use crate::aligned::CACHE_LINE_BYTES;
use crate::product::Sum;

/// The most terms that are summed in registers before a tile is added to C.
pub(crate) const DEPTH: usize = 256;
/// Terms between two requests for the memory that is needed next.
const BURST: usize = 16;
/// No instruction set has a higher tile than this, nor a wider one in vectors or in numbers.
const MOST: Tile = Tile { rows: 8, vectors: 3, width: 48 };

/// The shape of a tile.
struct Tile {
    rows: usize,
    vectors: usize,
    width: usize,
}

/// Every shape leaves a few registers free, or the compiler would keep a sum in memory.
const fn tile_of<S: Simd, T: Lanes>() -> Tile {
    let (rows, vectors) = match lanes::<S, T>() * size_of::<T>() {
        64 => (8, 3),                                 // AVX-512: 24 sums in 32 registers
        32 => (6, 2),                                 // AVX2: 12 sums in 16 registers
        _ if cfg!(target_arch = "aarch64") => (6, 3), // NEON: 18 sums in 32 registers
        _ => (4, 2),                                  // Without FMA, products need registers too
    };
    Tile { rows, vectors, width: vectors * lanes::<S, T>() }
}

/// The height and the width of a tile.
#[inline(always)]
pub(super) fn tile_shape<S: Simd, T: Lanes>(_: S) -> (usize, usize) {
    let Tile { rows, width, .. } = const { tile_of::<S, T>() };
    (rows, width)
}

/// The part of C that one sliver of A contributes to, and the packed panels of B that it meets.
#[derive(Debug)]
pub struct Target<'a, 'c, T> {
    /// A tile's rows, or fewer at the end of C. What overhangs a row is dropped.
    pub(crate) rows: &'a mut [&'c mut [T]],
    pub(crate) first_column: usize,
    pub(crate) sum: Sum<T>,
    pub(crate) panels: &'a [T],
    pub(crate) depth: usize,
}

/// For a sliver whose rows lie `DEPTH` apart.
#[inline(always)]
pub(super) fn multiply_rows<S: Simd, T: Lanes>(
    simd: S,
    sliver: &[T],
    target: Target<'_, '_, T>,
    next: &mut Upcoming<'_, T>,
) {
    let mut lines = [sliver; MOST.rows];
    for (i, line) in lines[..const { tile_of::<S, T>().rows }].iter_mut().enumerate() {
        *line = &sliver[i * DEPTH..][..DEPTH];
    }
    multiply(simd, (lines, 1), target, next);
}

/// For the sliver from `first_row` on, where Aᵀ is packed in panels just as B is.
#[inline(always)]
pub(super) fn multiply_packed<S: Simd, T: Lanes>(
    simd: S,
    packed: &[T],
    first_row: usize,
    target: Target<'_, '_, T>,
    next: &mut Upcoming<'_, T>,
) {
    let Tile { rows, width, .. } = const { tile_of::<S, T>() };
    let length = (target.depth - 1) * width + 1;
    let mut lines = [packed; MOST.rows];
    for (i, line) in lines[..rows].iter_mut().enumerate() {
        // Past the end of C, any row will do.
        let row = first_row + i.min(target.rows.len() - 1);
        *line = &packed[row / width * width * target.depth + row % width..][..length];
    }
    multiply(simd, (lines, width), target, next);
}

/// The rows of a sliver, and the distance from one entry of a row to the next.
type Sliver<'a, T> = ([&'a [T]; MOST.rows], usize);
type Sums<S, T> = [[<T as Lanes>::Vector<S>; MOST.vectors]; MOST.rows];

/// Adds aᵢₚ·bₚⱼ to the sums, for `count` values of p from `start` on.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "only constant indices keep the sums in registers")]
fn add_terms<S: Simd, T: Lanes>(
    simd: S,
    sums: &mut Sums<S, T>,
    (mut a, step): Sliver<'_, T>,
    panel: &[T],
    start: usize,
    count: usize,
) {
    let Tile { rows, vectors, width } = const { tile_of::<S, T>() };
    let b = &panel[start * width..][..count * width];
    for i in 0..rows {
        a[i] = &a[i][start * step..][..(count - 1) * step + 1];
    }
    for p in 0..count {
        for i in 0..rows {
            let a = splat(simd, a[i][p * step]);
            for j in 0..vectors {
                sums[i][j] = a.mul_add(load(simd, b, p * vectors + j), sums[i][j]);
            }
        }
    }
}

/// Adds the product of the sliver and each panel to the target.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "only constant indices keep the sums in registers")]
fn multiply<S: Simd, T: Lanes>(
    simd: S,
    sliver: Sliver<'_, T>,
    target: Target<'_, '_, T>,
    next: &mut Upcoming<'_, T>,
) {
    let Tile { rows, vectors, width } = const { tile_of::<S, T>() };
    let depth = target.depth.min(DEPTH);
    for (index, panel) in target.panels.chunks_exact(depth * width).enumerate() {
        let column = target.first_column + index * width;
        for row in target.rows.iter() {
            for j in 0..(width * size_of::<T>()).div_ceil(CACHE_LINE_BYTES) {
                // The last entry, since a row that straddles two lines shares the first with its neighbour.
                if let Some(entry) =
                    row.get(column + width - 1 - j * CACHE_LINE_BYTES / size_of::<T>())
                {
                    prefetch(simd, entry);
                }
            }
        }
        let mut sums = [[splat(simd, T::ZERO); MOST.vectors]; MOST.rows];
        for burst in 0..depth / BURST {
            next.advance(simd);
            add_terms::<S, T>(simd, &mut sums, sliver, panel, burst * BURST, BURST);
        }
        for p in depth / BURST * BURST..depth {
            add_terms::<S, T>(simd, &mut sums, sliver, panel, p, 1);
        }
        let alpha = splat(simd, target.sum.factor());
        for i in 0..rows {
            let Some(row) = target.rows.get_mut(i) else { break };
            if let Some(row) = row.get_mut(column..column + width) {
                for j in 0..vectors {
                    let old = if let Sum::Add(_) = target.sum {
                        load(simd, row, j)
                    } else {
                        splat(simd, T::ZERO)
                    };
                    store(old + alpha * sums[i][j], row, j);
                }
            } else if let Some(row) = row.get_mut(column..) {
                let mut spilled = [T::ZERO; MOST.width];
                for j in 0..vectors {
                    store::<S, T>(alpha * sums[i][j], &mut spilled[..width], j);
                }
                finish_ragged_row(row, &spilled[..width], target.sum);
            }
        }
    }
}

#[inline(never)]
fn finish_ragged_row<T: Lanes>(row: &mut [T], terms: &[T], sum: Sum<T>) {
    for (entry, &term) in row.iter_mut().zip(terms) {
        *entry = term + if let Sum::Add(_) = sum { *entry } else { T::ZERO };
    }
}
