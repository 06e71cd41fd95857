//! What the crates that build on this one share with it, and users do not see.

use alloc::vec::Vec;

use hotelling_eigen::LanczosStep;
use hotelling_matrix::{Matrix, MatrixView, Real};

pub use hotelling_eigen::orient;

pub use crate::any_fit::Fitted;
pub use crate::bisect::{bisect, halve};
pub use crate::choose::ROUNDING;
pub use crate::columns::{Columns, scaled_loadings, unit_rows};
pub use crate::fit::whitening;
pub use crate::frame::{Frame, Preprocessing};
pub use crate::given_moments::check_covariance;
pub use crate::model::{Sealed, check_output, check_row, check_width};
pub use crate::moments::batch::BatchMoments;
pub use crate::observed::{Fit, FitCovariance, with_observer};
pub use crate::options::{SharedOptions, Stopping, require};
pub use crate::probabilistic::Latent;
pub use crate::progress::{Monitor, Observer, ignore};
pub use crate::solvers::Level;
pub use crate::table::{Standardized, Table, rows_that_count};
pub use crate::tally::Tally;
use crate::{Convergence, Error, Moments, Pca, Step};

/// The ending of a fit that takes no iterations.
pub const DIRECT: Convergence = Convergence::DIRECT;

/// The numbers in double precision.
pub fn widened<T: Real>(values: &[T]) -> Vec<f64> {
    values.iter().map(|value| value.to_f64()).collect()
}

/// The squared residuals of rows whose `scores` are known, in half the operations.
///
/// # Errors
/// Those of [`Model::squared_residuals`](crate::Model::squared_residuals).
pub fn residuals_of_scored<T: Real>(
    pca: &Pca<T>,
    x: MatrixView<'_, T>,
    scores: &Matrix<T>,
) -> Result<Vec<T>, Error> {
    pca.linear_map().residuals(x, Some(scores))
}

/// The error of an iteration that ended so.
pub fn not_converged(Convergence { iterations, residual, .. }: Convergence) -> Error {
    Error::NotConverged { iterations, residual }
}

/// A step of Lanczos's iteration, as a fit's observer sees it.
pub fn step_of_lanczos<T>(step: &LanczosStep<'_, f64>, objective: f64) -> Step<'static, T> {
    let LanczosStep { iteration, max_iterations, residual, tolerance, .. } = *step;
    Step { iteration, max_iterations, objective, residual, tolerance, components: None }
}

/// What a [`Pca`] knows beyond its public methods.
pub trait PcaParts {
    /// The fitted rows, unless a covariance matrix was given.
    fn sample(&self) -> Option<Tally>;
    /// A sketch of the eigenvalues that the solver did not find, unless it finds them all.
    fn unresolved(&self) -> Option<&[Level]>;
    /// The ε of the data or of the model, whichever is coarser.
    fn epsilon(&self) -> f64;
}

impl<T> PcaParts for Pca<T> {
    fn sample(&self) -> Option<Tally> {
        self.sample
    }

    fn unresolved(&self) -> Option<&[Level]> {
        self.solver.is_partial().then_some(&self.unresolved)
    }

    fn epsilon(&self) -> f64 {
        self.epsilon
    }
}

/// What [`Moments`] can do beyond their public methods.
#[expect(clippy::missing_errors_doc, reason = "they are the errors of a fit")]
pub trait MomentsParts: Sized {
    /// Those of a table.
    fn of<T: Real>(table: Table<'_, T>) -> Result<Self, Error>;
    /// Those of countless rows that have the mean zero and this covariance matrix.
    fn of_covariance<T: Real>(c: MatrixView<'_, T>) -> Result<Self, Error>;
    /// The means and scales, for a model that holds `T`s.
    fn frame<T: Real>(&self, preprocessing: Preprocessing) -> Result<Frame, Error>;
    /// The covariance matrix of some columns in the solvers' units, with divisor m.
    fn in_frame(&self, frame: &Frame, columns: &[usize]) -> Result<Matrix<f64>, Error>;
    /// The standard deviation of a column with divisor m, if there are rows.
    fn deviation(&self, column: usize) -> Option<f64>;
    /// The ε of the coarsest numbers that were pushed.
    fn epsilon(&self) -> f64;
}

impl MomentsParts for Moments {
    fn of<T: Real>(table: Table<'_, T>) -> Result<Self, Error> {
        Moments::of(table)
    }

    fn of_covariance<T: Real>(c: MatrixView<'_, T>) -> Result<Self, Error> {
        Moments::of_covariance(c)
    }

    fn frame<T: Real>(&self, preprocessing: Preprocessing) -> Result<Frame, Error> {
        Moments::frame::<T>(self, preprocessing)
    }

    fn in_frame(&self, frame: &Frame, columns: &[usize]) -> Result<Matrix<f64>, Error> {
        Moments::in_frame(self, frame, columns)
    }

    fn deviation(&self, j: usize) -> Option<f64> {
        let summary = self.summary.as_ref()?;
        Some(summary.location.units[j] * Real::sqrt(summary.products[(j, j)]))
    }

    fn epsilon(&self) -> f64 {
        self.epsilon
    }
}

/// Writes `observe` for some options. Given their model too, it lets an `Observed` fit a dense
/// table by their `fit_observed`.
#[macro_export]
macro_rules! observable {
    ($options:ty) => {
        impl $options {
            /// These options with an observer, which sees each step of a fit and can stop it.
            ///
            /// [`fit_observed`](Self::fit_observed) says what it is shown.
            pub fn observe<T, F>(&self, observer: F) -> $crate::Observed<Self, F>
            where
                F: FnMut(&$crate::Step<'_, T>) -> ::core::ops::ControlFlow<()>,
            {
                $crate::support::with_observer(self.clone(), observer)
            }
        }
    };
    ($options:ty, $model:ident) => {
        $crate::observable!($options);

        impl<T: Real, X: AsMatrix<T>> $crate::support::Fit<T, X, ()> for $options {
            type Model = $model<T>;

            fn run(
                &self,
                x: &X,
                observer: $crate::support::Observer<'_, T>,
            ) -> Result<$model<T>, $crate::Error> {
                self.fit_observed(x, observer)
            }
        }
    };
}
