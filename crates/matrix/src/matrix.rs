//! The matrix that owns its numbers.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use crate::error::check_length;
use crate::view::Order;
use crate::{MatrixError, MatrixView, Real, vector};

/// A dense matrix, stored row after row. In a table of data, each row is one point.
///
/// Indexing and the operators `+`, `-` and `*` panic on a wrong index or shape, as slices do.
///
/// ```
/// use hotelling_matrix::Matrix;
///
/// let mut a = Matrix::from_vec(vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0], 2, 3)?;
/// a[(1, 0)] = -4.0;
/// assert_eq!(a.row(1), [-4.0, 5.0, 6.0]);
/// assert_eq!(&a * &Matrix::identity(3), a);
/// # Ok::<(), hotelling_matrix::MatrixError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Matrix<T> {
    values: Vec<T>,
    rows: usize,
    columns: usize,
}

impl<T: Real> Matrix<T> {
    /// A matrix of zeros.
    ///
    /// # Panics
    /// If it cannot fit in memory, as `Vec` does.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let values = vec![T::ZERO; rows.saturating_mul(columns)];
        Self { values, rows, columns }
    }

    /// The identity matrix.
    pub fn identity(order: usize) -> Self {
        let mut identity = Self::zeros(order, order);
        (0..order).for_each(|i| identity[(i, i)] = T::ONE);
        identity
    }

    /// The square matrix with these entries on its diagonal, and zeros elsewhere.
    pub fn from_diagonal(diagonal: &[T]) -> Self {
        let mut matrix = Self::zeros(diagonal.len(), diagonal.len());
        diagonal.iter().enumerate().for_each(|(i, &entry)| matrix[(i, i)] = entry);
        matrix
    }

    /// The matrix of `entry(row, column)`, which is called row after row.
    pub fn from_fn(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        let mut values = Vec::with_capacity(rows.saturating_mul(columns));
        for i in 0..rows {
            values.extend((0..columns).map(|j| entry(i, j)));
        }
        Self { values, rows, columns }
    }

    /// A copy of rows of equal length.
    pub fn from_rows<const COLUMNS: usize>(rows: &[[T; COLUMNS]]) -> Self {
        Self { values: rows.as_flattened().to_vec(), rows: rows.len(), columns: COLUMNS }
    }

    /// Takes values that lie row after row, without copying.
    ///
    /// # Errors
    /// If there are not `rows` × `columns` of them.
    pub fn from_vec(values: Vec<T>, rows: usize, columns: usize) -> Result<Self, MatrixError> {
        check_length(values.len(), rows, columns)?;
        Ok(Self { values, rows, columns })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// One row.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, row: usize) -> &[T] {
        assert!(row < self.rows, "no row {row} among {}", self.rows);
        &self.values[row * self.columns..][..self.columns]
    }

    /// One row, to change.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        assert!(row < self.rows, "no row {row} among {}", self.rows);
        &mut self.values[row * self.columns..][..self.columns]
    }

    /// A copy of one column.
    ///
    /// # Panics
    /// If there is no such column.
    pub fn column(&self, column: usize) -> Vec<T> {
        self.view().column(column)
    }

    /// A copy of the entries (0, 0), (1, 1) and so on.
    pub fn diagonal(&self) -> Vec<T> {
        self.view().diagonal()
    }

    /// The Frobenius norm: the root of the sum of the squares of all entries.
    pub fn norm(&self) -> T {
        self.view().norm()
    }

    /// The rows, in order.
    pub fn iter_rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        (0..self.rows).map(|i| self.row(i))
    }

    /// The rows, in order, to change. There are none if the matrix has no columns.
    pub fn iter_rows_mut(
        &mut self,
    ) -> impl DoubleEndedIterator<Item = &mut [T]> + ExactSizeIterator {
        self.values.chunks_exact_mut(self.columns.max(1))
    }

    /// All values, row after row.
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// All values, row after row, to change.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// Gives up the values, row after row.
    pub fn into_vec(self) -> Vec<T> {
        self.values
    }

    /// Borrows the matrix.
    pub fn view(&self) -> MatrixView<'_, T> {
        MatrixView::strided(&self.values, self.shape(), self.columns, Order::RowMajor)
    }

    /// Borrows the transpose, without copying.
    pub fn transposed(&self) -> MatrixView<'_, T> {
        self.view().transposed()
    }

    /// The matrix of `function` of each entry.
    pub fn map<U: Real>(&self, function: impl FnMut(T) -> U) -> Matrix<U> {
        let values = self.values.iter().copied().map(function).collect();
        Matrix { values, rows: self.rows, columns: self.columns }
    }

    /// The same matrix in another precision.
    pub fn cast<U: Real>(&self) -> Matrix<U> {
        self.map(|value| U::from_f64(value.to_f64()))
    }

    /// A copy of the given rows, in the given order.
    ///
    /// # Panics
    /// If one of them does not exist.
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        self.view().select_rows(rows)
    }
}

