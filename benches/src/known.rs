//! Tables whose variances are known exactly, at a cost that hardly exceeds writing them.
//!
//! Over m rows, the waves cos(π·j·(i + ½)/m) for j = 1, …, m − 1 have mean zero and are at right
//! angles to each other. So columns that hold them are scores, of any variances that we choose.
//! Rotations then mix every column with every other, as in a fast Fourier transform.

use std::f64::consts::PI;

use hotelling::{Matrix, Real};
use hotelling_matrix::Random;
use hotelling_matrix::vector::rotate;
use rayon::prelude::*;

/// The rows that are made together, a column at a time.
const BAND: usize = 16;

/// A table around a mean of 1, in a random order of rows. It has at most min(m − 1, d) variances.
pub fn with_variances<T: Real>((m, d): (usize, usize), variances: &[f64]) -> Matrix<T> {
    let mut angles = Vec::from_iter((0..m).map(|i| PI * (i as f64 + 0.5) / m as f64));
    Random::new(11).shuffle(&mut angles);
    // A wave's mean square is a half, and the variance has the divisor m − 1.
    let height = |variance: &f64| (2.0 * variance * (m - 1) as f64 / m as f64).sqrt();
    let heights = Vec::from_iter(variances.iter().map(height));
    let mut random = Random::new(12);
    let turns = Vec::from_iter((0..=d).map(|_| (PI / 6.0 * (1.0 + random.uniform())).sin_cos()));
    let mut x = Matrix::zeros(m, d);
    let bands = x.as_mut_slice().par_chunks_mut(BAND * d).zip(angles.par_chunks(BAND));
    bands.for_each(|(rows, angles)| {
        let mut columns = waves(angles, &heights, d);
        mix(&mut columns, &turns);
        for (i, row) in rows.chunks_mut(d).enumerate() {
            let cells = row.iter_mut().zip(&columns);
            cells.for_each(|(cell, column)| *cell = T::from_f64(1.0 + column[i]));
        }
    });
    x
}

/// Column j has heightⱼ·cos((j + 1)·angle). Those beyond the last height are zero.
fn waves(angles: &[f64], heights: &[f64], d: usize) -> Vec<[f64; BAND]> {
    let mut columns = vec![[0.0; BAND]; d];
    for (i, angle) in angles.iter().enumerate() {
        let ((sin, cos), mut point) = (angle.sin_cos(), (1.0, 0.0));
        for (column, height) in columns.iter_mut().zip(heights) {
            point = (point.0 * cos - point.1 * sin, point.0 * sin + point.1 * cos);
            column[i] = height * point.0;
        }
    }
    columns
}

/// Turns the first half of the columns against the second, and then each half within itself.
fn mix(columns: &mut [[f64; BAND]], turns: &[(f64, f64)]) {
    let half = columns.len() / 2;
    if half == 0 {
        return;
    }
    let ((first, second), (sin, cos)) = (columns.split_at_mut(half), turns[half]);
    rotate(first.as_flattened_mut(), second[..half].as_flattened_mut(), cos, sin);
    mix(first, turns);
    mix(second, &turns[half..]);
}

/// The largest relative error among the variances `found`.
pub fn error(found: &[f64], known: &[f64]) -> f64 {
    let errors = found.iter().zip(known).map(|(found, known)| (found / known - 1.0).abs());
    errors.max_by(f64::total_cmp).expect("a variance")
}
