//! The randomized solver of Halko, Martinsson and Tropp (2011), for comparison.
//!
//! It multiplies a random block by Q a fixed number of times. That is enough where the eigenvalues
//! fall quickly, and can be several percent off where they do not, so it reports its residual
//! and is never chosen automatically.

use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::{Random, Real};

use super::ritz::{Subspace, times_covariance, tolerance};
use super::{Solver, Spectrum};
use crate::Error;
use crate::frame::Frame;
use crate::progress::{Monitor, Observer};
use crate::table::Standardized;

/// The spare rows in the block and the number of sweeps, about as in scikit-learn.
const OVERSAMPLING: usize = 10;
const SWEEPS: usize = 8;

pub(crate) fn solve<T: Real>(
    z: &Standardized<'_, T>,
    frame: &Frame,
    count: usize,
    seed: u64,
    observer: Observer<'_, T>,
) -> Result<Spectrum, Error> {
    let width = z.shape().1;
    let mut monitor = Monitor::new(observer, SWEEPS, tolerance::<T>());
    let mut images = Random::new(seed).normal_matrix((count + OVERSAMPLING).min(width), width);
    loop {
        let block = orthonormalize(&images);
        images = times_covariance(&block, z);
        let pairs = Subspace::empty(width).extended(&block, &images).leading_pairs(count)?;
        let variance = frame.model_variance(pairs.values.iter().sum());
        if monitor.step(variance, pairs.residual, Some(pairs.vectors.view())).is_break() {
            return Ok(pairs.into_spectrum(Solver::Randomized, monitor.convergence()));
        }
    }
}
