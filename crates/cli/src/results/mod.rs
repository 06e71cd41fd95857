//! What the commands print and write.

mod dependencies;
mod diagnostics;
mod findings;
mod fit_files;
mod report;
mod run;
mod sample;
mod summary;
mod tables;

use hotelling::Real;

pub use diagnostics::DiagnosticsFile;
pub use findings::Findings;
pub use fit_files::FitFiles;
pub use run::Run;
pub use sample::Watch;
pub use tables::{RowFile, write_like, write_matrix};

pub fn doubles<T: Real>(values: &[T]) -> Vec<f64> {
    values.iter().map(|value| value.to_f64()).collect()
}
