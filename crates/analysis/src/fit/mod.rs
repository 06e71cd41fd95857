//! What all fits share: the job that a model is given, what it hands back, and the work after that.

mod diagnostics;
mod examine;
mod finish;
mod relations;
mod resample;
mod sample;
mod variables;

use std::ops::ControlFlow;

use hotelling::monitor::Calibration;
use hotelling::{AnyModel, Baseline, Matrix, Moments, Real, Step};
use hotelling_io::Batch;

use crate::error::Result;
use crate::files::FitFiles;
use crate::findings::Findings;
use crate::input::{Input, Rows, SparseTable};
use crate::observer::Stage;
use crate::settings::{Detail, FitSettings};
pub use diagnostics::DiagnosticsFile;
pub use examine::MOST_COLUMNS;
pub use finish::{finish, finish_without_rows};

/// A fit that is under way.
pub struct Job<'a> {
    pub settings: &'a FitSettings,
    pub input: Input<'a>,
    /// A model takes out those that only it can write.
    pub files: FitFiles,
    /// Whether the model will subtract each column's mean.
    pub subtracts_means: bool,
    /// Those that the model was fitted to, if it has made them and the input would give others.
    pub moments: Option<Moments>,
}

impl<'a> Job<'a> {
    /// The observer for a fit of the library.
    pub fn observer<T>(&self) -> impl FnMut(&Step<'_, T>) -> ControlFlow<()> + use<'a, T> {
        Stage(self.input.observer).of_fit()
    }

    /// The findings so far, once the input has been read.
    pub fn findings(&self, method: &'static str) -> Findings {
        Findings::of(method, &self.input, self.settings, self.subtracts_means)
    }

    pub fn draws(&self) -> bool {
        self.settings.detail == Detail::Report
    }
}

/// What is left of the input after the fit.
pub enum Remains<T> {
    Rows(Batch<T>),
    /// The rows were too many to hold, and can be read again.
    Moments(Moments),
    Sparse(Box<SparseTable<T>>),
    Covariance(Matrix<T>),
    /// The rows can be read again, and their covariances would tell nothing.
    Nothing,
}

impl<T> Remains<T> {
    /// All the rows, if they are in memory and dense.
    pub fn dense(&self) -> Option<&Batch<T>> {
        if let Self::Rows(all) = self { Some(all) } else { None }
    }

    /// All the rows, if they are in memory.
    pub fn rows(&self) -> Option<Rows<'_, T>> {
        match self {
            Self::Rows(all) => Some(Rows::Dense(all)),
            Self::Sparse(table) => Some(Rows::Sparse(table)),
            Self::Moments(_) | Self::Covariance(_) | Self::Nothing => None,
        }
    }
}

/// What a model hands back.
pub struct Fitted<T> {
    pub model: AnyModel<T>,
    pub findings: Findings,
    pub remains: Remains<T>,
    /// Without one, the pictures judge held rows by the model itself.
    pub judge: Option<Judge<T>>,
    pub diagnostics: Option<DiagnosticsFile<T>>,
    /// The control limits to save with the model.
    pub calibration: Option<Calibration>,
}

impl<T> Fitted<T> {
    pub fn new(model: impl Into<AnyModel<T>>, findings: Findings, remains: Remains<T>) -> Self {
        Self {
            model: model.into(),
            findings,
            remains,
            judge: None,
            diagnostics: None,
            calibration: None,
        }
    }
}

/// The model that judges rows by T² and Q, and what is ordinary for it.
pub struct Judge<T> {
    pub model: AnyModel<T>,
    pub baseline: Baseline,
}

impl<T: Real> Judge<T> {
    /// For which the `rows` are ordinary.
    pub fn of(model: AnyModel<T>, rows: &Batch<T>) -> Result<Self> {
        Ok(Self { baseline: Baseline::of(&model, &rows.view())?, model })
    }
}
