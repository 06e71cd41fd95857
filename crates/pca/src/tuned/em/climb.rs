//! The iteration around EM: how it is hastened, and when it ends.
//!
//! EM turns W towards the leading directions at the rate λₖ₊₁/λₖ, which can be 0.999. So each
//! step first tries to go further the way that the last one went, with Nesterov's momentum, and
//! falls back on the plain step if the likelihood would fall.

use alloc::vec::Vec;

use hotelling_eigen::Svd;
use hotelling_matrix::vector::{dot, norm, scale};
use hotelling_matrix::{Matrix, Real};

use super::Expected;
use crate::Error;
use crate::em::Gaussian;
use crate::frame::Frame;
use crate::progress::Monitor;
use crate::table::Standardized;
use crate::tuned::momentum::Momentum;

/// A row of W that is shorter than this share of σ grows too slowly to be seen.
const SHORTEST_ROW: f64 = 1e-3;

/// Changes are measured against no smaller a deviation than this, or rounding would count as one.
const LEAST_DEVIATION: f64 = 1e-6;

/// Each cell's term of the log-likelihood is rounded a few times, by this share in all.
const ROUNDING: f64 = 16.0 * f64::EPSILON;

/// The log-likelihood and the model at which the monitor stops EM from `model`.
///
/// σ stays at `least` or above.
pub(crate) fn climb<T: Real>(
    z: &Standardized<'_, T>,
    frame: &Frame,
    (mut model, least): (Gaussian, f64),
    monitor: &mut Monitor<'_, T>,
) -> Result<(f64, Gaussian), Error> {
    let expect = |model: &Gaussian| Expected::new(model, z, frame);
    let mut sums = expect(&model)?;
    let (mut previous, mut momentum) = (model.clone(), Momentum::default());
    loop {
        let mut plain = sums.maximize(&model, frame.preprocessing.center)?;
        plain.sigma = plain.sigma.max(least);
        let residual = model.relative_change(&plain);
        if !plain.continues(&model, &previous) {
            momentum.restart();
        }
        let rotation = Svd::new(&plain.w)?.left_vectors().clone();
        (plain, previous) = (plain.rotated(&rotation), previous.rotated(&rotation));

        let extrapolated = plain.extrapolated(&previous, momentum.share(), least);
        let extrapolated_sums = expect(&extrapolated)?;
        if is_no_worse(&extrapolated_sums, &sums) {
            (model, sums) = (extrapolated, extrapolated_sums);
            momentum.advance();
        } else {
            (model, sums) = (plain.clone(), expect(&plain)?);
            momentum.restart();
        }
        previous = plain;

        let log_likelihood = sums.log_likelihood() - sums.cells() * Real::ln(frame.deviation_unit);
        if monitor.step(log_likelihood, residual, Some(model.w.cast().view())).is_break() {
            return Ok((log_likelihood, model));
        }
    }
}

fn is_no_worse(new: &Expected, old: &Expected) -> bool {
    let rounding = ROUNDING * (old.cells() + old.log_likelihood().abs());
    new.log_likelihood() >= old.log_likelihood() - rounding
}

impl Gaussian {
    /// The same distribution, with its codes rotated. Orthogonal rows keep M well conditioned.
    fn rotated(self, rotation: &Matrix<f64>) -> Self {
        Self { w: rotation * &self.w, ..self }
    }

    /// The largest change of σ, μ or a row of W, each against the deviation that goes with it.
    fn relative_change(&self, next: &Self) -> f64 {
        let (noise, moves) = (self.sigma + LEAST_DEVIATION, &next.w - &self.w);
        let shift = Vec::from_iter(next.mean.iter().zip(&self.mean).map(|(new, old)| new - old));
        let of_noise = (next.sigma - self.sigma).abs() / noise;
        let of_mean = norm(&shift) / (noise * Real::sqrt(shift.len() as f64));
        let rows = moves.iter_rows().zip(self.w.iter_rows());
        rows.map(|(moved, w)| norm(moved) / (norm(w) + noise)).fold(of_noise.max(of_mean), f64::max)
    }

    /// Whether the step here from `start` goes the way that this model has come from `previous`.
    fn continues(&self, start: &Self, previous: &Self) -> bool {
        dot((&self.w - &start.w).as_slice(), (&self.w - &previous.w).as_slice()) > 0.0
    }

    /// Goes on by `momentum` times the way from `previous`, and lengthens rows of W that vanish.
    ///
    /// While σ is still too large, it shrinks the rows of small components almost to nothing. That
    /// is a saddle of the likelihood, where the iteration would seem to have converged.
    fn extrapolated(&self, previous: &Self, momentum: f64, least: f64) -> Self {
        let means = self.mean.iter().zip(&previous.mean);
        let mean = means.map(|(new, old)| new + momentum * (new - old)).collect();
        let mut w = (&self.w - &previous.w) * momentum + &self.w;
        for row in w.iter_rows_mut().filter(|_| self.sigma > least) {
            let (length, wanted) = (norm(row), SHORTEST_ROW * self.sigma);
            if (f64::MIN_POSITIVE..wanted).contains(&length) {
                scale(row, wanted / length);
            }
        }
        let sigma = self.sigma * Real::powf(self.sigma / previous.sigma, momentum);
        Self { mean, w, sigma: sigma.max(least) }
    }
}
