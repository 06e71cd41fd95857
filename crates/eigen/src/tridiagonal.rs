//! Symmetric tridiagonal matrices: the halfway point of the solver.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::vector::largest_magnitude;
use hotelling_matrix::{Matrix, Real, power_of_two_below};

use crate::EigenError;

/// A symmetric matrix that is zero except on its diagonal and next to it.
#[derive(Debug, Clone, PartialEq)]
pub struct Tridiagonal<T> {
    pub(crate) diagonal: Vec<T>,
    /// Entry i couples rows i and i + 1.
    pub(crate) off_diagonal: Vec<T>,
}

impl<T: Real> Tridiagonal<T> {
    /// The matrix with n entries on its diagonal and n − 1 beside it.
    ///
    /// # Errors
    /// If the diagonal is empty, the lengths do not fit, or an entry is not finite.
    pub fn new(diagonal: Vec<T>, off_diagonal: Vec<T>) -> Result<Self, EigenError> {
        let expected = diagonal.len().checked_sub(1).ok_or(EigenError::Empty)?;
        if off_diagonal.len() != expected {
            return Err(EigenError::Length { expected, found: off_diagonal.len() });
        }
        for (offset, entries) in [&diagonal, &off_diagonal].into_iter().enumerate() {
            if let Some(row) = entries.iter().position(|entry| !entry.is_finite()) {
                return Err(EigenError::NotFinite { row, column: row + offset });
            }
        }
        Ok(Self { diagonal, off_diagonal })
    }

    pub(crate) fn zeros(order: usize) -> Self {
        Self { diagonal: vec![T::ZERO; order], off_diagonal: vec![T::ZERO; order - 1] }
    }

    /// Takes its leading rows from the three diagonals of `a`.
    pub(crate) fn copy_from(&mut self, a: &Matrix<T>) {
        (0..a.rows()).for_each(|i| self.diagonal[i] = a[(i, i)]);
        (1..a.rows()).for_each(|i| self.off_diagonal[i - 1] = a[(i, i - 1)]);
    }

    /// The number of rows.
    pub fn order(&self) -> usize {
        self.diagonal.len()
    }

    /// The n entries on the diagonal.
    pub fn diagonal(&self) -> &[T] {
        &self.diagonal
    }

    /// The n − 1 entries beside it. Entry i couples rows i and i + 1.
    pub fn off_diagonal(&self) -> &[T] {
        &self.off_diagonal
    }

    /// The matrix written out in full.
    pub fn to_matrix(&self) -> Matrix<T> {
        Matrix::from_fn(self.order(), self.order(), |i, j| match i.abs_diff(j) {
            0 => self.diagonal[i],
            1 => self.off_diagonal[i.min(j)],
            _ => T::ZERO,
        })
    }

    pub(crate) fn unit(&self) -> T {
        power_of_two_below(
            largest_magnitude(&self.diagonal).max(largest_magnitude(&self.off_diagonal)),
        )
    }

    pub(crate) fn times(&self, factor: T) -> Self {
        // A zero keeps no sign: −0 + 0 = +0.
        let times = |entries: &[T]| entries.iter().map(|&x| x * factor + T::ZERO).collect();
        Self { diagonal: times(&self.diagonal), off_diagonal: times(&self.off_diagonal) }
    }
}
