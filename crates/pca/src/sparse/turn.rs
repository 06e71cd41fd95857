//! Turning the components within their span, where only the penalty has a say.
//!
//! Rotating A and B together changes neither the reconstruction error nor the ridge. The
//! alternation therefore turns them by about ℓ over a variance in a step. For a small penalty that
//! takes millions of steps, each so short that the fit would seem to have converged.
//!
//! So each step also turns them by what the penalty alone asks for. Turning components i and j by
//! the angle ω adds ω·βⱼ to βᵢ and takes ω·βᵢ from βⱼ. With the correlations g of
//! `elastic_net.rs`, the criterion has the slope 2(gᵢᵀβⱼ − gⱼᵀβᵢ). For its curvature, each ℓ|β| is
//! replaced by the parabola that touches it from above, as in *iteratively reweighted least
//! squares*. At β = 0 that would be infinitely narrow, but the feature's variance bounds it.

use alloc::vec::Vec;

use hotelling_matrix::vector::{dot, largest_magnitude};
use hotelling_matrix::{Cholesky, Matrix};

/// The share of Newton's step that is taken at most. The alternation may take a whole one besides,
/// and momentum is stable up to 4/3.
const SHARE: f64 = 0.25;

/// Correlated features are stiffer together than apart. So the share is halved when a turn undoes
/// the last, and otherwise grows by this factor.
const RECOVERY: f64 = 1.2;

/// The parabolas hold only for small angles.
const LONGEST_TURN: f64 = 0.1;

/// The angles that are solved for together, which are all for k up to 23.
const MOST_PAIRS: usize = 256;

/// A turn that changes nothing has no curvature. It gets this share of the largest.
const DAMPING: f64 = 1e-14;

/// The turns of one descent.
pub(super) struct Turns<'a> {
    penalties: &'a [f64],
    /// Each feature's coefficient of β² in the criterion.
    stiffness: Vec<f64>,
    share: f64,
    last: Matrix<f64>,
}

impl<'a> Turns<'a> {
    pub(super) fn new(penalties: &'a [f64], stiffness: Vec<f64>) -> Self {
        let last = Matrix::zeros(penalties.len(), penalties.len());
        Self { penalties, stiffness, share: SHARE, last }
    }

    /// The antisymmetric Ω such that A should become (I + Ω)·A.
    pub(super) fn next(&mut self, b: &Matrix<f64>, correlations: &Matrix<f64>) -> Matrix<f64> {
        let omega = newton_step(b, correlations, self.penalties, &self.stiffness);
        let swings = dot(omega.as_slice(), self.last.as_slice()) < 0.0;
        self.share = if swings { 0.5 * self.share } else { SHARE.min(RECOVERY * self.share) };
        self.last = omega;
        &self.last * self.share.min(LONGEST_TURN / largest_magnitude(self.last.as_slice()))
    }

    /// The largest angle that the last turn asked for, however little of it was taken.
    pub(super) fn remaining(&self) -> f64 {
        (SHARE * largest_magnitude(self.last.as_slice())).min(1.0)
    }
}

fn newton_step(
    b: &Matrix<f64>,
    correlations: &Matrix<f64>,
    penalties: &[f64],
    stiffness: &[f64],
) -> Matrix<f64> {
    let k = b.rows();
    // For each component, the second derivatives of its penalty as the others are added to it.
    let curvatures = Vec::from_iter(b.iter_rows().zip(penalties).map(|(beta, &l1)| {
        let weight =
            |f: usize| l1 / (beta[f].abs() + 0.5 * l1 / stiffness[f]).max(f64::MIN_POSITIVE);
        let weights = Vec::from_iter((0..beta.len()).map(weight));
        Matrix::from_fn(k, beta.len(), |i, f| b[(i, f)] * weights[f]) * b.transposed()
    }));
    let pairs = Vec::from_iter((0..k).flat_map(|i| (0..i).map(move |j| (i, j))));
    // Groups that are solved apart may all pull one way.
    let share = 1.0 / pairs.len().div_ceil(MOST_PAIRS) as f64;
    let mut omega = Matrix::zeros(k, k);
    for pairs in pairs.chunks(MOST_PAIRS) {
        let along = |i: usize, j: usize| dot(correlations.row(i), b.row(j));
        let mut angles =
            Vec::from_iter(pairs.iter().map(|&(i, j)| 2.0 * (along(j, i) - along(i, j))));
        let mut hessian = Matrix::from_fn(pairs.len(), pairs.len(), |p, q| {
            let ((i, j), (m, n)) = (pairs[p], pairs[q]);
            let of = |own: usize, other: usize, added| match own == other {
                true => curvatures[own][added],
                false => 0.0,
            };
            of(i, m, (j, n)) + of(j, n, (i, m)) - of(i, n, (j, m)) - of(j, m, (i, n))
        });
        let damping = DAMPING * largest_magnitude(hessian.as_slice());
        (0..pairs.len()).for_each(|p| hessian[(p, p)] += damping);
        let Ok(cholesky) = Cholesky::new(&hessian) else { continue };
        cholesky.solve_in_place(&mut angles);
        for (&(i, j), angle) in pairs.iter().zip(angles) {
            (omega[(i, j)], omega[(j, i)]) = (share * angle, -share * angle);
        }
    }
    omega
}
