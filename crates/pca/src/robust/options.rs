//! The options of robust PCA, and its entry points.

use core::ops::ControlFlow;

use hotelling_matrix::{AsMatrix, Real};

use super::RobustDecomposition;
use super::cells::Cells;
use super::pursuit::Pursuit;
use crate::frame::Preprocessing;
use crate::progress::{Monitor, check_stopping, ignore};
use crate::{Error, Keep, Step};

/// The settings of a fit, from [`RobustPca::options`](super::RobustPca::options).
#[derive(Debug, Clone)]
#[must_use]
pub struct RobustOptions {
    pub(super) components: Option<usize>,
    pub(super) preprocessing: Preprocessing,
    pub(super) seed: u64,
    lambda: Option<f64>,
    max_iterations: usize,
    tolerance: Option<f64>,
}

impl Default for RobustOptions {
    fn default() -> Self {
        Self {
            components: None,
            preprocessing: Preprocessing::default(),
            seed: 0,
            lambda: None,
            max_iterations: 20_000,
            tolerance: None,
        }
    }
}

impl RobustOptions {
    /// How many components the model keeps: by default, the rank found. It does not limit that rank.
    #[doc(alias = "n_components")]
    pub fn components(self, count: usize) -> Self {
        Self { components: Some(count), ..self }
    }

    /// λ, the price of an outlier: by default 1/√max(m, d).
    ///
    /// A larger one gives fewer outliers and a higher rank. Above 1 there are no outliers at all.
    pub fn lambda(self, lambda: f64) -> Self {
        Self { lambda: Some(lambda), ..self }
    }

    /// Whether the model subtracts the means of the low-rank part, as by default.
    ///
    /// The table itself is split as given, unless it is [standardised](Self::standardize).
    pub fn center(self, center: bool) -> Self {
        Self { preprocessing: Preprocessing { center, ..self.preprocessing }, ..self }
    }

    /// Whether to give every column median zero and spread one before the split.
    ///
    /// The spread is 1.4826 times the median distance from the median, which outliers cannot move.
    /// If over half of a column's cells equal its median, it comes from the others. Without
    /// centring, distances are from zero.
    #[doc(alias = "scale")]
    pub fn standardize(self, standardize: bool) -> Self {
        Self { preprocessing: Preprocessing { standardize, ..self.preprocessing }, ..self }
    }

    /// Divides the model's variances by m − `ddof`: 1 by default, or 0.
    pub fn ddof(self, ddof: usize) -> Self {
        Self { preprocessing: Preprocessing { ddof, ..self.preprocessing }, ..self }
    }

    /// The seed of the trial vectors from which singular vectors are found. The default is 0.
    #[doc(alias = "random_state")]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The cap on iterations, by default 20,000. Reaching it shows in the result's `convergence`.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations, ..self }
    }

    /// The relative primal and dual residual at which to stop: by default 10⁻⁶, or 10⁻⁵ for `f32`.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    /// Splits m rows of d features into a low-rank part and outliers. A NaN is a missing cell.
    ///
    /// At a low rank r most iterations take O(mdr) operations, and the others O(md·min(m, d)).
    /// The work is done in `f64`, on four copies of the table.
    ///
    /// # Errors
    /// If the table has too few rows, an infinite cell, a column with no value or one out of range;
    /// if it has fewer components than asked for; or if an option makes no sense.
    pub fn fit<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<RobustDecomposition<T>, Error> {
        self.fit_observed(x, ignore)
    }

    /// Like [`fit`](Self::fit), and shows `observer` each iteration.
    ///
    /// The objective is ‖L‖⁎ + λ‖X − L‖₁. If the observer breaks, the result is unconverged.
    ///
    /// # Errors
    /// Those of `fit`.
    pub fn fit_observed<T: Real>(
        &self,
        x: &impl AsMatrix<T>,
        mut observer: impl FnMut(&Step<'_, T>) -> ControlFlow<()>,
    ) -> Result<RobustDecomposition<T>, Error> {
        let x = x.as_matrix();
        let tolerance = self.tolerance.unwrap_or(if size_of::<T>() == 4 { 1e-5 } else { 1e-6 });
        check_stopping(self.max_iterations, tolerance)?;
        if self.lambda.is_some_and(|lambda| !(lambda > 0.0 && lambda.is_finite())) {
            return Err(Error::InvalidOption {
                name: "lambda",
                requirement: "positive and finite",
            });
        }
        let cells = Cells::new(x, self.preprocessing)?;
        self.components.map_or(Keep::All, Keep::Components).check(cells.limit)?;
        let longer_side = cells.z.rows().max(cells.z.columns());
        let lambda = self.lambda.unwrap_or(1.0 / Real::sqrt(longer_side as f64));
        let monitor = Monitor::new(&mut observer, self.max_iterations, tolerance);
        let solution = Pursuit::new(&cells, lambda, tolerance, self.seed)?.run(monitor)?;
        RobustDecomposition::assemble(self, x, &cells, solution)
    }
}
