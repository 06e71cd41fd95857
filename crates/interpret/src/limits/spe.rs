//! The limits of SPE.
//!
//! If the covariance matrix is known, SPE is Σ λⱼ·χ²₁ over the dropped eigenvalues. If it was
//! estimated, k components leave the rows ν = n − k degrees of freedom, and SPE has two independent
//! factors. One is the size G of the row's noise. The other comes from its leverage h, which is a
//! beta variable:
//!
//! > SPE = G·(1 − h) for a fitted row,   and SPE = G/(1 − h) for a new one.
//!
//! The chance that SPE is under a limit is an average over h, and bisection finds the limit.

use alloc::vec::Vec;

use hotelling_pca::support::Level;
use libm::sqrt;

use super::{LeftOut, Sample};
use crate::distributions::{beta_below, chi_squared_quantile, odds_nodes, quantile};

/// Nodes for an average over the leverage. With twice as many, a limit moves in its third digit at
/// most, and much less unless the table is very wide.
const LEVERAGE_NODES: usize = 128;
/// G is taken to have at most this many degrees of freedom, so that it has a spread.
const MOST_FREEDOM: f64 = 1e6;

/// What is known of the variance that a model drops.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Residual {
    /// The eigenvalues, each list falling.
    Spectrum { kept: Vec<f64>, dropped: Vec<Level> },
    /// The mean and the standard deviation that SPE had among the fitted rows.
    Observed { mean: f64, deviation: f64 },
}

impl Residual {
    /// The limit for the rows to which k components were fitted.
    pub(crate) fn fitted_limit(
        &self,
        confidence: f64,
        k: f64,
        sample: Option<Sample>,
    ) -> Option<f64> {
        let (Self::Spectrum { dropped, .. }, Some(sample)) = (self, sample) else {
            return Some(self.as_known().quantile(confidence));
        };
        let seen = Scatter::of(dropped, sample, sample.spare(k)?);
        let factors = fitted_factors(k, seen.freedom, sample);
        // Only with equal weights is the exact law known.
        let noise = seen.population(sample);
        let below =
            |g| if sample.evenness == 1.0 { seen.below(g) } else { noise.below(g, seen.freedom) };
        Some(finite(seen.mean * product_quantile(confidence, below, &factors)))
    }

    /// The limit for other rows.
    pub(crate) fn new_limit(&self, confidence: f64, k: f64, sample: Option<Sample>) -> Option<f64> {
        let Some(sample) = sample else { return Some(self.as_known().quantile(confidence)) };
        let (n, spare) = (sample.freedom(), sample.spare(k)?);
        let (noise, LeftOut { residual, effective_k, .. }) = match self {
            Self::Spectrum { kept, dropped } => {
                let noise = Scatter::of(dropped, sample, spare).population(sample);
                (noise, LeftOut::new(kept, dropped, sample))
            }
            Self::Observed { mean, .. } => {
                let residual = mean * (sample.rows / spare) * (n / spare);
                (self.as_known(), LeftOut { residual, effective_k: k, t2_freedom: k })
            }
        };
        // A new row is centred on an uncertain mean, and divided by uncertain deviations. The
        // mean of n/χ²ₙ is n/(n − 2).
        let centering = 1.0 + sample.means / sample.rows;
        let scaling = if sample.is_standardized { n / (n - 2.0).max(1.0) } else { 1.0 };
        let mean = residual * (1.0 - effective_k / n) * centering * scaling;
        let mut factors =
            odds_nodes(0.5 * effective_k, 0.5 * (n - effective_k + 1.0), LEVERAGE_NODES);
        factors.iter_mut().for_each(|(odds, _)| *odds += 1.0);
        Some(finite(mean * product_quantile(confidence, |g| noise.below(g, spare), &factors)))
    }

    /// The row left out, if the eigenvalues are there to tell of it.
    pub(crate) fn left_out(&self, sample: Sample) -> Option<LeftOut> {
        let Self::Spectrum { kept, dropped } = self else { return None };
        Some(LeftOut::new(kept, dropped, sample))
    }

    /// SPE's law, if what was seen is taken for the truth.
    fn as_known(&self) -> Noise {
        match *self {
            Self::Spectrum { ref dropped, .. } => {
                let (total, [squares, cubes]) = power_sums(dropped);
                Noise::new(total, squares, cubes)
            }
            // Two moments are matched (Box 1954). Normal rows give at least one degree of freedom.
            // Gross outliers would give nearly none, and so a limit near zero.
            Self::Observed { mean, deviation } => {
                Noise::new(mean, 0.5 * (deviation / mean) * (deviation / mean), 0.0)
            }
        }
    }
}

/// What the leverage multiplies a fitted row's G by, with the chance of each factor.
///
/// A row with r times the usual weight has (1 − h)/(1 − h + r·h)² in place of 1 − h.
fn fitted_factors(k: f64, spare: f64, sample: Sample) -> Vec<(f64, f64)> {
    let (weights, mut factors) = (sample.relative_weights(), Vec::new());
    let nodes = if weights.len() == 1 { LEVERAGE_NODES } else { LEVERAGE_NODES / 4 };
    for (odds, chance) in odds_nodes(0.5 * k, 0.5 * spare, nodes) {
        let rest = (1.0 - sample.means / sample.rows) / (1.0 + odds);
        for &(r, chance_of_weight) in &weights {
            let pull = rest + r * (1.0 - rest);
            factors.push((rest / (pull * pull), chance * chance_of_weight));
        }
    }
    factors
}

