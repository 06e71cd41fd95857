//! Matrices that borrow their numbers.
//!
//! The kernels read these, so they know nothing of arithmetic. `matrix.rs` makes and copies them.

use alloc::vec::Vec;
use core::ops::{Index, Range};

/// Whether rows or columns lie unbroken in memory. Those that do are the matrix's *lines*.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    RowMajor,
    ColumnMajor,
}

impl Order {
    pub(crate) fn flipped(self) -> Self {
        match self {
            Self::RowMajor => Self::ColumnMajor,
            Self::ColumnMajor => Self::RowMajor,
        }
    }

    /// Turns (row, column) into (line, place in the line).
    #[inline]
    pub(crate) fn by_line<I>(self, row: I, column: I) -> (I, I) {
        match self {
            Self::RowMajor => (row, column),
            Self::ColumnMajor => (column, row),
        }
    }
}

/// A matrix in a borrowed slice, in row or column order. Making one copies nothing.
///
/// ```
/// use hotelling_matrix::MatrixView;
///
/// let values = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
/// let by_rows = MatrixView::from_row_major(&values, 2, 3)?;
/// let by_columns = MatrixView::from_column_major(&values, 3, 2)?;
/// assert_eq!(by_rows[(1, 0)], 4.0);
/// assert_eq!(by_rows.transposed().to_matrix(), by_columns.to_matrix());
/// # Ok::<(), hotelling_matrix::MatrixError>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct MatrixView<'a, T> {
    pub(crate) values: &'a [T],
    rows: usize,
    columns: usize,
    /// The distance from the start of one line to the start of the next.
    pub(crate) stride: usize,
    pub(crate) order: Order,
}

impl<'a, T: Copy> MatrixView<'a, T> {
    pub(crate) fn strided(
        values: &'a [T],
        (rows, columns): (usize, usize),
        stride: usize,
        order: Order,
    ) -> Self {
        Self { values, rows, columns, stride, order }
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

    /// The transpose, which borrows the same values.
    pub fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows, order: self.order.flipped(), ..self }
    }

    /// The part where a range of rows crosses a range of columns.
    ///
    /// # Panics
    /// If a range leaves the matrix.
    pub fn block(self, rows: Range<usize>, columns: Range<usize>) -> Self {
        assert!(
            rows.end <= self.rows && columns.end <= self.columns,
            "the block leaves the matrix"
        );
        let shape = (rows.len(), columns.len());
        if rows.is_empty() || columns.is_empty() {
            return Self::strided(&[], shape, 0, self.order);
        }
        let (line, place) = self.order.by_line(rows.start, columns.start);
        Self::strided(&self.values[line * self.stride + place..], shape, self.stride, self.order)
    }

    /// A copy of one row, whose entries need not lie side by side in a view.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, row: usize) -> Vec<T> {
        assert!(row < self.rows, "no row {row} among {}", self.rows);
        match self.order {
            Order::RowMajor => self.line(row).to_vec(),
            Order::ColumnMajor => (0..self.columns).map(|j| self[(row, j)]).collect(),
        }
    }

    /// A copy of one column.
    ///
    /// # Panics
    /// If there is no such column.
    pub fn column(&self, column: usize) -> Vec<T> {
        assert!(column < self.columns, "no column {column} among {}", self.columns);
        self.transposed().row(column)
    }

    /// A copy of the entries (0, 0), (1, 1) and so on.
    pub fn diagonal(&self) -> Vec<T> {
        (0..self.rows.min(self.columns)).map(|i| self[(i, i)]).collect()
    }

    /// All entries, if there is no gap between the lines.
    pub(crate) fn as_slice(&self) -> Option<&'a [T]> {
        let length = self.rows * self.columns;
        (length == self.lines() * self.stride).then(|| &self.values[..length])
    }

    #[inline]
    pub(crate) fn lines(&self) -> usize {
        self.order.by_line(self.rows, self.columns).0
    }

    /// One row or one column, whichever lies unbroken in memory.
    #[inline]
    pub(crate) fn line(&self, line: usize) -> &'a [T] {
        let (_, length) = self.order.by_line(self.rows, self.columns);
        &self.values[line * self.stride..][..length]
    }
}

impl<T: Copy> Index<(usize, usize)> for MatrixView<'_, T> {
    type Output = T;

    #[inline]
    fn index(&self, (row, column): (usize, usize)) -> &T {
        assert!(row < self.rows && column < self.columns, "no entry ({row}, {column})");
        let (line, place) = self.order.by_line(row, column);
        &self.values[line * self.stride + place]
    }
}

/// Views are equal if their entries are, in whatever order those lie.
impl<T: Copy + PartialEq> PartialEq for MatrixView<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        let mut places = (0..self.rows).flat_map(|i| (0..self.columns).map(move |j| (i, j)));
        self.shape() == other.shape() && places.all(|place| self[place] == other[place])
    }
}
