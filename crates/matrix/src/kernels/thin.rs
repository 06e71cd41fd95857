//! A few long lines of a large factor, times a thin one.
//!
//! Each entry of the large factor is used only a few times, so packing it would take as long as the
//! arithmetic. Here it is the factor that stays in registers: a patch is read where it lies, is
//! centred, and meets each of the thin factor's vectors. The lines are read evenly and side by side,
//! which the processor can foresee.

#![expect(clippy::needless_range_loop, reason = "only constant indices keep a patch in registers")]

use super::lanes::{Lanes, Simd, Vector, lanes, load, splat, store};
use super::pack::read_lines;
use super::prefetch::{CACHE_LINE_BYTES, prefetch_near_at};
use crate::view::Order;
use crate::{MatrixView, Operand};

/// The most vectors of a thin factor. At 48, packing is as fast.
pub(crate) const MOST_THIN: usize = 32;
/// The most lines in a strip, which are whole patches for every instruction set.
pub(crate) const STRIP_LINES: usize = 12;
/// No instruction set has a patch of more lines than this,
const MOST_LINES: usize = 6;
/// nor of more vectors,
const MOST_VECTORS: usize = 4;
/// nor of more numbers in a line.
const WIDEST: usize = 64;

/// How far ahead each line is asked for. From 128 to 512 bytes it matters little, and 1024 loses a tenth.
const AHEAD_BYTES: usize = 256;

type Patch<S, T> = [[Vector<S, T>; MOST_VECTORS]; MOST_LINES];

/// The lines of a patch, and the vectors in each.
const fn sides<S: Simd, T: Lanes>() -> (usize, usize) {
    match lanes::<S, T>() * size_of::<T>() {
        64 => (6, 4),
        32 => (4, 3),
        _ if cfg!(target_arch = "aarch64") => (6, 4),
        _ => (4, 2),
    }
}

/// The numbers in a line of a patch, and in one vector.
#[inline(always)]
pub(super) fn patch_width<S: Simd, T: Lanes>(_: S) -> (usize, usize) {
    (sides::<S, T>().1 * lanes::<S, T>(), lanes::<S, T>())
}

/// The inner product of each row of `strip` with each of `count` vectors.
///
/// The vectors lie interleaved, a patch's width at a time, and end in zeros. `sums` needs room for
/// a SIMD vector for each product, and returns them in its first places, row by row.
#[inline(always)]
pub(super) fn dot_lines<S: Simd, T: Lanes>(
    simd: S,
    strip: &Operand<'_, T>,
    (interleaved, count): (&[T], usize),
    sums: &mut [T],
) {
    let ((height, vectors), (width, lanes)) =
        (const { sides::<S, T>() }, patch_width::<S, T>(simd));
    let (strip, lines) = (*strip, strip.shape().0);
    let sums = &mut sums[..lines.next_multiple_of(height) * count * lanes];
    sums.fill(T::ZERO);
    for (chunk, thin) in interleaved.chunks_exact(count * width).enumerate() {
        for (group, sums) in sums.chunks_exact_mut(count * height * lanes).enumerate() {
            let z = read_patch::<S, T>(simd, &strip, group * height, chunk * width);
            let mut ahead = Ahead::of(&strip, group * height, chunk * width, count);
            for (thin, sums) in thin.chunks_exact(width).zip(sums.chunks_exact_mut(height * lanes))
            {
                ahead.advance::<S>();
                let mut own = [splat(simd, T::ZERO); MOST_LINES];
                for i in 0..height {
                    own[i] = load(simd, sums, i);
                }
                for j in 0..vectors {
                    let v = load(simd, thin, j);
                    for i in 0..height {
                        own[i] = z[i][j].mul_add(v, own[i]);
                    }
                }
                for i in 0..height {
                    store(own[i], sums, i);
                }
            }
        }
    }
    let mut totals = [[T::ZERO; MOST_LINES]; MOST_THIN];
    for first in (0..lines).step_by(height) {
        for (b, totals) in totals[..count].iter_mut().enumerate() {
            for i in 0..height {
                totals[i] = load(simd, sums, first * count + b * height + i).reduce_sum();
            }
        }
        for i in 0..height {
            for b in 0..count {
                sums[(first + i) * count + b] = totals[b][i];
            }
        }
    }
}

