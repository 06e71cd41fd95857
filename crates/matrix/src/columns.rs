//! Sums down the columns of a table.
//!
//! Short runs of rows are summed in the table's own precision, and the runs in `f64`.

use alloc::vec;
use alloc::vec::Vec;

use crate::block::pieces;
use crate::kernels::{Isa, RUN, move_to_sums};
use crate::parallel::{self, Work};
use crate::vector::dot;
use crate::view::Order;
use crate::{MatrixView, Operand, Real};

/// Reading a number from memory takes about as long as this many multiply-adds.
pub const MEMORY_COST: usize = 8;

/// For each column, Σᵢ wᵢ (xᵢ − origin) and maxᵢ |xᵢ − origin|. A NaN shows in the sum.
pub fn offsets<T: Real>(
    table: MatrixView<'_, T>,
    origin: &[T],
    weights: Option<&[T]>,
    work: Work,
) -> (Vec<f64>, Vec<T>) {
    let (rows, columns) = table.shape();
    let (mut sums, mut peaks) = (vec![0.0; columns], vec![T::ZERO; columns]);
    let share = columns.div_ceil(work.threads()).max(1);
    let bands = pieces(0..columns, share).zip(sums.chunks_mut(share)).zip(peaks.chunks_mut(share));
    parallel::for_each(bands, work, |((band, sums), peaks)| {
        let table = table.block(0..rows, band.clone());
        T::column_offsets(Isa::best(), table, &origin[band], weights, sums, peaks);
    });
    (sums, peaks)
}

/// For each column, the sum of its squares.
pub fn squares<T: Real>(table: Operand<'_, T>) -> Vec<f64> {
    let (rows, columns) = table.shape();
    let mut sums = vec![0.0; columns];
    let work = Work::of([rows, columns, MEMORY_COST]);
    let share = columns.div_ceil(work.threads()).max(1);
    parallel::for_each(
        pieces(0..columns, share).zip(sums.chunks_mut(share)),
        work,
        |(band, sums)| {
            add_squares(table.block(0..rows, band), sums);
        },
    );
    sums
}

fn add_squares<T: Real>(table: Operand<'_, T>, sums: &mut [f64]) {
    let (rows, columns) = table.shape();
    if table.order() == Order::ColumnMajor {
        let mut column = vec![T::ZERO; rows];
        for (j, sum) in sums.iter_mut().enumerate() {
            T::read_lines(Isa::best(), &table.block(0..rows, j..j + 1), &mut column, rows.max(1));
            *sum = column.chunks(4 * RUN).map(|run| dot(run, run).to_f64()).sum();
        }
        return;
    }
    let (mut run, mut row) = (vec![T::ZERO; columns], vec![T::ZERO; columns]);
    for rows in pieces(0..rows, RUN) {
        for i in rows {
            T::read_lines(Isa::best(), &table.block(i..i + 1, 0..columns), &mut row, columns);
            run.iter_mut().zip(&row).for_each(|(sum, &x)| *sum += x * x);
        }
        move_to_sums(&mut run, sums);
    }
}
