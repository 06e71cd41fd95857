//! Cutting a pass over a table into parts for threads. The cuts depend on its shape alone.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::block::pieces;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::{Matrix, Real};

use crate::crossovers::{
    BLOCK_CELLS, BLOCK_ROWS, LARGE_ORDER, LONGEST_RUN, PACKING_COST, SHORTEST_CUT,
};
use crate::table::Standardized;

/// Cuts a long sum into an even number of equal runs, which threads can take side by side.
///
/// A run is short enough to sum in `f32`, and long enough that adding up the runs costs little.
pub(crate) fn runs(length: usize) -> Vec<Range<usize>> {
    if length < SHORTEST_CUT {
        return vec![0..length; usize::from(length > 0)];
    }
    pieces(0..length, length.div_ceil(length.div_ceil(LONGEST_RUN).next_multiple_of(2))).collect()
}

/// The work of summing `length` outer products into the triangle of a matrix of this `order`.
pub(crate) fn work_of_square(length: usize, order: usize) -> Work {
    Work::of([length, order, order / 2 + PACKING_COST])
}

/// The work that one of `count` runs may share out: none if the runs keep every thread busy.
pub(crate) fn work_within_run(work: Work, count: usize, order: usize) -> Work {
    if count < work.threads() || order > LARGE_ORDER { work } else { Work::NONE }
}

/// Hands `part` each block of rows, in `f64` and on any thread, and `add` the results in order.
///
/// A result may take `part_bytes`, and a cell's work is that of a code of length `k`.
pub(crate) fn fold_blocks<T: Real, R: Send>(
    z: &Standardized<'_, T>,
    (k, part_bytes): (usize, usize),
    part: impl Fn(Matrix<f64>) -> R + Sync,
    mut add: impl FnMut(R),
) {
    let (m, d) = z.shape();
    let blocks = pieces(0..m, (BLOCK_CELLS / d).clamp(BLOCK_ROWS.0, BLOCK_ROWS.1));
    let read = |rows| part(z.operand().block(rows, 0..d).to_matrix().cast());
    // A cell enters four products with the codes, and is copied and searched a few times.
    let work = Work::of([m, d, 8 * k + 32]);
    let Ok(()) = parallel::fold_in_order(blocks, (work, part_bytes), read, |result| {
        add(result);
        Ok::<(), core::convert::Infallible>(())
    });
}
