//! Why a decomposition can fail.

use hotelling_matrix::{MatrixError, Stopped};

/// A decomposition that could not be made. Indices count from 0.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EigenError {
    /// The matrix has no entries.
    #[error("the matrix is empty")]
    Empty,
    /// Only square matrices have eigenvalues.
    #[error("the matrix has {rows} rows and {columns} columns, but must be square")]
    NotSquare {
        /// Its rows.
        rows: usize,
        /// Its columns.
        columns: usize,
    },
    /// An entry is infinite or NaN.
    #[error("the entry at index ({row}, {column}) is not a finite number")]
    NotFinite {
        /// The entry's row.
        row: usize,
        /// The entry's column.
        column: usize,
    },
    /// An entry differs from its mirror image by more than rounding explains.
    #[error(
        "the matrix is not symmetric: the entries at index ({row}, {column}) and ({column}, {row}) differ; `Matrix::asymmetry` says by how much, and if that is only rounding, take `Matrix::symmetric_part`"
    )]
    NotSymmetric {
        /// The entry's row.
        row: usize,
        /// The entry's column.
        column: usize,
    },
    /// Two parts of the input do not fit together.
    #[error("expected {expected} entries, but found {found}")]
    Length {
        /// The length that would fit.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// No eigenpair was asked for, or more than there are.
    #[error("cannot find {requested} eigenvalues: ask for 1 to {limit}")]
    Count {
        /// The number asked for.
        requested: usize,
        /// The order of the matrix.
        limit: usize,
    },
    /// The answer is too large for the number type.
    #[error("the answer overflows: divide the matrix by a constant")]
    Overflow,
    /// The iteration reached its cap.
    #[error("the iteration did not converge in {iterations} steps")]
    NotConverged {
        /// The cap.
        iterations: usize,
    },
    /// The second matrix of a generalised problem has a direction without positive length.
    #[error("the second matrix is not positive definite: see its row with index {row}")]
    #[non_exhaustive]
    NotPositiveDefinite {
        /// The row at which Cholesky's factorisation failed.
        row: usize,
    },
    /// A function of a matrix has no finite value at one of its eigenvalues.
    #[error("the function is not finite at the eigenvalue with index {index}")]
    #[non_exhaustive]
    Undefined {
        /// The eigenvalue's place.
        index: usize,
    },
    /// The system refused the memory for the work.
    #[error(transparent)]
    Matrix(#[from] MatrixError),
    /// An operator whose entries are not at hand gave xᵀAy ≠ yᵀAx for random x and y.
    #[error("the operator is not symmetric: its products give xᵀAy ≠ yᵀAx")]
    OperatorNotSymmetric,
    /// An operator's product with a vector of length one is infinite or NaN.
    #[error("the row with index {row} of the operator gives a product that is not finite")]
    #[non_exhaustive]
    ProductNotFinite {
        /// The row.
        row: usize,
    },
    /// The vector that an iteration is to start from has no direction.
    #[error("the starting vector must be finite and not zero")]
    Start,
    /// The observer asked to stop.
    #[error("the observer stopped the decomposition")]
    Stopped,
}

impl From<Stopped> for EigenError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
