//! Half of a symmetric matrix, laid out for the inner loop of tridiagonalisation.
//!
//! Each Householder step multiplies the matrix by a vector and then subtracts a rank-two term.
//! Both are limited by memory, so one pass does the subtraction of one step and the product of
//! the next. Rows are padded to whole diagonal blocks, which frees the kernel of ragged edges:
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

use crate::aligned::Aligned;
use crate::kernels::{Isa, diagonal_block};
use crate::parallel::{self, Work};
use crate::vector::add_multiple;
use crate::{MatrixView, Real};

/// A band of rows holds at least this many entries, or handing it to a thread is a loss.
const SMALLEST_BAND: usize = 20_000;
/// Each band has a partial product to add up, so there are never very many.
const MOST_BANDS: usize = 16;

/// The lower triangle of a symmetric matrix.
#[derive(Debug)]
pub struct LowerTriangle<T> {
    entries: Aligned<T>,
    /// Padded copies of v, w and x, and then a partial product for each band.
    vectors: Aligned<T>,
}

/// Where a row starts: after whole block rows of growing width, and the rows of its own.
fn start<T>(row: usize) -> usize {
    let block = diagonal_block::<T>();
    let (above, within) = (row / block, row % block);
    block * block * (above * (above + 1) / 2) + within * (above + 1) * block
}

/// Bands of rows with about equal areas. Their number depends on the order alone.
fn bands<T>(order: usize) -> impl ExactSizeIterator<Item = Range<usize>> {
    let count = 1
        << (Real::sqrt((start::<T>(order) / SMALLEST_BAND) as f64) as usize + 1)
            .clamp(1, MOST_BANDS)
            .ilog2();
    let edge = move |band: usize| {
        let row = order as f64 * Real::sqrt(band as f64 / count as f64);
        (row as usize).next_multiple_of(diagonal_block::<T>())
    };
    (0..count).map(move |band| edge(band)..edge(band + 1))
}

impl<T: Real> LowerTriangle<T> {
    /// A copy of the symmetric matrix `a`, times `factor`.
    pub fn new(a: MatrixView<'_, T>, factor: T) -> Self {
        let padded = a.rows().next_multiple_of(diagonal_block::<T>());
        let mut entries = Aligned::zeros(start::<T>(padded));
        for i in 0..a.rows() {
            let row = &mut entries[start::<T>(i)..start::<T>(i + 1)];
            let (lower, upper) = row.split_at_mut(i + 1);
            lower.iter_mut().zip(a.line(i)).for_each(|(entry, &value)| *entry = value * factor);
            upper
                .iter_mut()
                .zip(i + 1..a.rows())
                .for_each(|(entry, j)| *entry = a.line(j)[i] * factor);
        }
        Self { entries, vectors: Aligned::zeros((3 + bands::<T>(padded).len()) * padded) }
    }

    /// A row, up to and including the diagonal.
    pub fn row(&self, row: usize) -> &[T] {
        &self.entries[start::<T>(row)..][..=row]
    }

    /// A ← A − v·wᵀ − w·vᵀ and then y ← A·x, on the leading block whose order is their length.
    pub fn rank_two_update_and_multiply(&mut self, (v, w): (&[T], &[T]), x: &[T], y: &mut [T]) {
        let (order, padded) = (x.len(), x.len().next_multiple_of(diagonal_block::<T>()));
        let (inputs, partials) = self.vectors.split_at_mut(3 * padded);
        for (copy, vector) in inputs.chunks_exact_mut(padded).zip([v, w, x]) {
            copy[..order].copy_from_slice(vector);
            copy[order..].fill(T::ZERO);
        }
        let inputs = [0, 1, 2].map(|i| &inputs[i * padded..][..padded]);

        let mut rest = &mut self.entries[..];
        let jobs: Vec<_> = (bands::<T>(padded).zip(partials.chunks_exact_mut(padded)))
            .map(|(rows, partial)| {
                let length = start::<T>(rows.end) - start::<T>(rows.start);
                (rows, rest.split_off_mut(..length).unwrap_or_default(), partial)
            })
            .collect();
        let work = if jobs.len() > 1 { Work::LARGE } else { Work::of([0]) };
        y.fill(T::ZERO);
        for partial in parallel::map(jobs, work, |(rows, entries, partial)| {
            let partial = &mut partial[..rows.end];
            T::rank_two_update_and_multiply(Isa::best(), entries, rows, inputs, partial);
            partial
        }) {
            let length = order.min(partial.len());
            add_multiple(&mut y[..length], T::ONE, &partial[..length]);
        }
    }
}
