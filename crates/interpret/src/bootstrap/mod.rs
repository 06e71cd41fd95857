//! How far another sample could have moved a fit: the bootstrap (Efron 1979).
//!
//! Draw m of the m rows with replacement, fit them, and do that many times. The fits vary around
//! ours about as ours varies around the truth. A draw is only a weight for each row, so no row is
//! repeated. A component has no sign of its own and a rotated one no rank, so each fit is first
//! matched to ours (`estimates.rs`), and then the intervals are read off (`intervals.rs`).

mod estimates;
mod intervals;
#[cfg(feature = "serde")]
mod record;

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::{AsMatrix, MatrixView, Random, Real, memory, scan};
use hotelling_pca::support::{Fitted, check_width, require, rows_that_count};
use hotelling_pca::{Error, Moments};

use crate::RotationMethod;
pub use estimates::{Axes, Estimates};
pub use intervals::Intervals;
#[cfg(feature = "serde")]
pub use record::IntervalsRecord;

/// With fewer, no resample lies outside a 95% interval.
const FEWEST: usize = 40;
/// Leaving out more failures than one in so many would bias the intervals.
const FAILURES: usize = 20;
/// The resamples between two questions to the observer.
const WAVE: usize = 64;

/// One resample of a table.
#[derive(Debug, Clone, Copy)]
pub enum Resample<'a, T> {
    /// Its rows, and how often each was drawn.
    Rows(MatrixView<'a, T>, &'a [T]),
    /// The pairwise moments of a table with gaps.
    Moments(&'a Moments),
}

/// A model that can be fitted again as it was, to a resample.
#[expect(clippy::missing_errors_doc, reason = "they are those of a fit and of a rotation")]
pub trait Refit<T: Real>: Fitted<T> + Sized + Sync {
    /// The same fit to other rows.
    fn refit(&self, resample: Resample<'_, T>) -> Result<Self, Error>;
    /// The numbers that get intervals.
    fn estimates(&self, rotation: Option<RotationMethod>) -> Result<Estimates, Error>;
}

/// 95% intervals for the variances, shares, components and loadings of a PCA or a factor analysis.
///
/// The rows must be independent. The number of threads changes no bit of the result.
///
/// ```
/// use hotelling_interpret::Bootstrap;
/// use hotelling_matrix::{Matrix, Random};
/// use hotelling_pca::Pca;
///
/// let x = Random::new(1).normal_matrix::<f64>(200, 2) * Matrix::from_diagonal(&[3.0, 1.0]);
/// let pca = Pca::options().components(1).fit(&x)?;
/// let intervals = Bootstrap::new(200).intervals(&pca, &x, None)?;
/// let [low, high] = intervals.components.map(|end| end.variances[0]);
/// assert!(low < 9.0 && 9.0 < high);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Bootstrap {
    resamples: usize,
    seed: u64,
    rotation: Option<RotationMethod>,
}

impl Bootstrap {
    /// So many resamples, of which 1,000 are usual and 40 the fewest.
    pub fn new(resamples: usize) -> Self {
        Self { resamples, seed: 0, rotation: None }
    }

    /// The seed of the draws. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives the intervals of the loadings after this rotation.
    pub fn rotation(self, rotation: impl Into<Option<RotationMethod>>) -> Self {
        Self { rotation: rotation.into(), ..self }
    }

    /// The intervals of an unrotated `model`, from the rows and any `weights` that it was fitted
    /// to. Rows with gaps are taken [pairwise](Moments::pairwise).
    ///
    /// Whole weights count as repeated rows. Under any others, each row is one draw.
    ///
    /// # Errors
    /// If the resamples are too few, a weight is unfit, or over a twentieth of the fits fail.
    pub fn intervals<T: Real>(
        &self,
        model: &impl Refit<T>,
        x: &impl AsMatrix<T>,
        weights: Option<&[T]>,
    ) -> Result<Intervals, Error> {
        self.intervals_observed(model, x, weights, |_| ControlFlow::Continue(()))
    }

    /// The same, with an `observer` that is told how many resamples are done, and can stop the work.
    ///
    /// # Errors
    /// Those of [`intervals`](Self::intervals), and [`Error::Stopped`].
    pub fn intervals_observed<T: Real>(
        &self,
        model: &impl Refit<T>,
        x: &impl AsMatrix<T>,
        weights: Option<&[T]>,
        mut observer: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Intervals, Error> {
        let (x, resamples, own) = (x.as_matrix(), self.resamples, model.estimates(self.rotation)?);
        require(resamples >= FEWEST, "the number of resamples", "at least 40")?;
        check_width(x.columns(), model.columns().count())?;
        if let Some(weights) = weights.filter(|weights| weights.len() != x.rows()) {
            return Err(Error::WeightCount { weights: weights.len(), rows: x.rows() });
        }
        let is_unfit = |&weight: &T| weight < T::ZERO || !weight.is_finite();
        if let Some(row) = weights.and_then(|weights| weights.iter().position(is_unfit)) {
            return Err(Error::Weight { row });
        }
        memory::check::<f64>([resamples, model.code_length(), x.columns() + 2, 2])?;
        let has_gaps = scan::first_not_finite(x).is_some();
        let fit = |seed: u64| {
            let drawn = draw(x.rows(), weights, &mut Random::new(seed));
            let refitted = if has_gaps {
                model.refit(Resample::Moments(&Moments::pairwise(&x, Some(&drawn))?))
            } else {
                // The fit would look for gaps again in the rows that were not drawn.
                let (rows, drawn) = rows_that_count(x, &drawn);
                model.refit(Resample::Rows(rows.view(), &drawn))
            };
            Ok::<_, Error>(refitted?.estimates(self.rotation)?.matched_to(&own))
        };

        let (mut seeds, mut fits, mut failures) = (Random::new(self.seed), Vec::new(), 0);
        for done in (0..resamples).step_by(WAVE) {
            if observer(done).is_break() {
                return Err(Error::Stopped);
            }
            let wave = (done..resamples).take(WAVE).map(|_| seeds.uniform().to_bits());
            for outcome in parallel::map(wave, Work::LARGE, fit) {
                match outcome {
                    Ok(estimates) => fits.push(estimates),
                    Err(_) if FAILURES * (failures + 1) <= resamples => failures += 1,
                    Err(Error::ConstantColumn { column }) => {
                        return Err(Error::Resamples { constant: Some(column) });
                    }
                    Err(_) => return Err(Error::Resamples { constant: None }),
                }
            }
        }
        Ok(Intervals::of(&own, &fits, failures))
    }
}

/// How much each of m rows weighs in one resample.
fn draw<T: Real>(m: usize, weights: Option<&[T]>, random: &mut Random) -> Vec<T> {
    let is_count = |weight: &T| weight.to_f64() == libm::floor(weight.to_f64());
    if let Some(counts) = weights.filter(|weights| weights.iter().all(is_count)) {
        // Like the draws of a row that occurs w times, χ²(2w)/2 has the mean and the variance w.
        let mut vary = |w: f64| if w > 0.0 { 0.5 * random.chi_squared(2.0 * w) } else { w };
        return counts.iter().map(|count| T::from_f64(vary(count.to_f64()))).collect();
    }
    let mut drawn = vec![T::ZERO; m];
    for _ in 0..m {
        // Processors round to a signed number sooner.
        let row = (random.uniform() * m as f64) as isize as usize;
        drawn[row] += weights.map_or(T::ONE, |weights| weights[row]);
    }
    drawn
}
