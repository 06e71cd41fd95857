//! The eigensolver and the SVD, against closed forms, Jacobi's method and their own definitions.

mod fixed;
mod functions;
mod interrupt;
mod lanczos;
mod least_squares;
mod solvers;
mod stages;
mod svd;
