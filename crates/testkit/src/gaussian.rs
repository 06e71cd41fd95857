//! A Gaussian distribution, from its whole covariance matrix.

use std::f64::consts::TAU;

use hotelling_matrix::{Cholesky, Matrix};

/// The log-density of the cells of `row` under N(mean, c), and the row's mean given them.
///
/// # Panics
/// If c is not positive definite.
pub fn condition(row: &[f64], mean: &[f64], c: &Matrix<f64>) -> (f64, Vec<f64>) {
    let seen: Vec<usize> = (0..row.len()).filter(|&j| !row[j].is_nan()).collect();
    let block = Matrix::from_fn(seen.len(), seen.len(), |i, j| c[(seen[i], seen[j])]);
    let cholesky = Cholesky::new(&block).unwrap();
    let mut solved: Vec<f64> = seen.iter().map(|&j| row[j] - mean[j]).collect();
    cholesky.solve_in_place(&mut solved);
    let against = |value: &dyn Fn(usize) -> f64| -> f64 {
        seen.iter().zip(&solved).map(|(&j, weight)| value(j) * weight).sum()
    };
    let misfit = against(&|j| row[j] - mean[j]) + cholesky.log_determinant();
    let expected = (0..row.len()).map(|i| mean[i] + against(&|j| c[(i, j)]));
    (-0.5 * (seen.len() as f64 * TAU.ln() + misfit), expected.collect())
}
