//! The entry points of factor analysis: from rows, moments or a covariance matrix.

use core::ops::ControlFlow;

use hotelling_matrix::{AsMatrix, MatrixView, Real};
use hotelling_pca::support::{FitCovariance, MomentsParts, Observer, check_covariance, ignore};
use hotelling_pca::{Error, Moments, Step};

use super::fit::{fit_moments, fit_rows};
use super::{FactorAnalysis, FactorOptions};

impl FactorOptions {
    /// Fits m rows of d features, in md² operations and then O(d³) for each step, or O(kd³) after
    /// the eighth. It gives the same answer in every run, and the table is not copied.
    ///
    /// With over 100 features and fewer rows, it works on a copy of the table and forms no d × d
    /// matrix. A step then takes O(mdk) operations if the factors stand out, and O(m²d) at most.
    ///
    /// The likelihood can have several peaks, and the highest that is found is kept. The search is
    /// made from one or two starts and, unless the factors stand far above the rest, from up to 53
    /// more.
    ///
    /// # Errors
    /// If the table has too few rows, a constant column, a cell that is not finite or a variance
    /// out of range; if it cannot identify so many factors, which needs (d − k)² ≥ d + k; if
    /// the cap is zero or the tolerance is negative or not finite; or if the search reaches the
    /// default cap, or can go no further.
    pub fn fit<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<FactorAnalysis<T>, Error> {
        self.fit_observed(x, ignore)
    }

    /// The same as `observe(observer).fit(x)`, which shows each step.
    ///
    /// The objective is the mean log-likelihood of a row, which within one search never falls by
    /// more than rounding. If the observer breaks, the model is unconverged.
    ///
    /// # Errors
    /// Those of `fit`.
    pub fn fit_observed<T: Real>(
        &self,
        x: &impl AsMatrix<T>,
        mut observer: impl FnMut(&Step<'_, T>) -> ControlFlow<()>,
    ) -> Result<FactorAnalysis<T>, Error> {
        let x = x.as_matrix();
        self.shared.preprocessing.component_limit(x.rows(), x.columns())?;
        fit_rows(self, x, &mut observer)
    }

    /// Fits the rows that `moments` has seen, which may be [pairwise](Moments::pairwise).
    ///
    /// # Errors
    /// Those of [`fit`](Self::fit).
    pub fn fit_moments<T: Real>(&self, moments: &Moments) -> Result<FactorAnalysis<T>, Error> {
        self.fit_moments_observed(moments, ignore)
    }

    /// The same, with an observer as in [`fit_observed`](Self::fit_observed).
    ///
    /// # Errors
    /// Those of [`fit`](Self::fit).
    pub fn fit_moments_observed<T: Real>(
        &self,
        moments: &Moments,
        mut observer: impl FnMut(&Step<'_, T>) -> ControlFlow<()>,
    ) -> Result<FactorAnalysis<T>, Error> {
        fit_moments(self, moments, Some(moments.rows()), &mut observer)
    }

    /// Fits a covariance or correlation matrix. The model's mean is zero.
    ///
    /// # Errors
    /// Those of [`fit`](Self::fit), or if the matrix is not symmetric or not positive semi-definite.
    pub fn fit_covariance<T: Real>(
        &self,
        covariance: &impl AsMatrix<T>,
    ) -> Result<FactorAnalysis<T>, Error> {
        self.run_on_covariance(covariance.as_matrix(), &mut ignore)
    }
}

hotelling_pca::observable!(FactorOptions, FactorAnalysis);

impl<T: Real> FitCovariance<T> for FactorOptions {
    type Model = FactorAnalysis<T>;

    fn run_on_covariance(
        &self,
        c: MatrixView<'_, T>,
        observer: Observer<'_, T>,
    ) -> Result<FactorAnalysis<T>, Error> {
        check_covariance(c)?;
        let moments = Moments::of_covariance(c)?;
        fit_moments(&self.clone().center(true), &moments, None, observer)
    }
}
