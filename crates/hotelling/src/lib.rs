//! Principal component analysis in pure Rust, from the matrix up.

#![no_std]

pub use hotelling_matrix::{AsMatrix, Cholesky, Matrix, MatrixError, MatrixView, Qr, Real};
