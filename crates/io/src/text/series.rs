//! Rows of numbers that are too orderly to be measurements.

pub(super) fn is_year(value: &f64) -> bool {
    (1900.0..=2100.0).contains(value) && value.fract() == 0.0
}

pub(super) fn are_years(values: &[f64]) -> bool {
    let near = |pair: &[f64]| values.len() > 3 || (pair[1] - pair[0]).abs() <= 10.0;
    values.len() >= 2
        && values.iter().all(is_year)
        && is_monotonic(values)
        && values.windows(2).all(near)
}

fn is_monotonic(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
}

/// Three or more values in equal steps.
pub(super) fn is_series(values: &[f64]) -> bool {
    let even = |three: &[f64]| {
        (three[2] - 2.0 * three[1] + three[0]).abs() < 0.01 * (three[1] - three[0]).abs()
    };
    values.len() >= 3 && values.windows(3).all(even)
}

/// Whether the `first` row is like wavelengths or times, and the `others` are not. The first row of
/// a symmetric matrix often falls steadily too, but comes again as the first column.
pub(super) fn could_be_an_axis(first: &[f64], others: &[Vec<f64>]) -> bool {
    let has_fractions = |values: &[f64]| values.iter().any(|value| value.fract() != 0.0);
    let whole_steps = is_series(first)
        && !has_fractions(first)
        && others.len() >= 5
        && others.iter().all(|row| has_fractions(row));
    let sorted_alone =
        first.len() >= 12 && is_monotonic(first) && !others.iter().any(|row| is_monotonic(row));
    let mirrors = |(row, entry): (&Vec<f64>, &f64)| {
        row.first().is_some_and(|start| (start - entry).abs() <= 1e-3 * entry.abs())
    };
    (whole_steps || sorted_alone) && !others.iter().zip(&first[1..]).all(mirrors)
}
