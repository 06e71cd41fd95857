//! The mean and covariance of rows that arrive in batches.
//!
//! The textbook shortcut E[xxᵀ] − μμᵀ subtracts two huge numbers when the mean is large, and can
//! lose every digit. Here each run of rows is centred on its own mean while it is multiplied.
//! Two summaries with shares a and b of the weight, whose means differ by δ, then merge as
//!
//! > C = a·C₁ + b·C₂ + ab·δδᵀ   (Chan, Golub and LeVeque 1983),
//!
//! which only adds. A batch of m rows takes md² operations and O(d²) memory.

pub(crate) mod batch;
mod row;

use alloc::vec::Vec;
use core::any::Any;

use hotelling_matrix::parallel::Work;
use hotelling_matrix::product::{mirror_lower_triangle, try_lower_product};
use hotelling_matrix::{AsMatrix, Interrupt, Matrix, MatrixView, Real, memory};

use crate::Error;
use crate::error::check_order;
use crate::frame::{Frame, Preprocessing};
use crate::location::{Location, in_units, unit_of};
use crate::model::check_width;
use crate::table::Table;
use crate::tally::Tally;
use crate::tuned::one_pass;
use crate::tuned::runs::{fold_runs, runs_of_square, work_of_square, work_within_run};

/// Printing a matrix to four digits can make a correlation this large.
const MOST_CORRELATION: f64 = 1.001;

/// All that PCA needs to know of a table, in O(d²) memory however many rows it has.
///
/// The result is that of one fit to all the rows, up to rounding, however they were divided.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::{Moments, Pca};
///
/// let (mut here, mut there) = (Moments::new(2), Moments::new(2));
/// here.push(&Matrix::from_rows(&[[1e9 + 1.0, 2.0], [1e9 + 2.0, 4.0]]))?;
/// there.push(&Matrix::from_rows(&[[1e9 + 3.0, 6.0]]))?;
/// here.merge(&there)?;
/// assert_eq!(here.covariance(1)?.to_string(), "1  2\n2  4");
///
/// let pca: Pca<f64> = Pca::options().fit_moments(&here)?;
/// assert!((pca.explained_variance()[0] - 5.0).abs() < 1e-14);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Moments {
    pub(crate) columns: usize,
    /// `None` until there is a row.
    pub(crate) summary: Option<Summary<f64>>,
    /// The ε of the least precise batch.
    pub(crate) epsilon: f64,
}

/// The moments of at least one row.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Summary<T> {
    pub(crate) location: Location,
    /// Its lower triangle, divided by `count`, is the covariance in the location's units.
    pub(crate) products: Matrix<T>,
    pub(crate) count: f64,
}

impl<T: Real> Summary<T> {
    fn of(table: Table<'_, T>, work: Work, interrupt: Interrupt<'_>) -> Result<Self, Error> {
        if let Some((location, products)) = one_pass::moments(table, work, interrupt)? {
            return Ok(Self { location, products, count: table.x.rows() as f64 });
        }
        let location = table.locate(work)?;
        let centered = table.about(&location);
        Ok(Self {
            location,
            products: try_lower_product(centered.operand(), work, interrupt)?.0,
            count: centered.count,
        })
    }
}

impl Summary<f64> {
    fn absorb<T: Real>(&mut self, other: &Summary<T>) -> Result<(), Error> {
        self.absorb_any(&other.location, &other.products, other.count)
    }

    /// It is not generic, so that its loop is compiled here, optimised, and not with each caller.
    #[inline(never)]
    fn absorb_any(&mut self, at: &Location, products: &dyn Any, count: f64) -> Result<(), Error> {
        match (products.downcast_ref::<Matrix<f32>>(), products.downcast_ref::<Matrix<f64>>()) {
            (Some(products), _) => self.blend(at, products, count),
            (_, Some(products)) => self.blend(at, products, count),
            (None, None) => unreachable!("a `Real` is one of the two"),
        }
    }

