//! Models that are PCA in another form: factor analysis and kernel PCA.
//!
//! Each has a folder of its own, whose `mod.rs` says in which order to read it.
//!
//! This crate is a part of `hotelling`, which re-exports what users need. The rest may change in
//! any release.

#![no_std]

extern crate alloc;

mod factor;
mod kernel;

pub use factor::{FactorAnalysis, FactorOptions};
pub use kernel::{Kernel, KernelOptions, KernelPca};
#[cfg(feature = "serde")]
pub use {factor::FactorRecord, kernel::KernelRecord};
