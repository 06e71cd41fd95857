//! A table of any format, read in batches.

use std::any::Any;

use hotelling_matrix::Real;

use crate::batch::Batch;
use crate::bytes::source::Source;
use crate::cells::number::CellReader;
use crate::columns::schema::Schema;
use crate::error::{Error, Result};
use crate::formats::reader::Reader;
use crate::formats::sparse::rows::SparseRows;
use crate::options::ReadOptions;
use crate::pass::{Digest, Passes, Visitors};
use crate::{Message, settle};

/// The part of the work on a batch that needs no other batch.
pub type Digester<'a, T, D> = &'a (dyn Fn(&Batch<T>) -> Option<D> + Sync);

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
    rows: u64,
}

impl Table {
    /// Finds the layout of a table and the job of each column.
    ///
    /// # Errors
    /// If the source is no table, its first rows raise a doubt, or an option names no column.
    pub fn open(mut source: Source, options: &ReadOptions) -> Result<Self> {
        // The keys of a join are looked at before the first pass.
        if options.labels.is_some() {
            source = source.rewindable()?;
        }
        match Passes::open(&mut source, options) {
            Ok(passes) => Ok(Self { source, options: options.clone(), passes, rows: 0 }),
            Err(error) => Err(settle::complete(error, &mut source, options)),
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
        &self.passes.notes
    }

    /// The number of rows of the last complete pass.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The number of rows that the file says it has, if it does and none is skipped.
    pub fn promised_rows(&self) -> Option<u64> {
        self.passes.promised_rows
    }

    /// Reads every row into memory.
    ///
    /// # Errors
    /// As [`for_each_batch`](Self::for_each_batch).
    pub fn read<T: Real>(&mut self) -> Result<Batch<T>> {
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
                let mut joining = join.start();
                joining.extend(&mut rows.labels, true, plan)?;
                joining.finish()?;
            }
            Ok(Some(rows))
        });
        self.rows = reader.rows() as u64;
        read.map_err(|error| error.in_file(self.source.name()))
    }

    /// Shows `visit` the rows in order, a few megabytes at a time, with the number of stored bytes
    /// read so far. The next batch is read on the rayon pool while `visit` works.
    ///
    /// # Errors
    /// The first of `visit`'s, or one that holds the doubts of the whole file. A table without rows is an
    /// error too, and so is one that has changed since the last pass.
    pub fn for_each_batch<T: Real, E: From<Error> + Send>(
        &mut self,
        mut visit: impl FnMut(&Batch<T>, u64) -> std::result::Result<(), E> + Send,
    ) -> std::result::Result<(), E> {
        self.for_each_digested(None, |batch, _: Option<()>, position| visit(batch, position))
    }

    /// The same, but each batch first goes to `digest`, on the thread that has read it and at the
    /// same time as others. `visit` gets what that has made of it, except for the last batch.
    ///
    /// # Errors
    /// As [`for_each_batch`](Self::for_each_batch).
    pub fn for_each_digested<T: Real, D: Any + Send, E: From<Error> + Send>(
        &mut self,
        digest: Option<Digester<'_, T, D>>,
        mut visit: impl FnMut(&Batch<T>, Option<D>, u64) -> std::result::Result<(), E> + Send,
    ) -> std::result::Result<(), E> {
        let mut visited = Ok(());
        let boxed = |batch: &dyn Any| -> Digest { Some(Box::new(digest?(batch.downcast_ref()?)?)) };
        let visitors = Visitors {
            number_size: size_of::<T>(),
            digest: digest.and(Some(&boxed)),
            visit: &mut |batch, digest, position| {
                let Some(batch) = batch.downcast_ref() else { return false };
                visited = visit(batch, digest.and_then(|it| Some(*it.downcast().ok()?)), position);
                visited.is_ok()
            },
        };
        let made = self.passes.make(&mut self.source, visitors);
        match made {
            Ok(rows) => self.rows = rows.unwrap_or(self.rows),
            Err(error) => {
                return Err(settle::complete(error, &mut self.source, &self.options).into());
            }
        }
        visited
    }
}
