//! Principal component pursuit: minimise ‖L‖⁎ + ℓ‖S‖₁ subject to L + S = X on the observed cells.
//!
//! The nuclear norm ‖L‖⁎, the sum of the singular values, favours a low rank, and ‖S‖₁ favours
//! zeros. With a threshold τ, and U/τ as the multiplier of the constraint, the alternating
//! direction method repeats three steps, each of which has a closed form:
//!
//! ```text
//! L ← X − S + U, with each singular value moved towards zero by τ
//! S ← X − L + U, with each cell moved towards zero by ℓτ
//! U ← U + X − L − S
//! ```
//!
//! The last two say that the new U is X − L + U clipped to ±ℓτ, and that S is what was clipped
//! off. So S need not be stored, and an outlier's size never enters a sum: 10³⁰⁰ is as harmless
//! as 10³. In a missing cell S is free, and U stays zero.
//!
//! L is optimal once U stops moving (the *primal* residual, X − L − S) and S does too (the *dual*
//! residual). The first alone is not enough: see `penalty.rs`.
//!
//! A table that is not plainly of low rank takes thousands of steps. *Over-relaxation* nearly halves
//! their number: the last two steps see L moved on past its new value, away from X − S (Eckstein and
//! Bertsekas 1992). In a tall table, the rows that lag behind also take steps of their own: see `tuned/`.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::vector::{add_multiple, norm, scale};
use hotelling_matrix::{Matrix, Real};

use super::cells::Cells;
use super::penalty::Penalty;
use super::row::RowStep;
use super::shrink::{Search, Shrinker};
use super::tuned::{Rows, SlowRows};
use crate::progress::Monitor;
use crate::{Convergence, Error};

/// The share of ‖L‖ by which rounding alone moves the iterates.
const ROUNDING: f64 = 32.0 * f64::EPSILON;

/// A threshold within this factor of that rounding would hide the dual residual.
const LEAST_THRESHOLD: f64 = 1e3;

/// The first threshold clips cells of over this many times the typical size.
const FIRST_BOUND: f64 = 2.0;

/// How far L is moved on, as a share of its distance from X − S. Any share under 1 converges.
const OVER_RELAXATION: f64 = 0.8;

/// Over-relaxation slows a fit that converges fast, and those have ended after this many steps.
const PLAIN_STEPS: usize = 60;

/// However loose the tolerance, what exceeds this share of the variation counts as there.
const COARSEST_RESOLUTION: f64 = 1e-3;

/// The error is not spread evenly: a cell may hold this many times its share.
const UNEVENNESS: f64 = 100.0;

/// The whole residual hardly sees a small column. So each must also meet this many times the
/// tolerance against its own spread.
const COLUMN_LEEWAY: f64 = 100.0;

/// The iterates, in the units of [`Cells::z`].
pub(super) struct Pursuit<'a> {
    cells: &'a Cells,
    lambda: f64,
    tolerance: f64,
    penalty: Penalty,
    shrinker: Shrinker,
    l: Matrix<f64>,
    u: Matrix<f64>,
    /// X − S + U, from which the next L is made.
    target: Matrix<f64>,
    /// The squares of each row's residuals.
    lags: Vec<f64>,
}

/// Where the pursuit ended.
pub(super) struct Solution {
    /// L, in the units of [`Cells::z`].
    pub(super) low_rank: Matrix<f64>,
    /// A cell of X − L that is smaller than its column's entry here is not known to differ from zero.
    pub(super) resolution: Vec<f64>,
    pub(super) rank: usize,
    pub(super) lambda: f64,
    pub(super) objective: f64,
    pub(super) convergence: Convergence,
}

/// What one iteration achieved. The residuals are relative.
struct Progress {
    objective: f64,
    primal: f64,
    dual: f64,
}

impl<'a> Pursuit<'a> {
    /// Starts from L = 0.
    pub(super) fn new(
        cells: &'a Cells,
        lambda: f64,
        tolerance: f64,
        seed: u64,
    ) -> Result<Self, Error> {
        let (m, d) = cells.z.shape();
        let u = cells.z.map(|x| if x.is_nan() { 0.0 } else { x.clamp(-FIRST_BOUND, FIRST_BOUND) });
        Ok(Self {
            cells,
            lambda,
            tolerance,
            penalty: Penalty::new(FIRST_BOUND / effective(lambda, &cells.z)),
            shrinker: Shrinker::new((m, d), tolerance, seed)?,
            l: Matrix::zeros(m, d),
            target: &u * 2.0,
            u,
            lags: vec![0.0; m],
        })
    }

