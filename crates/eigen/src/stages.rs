//! The solver's stages one at a time, each checked and in the caller's unit.

use hotelling_matrix::{AsMatrix, Interrupt, Real};

use crate::input::rescale;
use crate::tuned::{Ql, divide};
use crate::{EigenError, Reduced, Reflectors, SymmetricEigen, Tridiagonal};

/// Householder's reduction: a tridiagonal T and an orthogonal Q with T = Qᵀ·A·Q.
///
/// It takes 4n³/3 operations.
///
/// # Errors
/// If A is empty, not square, not finite or not symmetric, or an entry of T overflows.
pub fn tridiagonalize<T: Real>(
    a: &impl AsMatrix<T>,
) -> Result<(Tridiagonal<T>, Reflectors<T>), EigenError> {
    let Reduced { mut tridiagonal, reflectors, unit, .. } = Reduced::new(a.as_matrix())?;
    rescale(&mut tridiagonal.diagonal, unit)?;
    rescale(&mut tridiagonal.off_diagonal, unit)?;
    Ok((tridiagonal, reflectors))
}

/// The eigenpairs of a tridiagonal matrix by implicit QL, in about 6n³ operations.
///
/// # Errors
/// If an eigenvalue overflows, or the iteration reaches its cap of 30n sweeps.
pub fn implicit_ql<T: Real>(t: &Tridiagonal<T>) -> Result<SymmetricEigen<T>, EigenError> {
    let unit = t.unit();
    let pairs = Ql::default().eigenpairs(t.times(T::ONE / unit), t.order(), Interrupt::NEVER)?;
    SymmetricEigen::finish(pairs, unit)
}

/// The eigenpairs of a tridiagonal matrix by divide and conquer, in at most 4n³/3 operations.
///
/// # Errors
/// If an eigenvalue overflows, or an inner iteration reaches its cap.
pub fn divide_and_conquer<T: Real>(t: &Tridiagonal<T>) -> Result<SymmetricEigen<T>, EigenError> {
    let unit = t.unit();
    let pairs = divide::eigenpairs(&t.times(T::ONE / unit), t.order(), None, Interrupt::NEVER)?;
    SymmetricEigen::finish(pairs, unit)
}
