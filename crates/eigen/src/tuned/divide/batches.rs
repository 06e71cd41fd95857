//! The matrix product that ends a merge, where divide and conquer spends most of its time.
//!
//! Each new eigenvector is a combination of the old ones. Most old ones are zero in one half, so
//! they are sorted by where they have entries, and the product skips the zeros:
//!
//! ```text
//!                    ■ ■ · ·   upper
//! new  =  s s s  ·   ■ ■ ■ ■   both, after a rotation that deflated
//!                    · · ■ ■   lower
//! ```
//!
//! The coefficients s are made for one batch of new vectors at a time, so they stay in the cache.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::block::matrix_of_rows;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::product::product;
use hotelling_matrix::{Interrupt, Matrix, Real, Stopped};

use crate::divide::deflation::{Pole, Support};

/// The most new vectors in a batch: enough for a fast product, and few enough for the cache.
const LARGEST_BATCH: usize = 256;
/// Fewer than this are not worth a product of their own.
const SMALLEST_BATCH: usize = 48;
/// A coefficient takes a division, which is as slow as this many multiply-adds.
const COST_OF_A_COEFFICIENT: usize = 32;

/// A copy of the old eigenvectors that did not deflate.
pub(super) struct Basis<'a, T> {
    remaining: &'a [Pole],
    /// The numbers of the poles, sorted by the support of their vectors.
    order: Vec<usize>,
    halves: [Half<T>; 2],
}

/// What the old eigenvectors have in some of the columns.
struct Half<T> {
    columns: Range<usize>,
    /// Which of the sorted vectors are not zero there,
    terms: Range<usize>,
    /// and their entries.
    vectors: Matrix<T>,
}

impl<'a, T: Real> Basis<'a, T> {
    pub(super) fn gather(
        remaining: &'a [Pole],
        vectors: &[&mut [T]],
        [upper, lower]: [Range<usize>; 2],
    ) -> Self {
        let mut order = Vec::from_iter(0..remaining.len());
        order.sort_by_key(|&j| remaining[j].support);
        let start_of = |support| order.partition_point(|&j| remaining[j].support < support);
        let half = |columns: Range<usize>, terms: Range<usize>| {
            let entries = |&j: &usize| vectors[remaining[j].index][columns.clone()].iter().copied();
            let vectors = matrix_of_rows(order[terms.clone()].iter().map(entries), columns.len());
            Half { columns, terms, vectors }
        };
        let (upper, lower) = parallel::join(
            Work::of([remaining.len(), upper.len(), COST_OF_A_COEFFICIENT]),
            || half(upper, 0..start_of(Support::Lower)),
            || half(lower, start_of(Support::Both)..remaining.len()),
        );
        Self { remaining, order, halves: [upper, lower] }
    }

    /// Puts one number for each pole into the order of the basis.
    pub(super) fn arrange(&self, values: &[T]) -> Vec<T> {
        self.order.iter().map(|&j| values[j]).collect()
    }

    /// Replaces the vector of pole i by the combination that `coefficients(i, s)` writes into s.
    pub(super) fn combine_into(
        &self,
        vectors: &mut [&mut [T]],
        coefficients: impl Fn(usize, &mut [T]) + Sync,
        interrupt: Interrupt<'_>,
    ) -> Result<(), Stopped> {
        let count = self.remaining.len();
        let mut all = Vec::from_iter(vectors.iter_mut().map(|vector| &mut **vector));
        let places = self.remaining.iter().map(|pole| core::mem::take(&mut all[pole.index]));
        let mut places: Vec<&mut [T]> = places.collect();
        // An even number of batches, so that two threads finish together.
        let batches = count.div_ceil(LARGEST_BATCH).next_multiple_of(2).max(2);
        let size = count.div_ceil(batches).max(SMALLEST_BATCH);
        let work = Work::of([count, count, self.halves[0].columns.len() + COST_OF_A_COEFFICIENT]);
        interrupt.for_each(places.chunks_mut(size).enumerate(), work, |(batch, places)| {
            let mut s = Matrix::zeros(places.len(), count);
            s.iter_rows_mut().zip(batch * size..).for_each(|(s, i)| coefficients(i, s));
            for Half { columns, terms, vectors } in &self.halves {
                let combined = product(s.view().block(0..places.len(), terms.clone()), vectors);
                for (place, combined) in places.iter_mut().zip(combined.iter_rows()) {
                    place[columns.clone()].copy_from_slice(combined);
                }
            }
        })
    }
}
