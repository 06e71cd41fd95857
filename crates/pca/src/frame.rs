//! The origin and the units in which a table is analysed.
//!
//! There are three sets of units. The caller's table is in *its own*. Subtracting the mean and
//! dividing by the scale gives the *model's*, in which variances are reported. A last constant
//! factor gives the *solvers'*, where the widest column has a spread near 1, so that nothing
//! overflows and every tolerance can be relative.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{Real, power_of_two_below};

use crate::Error;
use crate::location::{Location, in_units};
use crate::tally::Tally;

/// What is done to the columns before a fit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Preprocessing {
    /// Whether to subtract the means.
    pub center: bool,
    /// Whether to give every column variance one.
    pub standardize: bool,
    /// Variances are divided by m − ddof.
    pub ddof: usize,
}

impl Default for Preprocessing {
    fn default() -> Self {
        Self { center: true, standardize: false, ddof: 1 }
    }
}

impl Preprocessing {
    /// How many components a table of this shape has. Centring takes one dimension from the rows.
    ///
    /// # Errors
    /// If it has none, or `ddof` is neither 0 nor 1.
    pub fn component_limit(self, rows: usize, columns: usize) -> Result<usize, Error> {
        if self.ddof > 1 {
            return Err(Error::InvalidOption { name: "ddof", requirement: "0 or 1" });
        }
        let needed = 1 + usize::from(self.center).max(self.ddof);
        match (rows < needed, columns) {
            (_, 0) => Err(Error::NoColumns),
            (true, _) => Err(Error::TooFewRows { rows, needed }),
            (false, _) => Ok(columns.min(rows - usize::from(self.center))),
        }
    }
}

/// A solver disturbs a cell by about this many units in the last place of its column's spread.
const SOLVER_ULPS: f64 = 16.0;

/// A table's means and scales.
#[derive(Debug, Clone)]
pub struct Frame {
    /// What was asked for.
    pub preprocessing: Preprocessing,
    /// The rows.
    pub tally: Tally,
    /// The most components that the table's shape allows.
    pub limit: usize,
    /// What is subtracted from each column: zeros if there is no centring.
    pub mean: Vec<f64>,
    pub(crate) remainder: Vec<f64>,
    /// What each column is then divided by in the model: ones if there is no standardising.
    pub scale: Vec<f64>,
    /// What each column is multiplied by instead for the solvers: zero if it is constant.
    pub factors: Vec<f64>,
    /// Each column's root mean square for the solvers, with divisor m.
    pub spreads: Vec<f64>,
    /// The columns that are not constant.
    pub varying: Vec<usize>,
    /// Turns a root mean square for the solvers into a standard deviation in the model.
    pub deviation_unit: f64,
    /// The ε of the data or of the model, whichever is coarser.
    pub epsilon: f64,
}

impl Frame {
    /// `variances` have divisor m and are in the location's units. They were summed in numbers of
    /// the given `epsilon`, and the model will hold `T`s.
    pub(crate) fn new<T: Real>(
        location: &Location,
        variances: impl Iterator<Item = f64>,
        epsilon: f64,
        preprocessing: Preprocessing,
    ) -> Result<Self, Error> {
        let Preprocessing { center, standardize, ddof } = preprocessing;
        let Location { tally, ref mean, ref remainder, ref units } = *location;
        let limit = preprocessing
            .component_limit(usize::try_from(tally.rows).unwrap_or(usize::MAX), mean.len())?;
        let tally = tally.for_fit(ddof)?;
        let correction = Real::sqrt(tally.weight / (tally.weight - ddof as f64));
        let mut spreads: Vec<f64> =
            variances.zip(units).map(|(variance, unit)| Real::sqrt(variance) * unit).collect();
        if !center {
            spreads
                .iter_mut()
                .zip(mean)
                .for_each(|(spread, &mean)| *spread = Real::hypot(*spread, mean));
        }
        let varying: Vec<usize> = (0..spreads.len()).filter(|&j| spreads[j] > 0.0).collect();
        let widest = varying
            .iter()
            .copied()
            .max_by(|&i, &j| spreads[i].total_cmp(&spreads[j]))
            .ok_or(Error::NoVariance)?;
        for (&spread, &unit) in spreads.iter().zip(units) {
            check_weighted_spread(
                if standardize { spread } else { spreads[widest] },
                unit,
                epsilon,
            )?;
        }

        let unit = power_of_two_below(spreads[widest]);
        let divisor = |spread: f64| if standardize || spread == 0.0 { spread } else { unit };
        let factors: Vec<f64> =
            spreads.iter().map(|&spread| in_units(1.0, divisor(spread))).collect();
        let scale = spreads
            .iter()
            .map(|&spread| if standardize && spread > 0.0 { spread * correction } else { 1.0 })
            .collect();
        spreads.iter_mut().for_each(|spread| *spread = in_units(*spread, divisor(*spread)));
        let origin =
            |values: &[f64]| if center { values.to_vec() } else { vec![0.0; values.len()] };
        let deviation_unit = if standardize { 1.0 } else { unit * correction };
        let (mean, remainder) = (origin(mean), origin(remainder));
        let frame = Self {
            preprocessing,
            tally,
            limit,
            mean,
            remainder,
            scale,
            factors,
            spreads,
            varying,
            deviation_unit,
            epsilon: epsilon.max(T::EPSILON.to_f64()),
        };
        frame.check_range::<T>(widest)?;
        Ok(frame)
    }

