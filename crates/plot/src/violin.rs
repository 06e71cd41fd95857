//! The distribution of one variable, three ways at once.

use kuva::render::render_utils::percentile;
use kuva::{silverman_bandwidth, simple_kde};

use crate::{Color, Mark};

/// Upright marks that show the finite `values`: the points themselves about x = −0.8, and their
/// smoothed density as a violin about x = 0, with a box inside.
///
/// The box spans the quartiles and is crossed at the median. Its whiskers reach the farthest
/// values within 1.5 box lengths (Tukey 1977).
pub fn violin(values: &[f64], color: Color) -> Vec<Mark> {
    /// Its multiples, modulo 1, spread the points evenly sideways.
    const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
    let mut sorted: Vec<f64> = values.iter().copied().filter(|value| value.is_finite()).collect();
    if sorted.is_empty() {
        return Vec::new();
    }
    sorted.sort_by(f64::total_cmp);
    let jitter = |(index, &value)| (-0.95 + 0.3 * (index as f64 * GOLDEN_RATIO).fract(), value);

    let density = simple_kde(&sorted, silverman_bandwidth(&sorted), 100);
    let peak = density.iter().map(|&(_, height)| height).fold(0.0, f64::max);
    let right = density.iter().map(|&(value, height)| (0.5 * height / peak, value));
    let left = right.clone().rev().map(|(x, value)| (-x, value));

    let [lower, median, upper] = [25.0, 50.0, 75.0].map(|rank| percentile(&sorted, rank));
    let reach = 1.5 * (upper - lower);
    let near =
        sorted.iter().copied().filter(|value| (lower - reach..=upper + reach).contains(value));
    let whiskers = [near.clone().fold(lower, f64::min), near.fold(upper, f64::max)];
    vec![
        Mark::dots(sorted.iter().enumerate().map(jitter)).color(color).size(2.0).opacity(0.5),
        Mark::area(right.chain(left)).color(color).opacity(0.25).size(1.5),
        Mark::line(whiskers.map(|value| (0.0, value))).size(1.5),
        Mark::rectangle((-0.06, lower), (0.06, upper)),
        Mark::line([(-0.06, median), (0.06, median)]).color(Color::WHITE),
    ]
}
