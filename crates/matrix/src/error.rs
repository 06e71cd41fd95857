//! What can be wrong with a matrix.

use core::fmt;

/// A matrix that cannot be built or factored.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatrixError {
    /// The number of values is not rows × columns.
    #[error("{length} values do not make a matrix of {rows} rows and {columns} columns")]
    #[non_exhaustive]
    Length {
        /// The number of values given.
        length: usize,
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },
    /// The rows of a table are not all of one length.
    #[error("the row with index {row} has {length} values, but the first has {columns}")]
    #[non_exhaustive]
    RowLength {
        /// The first row that differs.
        row: usize,
        /// Its length.
        length: usize,
        /// The length of the first row.
        columns: usize,
    },
    /// The operation needs a square matrix.
    #[error("the matrix has {rows} rows and {columns} columns, but must be square")]
    #[non_exhaustive]
    NotSquare {
        /// Its rows.
        rows: usize,
        /// Its columns.
        columns: usize,
    },
    /// An entry is infinite or NaN.
    #[error("the entry at index ({row}, {column}) is not a finite number")]
    #[non_exhaustive]
    NotFinite {
        /// The entry's row.
        row: usize,
        /// The entry's column.
        column: usize,
    },
    /// The length of a column is too large for the number type.
    #[error("the length of the column with index {column} overflows: divide it by a constant")]
    #[non_exhaustive]
    Overflow {
        /// The column.
        column: usize,
    },
    /// A side of a sparse matrix is too long for its products.
    #[error(
        "a sparse matrix of {rows} x {columns} is too large: the limit is 4294967295 either way"
    )]
    #[non_exhaustive]
    SparseShape {
        /// Its rows.
        rows: usize,
        /// Its columns.
        columns: usize,
    },
    /// A slice of a sparse matrix does not have the length that its shape or its values call for.
    #[error("the sparse matrix has {found} {slice}, but needs {expected}")]
    #[non_exhaustive]
    SparseLength {
        /// Which slice it is: "starts" or "indices".
        slice: &'static str,
        /// The length that would fit.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// The starts of a sparse matrix's rows or columns do not rise from 0 to the number of entries.
    #[error(
        "the start with index {position} is out of order: the starts must rise from 0 to {stored}"
    )]
    #[non_exhaustive]
    SparseStart {
        /// The index of the first that is wrong.
        position: usize,
        /// The number of stored entries.
        stored: usize,
    },
    /// An entry of a sparse matrix lies outside it.
    #[error(
        "the entry at position {position} lies outside the matrix: its index must be at least 0 and under {limit}"
    )]
    #[non_exhaustive]
    SparseIndex {
        /// The entry's position among the stored ones.
        position: usize,
        /// The number of rows or columns that its index must stay under.
        limit: usize,
    },
    /// Cholesky's factorisation met a pivot that is not positive and finite.
    #[error("the matrix is not positive definite: see the row with index {row}")]
    #[non_exhaustive]
    NotPositiveDefinite {
        /// The pivot's row, from 0.
        row: usize,
    },
    /// A least-squares problem has many solutions.
    #[error(
        "the column with index {column} depends on the earlier ones: leave it out, or solve with `Svd`"
    )]
    #[non_exhaustive]
    DependentColumn {
        /// The first column that adds no direction.
        column: usize,
    },
    /// A solution is too large for the number type.
    #[error("the solution overflows: divide the right-hand side by a constant")]
    SolutionOverflow,
    /// The system refused the memory for a large buffer.
    #[error(
        "this needs {} of memory, which the system refused: use fewer columns or rows, or allow more memory",
        Bytes(*bytes)
    )]
    #[non_exhaustive]
    Memory {
        /// What was asked for.
        bytes: u64,
    },
}

pub(crate) fn check_length(length: usize, rows: usize, columns: usize) -> Result<(), MatrixError> {
    if rows.checked_mul(columns) == Some(length) {
        Ok(())
    } else {
        Err(MatrixError::Length { length, rows, columns })
    }
}

/// An amount of memory, shown in MiB or GiB.
#[derive(Debug, Clone, Copy)]
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.div_ceil(1 << 20) {
            mebibytes @ ..1024 => write!(formatter, "{mebibytes} MiB"),
            mebibytes => write!(formatter, "{:.1} GiB", mebibytes as f64 / 1024.0),
        }
    }
}