    /// Makes sure that a `T` holds each scale and the total variance with all their digits.
    fn check_range<T: Real>(&self, widest: usize) -> Result<(), Error> {
        let (least, most) = (T::MIN_POSITIVE.to_f64(), 1.0 / T::MIN_POSITIVE.to_f64());
        let check = |(column, value): (usize, f64)| match value {
            _ if value < least => Err(Error::Underflow { column }),
            _ if value <= most => Ok(()),
            _ => Err(Error::Overflow { column }),
        };
        self.scale.iter().copied().enumerate().try_for_each(check)?;
        check((widest, self.model_variance(self.total_variance())))?;
        let too_far = self.mean.iter().position(|mean| mean.abs() > T::MAX.to_f64());
        too_far.map_or(Ok(()), |column| Err(Error::Overflow { column }))
    }

    /// The spreads of the columns that vary.
    pub(crate) fn varying_spreads(&self) -> Vec<f64> {
        self.varying.iter().map(|&j| self.spreads[j]).collect()
    }

    /// The same origin, with a further power of two that brings each column's spread near 1.
    pub(crate) fn balanced<T: Real>(&self) -> Self {
        let (mut balanced, most) = (self.clone(), 1.0 / T::MIN_POSITIVE.to_f64());
        for &j in &self.varying {
            let unit =
                power_of_two_below(self.spreads[j].max(2.0 * self.factors[j] / most).min(1.0));
            balanced.factors[j] /= unit;
            balanced.spreads[j] /= unit;
        }
        balanced
    }

    /// The trace of the solvers' covariance matrix.
    pub fn total_variance(&self) -> f64 {
        self.spreads.iter().map(|spread| spread * spread).sum()
    }

    /// Turns a mean square for the solvers into a variance in the model.
    pub fn model_variance(&self, variance: f64) -> f64 {
        variance * self.deviation_unit * self.deviation_unit
    }

    /// Each column's standard deviation in the model.
    pub fn deviations<T: Real>(&self) -> Vec<T> {
        // A column that varies must not look constant because its deviation underflows.
        let deviation = |(&spread, &factor): (&f64, &f64)| match factor {
            0.0 => T::ZERO,
            _ => T::from_f64(spread * self.deviation_unit).max(T::MIN_POSITIVE),
        };
        self.spreads.iter().zip(&self.factors).map(deviation).collect()
    }

    /// The variance along a unit `direction` that the rounding of the table's cells could cause.
    pub(crate) fn rounding_variance(&self, direction: &[f64], epsilon: f64) -> f64 {
        // A cell is off by up to half a unit in its last place, and a solver adds a few more.
        let solver_ulps = SOLVER_ULPS + Real::sqrt(self.varying.len() as f64);
        let cells = direction.iter().zip(&self.spreads).zip(self.mean.iter().zip(&self.factors));
        let errors = cells.map(|((u, spread), (mean, factor))| {
            u * epsilon * (solver_ulps * spread + 0.5 * mean.abs() * factor)
        });
        // Noise in a wide table gathers in its few directions.
        errors.map(|error| error * error).sum::<f64>()
            * (1.0 + self.varying.len() as f64 / self.tally.rows as f64)
    }
}

/// Refuses a spread so far under a column's range that its squares underflowed, as only weights cause.
fn check_weighted_spread(spread: f64, unit: f64, epsilon: f64) -> Result<(), Error> {
    let least = if epsilon > f64::EPSILON { f32::MIN_POSITIVE.into() } else { f64::MIN_POSITIVE };
    if spread >= unit * Real::sqrt(least / epsilon) {
        return Ok(());
    }
    Err(Error::UnequalWeights)
}
