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
//! L is the B of the next step, which changes it from both sides at once.
//! Rows and columns of zeros before the first give every block and reflector the same size.

use alloc::vec;
use alloc::vec::Vec;

use super::reflectors::{from_strip, into_strip};
use crate::columns::MEMORY_COST;
pub use crate::kernels::BANDWIDTH;
use crate::kernels::{BAND_ROW, GROUP, Group, Isa, Short, run_width};
use crate::parallel::{self, Work};
use crate::tuned::aligned::Aligned;
use crate::{Interrupt, Matrix, Real, Stopped};

/// The strips of vectors that meet a run of reflectors while it is in the cache.
const STRIPS_TOGETHER: usize = 4;
/// The runs that a part of a strip meets while it is in the cache.
const RUNS_TOGETHER: usize = 4;
/// The groups in one step of a run.
const STEP: usize = BANDWIDTH / GROUP;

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
    /// A band of zeros.
    pub fn zeros(order: usize) -> Self {
        Self { order, entries: Aligned::zeros((order + BANDWIDTH + 1) * BAND_ROW) }
    }

    /// Takes the rows from `first` on, as far as they lie in the band and not above the diagonal.
    pub fn set_rows(&mut self, first: usize, rows: &Matrix<T>) {
        for (i, row) in (first..).zip(rows.iter_rows()) {
            for (j, &entry) in row[..=i].iter().enumerate().skip(i.saturating_sub(BANDWIDTH)) {
                self.entries[place(i, j)] = entry;
                if i - j < BANDWIDTH {
                    self.entries[place(j, i)] = entry;
                }
            }
        }
    }

    /// The number of rows.
    pub fn order(&self) -> usize {
        self.order
    }

    /// An entry on or below the diagonal.
    pub fn entry(&self, row: usize, column: usize) -> T {
        self.entries[place(row, column)]
    }

    /// Takes a step of the sweep for `row`, and records its reflector.
    ///
    /// `last` holds the reflector of the step before, and then this one. The same step for the later
    /// rows must have been taken.
    pub fn chase(
        &mut self,
        (row, step): (usize, usize),
        last: &mut (Short<T>, T),
        record: &mut ShortReflectors<T>,
    ) {
        let end = row - step * BANDWIDTH;
        let blocks = &mut self.entries[place(end, end) - BANDWIDTH * BAND_ROW..];
        let group = &mut record.runs[row / BANDWIDTH][(step * BANDWIDTH + row % BANDWIDTH) / GROUP];
        T::chase(Isa::best(), blocks, step == 0, last, (group, row % GROUP));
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
        let run = |number: usize| vec![Group::identity(); (number + 1) * STEP];
        Self {
            runs: parallel::map(
                0..order.div_ceil(BANDWIDTH),
                Work::of([order, order, MEMORY_COST]),
                run,
            ),
        }
    }

    /// Reflects each of the `vectors` by all of them, last made first, in 2n² operations a row.
    ///
    /// # Errors
    /// If the observer stops it.
    pub fn apply(&self, vectors: &mut Matrix<T>, interrupt: Interrupt<'_>) -> Result<(), Stopped> {
        let (width, (count, order)) = (run_width::<T>(), vectors.shape());
        let work = Work::of([count, order, order]);
        let together = STRIPS_TOGETHER.min(count.div_ceil(width * work.threads())).max(1);
        let batches = vectors.as_mut_slice().chunks_mut(together * width * order.max(1));
        interrupt.for_each(batches, work, |batch| {
            let mut strips = Vec::from_iter(batch.chunks(width * order).map(|rows| {
                let mut strip = Aligned::zeros((self.runs.len() + 1) * BANDWIDTH * width);
                into_strip(rows, (order, width), &mut strip[BANDWIDTH * width..]);
                strip
            }));
            for runs in self.runs.chunks(RUNS_TOGETHER) {
                apply_runs(runs, &mut strips);
            }
            for (rows, strip) in batch.chunks_mut(width * order).zip(&strips) {
                from_strip(&strip[BANDWIDTH * width..], (order, width), rows);
            }
        })
    }
}

/// Reflects the strips by some runs, step by step from the bottom up.
///
/// A step overlaps no later step of an earlier run, so it need not wait for those.
fn apply_runs<T: Real>(runs: &[Vec<Group<T>>], strips: &mut [Aligned<T>]) {
    for step in 0..runs.last().map_or(0, |run| run.len() / STEP) {
        for strip in strips.iter_mut() {
            for run in runs.iter().filter(|run| step * STEP < run.len()) {
                let first = (run.len() / STEP - 1 - step) * BANDWIDTH;
                let window = &mut strip[first * run_width::<T>()..];
                T::apply_step(Isa::best(), window, &run[step * STEP..][..STEP]);
            }
        }
    }
}
