//! The second derivatives of the misfit as something to multiply by, and Newton's step by conjugate
//! gradients.
//!
//! Since the eigenvectors sum to Σ eeᵀ = I, the formulas of `likelihood.rs` both take the form
//!
//! > H = D + Σᵢ Σₑ wᵢₑ·(uᵢ ∘ e)(uᵢ ∘ e)ᵀ,   D diagonal,
//!
//! over the factors uᵢ and some eigenvectors e. With the gradient g and h = Σᵢ uᵢ ∘ uᵢ:
//!
//! ```text
//!                D        w for a factor   w for a dropped (λ, e)
//! exact          1 − g    −1               2λ(λᵢ − 1)/(λ − λᵢ)
//! information    1 − 2h   1                none, or 2λᵢ(λ − 1)/(λ − λᵢ) to correct it
//! ```
//!
//! An exact weight vanishes with λ, so m eigenvectors are all that it needs. Among many features,
//! H is near I but for a few directions, and conjugate gradients end within a few steps.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::vector::{add_multiple, dot, scale};
use hotelling_matrix::{Matrix, Real};

use super::{Pairs, scaled};
use crate::factor::likelihood::LEAST_GAP;
use crate::factor::scoring::LONGEST_STEP;

/// The share of the slope that a solution may leave, and the steps that it may take.
const TOLERANCE: f64 = 1e-6;
const MOST_STEPS: usize = 200;

/// The information is corrected only for eigenvalues under this share of a factor's, so that it
/// seldom ceases to be positive.
const APART: f64 = 0.999;

pub(super) struct Curvature {
    is_exact: bool,
    diagonal: Vec<f64>,
    /// The rows uᵢ, the rows e, and w.
    factors: Matrix<f64>,
    vectors: Matrix<f64>,
    weights: Matrix<f64>,
    /// The information's own diagonal, (1 − h)².
    preconditioner: Vec<f64>,
}

impl Curvature {
    /// Fisher's information, corrected for the pairs that follow the first `k`.
    pub(super) fn of_leading((values, vectors): Pairs, k: usize) -> Self {
        let k = values[..k].partition_point(|&lambda| lambda > 1.0);
        let weights = Matrix::from_fn(k, values.len(), |i, e| match (values[i], values[e]) {
            _ if e < k => 1.0,
            (own, other) if other > 1.0 && other < APART * own => {
                2.0 * own * (other - 1.0) / (other - own)
            }
            _ => 0.0,
        });
        let (factors, mut h) =
            (vectors.select_rows(&Vec::from_iter(0..k)), vec![0.0; vectors.columns()]);
        for u in factors.iter_rows() {
            h.iter_mut().zip(u).for_each(|(h, u)| *h += u * u);
        }
        let diagonal = h.iter().map(|h| 1.0 - 2.0 * h).collect();
        let preconditioner = h.iter().map(|h| (1.0 - h) * (1.0 - h)).collect();
        Self { is_exact: false, diagonal, factors, vectors, weights, preconditioner }
    }

    /// The second derivatives themselves, from `all` the pairs whose λ may not be zero.
    pub(super) fn exact(all: Pairs, k: usize, gradient: &[f64]) -> Self {
        let values = all.0.clone();
        let information = Self::of_leading(all, k);
        let k = information.factors.rows();
        let weights = Matrix::from_fn(k, values.len(), |i, e| match (values[i], values[e]) {
            _ if e < k => -1.0,
            (own, other) => 2.0 * other * (own - 1.0) / (other - own).min(-LEAST_GAP),
        });
        let diagonal = gradient.iter().map(|g| 1.0 - g).collect();
        Self { is_exact: true, diagonal, weights, ..information }
    }

    /// H·x.
    pub(super) fn times(&self, x: &[f64]) -> Vec<f64> {
        let along = scaled(self.factors.clone(), x) * self.vectors.transposed();
        let (k, count) = along.shape();
        let sums = Matrix::from_fn(k, count, |i, e| along[(i, e)] * self.weights[(i, e)]);
        let mut image = Vec::from_iter(self.diagonal.iter().zip(x).map(|(d, x)| d * x));
        for (u, sum) in self.factors.iter_rows().zip((sums * &self.vectors).iter_rows()) {
            image.iter_mut().zip(u.iter().zip(sum)).for_each(|(y, (u, sum))| *y += u * sum);
        }
        image
    }

    /// The step for the logarithms of the `free` uniquenesses.
    ///
    /// Scoring gives the shares by which they should change. For one feature among many that is
    /// nearly exact however far it has to go, and so the logarithm follows the share.
    pub(super) fn moves(&self, free: &[usize], damping: f64, downhill: &[f64]) -> Option<Vec<f64>> {
        let mut moves = self.solve(free, damping, downhill)?;
        for share in moves.iter_mut().filter(|_| !self.is_exact) {
            *share = libm::log1p(share.max(-1.0)).clamp(-LONGEST_STEP, LONGEST_STEP);
        }
        Some(moves)
    }

    /// Solves (H + damping·I)·x = b on the `free` features, unless that matrix proves not positive.
    fn solve(&self, free: &[usize], damping: f64, b: &[f64]) -> Option<Vec<f64>> {
        let eased = |r: &[f64]| {
            Vec::from_iter(r.iter().zip(free).map(|(r, &j)| r / (self.preconditioner[j] + damping)))
        };
        let (mut x, mut residual, mut direction) = (vec![0.0; b.len()], b.to_vec(), eased(b));
        let (first, mut padded) = (dot(b, &direction), vec![0.0; self.diagonal.len()]);
        let mut size = first;
        for _ in 0..MOST_STEPS {
            free.iter().zip(&direction).for_each(|(&j, &entry)| padded[j] = entry);
            let image = self.times(&padded);
            let image = Vec::from_iter(free.iter().map(|&j| image[j] + damping * padded[j]));
            let length = size / Some(dot(&direction, &image)).filter(|&bend| bend > 0.0)?;
            add_multiple(&mut x, length, &direction);
            add_multiple(&mut residual, -length, &image);
            let steepest = eased(&residual);
            let before = core::mem::replace(&mut size, dot(&residual, &steepest));
            if Real::sqrt(size / first) <= TOLERANCE {
                return Some(x);
            }
            scale(&mut direction, size / before);
            add_multiple(&mut direction, 1.0, &steepest);
        }
        None
    }
}
