//! The caller's rows and weights: checked, summarised, and read as if standardised.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::columns::{self, MEMORY_COST};
use hotelling_matrix::parallel::Work;
use hotelling_matrix::vector::largest_magnitude;
use hotelling_matrix::{Centering, Matrix, MatrixView, Operand, Real, scan};

use crate::Error;
use crate::frame::{Frame, Preprocessing};
use crate::location::{Location, in_units, two_sum, unit_of};
use crate::tally::Tally;

/// Borrowed rows, with positive weights if they have any.
#[derive(Debug, Clone, Copy)]
pub struct Table<'a, T> {
    /// The rows.
    pub x: MatrixView<'a, T>,
    /// A positive weight for each, unless they all weigh one.
    pub weights: Option<&'a [T]>,
}

impl<'a, T: Real> Table<'a, T> {
    /// Rows that all count once.
    pub fn new(x: MatrixView<'a, T>) -> Self {
        Self { x, weights: None }
    }

    /// Checks the weights and runs `job` on the rows. Those of weight zero are left out, by a copy.
    ///
    /// # Errors
    /// Those of `job`, or unless there is one finite weight of at least 0 for each row.
    pub fn with_weights<R>(
        x: MatrixView<'_, T>,
        weights: &[T],
        job: impl FnOnce(Table<'_, T>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        if weights.len() != x.rows() {
            return Err(Error::WeightCount { weights: weights.len(), rows: x.rows() });
        }
        let mut total = 0.0;
        for (row, weight) in weights.iter().map(|weight| weight.to_f64()).enumerate() {
            total += weight;
            if weight < 0.0 || !total.is_finite() {
                return Err(Error::Weight { row });
            }
        }
        if !weights.contains(&T::ZERO) {
            return job(Table { x, weights: Some(weights) });
        }
        Table::new(x).check_finite()?;
        let (x, weights) = rows_that_count(x, weights);
        job(Table { x: x.view(), weights: Some(&weights) })
    }

    pub(crate) fn check_finite(&self) -> Result<(), Error> {
        scan::first_not_finite(self.x)
            .map_or(Ok(()), |(row, column)| Err(Error::NotFinite { row, column }))
    }

    pub(crate) fn rows(&self, rows: Range<usize>) -> Self {
        Self {
            x: self.x.block(rows.clone(), 0..self.x.columns()),
            weights: self.weights.map(|weights| &weights[rows]),
        }
    }

    /// The heaviest row, and each weight as a share of that row's, which no sum can overflow.
    fn relative_weights(&self) -> (usize, Option<Vec<T>>) {
        let Some(weights) = self.weights else { return (0, None) };
        let most = largest_magnitude(weights);
        let heaviest = weights.iter().position(|&weight| weight == most).unwrap_or(0);
        (heaviest, Some(weights.iter().map(|&weight| weight / most).collect()))
    }

    /// What the rows count for, under any `relative` weights.
    fn count(&self, relative: Option<&[T]>) -> f64 {
        relative.map_or(self.x.rows() as f64, |weights| weights.iter().map(|w| w.to_f64()).sum())
    }

    /// The means, from one pass over at least one row. A cell that is not finite shows as overflow.
    pub(crate) fn locate(&self, work: Work) -> Result<Location, Error> {
        let (rows, width) = self.x.shape();
        let (first, relative) = self.relative_weights();
        // Measured from one of its own entries, a column has no offset, and a constant one is zero.
        let origin: Vec<T> = (0..width).map(|j| self.x[(first, j)]).collect();
        let (sums, ranges) = columns::offsets(self.x, &origin, relative.as_deref(), work);
        if let Some(column) = sums.iter().position(|sum| !sum.is_finite()) {
            return Err(Error::Overflow { column });
        }
        let count = self.count(relative.as_deref());
        let (mean, remainder) = origin
            .iter()
            .zip(sums)
            .map(|(origin, sum)| two_sum(origin.to_f64(), sum / count))
            .unzip();
        let units = ranges.into_iter().map(unit_of).collect();
        Ok(Location { tally: Tally::of(rows, self.weights), mean, remainder, units })
    }

