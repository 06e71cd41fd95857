//! The eigensolver and the SVD, against closed forms, Jacobi's method and their own definitions.

mod solvers;
mod stages;
mod svd;
