//! What is done to the rows before a model sees them: some steps, and then a choice of columns.
//!
//! PCA finds what varies most, which in raw counts is the depth of each sample, and in raw spectra
//! their baseline. A preparation takes such things out. It belongs with its model, since new rows
//! must go through the same. It takes O(md) operations, or O(stored entries) for a sparse table.

mod ranking;
mod row;
mod savgol;
mod scatter;
mod step;
mod top;
mod undo;

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::sparse::with_sorted_rows;
use hotelling_matrix::{AsMatrix, Matrix, Real, SparseMatrix, SparseView, memory};

use crate::model::check_width;
use crate::options::require;
use crate::{Error, RowStep};
pub use ranking::Ranking;
use row::Refusal;
use savgol::Filter;
use scatter::Reference;
use step::{Tool, sparse_difference};
pub use top::TopColumns;

/// Steps for each row of a table, and the columns that are kept after them.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::{Preparation, RowStep};
///
/// let counts = Matrix::from_rows(&[[1.0, 2.0, 7.0], [2.0, 12.0, 6.0]]);
/// let shares = Preparation::new(&[RowStep::Total(100.0)], 3)?.top(2, &counts)?;
/// assert_eq!(shares.kept(), [1, 2]);
/// assert_eq!(format!("{:.0}", shares.apply(&counts)?), "20  70\n60  30");
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Preparation {
    steps: Vec<RowStep>,
    columns: usize,
    kept: Vec<usize>,
    ranking: Ranking,
    /// The mean spectrum of each `msc` that has one.
    spectra: Vec<Vec<f64>>,
}

impl Preparation {
    /// These steps, in order, for a table of so many columns, all of which are kept.
    ///
    /// # Errors
    /// If there are no columns, a total is not a finite number above 0, or a filter does not fit.
    pub fn new(steps: &[RowStep], columns: usize) -> Result<Self, Error> {
        if columns == 0 {
            return Err(Error::NoColumns);
        }
        steps.iter().try_for_each(|step| step.check().and(step.check_width(columns)))?;
        let (kept, ranking) = ((0..columns).collect(), Ranking::Variance);
        Ok(Self { steps: steps.to_vec(), columns, kept, ranking, spectra: Vec::new() })
    }

    /// The first `count` steps, with all columns kept.
    fn first_steps(&self, count: usize) -> Self {
        let steps = self.steps[..count].to_vec();
        let corrections = steps.iter().filter(|&&step| step == RowStep::Msc).count();
        let spectra = self.spectra.iter().take(corrections).cloned().collect();
        Self { steps, spectra, kept: (0..self.columns).collect(), ..*self }
    }

    /// Chooses how [`top`](Self::top) compares columns. It is by their variance at first.
    #[must_use]
    pub fn ranked_by(self, ranking: Ranking) -> Self {
        Self { ranking, ..self }
    }

    /// Keeps only these columns. The steps still see whole rows.
    ///
    /// # Errors
    /// Unless there is at least one, and they rise and are in range.
    pub fn keep(self, columns: &[usize]) -> Result<Self, Error> {
        let is_in_range = columns.last().is_some_and(|&last| last < self.columns);
        let rise = columns.is_sorted_by(|a, b| a < b);
        require(is_in_range && rise, "the kept columns", "at least one, rising and in range")?;
        Ok(Self { kept: columns.to_vec(), ..self })
    }

    /// Keeps the `count` columns that vary most in `x` after the steps, or all if they are fewer.
    ///
    /// It also does what [`fit`](Self::fit) does. For a table in batches, show a [`TopColumns`] the
    /// rows of [`for_ranking`](Self::for_ranking), and call [`keep_top`](Self::keep_top).
    ///
    /// # Errors
    /// Those of [`apply`](Self::apply) and of [`keep_top`](Self::keep_top).
    pub fn top<T: Real>(self, count: usize, x: &impl AsMatrix<T>) -> Result<Self, Error> {
        let (mut top, fitted) = (TopColumns::new(self.columns), self.fit(x)?);
        top.push(&fitted.for_ranking().apply(x)?)?;
        fitted.keep_top(count, &top)
    }

    /// The same for a sparse table.
    ///
    /// # Errors
    /// Those of [`apply_sparse`](Self::apply_sparse) and of [`keep_top`](Self::keep_top).
    pub fn top_sparse<T: Real>(self, count: usize, x: &SparseView<'_, T>) -> Result<Self, Error> {
        let top = TopColumns::of_sparse(&self.for_ranking().apply_sparse(x)?);
        self.keep_top(count, &top)
    }

