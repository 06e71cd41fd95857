//! Autoencoders, against PCA by Jacobi's method.

mod hidden_layers;
mod linear;
mod refusals;
