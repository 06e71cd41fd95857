//! Options with an observer, which fit whatever the options alone do.

use core::fmt;
use core::ops::ControlFlow;

use hotelling_matrix::{AsMatrix, MatrixView, Real};

use crate::progress::Observer;
use crate::{Error, Step};

/// A model's options with an observer, from their method `observe`.
///
/// The observer sees each [`Step`] of an iteration. If it breaks there, the fit returns the model as
/// it stands, marked as not converged. A direct solver has no model until it is done, so PCA asks
/// several times a second during a long one, and a break is then [`Error::Stopped`]. Being
/// observed changes no bit of a result.
///
/// ```
/// use std::ops::ControlFlow;
/// use std::time::{Duration, Instant};
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::{Error, Pca};
///
/// let x = Matrix::from_fn(1000, 400, |i, j| ((i * j) % 17) as f64);
/// let (start, patience) = (Instant::now(), Duration::ZERO);
/// let mut hurried = Pca::options().observe(|_| {
///     if start.elapsed() < patience { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
/// });
/// assert_eq!(hurried.fit(&x), Err(Error::Stopped));
/// ```
#[must_use]
pub struct Observed<O, F> {
    pub(crate) options: O,
    pub(crate) observer: F,
}

/// Options that fit a table of the type `X`.
pub trait Fit<T, X, Kind> {
    /// What the fit gives.
    type Model;

    /// # Errors
    /// Those of the options' `fit`.
    fn run(&self, x: &X, observer: Observer<'_, T>) -> Result<Self::Model, Error>;
}

/// Options that fit a covariance matrix.
pub trait FitCovariance<T> {
    /// What the fit gives.
    type Model;

    /// # Errors
    /// Those of the options' `fit_covariance`.
    fn run_on_covariance(
        &self,
        c: MatrixView<'_, T>,
        observer: Observer<'_, T>,
    ) -> Result<Self::Model, Error>;
}

/// What each model's `observe` returns.
pub fn with_observer<O, F>(options: O, observer: F) -> Observed<O, F> {
    Observed { options, observer }
}

impl<O, F> Observed<O, F> {
    /// Fits a table, as the options' own `fit` does.
    ///
    /// # Errors
    /// Those of that `fit`, and [`Error::Stopped`].
    pub fn fit<T: Real, X, Kind>(&mut self, x: &X) -> Result<O::Model, Error>
    where
        O: Fit<T, X, Kind>,
        F: FnMut(&Step<'_, T>) -> ControlFlow<()>,
    {
        self.options.run(x, &mut self.observer)
    }

    /// Fits a covariance or correlation matrix, as the options' own `fit_covariance` does.
    ///
    /// # Errors
    /// Those of that `fit_covariance`, and [`Error::Stopped`].
    pub fn fit_covariance<T: Real>(&mut self, c: &impl AsMatrix<T>) -> Result<O::Model, Error>
    where
        O: FitCovariance<T>,
        F: FnMut(&Step<'_, T>) -> ControlFlow<()>,
    {
        self.options.run_on_covariance(c.as_matrix(), &mut self.observer)
    }
}

impl<O: fmt::Debug, F> fmt::Debug for Observed<O, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Observed").field("options", &self.options).finish_non_exhaustive()
    }
}
