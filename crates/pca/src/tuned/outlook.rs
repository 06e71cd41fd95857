//! Whether an iteration will finish sooner than a direct solver could, judged by its steps so far.
//!
//! Its residual is expected to fall as it has lately, or as the gap under the last wanted value
//! promises if that is faster. A relative gap γ over one block gains a factor (√γ + √(1 + γ))² in
//! each step. To find γ, the values are taken to fall by some power of their rank.

use alloc::vec::Vec;

use hotelling_matrix::Real;

use super::plan::Budget;
use crate::crossovers::TRIAL;

/// The corrected drop is a difference and so uncertain. It is at least this share of what is seen.
const LEAST_SHARE: f64 = 0.25;

/// The steps of one iteration.
#[derive(Debug, Default)]
pub(crate) struct Outlook {
    /// The least residual up to each step.
    residuals: Vec<f64>,
    /// The share by which the last value lay under the middle one.
    drops: Vec<f64>,
}

impl Outlook {
    /// Takes in a step with these Ritz `values`, and the `mean` of so many `others` that follow them.
    pub(crate) fn is_hopeless(
        &mut self,
        budget: &Budget,
        (values, residual): (&[f64], f64),
        (mean, others): (f64, f64),
    ) -> bool {
        let (count, last) = (values.len() as f64, values[values.len() - 1]);
        let least = self.residuals.last().map_or(residual, |least| least.min(residual));
        self.residuals.push(least);
        self.drops.push(1.0 - last / values[(values.len() - 1) / 2]);
        let (now, then) = (self.drops.len(), self.drops.len().div_ceil(2));
        if (now as f64) < (TRIAL * budget.even_steps).max(3.0) || last <= 0.0 {
            return false;
        }
        // In a crowd of eigenvalues, Ritz values lie too far apart by a multiple of 1/steps².
        let [new, old] = [now, then].map(|steps| (steps * steps) as f64);
        let seen = self.drops[now - 1];
        let drop = (new * seen - old * self.drops[then - 1]) / (new - old);
        let drop = drop.max(LEAST_SHARE * seen).min(seen);
        // A gap counts against the spectrum's width, which ends about as far under the mean as above.
        let width = (2.0 * (1.0 - mean / last)).clamp(f64::EPSILON, 1.0);
        let near = -libm::log2(1.0 - drop) / width;
        // Nor can the values fall much faster than takes them to the mean of the rest, halfway along.
        let far = Real::ln(last / mean) / Real::ln(1.0 + 0.5 * others / count);
        let power = if mean > 0.0 { near.min(far).max(0.0) } else { near };

        let gap = libm::pow(1.0 + budget.settings.block as f64 / count, power) - 1.0;
        let lately = Real::ln(self.residuals[then - 1] / least) / (now - then) as f64;
        let rate = lately.max(2.0 * libm::asinh(Real::sqrt(gap)));
        Real::ln(least / budget.settings.tolerance) > rate * budget.even_steps
    }
}

#[cfg(test)]
mod tests {
    use hotelling_eigen::{Lanczos, Settings};
    use hotelling_matrix::{Matrix, Random};

    use super::*;

    /// The steps taken on a diagonal matrix of order 600, and whether they found its ten pairs.
    fn run(value: fn(f64) -> f64, even_steps: f64) -> (usize, bool) {
        let spectrum = Vec::from_iter((1..=600).map(|j| value(f64::from(j))));
        let times =
            |v: &Matrix<f64>| Matrix::from_fn(v.rows(), 600, |i, j| v[(i, j)] * spectrum[j]);
        let settings = Settings::new(10, 8, f64::EPSILON);
        let (is_last_resort, shows_components) = (false, false);
        let budget =
            Budget { settings, max_steps: 99, even_steps, is_last_resort, shows_components };
        let mut lanczos = Lanczos::new(600, settings, Random::new(0)).unwrap();
        let (mut outlook, total) = (Outlook::default(), spectrum.iter().sum::<f64>());
        loop {
            lanczos.step(&times).unwrap();
            let values = lanczos.values();
            let rest = ((total - values.iter().sum::<f64>()) / 590.0, 590.0);
            if outlook.is_hopeless(&budget, (&values, lanczos.residual()), rest)
                || lanczos.is_done()
            {
                return (outlook.drops.len(), lanczos.is_done());
            }
        }
    }

    #[test]
    fn an_iteration_goes_on_under_a_clear_gap() {
        let [power, cliff]: [fn(f64) -> f64; 2] =
            [|j| 1.0 / j, |j| if j <= 10.0 { 5.0 - 0.1 * j } else { 1.0 / j.sqrt() }];
        for value in [power, cliff] {
            let (needed, _) = run(value, f64::INFINITY);
            assert_eq!(run(value, 1.5 * needed as f64), (needed, true));
        }
    }

    /// There the forecast is rough, since the residual falls slowly at first and fast in the end.
    #[test]
    fn in_a_crowd_it_stops_early_unless_it_has_ample_time() {
        let flat = |j: f64| 2.0 - j / 600.0;
        let (needed, _) = run(flat, f64::INFINITY);
        assert_eq!(run(flat, 3.0 * needed as f64), (needed, true));
        let (spent, is_done) = run(flat, 0.5 * needed as f64);
        assert!(!is_done && 8 * spent <= needed, "{spent} of {needed}");
    }
}
