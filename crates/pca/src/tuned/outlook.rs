//! Whether an iteration will finish sooner than a direct solver could, judged by its steps so far.
//!
//! Its residual is expected to fall as it has lately, or as the gap under the last wanted value
//! promises if that is faster. A relative gap γ over one block gains a factor (√γ + √(1 + γ))² in
//! each step. To find γ, the values are taken to fall by some power of their rank.

use alloc::vec::Vec;

use hotelling_matrix::Real;

use super::plan::Budget;
use crate::crossovers::TRIAL;
use crate::solvers::Level;

/// The steps of one iteration.
#[derive(Debug, Default)]
pub(crate) struct Outlook {
    /// The least residual up to each step.
    residuals: Vec<f64>,
    /// The share by which the last value lay under the middle one.
    drops: Vec<f64>,
}

impl Outlook {
    /// Takes in a step with these Ritz `values`, and the mean of the `rest` of the spectrum.
    pub(crate) fn is_hopeless(
        &mut self,
        budget: &Budget,
        (values, residual): (&[f64], f64),
        rest: Level,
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
        let drop = (new * self.drops[now - 1] - old * self.drops[then - 1]) / (new - old);
        let near = -libm::log2(1.0 - drop.clamp(0.0, self.drops[now - 1]));
        // Nor can the values fall much faster than takes them to the mean of the rest, halfway along.
        let far = Real::ln(last / rest.variance) / Real::ln(1.0 + 0.5 * rest.count / count);
        let power = if rest.variance > 0.0 { near.min(far).max(0.0) } else { near };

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
            let rest =
                Level { variance: (total - values.iter().sum::<f64>()) / 590.0, count: 590.0 };
            if outlook.is_hopeless(&budget, (&values, lanczos.residual()), rest)
                || lanczos.is_done()
            {
                return (outlook.drops.len(), lanczos.is_done());
            }
        }
    }

    #[test]
    fn an_iteration_stops_early_if_and_only_if_it_would_take_too_long() {
        let spectra: [fn(f64) -> f64; 3] = [
            |j| 2.0 - j / 600.0,
            |j| 1.0 / j,
            |j| if j <= 10.0 { 5.0 - 0.1 * j } else { 1.0 / j.sqrt() },
        ];
        for value in spectra {
            let (needed, is_done) = run(value, f64::INFINITY);
            assert!(is_done && run(value, 2.0 * needed as f64) == (needed, true));
        }
        let (needed, _) = run(spectra[0], f64::INFINITY);
        let (spent, is_done) = run(spectra[0], 0.5 * needed as f64);
        assert!(!is_done && 8 * spent <= needed, "{spent} of {needed}");
    }
}
