//! The way from a table to a fitted [`Pca`](crate::Pca), whatever its size and storage.
//!
//! `options.rs` has the settings and `entry.rs` the ways in. `dispatch.rs` hands the table to
//! `pca.rs` or to one of the solvers, and `assemble.rs` makes a model of their answer.

mod assemble;
mod dispatch;
mod entry;
mod options;
mod second_pass;

pub use assemble::whitening;
pub(crate) use assemble::with_constant_columns;
pub use options::PcaOptions;
pub use second_pass::SecondPass;
