//! The chi-squared and beta distributions, from which the control limits come.
//!
//! Each distribution function is a power series of positive terms, so nothing cancels, and a
//! quantile is found from it by bisection.

use alloc::vec::Vec;

use hotelling_pca::support::{bisect, halve};
use libm::{cosh, erfc, exp, lgamma, log, log1p, sinh, sqrt};

/// Halvings for a quantile whose distribution function is itself an approximation: nine digits.
const COARSE_HALVINGS: usize = 30;
/// Such a quantile is sought within this many doublings of a typical value.
const DOUBLINGS: usize = 200;
/// [`odds_nodes`] reaches to sinh of this many standard deviations, which is 27.
const REACH: f64 = 4.0;
/// From here on, Stirling's series is more accurate than a difference of two ln Γ.
const STIRLING_FROM: f64 = 1e3;
/// A series whose sum grows to this multiple of its first term is far out in the upper tail.
const FAR_TAIL: f64 = 1e100;

/// The value under which a positive variable stays with this `probability`, given the chance that
/// it is `below` each value, and a `typical` one.
pub(crate) fn quantile(probability: f64, typical: f64, below: impl Fn(f64) -> f64) -> f64 {
    let is_beyond = |x: f64| below(x) >= probability;
    let mut high = typical;
    for _ in 0..DOUBLINGS {
        if is_beyond(high) {
            break;
        }
        high *= 2.0;
    }
    halve(COARSE_HALVINGS, 0.0, high, is_beyond)
}

/// The odds B/(1 − B) of a Beta(a, b) variable as up to `count` values, each with its chance.
///
/// This is the trapezoidal rule on the log odds, whose density is smooth and falls exponentially
/// on both sides. The nodes lie further apart in the tails, as sinh does.
pub(crate) fn odds_nodes(a: f64, b: f64, count: usize) -> Vec<(f64, f64)> {
    let (mode, deviation) = (a / b, sqrt(1.0 / a + 1.0 / b));
    let node = |i: usize| {
        let place = REACH * (2.0 * i as f64 / (count - 1) as f64 - 1.0);
        let step = deviation * sinh(place);
        let odds = mode * exp(step);
        (odds, cosh(place) * exp(a * step - (a + b) * (log1p(odds) - log1p(mode))))
    };
    let mut nodes = Vec::from_iter((0..count).map(node).filter(|node| node.1 > f64::EPSILON));
    let total: f64 = nodes.iter().map(|node| node.1).sum();
    nodes.iter_mut().for_each(|node| node.1 /= total);
    nodes
}

/// The chance that χ² with a whole number of degrees of `freedom` exceeds x, however small it is.
pub fn chi_squared_above(x: f64, freedom: f64) -> f64 {
    let (x, mut a) = (0.5 * x, 0.5 * freedom);
    if x <= a {
        return 1.0 - gamma_below(x, a);
    }
    // Integrating by parts lowers a by one each time, down to 0 or ½.
    let (mut sum, mut term) = (0.0, exp((a - 1.0) * log(x) - x - lgamma(a)));
    while a >= 1.0 && term > f64::EPSILON * sum {
        sum += term;
        a -= 1.0;
        term *= a / x;
    }
    if a == 0.5 { sum + erfc(sqrt(x)) } else { sum }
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
    if x < STIRLING_FROM {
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
        if sum > FAR_TAIL {
            return 1.0;
        }
    }
    exp(log_first + log(sum))
}
