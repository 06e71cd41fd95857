//! The limits of T² over k components.

use super::{LeftOut, Sample};
use crate::distributions::{beta_below, beta_quantile, chi_squared_quantile, quantile};

/// The textbook's limit for new rows stands while their leverage is the higher of these shares of
/// what it assumes. By the lower one it has given way to that of a row left out, since over many
/// components it would flag only half of the rows that it should.
const TEXTBOOK_FADES: [f64; 2] = [0.95, 0.99];

/// A fitted row's leverage h is a beta variable, and its T² is a multiple of that, and so bounded
/// (Tracy, Young and Mason 1992). With no rows to spare, all have the same T².
///
/// A row with r times the usual weight pulls harder, and has h/(1 − h + r·h) in place of h.
pub(crate) fn fitted_t2(confidence: f64, k: f64, sample: Option<Sample>) -> Option<f64> {
    let Some(sample) = sample else { return Some(chi_squared_quantile(confidence, k)) };
    let (a, b) = (0.5 * k, 0.5 * sample.spare(k)?);
    let unit = sample.divisor * (1.0 - sample.means / sample.rows);
    let leverage = beta_quantile(confidence, a, b);
    if sample.evenness == 1.0 {
        return Some(unit * leverage);
    }
    let weights = sample.relative_weights();
    let below_at =
        |t: f64, r: f64| if r * t < 1.0 { beta_below(t / (1.0 + t - r * t), a, b) } else { 1.0 };
    let below = |t: f64| weights.iter().map(|&(r, chance)| chance * below_at(t, r)).sum();
    Some(unit * quantile(confidence, leverage, below))
}

/// A new row's T² is a multiple of an F variable (Hotelling 1931), which is B/(1 − B) for a beta B.
///
/// That holds for directions that were chosen in advance, or that stand far above the others. One
/// that is mostly noise was chosen because the fitted rows happened to vary along it, and new rows
/// vary less. They then score as a row that is `left_out` does.
pub(crate) fn new_t2(
    confidence: f64,
    k: f64,
    left_out: Option<LeftOut>,
    sample: Option<Sample>,
) -> Option<f64> {
    let Some(sample) = sample else { return Some(chi_squared_quantile(confidence, k)) };
    let (k, freedom) = left_out.map_or((k, k), |row| {
        let [gone, whole] = TEXTBOOK_FADES;
        let textbook = ((row.effective_k / k - gone) / (whole - gone)).clamp(0.0, 1.0);
        let blend = |own: f64| textbook * k + (1.0 - textbook) * own;
        (blend(row.effective_k), blend(row.t2_freedom))
    });
    let rest = beta_quantile(1.0 - confidence, 0.5 * sample.spare(k - 1.0)?, 0.5 * freedom);
    let unit = sample.divisor * (1.0 + sample.means / sample.rows);
    Some(unit * (k / freedom) * (1.0 - rest) / rest)
}
