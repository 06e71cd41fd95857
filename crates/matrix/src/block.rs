//! Taking a matrix apart, and putting one together from rows.

use alloc::vec::Vec;
use core::ops::Range;

use crate::error::check_length;
pub use crate::view_mut::{BlockMut, pieces};
use crate::{Matrix, MatrixError, MatrixView, Real};

impl<'a, T: Real> BlockMut<'a, T> {
    /// The part of `matrix` where a range of rows crosses a range of columns.
    pub fn of(matrix: &'a mut Matrix<T>, rows: Range<usize>, columns: Range<usize>) -> Self {
        let stride = matrix.columns();
        let values = &mut matrix.as_mut_slice()[rows.start * stride..rows.end * stride];
        Self::new(values, stride, rows.len(), columns)
    }

    /// All of `values`, as rows of a matrix.
    ///
    /// # Errors
    /// If there are not `rows` × `columns` of them.
    pub fn from_row_major(
        values: &'a mut [T],
        rows: usize,
        columns: usize,
    ) -> Result<Self, MatrixError> {
        check_length(values.len(), rows, columns)?;
        Ok(Self::new(values, columns, rows, 0..columns))
    }
}

impl<'a, T: Real> From<&'a mut Matrix<T>> for BlockMut<'a, T> {
    fn from(matrix: &'a mut Matrix<T>) -> Self {
        let (rows, columns) = matrix.shape();
        Self::of(matrix, 0..rows, 0..columns)
    }
}

/// The rows of `top`, then the rows of `bottom`.
///
/// # Panics
/// If their numbers of columns differ.
pub fn stack<T: Real>(top: Matrix<T>, bottom: &Matrix<T>) -> Matrix<T> {
    let (rows, columns) = (top.rows() + bottom.rows(), top.columns());
    let mut values = top.into_vec();
    values.extend_from_slice(bottom.as_slice());
    Matrix::from_vec(values, rows, columns).expect("stacked matrices have equal widths")
}

/// The matrix of the given rows, which are written once and never zeroed first.
///
/// # Panics
/// If they do not have `columns` entries each.
pub fn matrix_of_rows<T: Real>(
    rows: impl ExactSizeIterator<Item: Iterator<Item = T>>,
    columns: usize,
) -> Matrix<T> {
    let count = rows.len();
    let mut values = Vec::with_capacity(count * columns);
    rows.for_each(|row| values.extend(row));
    Matrix::from_vec(values, count, columns).expect("rows of the stated width")
}

/// The first `count` rows in the given `order` of all rows. If that is all of them, none is copied.
pub fn keep_rows<T: Real>(mut matrix: Matrix<T>, order: &[usize], count: usize) -> Matrix<T> {
    if count < order.len() {
        return matrix.select_rows(&order[..count]);
    }
    let (mut rows, mut order) = (Vec::from_iter(matrix.iter_rows_mut()), order.to_vec());
    for first in 0..rows.len() {
        // Follow the cycle through this row, and mark each row that has arrived.
        let mut place = first;
        loop {
            let source = core::mem::replace(&mut order[place], place);
            let (true, Ok([x, y])) = (source != first, rows.get_disjoint_mut([place, source]))
            else {
                break;
            };
            x.swap_with_slice(y);
            place = source;
        }
    }
    matrix
}

/// Runs `job` on a copy of `a` in another precision, which lies in the same order in memory.
pub fn with_cast<T: Real, U: Real, R>(
    a: MatrixView<'_, T>,
    job: impl FnOnce(MatrixView<'_, U>) -> R,
) -> R {
    let mut values = Vec::with_capacity(a.rows() * a.columns());
    for line in (0..a.lines()).map(|index| a.line(index)) {
        values.extend(line.iter().map(|value| U::from_f64(value.to_f64())));
    }
    job(MatrixView::strided(&values, a.shape(), values.len() / a.lines().max(1), a.order))
}
