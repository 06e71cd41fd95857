//! Sums down the columns of a table.
//!
//! Short runs of rows are summed in the table's own precision, and the runs in `f64`.

use alloc::vec;
use alloc::vec::Vec;

use crate::block::pieces;
use crate::kernels::{CACHE_LINE_BYTES, Isa, RUN};
use crate::parallel::{self, Work};
use crate::vector::dot;
use crate::view::Order;
use crate::{Centering, MatrixView, Operand, Real};

/// Reading a number from memory takes about as long as this many multiply-adds.
pub const MEMORY_COST: usize = 8;

/// The columns of one thread: whole vectors of any width, so that few are left to scalar loops.
fn share_of(columns: usize, work: Work) -> usize {
    columns.div_ceil(work.threads()).max(1).next_multiple_of(CACHE_LINE_BYTES / size_of::<f32>())
}

/// For each column, Σᵢ wᵢ (xᵢ − origin) and maxᵢ |xᵢ − origin|. A NaN shows in the sum.
#[inline(never)]
pub fn offsets<T: Real>(
    table: MatrixView<'_, T>,
    origin: &[T],
    weights: Option<&[T]>,
    work: Work,
) -> (Vec<f64>, Vec<T>) {
    let (rows, columns) = table.shape();
    let (mut sums, mut peaks) = (vec![0.0; columns], vec![T::ZERO; columns]);
    let share = share_of(columns, work);
    let bands = pieces(0..columns, share).zip(sums.chunks_mut(share)).zip(peaks.chunks_mut(share));
    parallel::for_each(bands, work, |((band, sums), peaks)| {
        let table = table.block(0..rows, band.clone());
        T::column_offsets(Isa::best(), table, &origin[band], weights, sums, peaks);
    });
    (sums, peaks)
}

/// For each column, the sum of its squares.
#[inline(never)]
pub fn squares<T: Real>(table: Operand<'_, T>) -> Vec<f64> {
    let (rows, columns) = table.shape();
    let mut sums = vec![0.0; columns];
    let work = Work::of([rows, columns, MEMORY_COST]);
    let share = share_of(columns, work);
    parallel::for_each(
        pieces(0..columns, share).zip(sums.chunks_mut(share)),
        work,
        |(band, sums)| {
            add_squares(table.block(0..rows, band), sums);
        },
    );
    sums
}

fn add_squares<T: Real>(operand: Operand<'_, T>, sums: &mut [f64]) {
    let ((rows, columns), (table, centering)) = (operand.shape(), operand.parts());
    match (operand.order(), table.order, centering) {
        (Order::RowMajor, Order::RowMajor, Some(centering)) => {
            T::column_squares(Isa::best(), table, &centering, sums);
        }
        (Order::RowMajor, ..) => {
            let (zeros, ones) = (&vec![T::ZERO; columns], &vec![T::ONE; columns]);
            let as_it_is = Centering {
                mean: zeros,
                remainder: zeros,
                column_factors: ones,
                row_factors: None,
            };
            for run in pieces(0..rows, RUN) {
                let copy = operand.block(run, 0..columns).to_matrix();
                T::column_squares(Isa::best(), copy.view(), &as_it_is, sums);
            }
        }
        (Order::ColumnMajor, ..) => {
            let mut column = vec![T::ZERO; rows];
            for (j, sum) in sums.iter_mut().enumerate() {
                T::read_lines(
                    Isa::best(),
                    &operand.block(0..rows, j..j + 1),
                    &mut column,
                    rows.max(1),
                );
                // An inner product spreads its terms over four sums at least.
                *sum = column.chunks(4 * RUN).map(|run| dot(run, run).to_f64()).sum();
            }
        }
    }
}
