//! A symmetric band matrix, and the short reflectors that make it tridiagonal.
//!
//! Each reflector mixes the b rows and columns before some `end`, and so changes three blocks:
//!
//! ```text
//!       end
//! L L D D            L  to the left
//! L L D D            D  on the diagonal
//!     B B  ← end     B  below
//!     B B
//! ```
//!
//! Rows and columns of zeros before the first give every block and reflector the same size.

use alloc::vec;
use alloc::vec::Vec;

use super::reflectors::{from_strip, into_strip};
pub use crate::kernels::BANDWIDTH;
use crate::kernels::{BAND_ROW, GROUP, Group, Isa, Short, strip_width};
use crate::parallel::{self, Work};
use crate::reflector::reflector_in_place;
use crate::tuned::aligned::Aligned;
use crate::vector::dot;
use crate::{Interrupt, Matrix, Real, Stopped};

/// The strips of vectors that meet a run of reflectors while it is in the cache.
const STRIPS_TOGETHER: usize = 4;

/// A symmetric matrix with b entries on each side of the diagonal, and room for b more on the left.
#[derive(Debug)]
pub struct SymmetricBand<T> {
    order: usize,
    /// Each row reaches from 2b entries left of the diagonal to b on its right.
    entries: Aligned<T>,
}

/// Where entry (i, j) lies.
fn place(i: usize, j: usize) -> usize {
    (i + BANDWIDTH) * BAND_ROW + 2 * BANDWIDTH + j - i
}

impl<T: Real> SymmetricBand<T> {
    /// The band of the matrix whose entries on and below the diagonal are `entry(row, column)`.
    pub fn from_lower(order: usize, entry: impl Fn(usize, usize) -> T) -> Self {
        let mut entries = Aligned::zeros((order + BANDWIDTH + 1) * BAND_ROW);
        for i in 0..order {
            for j in i.saturating_sub(BANDWIDTH)..order.min(i + BANDWIDTH) {
                entries[place(i, j)] = entry(i.max(j), i.min(j));
            }
        }
        Self { order, entries }
    }

    /// The number of rows.
    pub fn order(&self) -> usize {
        self.order
    }

    /// An entry on or below the diagonal.
    pub fn entry(&self, row: usize, column: usize) -> T {
        self.entries[place(row, column)]
    }

    /// Reflects the b entries of `row` before `end` onto the last of them, and returns v and τ.
    pub fn clear_row(&mut self, row: usize, end: usize) -> (Short<T>, T) {
        let entries = &mut self.entries[place(row, end) - BANDWIDTH..][..BANDWIDTH];
        let mut v: Short<T> = core::array::from_fn(|j| core::mem::take(&mut entries[j]));
        let (tau, image) = reflector_in_place(&mut v, BANDWIDTH - 1);
        entries[BANDWIDTH - 1] = image;
        (v, tau)
    }

    /// B ← B·H, but for the last row of B, from which H was made.
    pub fn reflect_block_below(&mut self, end: usize, v: &Short<T>, tau: T) {
        T::reflect_from_the_right(Isa::best(), self.block(end + BANDWIDTH, end), v, tau);
    }

    /// D ← H·D·H. Since the last sweep D has moved up by one row, which it takes from its column.
    pub fn reflect_diagonal_block(&mut self, end: usize, v: &Short<T>, tau: T) {
        let block = self.block(end, end);
        (1..BANDWIDTH).for_each(|j| block[j] = block[j * (BAND_ROW - 1)]);
        T::reflect_from_both_sides(Isa::best(), block, v, tau);
    }

    /// L ← H·L.
    pub fn reflect_block_to_the_left(&mut self, end: usize, v: &Short<T>, tau: T) {
        T::reflect_from_the_left(Isa::best(), self.block(end, end - BANDWIDTH), v, tau);
    }

    /// The entries from the start of the block whose rows and columns end as given.
    fn block(&mut self, rows_end: usize, columns_end: usize) -> &mut [T] {
        &mut self.entries[place(rows_end, columns_end) - BANDWIDTH * BAND_ROW..]
    }
}

/// The reflector of each step of each sweep, in the order in which they meet an eigenvector.
///
/// Within a sweep they are disjoint, and so commute. That allows an order in which a *run* of b
/// sweeps takes each step together, and stays within 2b entries of the vector while it does.
#[derive(Debug, Clone)]
pub struct ShortReflectors<T> {
    runs: Vec<Vec<Group<T>>>,
}

impl<T: Real> ShortReflectors<T> {
    /// Room for the sweeps of a matrix of this order.
    pub fn identity(order: usize) -> Self {
        let run = |number: usize| vec![Group::identity(); (number + 1) * BANDWIDTH / GROUP];
        Self { runs: parallel::map(0..order.div_ceil(BANDWIDTH), Work::of([order, order]), run) }
    }

    /// Records a step of the sweep for `row`. The same step for the later rows must be here already.
    pub fn set(&mut self, row: usize, step: usize, v: &Short<T>, tau: T) {
        let group = &mut self.runs[row / BANDWIDTH][(step * BANDWIDTH + row % BANDWIDTH) / GROUP];
        let own = row % GROUP;
        group.vectors[own][own..][..BANDWIDTH].copy_from_slice(v);
        group.taus[own] = tau;
        for later in own + 1..GROUP {
            group.overlaps[later][own] = dot(&group.vectors[later][own..][..BANDWIDTH], v);
        }
    }

    /// Reflects each of the `vectors` by all of them, last made first, in 2n² operations a row.
    ///
    /// # Errors
    /// If the observer stops it.
    pub fn apply(&self, vectors: &mut Matrix<T>, interrupt: Interrupt<'_>) -> Result<(), Stopped> {
        let (width, (count, order)) = (strip_width::<T>(), vectors.shape());
        let batches = vectors.as_mut_slice().chunks_mut(STRIPS_TOGETHER * width * order.max(1));
        interrupt.for_each(batches, Work::of([count, order, order]), |batch| {
            let mut strips = Vec::from_iter(batch.chunks(width * order).map(|rows| {
                let mut strip = Aligned::zeros((self.runs.len() + 1) * BANDWIDTH * width);
                into_strip(rows, order, &mut strip[BANDWIDTH * width..]);
                strip
            }));
            for run in &self.runs {
                strips.iter_mut().for_each(|strip| T::apply_run(Isa::best(), strip, run));
            }
            for (rows, strip) in batch.chunks_mut(width * order).zip(&strips) {
                from_strip(&strip[BANDWIDTH * width..], order, rows);
            }
        })
    }
}
