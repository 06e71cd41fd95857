//! Principal component analysis, and its probabilistic, sparse and robust variants.
//!
//! PCA replaces the d features of each of m points by k numbers, through the linear map from which
//! a second linear map rebuilds them best. The answer is given by the eigenvectors u of the
//! covariance matrix C that have the k largest eigenvalues λ, and the error that remains is the
//! sum of the other eigenvalues. Start reading at `pca.rs`.
//!
//! This crate is a part of `hotelling`, which re-exports the stable
//! items. The rest may change in any release.

#![no_std]

extern crate alloc;

mod angles;
mod any_fit;
mod as_table;
mod beyond_rank;
mod bisect;
mod choose;
mod columns;
mod cross_validation;
mod crossovers;
mod deviations;
mod em;
mod error;
mod fit;
mod fitted;
mod frame;
mod given_moments;
mod linear;
mod location;
mod model;
mod moments;
mod observed;
mod options;
mod pca;
mod prepare;
mod probabilistic;
mod progress;
mod robust;
mod row_step;
#[cfg(feature = "serde")]
pub mod saved;
mod saved_error;
mod solvers;
mod sparse;
mod sparse_table;
pub mod support;
mod table;
mod tally;
mod tuned;

pub use angles::principal_angles;
pub use as_table::{AsTable, Weighted};
pub use choose::{Choice, Keep};
pub use cross_validation::CrossValidation;
pub use error::Error;
pub use fit::{PcaOptions, SecondPass};
pub use fitted::Pca;
pub use linear::LinearMap;
pub use model::Model;
pub use moments::Moments;
pub use observed::Observed;
pub use prepare::{Preparation, Preparer, Ranking, TopColumns};
pub use probabilistic::{ProbabilisticOptions, ProbabilisticPca};
pub use progress::{Convergence, Step};
pub use robust::{Outlier, RobustDecomposition, RobustOptions, RobustPca};
pub use row_step::RowStep;
pub use saved_error::SavedError;
pub use sparse::{SparseOptions, SparsePca, SparseSolver};
pub use tuned::plan::Solver;
