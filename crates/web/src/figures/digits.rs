//! Numbers to a set number of decimals, as the chapters print them.

use hotelling_plot::fixed;

/// All the `places`, unless nothing is rounded off: 5.690, and yet 1.6.
pub fn decimals(value: f64, places: usize) -> String {
    let (text, scaled) = (fixed(value, places), value * 10_f64.powi(places as i32));
    let is_exact = (scaled - scaled.round()).abs() <= 1e-14 * scaled.abs();
    if is_exact { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
}

/// The same for a number of any size. One that is very small or large has an exponent.
pub fn any_size(value: f64, places: usize) -> String {
    if value == 0.0 || (1e-3..1e4).contains(&value.abs()) {
        return decimals(value, places);
    }
    format!("{value:.*e}", places - 2).replace('-', "−")
}
