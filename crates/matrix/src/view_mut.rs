//! Parts of a matrix, borrowed to be changed, and the cutting of a range into parts.

use core::ops::Range;

use crate::view::{MatrixView, Order};

/// A rectangle inside a matrix, which a kernel may change.
#[derive(Debug)]
pub struct BlockMut<'a, T> {
    /// The whole rows that the block lies in.
    values: &'a mut [T],
    stride: usize,
    rows: usize,
    columns: Range<usize>,
}

impl<'a, T: Copy> BlockMut<'a, T> {
    /// Some columns of whole rows, which lie `stride` apart.
    pub(crate) fn new(
        values: &'a mut [T],
        stride: usize,
        rows: usize,
        columns: Range<usize>,
    ) -> Self {
        Self { values, stride, rows, columns }
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns.len())
    }

    /// Reads the block.
    pub fn view(&self) -> MatrixView<'_, T> {
        MatrixView::strided(self.values, (self.rows, self.stride), self.stride, Order::RowMajor)
            .block(0..self.rows, self.columns.clone())
    }

    /// Lends out some of the block's columns.
    pub fn columns(&mut self, columns: Range<usize>) -> BlockMut<'_, T> {
        let first = self.columns.start;
        let columns = first + columns.start..first + columns.end;
        BlockMut { values: self.values, stride: self.stride, rows: self.rows, columns }
    }

    /// The block in bands of `height` rows, the last of which may be lower.
    pub fn into_bands(self, height: usize) -> impl Iterator<Item = Self> {
        let Self { values, stride, columns, .. } = self;
        values.chunks_mut(height * stride.max(1)).map(move |values| {
            let rows = values.len() / stride;
            Self { values, stride, rows, columns: columns.clone() }
        })
    }

    /// The block's part of each row.
    pub fn into_rows(self) -> impl Iterator<Item = &'a mut [T]> {
        let columns = self.columns;
        self.values.chunks_exact_mut(self.stride.max(1)).map(move |row| &mut row[columns.clone()])
    }
}

/// Cuts `range` into consecutive ranges of `length`, the last of which may be shorter.
#[inline]
pub fn pieces(
    range: Range<usize>,
    length: usize,
) -> impl DoubleEndedIterator<Item = Range<usize>> + ExactSizeIterator + Clone {
    let end = range.end;
    range
        .step_by(length.max(1))
        .map(move |start| start..end.min(start.saturating_add(length.max(1))))
}
