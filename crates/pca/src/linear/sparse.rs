//! Applying a linear model to a sparse table.
//!
//! The scores are one centred product. A row's residual would be dense, but its length is not
//! needed entry by entry: for the scores y and the decoder R,
//!
//! > SPE = ‖z − Rᵀy‖² = ‖z‖² − 2·y·(Rz) + y·(RRᵀ)·y.
//!
//! That cancels for a row that the model fits almost exactly, so those few are made dense.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::sparse::{CenteredSparse, with_sorted};
use hotelling_matrix::vector::dot;
use hotelling_matrix::{Matrix, MatrixView, Real, SparseView, memory, scan};

use crate::model::{check_width, in_dense_batches};
use crate::{Error, LinearMap, Model};

/// An SPE under this share of its terms has lost more than six digits, and is computed again.
const CANCELLED: f64 = 1e-6;

impl<T: Real> LinearMap<'_, T> {
    pub(super) fn sparse_scores(&self, x: SparseView<'_, T>) -> Result<Matrix<T>, Error> {
        let scores =
            self.with_centered(x, |z| Ok(z.times(&self.matrix(self.encoder)?.to_matrix().cast())))?;
        checked(scores.cast().transposed().to_matrix())
    }

    pub(super) fn sparse_residuals(&self, x: SparseView<'_, T>) -> Result<Vec<T>, Error> {
        let estimates = self.with_centered(x, |z| self.residuals_by_difference(z))?;
        let mut squares =
            Vec::from_iter(estimates.iter().map(|spe| T::from_f64(spe.unwrap_or(0.0))));
        let cancelled = Vec::from_iter((0..x.rows()).filter(|&i| estimates[i].is_none()));
        if !cancelled.is_empty() {
            let exact = in_dense_batches(x, cancelled.iter().copied(), |rows| {
                self.squared_residuals(rows)
            })?;
            cancelled.iter().zip(exact).for_each(|(&i, spe)| squares[i] = spe);
        }
        Ok(checked(Matrix::from_vec(squares, x.rows(), 1)?)?.into_vec())
    }

    /// Each row's SPE, unless it cancels.
    fn residuals_by_difference(
        &self,
        z: &CenteredSparse<'_, T>,
    ) -> Result<Vec<Option<f64>>, Error> {
        let widened =
            |rows| self.matrix(rows).map(MatrixView::to_matrix).map(|rows| rows.cast::<f64>());
        let by_row = |rows: &Matrix<f64>| z.times(rows).transposed().to_matrix();
        let (encoder, decoder) = (widened(self.encoder)?, widened(self.decoder)?);
        let (scores, overlaps) = (by_row(&encoder), &decoder * decoder.transposed());
        let decoded = (encoder != decoder).then(|| by_row(&decoder));
        let rows = scores.iter_rows().zip(decoded.as_ref().unwrap_or(&scores).iter_rows());
        let residual = |((y, rz), (length, terms)): ((&[f64], &[f64]), (f64, _))| {
            let rebuilt: f64 =
                overlaps.iter_rows().zip(y).map(|(row, entry)| entry * dot(row, y)).sum();
            Some(length - 2.0 * dot(y, rz) + rebuilt)
                .filter(|&spe| spe >= CANCELLED * (terms + rebuilt))
        };
        Ok(rows.zip(z.squared_lengths()).map(residual).collect())
    }

    /// Hands `job` the rows as the encoder sees them.
    fn with_centered<R>(
        &self,
        x: SparseView<'_, T>,
        job: impl FnOnce(&CenteredSparse<'_, T>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        check_width(x.columns(), self.mean.len())?;
        // The scores, a second product and a transposed copy.
        memory::check::<f64>([x.rows(), self.code_length() + 1, 3])?;
        let mean = Vec::from_iter(self.mean.iter().map(|mean| mean.to_f64()));
        let factors = Vec::from_iter(self.scale.iter().map(|scale| 1.0 / scale.to_f64()));
        with_sorted(x, |x| job(&CenteredSparse::new(x, [&mean, &vec![0.0; mean.len()], &factors])))?
    }
}

fn checked<T: Real>(output: Matrix<T>) -> Result<Matrix<T>, Error> {
    match scan::first_not_finite(output.view()) {
        Some((row, _)) => Err(Error::OutputOverflow { row }),
        None => Ok(output),
    }
}
