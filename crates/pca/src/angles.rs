//! How far apart two subspaces are.
//!
//! Components are unique only up to sign, and for equal eigenvalues not at all, but their span is.
//! With orthonormal bases A and B as rows, the cosines of the principal angles are the singular
//! values of A·Bᵀ. A cosine cannot tell 10⁻⁹ from 0, so the sines are found too, from the part of
//! A that lies outside B (Björck and Golub 1973).

use alloc::vec::Vec;

use hotelling_eigen::Svd;
use hotelling_matrix::vector::normalize;
use hotelling_matrix::{AsMatrix, Matrix, MatrixView, Real};

use crate::Error;
use crate::model::check_width;
use crate::table::Table;

/// The principal angles between the spans of two sets of rows, in radians, smallest first.
///
/// The rows need not be orthonormal. For k rows of d numbers it takes O(dk²) operations.
///
/// ```
/// use hotelling_matrix::Matrix;
///
/// let (floor, ramp) = (Matrix::from_rows(&[[1.0, 0.0]]), Matrix::from_rows(&[[2.0, 2.0]]));
/// let angles: Vec<f64> = hotelling_pca::principal_angles(&floor, &ramp)?;
/// assert!((angles[0].to_degrees() - 45.0).abs() < 1e-13);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
///
/// # Errors
/// If the widths differ, or a set is empty, not finite or not linearly independent.
pub fn principal_angles<T: Real>(
    a: &impl AsMatrix<T>,
    b: &impl AsMatrix<T>,
) -> Result<Vec<T>, Error> {
    check_width(b.as_matrix().columns(), a.as_matrix().columns())?;
    let (a, b) = (orthonormal_basis(a.as_matrix())?, orthonormal_basis(b.as_matrix())?);
    let (fewer, more) = if a.rows() <= b.rows() { (a, b) } else { (b, a) };
    let overlap = &fewer * more.transposed();
    let (cosines, sines) = (Svd::new(&overlap)?, Svd::new(&(fewer - &overlap * more))?);
    let pairs = sines.singular_values().iter().rev().zip(cosines.singular_values());
    Ok(pairs.map(|(&sine, &cosine)| sine.atan2(cosine)).collect())
}

fn orthonormal_basis<T: Real>(rows: MatrixView<'_, T>) -> Result<Matrix<T>, Error> {
    Table::new(rows).check_finite()?;
    let mut rows = rows.to_matrix();
    rows.iter_rows_mut().for_each(|row| _ = normalize(row));
    let svd = Svd::new(&rows)?;
    let rounding = T::from_f64(8.0) * T::EPSILON * svd.singular_values()[0];
    let rank = svd.singular_values().partition_point(|&value| value > rounding);
    if rank < rows.rows() {
        return Err(Error::Rank { rank, requested: rows.rows() });
    }
    Ok(svd.right_vectors().clone())
}
