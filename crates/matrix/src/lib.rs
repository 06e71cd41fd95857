//! Dense and sparse matrices, and every SIMD kernel and thread of Hotelling.
//!
//! [`Matrix`] and [`MatrixView`] hold numbers. `vector.rs`, `three_loops.rs`, `reflector.rs` and
//! `qr.rs` are the methods as the course derives them. [`tuned`] arranges the same work for caches
//! and threads, from the sizes in `crossovers.rs` on. Beneath them all, the private `kernels` do the
//! arithmetic, on the widest vectors that the processor has.
//!
//! This crate is a part of `hotelling`, which re-exports the stable
//! items. The rest may change in any release.
//!
//! ```
//! use hotelling_matrix::Matrix;
//!
//! let a = Matrix::from_rows(&[[1.0, 2.0], [3.0, 4.0]]);
//! let gram = a.transposed() * &a;
//! assert_eq!(gram.to_string(), "10  14\n14  20");
//! ```

#![no_std]

extern crate alloc;
#[cfg(any(test, feature = "std"))]
extern crate std;

pub mod block;
mod cholesky;
mod convert;
mod crossovers;
mod display;
mod error;
mod kernels;
mod least_squares;
mod linear_operator;
mod matrix;
pub mod memory;
mod operand;
mod operators;
pub mod pivoted_qr;
pub mod qr;
mod random;
mod real;
pub mod reflector;
pub mod scan;
pub mod sparse;
mod symmetry;
mod three_loops;
pub mod triangular;
pub mod tuned;
pub mod vector;
mod view;
mod view_mut;

pub use cholesky::Cholesky;
pub use error::MatrixError;
pub use kernels::simd_level;
pub use linear_operator::{Chebyshev, Operator};
pub use matrix::{AsMatrix, Matrix};
pub use operand::{Centering, Operand};
pub use qr::Qr;
pub use random::Random;
pub use real::{Real, power_of_two_below};
pub use sparse::{SparseIndex, SparseMatrix, SparseView};
pub use tuned::{Interrupt, Stopped, TiledSymmetric, columns, parallel, product};
pub use view::MatrixView;
