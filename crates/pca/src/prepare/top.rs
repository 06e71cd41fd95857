//! The columns of largest variance, such as the most variable genes.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{AsMatrix, MatrixView, Real, SparseMatrix};
use libm::sqrt;

use crate::Error;
use crate::model::check_width;

/// Ranks the columns of a table by their variance, from batches of rows, in O(d) memory.
///
/// Missing cells, which are NaN, are passed over.
#[derive(Debug, Clone, PartialEq)]
pub struct TopColumns(pub(super) Vec<Spread>);

/// One column's weight, mean and sum of squares so far (West 1979).
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(super) struct Spread {
    pub weight: f64,
    pub mean: f64,
    /// The sum of squares is `unit`² times `squares`, so that it neither overflows nor underflows.
    unit: f64,
    squares: f64,
}

impl Spread {
    pub fn push(&mut self, value: f64, weight: f64) {
        if value.is_nan() || weight == 0.0 {
            return;
        }
        let (step, share) = (value - self.mean, weight / (self.weight + weight));
        if self.weight > 0.0 && step != 0.0 {
            if step.abs() > self.unit {
                self.squares *= (self.unit / step) * (self.unit / step);
                self.unit = step.abs();
            }
            self.squares += self.weight * share * (step / self.unit) * (step / self.unit);
        }
        self.mean += share * step;
        self.weight += weight;
    }

    pub fn deviation(&self) -> f64 {
        if self.weight > 0.0 { self.unit * sqrt(self.squares / self.weight) } else { 0.0 }
    }
}

impl TopColumns {
    /// No rows yet, of so many columns.
    pub fn new(columns: usize) -> Self {
        Self(vec![Spread::default(); columns])
    }

    /// The zeros of a column join it at the end, as one value that weighs as much as all of them.
    pub(super) fn of_sparse<T: Real>(x: &SparseMatrix<T>) -> Self {
        let (x, mut columns) = (x.view(), Self::new(x.view().columns()).0);
        x.entries().for_each(|(_, column, value)| columns[column].push(value.to_f64(), 1.0));
        columns.iter_mut().for_each(|column| column.push(0.0, x.rows() as f64 - column.weight));
        Self(columns)
    }

    /// Adds rows.
    ///
    /// # Errors
    /// If they have the wrong width.
    pub fn push<T: Real>(&mut self, rows: &impl AsMatrix<T>) -> Result<(), Error> {
        self.add(rows.as_matrix(), &|_| 1.0)
    }

    /// Adds rows, each as often as its weight says.
    ///
    /// # Errors
    /// If they have the wrong width, or there is not one finite weight from 0 for each.
    pub fn push_weighted<T: Real>(
        &mut self,
        rows: &impl AsMatrix<T>,
        weights: &[T],
    ) -> Result<(), Error> {
        let rows = rows.as_matrix();
        if weights.len() != rows.rows() {
            return Err(Error::WeightCount { weights: weights.len(), rows: rows.rows() });
        }
        match weights.iter().position(|&weight| weight < T::ZERO || !weight.is_finite()) {
            Some(row) => Err(Error::Weight { row }),
            None => self.add(rows, &|row| weights[row].to_f64()),
        }
    }

    fn add<T: Real>(
        &mut self,
        rows: MatrixView<'_, T>,
        weight: &dyn Fn(usize) -> f64,
    ) -> Result<(), Error> {
        check_width(rows.columns(), self.0.len())?;
        for row in 0..rows.rows() {
            let weight = weight(row);
            for (j, column) in self.0.iter_mut().enumerate() {
                column.push(rows[(row, j)].to_f64(), weight);
            }
        }
        Ok(())
    }

    /// The `count` columns that vary most, in the table's order. Of equals, the first is taken.
    pub fn largest(&self, count: usize) -> Vec<usize> {
        highest(count, &Vec::from_iter(self.0.iter().map(Spread::deviation)))
    }

    pub(super) fn means(&self) -> Vec<f64> {
        self.0.iter().map(|column| column.mean).collect()
    }
}

/// The places of the `count` highest `values`, rising.
pub(super) fn highest(count: usize, values: &[f64]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    order.truncate(count);
    order.sort_unstable();
    order
}