    /// The same steps for a table that lacks these columns, none of which is kept.
    ///
    /// A `total` or `unit` then measures a row by the columns that it has, as if the others were 0.
    /// That suits genes which a second batch has left out for being too rare.
    ///
    /// # Errors
    /// If one of them is kept or out of range, or unless [`spares_columns`](Self::spares_columns).
    pub fn without(&self, absent: &[usize]) -> Result<Self, Error> {
        let mut is_present = vec![true; self.columns];
        for &column in absent {
            let is_spare = column < self.columns && self.kept.binary_search(&column).is_err();
            require(
                is_spare,
                "an absent column",
                "one of the table's that the model does not keep",
            )?;
            require(self.spares_columns(), "every column", "there for clr, snv, msc or savgol")?;
            is_present[column] = false;
        }
        let present = Vec::from_iter((0..self.columns).filter(|&column| is_present[column]));
        let kept = self.kept.iter().map(|kept| present.partition_point(|column| column < kept));
        Ok(Self { columns: present.len(), kept: kept.collect(), ..self.clone() })
    }

    /// Whether the steps can do [`without`](Self::without) the columns that are not kept.
    pub fn spares_columns(&self) -> bool {
        self.steps.iter().all(|step| step.keeps_zeros() || !step.mixes_columns())
    }

    /// How the kept columns are chosen.
    pub fn ranking(&self) -> Ranking {
        self.ranking
    }

    /// The steps, in order.
    pub fn steps(&self) -> &[RowStep] {
        &self.steps
    }

    /// The width of the rows that it takes.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The columns that it gives, in rising order.
    pub fn kept(&self) -> &[usize] {
        &self.kept
    }

    /// The prepared rows. Each [difference](RowStep::Difference) takes away the first.
    ///
    /// A missing cell, which is NaN, stays missing, unless a step needs whole rows.
    ///
    /// # Errors
    /// If the width is wrong, a step cannot take a cell or a row, a result overflows, or an `msc`
    /// has not been [fitted](Self::fit).
    pub fn apply<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        self.in_batches().push(x)
    }

    /// Prepares the consecutive batches of one table.
    pub fn in_batches(&self) -> Preparer<'_> {
        let mut spectra = self.spectra.iter();
        let tool = |step: &RowStep| match *step {
            RowStep::Savgol { window, degree, derivative } => {
                Some(Tool::Filter(Filter::new(window, degree, derivative)))
            }
            RowStep::Msc => Some(Tool::Reference(Reference::new(spectra.next()?))),
            _ => Some(Tool::None),
        };
        let tools = self.steps.iter().map_while(tool).collect();
        Preparer { preparation: self, tools, before: vec![None; self.steps.len()] }
    }

    /// The prepared rows of a sparse table, which stay sparse.
    ///
    /// # Errors
    /// Those of [`apply`](Self::apply), or unless every step [keeps zeros](RowStep::keeps_zeros).
    pub fn apply_sparse<T: Real>(&self, x: &SparseView<'_, T>) -> Result<SparseMatrix<T>, Error> {
        check_width(x.columns(), self.columns)?;
        let stays_sparse = self.steps.iter().all(|step| step.keeps_zeros());
        let steps = "log1p, sqrt, total, unit or difference";
        require(stays_sparse, "the steps for a sparse table", steps)?;
        with_sorted_rows(*x, |x| self.apply_to_sorted(x))?
    }

    fn apply_to_sorted<T: Real>(&self, x: SparseView<'_, T>) -> Result<SparseMatrix<T>, Error> {
        let mut places = vec![None; self.columns];
        self.kept.iter().zip(0..).for_each(|(&column, place)| places[column] = Some(place));
        let (mut starts, mut indices, mut values) = (vec![0], Vec::new(), Vec::new());
        let (mut entries, mut before) = (x.entries().peekable(), vec![None; self.steps.len()]);
        for row in 0..x.rows() {
            let own = core::iter::from_fn(|| entries.next_if(|entry| entry.0 == row));
            let own = own.map(|(_, column, value)| (column, value.to_f64())).collect();
            let Some(prepared) = self.sparse_row(own, row, &mut before)? else { continue };
            memory::reserve(&mut indices, prepared.len())?;
            memory::reserve(&mut values, prepared.len())?;
            for (column, value) in prepared {
                if let Some(place) = places[column] {
                    indices.push(place);
                    values.push(narrowed(value, row)?);
                }
            }
            starts.push(values.len());
        }
        Ok(SparseMatrix::from_compressed_rows(starts, indices, values, self.kept.len())?)
    }

    /// One row as pairs of a column and a value, unless it only starts a difference.
    fn sparse_row(
        &self,
        mut entries: Vec<(usize, f64)>,
        row: usize,
        before: &mut [Option<Vec<(usize, f64)>>],
    ) -> Result<Option<Vec<(usize, f64)>>, Error> {
        for (&step, before) in self.steps.iter().zip(before) {
            if step == RowStep::Difference {
                let Some(before) = before.replace(entries.clone()) else { return Ok(None) };
                entries = sparse_difference(&entries, &before);
            }
            let mut cells = Vec::from_iter(entries.iter().map(|entry| entry.1));
            apply(step, &Tool::None, &mut cells, row, &|position| entries[position].0)?;
            entries.iter_mut().zip(cells).for_each(|(entry, cell)| entry.1 = cell);
        }
        Ok(Some(entries))
    }
}

