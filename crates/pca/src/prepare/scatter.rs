//! Multiplicative scatter correction (Geladi, MacDougall and Martens 1985).
//!
//! A sample's grain and thickness shift and stretch its whole spectrum x. With r for the table's
//! mean spectrum, least squares gives x ≈ a + b·r, and the corrected row is
//! (x − a)/b = r̄ + (x − x̄)/b. The mean is the one thing that a step must learn from a table.

use alloc::vec::Vec;

use hotelling_matrix::vector::{dot, normalize};
use hotelling_matrix::{AsMatrix, Real};

use super::row::{Refusal, center, divide};
use super::{Preparation, TopColumns};
use crate::options::require;
use crate::{Error, RowStep};

/// A mean spectrum r, as r̄ + `length` × `direction`.
#[derive(Debug, Clone)]
pub(super) struct Reference {
    level: f64,
    length: f64,
    direction: Vec<f64>,
}

impl Reference {
    pub fn new(spectrum: &[f64]) -> Self {
        let mut direction = spectrum.to_vec();
        center(&mut direction);
        let level = spectrum[0] - direction[0];
        Self { level, length: normalize(&mut direction), direction }
    }

    pub fn correct(&self, cells: &mut [f64]) -> Result<(), Refusal> {
        center(cells);
        divide(cells, |cells| dot(cells, &self.direction))?;
        cells.iter_mut().for_each(|cell| *cell = self.level + self.length * *cell);
        Ok(())
    }
}

impl Preparation {
    /// Gives each [`msc`](RowStep::Msc) that lacks one the mean of the rows of `x` that reach it.
    /// No other step needs this.
    ///
    /// ```
    /// use hotelling_matrix::Matrix;
    /// use hotelling_pca::{Preparation, RowStep};
    ///
    /// let spectra = Matrix::from_rows(&[[1.0, 2.0, 1.0], [3.0, 6.0, 3.0]]);
    /// let msc = Preparation::new(&[RowStep::Msc], 3)?.fit(&spectra)?;
    /// let brighter = Matrix::from_rows(&[[15.0, 25.0, 15.0]]);
    /// assert_eq!(format!("{:.0}", msc.apply(&brighter)?), "2  4  2");
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`apply`](Self::apply) and [`with_mean_spectrum`](Self::with_mean_spectrum).
    pub fn fit<T: Real>(self, x: &impl AsMatrix<T>) -> Result<Self, Error> {
        self.fit_to(x, None)
    }

    /// The same, for rows that count as often as their weights say.
    ///
    /// # Errors
    /// As [`fit`](Self::fit), or unless there is one finite weight from 0 for each row.
    pub fn fit_weighted<T: Real>(self, x: &impl AsMatrix<T>, weights: &[T]) -> Result<Self, Error> {
        let rows = x.as_matrix().rows();
        if weights.len() != rows {
            return Err(Error::WeightCount { weights: weights.len(), rows });
        }
        self.fit_to(x, Some(weights))
    }

    fn fit_to<T: Real>(
        mut self,
        x: &impl AsMatrix<T>,
        weights: Option<&[T]>,
    ) -> Result<Self, Error> {
        while let Some(earlier) = self.before_unfitted() {
            let (rows, mut columns) = (earlier.apply(x)?, TopColumns::new(self.columns));
            match weights {
                // Differences have taken the first rows.
                Some(all) => columns.push_weighted(&rows, &all[all.len() - rows.rows()..])?,
                None => columns.push(&rows)?,
            }
            self = self.with_mean_spectrum(&columns.means())?;
        }
        Ok(self)
    }

    /// The steps before the first `msc` that lacks its mean, if one does. For a table in batches,
    /// average the rows that these give, and hand that to
    /// [`with_mean_spectrum`](Self::with_mean_spectrum).
    pub fn before_unfitted(&self) -> Option<Self> {
        let mut places = (0..self.steps.len()).filter(|&place| self.steps[place] == RowStep::Msc);
        Some(self.first_steps(places.nth(self.spectra.len())?))
    }

    /// Gives the first `msc` that lacks its mean spectrum this one.
    ///
    /// # Errors
    /// If none does, or the spectrum is flat or has not one finite number for each column.
    pub fn with_mean_spectrum(mut self, spectrum: &[f64]) -> Result<Self, Error> {
        require(self.before_unfitted().is_some(), "the mean spectra", "one for each step msc")?;
        let is_fit = spectrum.len() == self.columns && Reference::new(spectrum).length.is_normal();
        require(is_fit, "the mean spectrum for msc", "as wide as the rows, finite and not flat")?;
        self.spectra.push(spectrum.to_vec());
        Ok(self)
    }

    /// Those of the steps `msc` that have one, in order.
    pub fn mean_spectra(&self) -> &[Vec<f64>] {
        &self.spectra
    }
}
