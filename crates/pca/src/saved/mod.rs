//! What model and moments files hold. `docs/model-files.md` describes the format.
//!
//! The records are types of their own, so that the models can change while the files do not. They
//! hold every number as `f64`, which holds every `f32` exactly. A record comes from outside, so
//! `restore` checks all that the model's methods rely on.

mod check;
mod moments;
mod plain;
mod shared;
mod variants;

pub use check::{
    Invalid, TOLERANCE, agreeing, matrix, orthonormal, positive, require, rows_of, variances,
    vector, widened,
};
pub use moments::MomentsRecord;
pub use plain::{PcaRecord, SolverRecord};
pub use shared::{ColumnsRecord, ConvergenceRecord, Precision};
pub use variants::{ProbabilisticRecord, RobustRecord, SparseRecord};
