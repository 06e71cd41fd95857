//! EM as a large or a nearly noiseless table needs it, and the choice between that and `em.rs`.
//!
//! `posterior.rs` is the E step for blocks of rows, `expectations.rs` the M step from sums over
//! them, and `climb.rs` makes fewer steps do.

mod climb;
mod expectations;
mod posterior;

use alloc::vec::Vec;

use hotelling_matrix::vector::{add_multiple, dot};
use hotelling_matrix::{Cholesky, Matrix, Real};

pub(crate) use climb::climb;
pub(crate) use posterior::{Inference, Posteriors};

use self::expectations::{Expectations, expect};
use crate::Error;
use crate::crossovers::{PLAIN_EM_CELLS, PLAIN_EM_NOISE};
use crate::em::{self, Gaussian, Posterior};
use crate::frame::Frame;
use crate::table::Standardized;

/// The result of an E step.
enum Expected {
    /// The rows that have a cell, and their posteriors.
    Plain(Matrix<f64>, Vec<Posterior>),
    Tuned(Expectations),
}

impl Expected {
    fn new<T: Real>(
        model: &Gaussian,
        z: &Standardized<'_, T>,
        frame: &Frame,
    ) -> Result<Self, Error> {
        let ((m, d), w) = (z.shape(), model.w.as_slice());
        let is_noisy =
            model.sigma * model.sigma >= PLAIN_EM_NOISE * dot(w, w).max(frame.total_variance());
        if !(m.saturating_mul(d) <= PLAIN_EM_CELLS && frame.preprocessing.center && is_noisy) {
            return Ok(Self::Tuned(expect(model, z)));
        }
        let x = z.operand().to_matrix().cast::<f64>();
        let has_cell = |&i: &usize| x.row(i).iter().any(|cell| !cell.is_nan());
        let x = x.select_rows(&Vec::from_iter((0..m).filter(has_cell)));
        let posteriors =
            x.iter_rows().map(|x| em::posterior(model, x)).collect::<Result<_, _>>()?;
        Ok(Self::Plain(x, posteriors))
    }

    fn log_likelihood(&self) -> f64 {
        match self {
            Self::Plain(_, posteriors) => posteriors.iter().map(|row| row.log_likelihood).sum(),
            Self::Tuned(sums) => sums.log_likelihood,
        }
    }

    /// The number of cells present.
    fn cells(&self) -> f64 {
        match self {
            Self::Plain(x, _) => x.as_slice().iter().filter(|cell| !cell.is_nan()).count() as f64,
            Self::Tuned(sums) => sums.cells,
        }
    }

    /// The M step from `model`, with parameter expansion (Liu, Rubin and Wu 1998).
    ///
    /// Alone, the M step corrects the *lengths* of W's rows ever more slowly as the noise falls. So
    /// the codes' own mean a and covariance LLᵀ are fitted too: μ + Wᵀa and LᵀW suit standard codes.
    fn maximize(&self, model: &Gaussian, center: bool) -> Result<Gaussian, Error> {
        let (mut next, (a, covariance)) = match self {
            Self::Plain(x, posteriors) => (em::maximize(x, posteriors)?, of_codes(posteriors)),
            Self::Tuned(sums) => (sums.maximize(model, center)?, sums.of_codes(center)),
        };
        // The step is sound without the expansion too.
        let Ok(cholesky) = Cholesky::new(&covariance) else { return Ok(next) };
        a.iter().zip(next.w.iter_rows()).for_each(|(&a, w)| add_multiple(&mut next.mean, a, w));
        Ok(Gaussian { w: cholesky.l().transposed() * &next.w, ..next })
    }
}

/// The mean and the covariance of all the codes.
fn of_codes(posteriors: &[Posterior]) -> (Vec<f64>, Matrix<f64>) {
    let (m, k) = (posteriors.len() as f64, posteriors[0].y.len());
    let a = Vec::from_iter((0..k).map(|i| posteriors.iter().map(|row| row.y[i]).sum::<f64>() / m));
    let covariance = Matrix::from_fn(k, k, |i, j| {
        let term = |Posterior { y, p, .. }: &Posterior| (y[i] - a[i]) * (y[j] - a[j]) + p[(i, j)];
        posteriors.iter().map(term).sum::<f64>() / m
    });
    (a, covariance)
}

#[cfg(test)]
mod tests {
    use hotelling_matrix::Random;

    use super::*;
    use crate::frame::Preprocessing;
    use crate::table::Table;

    /// Runs `job` on a random table, whose first row is empty and whose others lack every fifth cell.
    fn with_gaps(rows: usize, seed: u64, job: impl FnOnce(&Standardized<'_, f64>, &Frame)) {
        let full = Random::new(seed).normal_matrix::<f64>(rows, 4);
        let frame = Table::new(full.view()).frame(Preprocessing::default()).unwrap();
        let is_gap = |i, j| i == 0 || (4 * i + j) % 5 == 0;
        let x = Matrix::from_fn(rows, 4, |i, j| if is_gap(i, j) { f64::NAN } else { full[(i, j)] });
        job(&Table::new(x.view()).standardized(&frame), &frame);
    }

    fn model(k: usize, sigma: f64) -> Gaussian {
        Gaussian {
            mean: Vec::from([0.3, -0.2, 0.0, 0.1]),
            w: Random::new(9).normal_matrix(k, 4),
            sigma,
        }
    }

    #[test]
    fn the_plain_step_is_the_tuned_one() {
        for k in 1..=4 {
            with_gaps(PLAIN_EM_CELLS / 4, k as u64, |z, frame| {
                let start = model(k, 0.5);
                let plain = Expected::new(&start, z, frame).unwrap();
                assert!(matches!(plain, Expected::Plain(..)));
                let tuned = Expected::Tuned(expect(&start, z));
                assert_eq!(plain.cells(), tuned.cells());
                assert!((plain.log_likelihood() / tuned.log_likelihood() - 1.0).abs() < 1e-13);

                // The tuned step is damped by 10⁻¹⁰.
                let [plain, tuned] = [plain, tuned].map(|e| e.maximize(&start, true).unwrap());
                assert!((&plain.w - &tuned.w).norm() < 1e-8);
                assert!(plain.mean.iter().zip(&tuned.mean).all(|(a, b)| (a - b).abs() < 1e-8));
                assert!((plain.sigma - tuned.sigma).abs() < 1e-8);
            });
        }
    }

    #[test]
    fn a_larger_table_or_a_faint_noise_takes_the_tuned_step() {
        for (rows, sigma) in [(PLAIN_EM_CELLS / 4 + 1, 0.5), (PLAIN_EM_CELLS / 4, 1e-3)] {
            with_gaps(rows, 0, |z, frame| {
                assert!(matches!(
                    Expected::new(&model(2, sigma), z, frame),
                    Ok(Expected::Tuned(_))
                ));
            });
        }
    }
}
