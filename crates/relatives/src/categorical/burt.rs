//! The covariance of the recoded table, without writing that table down.
//!
//! The product of two indicators is 1 only in a row that has both categories, so the sums of
//! products are counts: the *Burt table*, of every column tabulated against every other. A row with
//! q categories adds to q(q + 1)/2 of them, however many categories there are.

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, MatrixView, memory};
use hotelling_pca::{Error, Moments};

use super::layout::{Layout, Row};
use super::margins::Scaling;

#[derive(Debug, Clone)]
pub(super) struct Burt {
    /// A row for each indicator: its weighted products with the numbers, and with the indicators up
    /// to itself. It is empty if there is no indicator.
    products: Matrix<f64>,
    /// The numbers of the first row. Measuring from them keeps the digits under a large mean.
    origin: Option<Vec<f64>>,
    /// Of the numbers among themselves, and the rows that wait to join those, with their weights.
    moments: Moments,
    waiting: [Vec<f64>; 2],
}

/// The rows whose numbers are multiplied together.
const BATCH_ROWS: usize = 1024;

impl Burt {
    pub fn new(layout: &Layout) -> Result<Self, Error> {
        // A fit holds a few matrices of this size.
        memory::check::<f64>([layout.width(), layout.width(), 4])?;
        let order = if layout.numbers.len() == layout.width() { 0 } else { layout.width() };
        let (products, moments) = (Matrix::zeros(order, order), Moments::new(layout.numbers.len()));
        Ok(Self { products, origin: None, moments, waiting: Default::default() })
    }

    pub fn add(&mut self, layout: &Layout, row: &Row, weight: f64) -> Result<(), Error> {
        let origin = self.origin.get_or_insert_with(|| row.numbers.clone());
        for (last, &(_, one)) in row.ones.iter().enumerate() {
            let sums = self.products.row_mut(one);
            row.ones[..=last].iter().for_each(|&(_, other)| sums[other] += weight);
            for ((&j, value), first) in layout.numbers.iter().zip(&row.numbers).zip(&*origin) {
                sums[j] += weight * (value - first);
            }
        }
        if !row.numbers.is_empty() {
            self.waiting[0].extend(&row.numbers);
            self.waiting[1].push(weight);
        }
        if self.waiting[1].len() == BATCH_ROWS { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Error> {
        let [numbers, weights] = core::mem::take(&mut self.waiting);
        if weights.is_empty() {
            return Ok(());
        }
        let rows = MatrixView::from_row_major(&numbers, weights.len(), self.moments.columns())?;
        self.moments.push_weighted(&rows, &weights)
    }

    /// That of the scaled columns, for rows of this total `weight`.
    pub fn covariance(
        mut self,
        layout: &Layout,
        scaling: &Scaling,
        weight: f64,
    ) -> Result<Matrix<f64>, Error> {
        self.flush()?;
        let (half, order) = (&self.products, self.products.rows());
        let whole = |i, j| if i == j { half[(i, i)] } else { half[(i, j)] + half[(j, i)] };
        let mut c = Matrix::from_fn(order, order, |i, j| whole(i, j) / weight);
        for _ in ["the columns", "the rows"] {
            center(&mut c, layout, &scaling.mean);
            c = c.transposed().to_matrix();
        }
        if order == 0 {
            c = self.moments.covariance(0)?;
        } else if layout.numbers.iter().any(|&j| scaling.variances[j] > 0.0) {
            let among_numbers = self.moments.covariance(0)?;
            for (&i, row) in layout.numbers.iter().zip(among_numbers.iter_rows()) {
                layout.numbers.iter().zip(row).for_each(|(&j, &entry)| c[(i, j)] = entry);
            }
        }
        // A column that does not vary has only rounding errors here.
        let factor = |j: usize| if scaling.variances[j] > 0.0 { scaling.factors[j] } else { 0.0 };
        let scaled = |i: usize, j: usize| c[(i, j)] * factor(i) * factor(j);
        Ok(Matrix::from_fn(c.rows(), c.rows(), |i, j| scaled(i.max(j), i.min(j))))
    }
}

/// Turns products with each indicator y into products with y − p·a. Here a is the sum of the
/// variable's indicators: 1, unless the row has a gap there.
fn center(products: &mut Matrix<f64>, layout: &Layout, p: &[f64]) {
    for row in products.iter_rows_mut() {
        for (_, span) in layout.indicators() {
            let with_a: f64 = row[span.clone()].iter().sum();
            span.for_each(|j| row[j] -= p[j] * with_a);
        }
    }
}
