//! The inputs. The random ones are seeded.

use hotelling::{Matrix, Pca, Real};
use hotelling_matrix::Random;

/// G + Gᵀ for a Gaussian G. Its eigenvalues are spread out, so divide and conquer deflates little.
pub fn symmetric(order: usize) -> Matrix<f64> {
    let half = Random::new(1).normal_matrix(order, order);
    &half + half.transposed()
}

/// A hundred factors whose deviations fall as 10/√j, plus unit noise, around a mean of 1.
pub fn factors_and_noise<T: Real>(rows: usize, columns: usize) -> Matrix<T> {
    let mut random = Random::new(2);
    let weight = |j: usize| T::from_f64(10.0 / ((j + 1) as f64).sqrt());
    let factors = Matrix::from_fn(rows, 100, |_, j| random.normal::<T>() * weight(j));
    let mut x = factors * (random.normal_matrix(100, columns) * T::from_f64(0.1));
    x.as_mut_slice().iter_mut().for_each(|cell| *cell += T::ONE + random.normal());
    x
}

/// Gaussian columns whose deviations, and so the singular values, fall as 1/j.
pub fn harmonic(rows: usize, columns: usize) -> Matrix<f64> {
    let mut random = Random::new(3);
    Matrix::from_fn(rows, columns, |_, j| random.normal::<f64>() / (j + 1) as f64)
}

/// The thirteen features of the Boston housing table, standardised.
pub fn boston() -> Matrix<f64> {
    let rows = include_str!("../../docs/data/boston.csv").lines().skip(1);
    let cells = rows.flat_map(|row| row.split(',').take(13).map(|cell| cell.parse().unwrap()));
    let x = Matrix::<f64>::from_vec(cells.collect(), 506, 13).unwrap();
    let pca = Pca::options().standardize(true).fit(&x).unwrap();
    Matrix::from_fn(506, 13, |i, j| (x[(i, j)] - pca.mean()[j]) / pca.scale()[j])
}
