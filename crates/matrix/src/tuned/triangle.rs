//! Half of a symmetric matrix, laid out for the inner loop of tridiagonalisation.
//!
//! Each Householder step multiplies the matrix by a vector and then subtracts a rank-two term.
//! Both are limited by memory, so only one triangle is kept. Its rows are padded to whole diagonal
//! blocks, which frees the kernel of ragged edges:
//!
//! ```text
//! ■ ■                 A diagonal block is stored in full,
//! ■ ■                 and is one cache line wide.
//! □ □ ■ ■
//! □ □ ■ ■             Each □ also stands for its mirror image.
//! □ □ □ □ ■ ■
//! □ □ □ □ ■ ■
//! ```

use alloc::vec::Vec;
use core::ops::Range;

use crate::columns::MEMORY_COST;
use crate::kernels::{Band, Isa, diagonal_block, row_start};
use crate::parallel::{self, Work};
use crate::tuned::aligned::Aligned;
use crate::vector::add_multiple;
use crate::{MatrixView, Real};

/// The lower triangle of a symmetric matrix. Its methods work on the leading block that their vectors cover.
#[derive(Debug)]
pub struct LowerTriangle<T> {
    entries: Aligned<T>,
    /// Padded copies of v, w and x, and then a partial product for each band.
    vectors: Aligned<T>,
    /// Passes take turns going down and up, so that each begins with what is still in the cache.
    upwards: bool,
}

/// Bands of rows with about equal areas, for threads. Their number depends on the order alone.
fn bands<T>(order: usize) -> impl ExactSizeIterator<Item = Range<usize>> {
    let count = match order {
        ..320 => 1,
        320..800 => 2,
        800..1600 => 4,
        1600..3200 => 8,
        _ => 16,
    };
    let edge = move |band: usize| {
        let row = order as f64 * Real::sqrt(band as f64 / count as f64);
        (row as usize).next_multiple_of(diagonal_block::<T>())
    };
    (0..count).map(move |band| edge(band)..edge(band + 1))
}

/// Takes the given rows off the front of `entries`, which must begin with them.
fn take<'a, T>(entries: &mut &'a mut [T], rows: Range<usize>) -> &'a mut [T] {
    entries
        .split_off_mut(..row_start::<T>(rows.end) - row_start::<T>(rows.start))
        .unwrap_or_default()
}

impl<T: Real> LowerTriangle<T> {
    /// A copy of the symmetric matrix `a`, times `factor`.
    pub fn new(a: MatrixView<'_, T>, factor: T) -> Self {
        let padded = a.rows().next_multiple_of(diagonal_block::<T>());
        let mut entries = Aligned::zeros(row_start::<T>(padded));
        let mut rest = &mut entries[..];
        let parts =
            Vec::from_iter(bands::<T>(padded).map(|rows| (take(&mut rest, rows.clone()), rows)));
        // In the order of the passes, so that each band starts in the cache of its own thread.
        parallel::for_each(
            parts.into_iter().rev(),
            Work::of([padded, padded, MEMORY_COST]),
            |(mut entries, rows)| {
                for i in rows.start..rows.end.min(a.rows()) {
                    let (lower, upper) = take(&mut entries, i..i + 1).split_at_mut(i + 1);
                    lower
                        .iter_mut()
                        .zip(a.line(i))
                        .for_each(|(entry, &value)| *entry = value * factor);
                    upper
                        .iter_mut()
                        .zip(i + 1..a.rows())
                        .for_each(|(entry, j)| *entry = a.line(j)[i] * factor);
                }
            },
        );
        Self {
            entries,
            vectors: Aligned::zeros((3 + bands::<T>(padded).len()) * padded),
            upwards: true,
        }
    }

    /// The threads that share a pass over a leading block of this order.
    pub fn threads(order: usize) -> usize {
        match bands::<T>(order.next_multiple_of(diagonal_block::<T>())).len() {
            1 => 1,
            bands => bands.div_ceil(bands.div_ceil(Work::LARGE.threads())),
        }
    }

    /// A row, up to and including the diagonal.
    pub fn row(&self, row: usize) -> &[T] {
        &self.entries[row_start::<T>(row)..][..=row]
    }

    /// A ← A − v·wᵀ − w·vᵀ and then y ← A·x, in one pass.
    pub fn rank_two_update_and_multiply(&mut self, (v, w): (&[T], &[T]), x: &[T], y: &mut [T]) {
        let (order, padded) = (y.len(), y.len().next_multiple_of(diagonal_block::<T>()));
        let (copies, partials) = self.vectors.split_at_mut(3 * padded);
        for (copy, vector) in copies.chunks_exact_mut(padded).zip([x, v, w]) {
            copy[..order].copy_from_slice(vector);
            copy[order..].fill(T::ZERO);
        }
        let [x, v, w] = [0, 1, 2].map(|i| &copies[i * padded..][..padded]);

        self.upwards = !self.upwards;
        let (upwards, mut rest) = (self.upwards, &mut self.entries[..]);
        let bands = bands::<T>(padded).map(|rows| Band {
            entries: take(&mut rest, rows.clone()),
            rows,
            upwards,
        });
        // The lowest bands come first, as in a product, and each thread keeps its own in its cache.
        let mut jobs = Vec::from_iter(bands.zip(partials.chunks_exact_mut(padded)));
        jobs.reverse();
        let share = jobs.len().div_ceil(Self::threads(order));
        parallel::short_step(jobs.chunks_mut(share), |own| {
            for turn in 0..own.len() {
                let (band, partial) = &mut own[if upwards { turn } else { own.len() - 1 - turn }];
                let partial = &mut partial[..band.rows.end];
                T::multiply_band(Isa::best(), band, [v, w], x, partial);
            }
        });
        y.fill(T::ZERO);
        for (band, partial) in jobs {
            let length = order.min(band.rows.end);
            add_multiple(&mut y[..length], T::ONE, &partial[..length]);
        }
    }
}
