//! Numbers to a set number of decimals, as the chapters print them.

/// All the `places`, with a true minus sign and no negative zero.
pub fn fixed(value: f64, places: usize) -> String {
    let magnitude = format!("{:.places$}", value.abs());
    let is_negative = value < 0.0 && magnitude.contains(|digit| ('1'..='9').contains(&digit));
    if is_negative { format!("−{magnitude}") } else { magnitude }
}

/// The same, but without its last zeros if nothing was rounded off: 1.6, and yet 5.690.
pub fn decimals(value: f64, places: usize) -> String {
    let (text, scaled) = (fixed(value, places), value * 10_f64.powi(places as i32));
    let is_exact = (scaled - scaled.round()).abs() <= 1e-14 * scaled.abs();
    if is_exact { text.trim_end_matches('0').trim_end_matches('.').to_owned() } else { text }
}
