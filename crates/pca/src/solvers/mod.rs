//! The ways to find the leading eigenpairs of C = ZᵀZ / m.
//!
//! `tuned/plan.rs` chooses. `covariance.rs`, `gram.rs` and `svd.rs` are the direct solvers, and
//! `krylov.rs` and `randomized.rs` the iterative ones. `window.rs` and `deflation.rs` recover
//! the small eigenvalues that squaring hides. All work in the solvers' units, on the columns that
//! vary.

pub(crate) mod covariance;
mod deflation;
pub(crate) mod gram;
pub(crate) mod krylov;
mod probe;
mod problem;
pub(crate) mod randomized;
pub(crate) mod sparse;
mod spectrum;
pub(crate) mod svd;
mod window;

pub(crate) use probe::probe;
pub(crate) use problem::{Goal, Implicit};
pub use spectrum::Level;
pub(crate) use spectrum::Spectrum;
pub(crate) use window::{Window, remeasure};
