//! From loadings or supports to components, one after another.
//!
//! Sparse components have correlated scores. So once a component is settled, every feature loses
//! the part that its scores predict: C ← C − Cvvᵀ C / vᵀCv. The next component's variance in what
//! is left is its *adjusted* variance, and the slopes of these regressions make up the decoder.
//!
//! On a given support, the direction of most adjusted variance is the leading eigenvector of that
//! block of C. `search.rs` looks for better supports.

use alloc::vec::Vec;

use hotelling_eigen::needs_flip;
use hotelling_matrix::block::stack;
use hotelling_matrix::vector::{add_multiple, dot, normalize, scale};
use hotelling_matrix::{Matrix, Real};

use super::covariance::Covariance;
use super::search::{Candidate, GAIN, Search};
use crate::Error;

/// An entry of a unit vector under this is only kept from zero by rounding.
const ZERO_LOADING: f64 = 4.0 * f64::EPSILON;

/// The rounding of an entry of C, in ε times the deviations of its two features.
const ROUNDING: f64 = 16.0;

/// The components so far, and what they leave of C.
pub(super) struct Components {
    pub(super) loadings: Matrix<f64>,
    /// The adjusted variances.
    pub(super) variances: Vec<f64>,
    /// The regression of the features on the part of each score that is new.
    slopes: Matrix<f64>,
    left: Covariance,
    /// The features' standard deviations at the start.
    deviations: Vec<f64>,
}

/// Components in the directions of the rows of `b`, for a model that holds `T`s.
pub(super) fn as_they_are<T: Real>(covariance: Covariance, b: &Matrix<f64>) -> Components {
    let mut components = Components::new(covariance);
    b.iter_rows().for_each(|beta| components.push::<T>(beta.to_vec()));
    components
}

/// The components of most adjusted variance on the `supports`, or on better ones.
///
/// What other features gain one component they can take from the later ones. So the search is made
/// to each depth, and a deeper one must raise the sum.
pub(super) fn on_supports<T: Real>(
    covariance: &Covariance,
    supports: &[Vec<usize>],
    counts: &[usize],
) -> Result<Components, Error> {
    let to_depth = |depth| in_turn::<T>(covariance.clone(), supports, counts, depth);
    let sum = |components: &Components| components.variances.iter().sum::<f64>();
    let is_short = supports.iter().zip(counts).any(|(support, &count)| support.len() < count);
    let mut best = to_depth(if is_short { Depth::Exchanges } else { Depth::AsGiven })?;
    for depth in [Depth::Exchanges, Depth::Restarts] {
        let found = to_depth(depth)?;
        if sum(&found) > sum(&best) * GAIN {
            best = found;
        }
    }
    Ok(best)
}

/// How far to look from a given support.
#[derive(Clone, Copy)]
enum Depth {
    AsGiven,
    Exchanges,
    Restarts,
}

fn in_turn<T: Real>(
    covariance: Covariance,
    supports: &[Vec<usize>],
    counts: &[usize],
    depth: Depth,
) -> Result<Components, Error> {
    let mut components = Components::new(covariance);
    for (support, &count) in supports.iter().zip(counts) {
        let search = Search::new(&components.left, count);
        let given = (!support.is_empty()).then(|| search.on(support.clone())).transpose()?;
        // The earlier components may have used up all that these features had.
        let given = given.filter(|found| found.variance > components.rounding::<T>(&found.v));
        let Candidate { mut v, .. } = match (given, depth) {
            (Some(given), Depth::AsGiven) => given,
            (Some(given), Depth::Exchanges) => search.exchanged(given)?,
            (Some(given), Depth::Restarts) => search.restarted(given)?,
            (None, _) => search.restarted(search.on_largest_variances()?)?,
        };
        v.iter_mut().filter(|entry| entry.abs() < ZERO_LOADING).for_each(|entry| *entry = 0.0);
        components.push::<T>(v);
    }
    Ok(components)
}

impl Components {
    fn new(covariance: Covariance) -> Self {
        let deviations = Vec::from_iter(covariance.diagonal().into_iter().map(Real::sqrt));
        let [loadings, slopes] = [(); 2].map(|()| Matrix::zeros(0, deviations.len()));
        Self { loadings, variances: Vec::new(), slopes, left: covariance, deviations }
    }

    /// The variance along `v` that the rounding of C could cause.
    fn rounding<T: Real>(&self, v: &[f64]) -> f64 {
        let terms = v.iter().zip(&self.deviations).map(|(v, deviation)| v * deviation);
        ROUNDING * T::EPSILON.to_f64() * terms.map(|term| term * term).sum::<f64>()
    }

    fn push<T: Real>(&mut self, mut v: Vec<f64>) {
        normalize(&mut v);
        let rounded = Vec::from_iter(v.iter().map(|&entry| T::from_f64(entry)));
        let sign = if needs_flip(&rounded) { -1.0 } else { 1.0 };
        // A zero keeps no sign: −0 + 0 = +0.
        v.iter_mut().for_each(|entry| *entry = sign * *entry + 0.0);

        let mut slopes = self.left.times_sparse(&v);
        let variance = Some(dot(&v, &slopes)).filter(|&found| found > self.rounding::<T>(&v));
        scale(&mut slopes, variance.map_or(0.0, f64::recip));
        self.left.deflate(&v, &slopes);
        self.variances.push(variance.unwrap_or(0.0));
        for (rows, row) in [(&mut self.loadings, v), (&mut self.slopes, slopes)] {
            let earlier = core::mem::replace(rows, Matrix::zeros(0, 0));
            *rows = stack(earlier, &Matrix::from_fn(1, row.len(), |_, j| row[j]));
        }
    }

    /// R, the regression of the features on the scores themselves.
    ///
    /// Score j holds vⱼᵀ·slopesᵢ times the new part of each earlier score i, and its own row of R
    /// already decodes that much.
    pub(super) fn decoder(&self) -> Matrix<f64> {
        let mut decoder = self.slopes.clone();
        for j in (1..decoder.rows()).rev() {
            let settled = decoder.row(j).to_vec();
            for i in 0..j {
                let overlap = dot(self.loadings.row(j), self.slopes.row(i));
                add_multiple(decoder.row_mut(i), -overlap, &settled);
            }
        }
        decoder
    }
}
