//! How many rows there are, when they do not all weigh the same.
//!
//! A weight counts as so many repeated rows, so variances are divided by the total weight, less
//! `ddof`. How well they are known is another matter. A weighted mean is as uncertain as a plain
//! mean of (Σw)²/Σw² rows, which is the *effective* number (Kish 1965).

use hotelling_matrix::Real;

use crate::Error;

/// Under this total weight, taking one away raises every variance by more than a ninth.
const SMALL_TOTAL: f64 = 10.0;
/// Weights that average less than this do not count rows.
const SMALL_WEIGHT: f64 = 0.25;
/// An effective number that is within this share of the rows differs from them only by rounding.
const ROUNDING: f64 = 1e-9;

/// The rows of positive weight.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tally {
    /// Their number.
    pub rows: u64,
    /// The sum of their weights.
    pub weight: f64,
    /// Between 1 and `rows`, which it equals if the weights are all the same.
    pub effective_rows: f64,
    /// Whether old weights have been shrunk, so that their sum no longer counts anything.
    pub(crate) has_forgotten: bool,
}

impl Tally {
    /// Rows that share this total weight equally.
    pub(crate) fn equal(rows: u64, weight: f64) -> Self {
        Self { rows, weight, effective_rows: rows as f64, has_forgotten: false }
    }

    /// At least one row, with positive `weights` if there are any.
    pub(crate) fn of<T: Real>(rows: usize, weights: Option<&[T]>) -> Self {
        let Some(weights) = weights else { return Self::equal(rows as u64, rows as f64) };
        let weight: f64 = weights.iter().map(|weight| weight.to_f64()).sum();
        let shares = weights.iter().map(|one| one.to_f64() / weight);
        Self::equal(rows as u64, weight).with_squared_shares(shares.map(|s| s * s).sum())
    }

    /// Both sets of rows together.
    pub(crate) fn merged(self, other: Self) -> Result<Self, Error> {
        let (rows, weight) = (self.rows.saturating_add(other.rows), self.weight + other.weight);
        if !weight.is_finite() {
            return Err(Error::Weight { row: 0 });
        }
        let squares =
            |part: Self| (part.weight / weight) * (part.weight / weight) / part.effective_rows;
        let has_forgotten = self.has_forgotten || other.has_forgotten;
        let merged = Self { has_forgotten, ..Self::equal(rows, weight) };
        Ok(merged.with_squared_shares(squares(self) + squares(other)))
    }

    fn with_squared_shares(self, sum: f64) -> Self {
        let (effective, rows) = (1.0 / sum, self.rows as f64);
        let are_equal = effective >= (1.0 - ROUNDING) * rows;
        Self { effective_rows: if are_equal { rows } else { effective.max(1.0) }, ..self }
    }

    /// The tally as a fit counts it. Weights that were shrunk are scaled to sum to the effective
    /// number, for which a `ddof` of 1 makes the variances unbiased.
    ///
    /// # Errors
    /// If `ddof` would be taken from a total that counts no rows.
    pub(crate) fn for_fit(self, ddof: usize) -> Result<Self, Error> {
        let weight = if self.has_forgotten { self.effective_rows } else { self.weight };
        if ddof > 0 && (weight <= 1.0 + ROUNDING || !self.has_forgotten && self.are_shares()) {
            return Err(Error::TooLittleWeight { total: weight });
        }
        Ok(Self { weight, has_forgotten: false, ..self })
    }

    /// The tally, unless it stands for the countless rows of a covariance matrix.
    pub fn if_known(self) -> Option<Self> {
        (self.rows < u64::MAX).then_some(self)
    }

    /// The number of rows, with each counted as often as its weight says. Weights that average
    /// less than one only share the rows out.
    pub fn counted_rows(self) -> f64 {
        self.weight.max(self.effective_rows)
    }

    /// Whether the weights look like shares of a whole, or of each of a few shards.
    fn are_shares(self) -> bool {
        let are_small = self.weight < SMALL_WEIGHT * self.rows as f64;
        self.weight < 2.0 || are_small && self.weight < SMALL_TOTAL
    }
}
