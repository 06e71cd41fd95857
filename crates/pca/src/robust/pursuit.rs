//! Principal component pursuit: minimise ‖L‖⁎ + λ‖S‖₁ subject to L + S = X on the observed cells.
//!
//! The nuclear norm ‖L‖⁎, the sum of the singular values, favours a low rank, and ‖S‖₁ favours
//! zeros. With a multiplier Y for the constraint, a threshold τ and U = τY, the alternating
//! direction method repeats three steps, each of which has a closed form:
//!
//! ```text
//! L ← X − S + U, with each singular value moved towards zero by τ
//! S ← X − L + U, with each cell moved towards zero by λτ
//! U ← U + X − L − S
//! ```
//!
//! The last two say that the new U is X − L + U clipped to ±λτ, and that S is what was clipped
//! off. So S need not be stored, and an outlier's size never enters a sum: 10³⁰⁰ is as harmless
//! as 10³. In a missing cell S is free, and U stays zero.
//!
//! L is optimal once U stops moving (the *primal* residual, X − L − S) and S does too (the *dual*
//! residual). The first alone is not enough: see `penalty.rs`.

use hotelling_matrix::vector::{add_multiple, norm, scale};
use hotelling_matrix::{Matrix, Real};

use super::cells::Cells;
use super::penalty::Penalty;
use super::shrink::{Search, Shrinker};
use crate::progress::Monitor;
use crate::{Convergence, Error};

/// The share of ‖L‖ by which rounding alone moves the iterates.
const ROUNDING: f64 = 32.0 * f64::EPSILON;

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
}

/// Where the pursuit ended.
pub(super) struct Solution {
    /// L, in the units of [`Cells::z`].
    pub(super) low_rank: Matrix<f64>,
    /// A cell of X − L that is smaller than this is not known to differ from zero.
    pub(super) resolution: f64,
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
    /// Starts from L = 0, with a threshold that clips cells of over twice the typical size.
    pub(super) fn new(
        cells: &'a Cells,
        lambda: f64,
        tolerance: f64,
        seed: u64,
    ) -> Result<Self, Error> {
        let (m, d) = cells.z.shape();
        let u = cells.z.map(|x| if x.is_nan() { 0.0 } else { x.clamp(-2.0, 2.0) });
        Ok(Self {
            cells,
            lambda,
            tolerance,
            penalty: Penalty::new(2.0 / effective(lambda, &cells.z)),
            shrinker: Shrinker::new((m, d), tolerance, seed)?,
            l: Matrix::zeros(m, d),
            target: &u * 2.0,
            u,
        })
    }

    pub(super) fn run<T: Real>(mut self, mut monitor: Monitor<'_, T>) -> Result<Solution, Error> {
        loop {
            let mut progress = self.iterate(Search::Nearby)?;
            if progress.primal.max(progress.dual) <= self.tolerance && !self.shrinker.was_full() {
                // A nearby search may have missed a singular value, so it cannot have the last word.
                progress = self.iterate(Search::Full)?;
            }
            let Progress { objective, primal, dual } = progress;
            let span = self.shrinker.row_space().cast::<T>();
            let span = (span.rows() > 0).then(|| span.view());
            if monitor.step(objective, primal.max(dual), span).is_break() {
                return Ok(self.finish(objective, monitor.convergence()));
            }
            // Near the rounding of L, a threshold would hide the dual residual.
            if let Some(factor) = self.penalty.balance(primal, dual, 1e3 * self.rounding()) {
                // The multiplier Y = U/τ stays as it is.
                add_multiple(self.target.as_mut_slice(), factor - 1.0, self.u.as_slice());
                scale(self.u.as_mut_slice(), factor);
            }
        }
    }

    fn iterate(&mut self, search: Search) -> Result<Progress, Error> {
        let (z, threshold) = (&self.cells.z, self.penalty.threshold);
        self.shrinker.shrink(&self.target, threshold, search, &mut self.l)?;

        let bound = effective(self.lambda, z) * threshold;
        let (mut misfit, mut primal, mut dual) = (0.0, 0.0, 0.0);
        let known = z.as_slice().iter().zip(self.l.as_slice());
        let moving = self.u.as_mut_slice().iter_mut().zip(self.target.as_mut_slice());
        for ((&x, &l), (u, target)) in known.zip(moving) {
            let gap = if x.is_nan() { 0.0 } else { x - l };
            let clipped = (gap + *u).max(-bound).min(bound);
            let (u_step, s_step) = (clipped - *u, *target - clipped - l);
            (*u, *target) = (clipped, l + u_step + clipped);
            misfit += gap.abs();
            primal += u_step * u_step;
            dual += s_step * s_step;
        }

        let beyond_rounding = |square: f64| (Real::sqrt(square) - self.rounding()).max(0.0);
        let nuclear_norm: f64 = self.shrinker.values().iter().sum();
        Ok(Progress {
            objective: ((nuclear_norm + self.lambda * misfit) * self.cells.unit).min(f64::MAX),
            primal: beyond_rounding(primal) / self.variation(),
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
        // However loose the tolerance, what is plainly there counts.
        let error = |size: f64| self.tolerance.min(1e-3) * size + self.rounding();
        let rank = self.shrinker.values().partition_point(|&value| value > error(self.variation()));
        // The error is not spread evenly: a cell may hold a hundred times its share.
        let resolution = error(self.variation().min(100.0 * self.cells.spread));
        Solution { low_rank: self.l, resolution, rank, lambda: self.lambda, objective, convergence }
    }
}

/// A λ of moderate size with the same answer: under 1/√(md) it is L = 0, and above 1 it is S = 0.
fn effective(lambda: f64, z: &Matrix<f64>) -> f64 {
    lambda.clamp(0.5 / Real::sqrt(z.as_slice().len() as f64), 2.0)
}
