//! Following a process one row at a time, without allocating, and forgetting its past.
//!
//! One row is a summary with no spread, so merging it is C = a·C + ab·δδᵀ. To forget is to shrink
//! the total weight, which gives the next rows a larger share b. Nothing grows, so it can go on for
//! ever.

use hotelling_matrix::vector::{add_multiple, scale};
use hotelling_matrix::{MatrixView, Real, power_of_two_below};
use libm::sqrt;

use super::{Moments, Summary};
use crate::Error;
use crate::location::{in_units, two_sum, unit_of};
use crate::options::require;
use crate::table::Table;
use crate::tally::Tally;

/// The steps δ are held on the stack, for this many columns at a time.
const CHUNK: usize = 64;
/// A column gets a smaller unit when its variance has faded to this, in the unit that it has.
const FADED: f64 = 1e-12;

impl Moments {
    /// Adds one row, in d² operations. Only the first row of all allocates.
    ///
    /// # Errors
    /// If the row has the wrong length, is not finite or overflows. Nothing is added then.
    pub fn push_row<T: Real>(&mut self, row: &[T]) -> Result<(), Error> {
        self.push(&MatrixView::from_row_major(row, 1, row.len())?)
    }

    /// Multiplies the weight of every row so far by `factor`, without allocating.
    ///
    /// Called before each row, it gives an exponentially weighted mean and covariance, which are
    /// worth (1 + factor)/(1 − factor) rows in the end. Variances and control limits then go by that
    /// [effective number](Self::effective_rows).
    ///
    /// ```
    /// use hotelling_pca::Moments;
    ///
    /// let mut moments = Moments::new(1);
    /// for reading in (0..4000).map(|time| if time < 1000 { 20.0 } else { 25.0 }) {
    ///     moments.forget(0.99)?;
    ///     moments.push_row(&[reading])?;
    /// }
    /// assert!((moments.mean().unwrap()[0] - 25.0).abs() < 1e-9);
    /// assert_eq!(moments.effective_rows().round(), 199.0);
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless the factor is above 0 and at most 1.
    #[doc(alias = "ewma", alias = "decay")]
    pub fn forget(&mut self, factor: f64) -> Result<(), Error> {
        require(
            factor > 0.0 && factor <= 1.0,
            "the factor of forgetting",
            "above 0 and at most 1",
        )?;
        if let Some(summary) = self.summary.as_mut().filter(|_| factor < 1.0) {
            let tally = &mut summary.location.tally;
            tally.weight = (tally.weight * factor).max(f64::MIN_POSITIVE);
            tally.has_forgotten = true;
            (0..self.columns).for_each(|j| summary.follow_spread(j));
        }
        Ok(())
    }
}

impl Summary<f64> {
    /// Merges a table of one row.
    pub(super) fn absorb_row<T: Real>(&mut self, table: Table<'_, T>) -> Result<(), Error> {
        let d = self.products.rows();
        let cell = |j: usize| table.x[(0, j)].to_f64();
        let (own, theirs) = (self.location.tally, Tally::of(1, table.weights));
        let tally = own.merged(theirs)?;
        if let Some(column) = (0..d).find(|&j| !self.step(j, cell(j)).is_finite()) {
            return table.check_finite().and(Err(Error::Overflow { column }));
        }

        for j in 0..d {
            self.set_unit(j, self.location.units[j].max(unit_of(self.step(j, cell(j)))));
        }
        let (a, b) = (own.weight / tally.weight, theirs.weight / tally.weight);
        let in_unit =
            |summary: &Self, j| in_units(summary.step(j, cell(j)), summary.location.units[j]);
        for start in (0..d).step_by(CHUNK) {
            let mut steps = [0.0; CHUNK];
            steps.iter_mut().zip(start..d).for_each(|(step, j)| *step = in_unit(self, j));
            for i in start..d {
                let (step, length) = (in_unit(self, i), CHUNK.min(i + 1 - start));
                let row = &mut self.products.row_mut(i)[start..start + length];
                scale(row, a);
                add_multiple(row, a * b * step, &steps[..length]);
            }
        }
        for j in 0..d {
            let (step, location) = (self.step(j, cell(j)), &mut self.location);
            // Starting from the heavier side keeps the correction, and so its rounding, small.
            (location.mean[j], location.remainder[j]) = if a >= b {
                two_sum(location.mean[j], location.remainder[j] + b * step)
            } else {
                two_sum(cell(j), -a * step)
            };
        }
        self.location.tally = tally;
        Ok(())
    }

    /// δ, from the mean of column j to a cell.
    fn step(&self, j: usize, cell: f64) -> f64 {
        (cell - self.location.mean[j]) - self.location.remainder[j]
    }

    /// Keeps a column's unit near its spread as that fades, after a spike or when a sensor sticks.
    /// In the end the column is constant again.
    fn follow_spread(&mut self, j: usize) {
        let (unit, variance) = (self.location.units[j], self.products[(j, j)]);
        if unit == 0.0 || variance >= FADED {
            return;
        }
        let deviation = unit * sqrt(variance);
        let least = f64::EPSILON * f64::EPSILON * self.location.mean[j].abs();
        if deviation > least.max(f64::MIN_POSITIVE / f64::EPSILON) {
            self.set_unit(j, power_of_two_below(deviation));
        } else {
            self.set_unit(j, 0.0);
            self.location.remainder[j] = 0.0;
            // A mean that falls towards zero stalls among the subnormal numbers.
            if self.location.mean[j].is_subnormal() {
                self.location.mean[j] = 0.0;
            }
        }
    }

    fn set_unit(&mut self, j: usize, unit: f64) {
        let old = core::mem::replace(&mut self.location.units[j], unit);
        if old != unit {
            let factor = in_units(old, unit);
            scale(&mut self.products.row_mut(j)[..=j], factor);
            (j..self.products.rows()).for_each(|i| self.products[(i, j)] *= factor);
        }
    }
}