    fn blend<T: Real>(
        &mut self,
        at: &Location,
        products: &Matrix<T>,
        count: f64,
    ) -> Result<(), Error> {
        let (merged, steps) = self.location.merged(at)?;
        let convert = |values: &[f64]| {
            Vec::from_iter(
                values.iter().zip(&merged.units).map(|(&value, &unit)| in_units(value, unit)),
            )
        };
        let (own, theirs, steps) =
            (convert(&self.location.units), convert(&at.units), convert(&steps));
        let [a, b] = [&self.location, at].map(|part| part.tally.weight / merged.tally.weight);
        for (i, (row, their_row)) in
            self.products.iter_rows_mut().zip(products.iter_rows()).enumerate()
        {
            let (own_i, their_i, step_i) =
                (a / self.count * own[i], b / count * theirs[i], a * b * steps[i]);
            let columns = own.iter().zip(&theirs).zip(&steps);
            for ((c, their_c), ((own_j, their_j), step_j)) in
                row[..=i].iter_mut().zip(their_row).zip(columns)
            {
                *c = own_i * own_j * *c + their_i * their_j * their_c.to_f64() + step_i * step_j;
            }
        }
        (self.location, self.count) = (merged, 1.0);
        Ok(())
    }
}

impl Moments {
    /// The moments of no rows, for a table with this many columns.
    pub fn new(columns: usize) -> Self {
        Self { columns, summary: None, epsilon: f64::EPSILON }
    }

    /// Adds a batch of m rows, in md² operations. Batches of a few thousand rows are the fastest.
    ///
    /// # Errors
    /// If the batch has the wrong width, is not finite or overflows. Nothing is added then.
    pub fn push<T: Real>(&mut self, rows: &impl AsMatrix<T>) -> Result<(), Error> {
        self.push_table(Table::new(rows.as_matrix()), Interrupt::NEVER)
    }

    /// Adds a batch in which each row counts as often as its weight says.
    ///
    /// # Errors
    /// Those of [`push`](Self::push), or if there is not one weight of at least 0 for each row.
    pub fn push_weighted<T: Real>(
        &mut self,
        rows: &impl AsMatrix<T>,
        weights: &[T],
    ) -> Result<(), Error> {
        Table::with_weights(rows.as_matrix(), weights, |table| {
            self.push_table(table, Interrupt::NEVER)
        })
    }

    pub(crate) fn push_table<T: Real>(
        &mut self,
        table: Table<'_, T>,
        interrupt: Interrupt<'_>,
    ) -> Result<(), Error> {
        check_width(table.x.columns(), self.columns)?;
        if let Some(summary) = self.summary.as_mut().filter(|_| table.x.rows() == 1) {
            summary.absorb_row(table)?;
            self.epsilon = self.epsilon.max(T::EPSILON.to_f64());
            return Ok(());
        }
        let batch = Self::interruptible(table, interrupt)?;
        match self.summary {
            Some(_) => self.merge(&batch)?,
            None => *self = batch,
        }
        Ok(())
    }

    pub(crate) fn of<T: Real>(table: Table<'_, T>) -> Result<Self, Error> {
        Self::interruptible(table, Interrupt::NEVER)
    }

    pub(crate) fn interruptible<T: Real>(
        table: Table<'_, T>,
        interrupt: Interrupt<'_>,
    ) -> Result<Self, Error> {
        let (m, d) = table.x.shape();
        if d == 0 {
            return Err(Error::NoColumns);
        }
        check_order(d)?;
        // The sum, and the product of one run.
        memory::check::<f64>([d, d, 2])?;
        let mut moments = Self { epsilon: T::EPSILON.to_f64(), ..Self::new(d) };
        let (runs, work) = (runs_of_square(m, d), work_of_square(m, d));
        let cost = (work, work_within_run(work, runs.len(), d), d * d * size_of::<T>());
        fold_runs(
            &runs,
            cost,
            interrupt,
            |rows, work, interrupt| Summary::of(table.rows(rows), work, interrupt),
            |run, _| moments.absorb(&run),
        )
        .or_else(|error| table.check_finite().and(Err(error)))?;
        Ok(moments)
    }

    /// Treats a covariance matrix as the moments of countless rows of mean zero and total weight 1.
    pub(crate) fn of_covariance<T: Real>(c: MatrixView<'_, T>) -> Result<Self, Error> {
        hotelling_eigen::check_symmetric(c)?;
        let d = c.rows();
        memory::check::<f64>([d, d])?;
        let deviations: Vec<f64> = (0..d).map(|j| Real::sqrt(c[(j, j)].to_f64())).collect();
        // No correlation exceeds 1 by more than printing explains. A negative variance fails too.
        let is_bounded = |i: usize, j: usize| {
            c[(i, j)].to_f64().abs() / MOST_CORRELATION <= deviations[i] * deviations[j]
        };
        if !(0..d).all(|i| (0..=i).all(|j| is_bounded(i, j))) {
            return Err(Error::NotCovariance);
        }
        let units: Vec<f64> = deviations.into_iter().map(unit_of).collect();
        let products = Matrix::from_fn(d, d, |i, j| {
            in_units(in_units(c[(i, j)].to_f64(), units[i]), units[j])
        });
        let zeros = alloc::vec![0.0; d];
        let location = Location {
            tally: Tally::equal(u64::MAX, 1.0),
            mean: zeros.clone(),
            remainder: zeros,
            units,
        };
        Ok(Self {
            columns: d,
            summary: Some(Summary { location, products, count: 1.0 }),
            epsilon: T::EPSILON.to_f64(),
        })
    }

