//! How a row that had no part in the fit fares, told from the eigenvalues alone.
//!
//! In the axes of the fit, an average row has the coordinates zⱼ = √(λⱼ/n), as a part of the
//! covariance matrix. Without that row the matrix would be Λ − z·zᵀ. Its eigenvalues μ are the
//! roots of the secular equation
//!
//! > Σ zⱼ²/(λⱼ − μ) = 1,
//!
//! one just under each λᵢ, and the eigenvector of μ has the direction of z/(λ − μ). So the row can
//! be scored by the model that never saw it, in O(kd) operations and without fitting again.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::vector::dot;
use hotelling_pca::support::{Level, bisect};

use super::Sample;

/// Tied eigenvalues are moved apart by this share, which leaves room for a root between them.
const LEAST_GAP: f64 = 1e-9;

/// An average row under the model of the others.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LeftOut {
    /// Its SPE.
    pub(super) residual: f64,
    /// The number of components, all far above the noise, that would give it the same T².
    pub(super) effective_k: f64,
    /// The degrees of freedom of that T², which are fewer than k if a few components make most of it.
    pub(super) t2_freedom: f64,
}

impl LeftOut {
    /// The `kept` eigenvalues must fall, and some must have been `dropped`.
    pub(crate) fn new(kept: &[f64], dropped: &[Level], sample: Sample) -> Self {
        let (n, unit) = (sample.freedom(), kept[0]);
        let once = kept.iter().map(|&variance| Level { variance, count: 1.0 });
        let (mut values, mut squares) = (Vec::new(), Vec::new());
        let mut ceiling = 1.0;
        for Level { variance, count } in once.chain(dropped.iter().copied()) {
            let value = f64::min(variance / unit, ceiling);
            ceiling = value * (1.0 - LEAST_GAP);
            values.push(value);
            squares.push(count * variance / unit / n);
        }

        // The share of each coordinate that the k eigenvectors do not rebuild, and each score²/μ.
        let (mut left, mut parts) = (vec![1.0; values.len()], Vec::new());
        for i in 0..kept.len() {
            // Measuring the root from λᵢ keeps the digits of the differences.
            let gap = |j: usize, offset: f64| (values[j] - values[i]) + offset;
            let terms =
                |offset: f64| squares.iter().enumerate().map(move |(j, z)| (z, gap(j, offset)));
            let is_beyond = |offset: f64| terms(offset).map(|(z, gap)| z / gap).sum::<f64>() < 1.0;
            let offset = bisect(0.0, (values[i] - values[i + 1]) * (1.0 - LEAST_GAP), is_beyond);
            let squared_score = 1.0 / terms(offset).map(|(z, gap)| z / (gap * gap)).sum::<f64>();
            left.iter_mut()
                .enumerate()
                .for_each(|(j, left)| *left -= squared_score / gap(j, offset));
            parts.push(squared_score / (values[i] - offset));
        }
        let residual: f64 = left.iter().zip(&squares).map(|(left, z)| left * left * z).sum();
        let odds: f64 = parts.iter().sum();
        Self {
            residual: residual * unit * sample.divisor,
            effective_k: n * odds / (1.0 + odds),
            t2_freedom: odds * odds / dot(&parts, &parts),
        }
    }
}
