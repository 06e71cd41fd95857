//! Models that are PCA in another form: factor analysis, kernel PCA, PCA of categories and counts,
//! and PCA of an image's patches.
//!
//! The first three each have a folder of their own, whose `mod.rs` says in which order to read it.
//!
//! This crate is a part of `hotelling`, which re-exports what users need. The rest may change in
//! any release.

#![no_std]

extern crate alloc;

mod categorical;
mod factor;
mod kernel;
mod patches;

pub use categorical::{CategoricalFit, CategoricalOptions, CategoricalPca, Recoding, Variable};
pub use factor::{FactorAnalysis, FactorOptions, Goodness};
pub use kernel::{Kernel, KernelOptions, KernelPca};
pub use patches::{Compressed, Patches};
#[cfg(feature = "serde")]
pub use {categorical::CategoricalRecord, factor::FactorRecord, kernel::KernelRecord};
