//! A fitted Gaussian model as it reads new rows. Probabilistic PCA and factor analysis share it.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{Matrix, MatrixView, Real, scan};

use super::gaps::refuse_infinity;
use crate::Error;
use crate::columns::Columns;
use crate::em::Gaussian;
use crate::model::check_width;
use crate::table::Table;
use crate::tuned::em::{Inference, Posteriors};
use crate::tuned::runs::fold_blocks;

/// W and σ, for features that are centred, scaled, and then measured in `units`.
#[derive(Debug)]
pub struct Latent<'a, T> {
    columns: &'a Columns<T>,
    units: Vec<f64>,
    model: Gaussian,
}

impl<'a, T: Real> Latent<'a, T> {
    /// The model with the weights `w` and the noise deviation `sigma`.
    pub fn new(columns: &'a Columns<T>, units: Vec<f64>, w: Matrix<f64>, sigma: f64) -> Self {
        Self { columns, units, model: Gaussian { mean: vec![0.0; w.columns()], w, sigma } }
    }

    /// In the model's units, where each cell's density is smaller by its unit.
    ///
    /// # Errors
    /// Those of [`codes`](Self::codes).
    pub fn log_likelihoods(&self, x: MatrixView<'_, T>) -> Result<Vec<T>, Error> {
        let inner: Matrix<f64> = self.of_each_row(x, 1, |rows| rows.log_likelihoods)?;
        let logarithms = Vec::from_iter(self.units.iter().map(|&unit| Real::ln(unit)));
        let outer = |i, _| {
            let present = (0..x.columns()).filter(|&j| !x[(i, j)].is_nan());
            T::from_f64(inner[(i, 0)] - present.map(|j| logarithms[j]).sum::<f64>())
        };
        finite(Matrix::from_fn(x.rows(), 1, outer)).map(Matrix::into_vec)
    }

    /// In the model's units.
    ///
    /// # Errors
    /// Those of [`codes`](Self::codes).
    pub fn squared_residuals(&self, x: MatrixView<'_, T>) -> Result<Vec<T>, Error> {
        let units = &self.units;
        let square = |r: &[f64]| r.iter().zip(units).map(|(r, u)| (r * u) * (r * u)).sum::<f64>();
        let squares = |rows: Posteriors| rows.residuals.iter_rows().map(square).collect();
        self.of_each_row(x, 1, squares).map(Matrix::into_vec)
    }

    /// The mean of each row's code, times the transpose of the k × k matrix `mixing`.
    ///
    /// # Errors
    /// If the rows have the wrong width, a cell is infinite, or the result overflows.
    pub fn codes(&self, x: MatrixView<'_, T>, mixing: &Matrix<f64>) -> Result<Matrix<T>, Error> {
        self.of_each_row(x, mixing.rows(), |rows| (rows.codes * mixing.transposed()).into_vec())
    }

    /// The `width` numbers that `pick` takes from each row's posterior.
    pub(crate) fn of_each_row<U: Real>(
        &self,
        x: MatrixView<'_, T>,
        width: usize,
        pick: impl Fn(Posteriors) -> Vec<f64> + Sync,
    ) -> Result<Matrix<U>, Error> {
        let (k, d) = self.model.w.shape();
        check_width(x.columns(), d)?;
        refuse_infinity(x)?;
        let mean = Vec::from_iter(self.columns.mean.iter().map(|mean| mean.to_f64()));
        let factors = self.columns.scale.iter().map(|scale| 1.0 / scale.to_f64());
        let z = Table::new(x).shifted(&mean, &vec![0.0; d], factors);
        let (inference, units, mut values) = (Inference::new(&self.model), &self.units, Vec::new());
        let of_block = |mut block: Matrix<f64>| {
            for row in block.iter_rows_mut() {
                row.iter_mut().zip(units).for_each(|(cell, unit)| *cell /= unit);
            }
            pick(inference.infer(block, |_, _, _| {}))
        };
        fold_blocks(&z, (k, 0), of_block, |part| values.extend(part.into_iter().map(U::from_f64)));
        finite(Matrix::from_vec(values, x.rows(), width)?)
    }
}

pub(super) fn finite<T: Real>(output: Matrix<T>) -> Result<Matrix<T>, Error> {
    let overflow = scan::first_not_finite(output.view());
    overflow.map_or(Ok(output), |(row, _)| Err(Error::OutputOverflow { row }))
}