/// Adds combinations of the rows of `strip` to `count` vectors, interleaved as for `dot_lines`.
///
/// `weights` has `count` numbers for each row.
#[inline(always)]
pub(super) fn add_lines<S: Simd, T: Lanes>(
    simd: S,
    strip: &Operand<'_, T>,
    (interleaved, count): (&mut [T], usize),
    weights: &[T],
) {
    let ((height, vectors), (width, _)) = (const { sides::<S, T>() }, patch_width::<S, T>(simd));
    let (strip, lines) = (*strip, strip.shape().0);
    let mut grouped = [[T::ZERO; MOST_LINES]; MOST_THIN * STRIP_LINES / 4];
    let grouped = &mut grouped[..lines.div_ceil(height) * count];
    for (line, weights) in weights.chunks_exact(count).enumerate() {
        for (b, &weight) in weights.iter().enumerate() {
            grouped[line / height * count + b][line % height] = weight;
        }
    }
    for (chunk, thin) in interleaved.chunks_exact_mut(count * width).enumerate() {
        for (group, weights) in grouped.chunks_exact(count).enumerate() {
            let z = read_patch::<S, T>(simd, &strip, group * height, chunk * width);
            let mut ahead = Ahead::of(&strip, group * height, chunk * width, count);
            for (thin, weights) in thin.chunks_exact_mut(width).zip(weights) {
                ahead.advance::<S>();
                let mut own = [splat(simd, T::ZERO); MOST_VECTORS];
                for j in 0..vectors {
                    own[j] = load(simd, thin, j);
                }
                for i in 0..height {
                    let weight = splat(simd, weights[i]);
                    for j in 0..vectors {
                        own[j] = z[i][j].mul_add(weight, own[j]);
                    }
                }
                for j in 0..vectors {
                    store(own[j], thin, j);
                }
            }
        }
    }
}

/// A patch further along the same lines, which is asked for line by line while this one is multiplied.
///
/// Asked for at once, it would fill the processor's queue of requests and stop the arithmetic.
struct Ahead<'a, T> {
    values: &'a [T],
    stride: usize,
    place: usize,
    /// The calls to spread the lines over, and how near the next line is to its turn.
    calls: usize,
    credit: usize,
}

impl<'a, T: Lanes> Ahead<'a, T> {
    #[inline(always)]
    fn of(strip: &Operand<'a, T>, first: usize, start: usize, calls: usize) -> Self {
        let MatrixView { values, stride, .. } = strip.parts().0;
        let place = first * stride + start + AHEAD_BYTES / size_of::<T>();
        Self { values, stride, place, calls, credit: calls - 1 }
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self) {
        let (height, vectors) = const { sides::<S, T>() };
        self.credit += height;
        if self.credit >= self.calls {
            for j in (0..vectors * lanes::<S, T>()).step_by(CACHE_LINE_BYTES / size_of::<T>()) {
                prefetch_near_at(self.values, self.place + j);
            }
            (self.place, self.credit) = (self.place + self.stride, self.credit - self.calls);
        }
    }
}

/// The patch from a row and a column on, with zeros where it overhangs the strip.
#[inline(always)]
fn read_patch<S: Simd, T: Lanes>(
    simd: S,
    strip: &Operand<'_, T>,
    first: usize,
    start: usize,
) -> Patch<S, T> {
    let ((height, vectors), (width, _)) = (const { sides::<S, T>() }, patch_width::<S, T>(simd));
    let ((lines, length), (table, centering)) = (strip.shape(), strip.parts());
    let mut z = [[splat(simd, T::ZERO); MOST_VECTORS]; MOST_LINES];
    if start + width > length || first + height > lines {
        let mut padded = [[T::ZERO; WIDEST]; MOST_LINES];
        let rest = strip.block(first..lines.min(first + height), start..length.min(start + width));
        read_lines(simd, &rest, padded.as_flattened_mut(), WIDEST);
        for i in 0..height {
            for j in 0..vectors {
                z[i][j] = load(simd, &padded[i], j);
            }
        }
        return z;
    }
    for i in 0..height {
        let place = (first + i) * table.stride + start;
        let values = &table.values[place..place + width];
        for j in 0..vectors {
            z[i][j] = load(simd, values, j);
        }
    }
    let Some(centering) = centering else { return z };
    let constants = [centering.mean, centering.remainder, centering.column_factors];
    if table.order == Order::RowMajor {
        let [mean, remainder, factors] = constants;
        let (mean, remainder, factors) =
            (&mean[start..][..width], &remainder[start..][..width], &factors[start..][..width]);
        for j in 0..vectors {
            let (mean, remainder, factor) =
                (load(simd, mean, j), load(simd, remainder, j), load(simd, factors, j));
            for i in 0..height {
                z[i][j] = ((z[i][j] - mean) - remainder) * factor;
            }
        }
    } else {
        for i in 0..height {
            let [mean, remainder, factor] = constants.map(|values| values[first + i]);
            for j in 0..vectors {
                z[i][j] = ((z[i][j] - mean) - remainder) * factor;
            }
        }
    }
    let Some(weights) = centering.row_factors else { return z };
    for i in 0..height {
        for j in 0..vectors {
            z[i][j] = match table.order {
                Order::RowMajor => z[i][j] * weights[first + i],
                Order::ColumnMajor => z[i][j] * load(simd, &weights[start..][..width], j),
            };
        }
    }
    z
}
