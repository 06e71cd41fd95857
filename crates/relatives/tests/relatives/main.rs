//! The relatives of PCA, against answers from outside our code.

mod factor;
mod kernel;
mod patches;
