//! The options of robust PCA, and its entry points.

use core::ops::ControlFlow;

use hotelling_matrix::{AsMatrix, Real, memory};

use super::RobustDecomposition;
use super::cells::Cells;
use super::pursuit::Pursuit;
use crate::options::{SharedOptions, Stopping, require};
use crate::progress::ignore;
use crate::{Error, Step, shared_setters};

/// The cells, the two parts and the multiplier, with their earlier values and the singular vectors.
const TABLES_HELD: usize = 9;

/// The settings of a fit, from [`RobustPca::options`](super::RobustPca::options).
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct RobustOptions {
    shared: SharedOptions,
    lambda: Option<f64>,
}

impl RobustOptions {
    shared_setters! {
        /// The default is the rank found, and it does not limit that rank.
        components,
        /// The means are those of the low-rank part. The table itself is split as given, unless it
        /// is [standardised](Self::standardize).
        center,
        /// The columns then get median zero before the split. The spread is 1.4826 times the median
        /// distance from the median, which outliers cannot move. If over half of a column's cells
        /// equal its median, it comes from the others. Without centring, distances are from zero.
        standardize,
        ddof,
        /// It gives the trial vectors from which singular vectors are found.
        seed,
        /// The default is 20,000.
        max_iterations,
        /// It is the larger of the relative primal and dual residuals, and a hundredth of any
        /// column's primal residual against its own spread. The default is 10⁻⁶, or 10⁻⁵ for `f32`.
        tolerance,
    }

    /// ℓ, the price of an outlier: by default 1/√(p·max(m, d)), where a share p of the cells is
    /// observed (Candès, Li, Ma and Wright 2011, theorem 1.2).
    ///
    /// A larger one gives fewer outliers and a higher rank. Above 1 there are no outliers at all.
    pub fn lambda(self, lambda: f64) -> Self {
        Self { lambda: Some(lambda), ..self }
    }

    /// Splits m rows of d features into a low-rank part and outliers. A NaN is a missing cell.
    ///
    /// At a low rank r most iterations take O(mdr) operations, and the others O(md·min(m, d)).
    /// The work is done in `f64`, on four copies of the table.
    ///
    /// # Errors
    /// If the table has too few rows, an infinite cell, a column with no value or one out of range;
    /// if it has fewer components than asked for; if an option makes no sense; or if it reaches the
    /// default cap.
    pub fn fit<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<RobustDecomposition<T>, Error> {
        self.fit_observed(x, ignore)
    }

    /// The same as `observe(observer).fit(x)`, which shows each iteration.
    ///
    /// The objective is ‖L‖⁎ + ℓ‖X − L‖₁. If the observer breaks, the result is unconverged.
    ///
    /// # Errors
    /// Those of `fit`.
    pub fn fit_observed<T: Real>(
        &self,
        x: &impl AsMatrix<T>,
        mut observer: impl FnMut(&Step<'_, T>) -> ControlFlow<()>,
    ) -> Result<RobustDecomposition<T>, Error> {
        let x = x.as_matrix();
        let stopping = self.shared.stopping(default_stopping::<T>())?;
        let is_price = |lambda: f64| lambda > 0.0 && lambda.is_finite();
        require(self.lambda.is_none_or(is_price), "lambda", "positive and finite")?;
        memory::check::<f64>([x.rows(), x.columns(), TABLES_HELD])?;
        let cells = Cells::new(x, self.shared.preprocessing)?;
        self.shared.count(cells.limit)?;
        let lambda = self.lambda.unwrap_or_else(|| cells.default_lambda());
        let pursuit = Pursuit::new(&cells, lambda, stopping.tolerance, self.shared.seed)?;
        let solution = pursuit.run(stopping.monitor(&mut observer))?;
        RobustDecomposition::assemble(self.shared, x, &cells, solution)
    }
}

crate::observable!(RobustOptions, RobustDecomposition);

/// Cells in `f32` have seven digits, so their residuals cannot be as small.
fn default_stopping<T: Real>() -> Stopping {
    let is_single = T::EPSILON.to_f64() > f64::EPSILON;
    Stopping::by_default(20_000, if is_single { 1e-5 } else { 1e-6 })
}
