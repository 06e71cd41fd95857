//! The eigenpairs of a covariance or Gram matrix, computing no more vectors than are wanted.

use alloc::vec::Vec;

use hotelling_eigen::Reduced;
use hotelling_matrix::Matrix;

use crate::Error;
use crate::plain::Wanted;

/// All eigenvalues of `q`, and the wanted eigenvectors.
pub(crate) fn eigenpairs(
    q: Matrix<f64>,
    wanted: &Wanted<'_>,
) -> Result<(Vec<f64>, Matrix<f64>), Error> {
    let (reduced, order) = (Reduced::new(q.view())?, q.rows());
    drop(q);
    let count = match wanted.fixed() {
        Some(count) => count,
        None => wanted.count(&reduced.eigenvalues()?)?,
    };
    Ok(reduced.eigenpairs(count.min(order).min(wanted.frame.varying.len()))?)
}
