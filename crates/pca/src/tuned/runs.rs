//! Cutting a pass over a table into parts for threads. The cuts depend on its shape alone.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::block::pieces;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::{Interrupt, Matrix, Real};

use crate::Error;
use crate::crossovers::{
    BLOCK_CELLS, BLOCK_ROWS, LARGE_ORDER, LONGEST_RUN, PACKING_COST, SHORTEST_CUT, SLICES_ALONE,
};
use crate::table::Standardized;

/// Cuts a long sum into an even number of equal runs, which threads can take side by side.
///
/// A run is short enough to sum in `f32`, and long enough that adding up the runs costs little.
fn runs(length: usize) -> Vec<Range<usize>> {
    if length < SHORTEST_CUT {
        return vec![0..length; usize::from(length > 0)];
    }
    pieces(0..length, length.div_ceil(length.div_ceil(LONGEST_RUN).next_multiple_of(2))).collect()
}

/// The runs of a sum of square matrices. Threads share each run of a large one, which is cut only if
/// it must be.
pub(crate) fn runs_of_square(length: usize, order: usize) -> Vec<Range<usize>> {
    if order <= LARGE_ORDER || length == 0 {
        return runs(length);
    }
    pieces(0..length, length.div_ceil(length.div_ceil(LONGEST_RUN))).collect()
}

/// The work of summing `length` outer products into the triangle of a matrix of this `order`.
pub(crate) fn work_of_square(length: usize, order: usize) -> Work {
    Work::of([length, order, order / 2 + PACKING_COST])
}

/// The work that one of `count` runs may share out: none if the runs keep every thread busy.
pub(crate) fn work_within_run(work: Work, count: usize, order: usize) -> Work {
    if count < work.threads() || order > LARGE_ORDER { work } else { Work::NONE }
}

/// Hands `part` each run, with the work that it may share out, and `add` the results in order.
///
/// Threads take runs side by side, each with the work `within`. But only the calling thread can ask
/// an observer. So it asks between groups of runs, or takes runs that are too long for that itself.
pub(crate) fn fold_runs<R: Send>(
    runs: &[Range<usize>],
    (work, within, part_bytes): (Work, Work, usize),
    interrupt: Interrupt<'_>,
    part: impl Fn(Range<usize>, Work, Interrupt<'_>) -> Result<R, Error> + Sync,
    mut add: impl FnMut(R, Interrupt<'_>) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let (Some(first), Some(last)) = (runs.first(), runs.last()) else { return Ok(()) };
    let (slice, threads) = (interrupt.items_in_slice(last.end, work), work.threads());
    if slice < last.end && first.len() * threads > SLICES_ALONE * slice {
        return runs.iter().try_for_each(|run| add(part(run.clone(), work, interrupt)?, interrupt));
    }
    runs.chunks(slice.div_ceil(first.len()).next_multiple_of(threads)).try_for_each(|group| {
        interrupt.check()?;
        parallel::in_pool(work, || {
            let part = |run: &Range<usize>| part(run.clone(), within, Interrupt::NEVER);
            parallel::fold_in_order(group, (work, part_bytes), part, |r| add(r?, Interrupt::NEVER))
        })
    })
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

#[cfg(test)]
mod tests {
    use core::ops::ControlFlow;

    use super::*;

    #[test]
    fn runs_come_in_order_and_can_be_stopped_however_long_a_slice_is() {
        let runs = Vec::from_iter(pieces(0..100_000, 100));
        let cost = (Work::of([100_000, 10, 10]), Work::NONE, 8);
        // Slices shorter than a run, and slices of a few runs.
        for (slice, is_asked_within) in [(1e2, true), (3e4, false)] {
            for patience in [usize::MAX, 1] {
                let (mut asked, mut starts) = (0, Vec::new());
                let ask = || {
                    asked += 1;
                    if asked > patience {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                };
                let result = Interrupt::with(ask, |interrupt| {
                    let part = |run: Range<usize>, _, within: Interrupt<'_>| {
                        Ok(within.check().map(|()| run.start)?)
                    };
                    fold_runs(&runs, cost, interrupt.every(slice), part, |start, _| {
                        starts.push(start);
                        Ok(())
                    })
                });
                assert!(starts.iter().zip(&runs).all(|(start, run)| *start == run.start));
                if patience == 1 {
                    assert!(result == Err(Error::Stopped) && starts.len() < runs.len());
                } else {
                    assert_eq!((result, starts.len()), (Ok(()), runs.len()));
                    assert_eq!(asked == runs.len(), is_asked_within);
                }
            }
        }
    }
}
