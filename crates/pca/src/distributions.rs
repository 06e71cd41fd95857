//! The chi-squared and beta distributions, from which the control limits come.
//!
//! Each distribution function is a power series of positive terms, so nothing cancels, and a
//! quantile is found from it by bisection.

use libm::{exp, lgamma, log, log1p, sqrt};

/// The point between `low` and `high` from which on `is_beyond` holds.
pub(crate) fn bisect(mut low: f64, mut high: f64, is_beyond: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..100 {
        let middle = 0.5 * (low + high);
        *(if is_beyond(middle) { &mut high } else { &mut low }) = middle;
    }
    high
}

/// The value under which χ² with `freedom` degrees of freedom stays with this `probability`.
pub(crate) fn chi_squared_quantile(probability: f64, freedom: f64) -> f64 {
    // The chance of exceeding this is under e⁻⁴⁰, and so under ε (Laurent and Massart 2000).
    let far = freedom + 2.0 * sqrt(40.0 * freedom) + 80.0;
    bisect(0.0, far, |x| gamma_below(0.5 * x, 0.5 * freedom) >= probability)
}

/// The value under which a Beta(a, b) variable stays with this `probability`.
pub(crate) fn beta_quantile(probability: f64, a: f64, b: f64) -> f64 {
    bisect(0.0, 1.0, |x| beta_below(x, a, b) >= probability)
}

/// The chance that a Gamma(a) variable is below x.
fn gamma_below(x: f64, a: f64) -> f64 {
    series(a * log(x) - x - lgamma(a + 1.0), |n| x / (a + 1.0 + n))
}

/// The chance that a Beta(a, b) variable is below x.
pub(crate) fn beta_below(x: f64, a: f64, b: f64) -> f64 {
    // The terms fall like xⁿ in the end, so go from the nearer end of the range.
    if x > 0.5 {
        return 1.0 - beta_below(1.0 - x, b, a);
    }
    let log_first = a * log(x) + b * log1p(-x) + log_gamma_ratio(b, a) - lgamma(a + 1.0);
    series(log_first, |n| x * (a + b + n) / (a + 1.0 + n))
}

/// ln Γ(x + step) − ln Γ(x). For a large x the two would cancel, so use Stirling's series.
fn log_gamma_ratio(x: f64, step: f64) -> f64 {
    let end = x + step;
    if x < 1e3 {
        return lgamma(end) - lgamma(x);
    }
    (x - 0.5) * log1p(step / x) + step * (log(end) - 1.0) - step / (12.0 * x * end)
}

/// Sums a probability, given the logarithm of its first term and the ratio of term n + 1 to term n.
fn series(log_first: f64, ratio: impl Fn(f64) -> f64) -> f64 {
    let (mut sum, mut term, mut n) = (1.0, 1.0, 0.0);
    while term > f64::EPSILON * sum {
        term *= ratio(n);
        (sum, n) = (sum + term, n + 1.0);
        // The terms grow this much only far out in the upper tail.
        if sum > 1e100 {
            return 1.0;
        }
    }
    exp(log_first + log(sum))
}
