//! The options of probabilistic PCA, and its entry points.

use core::ops::ControlFlow;

use hotelling_matrix::{AsMatrix, Real, scan};

use super::{ProbabilisticPca, climb, closed_form, gaps};
use crate::frame::Preprocessing;
use crate::progress::{Monitor, check_stopping, ignore};
use crate::{Error, Keep, Step};

/// The settings of a fit, from [`ProbabilisticPca::options`].
///
/// The fit maximises the likelihood, so every variance has the divisor m.
#[derive(Debug, Clone)]
#[must_use]
pub struct ProbabilisticOptions {
    components: Option<usize>,
    preprocessing: Preprocessing,
    em: bool,
    seed: u64,
    max_iterations: usize,
    tolerance: f64,
}

impl Default for ProbabilisticOptions {
    fn default() -> Self {
        Self {
            components: None,
            preprocessing: Preprocessing { ddof: 0, ..Preprocessing::default() },
            em: false,
            seed: 0,
            max_iterations: 1000,
            tolerance: 1e-7,
        }
    }
}

impl ProbabilisticOptions {
    /// The length k of the code. The default is 2, or 1 if the table has no more.
    #[doc(alias = "n_components")]
    pub fn components(self, count: usize) -> Self {
        Self { components: Some(count), ..self }
    }

    /// Whether to fit a mean, as by default, or hold it at zero.
    pub fn center(self, center: bool) -> Self {
        Self { preprocessing: Preprocessing { center, ..self.preprocessing }, ..self }
    }

    /// Whether to give the cells of every column variance one, as columns in different units need.
    #[doc(alias = "scale")]
    pub fn standardize(self, standardize: bool) -> Self {
        Self { preprocessing: Preprocessing { standardize, ..self.preprocessing }, ..self }
    }

    /// Whether to use expectation–maximisation even without gaps, where a closed form exists.
    pub fn em(self, em: bool) -> Self {
        Self { em, ..self }
    }

    /// The seed of EM's random start. The default is 0.
    ///
    /// With many gaps the likelihood can have several peaks, and the seed decides among them.
    #[doc(alias = "random_state")]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The cap on EM's iterations, by default 1000. Reaching it leaves the model unconverged.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations, ..self }
    }

    /// EM stops when a step changes μ, W and σ by less than this share. The default is 10⁻⁷.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Fits m rows of d features, in which NaN marks a missing cell.
    ///
    /// The closed form costs what PCA does. A step of EM takes O(mdk) operations, and O(k²) more
    /// for each gap and O(k³) for each row that has one. The table is not copied.
    ///
    /// # Errors
    /// If the table has too few rows, a column without any cell, no column that varies, an
    /// infinite cell or a variance out of range; if it has fewer components than asked for; or if
    /// the cap is zero or the tolerance is negative or not finite.
    pub fn fit<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<ProbabilisticPca<T>, Error> {
        self.fit_observed(x, ignore)
    }

    /// Like [`fit`](Self::fit), and shows `observer` each step of EM.
    ///
    /// The objective is the log-likelihood, which never falls by more than rounding. If the
    /// observer breaks, the model is unconverged.
    ///
    /// # Errors
    /// Those of `fit`.
    pub fn fit_observed<T: Real>(
        &self,
        x: &impl AsMatrix<T>,
        mut observer: impl FnMut(&Step<'_, T>) -> ControlFlow<()>,
    ) -> Result<ProbabilisticPca<T>, Error> {
        let x = x.as_matrix();
        check_stopping(self.max_iterations, self.tolerance)?;
        let limit = self.preprocessing.component_limit(x.rows(), x.columns())?;
        let model = if !self.em && scan::first_not_finite(x).is_none() {
            closed_form::fit(x, self.preprocessing, self.count(limit)?)?
        } else {
            let frame = gaps::frame(x, self.preprocessing)?;
            let monitor = Monitor::new(&mut observer, self.max_iterations, self.tolerance);
            climb::fit(x, &frame, self.count(frame.limit)?, self.seed, monitor)?
        };
        // The noise is held at the least normal number, which must be nothing beside the signal.
        if model.noise_variance == T::MIN_POSITIVE
            && model.total_variance * T::EPSILON < T::MIN_POSITIVE
        {
            let column = model.deviations.iter().position(|&deviation| deviation > T::ZERO);
            return Err(Error::Underflow { column: column.unwrap_or(0) });
        }
        Ok(model)
    }

    fn count(&self, limit: usize) -> Result<usize, Error> {
        let count = self.components.unwrap_or(limit.min(2));
        Keep::Components(count).check(limit).map(|()| count)
    }
}
