//! What can be wrong with a matrix.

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
    /// Cholesky's factorisation met a pivot that is not positive and finite.
    #[error("the matrix is not positive definite: see the row with index {row}")]
    #[non_exhaustive]
    NotPositiveDefinite {
        /// The pivot's row, from 0.
        row: usize,
    },
}

pub(crate) fn check_length(length: usize, rows: usize, columns: usize) -> Result<(), MatrixError> {
    if rows.checked_mul(columns) == Some(length) {
        Ok(())
    } else {
        Err(MatrixError::Length { length, rows, columns })
    }
}
