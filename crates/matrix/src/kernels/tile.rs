//! The innermost loop of every product: one tile of the result, held in registers.
//!
//! A tile is `ROWS` high and `VECTORS` vectors wide. Each step loads one row of a panel of B and
//! one number from each row of a sliver of A, and does `ROWS · VECTORS` fused multiply-adds with
//! them. The tile is as large as the registers allow: that gives the most arithmetic for a load.

use super::lanes::{Lanes, Simd, Vector, lanes, load, splat, store};
use super::prefetch::{CACHE_LINE_BYTES, Upcoming, prefetch_near, prefetch_near_at};
use crate::MatrixView;

/// Terms between two requests for the memory that is needed next.
pub(crate) const BURST: usize = 32;
/// How long before its end a tile asks for its part of M: time enough for main memory to answer.
const BURSTS_AHEAD: usize = 2;
/// With AVX-512, a term takes more cache lines than the processor fetches unasked. They are asked for
/// this many terms ahead.
const TERMS_AHEAD: usize = 12;
/// No instruction set has a higher tile than this,
const MOST_ROWS: usize = 8;
/// nor a wider one.
pub(super) const MOST_VECTORS: usize = 3;

/// The shape of a tile, and how much of the factors the caches beside it can hold.
#[derive(Debug, Clone, Copy)]
pub struct Tile {
    pub(crate) rows: usize,
    pub(super) vectors: usize,
    /// The numbers in a row.
    pub(crate) width: usize,
    /// The terms for which a packed sliver stays in a first-level cache of 32 KiB.
    pub(crate) depth: usize,
    /// The size of a block of B that stays in even a small second-level cache.
    pub(crate) block_bytes: usize,
}

/// Every shape leaves a few registers free, or the compiler would keep a sum in memory.
///
/// A block takes over half of the smallest second-level cache that comes with its instruction set:
/// 512 KiB with AVX-512, and 256 KiB in many laptops without it.
pub(super) const fn tile_of<S: Simd, T: Lanes>() -> Tile {
    let (rows, vectors, depth, block_kibibytes) = match lanes::<S, T>() * size_of::<T>() {
        64 => (8, 3, 192, 384), // AVX-512: 24 sums in 32 registers
        32 => (6, 2, 128, 160), // AVX2: 12 sums in 16 registers
        _ if cfg!(target_arch = "aarch64") => (6, 3, 256, 160), // NEON: 18 sums in 32 registers
        _ => (4, 2, 256, 160),  // Without FMA, products need registers too
    };
    let width = vectors * lanes::<S, T>();
    Tile { rows, vectors, width, depth, block_bytes: block_kibibytes << 10 }
}

/// The tile of an instruction set.
#[inline(always)]
pub(super) fn tile<S: Simd, T: Lanes>(_: S) -> Tile {
    const { tile_of::<S, T>() }
}

/// What a product does to M.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Sum<T> {
    /// M ← A·B. Fresh memory that is read before it is written costs the system two faults a page.
    Replace,
    /// M ← M + α·A·B.
    Add(T),
}

/// The part of M that one sliver of A contributes to, and the packed panels of B that it meets.
#[derive(Debug)]
pub struct Target<'a, 'm, T> {
    /// A tile's rows, or fewer at the end of M. What overhangs a row is dropped.
    pub(crate) rows: &'a mut [&'m mut [T]],
    pub(crate) first_column: usize,
    pub(crate) sum: Sum<T>,
    pub(crate) panels: &'a [T],
    pub(crate) depth: usize,
}

