//! The centred kernel matrix of the fitted rows.
//!
//! Subtracting the mean image from every image turns the kernel of rows i and j into
//!
//! > K̃ᵢⱼ = Kᵢⱼ − rᵢ − rⱼ + r̄,
//!
//! where rᵢ is the mean of row i of K, and r̄ the mean of all.

use alloc::vec::Vec;

use hotelling_matrix::parallel::Work;
use hotelling_matrix::{Matrix, Operator, TiledSymmetric};
use hotelling_pca::Error;

use super::function::{ENTRY_COST, Function, Points};

/// K̃, and what is known of K.
pub(super) struct CenteredKernel {
    pub(super) matrix: TiledSymmetric,
    /// r.
    pub(super) means: Vec<f64>,
    /// The largest magnitude in K, which sets the rounding of K̃.
    pub(super) largest: f64,
}

impl CenteredKernel {
    /// Takes m²d operations and m²/2 evaluations of the kernel.
    pub(super) fn new(function: &Function, points: &Points) -> Result<Self, Error> {
        let m = points.count();
        let tile = |rows, columns| function.between((points, rows), (points, columns));
        let mut matrix = TiledSymmetric::from_tiles(m, Work::of([m, m / 2, ENTRY_COST]), tile)?;

        let means = matrix.apply(&Matrix::from_fn(1, m, |_, _| 1.0 / m as f64)).into_vec();
        let overall = mean_of(&means);
        let shares = Vec::from_iter(means.iter().map(|mean| mean - overall / 2.0));
        let largest = matrix.subtract_from_rows_and_columns(&shares);
        // An eigenvalue can be m times an entry of K̃, and that four times one of K.
        let is_in_range = (overall + 4.0 * m as f64 * largest).is_finite();
        is_in_range.then_some(Self { matrix, means, largest }).ok_or(Error::KernelOverflow)
    }
}

pub(super) fn mean_of(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
