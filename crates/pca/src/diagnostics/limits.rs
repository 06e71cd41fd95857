//! The distributions of T² and Q when the rows are normal.

use crate::distributions::{beta_quantile, chi_squared_quantile};

/// From this many rows on, T² is χ² to about as many digits as the beta quantile keeps.
const COUNTLESS: f64 = 1e9;

/// The rows from which the scores' mean and covariance were estimated.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Sample {
    rows: f64,
    /// 1 if the mean was estimated, and 0 if it was taken to be zero.
    means: f64,
    /// What the sums of squares were divided by.
    divisor: f64,
}

impl Sample {
    /// Weights count as repeated rows. Those that average less than one only share the rows out.
    pub(super) fn new(rows: u64, weight: f64, is_centered: bool, ddof: usize) -> Self {
        let rows = weight.max(rows as f64);
        let divisor = rows * (1.0 - ddof as f64 / weight);
        Self { rows, means: f64::from(u8::from(is_centered)), divisor }
    }
}

/// A fitted row has pulled the model towards itself, so its T² is bounded: a multiple of a beta
/// variable (Tracy, Young and Mason 1992). With no rows to spare, all have the same T².
pub(super) fn fitted_t2(confidence: f64, k: f64, sample: Option<Sample>) -> Option<f64> {
    let Some(Sample { rows, means, divisor }) = sample.filter(|s| s.rows < COUNTLESS) else {
        return Some(chi_squared_quantile(confidence, k));
    };
    let spare = rows - means - k;
    (spare > 0.0)
        .then(|| divisor * (1.0 - means / rows) * beta_quantile(confidence, 0.5 * k, 0.5 * spare))
}

/// A new row's T² is a multiple of an F variable (Hotelling 1931), which is B/(1 − B) for a beta B.
pub(super) fn new_t2(confidence: f64, k: f64, sample: Option<Sample>) -> Option<f64> {
    let Some(Sample { rows, means, divisor }) = sample.filter(|s| s.rows < COUNTLESS) else {
        return Some(chi_squared_quantile(confidence, k));
    };
    let spare = rows - means - k + 1.0;
    (spare > 0.0).then(|| {
        let rest = beta_quantile(1.0 - confidence, 0.5 * spare, 0.5 * k);
        divisor * (1.0 + means / rows) * (1.0 - rest) / rest
    })
}

/// Q as mean + scale·(χ² − freedom).
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Residual {
    mean: f64,
    scale: f64,
    freedom: f64,
}

impl Residual {
    /// Q is Σ λⱼ·χ²₁ over the dropped eigenvalues, which must fall and begin above zero.
    ///
    /// This matches its first three moments (Pearson 1959; Imhof 1961). It is exact for equal
    /// eigenvalues, and unlike the formula of Jackson and Mudholkar it holds for any spectrum.
    pub(super) fn of_eigenvalues(dropped: &[f64]) -> Self {
        let unit = dropped[0];
        let sum = |power: f64| dropped.iter().map(|value| libm::pow(value / unit, power)).sum();
        let [first, second, third]: [f64; 3] = [1.0, 2.0, 3.0].map(sum);
        let scale = third / second;
        Self { mean: unit * first, scale: unit * scale, freedom: second / (scale * scale) }
    }

    /// Matches the mean and the standard deviation that Q was seen to have (Box 1954).
    ///
    /// Normal rows give at least one degree of freedom. Gross outliers would give nearly none,
    /// and so a limit near zero.
    pub(super) fn of_moments(mean: f64, deviation: f64) -> Self {
        let freedom = (2.0 * (mean / deviation) * (mean / deviation)).clamp(1.0, 1e6);
        Self { mean, scale: mean / freedom, freedom }
    }

    pub(super) fn quantile(self, confidence: f64) -> f64 {
        let excess = chi_squared_quantile(confidence, self.freedom) - self.freedom;
        (self.mean + self.scale * excess).clamp(0.0, f64::MAX)
    }
}
