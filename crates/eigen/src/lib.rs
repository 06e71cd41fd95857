//! Eigenvalues and eigenvectors of real symmetric matrices, and the singular value decomposition.
//!
//! Read `driver.rs`, and then the files that it calls: `householder.rs`, `back_transform.rs`,
//! `rotation.rs`, `shift.rs` and `ql.rs`. That is a whole eigensolver. The course's other methods
//! are `power.rs`, `inverse_iteration.rs`, `divide/`, `lanczos.rs` and `jacobi.rs`. Everything in
//! `tuned/` does one of those jobs faster, from the sizes in `crossovers.rs` on.
//!
//! This crate is a part of `hotelling`, which re-exports the stable
//! items. The rest may change in any release.
//!
//! ```
//! use hotelling_eigen::{implicit_ql, tridiagonalize};
//! use hotelling_matrix::Matrix;
//!
//! let a = Matrix::from_rows(&[[2.0, 1.0, 1.0], [1.0, 2.0, 1.0], [1.0, 1.0, 2.0]]);
//! let (tridiagonal, reflectors) = tridiagonalize(&a)?;
//! let eigen = implicit_ql(&tridiagonal)?;
//! let vectors = reflectors.back_transform(eigen.vectors())?;
//! assert!(f64::abs(eigen.values()[0] - 4.0) < 1e-14);
//! assert!(vectors.row(0).iter().all(|u| (u * u - 1.0 / 3.0).abs() < 1e-14));
//! # Ok::<(), hotelling_eigen::EigenError>(())
//! ```

#![no_std]

extern crate alloc;

mod back_transform;
mod crossovers;
mod divide;
mod dominant;
mod driver;
mod error;
mod event;
mod function;
mod generalized;
mod householder;
mod input;
mod inverse_iteration;
mod jacobi;
mod lanczos;
mod lanczos_options;
mod observed;
mod options;
mod power;
mod pseudo_inverse;
mod ql;
mod rotation;
mod shift;
mod signs;
mod stages;
mod svd;
mod symmetric;
mod tridiagonal;
mod tuned;

pub use error::EigenError;
pub use event::Event;
pub use generalized::GeneralizedEigen;
pub use input::check_symmetric;
pub use lanczos_options::{LanczosOptions, LanczosStep};
pub use options::EigenOptions;
pub use power::{Eigenpair, power_iteration, rayleigh_quotient_iteration};
pub use rotation::Rotation;
pub use shift::{Shift, wilkinson_shift};
pub use signs::{needs_flip, orient};
pub use stages::{divide_and_conquer, implicit_ql, tridiagonalize};
pub use svd::{Svd, right_singular_pairs};
pub use symmetric::SymmetricEigen;
pub use tridiagonal::Tridiagonal;
pub use tuned::lanczos::{Lanczos, Settings};
pub use tuned::{EigenSolver, FixedEigen, Reduced, Reflectors};
