//! Rank, least squares and the pseudo-inverse, from the singular value decomposition.
//!
//! A = Σ σᵢ uᵢ vᵢᵀ sends vᵢ to σᵢ·uᵢ. Its pseudo-inverse A⁺ = Σ vᵢ uᵢᵀ / σᵢ sends each back, over
//! the σᵢ that are more than rounding. A⁺b is then the shortest x that makes ‖A·x − b‖ least.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::vector::{add_multiple, dot, is_finite};
use hotelling_matrix::{Matrix, Real};

use crate::function::in_range;
use crate::{EigenError, Svd};

impl<T: Real> Svd<T> {
    /// The number of singular values above max(m, n)·ε·σ₁, which is numpy's and MATLAB's rule.
    pub fn rank(&self) -> usize {
        let longer = self.left_vectors().columns().max(self.right_vectors().columns());
        let values = self.singular_values();
        let rounding = T::from_f64(longer as f64) * T::EPSILON * values[0];
        values.partition_point(|&value| value > rounding)
    }

    /// The shortest x that makes ‖A·x − b‖ least, for an A of any shape and [rank](Self::rank).
    ///
    /// ```
    /// use hotelling_eigen::Svd;
    /// use hotelling_matrix::Matrix;
    ///
    /// // Both equations say x + y = 2.
    /// let svd = Svd::new(&Matrix::from_rows(&[[1.0, 1.0], [3.0, 3.0]]))?;
    /// assert_eq!(svd.rank(), 1);
    /// assert_eq!(format!("{:.3?}", svd.solve(&[2.0, 6.0])?), "[1.000, 1.000]");
    /// # Ok::<(), hotelling_eigen::EigenError>(())
    /// ```
    ///
    /// # Errors
    /// If b does not have a finite entry for each row of A, or x overflows.
    #[doc(alias = "lstsq")]
    pub fn solve(&self, b: &[T]) -> Result<Vec<T>, EigenError> {
        let (u, v) = (self.left_vectors(), self.right_vectors());
        if b.len() != u.columns() {
            return Err(EigenError::Length { expected: u.columns(), found: b.len() });
        }
        if let Some(row) = b.iter().position(|entry| !entry.is_finite()) {
            return Err(EigenError::NotFinite { row, column: 0 });
        }
        let mut x = vec![T::ZERO; v.columns()];
        for (i, &value) in self.singular_values()[..self.rank()].iter().enumerate() {
            add_multiple(&mut x, dot(u.row(i), b) / value, v.row(i));
        }
        if is_finite(&x) { Ok(x) } else { Err(EigenError::Overflow) }
    }

    /// A⁺, the n × m inverse of Moore and Penrose, in 2mn·[rank](Self::rank) operations.
    ///
    /// # Errors
    /// If an entry overflows.
    #[doc(alias = "pinv")]
    pub fn pseudo_inverse(&self) -> Result<Matrix<T>, EigenError> {
        let (u, v, rank) = (self.left_vectors(), self.right_vectors(), self.rank());
        let divided =
            Matrix::from_fn(rank, u.columns(), |i, j| u[(i, j)] / self.singular_values()[i]);
        in_range(v.view().block(0..rank, 0..v.columns()).transposed() * divided)
    }
}
