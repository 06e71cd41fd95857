//! What a fitted model does with rows: codes, likelihoods, filled gaps and samples.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{AsMatrix, Matrix, Random, Real, memory, power_of_two_below};

use super::ProbabilisticPca;
use super::latent::{Latent, finite};
use crate::model::Sealed;
use crate::{Error, Model};

impl<T: Real> ProbabilisticPca<T> {
    /// The logarithm of each row's density, over the cells that it has. It is 0 if it has none.
    ///
    /// A model that standardises gives the density of the standardised row. It takes O(mdk)
    /// operations, and O(k²) more for each gap and O(k³) for each row that has one.
    ///
    /// # Errors
    /// If the rows have the wrong width, a cell is infinite, or the result overflows.
    #[doc(alias = "score_samples")]
    pub fn log_likelihoods(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        self.latent().log_likelihoods(x.as_matrix())
    }

    /// The rows with each NaN replaced by its mean given the row's other cells, which stay as
    /// they are. It costs what [`log_likelihoods`](Self::log_likelihoods) does.
    ///
    /// A row without any cell becomes the model's mean, which says nothing about that row.
    ///
    /// # Errors
    /// If the rows have the wrong width, a cell is infinite, or the result overflows.
    #[doc(alias = "impute")]
    pub fn fill(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        let (mut filled, x) = (self.inverse_transform(&self.transform(x)?)?, x.as_matrix());
        for (i, row) in filled.iter_rows_mut().enumerate() {
            (0..row.len()).filter(|&j| !x[(i, j)].is_nan()).for_each(|j| row[j] = x[(i, j)]);
        }
        Ok(filled)
    }

    /// Draws new rows from the model, in O(dk) operations each. The seed decides them.
    ///
    /// # Errors
    /// If no memory could hold them, or one overflows.
    pub fn sample(&self, rows: usize, seed: u64) -> Result<Matrix<T>, Error> {
        let ((k, d), mut values) = (self.components.shape(), Vec::new());
        memory::reserve(&mut values, rows.saturating_mul(d))?;
        let (map, sigma) = (self.linear_map(), self.noise_variance.sqrt());
        let (mut random, mut code, mut x) = (Random::new(seed), vec![T::ZERO; k], vec![T::ZERO; d]);
        for row in 0..rows {
            code.fill_with(|| random.normal());
            map.inverse_transform_row(&code, &mut x).map_err(|_| Error::OutputOverflow { row })?;
            let cells = x.iter().zip(&self.columns.scale);
            values.extend(cells.map(|(&cell, &scale)| cell + sigma * random.normal() * scale));
        }
        finite(Matrix::from_vec(values, rows, d)?)
    }

    /// The model in a unit near the size of a centred and scaled row.
    fn latent(&self) -> Latent<'_, T> {
        let unit = power_of_two_below(self.total_variance.sqrt().max(T::MIN_POSITIVE)).to_f64();
        let w = self.maps[1].map(|entry| entry.to_f64() / unit);
        let sigma = Real::sqrt(self.noise_variance.to_f64()) / unit;
        Latent::new(&self.columns, vec![unit; w.columns()], w, sigma)
    }
}

impl<T> Sealed for ProbabilisticPca<T> {}

impl<T: Real> Model<T> for ProbabilisticPca<T> {
    fn code_length(&self) -> usize {
        self.components.rows()
    }

    fn takes_gaps(&self) -> bool {
        true
    }

    fn transform(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        self.latent().of_each_row(x.as_matrix(), self.code_length(), |rows| rows.codes.into_vec())
    }

    fn inverse_transform(&self, codes: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        self.linear_map().inverse_transform(codes)
    }

    fn squared_residuals(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        self.latent().squared_residuals(x.as_matrix())
    }
}
