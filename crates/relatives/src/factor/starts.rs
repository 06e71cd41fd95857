//! Where the search starts. The likelihood can have several peaks, and the start decides among them.
//!
//! Peaks differ in what the weakest factor is about. So each further start gives one feature a small
//! uniqueness, which draws a factor towards that feature and those that go with it.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{Cholesky, Random, Real};

use super::LEAST_UNIQUENESS;

/// The share of its usual start that the one feature gets.
const SMALL_SHARE: f64 = 0.05;

/// Every feature has its start while that is within this work, at d³ each, which is up to d = 53.
/// Beyond, as many have as it allows, and at least these few.
const WORK: usize = 1 << 23;
const FEWEST: usize = 4;

/// Jöreskog's start, which is also R's: a little under the share of each feature that the others
/// cannot predict, since no uniqueness exceeds that. A singular C has none, and starts from a half.
pub(super) fn from_regressions(c: Option<&Cholesky<f64>>, k: usize, d: usize) -> Vec<f64> {
    let Some(cholesky) = c else { return vec![Real::ln(0.5); d] };
    let (inverse, share) = (cholesky.inverse(), 1.0 - 0.5 * k as f64 / d as f64);
    (0..d).map(|j| Real::ln((share / inverse[(j, j)]).max(LEAST_UNIQUENESS))).collect()
}

/// All variance is unique, so that the first factors are the principal components.
pub(super) fn from_pca(d: usize) -> Vec<f64> {
    vec![0.0; d]
}

/// The `usual` start, with one small uniqueness at a time. The features are the same in every run.
pub(super) fn from_features(usual: &[f64]) -> impl Iterator<Item = Vec<f64>> {
    let (d, mut features) = (usual.len(), Vec::from_iter(0..usual.len()));
    Random::new(0).shuffle(&mut features);
    features.into_iter().take((WORK / d / d / d).max(FEWEST)).map(|j| {
        let mut start = usual.to_vec();
        start[j] = (usual[j] + Real::ln(SMALL_SHARE)).max(Real::ln(LEAST_UNIQUENESS));
        start
    })
}
