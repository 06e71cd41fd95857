//! A table of any format, read in batches.

use hotelling_matrix::Real;

use crate::Setting;
use crate::batch::Batch;
use crate::bytes::source::Source;
use crate::cells::number::CellReader;
use crate::columns::schema::Schema;
use crate::error::{Error, Result};
use crate::formats::reader::Reader;
use crate::formats::sparse::rows::SparseRows;
use crate::limits::DENSIFIED_CELLS;
use crate::message::{Message, printable};
use crate::options::{Missing, ReadOptions, Totals};
use crate::pass::Passes;
use crate::screen::Watch;
use crate::screen::missing::Tally;
use crate::trial;

/// An open table. Its format is known by its first bytes, and its columns by its first rows.
///
/// Each call of [`read`](Self::read) or [`for_each_batch`](Self::for_each_batch) is one pass over
/// the file. Batches depend on the file alone, never on the number of threads.
#[derive(Debug)]
pub struct Table {
    source: Source,
    /// As they were given.
    options: ReadOptions,
    passes: Passes,
    tally: Tally,
}

impl Table {
    /// Finds the layout of a table and the job of each column.
    ///
    /// # Errors
    /// If the source is no table, its layout is ambiguous, or an option names no column.
    pub fn open(mut source: Source, options: &ReadOptions) -> Result<Self> {
        match Passes::open(&mut source, options) {
            Ok(passes) => {
                Ok(Self { source, options: options.clone(), passes, tally: Tally::default() })
            }
            Err(error) => Err(trial::checked(error, &mut source, options)),
        }
    }

    /// The columns.
    pub fn schema(&self) -> &Schema {
        &self.passes.plan.schema
    }

    /// What reads a label's text as a number, by the table's decimal mark and its gaps.
    pub fn cell_reader(&self) -> CellReader {
        CellReader { decimal: self.schema().dialect.decimal, gaps: self.options.gaps.clone() }
    }

    /// Where the table comes from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// What the reader decided that a user should hear of, such as a title that it skipped. Each is
    /// a clause, to follow the file's name. The first complete pass may add to them.
    pub fn notes(&self) -> &[Message] {
        &self.passes.remarks.notes
    }

    /// What may be wrong with the table, in whole sentences. The first complete pass may add to them.
    pub fn warnings(&self) -> &[Message] {
        &self.passes.remarks.warnings
    }

    /// The counts of the last complete pass.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Changes the policy on missing cells for later passes.
    pub fn set_missing(&mut self, missing: Missing) {
        self.passes.options.missing = missing;
    }

    /// Reads the table as a matrix from now on: gaps are kept, and no row or value is suspect.
    pub fn expect_matrix(&mut self) {
        self.set_missing(Missing::Keep);
        (self.passes.options.totals, self.passes.watch) = (Totals::Keep, Watch::Off);
    }

    /// Makes a pass to find each feature's weighted mean, with which later passes fill its gaps.
    ///
    /// # Errors
    /// As [`for_each_batch`](Self::for_each_batch), or if a feature has no value at all.
    pub fn fill_with_means(&mut self) -> Result<()> {
        if self.schema().stored_entries.is_some() {
            return Ok(());
        }
        self.set_missing(Missing::Keep);
        // A running mean leaves a constant column exactly constant, which a sum would not.
        let mut running = vec![(0.0, 0.0); self.schema().features.len()];
        self.for_each_batch(|batch: &Batch<f64>, _| {
            for row in 0..batch.rows() {
                let weight = batch.weights().map_or(1.0, |weights| weights[row]);
                for ((mean, total), value) in running.iter_mut().zip(batch.row(row)) {
                    if weight > 0.0 && !value.is_nan() {
                        *total += weight;
                        *mean += (value - *mean) * (weight / *total);
                    }
                }
            }
            Ok::<_, Error>(())
        })?;
        if let Some(empty) = running.iter().position(|&(_, total)| total == 0.0) {
            let name = &self.schema().features[empty];
            let error = Error::data(format!(
                "column \"{}\" has no values, and so no mean",
                printable(name)
            ));
            return Err(error
                .offer("; use ", Setting::Ignore.to(name))
                .in_file(self.source.name()));
        }
        self.set_missing(Missing::Fill(running.into_iter().map(|(mean, _)| mean).collect()));
        Ok(())
    }

    /// Refuses a sparse table that would be too large if it were dense. Call it before collecting
    /// all the batches.
    ///
    /// # Errors
    /// If the table is sparse and has more than [`DENSIFIED_CELLS`].
    pub fn check_dense_size(&self) -> Result<()> {
        let Some(Reader::Sparse(reader)) = &self.passes.ready else { return Ok(()) };
        let (rows, features) = (reader.rows() as u64, self.schema().features.len() as u64);
        if rows * features <= DENSIFIED_CELLS {
            return Ok(());
        }
        let error = Error::limit(format!(
            "this needs the table to be dense, and its {rows} x {features} cells are over the limit of {} million",
            DENSIFIED_CELLS / 1_000_000
        ));
        Err(error
            .offer("; plain PCA keeps it sparse, so use ", Setting::Command.to("pca"))
            .in_file(self.source.name()))
    }

    /// Reads every row into memory.
    ///
    /// # Errors
    /// As [`for_each_batch`](Self::for_each_batch) and [`check_dense_size`](Self::check_dense_size).
    pub fn read<T: Real>(&mut self) -> Result<Batch<T>> {
        self.check_dense_size()?;
        let (mut all, name) =
            (Batch::new(self.schema().features.len()), self.source.name().to_owned());
        self.for_each_batch(|batch: &Batch<T>, _| {
            all.append(batch).map_err(|it| it.in_file(&name))
        })?;
        Ok(all)
    }

    /// All the rows as they are stored, if the format is sparse. It counts as a pass.
    ///
    /// # Errors
    /// If a row has no partner among the labels, or memory runs out.
    pub fn read_sparse<T: Real>(&mut self) -> Result<Option<SparseRows<T>>> {
        let Passes { ready: Some(Reader::Sparse(reader)), plan, join, .. } = &self.passes else {
            return Ok(None);
        };
        let read = reader.read(plan).and_then(|mut rows| {
            if let Some(join) = join {
                join.extend(&mut rows.labels, 0, plan)?;
                join.finish(reader.rows())?;
            }
            Ok(Some(rows))
        });
        self.tally.rows = reader.rows() as u64;
        read.map_err(|error| error.in_file(self.source.name()))
    }

    /// Shows `visit` the rows in order, a few megabytes at a time, with the number of stored bytes
    /// read so far. The next batch is read on the rayon pool while `visit` works.
    ///
    /// # Errors
    /// The first of `visit`'s, or one that locates a bad cell or row. A table without rows is an
    /// error too, and so is one that has changed since the last pass.
    pub fn for_each_batch<T: Real, E: From<Error> + Send>(
        &mut self,
        mut visit: impl FnMut(&Batch<T>, u64) -> std::result::Result<(), E> + Send,
    ) -> std::result::Result<(), E> {
        let mut visited = Ok(());
        let made = self.passes.make(&mut self.source, &mut |batch, position| {
            visited = visit(batch, position);
            visited.is_ok()
        });
        match made {
            Ok(tally) => tally.into_iter().for_each(|tally| self.tally = tally),
            Err(error) => return Err(trial::checked(error, &mut self.source, &self.options).into()),
        }
        visited
    }
}
