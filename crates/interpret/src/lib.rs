//! Questions to ask of a fit: which rows are unusual and why, what the components are about, which
//! columns repeat others or have enough in common, and which other columns go with the components.
//!
//! A row can be unusual in two ways, which Hotelling's T² and the squared residual SPE measure.
//! Start reading at `baseline.rs`.
//!
//! This crate is a part of `hotelling`, which re-exports what users need. The rest may change in
//! any release.

#![no_std]

extern crate alloc;

mod adequacy;
mod baseline;
mod bootstrap;
mod calibration;
mod contributions;
mod dependencies;
mod distributions;
mod empirical;
mod gaussian;
mod limits;
mod methods;
mod monitor;
mod regression;
pub mod rotation;
mod rowwise;
mod supplementary;

pub use adequacy::{Adequacy, Bartlett};
pub use baseline::Baseline;
#[cfg(feature = "serde")]
pub use bootstrap::IntervalsRecord;
pub use bootstrap::{Axes, Bootstrap, Estimates, Intervals, Refit, Resample};
#[cfg(feature = "serde")]
pub use calibration::CalibrationRecord;
pub use calibration::{Basis, BlockMoments, Calibration};
pub use dependencies::{Dependencies, Dependency};
pub use distributions::chi_squared_above;
pub use empirical::empirical_limit;
pub use gaussian::Gaussian;
pub use methods::Interpret;
pub use monitor::{Calibrator, Monitor, Verdict};
pub use rotation::{RotatedPca, RotationMethod};
pub use supplementary::{SupplementaryCategory, SupplementaryNumber};
