//! Questions to ask after a fit: which rows are unusual and why, and which columns repeat others.

mod baseline;
mod contributions;
mod dependencies;
mod limits;
mod regression;

pub use baseline::Baseline;
pub use dependencies::Dependency;
