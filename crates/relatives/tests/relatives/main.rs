//! Factor analysis and kernel PCA, against answers from outside our code.

mod factor;
mod kernel;
