//! Where EM starts.
//!
//! With many gaps the likelihood has several peaks, and EM ends on the one that it starts under.
//! The PCA of the table with each gap filled by its column's mean is a start that usually lies under
//! the highest, and random starts find most of the rest. Without gaps there is one peak and PCA is the
//! answer itself, so EM, which then runs only to be watched, starts at random.

use alloc::vec;

use hotelling_matrix::{Matrix, Random, Real};

use crate::em::Gaussian;
use crate::frame::Frame;
use crate::table::Standardized;
use crate::{Error, Pca};

/// The random starts of a small table. A large one gets as many as this work allows in mdk, and at
/// least one.
const MOST_STARTS: u64 = 4;
const WORK: u64 = 1 << 16;

impl Gaussian {
    pub(super) fn random(frame: &Frame, k: usize, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let entry = |_, j| random.normal::<f64>() * frame.spreads[j];
        Self::with_ample_noise(Matrix::from_fn(k, frame.spreads.len(), entry), frame)
    }

    /// The random starts for a table with gaps. They are the same in every run.
    pub(super) fn further(frame: &Frame, k: usize) -> impl Iterator<Item = Self> {
        let cells = frame.tally.rows.saturating_mul(frame.spreads.len() as u64);
        (0..(WORK / cells / k as u64).clamp(1, MOST_STARTS)).map(move |n| Self::random(frame, k, n))
    }

    /// The rows of W are √λ·u, for the leading eigenpairs of `z` with zeros in its gaps.
    pub(super) fn of_filled_pca<T: Real>(
        z: &Standardized<'_, T>,
        frame: &Frame,
        k: usize,
        seed: u64,
    ) -> Result<Self, Error> {
        let mut filled = z.operand().to_matrix();
        filled.as_mut_slice().iter_mut().filter(|x| x.is_nan()).for_each(|gap| *gap = T::ZERO);
        let pca = Pca::options().components(k).center(false).ddof(0).seed(seed).fit(&filled)?;
        // A row without any cell is now all zeros, and must not dilute the variances.
        let dilution = filled.rows() as f64 / frame.tally.rows as f64;
        let length = |i: usize| Real::sqrt(pca.explained_variance()[i].to_f64() * dilution);
        let entry = |i, j| length(i) * pca.components()[(i, j)].to_f64();
        Ok(Self::with_ample_noise(Matrix::from_fn(k, filled.columns(), entry), frame))
    }

    /// The noise starts with all the variance, so that the first steps cannot fit single cells.
    fn with_ample_noise(w: Matrix<f64>, frame: &Frame) -> Self {
        let d = w.columns();
        Self { mean: vec![0.0; d], w, sigma: Real::sqrt(frame.total_variance() / d as f64) }
    }
}
