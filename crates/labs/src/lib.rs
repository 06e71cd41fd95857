//! Thirteen labs that build PCA from arithmetic. `README.md` says how to work through them.

pub mod lab01_covariance;
pub mod lab02_power_iteration;
pub mod lab03_reflector;
pub mod lab04_tridiagonal;
pub mod lab05_rotation;
pub mod lab06_explicit_ql;
pub mod lab07_implicit_ql;
pub mod lab08_pca;
pub mod lab09_lanczos;
pub mod lab10_em;
pub mod lab11_soft_threshold;
pub mod lab12_gradient;
pub mod lab13_svd;
pub mod matrix;

mod budget;
#[cfg(test)]
mod check;
#[cfg(test)]
mod weather;
