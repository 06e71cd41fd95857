//! PCA in four steps: centre, covariance, eigenvectors, project.
//!
//! A table X has m points of d features, one point in each row. Centred, it is Z, and its covariance
//! matrix is C = ZᵀZ/m. Along a unit vector u the points have the variance uᵀCu, which is largest
//! when u is the eigenvector of the largest eigenvalue λ. So the first k eigenvectors, as the rows
//! of U, keep as much variance as k directions can, and the points' codes are the rows of Y = Z·Uᵀ:
//!
//! ```text
//!   X    centre     Z    covariance    C    eigenvectors   λ, U   project     Y
//! m × d  ──────→  m × d  ──────────→ d × d  ────────────→  k × d  ───────→  m × k
//! ```
//!
//! What the codes lose is the sum of the other eigenvalues. The first three steps fit small tables,
//! in md² + O(d³) operations, and the fourth scores tables of any size. `fit/` has the other ways.

use alloc::vec::Vec;

use hotelling_eigen::SymmetricEigen;
use hotelling_matrix::product::product;
use hotelling_matrix::{Matrix, MatrixView, Operand, Real};

use crate::Error;

/// The variances λ, largest first, and their directions u as rows.
///
/// Each centred column is multiplied by its factor. To standardise, that is 1 over its deviation.
pub(crate) fn principal_components(
    x: Matrix<f64>,
    factors: &[f64],
) -> Result<(Vec<f64>, Matrix<f64>), Error> {
    // A mean such as 10⁹ + 0.3 is rounded, and centring once more takes away what that left.
    let z = scale(center(center(x)), factors);
    let c = covariance(&z);
    Ok(SymmetricEigen::new(&c)?.into_parts())
}

/// Subtracts the mean point from each point.
fn center(x: Matrix<f64>) -> Matrix<f64> {
    let (m, d) = x.shape();
    let mean = Vec::from_iter((0..d).map(|j| (0..m).map(|i| x[(i, j)] / m as f64).sum::<f64>()));
    Matrix::from_fn(m, d, |i, j| x[(i, j)] - mean[j])
}

fn scale(z: Matrix<f64>, factors: &[f64]) -> Matrix<f64> {
    Matrix::from_fn(z.rows(), z.columns(), |i, j| z[(i, j)] * factors[j])
}

/// C = ZᵀZ/m. Its entry (i, j) is the mean product of the features i and j.
fn covariance(z: &Matrix<f64>) -> Matrix<f64> {
    let (m, d) = z.shape();
    let products = |i, j| z.iter_rows().map(|point| point[i] * point[j]).sum::<f64>();
    Matrix::from_fn(d, d, |i, j| products(i, j) / m as f64)
}

/// Y = Z·Uᵀ: the score of each centred point along each direction.
pub(crate) fn project<T: Real>(z: Operand<'_, T>, u: MatrixView<'_, T>) -> Matrix<T> {
    product(z, u.transposed())
}
