//! The result of the eigensolver.

use alloc::vec::Vec;
use core::cmp::Ordering;

use hotelling_matrix::block::keep_rows;
use hotelling_matrix::{Matrix, Real, vector};

use crate::input::rescale;
use crate::{EigenError, orient};

/// Eigenvalues, and eigenvectors as rows.
pub(crate) type Pairs<T> = (Vec<T>, Matrix<T>);

/// A = Uᵀ·Λ·U for a symmetric A. The rows of U are orthonormal eigenvectors, largest value first.
///
/// ```
/// use hotelling_eigen::SymmetricEigen;
/// use hotelling_matrix::Matrix;
///
/// let eigen = SymmetricEigen::new(&Matrix::from_rows(&[[5.0, 2.0], [2.0, 2.0]]))?;
/// assert_eq!(format!("{:.3?}", eigen.values()), "[6.000, 1.000]");
/// assert_eq!(format!("{:.3}", eigen.vectors()), " 0.894  0.447\n-0.447  0.894");
/// assert_eq!(eigen.recompose().to_string(), "5  2\n2  2");
/// # Ok::<(), hotelling_eigen::EigenError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct SymmetricEigen<T> {
    values: Vec<T>,
    vectors: Matrix<T>,
}

impl<T: Real> SymmetricEigen<T> {
    /// Keeps the values that have vectors, in the caller's unit, and settles the signs.
    pub(crate) fn finish((mut values, mut vectors): Pairs<T>, unit: T) -> Result<Self, EigenError> {
        values.truncate(vectors.rows());
        rescale(&mut values, unit)?;
        orient(&mut vectors);
        Ok(Self { values, vectors })
    }

    /// The eigenvalues, in falling order. If the smallest were asked for, they are in rising order.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The eigenvectors, one to a row. The largest entry of each is positive.
    pub fn vectors(&self) -> &Matrix<T> {
        &self.vectors
    }

    /// Gives up the eigenvalues and the eigenvectors.
    pub fn into_parts(self) -> (Vec<T>, Matrix<T>) {
        (self.values, self.vectors)
    }

    /// Uᵀ·Λ·U, which is A again if all pairs were computed. It takes 2kn² operations.
    pub fn recompose(&self) -> Matrix<T> {
        self.vectors.transposed() * scaled_rows(&self.vectors, &self.values)
    }
}

pub(crate) fn scaled_rows<T: Real>(rows: &Matrix<T>, factors: &[T]) -> Matrix<T> {
    let mut scaled = rows.clone();
    scaled.iter_rows_mut().zip(factors).for_each(|(row, &factor)| vector::scale(row, factor));
    scaled
}

/// The values in falling order, and the index that each had.
pub(crate) fn sort_falling<T: Real>(values: &[T]) -> (Vec<T>, Vec<usize>) {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&i, &j| values[j].partial_cmp(&values[i]).unwrap_or(Ordering::Equal));
    (order.iter().map(|&i| values[i]).collect(), order)
}

/// The values in falling order, and the rows of `vectors` that belong to the first `count`.
pub(crate) fn sorted_pairs<T: Real>(values: &[T], vectors: Matrix<T>, count: usize) -> Pairs<T> {
    let (values, order) = sort_falling(values);
    (values, keep_rows(vectors, &order, count))
}