/// For a sliver whose rows lie unbroken in memory.
#[inline(always)]
pub(super) fn multiply_rows<S: Simd, T: Lanes>(
    simd: S,
    sliver: MatrixView<'_, T>,
    target: Target<'_, '_, T>,
    next: &mut Upcoming<'_, T>,
) {
    let mut lines = [sliver.line(0); MOST_ROWS];
    for (i, line) in lines[..const { tile_of::<S, T>().rows }].iter_mut().enumerate() {
        // Past the end of M, any row will do.
        *line = &sliver.line(i.min(target.rows.len() - 1))[..target.depth];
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
    let mut lines = [packed; MOST_ROWS];
    for (i, line) in lines[..rows].iter_mut().enumerate() {
        let row = first_row + i.min(target.rows.len() - 1);
        *line = &packed[row / width * width * target.depth + row % width..][..length];
    }
    multiply(simd, (lines, width), target, next);
}

/// The rows of a sliver, and the distance from one entry of a row to the next.
type Sliver<'a, T> = ([&'a [T]; MOST_ROWS], usize);

/// Adds the product of the sliver and each panel to the target.
#[inline(always)]
fn multiply<S: Simd, T: Lanes>(
    simd: S,
    sliver: Sliver<'_, T>,
    mut target: Target<'_, '_, T>,
    next: &mut Upcoming<'_, T>,
) {
    let width = const { tile_of::<S, T>().width };
    let longest = target.rows.last().map_or(0, |row| row.len());
    for panel in target.panels.chunks_exact(target.depth * width) {
        // At the edge of M, a narrower tile wastes less.
        let needed = longest.saturating_sub(target.first_column).div_ceil(lanes::<S, T>());
        if needed <= 1 {
            multiply_tile::<S, T, 1>(simd, sliver, panel, &mut target, next);
        } else if const { tile_of::<S, T>().vectors == 2 } || needed == 2 {
            multiply_tile::<S, T, 2>(simd, sliver, panel, &mut target, next);
        } else {
            multiply_tile::<S, T, MOST_VECTORS>(simd, sliver, panel, &mut target, next);
        }
        target.first_column += width;
    }
}

/// Adds the product of the sliver and the first `VECTORS` vectors of a panel to the target.
#[inline(always)]
fn multiply_tile<S: Simd, T: Lanes, const VECTORS: usize>(
    simd: S,
    sliver: Sliver<'_, T>,
    panel: &[T],
    target: &mut Target<'_, '_, T>,
    next: &mut Upcoming<'_, T>,
) {
    let (depth, mut sums) = (target.depth, [[splat(simd, T::ZERO); VECTORS]; MOST_ROWS]);
    let bursts = depth / BURST;
    for burst in 0..bursts {
        // Any earlier, and the panel would push the tile of M out of the first-level cache again.
        if burst == bursts.saturating_sub(BURSTS_AHEAD) {
            prefetch_tile::<S, T, VECTORS>(target);
        }
        next.advance();
        add_terms::<S, T, VECTORS, BURST>(simd, &mut sums, sliver, panel, burst * BURST);
    }
    if bursts == 0 {
        prefetch_tile::<S, T, VECTORS>(target);
    }
    for p in bursts * BURST..depth {
        add_terms::<S, T, VECTORS, 1>(simd, &mut sums, sliver, panel, p);
    }
    finish_tile::<S, T, VECTORS>(simd, sums, target);
}

/// Asks for the part of M that the tile is about to be added to.
#[inline(always)]
fn prefetch_tile<S: Simd, T: Lanes, const VECTORS: usize>(target: &Target<'_, '_, T>) {
    let width = VECTORS * lanes::<S, T>();
    for row in target.rows.iter().take(const { tile_of::<S, T>().rows }) {
        for j in (0..width).step_by(CACHE_LINE_BYTES / size_of::<T>()) {
            // From the end, since a row that straddles two lines shares the first with its neighbour.
            prefetch_near(row.get(target.first_column + width - 1 - j));
        }
    }
}

