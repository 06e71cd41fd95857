//! The entries of a sparse file, in the order in which it holds them.

use hotelling_matrix::{MatrixError, Real, SparseMatrix};

use crate::error::{Error, Result, reserve};
use crate::formats::array::header::within_limit;
use crate::limits::{SPARSE_EMPTY_ROWS, SPARSE_ENTRIES};

/// Each entry is inside the shape and finite. Its row and column count from 0.
pub(crate) struct Entries<T> {
    pub shape: [u64; 2],
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
    pub values: Vec<T>,
}

impl<T: Real> Entries<T> {
    /// No entries yet, of a file that promises so many. Nothing is reserved on its word.
    pub fn new(shape: [u64; 2], promised: u64) -> Result<Self> {
        if shape.contains(&0) {
            return Err(Error::data("the matrix is empty"));
        }
        let ([m, d], longest) = (shape, promised.saturating_add(SPARSE_EMPTY_ROWS));
        if promised > SPARSE_ENTRIES || m.max(d) > longest.min(u32::MAX.into()) {
            return Err(Error::limit(format!(
                "the header promises {m} x {d} with {promised} entries, which is over the limit of {SPARSE_ENTRIES} \
                 entries, or of {SPARSE_EMPTY_ROWS} more rows or columns than entries"
            )));
        }
        Ok(Self { shape, rows: Vec::new(), columns: Vec::new(), values: Vec::new() })
    }

    pub fn transposed(self) -> Self {
        let Self { shape: [m, d], rows, columns, values } = self;
        Self { shape: [d, m], rows: columns, columns: rows, values }
    }

    /// Leaves out the rows that are not `kept`, and closes up the others.
    pub fn keep_rows(&mut self, kept: impl Iterator<Item = bool>) {
        let mut free = 0..;
        let places: Vec<_> = kept.map(|is_kept| is_kept.then(|| free.next()).flatten()).collect();
        let is_kept = || self.rows.iter().map(|&row| places[row as usize].is_some());
        let (mut of_columns, mut of_values) = (is_kept(), is_kept());
        self.columns.retain(|_| of_columns.next() == Some(true));
        self.values.retain(|_| of_values.next() == Some(true));
        self.rows.retain_mut(|row| places[*row as usize].map(|place| *row = place).is_some());
        self.shape[0] = free.start.into();
    }

    /// Adds an entry, unless it is zero. Its row and column count from 0.
    pub fn push(&mut self, row: u32, column: u32, value: T) {
        if value != T::ZERO {
            self.rows.push(row);
            self.columns.push(column);
            self.values.push(value);
        }
    }

    pub fn reserve(&mut self, more: usize) -> Result<()> {
        reserve(&mut self.rows, more)?;
        reserve(&mut self.columns, more)?;
        reserve(&mut self.values, more)
    }

    /// Repeated entries add up.
    pub fn into_matrix(self) -> Result<SparseMatrix<T>> {
        let places = self.rows.iter().zip(&self.columns);
        let entries =
            places.zip(&self.values).map(|((&i, &j), &value)| (i as usize, j as usize, value));
        let columns = within_limit(self.shape[1])?;
        SparseMatrix::from_entries(entries, self.shape[0] as usize, columns).map_err(unbuilt)
    }
}

pub(super) fn unbuilt(error: MatrixError) -> Error {
    match error {
        MatrixError::Memory { .. } => error.into(),
        _ => Error::data("repeated entries add up to more than a number can hold"),
    }
}
