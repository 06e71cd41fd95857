//! The innermost loop of every product: one tile of the result, held in registers.
//!
//! A tile is `ROWS` high and `VECTORS` vectors wide. Each step loads one row of a panel of B and
//! one number from each row of A, and does `ROWS · VECTORS` fused multiply-adds with them. The
//! tile is as large as the registers allow, since that gives the most arithmetic for each load.

use fearless_simd::prelude::*;

use super::lanes::{Lanes, lanes, load, splat, store};

/// The most numbers in a row of any tile: three 512-bit vectors of `f32`.
const WIDEST: usize = 48;

/// Calls a kernel with the tile that suits the instruction set. `ROWS` divides the tile's width.
macro_rules! with_tile {
    ($kernel:ident::<$S:ty, $T:ty>($($argument:expr),*)) => {
        if const { size_of::<<$T as Lanes>::Vector<$S>>() == 64 } {
            $kernel::<$S, $T, 8, 3>($($argument),*) // AVX-512: 24 sums in 32 registers
        } else if const { size_of::<<$T as Lanes>::Vector<$S>>() == 32 } {
            $kernel::<$S, $T, 4, 3>($($argument),*) // AVX2: 12 sums in 16 registers
        } else if const { cfg!(target_arch = "aarch64") } {
            $kernel::<$S, $T, 6, 3>($($argument),*) // NEON: 18 sums in 32 registers
        } else {
            $kernel::<$S, $T, 4, 2>($($argument),*) // No FMA: products need registers too
        }
    };
}
pub(super) use with_tile;

/// The sums Σₚ aᵢₚ bₚⱼ of one tile. `a` yields the columns of A's rows, and `panel` is packed.
#[inline(always)]
pub(super) fn multiply<S: Simd, T: Lanes, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    a: impl Iterator<Item = [T; ROWS]>,
    panel: &[T],
) -> [[T::Vector<S>; VECTORS]; ROWS] {
    let mut sums = [[splat(simd, T::ZERO); VECTORS]; ROWS];
    for (a, b) in a.zip(panel.chunks_exact(VECTORS * lanes::<S, T>())) {
        for (row, a) in sums.iter_mut().zip(a) {
            for (j, sum) in row.iter_mut().enumerate() {
                *sum = splat(simd, a).mul_add(load(simd, b, j), *sum);
            }
        }
    }
    sums
}

/// Adds α times a tile to the rows `c`, from `column` on. What overhangs C is dropped.
#[inline(always)]
pub(super) fn add_to<S: Simd, T: Lanes, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    c: &mut [&mut [T]],
    column: usize,
    alpha: T,
    tile: [[T::Vector<S>; VECTORS]; ROWS],
) {
    let width = VECTORS * lanes::<S, T>();
    for (i, sums) in tile.into_iter().enumerate() {
        let Some(row) = c.get_mut(i) else { break };
        if let Some(row) = row.get_mut(column..column + width) {
            for (j, sum) in sums.into_iter().enumerate() {
                store(load(simd, row, j) + sum * alpha, row, j);
            }
        } else {
            let mut spilled = [T::ZERO; WIDEST];
            for (j, sum) in sums.into_iter().enumerate() {
                store::<S, T>(sum * alpha, &mut spilled, j);
            }
            row[column..].iter_mut().zip(&spilled).for_each(|(entry, &sum)| *entry += sum);
        }
    }
}
