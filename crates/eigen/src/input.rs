//! Checking a matrix, and choosing the unit that it is solved in.
//!
//! The solvers work on A / unit, whose largest entry is about 1. The unit is a power of two, so
//! dividing by it rounds nothing, and no square inside a solver can overflow.

use hotelling_matrix::{
    Matrix, MatrixView, Operator, Random, Real, power_of_two_below, scan, vector,
};

use crate::EigenError;

/// Mirror entries may differ by this many ε of the largest entry: a product such as Qᵀ·A·Q does.
const ASYMMETRY: f64 = 64.0;

/// How far mirror entries may differ in a matrix with this largest entry.
#[inline]
pub(crate) fn allowed_asymmetry<T: Real>(largest: T) -> T {
    T::from_f64(ASYMMETRY) * T::EPSILON * largest
}

/// The unit of a finite matrix.
pub(crate) fn unit_of<T: Real>(a: MatrixView<'_, T>) -> Result<T, EigenError> {
    largest_entry(a).map(power_of_two_below)
}

fn largest_entry<T: Real>(a: MatrixView<'_, T>) -> Result<T, EigenError> {
    if a.rows() == 0 || a.columns() == 0 {
        return Err(EigenError::Empty);
    }
    scan::largest_if_finite(a).map_err(|(row, column)| EigenError::NotFinite { row, column })
}

/// The unit of a finite symmetric matrix.
pub(crate) fn unit_of_symmetric<T: Real>(a: MatrixView<'_, T>) -> Result<T, EigenError> {
    let (rows, columns) = a.shape();
    if rows != columns {
        return Err(EigenError::NotSquare { rows, columns });
    }
    let largest = largest_entry(a)?;
    match scan::asymmetry(a, allowed_asymmetry(largest)) {
        Some((row, column)) => Err(EigenError::NotSymmetric { row, column }),
        None => Ok(power_of_two_below(largest)),
    }
}

/// A / unit, exactly symmetric, and the unit.
pub(crate) fn scale_to_unit<T: Real>(a: MatrixView<'_, T>) -> Result<(Matrix<T>, T), EigenError> {
    let unit = unit_of_symmetric(a)?;
    Ok((Matrix::from_fn(a.rows(), a.rows(), |i, j| a[(i.max(j), i.min(j))] / unit), unit))
}

/// Puts values back into the caller's unit.
#[inline]
pub(crate) fn rescale<T: Real>(values: &mut [T], unit: T) -> Result<(), EigenError> {
    // A zero keeps no sign: −0 + 0 = +0.
    values.iter_mut().for_each(|value| *value = *value * unit + T::ZERO);
    if values.iter().all(|value| value.is_finite()) { Ok(()) } else { Err(EigenError::Overflow) }
}

/// Checks a matrix as the eigensolver would.
///
/// # Errors
/// If it is empty, not square, not finite or not symmetric.
pub fn check_symmetric<T: Real>(a: MatrixView<'_, T>) -> Result<(), EigenError> {
    unit_of_symmetric(a).map(drop)
}

/// The order of a symmetric operator. Where it cannot show its entries, xᵀAy = yᵀAx is tried.
pub(crate) fn check_operator<T: Real>(
    a: &(impl Operator<T> + ?Sized),
    random: &mut Random,
) -> Result<usize, EigenError> {
    let (rows, columns) = a.shape();
    if rows != columns {
        return Err(EigenError::NotSquare { rows, columns });
    }
    if rows == 0 {
        return Err(EigenError::Empty);
    }
    if let Some((row, column)) = a.asymmetric_entry(T::from_f64(ASYMMETRY) * T::EPSILON) {
        return Err(EigenError::NotSymmetric { row, column });
    }
    let probes = random.normal_matrix::<T>(2, rows) * T::from_f64(1.0 / Real::sqrt(rows as f64));
    let images = a.apply(&probes);
    if images.shape() != probes.shape() {
        return Err(EigenError::Length { expected: 2 * rows, found: images.as_slice().len() });
    }
    if let Some((_, row)) = scan::first_not_finite(images.view()) {
        return Err(EigenError::ProductNotFinite { row });
    }
    let forms = &probes * images.transposed();
    let allowed = T::EPSILON.sqrt() * vector::largest_magnitude(images.as_slice());
    if (forms[(0, 1)] - forms[(1, 0)]).abs() > allowed.max(T::MIN_POSITIVE) {
        return Err(EigenError::OperatorNotSymmetric);
    }
    Ok(rows)
}
