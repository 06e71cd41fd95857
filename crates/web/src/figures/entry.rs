//! An entry of a matrix, as a reader types it.

use std::ops::RangeInclusive;

use hotelling_plot::shorten;

use crate::Result;

/// Within these magnitudes no square overflows or vanishes.
const MAGNITUDES: RangeInclusive<f64> = 1e-100..=1e100;

/// The number that `text` stands for. It may have an exponent, or be a fraction such as 1/3.
///
/// # Errors
/// If it cannot be taken as typed. The error says why, and what to write.
pub fn read_entry(text: &str) -> Result<f64> {
    let (shown, text) = (shorten(text.trim(), 24), text.trim().replace('−', "-"));
    let (above, below) = text.split_once('/').unwrap_or((&text, "1"));
    let is_zero = |part: &str| !part.split(['e', 'E']).take(1).any(has_digit_above_zero);
    let fault = match (number(above), number(below)) {
        _ if text.is_empty() => return Err("it is empty. Write 0 for a zero".into()),
        _ if text.contains(',') => {
            "has a comma. Write a point for decimals, and no mark for thousands"
        }
        (None, _) | (_, None) => "is not a number. Write one such as −2.5, 1/3 or 1e-8",
        _ if is_zero(below) => "divides by zero",
        _ if is_zero(above) => return Ok(0.0),
        (Some(above), Some(below)) if MAGNITUDES.contains(&(above / below).abs()) => {
            return Ok(above / below);
        }
        _ => "is out of range. Write 0, or a number of a size from 1e-100 to 1e100",
    };
    Err(format!("“{shown}” {fault}").into())
}

fn has_digit_above_zero(text: &str) -> bool {
    text.contains(|digit| ('1'..='9').contains(&digit))
}

/// Rust would also read the words "inf" and "NaN".
fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|_| text.contains(|c: char| c.is_ascii_digit()))
}
