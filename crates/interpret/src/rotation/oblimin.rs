//! Oblimin: the oblique rotation in which the fewest features load on two components.
//!
//! > F = ½·Σ over the features, and over each pair of components, of s²t²
//!
//! Jennrich and Sampson (1966) move one score at a time. Let two scores correlate by φ, and have
//! the loadings s and t. Adding δ times the second to the first gives it the variance
//! γ² = 1 + 2φδ + δ², and the same rows are rebuilt by the loadings
//!
//! > s ← γ·s,   t ← t − δ·s.
//!
//! So F is a polynomial of degree four in δ. Each pair is moved, and judged, by its own polynomial:
//! the gradient of all of F would hardly see a component that is ten times smaller than another.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::vector::{add_multiple, dot, norm, normalize, scale};
use hotelling_matrix::{Matrix, Real};
use hotelling_pca::Error;
use hotelling_pca::support::Monitor;

use super::{inverse_transposed, starts};

/// A step must gain this share of what the slope promises (Armijo's rule), or it is halved.
const ENOUGH: f64 = 0.01;

/// Scores that correlate strongly hand the work to and fro, and can take 100,000 sweeps. So after
/// these sweeps each step is made this much longer (*over-relaxation*). Any factor under 2 converges.
const PLAIN_SWEEPS: usize = 50;
const OVER_RELAXATION: f64 = 1.9;

/// The slope is a sum of terms of either sign, which are rounded by this share.
const ROUNDING: f64 = 64.0 * f64::EPSILON;

/// The oblique M.
///
/// The starts are random. No rotation at all would be a saddle for a table with symmetries.
pub(super) fn mixing(
    loadings: &Matrix<f64>,
    monitor: &mut Monitor<'_, f64>,
) -> Result<Matrix<f64>, Error> {
    let descend = |start: Matrix<f64>, monitor: &mut Monitor<'_, f64>| {
        let mut axes = Axes { pattern: &start * loadings, score_map: start };
        loop {
            let relaxation =
                if monitor.iterations() < PLAIN_SWEEPS { 1.0 } else { OVER_RELAXATION };
            let (moved, criterion) = (axes.sweep(relaxation), axes.criterion());
            if monitor.step(criterion, moved, None).is_break() {
                return Ok((criterion, axes.score_map));
            }
        }
    };
    let mut starts = starts::random(loadings.shape());
    let first = descend(starts.next().unwrap_or(Matrix::identity(1)), monitor)?;
    let (tie, unrotated) = (starts::TIE * first.0, Matrix::identity(loadings.rows()));
    inverse_transposed(&monitor.best_of(first, tie, starts.chain([unrotated]), descend)?)
}

/// The loadings P, and the map S = M⁻ᵀ from old scores to new, whose rows have length one.
struct Axes {
    pattern: Matrix<f64>,
    score_map: Matrix<f64>,
}

impl Axes {
    fn criterion(&self) -> f64 {
        let (mut earlier, mut sum) = (vec![0.0; self.pattern.columns()], 0.0);
        for s in self.pattern.iter_rows() {
            sum += s.iter().zip(&earlier).map(|(s, squares)| s * s * squares).sum::<f64>();
            add_squares(&mut earlier, s);
        }
        0.5 * sum
    }

    /// Moves each score towards each other one. It returns the largest share by which that changed a
    /// score or a component's loadings.
    fn sweep(&mut self, relaxation: f64) -> f64 {
        let ((k, d), mut largest) = (self.pattern.shape(), 0.0_f64);
        for i in 0..k {
            // A feature's other squared loadings are those before j and those after it. To subtract
            // two from the sum of all would lose the small ones.
            let partners = Vec::from_iter((0..k).filter(|&j| j != i));
            let (mut before, mut after) = (vec![0.0; d], vec![vec![0.0; d]]);
            for &j in partners.iter().skip(1).rev() {
                let mut squares = after[after.len() - 1].clone();
                add_squares(&mut squares, self.pattern.row(j));
                after.push(squares);
            }
            for (&j, mut others) in partners.iter().zip(after.into_iter().rev()) {
                add_multiple(&mut others, 1.0, &before);
                largest = largest.max(self.lean(i, j, &others, relaxation));
                add_squares(&mut before, self.pattern.row(j));
            }
        }
        largest
    }

    /// Adds a multiple of score j to score i, and returns the share of the change.
    fn lean(&mut self, i: usize, j: usize, others: &[f64], relaxation: f64) -> f64 {
        let (s, partner) = (self.pattern.row(i).to_vec(), self.score_map.row(j).to_vec());
        let phi = dot(self.score_map.row(i), &partner);
        let delta = step(&s, self.pattern.row(j), others, phi, relaxation);
        add_multiple(self.score_map.row_mut(i), delta, &partner);
        scale(self.pattern.row_mut(i), normalize(self.score_map.row_mut(i)));
        add_multiple(self.pattern.row_mut(j), -delta, &s);
        delta.abs() * (norm(&s) / norm(self.pattern.row(j))).max(1.0)
    }
}

fn add_squares(sums: &mut [f64], loadings: &[f64]) {
    sums.iter_mut().zip(loadings).for_each(|(sum, p)| *sum += p * p);
}

/// Newton's step on Σ γ²s²(t − δs)² + w·(γ²s² + (t − δs)²), which is the part of 2F that δ changes.
/// The `others` are w, each feature's squared loadings on the other components.
fn step(s: &[f64], t: &[f64], others: &[f64], phi: f64, relaxation: f64) -> f64 {
    let [mut xxxx, mut xxxy, mut xxyy, mut wxx, mut wxy] = [0.0; 5];
    for ((s, t), w) in s.iter().zip(t).zip(others) {
        let (xx, xy) = (s * s, s * t);
        xxxx += xx * xx;
        xxxy += xx * xy;
        xxyy += xy * xy;
        wxx += w * xx;
        wxy += w * xy;
    }
    // The coefficients of δ to δ⁴. The terms of `convex` are those of δ² that cannot be negative.
    let (slope, convex) = (2.0 * (phi * (xxyy + wxx) - xxxy - wxy), xxxx + xxyy + 2.0 * wxx);
    let (square, cube, fourth) = (convex - 4.0 * phi * xxxy, 2.0 * (phi * xxxx - xxxy), xxxx);
    if slope.abs() <= ROUNDING * (xxyy + wxx + Real::sqrt(xxxx) * Real::sqrt(xxyy)) {
        return 0.0;
    }
    let mut delta = -0.5 * relaxation * slope / square.max(0.25 * convex).max(f64::MIN_POSITIVE);
    // The change of 2F is δ times this.
    let mean_slope = |delta: f64| slope + delta * (square + delta * (cube + delta * fourth));
    while mean_slope(delta) / slope < ENOUGH {
        delta *= 0.5;
    }
    delta
}
