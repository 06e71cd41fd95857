//! A factor of a product: a matrix, or a table that is centred and scaled as it is read.
//!
//! Products copy their factors piece by piece into the cache anyway. Subtracting the mean during
//! that copy costs almost nothing, needs no second table, and loses no digit to a large offset.

use core::ops::Range;

use crate::view::{MatrixView, Order};

/// Turns entry (i, j) of a table into ((x − meanⱼ) − remainderⱼ) · column_factorⱼ · row_factorᵢ.
#[derive(Debug, Clone, Copy)]
pub struct Centering<'a, T> {
    /// Each column's mean, rounded.
    pub mean: &'a [T],
    /// What rounding took from each mean.
    pub remainder: &'a [T],
    /// A factor for each column.
    pub column_factors: &'a [T],
    /// A factor for each row, if they are not all one.
    pub row_factors: Option<&'a [T]>,
}

/// A factor of a product. Matrices and views convert into one.
#[derive(Debug, Clone, Copy)]
pub struct Operand<'a, T> {
    table: MatrixView<'a, T>,
    centering: Option<Centering<'a, T>>,
    is_transposed: bool,
}

impl<'a, T: Copy> Operand<'a, T> {
    /// `table`, as it would be after `centering`.
    pub fn centered(table: MatrixView<'a, T>, centering: Centering<'a, T>) -> Self {
        Self { table, centering: Some(centering), is_transposed: false }
    }

    /// The numbers of rows and of columns.
    #[inline]
    pub fn shape(&self) -> (usize, usize) {
        if self.is_transposed { self.table.transposed().shape() } else { self.table.shape() }
    }

    /// The transpose, without copying.
    pub fn transposed(self) -> Self {
        Self { is_transposed: !self.is_transposed, ..self }
    }

    /// The part where a range of rows crosses a range of columns.
    pub fn block(self, rows: Range<usize>, columns: Range<usize>) -> Self {
        let (rows, columns) = if self.is_transposed { (columns, rows) } else { (rows, columns) };
        let centering = self.centering.map(|centering| Centering {
            mean: &centering.mean[columns.clone()],
            remainder: &centering.remainder[columns.clone()],
            column_factors: &centering.column_factors[columns.clone()],
            row_factors: centering.row_factors.map(|factors| &factors[rows.clone()]),
        });
        Self { table: self.table.block(rows, columns), centering, ..self }
    }

    /// The view itself, if there is no centring to do.
    pub(crate) fn plain(&self) -> Option<MatrixView<'a, T>> {
        let view = if self.is_transposed { self.table.transposed() } else { self.table };
        self.centering.is_none().then_some(view)
    }

    #[inline]
    pub(crate) fn order(&self) -> Order {
        if self.is_transposed { self.table.order.flipped() } else { self.table.order }
    }

    /// The table as it lies in memory, and what is to be done to it.
    #[inline]
    pub(crate) fn parts(&self) -> (MatrixView<'a, T>, Option<Centering<'a, T>>) {
        (self.table, self.centering)
    }
}

impl<'a, T: Copy> From<MatrixView<'a, T>> for Operand<'a, T> {
    fn from(table: MatrixView<'a, T>) -> Self {
        Self { table, centering: None, is_transposed: false }
    }
}
