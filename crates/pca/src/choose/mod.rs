//! Rules that tell the components that carry structure from those that carry noise.
//!
//! The reconstruction error only falls as k grows, so it cannot choose k. Each rule here has a
//! picture of what the eigenvalues of noise look like, and keeps those that stand out from it.
//! All of them use only ratios of eigenvalues, so the table's unit does not matter.

mod automatic;
mod choice;
mod gavish_donoho;
mod keep;
mod minka;
mod parallel;
mod screenot;
mod whiteness;

use alloc::vec;
use alloc::vec::Vec;

pub use choice::Choice;
pub use keep::Keep;
pub(crate) use keep::Wanted;

use crate::Error;
use crate::tally::Tally;

/// The error of an eigenvalue from a covariance matrix, in units of ε·λ₁.
pub const ROUNDING: f64 = 16.0;

/// What a rule makes of a [`Scree`].
#[derive(Debug, Clone)]
pub(crate) struct Verdict {
    /// The components that pass, which may be none.
    pub(crate) count: usize,
    /// What each eigenvalue had to exceed, if the rule has such a thing.
    thresholds: Vec<f64>,
}

impl Verdict {
    pub(crate) fn of(count: usize) -> Self {
        Self { count, thresholds: Vec::new() }
    }
}

/// What the rules know of a table.
#[derive(Debug, Clone)]
pub(crate) struct Scree {
    /// The eigenvalues that are known, falling, as fractions of the first.
    values: Vec<f64>,
    /// The number of eigenvalues that the table's shape allows.
    order: usize,
    /// The variances of the columns that vary, in the same unit.
    variances: Vec<f64>,
    /// The number of rows, with each counted as often as its weight says.
    rows: Option<f64>,
    is_centered: bool,
    /// An eigenvalue is not known more closely than this.
    rounding: f64,
}

impl Scree {
    /// `epsilon` is that of the data.
    pub(crate) fn new(
        values: &[f64],
        deviations: impl Iterator<Item = f64>,
        sample: Option<Tally>,
        is_centered: bool,
        epsilon: f64,
    ) -> Self {
        let variances: Vec<f64> = deviations
            .filter(|&deviation| deviation > 0.0)
            .map(|deviation| deviation * deviation / values[0])
            .collect();
        let freedom = sample.map_or(u64::MAX, |tally| tally.rows - u64::from(is_centered));
        let order = freedom.min(variances.len() as u64) as usize;
        Self {
            values: values.iter().take(order).map(|value| value.max(0.0) / values[0]).collect(),
            variances,
            order,
            // Unequal weights must not count for fewer rows than it takes to have these eigenvalues.
            rows: sample
                .map(|tally| tally.counted_rows().max((order + usize::from(is_centered)) as f64)),
            is_centered,
            rounding: ROUNDING * epsilon,
        }
    }

    fn is_complete(&self) -> bool {
        self.values.len() == self.order
    }

    /// Refuses what needs the eigenvalues that an iterative solver has not found.
    fn require_all(&self) -> Result<(), Error> {
        if self.is_complete() { Ok(()) } else { Err(Error::PartialSpectrum) }
    }

    /// Keeps components for as long as each exceeds its threshold.
    fn above(&self, thresholds: Vec<f64>) -> Result<Verdict, Error> {
        let passes = |(value, threshold): &(&f64, &f64)| **value > *threshold + self.rounding;
        let count = self.values.iter().zip(&thresholds).take_while(passes).count();
        if count == self.values.len() {
            self.require_all()?;
        }
        Ok(Verdict { count, thresholds })
    }

    fn rows(&self) -> Result<f64, Error> {
        self.rows.ok_or(Error::UnknownRows)
    }

    /// The rows' degrees of freedom. Centring takes one.
    fn freedom(&self) -> Result<f64, Error> {
        Ok(self.rows()? - f64::from(u8::from(self.is_centered)))
    }

    /// The larger of the rows' degrees of freedom and the columns.
    fn long_side(&self) -> Result<f64, Error> {
        Ok(self.freedom()?.max(self.variances.len() as f64))
    }

    /// The eigenvalues with none of them zero, for the rules that measure the noise from the tail.
    ///
    /// A few zeros come from columns that repeat others and say nothing about the noise, so they
    /// are left out. If half or more are zero, the table has no noise but rounding.
    fn positive_values(&self) -> Vec<f64> {
        let rank = self.values.partition_point(|&value| value > self.rounding);
        if 2 * rank > self.values.len() {
            return self.values[..rank].to_vec();
        }
        self.values.iter().map(|value| value.max(self.rounding)).collect()
    }

    /// Kaiser's rule: the components that have more variance than the average column.
    pub(crate) fn above_average(&self) -> Result<Verdict, Error> {
        let average = self.variances.iter().sum::<f64>() / self.variances.len() as f64;
        self.above(vec![average; self.values.len()])
    }

    /// The fewest eigenvalues that hold `share` of the variance. Rounding does not decide a tie.
    pub(crate) fn enough_for(&self, share: f64) -> Result<Verdict, Error> {
        let known: f64 = self.values.iter().sum();
        let total = if self.is_complete() { known } else { self.variances.iter().sum() };
        let tie = 4.0 * f64::EPSILON * self.values.len() as f64;
        let mut spare = (1.0 - share + tie) * total - (total - known);
        if spare < 0.0 {
            return Err(Error::PartialSpectrum);
        }
        let dropped = self.values.iter().rev().take_while(|&value| {
            spare -= value;
            spare >= 0.0
        });
        Ok(Verdict::of((self.values.len() - dropped.count()).max(1)))
    }
}
