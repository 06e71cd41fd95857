//! Varimax: the orthogonal rotation with the most variance among the squared loadings.
//!
//! > V = Σᵢ (Σⱼ pᵢⱼ⁴ − γ·(Σⱼ pᵢⱼ²)²/d),   with γ = 1. With γ = 0 it is quartimax.
//!
//! It first sets out as R does: it takes the orthogonal matrix nearest to the gradient, again and
//! again. Those steps can stall on a saddle or swing to and fro. Kaiser's rotations of one pair of
//! components at a time, each by the best angle, cannot, and they finish the job. V can have several
//! peaks, so they are also made from random starts.

use hotelling_eigen::Svd;
use hotelling_matrix::Matrix;
use hotelling_matrix::vector::{dot, normalize};
use hotelling_pca::Error;
use hotelling_pca::support::Monitor;
use libm::{atan2, sincos};

use super::{STOPPING, starts};

/// R stops when a step gains less than this share, or after this many.
const LEAST_GAIN: f64 = 1e-5;
const MOST_STEPS: usize = 1000;

/// A slope is a difference of means of fourth powers, which are rounded by this share.
const ROUNDING: f64 = 64.0 * f64::EPSILON;

/// The orthogonal M.
pub(super) fn mixing(
    loadings: &Matrix<f64>,
    gamma: f64,
    monitor: &mut Monitor<'_, f64>,
) -> Result<Matrix<f64>, Error> {
    let l = normalized(loadings);
    let climb = |mut m: Matrix<f64>, monitor: &mut Monitor<'_, f64>| {
        let mut pattern = &m * &l;
        loop {
            let slope = sweep(&mut pattern, &mut m, gamma);
            let criterion = dot(gradient(&pattern, gamma).as_slice(), pattern.as_slice());
            if monitor.step(criterion, slope, None).is_break() {
                return Ok((-criterion, m));
            }
        }
    };
    let first = climb(follow_gradient(&l, gamma)?, monitor)?;
    // V is a sum over the features of terms up to 1.
    monitor.best_of(first, starts::TIE * l.columns() as f64, starts::random(l.shape()), climb)
}

/// Kaiser's normalisation gives each feature the same say.
fn normalized(loadings: &Matrix<f64>) -> Matrix<f64> {
    let mut features = loadings.transposed().to_matrix();
    features.iter_rows_mut().for_each(|feature| _ = normalize(feature));
    features.transposed().to_matrix()
}

/// A quarter of ∂V/∂P.
fn gradient(pattern: &Matrix<f64>, gamma: f64) -> Matrix<f64> {
    let mut gradient = pattern.clone();
    for row in gradient.iter_rows_mut() {
        let mean_square = dot(row, row) / row.len() as f64;
        row.iter_mut().for_each(|p| *p *= *p * *p - gamma * mean_square);
    }
    gradient
}

fn follow_gradient(l: &Matrix<f64>, gamma: f64) -> Result<Matrix<f64>, Error> {
    let (mut m, mut reached) = (Matrix::identity(l.rows()), 0.0);
    for _ in 0..MOST_STEPS {
        let svd = Svd::new(&(gradient(&(&m * l), gamma) * l.transposed()))?;
        m = svd.left_vectors().transposed().to_matrix() * svd.right_vectors();
        let size: f64 = svd.singular_values().iter().sum();
        if size <= reached * (1.0 + LEAST_GAIN) {
            break;
        }
        reached = size;
    }
    Ok(m)
}

/// Turns each pair of components by its best angle, and returns the steepest slope that it met.
fn sweep(pattern: &mut Matrix<f64>, m: &mut Matrix<f64>, gamma: f64) -> f64 {
    let mut steepest: f64 = 0.0;
    for i in 0..pattern.rows() {
        for j in 0..i {
            let (sine, cosine, slope) = wave(pattern.row(i), pattern.row(j), gamma);
            steepest = steepest.max(slope);
            if slope > STOPPING.tolerance {
                let angle = 0.25 * atan2(sine, cosine);
                turn(pattern, (i, j), angle);
                turn(m, (i, j), angle);
            }
        }
    }
    steepest
}

/// Turning s and t by φ changes V like a·sin 4φ + b·cos 4φ. This gives a, b, and the slope as a share
/// of the most that these two components could have, however small they are beside the others.
fn wave(s: &[f64], t: &[f64], gamma: f64) -> (f64, f64, f64) {
    // With w = (s + it)² = u + iv, a and b are the parts of the mean of w² less γ times the
    // square of the mean of w. For γ = 1, the variance of w bounds them.
    let (mut u_mean, mut v_mean, mut uu, mut uv, mut vv) = (0.0, 0.0, 0.0, 0.0, 0.0);
    let share = 1.0 / s.len() as f64;
    for (s, t) in s.iter().zip(t) {
        let (u, v) = (s * s - t * t, 2.0 * s * t);
        u_mean += share * u;
        v_mean += share * v;
        uu += share * u * u;
        uv += share * u * v;
        vv += share * v * v;
    }
    let (of_u, of_v) = (uu - gamma * u_mean * u_mean, vv - gamma * v_mean * v_mean);
    let (a, b) = (2.0 * (uv - gamma * u_mean * v_mean), of_u - of_v);
    // At a trough the slope is zero too, and there the depth counts.
    let slope = a.abs().max(-b) - ROUNDING * (uu + vv);
    (a, b, if slope > 0.0 { slope / (of_u + of_v).max(slope) } else { 0.0 })
}

fn turn(rows: &mut Matrix<f64>, (i, j): (usize, usize), angle: f64) {
    let (sin, cos) = sincos(angle);
    for column in 0..rows.columns() {
        let (s, t) = (rows[(i, column)], rows[(j, column)]);
        (rows[(i, column)], rows[(j, column)]) = (cos * s + sin * t, cos * t - sin * s);
    }
}
