//! Matrices from the arrays and vectors in which a program holds its rows, and from operands.

use alloc::vec::Vec;

use crate::kernels::Isa;
use crate::view::Order;
use crate::{AsMatrix, Matrix, MatrixError, MatrixView, Operand, Real};

impl<T: Real> Matrix<T> {
    /// A copy of rows whose length is known only when the program runs, such as `Vec`s.
    ///
    /// ```
    /// use hotelling_matrix::Matrix;
    ///
    /// let rows = vec![vec![1.0, 2.0], vec![3.0, 4.0]];
    /// assert_eq!(Matrix::try_from_rows(&rows)?.row(1), [3.0, 4.0]);
    /// # Ok::<(), hotelling_matrix::MatrixError>(())
    /// ```
    ///
    /// # Errors
    /// If a row is not as long as the first.
    pub fn try_from_rows(rows: &[impl AsRef<[T]>]) -> Result<Self, MatrixError> {
        let rows = Vec::from_iter(rows.iter().map(AsRef::as_ref));
        let columns = rows.first().map_or(0, |row| row.len());
        if let Some(row) = rows.iter().position(|row| row.len() != columns) {
            return Err(MatrixError::RowLength { row, length: rows[row].len(), columns });
        }
        Self::from_vec(rows.concat(), rows.len(), columns)
    }
}

/// Each inner vector is a row.
impl<T: Real> TryFrom<Vec<Vec<T>>> for Matrix<T> {
    type Error = MatrixError;

    fn try_from(rows: Vec<Vec<T>>) -> Result<Self, MatrixError> {
        Self::try_from_rows(&rows)
    }
}

/// Each array is a row. Nothing is copied.
impl<T: Real, const COLUMNS: usize> From<Vec<[T; COLUMNS]>> for Matrix<T> {
    fn from(rows: Vec<[T; COLUMNS]>) -> Self {
        let count = rows.len();
        Self::from_vec(rows.into_flattened(), count, COLUMNS).expect("arrays have one length")
    }
}

/// Each inner array is a row.
impl<T: Real, const ROWS: usize, const COLUMNS: usize> From<[[T; COLUMNS]; ROWS]> for Matrix<T> {
    fn from(rows: [[T; COLUMNS]; ROWS]) -> Self {
        Self::from_rows(&rows)
    }
}

fn view_of<T: Real, const COLUMNS: usize>(rows: &[[T; COLUMNS]]) -> MatrixView<'_, T> {
    MatrixView::strided(rows.as_flattened(), (rows.len(), COLUMNS), COLUMNS, Order::RowMajor)
}

/// Each array is a row.
impl<T: Real, const COLUMNS: usize> AsMatrix<T> for Vec<[T; COLUMNS]> {
    fn as_matrix(&self) -> MatrixView<'_, T> {
        view_of(self)
    }
}

/// Each array is a row.
impl<T: Real, const COLUMNS: usize> AsMatrix<T> for &[[T; COLUMNS]] {
    fn as_matrix(&self) -> MatrixView<'_, T> {
        view_of(self)
    }
}

/// Each inner array is a row.
impl<T: Real, const ROWS: usize, const COLUMNS: usize> AsMatrix<T> for [[T; COLUMNS]; ROWS] {
    fn as_matrix(&self) -> MatrixView<'_, T> {
        view_of(self)
    }
}

impl<T: Real> Operand<'_, T> {
    /// A copy, centred and scaled.
    pub fn to_matrix(self) -> Matrix<T> {
        if self.order() == Order::ColumnMajor {
            return self.transposed().to_matrix().transposed().to_matrix();
        }
        let (rows, columns) = self.shape();
        let mut copy = Matrix::zeros(rows, columns);
        T::read_lines(Isa::best(), &self, copy.as_mut_slice(), columns.max(1));
        copy
    }
}

impl<'a, T: Real> From<&'a Matrix<T>> for Operand<'a, T> {
    fn from(matrix: &'a Matrix<T>) -> Self {
        matrix.view().into()
    }
}
