//! Principal component analysis, its probabilistic, sparse, robust and kernel variants, and factor
//! analysis.
//!
//! PCA replaces the d features of each of m points by k numbers, through the linear map from which
//! a second linear map rebuilds them best. The answer is given by the eigenvectors u of the
//! covariance matrix Q that have the k largest eigenvalues λ, and the error that remains is the
//! sum of the other eigenvalues. Start reading at `plain/fit.rs`.
//!
//! This crate is a part of `hotelling`, which re-exports the stable
//! items. The rest may change in any release.

#![no_std]

extern crate alloc;

mod angles;
mod choose;
mod columns;
mod cross_validation;
mod diagnostics;
mod distributions;
mod error;
mod factor;
mod frame;
mod kernel;
mod linear;
mod location;
mod model;
mod moments;
mod momentum;
mod options;
mod plain;
mod prepare;
mod probabilistic;
mod progress;
mod robust;
mod rotation;
#[cfg(feature = "serde")]
pub mod saved;
mod solvers;
mod sparse;
mod sparse_table;
mod table;
mod tally;

pub use angles::principal_angles;
pub use choose::Choice;
pub use cross_validation::CrossValidation;
pub use diagnostics::{
    Adequacy, Bartlett, Baseline, Basis, BlockMoments, Calibration, Dependency,
    SupplementaryCategory, SupplementaryNumber, empirical_limit,
};
pub use error::Error;
pub use factor::{FactorAnalysis, FactorOptions};
pub use kernel::{Kernel, KernelOptions, KernelPca};
pub use linear::LinearMap;
pub use model::Model;
pub use moments::Moments;
pub use plain::{Keep, Pca, PcaOptions, SecondPass};
pub use prepare::{Preparation, Preparer, RowStep, TopColumns};
pub use probabilistic::{ProbabilisticOptions, ProbabilisticPca};
pub use progress::{Convergence, Step};
pub use robust::{Outlier, RobustDecomposition, RobustOptions, RobustPca};
pub use rotation::{RotatedPca, RotationMethod};
pub use solvers::Solver;
pub use sparse::{SparseOptions, SparsePca, SparseSolver};

/// What the autoencoder's crate shares with the models here.
pub mod support {
    pub use hotelling_eigen::orient;

    pub use crate::columns::Columns;
    pub use crate::diagnostics::{Quadratics, Slopes, has_rows_to_hold_out, parts as calibration};
    pub use crate::frame::{Frame, Preprocessing};
    pub use crate::model::{Sealed, check_output, check_width};
    pub use crate::options::{SharedOptions, Stopping, require};
    pub use crate::progress::{Monitor, Observer, ignore};
    pub use crate::table::{Standardized, Table};
}