impl<T: Real> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    fn index(&self, (row, column): (usize, usize)) -> &T {
        &self.row(row)[column]
    }
}

impl<T: Real> IndexMut<(usize, usize)> for Matrix<T> {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut T {
        &mut self.row_mut(row)[column]
    }
}

impl<'a, T: Real> MatrixView<'a, T> {
    /// Borrows values that lie row after row, as in C and numpy.
    ///
    /// # Errors
    /// If there are not `rows` × `columns` of them.
    pub fn from_row_major(
        values: &'a [T],
        rows: usize,
        columns: usize,
    ) -> Result<Self, MatrixError> {
        check_length(values.len(), rows, columns)?;
        Ok(Self::strided(values, (rows, columns), columns, Order::RowMajor))
    }

    /// Borrows values that lie column after column, as in Fortran, R and nalgebra.
    ///
    /// # Errors
    /// If there are not `rows` × `columns` of them.
    pub fn from_column_major(
        values: &'a [T],
        rows: usize,
        columns: usize,
    ) -> Result<Self, MatrixError> {
        check_length(values.len(), rows, columns)?;
        Ok(Self::strided(values, (rows, columns), rows, Order::ColumnMajor))
    }

    /// The Frobenius norm: the root of the sum of the squares of all entries.
    pub fn norm(&self) -> T {
        vector::norm(&Vec::from_iter((0..self.lines()).map(|line| vector::norm(self.line(line)))))
    }

    /// A copy that owns its values.
    pub fn to_matrix(self) -> Matrix<T> {
        /// Columns copied together, so that each cache line is filled in one visit.
        const BAND: usize = 16;
        let mut copy = Matrix::zeros(self.rows(), self.columns());
        if self.order == Order::RowMajor {
            copy.iter_rows_mut().enumerate().for_each(|(i, row)| row.copy_from_slice(self.line(i)));
            return copy;
        }
        for first in (0..self.columns()).step_by(BAND) {
            for (i, row) in copy.iter_rows_mut().enumerate() {
                for (j, entry) in row[first..].iter_mut().take(BAND).enumerate() {
                    *entry = self.values[(first + j) * self.stride + i];
                }
            }
        }
        copy
    }

    /// A copy of the given rows, in the given order.
    ///
    /// # Panics
    /// If one of them does not exist.
    pub fn select_rows(self, rows: &[usize]) -> Matrix<T> {
        assert!(rows.iter().all(|&i| i < self.rows()), "there are only {} rows", self.rows());
        if self.order == Order::ColumnMajor {
            return Matrix::from_fn(rows.len(), self.columns(), |i, j| self[(rows[i], j)]);
        }
        let mut values = Vec::with_capacity(rows.len().saturating_mul(self.columns()));
        rows.iter().for_each(|&i| values.extend_from_slice(self.line(i)));
        Matrix { values, rows: rows.len(), columns: self.columns() }
    }
}

/// Anything that can be read as a matrix: [`Matrix`], [`MatrixView`], arrays as rows, or your own type.
pub trait AsMatrix<T: Real> {
    /// Borrows the numbers.
    fn as_matrix(&self) -> MatrixView<'_, T>;
}

impl<T: Real> AsMatrix<T> for Matrix<T> {
    fn as_matrix(&self) -> MatrixView<'_, T> {
        self.view()
    }
}

impl<T: Real> AsMatrix<T> for MatrixView<'_, T> {
    fn as_matrix(&self) -> MatrixView<'_, T> {
        *self
    }
}

impl<T: Real, M: AsMatrix<T>> AsMatrix<T> for &M {
    fn as_matrix(&self) -> MatrixView<'_, T> {
        (**self).as_matrix()
    }
}
