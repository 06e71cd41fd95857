//! What exists only for speed. Each file does the job of a plain one, and is tested against it.
//!
//! `reduced.rs` chooses among them, by the table in `crossovers.rs`.

mod arrays;
mod batch;
mod bisection;
pub(crate) mod divide;
mod fixed;
mod fused;
pub(crate) mod lanczos;
mod leading;
mod queued_ql;
mod quick_ql;
mod reduced;
mod reflectors;
pub(crate) mod small;
pub(crate) mod svd;
mod two_stage;

pub use fixed::FixedEigen;
pub(crate) use queued_ql::Ql;
pub use reduced::{EigenSolver, Reduced};
pub use reflectors::Reflectors;