/// The quantile of G times an independent factor. G has a mean near one.
fn product_quantile(confidence: f64, below: impl Fn(f64) -> f64, factors: &[(f64, f64)]) -> f64 {
    let chance =
        |spe: f64| factors.iter().map(|(factor, chance)| chance * below(spe / factor)).sum();
    quantile(confidence, 1.0, chance)
}

fn finite(limit: f64) -> f64 {
    limit.clamp(0.0, f64::MAX)
}

/// The sum of the eigenvalues, and the sums of the squares and of the cubes of their shares in it.
fn power_sums(levels: &[Level]) -> (f64, [f64; 2]) {
    let total: f64 = levels.iter().map(|level| level.count * level.variance).sum();
    let term = |level: &Level, power: f64| level.count * libm::pow(level.variance / total, power);
    (total, [2.0, 3.0].map(|power| levels.iter().map(|level| term(level, power)).sum()))
}

/// The ν dropped sums of squares, with zeros where the columns are too few to have so many.
#[derive(Debug, Clone, Copy)]
struct Scatter {
    freedom: f64,
    mean: f64,
    /// Their second and third central moments, in units of the mean.
    second: f64,
    third: f64,
}

impl Scatter {
    fn of(dropped: &[Level], sample: Sample, freedom: f64) -> Self {
        let (total, [squares, cubes]) = power_sums(dropped);
        let second = freedom * squares - 1.0;
        let third = freedom * freedom * cubes - 3.0 * second - 1.0;
        let second = second.max(freedom / MOST_FREEDOM);
        Self { freedom, mean: total * (sample.divisor / freedom), second, third }
    }

    /// The chance that a fitted row's G is under g times the mean.
    ///
    /// Turning normal rows into one another changes neither their law nor their eigenvalues. So,
    /// given those, a row's coordinates point in a uniformly random direction u, and G is Σ uⱼ²·Lⱼ
    /// over the sums of squares L. Put in their place a low and a high value that have the same
    /// three moments. Then the part of u on the high side is a beta variable.
    fn below(&self, g: f64) -> f64 {
        let middle = 0.5 * self.third / self.second;
        let far = middle.abs() + sqrt(middle * middle + self.second);
        let (down, up) =
            if middle > 0.0 { (self.second / far, far) } else { (far, self.second / far) };
        let half = 0.5 * self.freedom / (down + up);
        beta_below(((g - 1.0 + down) / (down + up)).clamp(0.0, 1.0), half * down, half * up)
    }

    /// The population's noise. Chance alone spreads a sample's eigenvalues, and these estimates
    /// allow for that: they are unbiased for the traces of the powers of a Wishart matrix's mean.
    fn population(&self, sample: Sample) -> Noise {
        let nu = self.freedom;
        let squares = if nu > 1.0 { nu * self.second / ((nu - 1.0) * (nu + 2.0)) } else { 1.0 };
        // Unequal weights skew the eigenvalues too.
        let third = self.third - (1.0 - sample.evenness);
        let divisor = (nu - 1.0) * (nu - 2.0) * (nu + 2.0) * (nu + 4.0);
        Noise::new(self.mean, squares, if nu > 2.0 { nu * nu * third / divisor } else { 0.0 })
    }
}

/// Σ λⱼ·χ²₁ as mean·(1 + scale·(χ² − freedom)).
///
/// This matches its first three moments (Pearson 1959; Imhof 1961). It is exact for equal
/// eigenvalues, and unlike the formula of Jackson and Mudholkar it holds for any spectrum.
#[derive(Debug, Clone, Copy)]
struct Noise {
    mean: f64,
    scale: f64,
    freedom: f64,
}

impl Noise {
    /// The [`power_sums`] are first brought into the range that real eigenvalues can give.
    fn new(mean: f64, squares: f64, cubes: f64) -> Self {
        let squares = squares.clamp(1.0 / MOST_FREEDOM, 1.0);
        let scale = (cubes / squares).clamp(squares, sqrt(squares));
        Self { mean, scale, freedom: squares / (scale * scale) }
    }

    fn quantile(self, confidence: f64) -> f64 {
        let excess = chi_squared_quantile(confidence, self.freedom) - self.freedom;
        finite(self.mean * (1.0 + self.scale * excess))
    }

    /// The chance of being under g times a mean that was estimated from so many `rows`. The
    /// estimate has that many times the degrees of freedom, which turns χ² into F.
    fn below(self, g: f64, rows: f64) -> f64 {
        let (f, chi_squared) = (self.freedom, (self.freedom + (g - 1.0) / self.scale).max(0.0));
        beta_below(chi_squared / (chi_squared + f * rows), 0.5 * f, 0.5 * f * rows)
    }
}
