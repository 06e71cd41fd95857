//! New rows against a model of normal ones: T², SPE, an alarm, and the feature to blame.
//!
//! `judge.rs` takes a batch of rows. `blame.rs` finds the feature under a linear model, and
//! `curved.rs` under the others.

mod blame;
mod calibrator;
mod curved;
mod judge;
mod subject;
mod verdict;

use alloc::vec::Vec;

use hotelling_matrix::Real;
use hotelling_pca::Error;
use hotelling_pca::support::Fitted;

pub use calibrator::Calibrator;
pub use verdict::Verdict;

use crate::calibration::has_rows_to_hold_out;
use crate::{Baseline, Basis, Calibration};
use blame::Quadratics;
use subject::Subject;

/// A feature is overlooked if a shift by its own standard deviation adds less than this to the
/// weighted sum of T² and SPE. A standardised model gives a feature three times as much, or more.
const OVERLOOKED: f64 = 0.1;
/// The same for a model that is not linear: a variance under this share of the average one.
const DWARFED: f64 = 1e-3;
/// Scaling is no cure for a feature that has this share of the average variance already.
const COMPARABLE: f64 = 0.1;

/// A model with its control limits, ready to judge rows.
#[derive(Debug, Clone)]
pub struct Monitor<'a, T> {
    model: &'a dyn Subject<T>,
    baseline: Baseline,
    confidence: f64,
    limits: [Option<f64>; 2],
    calibration: Option<&'a Calibration>,
    /// The constant features, if a row that moves one raises an alarm.
    constants: Vec<usize>,
    quadratics: Option<Quadratics>,
}

impl<'a, T: Real> Monitor<'a, T> {
    /// Sets the limits that a normal row stays under, each with the chance `confidence`.
    ///
    /// The `model` is a fitted one of any kind.
    ///
    /// The limits are those of the `calibration`. A PCA of too few rows to give one gets the
    /// formulas for Gaussian rows: that is under 20 rows, or under five for each three components.
    /// So does one whose file had no other limits ([`Basis::Formulas`]).
    ///
    /// # Errors
    /// [`Error::NoLimits`] if neither gives a limit, and those of [`Calibration::limits`].
    pub fn new(
        model: &'a impl Fitted<T>,
        calibration: Option<&'a Calibration>,
        confidence: f64,
    ) -> Result<Self, Error> {
        let has_few_rows = model.as_pca().is_some_and(|pca| !has_rows_to_hold_out(pca));
        let by_formulas = match calibration.map(Calibration::basis) {
            Some(Basis::TooFewRows) | None => has_few_rows,
            Some(basis) => basis == Basis::Formulas,
        };
        let calibration = calibration.filter(|_| !by_formulas);
        let baseline =
            calibration.and_then(|it| it.baseline.clone()).or_else(|| Baseline::recorded_by(model));
        let baseline = baseline.ok_or(Error::NoLimits)?;
        let limits = match calibration {
            Some(calibration) => calibration.limits(confidence)?,
            None if by_formulas => [
                baseline.t2_limit_for_new_rows(confidence)?,
                baseline.q_limit_for_new_rows(confidence)?,
            ],
            None => [None; 2],
        };
        if limits == [None; 2] {
            return Err(Error::NoLimits);
        }
        let mut constants = model.features().constant();
        constants.retain(|_| calibration.map_or(0.0, |it| it.surprises) <= 1.0 - confidence);
        let quadratics = model.as_linear().map(|map| Quadratics::new(map, &baseline, limits));
        let quadratics = quadratics.transpose()?;
        Ok(Self { model, baseline, confidence, limits, calibration, constants, quadratics })
    }

    /// The limits of T² and of SPE. SPE has none if the model drops nothing.
    pub fn limits(&self) -> [Option<f64>; 2] {
        self.limits
    }

    /// What the limits come from, unless that is the formulas.
    pub fn calibration(&self) -> Option<&'a Calibration> {
        self.calibration
    }

    /// The features that were constant in the fit, and raise an alarm when they move. There are
    /// none if normal rows move such features more often than the confidence allows.
    pub fn watched_constants(&self) -> &[usize] {
        &self.constants
    }

    /// The features whose faults the model would miss, since others have far larger units.
    pub fn overlooked_features(&self) -> Vec<usize> {
        let deviations = self.model.features().deviations.iter().map(|x| x.to_f64());
        let variances = Vec::from_iter(deviations.map(|deviation| deviation * deviation));
        let average = variances.iter().sum::<f64>() / variances.len() as f64;
        let is_overlooked = |&j: &usize| match &self.quadratics {
            Some(all) => {
                variances[j] * all.sensitivity(j) < OVERLOOKED
                    && variances[j] < COMPARABLE * average
            }
            None => variances[j] < DWARFED * average,
        };
        (0..variances.len()).filter(|&j| variances[j] > 0.0).filter(is_overlooked).collect()
    }

    /// The share of normal rows that raise an alarm.
    pub fn false_alarm_rate(&self) -> f64 {
        1.0 - self.limits.iter().flatten().map(|_| self.confidence).product::<f64>()
    }

    /// About the chance that so many normal `rows` hold a run of at least `length` alarms.
    ///
    /// The alarms are taken for a Markov chain, which persists as those of the calibration did. It
    /// is the expected number of such runs, and so too large when it nears 1.
    pub fn chance_of_run(&self, length: u64, rows: u64) -> f64 {
        let (rate, persistence) =
            (self.false_alarm_rate(), self.calibration.map_or(0.0, |it| it.persistence));
        let Some(later_starts) = rows.checked_sub(length) else { return 0.0 };
        let goes_on = rate + (1.0 - rate) * persistence;
        let starts = rate * (1.0 + later_starts as f64 * (1.0 - goes_on));
        (starts * libm::pow(goes_on, length as f64 - 1.0)).min(1.0)
    }
}