    pub(super) fn run<T: Real>(mut self, mut monitor: Monitor<'_, T>) -> Result<Solution, Error> {
        let mut slow_rows = SlowRows::new();
        loop {
            let is_slow = monitor.iterations() >= PLAIN_STEPS;
            let relaxation = if is_slow { OVER_RELAXATION } else { 0.0 };
            let mut progress = self.iterate(Search::WarmStart, relaxation)?;
            if progress.primal.max(progress.dual) <= self.tolerance && !self.shrinker.was_full() {
                // A warm start may have missed a singular value, so it cannot have the last word.
                progress = self.iterate(Search::Full, relaxation)?;
            }
            let Progress { objective, primal, dual } = progress;
            let span = self.shrinker.row_space().cast::<T>();
            let span = (span.rows() > 0).then(|| span.view());
            if monitor.step(objective, primal.max(dual), span).is_break() {
                return Ok(self.finish(objective, monitor.finish()?));
            }
            if is_slow {
                let (step, threshold) = (self.row_step(relaxation), self.penalty.threshold);
                let Self { cells, u, target, lags, tolerance, .. } = &mut self;
                let rows = Rows { z: &cells.z, u, target, lags };
                slow_rows.help(monitor.iterations(), rows, step, (threshold, *tolerance))?;
            }
            let weight = slow_rows.primal_weight(monitor.iterations(), primal.max(dual));
            let least = LEAST_THRESHOLD * self.rounding();
            if let Some(factor) = self.penalty.balance(weight * primal, dual, least) {
                // The multiplier U/τ stays as it is.
                add_multiple(self.target.as_mut_slice(), factor - 1.0, self.u.as_slice());
                scale(self.u.as_mut_slice(), factor);
            }
        }
    }

    fn row_step(&self, relaxation: f64) -> RowStep {
        RowStep {
            bound: effective(self.lambda, &self.cells.z) * self.penalty.threshold,
            relaxation,
        }
    }

    fn iterate(&mut self, search: Search, relaxation: f64) -> Result<Progress, Error> {
        let (z, threshold) = (&self.cells.z, self.penalty.threshold);
        self.shrinker.shrink(&self.target, threshold, search, &mut self.l)?;

        let step = self.row_step(relaxation);
        let (mut misfit, mut by_column, mut dual) = (0.0, vec![0.0; z.columns()], 0.0);
        for (i, lag) in self.lags.iter_mut().enumerate() {
            let (u, target) = (self.u.row_mut(i), self.target.row_mut(i));
            let sums = step.take(z.row(i), self.l.row(i), u, target, &mut by_column);
            (misfit, dual, *lag) = (misfit + sums.misfit, dual + sums.dual, sums.squares());
        }

        let beyond_rounding = |square: f64| (Real::sqrt(square) - self.rounding()).max(0.0);
        let columns = by_column.iter().zip(&self.cells.smallness);
        let worst =
            columns.map(|(&square, &small)| beyond_rounding(square) * small).fold(0.0, f64::max);
        let of_column = worst * Real::sqrt(z.columns() as f64) / COLUMN_LEEWAY;
        let primal = beyond_rounding(by_column.iter().sum()).max(of_column);
        let nuclear_norm: f64 = self.shrinker.values().iter().sum();
        Ok(Progress {
            objective: ((nuclear_norm + self.lambda * misfit) * self.cells.unit).min(f64::MAX),
            primal: (primal / self.variation()).min(f64::MAX),
            dual: beyond_rounding(dual) / norm(self.u.as_slice()).max(threshold),
        })
    }

    /// The norm of the table's variation, which neither outliers nor large means inflate.
    fn variation(&self) -> f64 {
        self.cells.spread * Real::sqrt(self.l.as_slice().len() as f64)
    }

    fn rounding(&self) -> f64 {
        ROUNDING * norm(self.shrinker.values())
    }

    fn finish(self, objective: f64, convergence: Convergence) -> Solution {
        let error = |size: f64| self.tolerance.min(COARSEST_RESOLUTION) * size + self.rounding();
        let rank = self.shrinker.values().partition_point(|&value| value > error(self.variation()));
        let of_cell = self.variation().min(UNEVENNESS * self.cells.spread);
        let of_column = |small: &f64| error(of_cell / (small / COLUMN_LEEWAY).max(1.0));
        let resolution = self.cells.smallness.iter().map(of_column).collect();
        Solution { low_rank: self.l, resolution, rank, lambda: self.lambda, objective, convergence }
    }
}

/// An ℓ of moderate size with the same answer: under 1/√(md) it is L = 0, and above 1 it is S = 0.
fn effective(lambda: f64, z: &Matrix<f64>) -> f64 {
    lambda.clamp(0.5 / Real::sqrt(z.as_slice().len() as f64), 2.0)
}
