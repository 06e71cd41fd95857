//! Principal component analysis in pure Rust, from the matrix up.

#![no_std]

pub use hotelling_matrix::{AsMatrix, Cholesky, Matrix, MatrixError, MatrixView, Qr, Real};

/// The symmetric eigensolver, its stages one by one, and the singular value decomposition.
pub mod eigen {
    pub use hotelling_eigen::{
        EigenError, EigenOptions, EigenSolver, Event, Reflectors, Rotation, Shift, Svd,
        SymmetricEigen, Tridiagonal, divide_and_conquer, implicit_ql, tridiagonalize,
        wilkinson_shift,
    };
    pub use hotelling_matrix::reflector::Reflector;
}
