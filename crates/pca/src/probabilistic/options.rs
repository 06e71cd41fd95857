//! The options of probabilistic PCA, and its entry points.

use core::ops::ControlFlow;

use hotelling_matrix::{AsMatrix, Real, memory, scan};

use super::{ProbabilisticPca, closed_form, gaps, iteration, surplus};
use crate::em::Gaussian;
use crate::error::check_order;
use crate::frame::Preprocessing;
use crate::options::{SharedOptions, Stopping};
use crate::progress::ignore;
use crate::table::Table;
use crate::{Error, Step, shared_setters};

const DEFAULT_STOPPING: Stopping = Stopping::by_default(10_000, 1e-7);

/// The settings of a fit, from [`ProbabilisticPca::options`].
///
/// The fit maximises the likelihood, so every variance has the divisor m.
#[derive(Debug, Clone)]
#[must_use]
pub struct ProbabilisticOptions {
    shared: SharedOptions,
    em: bool,
}

impl Default for ProbabilisticOptions {
    fn default() -> Self {
        let preprocessing = Preprocessing { ddof: 0, ..Preprocessing::default() };
        Self { shared: SharedOptions { preprocessing, ..SharedOptions::default() }, em: false }
    }
}

impl ProbabilisticOptions {
    shared_setters! {
        /// The default is 2, or 1 if the table has no more.
        components,
        center,
        standardize,
        /// It gives the start of EM on a table without gaps, where every start ends alike.
        seed,
        /// The default is 10,000 for each start.
        max_iterations,
        /// It is the share by which a step of EM changes μ, W or σ. The default is 10⁻⁷.
        tolerance,
    }

    /// Whether to use expectation–maximisation even without gaps, where a closed form exists.
    pub fn em(self, em: bool) -> Self {
        Self { em, ..self }
    }

    /// Fits m rows of d features, in which NaN marks a missing cell.
    ///
    /// The closed form costs what PCA does. A step of EM takes O(mdk) operations, and O(k²) more
    /// for each gap and O(k³) for each row that has one.
    ///
    /// With many gaps the likelihood can have several peaks. EM starts from the PCA of a copy of the
    /// table that has the columns' means in its gaps, and from one to four random models. It keeps
    /// the highest peak that it finds.
    ///
    /// # Errors
    /// If the table has too few rows, a column without any cell, no column that varies, an
    /// infinite cell or a variance out of range; if it has fewer components than asked for; if the
    /// cap is zero or the tolerance is negative or not finite; if it has so few cells that k
    /// components could fit any values; or if EM reaches the default cap.
    pub fn fit<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<ProbabilisticPca<T>, Error> {
        self.fit_observed(x, ignore)
    }

    /// The same as `observe(observer).fit(x)`, which shows each step of EM.
    ///
    /// The objective is the log-likelihood, which from one start never falls by more than rounding.
    /// If the observer breaks, the model is unconverged. The closed form asks as a direct solver does.
    ///
    /// # Errors
    /// Those of `fit`.
    pub fn fit_observed<T: Real>(
        &self,
        x: &impl AsMatrix<T>,
        mut observer: impl FnMut(&Step<'_, T>) -> ControlFlow<()>,
    ) -> Result<ProbabilisticPca<T>, Error> {
        let (x, shared) = (x.as_matrix(), self.shared);
        let stopping = shared.stopping(DEFAULT_STOPPING)?;
        let limit = shared.preprocessing.component_limit(x.rows(), x.columns())?;
        let has_gaps = scan::first_not_finite(x).is_some();
        let center = shared.preprocessing.center;
        let model = if !self.em && !has_gaps {
            let model = closed_form::fit(x, shared, shared.count(limit)?, &mut observer)?;
            surplus::check(x, model.variances.len(), center).and(Ok(model))?
        } else {
            let frame = gaps::frame(x, shared.preprocessing)?;
            let (z, k) = (Table::new(x).standardized(&frame), shared.count(frame.limit)?);
            surplus::check(x, k, center)?;
            // The E step holds a few times dk² numbers, and the start a filled table.
            check_order((Real::sqrt(x.columns() as f64) * k as f64) as usize)?;
            memory::check::<f64>([x.columns(), 3 * k * k + x.rows()])?;
            let start = match has_gaps {
                true => Gaussian::of_filled_pca(&z, &frame, k, shared.seed)?,
                false => Gaussian::random(&frame, k, shared.seed),
            };
            let others = Gaussian::further(&frame, k).take_while(|_| has_gaps);
            iteration::fit(&z, &frame, (start, others), stopping.monitor(&mut observer))?
        };
        // The noise is held at the least normal number, which must be nothing beside the signal.
        if model.noise_variance == T::MIN_POSITIVE
            && model.total_variance * T::EPSILON < T::MIN_POSITIVE
        {
            let column = model.columns.deviations.iter().position(|&deviation| deviation > T::ZERO);
            return Err(Error::Underflow { column: column.unwrap_or(0) });
        }
        Ok(model)
    }
}

crate::observable!(ProbabilisticOptions, ProbabilisticPca);
