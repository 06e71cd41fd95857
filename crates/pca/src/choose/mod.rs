//! Rules that tell the components that carry structure from those that carry noise.
//!
//! The reconstruction error only falls as k grows, so it cannot choose k. Each rule here has a
//! picture of what the eigenvalues of noise look like, and keeps those that stand out from it.
//! All of them use only ratios of eigenvalues, so the table's unit does not matter.

pub(crate) mod gavish_donoho;
pub(crate) mod minka;
pub(crate) mod parallel;

use alloc::vec::Vec;

use crate::Error;

/// The error of an eigenvalue from a covariance matrix, in units of ε·λ₁.
pub(crate) const ROUNDING: f64 = 16.0;

/// What the rules know of a table.
#[derive(Debug, Clone)]
pub(crate) struct Scree {
    /// The eigenvalues that the table's shape allows, falling, as fractions of the first.
    pub(crate) values: Vec<f64>,
    /// The variances of the columns that vary, in the same unit.
    variances: Vec<f64>,
    /// The number of rows, with each counted as often as its weight says.
    rows: Option<f64>,
    is_centered: bool,
    /// An eigenvalue is not known more closely than this.
    rounding: f64,
}

impl Scree {
    /// `sample` holds the rows and their total weight, and `epsilon` is that of the data.
    pub(crate) fn new(
        values: &[f64],
        deviations: impl Iterator<Item = f64>,
        sample: Option<(u64, f64)>,
        is_centered: bool,
        epsilon: f64,
    ) -> Self {
        let variances: Vec<f64> = deviations
            .filter(|&deviation| deviation > 0.0)
            .map(|deviation| deviation * deviation / values[0])
            .collect();
        let freedom = sample.map_or(u64::MAX, |(rows, _)| rows - u64::from(is_centered));
        let count = freedom.min(variances.len() as u64) as usize;
        Self {
            values: values.iter().take(count).map(|value| value.max(0.0) / values[0]).collect(),
            variances,
            rows: sample.map(|(rows, weight)| weight.max(rows as f64)),
            is_centered,
            rounding: ROUNDING * epsilon,
        }
    }

    fn rows(&self) -> Result<f64, Error> {
        self.rows.ok_or(Error::UnknownRows)
    }

    /// The rows' degrees of freedom. Centring takes one.
    fn freedom(&self) -> Result<f64, Error> {
        Ok(self.rows()? - f64::from(u8::from(self.is_centered)))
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
    pub(crate) fn above_average(&self) -> usize {
        let average = self.variances.iter().sum::<f64>() / self.variances.len() as f64;
        self.values.partition_point(|&value| value > average + self.rounding)
    }
}
