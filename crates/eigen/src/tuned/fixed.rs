//! The eigensolver for arrays, which never allocates.
//!
//! A 3 × 3 problem has a closed formula, through the roots of a cubic. But where two eigenvalues
//! are close that loses half their digits, and their vectors are no longer orthogonal. So tiny
//! matrices are solved as large ones are, by reflections and rotations, in `arrays.rs`.

use core::array::from_fn;

use hotelling_matrix::Real;

use super::arrays;
use crate::EigenError;
use crate::input::rescale;
use crate::signs::oriented;

/// A = Uᵀ·Λ·U for a symmetric `[[T; N]; N]`, without any allocation.
///
/// The rows of U are orthonormal eigenvectors, largest value first. Order, signs, errors and
/// accuracy are those of [`SymmetricEigen`](crate::SymmetricEigen), which is the faster from an
/// order of about 12 on.
///
/// ```
/// use hotelling_eigen::FixedEigen;
///
/// let inertia = [[5.0, 2.0, 0.0], [2.0, 2.0, 0.0], [0.0, 0.0, 7.0]];
/// let eigen = FixedEigen::new(&inertia)?;
/// assert_eq!(format!("{:.3?}", eigen.values()), "[7.000, 6.000, 1.000]");
/// assert_eq!(format!("{:.3?}", eigen.vectors()[1]), "[0.894, 0.447, 0.000]");
/// # Ok::<(), hotelling_eigen::EigenError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FixedEigen<T, const N: usize> {
    values: [T; N],
    vectors: [[T; N]; N],
}

impl<T: Real, const N: usize> FixedEigen<T, N> {
    /// All eigenvalues and eigenvectors, in about 9N³ operations.
    ///
    /// # Errors
    /// If the matrix is empty, not finite or not symmetric, or an eigenvalue overflows.
    pub fn new(a: &[[T; N]; N]) -> Result<Self, EigenError> {
        let unit = arrays::unit_of_symmetric(a)?;
        let mut vectors = [[T::ZERO; N]; N];
        let values = arrays::solve(&mut { *a }, unit, &mut vectors)?;
        let order: [usize; N] = arrays::falling_order(&values);
        let vectors = from_fn(|k| oriented(vectors[order[k]]));
        Self::in_unit(from_fn(|k| values[order[k]]), vectors, unit)
    }

    /// Puts the values of finished pairs into the caller's unit.
    #[inline(always)]
    pub(crate) fn in_unit(
        mut values: [T; N],
        vectors: [[T; N]; N],
        unit: T,
    ) -> Result<Self, EigenError> {
        rescale(&mut values, unit)?;
        Ok(Self { values, vectors })
    }

    /// The eigenvalues, in falling order.
    pub fn values(&self) -> &[T; N] {
        &self.values
    }

    /// The eigenvectors, one to a row. The largest entry of each is positive.
    pub fn vectors(&self) -> &[[T; N]; N] {
        &self.vectors
    }

    /// Uᵀ·Λ·U, which is A again, in 3N³ operations.
    pub fn recompose(&self) -> [[T; N]; N] {
        let pairs = || self.values.iter().zip(&self.vectors);
        let entry = |i: usize, j: usize| pairs().map(|(&value, u)| value * (u[i] * u[j])).sum();
        from_fn(|i| from_fn(|j| entry(i, j)))
    }
}