/// Sums a tile into M. Loops over `sums` must be simple enough to unroll, or it would live in memory.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "only constant indices keep the sums in registers")]
fn finish_tile<S: Simd, T: Lanes, const VECTORS: usize>(
    simd: S,
    sums: [[Vector<S, T>; VECTORS]; MOST_ROWS],
    target: &mut Target<'_, '_, T>,
) {
    let rows = const { tile_of::<S, T>().rows };
    let alpha = splat(simd, if let Sum::Add(alpha) = target.sum { alpha } else { T::ONE });
    let columns = target.first_column..target.first_column + VECTORS * lanes::<S, T>();
    // Most tiles lie wholly inside M, whose first row is its shortest, and go there at once.
    let is_inside = target.rows.len() == rows && target.rows[0].len() >= columns.end;
    if is_inside && matches!(target.sum, Sum::Add(_)) {
        for i in 0..rows {
            let row = &mut target.rows[i][columns.clone()];
            for j in 0..VECTORS {
                store(alpha * sums[i][j] + load(simd, row, j), row, j);
            }
        }
        return;
    }
    let mut tile = [[alpha; VECTORS]; MOST_ROWS];
    for i in 0..rows {
        for j in 0..VECTORS {
            tile[i][j] = alpha * sums[i][j];
        }
    }
    for (row, terms) in target.rows.iter_mut().zip(&tile) {
        if let Some(row) = row.get_mut(columns.start..) {
            finish_row::<S, T>(simd, row, terms, target.sum);
        }
    }
}

/// Adds aᵢₚ·bₚⱼ to the sums, for `COUNT` values of p from `start` on.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "only constant indices keep the sums in registers")]
fn add_terms<S: Simd, T: Lanes, const VECTORS: usize, const COUNT: usize>(
    simd: S,
    sums: &mut [[Vector<S, T>; VECTORS]; MOST_ROWS],
    (mut a, step): Sliver<'_, T>,
    panel: &[T],
    start: usize,
) {
    let Tile { rows, vectors, width, .. } = const { tile_of::<S, T>() };
    let b = &panel[start * width..][..COUNT * width];
    for i in 0..rows {
        a[i] = &a[i][start * step..][..(COUNT - 1) * step + 1];
    }
    // AVX2 does so little in a step that counting each one would hold up an older processor.
    let unroll = const { if COUNT > 1 && lanes::<S, T>() * size_of::<T>() == 32 { 4 } else { 1 } };
    for round in 0..COUNT / unroll {
        for turn in 0..unroll {
            let p = round * unroll + turn;
            if const { COUNT > 1 && lanes::<S, T>() * size_of::<T>() == CACHE_LINE_BYTES } {
                for j in 0..VECTORS {
                    prefetch_near_at(b, (p + TERMS_AHEAD) * width + j * lanes::<S, T>());
                }
                if step > 1 {
                    prefetch_near_at(a[0], (p + TERMS_AHEAD) * step);
                }
            }
            for i in 0..rows {
                let a = splat(simd, a[i][p * step]);
                for j in 0..VECTORS {
                    sums[i][j] = a.mul_add(load(simd, b, p * vectors + j), sums[i][j]);
                }
            }
        }
    }
}

/// Sums one row of a tile into M, as far as the row of M reaches.
#[inline(always)]
fn finish_row<S: Simd, T: Lanes>(simd: S, row: &mut [T], terms: &[Vector<S, T>], sum: Sum<T>) {
    for (j, &term) in terms.iter().enumerate() {
        if row.len() < (j + 1) * lanes::<S, T>() {
            return finish_ragged_end(&mut row[j * lanes::<S, T>()..], term.as_slice(), sum);
        }
        store(if let Sum::Add(_) = sum { term + load(simd, row, j) } else { term }, row, j);
    }
}

#[inline(never)]
fn finish_ragged_end<T: Lanes>(row: &mut [T], terms: &[T], sum: Sum<T>) {
    for (entry, &term) in row.iter_mut().zip(terms) {
        *entry = term + if let Sum::Add(_) = sum { *entry } else { T::ZERO };
    }
}
