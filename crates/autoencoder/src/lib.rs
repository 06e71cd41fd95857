//! Autoencoders: PCA's criterion, minimised by gradient descent.
//!
//! An encoder squeezes each row into a code of k numbers, and a decoder rebuilds the row from it.
//! Both start from random weights and follow the gradient of the reconstruction error downhill.
//! If both are linear they end in the subspace of PCA, though this crate never calls an
//! eigensolver. With hidden layers they can follow a curve.
//!
//! Read `linear.rs`, `optimizer.rs` and `train.rs` in that order, and you have a whole linear
//! autoencoder. `layer.rs` and `network.rs` then apply the same chain rule to any depth.
//!
//! This crate is a part of `hotelling`, which re-exports the stable
//! items. The rest may change in any release.

#![no_std]

extern crate alloc;

mod assemble;
mod fit;
#[cfg(test)]
mod gradient_check;
mod layer;
mod linear;
mod model;
mod network;
mod optimizer;
mod options;
#[cfg(feature = "serde")]
pub mod saved;
mod schedule;
mod span;
mod train;

pub use model::Autoencoder;
pub use network::Decoder;
pub use optimizer::Optimizer;
pub use options::AutoencoderOptions;