    /// Adds the rows that `other` has seen, in O(d²) operations.
    ///
    /// # Errors
    /// If the widths differ, or the means are so far apart that their difference overflows.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        check_width(other.columns, self.columns)?;
        if let Some(summary) = &other.summary {
            self.absorb(summary)?;
            self.epsilon = self.epsilon.max(other.epsilon);
        }
        Ok(())
    }

    fn absorb<T: Real>(&mut self, other: &Summary<T>) -> Result<(), Error> {
        match &mut self.summary {
            Some(summary) => summary.absorb(other)?,
            None => {
                memory::check::<f64>([self.columns; 2])?;
                let mut products = other.products.map(|product| product.to_f64() / other.count);
                // What the product left above the diagonal would make equal moments look unequal.
                products.iter_rows_mut().enumerate().for_each(|(i, row)| row[i + 1..].fill(0.0));
                self.summary =
                    Some(Summary { location: other.location.clone(), products, count: 1.0 });
            }
        }
        Ok(())
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of rows so far, not counting those of weight zero.
    pub fn rows(&self) -> u64 {
        self.summary.as_ref().map_or(0, |summary| summary.location.tally.rows)
    }

    /// The sum of the rows' weights, which is their number if they have none.
    pub fn total_weight(&self) -> f64 {
        self.summary.as_ref().map_or(0.0, |summary| summary.location.tally.weight)
    }

    /// The number of equal rows whose mean would be as certain: (Σw)²/Σw² over the weights.
    pub fn effective_rows(&self) -> f64 {
        self.summary.as_ref().map_or(0.0, |summary| summary.location.tally.effective_rows)
    }

    /// The mean of each column, if there is a row.
    pub fn mean(&self) -> Option<&[f64]> {
        self.summary.as_ref().map(|summary| summary.location.mean.as_slice())
    }

    /// The covariance matrix, with divisor m − `ddof`, in O(d²) operations.
    ///
    /// # Errors
    /// If there are too few rows, no column varies, or the variances are out of range.
    pub fn covariance(&self, ddof: usize) -> Result<Matrix<f64>, Error> {
        let frame = self.frame::<f64>(Preprocessing { ddof, ..Preprocessing::default() })?;
        let all: Vec<usize> = (0..self.columns).collect();
        let mut c = self.in_frame(&frame, &all)?;
        c.as_mut_slice().iter_mut().for_each(|entry| *entry = frame.model_variance(*entry));
        Ok(c)
    }

    fn summary(&self) -> Result<&Summary<f64>, Error> {
        self.summary.as_ref().ok_or(Error::TooFewRows { rows: 0, needed: 2 })
    }

    pub(crate) fn frame<T: Real>(&self, preprocessing: Preprocessing) -> Result<Frame, Error> {
        let Summary { location, products, .. } = self.summary()?;
        let variances = (0..self.columns).map(|j| products[(j, j)]);
        Frame::new::<T>(location, variances, self.epsilon, preprocessing)
    }

    /// The solvers' matrix C for the given rising `columns`: second moments about the frame's origin.
    pub(crate) fn in_frame(&self, frame: &Frame, columns: &[usize]) -> Result<Matrix<f64>, Error> {
        let Summary { location, products, .. } = self.summary()?;
        let pick = |value: &dyn Fn(usize) -> f64| {
            Vec::from_iter(columns.iter().map(|&j| value(j) * frame.factors[j]))
        };
        let (units, offsets) =
            (pick(&|j| location.units[j]), pick(&|j| location.mean[j] - frame.mean[j]));
        memory::check::<f64>([columns.len(); 2])?;
        let mut c = Matrix::zeros(columns.len(), columns.len());
        for (i, row) in c.iter_rows_mut().enumerate() {
            let products = products.row(columns[i]);
            for (j, entry) in row[..=i].iter_mut().enumerate() {
                *entry = products[columns[j]] * units[i] * units[j] + offsets[i] * offsets[j];
            }
        }
        mirror_lower_triangle(&mut c);
        Ok(c)
    }
}