    /// The rows as (x − mean − remainder)·factor.
    pub(crate) fn shifted(
        &self,
        mean: &[f64],
        remainder: &[f64],
        factors: impl Iterator<Item = f64>,
    ) -> Standardized<'a, T> {
        let rounded: Vec<T> = mean.iter().map(|&mean| T::from_f64(mean)).collect();
        let left_over = |j: usize| T::from_f64((mean[j] - rounded[j].to_f64()) + remainder[j]);
        let relative = self.relative_weights().1;
        Standardized {
            x: self.x,
            remainder: (0..mean.len()).map(left_over).collect(),
            mean: rounded,
            column_factors: factors.map(T::from_f64).collect(),
            count: self.count(relative.as_deref()),
            row_factors: relative.map(|weights| weights.into_iter().map(T::sqrt).collect()),
        }
    }

    /// The rows centred, and each column in its own unit.
    pub(crate) fn about(&self, location: &Location) -> Standardized<'a, T> {
        self.shifted(
            &location.mean,
            &location.remainder,
            location.units.iter().map(|&unit| in_units(1.0, unit)),
        )
    }

    /// The table's means and scales, from two passes.
    ///
    /// # Errors
    /// If the table is too small, not finite, constant, or out of range.
    pub fn frame(&self, preprocessing: Preprocessing) -> Result<Frame, Error> {
        let (rows, columns) = self.x.shape();
        preprocessing.component_limit(rows, columns)?;
        let location = self.locate(Work::of([rows, columns, MEMORY_COST]));
        let location = location.or_else(|error| self.check_finite().and(Err(error)))?;
        let centered = self.about(&location);
        let variances =
            columns::squares(centered.operand()).into_iter().map(|sum| sum / centered.count);
        Frame::new::<T>(&location, variances, T::EPSILON.to_f64(), preprocessing)
    }

    /// The rows as the solvers see them, of a size near 1. `frame` must have the table's width.
    pub fn standardized(&self, frame: &Frame) -> Standardized<'a, T> {
        self.shifted(&frame.mean, &frame.remainder, frame.factors.iter().copied())
    }

    /// Runs `job` on the standardised columns that vary. The others are left out, by a copy.
    pub(crate) fn with_varying<R>(
        &self,
        frame: &Frame,
        job: impl FnOnce(&Standardized<'_, T>) -> R,
    ) -> R {
        let z = self.standardized(frame);
        if frame.varying.len() == self.x.columns() {
            return job(&z);
        }
        let x = Matrix::from_fn(self.x.rows(), frame.varying.len(), |i, j| {
            self.x[(i, frame.varying[j])]
        });
        let pick = |values: &[T]| frame.varying.iter().map(|&j| values[j]).collect();
        let (mean, remainder, column_factors) =
            (pick(&z.mean), pick(&z.remainder), pick(&z.column_factors));
        job(&Standardized {
            x: x.view(),
            mean,
            remainder,
            column_factors,
            row_factors: z.row_factors,
            count: z.count,
        })
    }
}

/// A copy of the rows whose weight is positive, and those weights.
pub fn rows_that_count<T: Real>(x: MatrixView<'_, T>, weights: &[T]) -> (Matrix<T>, Vec<T>) {
    // Without a branch, since nothing foretells which rows a resample has drawn.
    let (mut kept, mut count) = (alloc::vec![0; weights.len()], 0);
    for (row, &weight) in weights.iter().enumerate() {
        kept[count] = row;
        count += usize::from(weight > T::ZERO);
    }
    kept.truncate(count);
    (x.select_rows(&kept), kept.iter().map(|&row| weights[row]).collect())
}

/// Z: a table that is centred, scaled and weighted as it is read. Its covariance is ZᵀZ / count.
#[derive(Debug)]
pub struct Standardized<'a, T> {
    x: MatrixView<'a, T>,
    mean: Vec<T>,
    remainder: Vec<T>,
    column_factors: Vec<T>,
    row_factors: Option<Vec<T>>,
    pub(crate) count: f64,
}

impl<T: Real> Standardized<'_, T> {
    /// Z, to multiply or to copy.
    pub fn operand(&self) -> Operand<'_, T> {
        let Self { mean, remainder, column_factors, row_factors, .. } = self;
        Operand::centered(
            self.x,
            Centering { mean, remainder, column_factors, row_factors: row_factors.as_deref() },
        )
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        self.x.shape()
    }
}
