//! Rows of numbers that are too orderly to be measurements.

pub(crate) fn is_year(value: &f64) -> bool {
    (1900.0..=2100.0).contains(value) && value.fract() == 0.0
}

pub(crate) fn are_years(values: &[f64]) -> bool {
    let near = |pair: &[f64]| values.len() > 3 || (pair[1] - pair[0]).abs() <= 10.0;
    values.len() >= 2
        && values.iter().all(is_year)
        && is_monotonic(values)
        && values.windows(2).all(near)
}

pub(super) fn is_monotonic(values: &[f64]) -> bool {
    values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b)
}

/// Three or more values in equal steps.
pub(super) fn is_series(values: &[f64]) -> bool {
    let even = |three: &[f64]| {
        (three[2] - 2.0 * three[1] + three[0]).abs() < 0.01 * (three[1] - three[0]).abs()
    };
    values.len() >= 3 && values.windows(3).all(even)
}

/// Whether the `first` row is like wavelengths or times, and the `others` are not.
pub(super) fn could_be_an_axis(first: &[f64], others: &[Vec<f64>]) -> bool {
    let whole_steps = is_series(first)
        && !has_fractions(first)
        && others.len() >= 5
        && others.iter().all(|row| has_fractions(row));
    let least = first.iter().copied().fold(f64::INFINITY, f64::min);
    let far_above = first.len() >= 3
        && is_monotonic(first)
        && !has_fractions(first)
        && others.len() >= 3
        && others.iter().flatten().all(|value| 10.0 * value.abs() < least);
    let sorted_alone =
        first.len() >= 12 && is_monotonic(first) && !others.iter().any(|row| is_monotonic(row));
    (whole_steps || far_above || sorted_alone) && !is_first_column(first, others)
}

/// Whether a `first` row of 0, 1, 2, … may be what pandas calls columns that have no names.
pub(super) fn could_be_column_numbers(first: &[f64], others: &[Vec<f64>]) -> bool {
    let unlike = |row: &Vec<f64>| has_fractions(row) || (first.len() >= 4 && !is_series(row));
    first.len() >= 2
        && others.len() >= 2
        && others.iter().all(unlike)
        && !is_first_column(first, others)
}

/// Whether a `first` row such as 1, 2, 3 may number the columns, since the `others` are not like it.
pub(super) fn could_be_sample_numbers(first: &[f64], others: &[Vec<f64>]) -> bool {
    let is_orderly = |row: &[f64]| is_series(row) || (row.len() >= 6 && is_monotonic(row));
    is_orderly(first)
        && !has_fractions(first)
        && others.len() >= 3
        && !others.iter().any(|row| is_orderly(row))
        && !is_first_column(first, others)
}

/// Whether numbers could name columns: they are in order, or whole and all different.
pub(super) fn could_be_names(values: &[f64]) -> bool {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    values.len() >= 2 && (is_monotonic(values) || (!has_fractions(values) && is_monotonic(&sorted)))
}

/// Whether a `first` row could be names, and is unlike the `others`: outside their range, and in
/// most columns by more than its width.
pub(super) fn could_be_codes(first: &[f64], others: &[Vec<f64>]) -> bool {
    let distance = |(column, x): (usize, &f64)| {
        let values = others.iter().filter_map(|row| row.get(column));
        let (least, most) = values.fold((f64::MAX, f64::MIN), |(a, b), &it| (it.min(a), it.max(b)));
        (least - x).max(x - most) / (most - least)
    };
    let distances = Vec::from_iter(first.iter().enumerate().map(distance));
    let beyond = |widths: f64| distances.iter().filter(|&&distance| distance > widths).count();
    let are_outside = beyond(0.0) == first.len() && 2 * beyond(1.0) >= first.len();
    (first.len() >= 3 && others.len() >= 8 && could_be_names(first))
        && (are_outside || (is_monotonic(first) && 4 * beyond(1.0) >= 3 * first.len()))
        && !is_first_column(first, others)
}

/// Whole numbers that rise or fall throughout, as the numbers of samples do.
pub(super) fn are_serial_numbers(values: &[f64]) -> bool {
    values.len() >= 3 && is_monotonic(values) && !has_fractions(values)
}

fn has_fractions(values: &[f64]) -> bool {
    values.iter().any(|value| value.fract() != 0.0)
}

/// The first row of a symmetric matrix is often orderly too, but comes again as the first column.
fn is_first_column(first: &[f64], others: &[Vec<f64>]) -> bool {
    others.iter().zip(first.iter().skip(1)).all(|(row, entry)| {
        row.first().is_some_and(|start| (start - entry).abs() <= 1e-3 * entry.abs())
    })
}
