//! Numbers, lists and tables as a person reads them.

use comfy_table::{CellAlignment, Table, presets};
use hotelling_io::printable;

/// Six significant digits, with an exponent where that is shorter.
pub fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    if rounded == 0.0 {
        "0".to_owned()
    } else if (1e-4..1e6).contains(&rounded.abs()) {
        let decimals = (5.0 - rounded.abs().log10().floor()) as usize;
        format!("{value:.decimals$}")
    } else {
        format!("{value:.5e}")
    }
}

/// A share as a percentage with so many decimals, never as a negative zero.
pub fn percent(share: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", (100.0 * share).max(0.0))
}

/// Two decimals, as suit a correlation, and never a negative zero.
pub fn hundredths(value: f64) -> String {
    format!("{value:.2}").replace("-0.00", "0.00")
}

/// "p = 0.042", or "p < 0.001".
pub fn p_value(p: f64) -> String {
    if p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {p:.3}") }
}

/// A level of confidence as a percentage, with no more digits than it has.
pub fn level(confidence: f64) -> String {
    format!("{}%", (1e6 * confidence).round() / 1e4)
}

/// A whole number with its thousands set apart.
pub fn thousands(count: impl ToString) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// "1 row" or "12,000 rows".
pub fn counted(count: impl ToString, noun: &str) -> String {
    let digits = thousands(count);
    format!("{digits} {noun}{}", if digits == "1" { "" } else { "s" })
}

/// As many names as fit in about two lines, and a count of the rest.
pub fn listed<S: AsRef<str>>(names: &[S]) -> String {
    let mut text = String::new();
    for (index, name) in names.iter().enumerate() {
        if text.chars().count() > 130 {
            return format!("{text} and {} more", names.len() - index);
        }
        text += if index == 0 { "" } else { ", " };
        text += &if name.as_ref().is_empty() {
            "(row names)".to_owned()
        } else {
            printable(name.as_ref())
        };
    }
    text
}

/// PC1, PC2, …
pub fn numbered(prefix: &str, count: usize) -> Vec<String> {
    (1..=count).map(|index| format!("{prefix}{index}")).collect()
}

/// Aligned columns, of which those in `numeric` are set to the right.
pub fn table(header: &[&str], numeric: std::ops::Range<usize>, rows: Vec<Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if numeric.contains(&index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// The first and the last of `count` rows, with a gap between them if they would not fit a screen.
pub fn abridged(count: usize, row: impl Fn(usize) -> Vec<String>) -> Vec<Vec<String>> {
    const HEAD: usize = 12;
    if count <= HEAD + 3 {
        return (0..count).map(row).collect();
    }
    (0..HEAD).map(&row).chain([vec!["…".to_owned()], row(count - 1)]).collect()
}

/// At most so many significant digits, without trailing zeros.
pub fn rounded(value: f64, digits: usize) -> String {
    let value: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    if value == 0.0 || (1e-4..1e9).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}
