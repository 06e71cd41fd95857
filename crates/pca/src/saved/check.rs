//! Between a record's lists and a model's numbers.

use alloc::vec::Vec;

use hotelling_matrix::vector::{is_finite, largest_magnitude};
use hotelling_matrix::{Matrix, Real};

use crate::SavedError;
pub use crate::support::widened;

/// Numbers that should agree may differ by this share. That is damage, and not rounding in `f32`.
pub const TOLERANCE: f64 = 1e-3;

/// A field of a record that no fit could have written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Invalid {
    /// Its key in the file.
    pub field: &'static str,
    /// What it must be.
    pub requirement: &'static str,
}

impl From<Invalid> for SavedError {
    fn from(Invalid { field, requirement }: Invalid) -> Self {
        Self::Inconsistent { field, requirement }
    }
}

/// Blames `field` unless the requirement `holds`.
///
/// # Errors
/// If it does not.
pub fn require(holds: bool, field: &'static str, requirement: &'static str) -> Result<(), Invalid> {
    if holds { Ok(()) } else { Err(Invalid { field, requirement }) }
}

/// The matrix as a record holds it.
pub fn rows_of<T: Real>(matrix: &Matrix<T>) -> Vec<Vec<f64>> {
    matrix.iter_rows().map(widened).collect()
}

/// A record's list as a model holds it.
///
/// # Errors
/// Unless it has `length` numbers, which are finite as `T`s.
pub fn vector<T: Real>(
    field: &'static str,
    list: &[f64],
    length: usize,
) -> Result<Vec<T>, Invalid> {
    require(list.len() == length, field, "of a length that fits the other fields")?;
    let values: Vec<T> = list.iter().map(|&value| T::from_f64(value)).collect();
    require(is_finite(&values), field, "within the range of the number type")?;
    Ok(values)
}

/// A record's rows as a model holds them.
///
/// # Errors
/// Unless there is a row, and each is a [`vector`] of `columns` numbers, at least one.
pub fn matrix<T: Real>(
    field: &'static str,
    rows: &[Vec<f64>],
    columns: usize,
) -> Result<Matrix<T>, Invalid> {
    require(!rows.is_empty() && columns > 0, field, "at least one row of numbers")?;
    let rows = rows.iter().map(|row| vector(field, row, columns));
    let rows = rows.collect::<Result<Vec<Vec<T>>, _>>()?;
    Ok(Matrix::from_fn(rows.len(), columns, |i, j| rows[i][j]))
}

/// One number as a model holds it.
///
/// # Errors
/// Unless it is positive and finite as a `T`.
pub fn positive<T: Real>(field: &'static str, value: f64) -> Result<T, Invalid> {
    let value = T::from_f64(value);
    require(value > T::ZERO && value.is_finite(), field, "positive and within range")?;
    Ok(value)
}

/// A [`vector`] of variances along directions.
///
/// # Errors
/// Also if one is negative or exceeds the `total`.
pub fn variances<T: Real>(
    field: &'static str,
    list: &[f64],
    length: usize,
    total: f64,
) -> Result<Vec<T>, Invalid> {
    let is_part = |value| (0.0..=total * (1.0 + TOLERANCE)).contains(value);
    require(list.iter().all(is_part), field, "between 0 and the total variance")?;
    vector(field, list, length)
}

/// A [`matrix`] of components.
///
/// # Errors
/// Also unless its rows are orthonormal.
pub fn orthonormal<T: Real>(rows: &[Vec<f64>], columns: usize) -> Result<Matrix<T>, Invalid> {
    require(rows.len() <= columns, "components", "no more than the features")?;
    let u = matrix::<f64>("components", rows, columns)?;
    let errors = &u * u.transposed() - Matrix::identity(u.rows());
    let is_orthonormal = errors.as_slice().iter().all(|error| error.abs() <= TOLERANCE);
    require(is_orthonormal, "components", "orthonormal")?;
    Ok(u.cast())
}

/// A matrix that the file repeats for other programs' sake, and that must be the `derived` one.
///
/// # Errors
/// If it is not.
pub fn agreeing<T: Real>(
    field: &'static str,
    rows: &[Vec<f64>],
    derived: &Matrix<T>,
) -> Result<Matrix<T>, Invalid> {
    let stored = matrix::<T>(field, rows, derived.columns())?;
    let rows_agree = |(stored, derived): (&[T], &[T])| {
        let allowed = T::from_f64(TOLERANCE) * largest_magnitude(stored);
        stored.iter().zip(derived).all(|(&a, &b)| (a - b).abs() <= allowed)
    };
    let agrees = stored.rows() == derived.rows()
        && stored.iter_rows().zip(derived.iter_rows()).all(rows_agree);
    require(agrees, field, "the one that the components and their variances give")?;
    Ok(stored)
}
