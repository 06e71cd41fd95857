//! The relatives of PCA, against answers from outside our code.

mod categorical;
mod factor;
mod kernel;
mod patches;
