//! A command's table: opened by its flags, read with a progress bar, and described afterwards.

use std::path::Path;

use anyhow::{Result, bail};
use hotelling::{Matrix, Real};
use hotelling_io::{Batch, Missing, ReadOptions, Schema, Source, Table, find_columns, printable};

use crate::args::{MissingRule, TableArgs};
use crate::console::{Progress, aside};
use crate::explain::{Naming, usage};
use crate::words::{counted, listed};

pub struct Input {
    pub table: Table,
    pub naming: Naming,
    rule: Option<MissingRule>,
}

impl Input {
    /// Opens a table for one pass, or for any number if the source is rewindable.
    pub fn open(source: Source, options: &ReadOptions, rule: Option<MissingRule>) -> Result<Self> {
        let table = Table::open(source, options)?;
        let (file, schema) = (table.source().name().to_owned(), table.schema());
        table.notes().iter().for_each(|note| aside(&format!("note: {file}: {note}")));
        let naming = Naming { file, features: schema.features.clone(), place: schema.place };
        Ok(Self { table, naming, rule })
    }

    /// Opens a table for a fit, finding the means first if they are to fill its gaps.
    pub fn for_fit(
        source: Source,
        options: &ReadOptions,
        rule: Option<MissingRule>,
    ) -> Result<Self> {
        let mut input = Self::open(source.rewindable()?, options, rule)?;
        if rule == Some(MissingRule::Mean) {
            input.table.fill_with_means()?;
        }
        Ok(input)
    }

    /// [`Self::for_fit`] for a command that adds nothing to the flags of every table.
    pub fn at(path: &Path, args: &TableArgs, unless_given: Missing) -> Result<Self> {
        Self::for_fit(Source::open(path)?, &args.options(unless_given), args.missing)
    }

    pub fn schema(&self) -> &Schema {
        self.table.schema()
    }

    /// One pass. A library error from `visit` is located in the batch that caused it.
    pub fn each_batch<T: Real>(
        &mut self,
        job: &str,
        mut visit: impl FnMut(&Batch<T>) -> Result<()> + Send,
    ) -> Result<()> {
        let progress = Progress::bytes(job, self.table.source().size());
        self.table.for_each_batch(|batch, position| {
            progress.show(position, String::new);
            self.naming.locate(batch, visit(batch))
        })
    }

    pub fn read<T: Real>(&mut self) -> Result<Batch<T>> {
        let mut all = Batch::new(self.schema().features.len());
        self.each_batch("reading", |batch: &Batch<T>| Ok(all.append(batch)?))?;
        Ok(all)
    }

    /// What the last pass dropped or filled, as sentences.
    pub fn losses(&self) -> Vec<String> {
        let tally = self.table.tally();
        let dropped = (tally.dropped_rows > 0)
            .then(|| format!("Dropped {} with missing cells.", counted(tally.dropped_rows, "row")));
        let gaps = format!(
            "{} in {}",
            counted(tally.missing_cells, "missing cell"),
            counted(tally.incomplete_rows, "row")
        );
        let filled = (tally.missing_cells > 0).then(|| match self.rule {
            Some(MissingRule::Mean) => format!("Filled {gaps} with their columns' means."),
            _ => format!("Estimated {gaps}."),
        });
        dropped.into_iter().chain(filled).collect()
    }

    /// What the last pass made of rows that sum up others, as sentences.
    pub fn warnings(&self) -> Vec<String> {
        let tally = self.table.tally();
        let at = |places: &[u64]| {
            let plural = if places.len() > 1 { "s" } else { "" };
            let places: Vec<_> = places.iter().map(u64::to_string).collect();
            (!places.is_empty())
                .then(|| format!("{}{plural} {}", self.naming.place, listed(&places)))
        };
        let totals = at(&tally.totals).map(|at| format!("Left out the totals on {at}."));
        let doubtful = at(&tally.possible_summaries).map(|at| {
            format!(
                "Read {at} as data. Totals or means of other rows should be deleted from the file."
            )
        });
        totals.into_iter().chain(doubtful).collect()
    }

    /// Reads a square matrix, and names its features after the columns, or else after the rows.
    pub fn read_square<T: Real>(&mut self) -> Result<Batch<T>> {
        self.table.set_missing(Missing::Keep);
        let mut matrix = self.read::<T>()?;
        let (rows, columns) = matrix.view().shape();
        if rows != columns {
            let (rows, columns) = (counted(rows, "row"), counted(columns, "column"));
            bail!(
                "{}: the matrix must be square, but has {rows} and {columns} of numbers",
                self.naming.file
            );
        }
        if !self.schema().named && !self.schema().labels.is_empty() {
            self.naming.features = (0..rows).map(|row| matrix.label(row, 0).to_owned()).collect();
        }
        mirror_triangle(matrix.values_mut(), rows);
        if let Some(gap) = matrix.values().iter().position(|value| value.is_nan()) {
            let Naming { file, features, place } = &self.naming;
            bail!(
                "{file}: {place} {}, column \"{}\": the value is missing (empty, NA or NaN); give the whole matrix, or one triangle with its diagonal",
                matrix.place(gap / rows),
                printable(&features[gap % rows])
            );
        }
        Ok(matrix)
    }

    /// Opens a covariance matrix. `--columns` and `--ignore` are left for [`Self::read_covariance`].
    pub fn for_covariance(source: Source, args: &TableArgs) -> Result<Self> {
        Self::open(source, &ReadOptions { id: args.id.clone(), ..args.format.options() }, None)
    }

    /// Reads the rows and columns that are asked for.
    pub fn read_covariance<T: Real>(&mut self, args: &TableArgs) -> Result<Matrix<T>> {
        let all = self.read_square::<T>()?.into_matrix();
        let names = &self.naming.features;
        let ignored = find_columns(names, "--ignore", &args.ignore)?;
        let mut kept = find_columns(names, "--columns", &args.columns)?;
        if kept.is_empty() {
            kept.extend(0..names.len());
        }
        kept.retain(|column| !ignored.contains(column));
        if kept.is_empty() {
            return Err(usage("--ignore leaves no column"));
        }
        self.naming.features = kept.iter().map(|&column| names[column].clone()).collect();
        Ok(Matrix::from_fn(kept.len(), kept.len(), |i, j| all[(kept[i], kept[j])]))
    }
}

/// Completes a symmetric matrix of which one whole triangle is blank, as journals print them. The
/// single gap of a 2 x 2 matrix is as likely to be a mistake.
fn mirror_triangle<T: Real>(values: &mut [T], order: usize) {
    for (down, across) in [(order, 1), (1, order)] {
        let pairs = (0..order)
            .flat_map(|i| (0..i).map(move |j| (i * down + j * across, j * down + i * across)));
        if order > 2 && pairs.clone().all(|(blank, _)| values[blank].is_nan()) {
            pairs.for_each(|(blank, mirror)| values[blank] = values[mirror]);
        }
    }
}

/// The rows of a fit, for a last pass over them.
pub struct Rows<'a, T> {
    pub input: &'a mut Input,
    /// All of them, if they are in memory.
    pub held: Option<&'a Batch<T>>,
}

impl<T: Real> Rows<'_, T> {
    pub fn each_batch(
        &mut self,
        job: &str,
        mut visit: impl FnMut(&Batch<T>) -> Result<()> + Send,
    ) -> Result<()> {
        match self.held {
            Some(all) => self.input.naming.locate(all, visit(all)),
            None => self.input.each_batch(job, visit),
        }
    }
}
