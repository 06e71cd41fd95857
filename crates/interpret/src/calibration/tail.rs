//! The values that a statistic exceeds with each of some chances.
//!
//! A new value is as likely to fall in any one of the n + 1 gaps that n sorted values leave, so it
//! exceeds the j-th largest with the chance j/(n + 1). Beyond the largest, the tail is taken to go
//! on as a power law, with the exponent that the largest tenth show (Hill 1975).

use alloc::vec::Vec;

use libm::{ceil, log, pow};

/// The fitted rows give limits for chances down to this many times under 1/(n + 1). At that point,
/// simulated 99% limits flagged 0.5 to 1.6% of new rows, Gaussian or not.
pub(super) const REACH: f64 = 5.0;
/// Hill's estimate takes at least so many values.
const FEWEST_LARGEST: usize = 5;
/// 1 − 0.99 is not exactly 0.01, which must not make it another chance.
const ROUNDING: f64 = 1e-9;

/// Whether the `chance` is at most `most`, but for rounding.
pub(super) fn is_within(chance: f64, most: f64) -> bool {
    chance <= most * (1.0 + ROUNDING)
}

/// 0.9, 0.7, 0.5, 0.25, 0.2, 0.1, 0.05, 0.025, and so on without end.
fn levels() -> impl Iterator<Item = f64> {
    let decades = core::iter::successors(Some(100.0), |divisor| Some(divisor * 10.0));
    let steps = decades.flat_map(|divisor| [50.0, 25.0, 20.0, 10.0].map(|step| step / divisor));
    [0.9, 0.7].into_iter().chain(steps)
}

/// The levels down to one in `rarest`.
pub(super) fn chances(rarest: f64) -> Vec<f64> {
    levels().take_while(|&level| is_within(1.0 / rarest, level)).collect()
}

/// The rows whose levels go down to this `chance`.
pub(super) fn rows_needed(chance: f64, reach: f64) -> usize {
    let level = levels().find(|&level| is_within(level, chance)).unwrap_or(chance);
    ceil((1.0 - ROUNDING) / (reach * level) - 1.0) as usize
}

/// The limit for each of the `chances`, or none without `values`. The `weights` are positive.
pub(super) fn limits(values: &[f64], weights: &[f64], chances: &[f64]) -> Vec<f64> {
    let mut sorted = Vec::from_iter(values.iter().copied().zip(weights.iter().copied()));
    sorted.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.total_cmp(&b.1)));
    // Each weight becomes the chance that its value is exceeded.
    let (total, mut above) = (weights.iter().sum::<f64>(), 0.0);
    for (_, weight) in &mut sorted {
        above += *weight;
        *weight = above / total * (values.len() as f64 / (values.len() + 1) as f64);
    }
    let Some(&(largest, its_chance)) = sorted.first() else { return Vec::new() };
    let limit = |&chance: &f64| match sorted.partition_point(|&(_, at)| is_within(at, chance)) {
        0 => (largest * pow(its_chance / chance, exponent(&sorted))).min(f64::MAX),
        count => sorted[count - 1].0,
    };
    chances.iter().map(limit).collect()
}

/// The mean logarithm of the largest values, in units of the next.
fn exponent(sorted: &[(f64, f64)]) -> f64 {
    let positive = sorted.partition_point(|&(value, _)| value > 0.0);
    let count = (sorted.len() / 10).max(FEWEST_LARGEST).min(positive.saturating_sub(1));
    let logarithms = sorted[..count].iter().map(|&(value, _)| log(value) - log(sorted[count].0));
    logarithms.sum::<f64>() / count.max(1) as f64
}
