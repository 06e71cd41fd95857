//! What the tests share. Each comparison takes `advice`, which it prints if the numbers differ.

use crate::matrix::Matrix;

/// Fails unless each number is within `tolerance` of the expected one. NaN is within nothing.
#[track_caller]
pub fn within(tolerance: f64, found: &[f64], expected: &[f64], advice: &str) {
    let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance;
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_close),
        "\n   found {found:?}\nexpected {expected:?}\n{advice}\n"
    );
}

/// Fails unless the numbers agree but for rounding.
#[track_caller]
pub fn close(found: &[f64], expected: &[f64], advice: &str) {
    within(1e-11, found, expected, advice);
}

/// Fails unless the matrices agree but for rounding.
#[track_caller]
pub fn same(found: &Matrix, expected: &Matrix, advice: &str) {
    let shape = |a: &Matrix| (a.rows(), a.columns());
    assert_eq!(shape(found), shape(expected), "The matrix has the wrong shape. {advice}");
    close(&found.entries(), &expected.entries(), advice);
}

/// Fails unless the rows have length one and are at right angles to each other.
#[track_caller]
pub fn orthonormal(rows: &Matrix, advice: &str) {
    same(&rows.times(&rows.transposed()), &Matrix::identity(rows.rows()), advice);
}

/// The magnitudes, for results whose signs are a matter of choice.
pub fn magnitudes(values: &[f64]) -> Vec<f64> {
    values.iter().map(|value| value.abs()).collect()
}

/// Fails unless the numbers agree as they are, or after all their signs are changed.
#[track_caller]
pub fn close_up_to_sign(found: &[f64], expected: &[f64], advice: &str) {
    let sign = found.iter().zip(expected).map(|(a, b)| a * b).sum::<f64>().signum();
    close(found, &expected.iter().map(|b| sign * b).collect::<Vec<_>>(), advice);
}

/// The numbers in the unit `scale`, to compare results that are huge or tiny.
pub fn over(scale: f64, values: &[f64]) -> Vec<f64> {
    values.iter().map(|value| value / scale).collect()
}

/// A matrix without any pattern that could hide a mistake.
pub fn scrambled(rows: usize, columns: usize) -> Matrix {
    Matrix::from_fn(rows, columns, |i, j| {
        ((7 * i * i + 3 * j * j + 5 * i * j + i + 1) as f64).sin()
    })
}

/// A symmetric matrix of that kind.
pub fn symmetric(order: usize) -> Matrix {
    let a = scrambled(order, order);
    a.plus_multiple(1.0, &a.transposed())
}

/// The four points of the first chapter, whose covariance matrix has the eigenvalues 10 and 2.5,
/// moved so that their mean is (`mean`, 2·`mean`).
pub fn four_points(mean: f64) -> Matrix {
    let points = [[4.0, 2.0], [-4.0, -2.0], [1.0, -2.0], [-1.0, 2.0]];
    Matrix::from_rows(&points.map(|[x, y]| [x + mean, y + 2.0 * mean]))
}
