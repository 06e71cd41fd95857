//! Control limits that are measured on rows, and so hold whether or not those are Gaussian.
//!
//! A calibration is a short table: for each of some chances, the T² and the SPE that a new normal row
//! exceeds with that chance. `fitted.rs` gets the statistics of such rows from the fitted ones,
//! `tail.rs` makes the table, and `series.rs` looks at the order of the rows.

mod blocks;
mod fitted;
#[cfg(feature = "serde")]
mod record;
mod series;
mod tail;

use alloc::vec::Vec;

use hotelling_pca::Error;
use libm::log;

pub use blocks::BlockMoments;
pub(crate) use fitted::has_rows_to_hold_out;
#[cfg(feature = "serde")]
pub use record::CalibrationRecord;

use super::Baseline;
use super::baseline::check_confidence;
use series::Series;

/// The control limits of one model at every confidence, as its normal rows gave them.
///
/// ```
/// use hotelling_matrix::Random;
/// use hotelling_interpret::{Calibration, Interpret};
/// use hotelling_pca::Pca;
///
/// // Cubes of Gaussian numbers have far heavier tails than the formulas allow for.
/// let x = Random::new(1).normal_matrix::<f64>(1000, 4).map(|cell| cell * cell * cell);
/// let pca = Pca::options().components(2).fit(&x)?;
/// let [_, q_limit] = Calibration::of_fit(&pca, &x, None)?.limits(0.99)?;
/// assert!(q_limit.unwrap() > 2.0 * pca.baseline().q_limit_for_new_rows(0.99)?.unwrap());
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Calibration {
    pub(crate) basis: Basis,
    pub(crate) rows: u64,
    /// Falling chances, and the T² and the SPE that are exceeded with each. SPE may have none.
    pub(crate) chances: Vec<f64>,
    pub(crate) limits: [Vec<f64>; 2],
    /// The correlation between the alarms of one normal row and the next.
    pub(crate) persistence: f64,
    /// The share of normal rows that move a column which the rows of the fit left constant.
    pub(crate) surprises: f64,
    /// What T² is measured against, unless that is the model's own baseline.
    pub(crate) baseline: Option<Baseline>,
}

/// Where the limits of a [`Calibration`] come from, or why it has none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// Each of five blocks of the fitted rows, judged by a fit to the other four.
    HeldOut,
    /// Many independent fitted rows, with an allowance for the model's leaning towards them.
    Fitted,
    /// Other rows, which were known to be normal.
    Normal,
    /// None: the fitted rows drift so slowly that they do not show how far they can go.
    Drifting,
    /// None: neighbouring rows are alike, and the table is too large to fit five more times.
    Dependent,
    /// None: too few rows are left for a fit once some are held out.
    TooFewRows,
    /// None were measured: the model is from a file of version 1 to 3, whose limits are the formulas
    /// for Gaussian rows.
    Formulas,
}

impl Calibration {
    fn without_limits(basis: Basis) -> Self {
        let (chances, limits) = Default::default();
        Self { basis, rows: 0, chances, limits, persistence: 0.0, surprises: 0.0, baseline: None }
    }

    fn of_series(basis: Basis, series: &Series, surprises: f64) -> Self {
        let reach = if basis == Basis::Normal { 1.0 } else { tail::REACH };
        let chances = tail::chances(reach * (series.effective_rows() + 1.0));
        let limits =
            series.statistics.each_ref().map(|v| tail::limits(v, &series.weights, &chances));
        let (rows, persistence) = (series.places.len() as u64, series.persistence());
        Self { basis, rows, chances, limits, persistence, surprises, baseline: None }
    }

    /// The calibration by normal rows with these `statistics`, T² and SPE, of which so many moved a
    /// column that the model has as constant. The `baseline` is for a model without its own.
    pub(crate) fn of_normal_rows(
        statistics: [Vec<f64>; 2],
        surprises: usize,
        baseline: Option<&Baseline>,
    ) -> Self {
        let rows = statistics[0].len();
        let (places, weights) = ((0..rows as u64).collect(), alloc::vec![1.0; rows]);
        let (series, share) =
            (Series { statistics, places, weights }, surprises as f64 / rows.max(1) as f64);
        let baseline =
            baseline.map(Baseline::whitening).map(|(mean, map)| Baseline::of_whitening(mean, map));
        Self { baseline, ..Self::of_series(Basis::Normal, &series, share) }
    }

    /// Where the limits come from, or why there are none.
    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// The number of rows that they were measured on.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The T² and the SPE under which a new normal row stays, each with the chance `confidence`.
    ///
    /// SPE has none if the model drops nothing, and neither has one if the [`basis`](Self::basis)
    /// says so.
    ///
    /// # Errors
    /// Unless the confidence lies between 0 and 1, and the rows were enough for it.
    pub fn limits(&self, confidence: f64) -> Result<[Option<f64>; 2], Error> {
        check_confidence(confidence)?;
        if !matches!(self.basis, Basis::HeldOut | Basis::Fitted | Basis::Normal) {
            return Ok([None; 2]);
        }
        let chance = 1.0 - confidence;
        let Some(next) = self.chances.iter().position(|&level| tail::is_within(level, chance))
        else {
            let reach = if self.basis == Basis::Normal { 1.0 } else { tail::REACH };
            let needed =
                tail::rows_needed(chance, reach).max((self.rows as usize).saturating_add(1));
            return Err(Error::TooFewRows { rows: self.rows as usize, needed });
        };
        // Between two levels, a limit is linear in the logarithm of the chance.
        let (before, level) = (next.saturating_sub(1), self.chances[next]);
        let is_listed = next == 0 || tail::is_within(chance, level);
        let back =
            if is_listed { 0.0 } else { log(chance / level) / log(self.chances[before] / level) };
        Ok(self
            .limits
            .each_ref()
            .map(|limits| limits.get(next).map(|limit| limit - back * (limit - limits[before]))))
    }
}