/// A [`Preparation`] on its way through a table. It remembers the rows that differences need.
#[derive(Debug, Clone)]
pub struct Preparer<'a> {
    preparation: &'a Preparation,
    /// One for each step, up to the first `msc` that lacks its mean.
    tools: Vec<Tool>,
    /// For each step that is a difference, the last row that reached it.
    before: Vec<Option<Vec<f64>>>,
}

impl Preparer<'_> {
    /// The next rows, prepared. If fewer come out than went in, they stand for the last ones.
    ///
    /// # Errors
    /// Those of [`Preparation::apply`], with rows counted within `x`.
    pub fn push<T: Real>(&mut self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        let (x, Preparation { steps, columns, kept, .. }) = (x.as_matrix(), self.preparation);
        check_width(x.columns(), *columns)?;
        require(self.tools.len() == steps.len(), "the step msc", "fitted to a whole table first")?;
        let (mut cells, mut values) = (vec![0.0; *columns], Vec::new());
        memory::reserve(&mut values, x.rows() * kept.len())?;
        for row in 0..x.rows() {
            cells.iter_mut().enumerate().for_each(|(j, cell)| *cell = x[(row, j)].to_f64());
            if self.prepare(&mut cells, row)? {
                for &column in kept {
                    values.push(narrowed(cells[column], row)?);
                }
            }
        }
        let rows = values.len() / kept.len();
        Ok(Matrix::from_vec(values, rows, kept.len())?)
    }

    /// Whether the row comes out, and does not only start a difference.
    fn prepare(&mut self, cells: &mut [f64], row: usize) -> Result<bool, Error> {
        if let Some(column) = cells.iter().position(|cell| cell.is_infinite()) {
            return Err(Error::NotFinite { row, column });
        }
        let steps = self.preparation.steps.iter().zip(&self.tools);
        for ((&step, tool), before) in steps.zip(&mut self.before) {
            if step == RowStep::Difference {
                let Some(before) = before.replace(cells.to_vec()) else { return Ok(false) };
                cells.iter_mut().zip(before).for_each(|(cell, before)| *cell -= before);
            }
            apply(step, tool, cells, row, &|position| position)?;
        }
        Ok(true)
    }
}

/// Applies a step to the cells of a `row`, of which each position stands for a `column`.
fn apply(
    step: RowStep,
    tool: &Tool,
    cells: &mut [f64],
    row: usize,
    column: &dyn Fn(usize) -> usize,
) -> Result<(), Error> {
    match step.apply(cells, tool) {
        Err(Refusal::Cell(position, value)) => {
            Err(Error::UnfitCell { row, column: column(position), value, step })
        }
        Err(Refusal::Row) => Err(Error::UnfitRow { row, step }),
        Ok(()) if cells.iter().any(|cell| cell.is_infinite()) => Err(Error::OutputOverflow { row }),
        Ok(()) => Ok(()),
    }
}

fn narrowed<T: Real>(value: f64, row: usize) -> Result<T, Error> {
    let narrow = T::from_f64(value);
    if narrow.is_finite() || value.is_nan() {
        Ok(narrow)
    } else {
        Err(Error::OutputOverflow { row })
    }
}
