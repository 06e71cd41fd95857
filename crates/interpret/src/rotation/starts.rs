//! Where a rotation starts. Its criterion can have several optima, and the start decides among them.

use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::{Matrix, Random};

/// The random starts of a small problem. A large one gets as many as this work allows in k²d, and
/// at least one.
const MOST_STARTS: usize = 10;
const WORK: usize = 1 << 18;

/// Criteria that differ by a smaller share belong to the same optimum.
pub(super) const TIE: f64 = 1e-9;

/// Random orthogonal matrices for k rows of d loadings. They are the same in every run.
pub(super) fn random((k, d): (usize, usize)) -> impl Iterator<Item = Matrix<f64>> {
    let mut random = Random::new(0);
    let count = if k < 2 { 0 } else { (WORK / k / k / d).clamp(1, MOST_STARTS) };
    (0..count).map(move |_| orthonormalize(&random.normal_matrix(k, k)))
}
