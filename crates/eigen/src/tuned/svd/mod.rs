//! Jacobi's method for large matrices: from a warm start, and by blocks.

mod blocks;
mod warm_start;

use hotelling_matrix::{Interrupt, Matrix, Real};

use crate::{EigenError, jacobi};

/// Rotates the rows of B until they are orthogonal, and the rows of V in the same way.
pub(crate) fn orthogonalize<T: Real>(
    b: &mut Matrix<T>,
    v: &mut Matrix<T>,
    interrupt: Interrupt<'_>,
) -> Result<(), EigenError> {
    warm_start::nearly_orthogonalize(b, v, interrupt)?;
    jacobi::orthogonalize(b, v, |b, v| Ok(blocks::sweep(b, v, interrupt)?))
}
