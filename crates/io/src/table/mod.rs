//! A table of any format, read in batches.

mod batch;
pub(crate) mod names;
mod options;
pub(crate) mod schema;
mod screen;
mod totals;

use std::sync::atomic::Ordering;

use hotelling_matrix::Real;

pub use batch::Batch;
pub use names::{find_columns, same_name};
pub use options::{Decimal, Delimiter, Dialect, Encoding, Missing, ReadOptions};
pub use schema::{Precision, Schema};
pub use screen::Tally;

use crate::error::{Error, Result, printable};
use crate::npy::{self, NpyReader};
use crate::source::Source;
use crate::text::TextReader;
use crate::workbook;
use schema::{Plan, Survey};
use screen::Screen;

/// An open table. Its format is known by its first bytes, and its columns by its first rows.
///
/// Each call of [`read`](Self::read) or [`for_each_batch`](Self::for_each_batch) is one pass over
/// the file. Batches depend on the file alone, never on the number of threads.
#[derive(Debug)]
pub struct Table {
    source: Source,
    options: ReadOptions,
    plan: Plan,
    notes: Vec<String>,
    tally: Tally,
    /// The reader that surveyed the file, which serves the first pass.
    unused: Option<Reader>,
}

enum Reader {
    Text(TextReader),
    Npy(NpyReader),
}

impl Table {
    /// Finds the layout of a table and the job of each column.
    ///
    /// # Errors
    /// If the source is no table, its layout is ambiguous, or an option names no column.
    pub fn open(mut source: Source, options: &ReadOptions) -> Result<Self> {
        let opened = Reader::open(&mut source, options).and_then(|(reader, mut survey)| {
            Ok((reader, Plan::new(&mut survey, options)?, survey.notes))
        });
        let (reader, plan, notes) = opened.map_err(|error| error.in_file(source.name()))?;
        Ok(Self {
            source,
            options: options.clone(),
            plan,
            notes,
            tally: Tally::default(),
            unused: Some(reader),
        })
    }

    /// The columns.
    pub fn schema(&self) -> &Schema {
        &self.plan.schema
    }

    /// Where the table comes from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// What the reader decided that a user should hear of, such as a title that it skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The counts of the last complete pass.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Changes the policy on missing cells for later passes.
    pub fn set_missing(&mut self, missing: Missing) {
        self.options.missing = missing;
    }

    /// Makes a pass to find each feature's weighted mean, with which later passes fill its gaps.
    ///
    /// # Errors
    /// As [`for_each_batch`](Self::for_each_batch), or if a feature has no value at all.
    pub fn fill_with_means(&mut self) -> Result<()> {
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
            let name = printable(&self.schema().features[empty]);
            let error = Error::data(format!(
                "column \"{name}\" has no values, and so no mean; --ignore it"
            ));
            return Err(error.in_file(self.source.name()));
        }
        self.set_missing(Missing::Fill(running.into_iter().map(|(mean, _)| mean).collect()));
        Ok(())
    }

    /// Reads every row into memory.
    ///
    /// # Errors
    /// As [`for_each_batch`](Self::for_each_batch).
    pub fn read<T: Real>(&mut self) -> Result<Batch<T>> {
        let mut all = Batch::new(self.schema().features.len());
        self.for_each_batch(|batch: &Batch<T>, _| all.append(batch))?;
        Ok(all)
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
        let name = self.source.name().to_owned();
        let named = |error: Error| error.in_file(&name);
        let mut reader = match self.unused.take() {
            Some(reader) => reader,
            None => Reader::open(&mut self.source, &self.options).map_err(named)?.0,
        };
        let position = self.source.position();
        let mut screen = Screen::new(&self.plan, &self.options.missing);
        let mut current = Batch::new(self.plan.schema.features.len());
        let mut next = current.clone();
        loop {
            let read = position.load(Ordering::Relaxed);
            let (visited, more) = rayon::join(
                || if current.rows() > 0 { visit(&current, read) } else { Ok(()) },
                || {
                    next.truncate(0);
                    let more = reader.fill(&self.plan, &mut next)?;
                    screen.apply(&mut next).and(Ok(more))
                },
            );
            visited?;
            if !more.map_err(named)? {
                break;
            }
            std::mem::swap(&mut current, &mut next);
        }
        let tally = screen.finish().map_err(named)?;
        let seen = |tally: &Tally| tally.rows + tally.dropped_rows;
        if self.tally.rows > 0 && seen(&tally) != seen(&self.tally) {
            return Err(named(Error::data("the file changed while it was being read")).into());
        }
        self.tally = tally;
        Ok(())
    }
}

impl Reader {
    fn open(source: &mut Source, options: &ReadOptions) -> Result<(Self, Survey)> {
        let stream = source.stream()?;
        let is_workbook = stream.start.starts_with(b"PK\x03\x04");
        if options.sheet.is_some() && !is_workbook {
            return Err(Error::usage("--sheet is for .xlsx workbooks, and this is not one"));
        }
        if stream.start.starts_with(npy::MAGIC) {
            return NpyReader::open(stream, options.skip)
                .map(|(reader, survey)| (Self::Npy(reader), survey));
        }
        refuse_other_formats(&stream.start)?;
        let opened = if is_workbook {
            workbook::open(stream, options)
        } else {
            TextReader::open(stream, options)
        };
        opened.map(|(reader, survey)| (Self::Text(reader), survey))
    }

    /// Puts the next rows into an empty batch, or returns false at the end.
    fn fill<T: Real>(&mut self, plan: &Plan, batch: &mut Batch<T>) -> Result<bool> {
        match self {
            Self::Text(reader) => reader.fill(plan, batch),
            Self::Npy(reader) => reader.fill(plan, batch),
        }
    }
}

impl std::fmt::Debug for Reader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Reader")
    }
}

fn refuse_other_formats(start: &[u8]) -> Result<()> {
    let what = match start {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "an old .xls or a password-protected workbook; save it as .xlsx or CSV"
        }
        [b'P', b'A', b'R', b'1', 0..0x20, ..] => "a Parquet file; save it as CSV or .npy",
        [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [0xfd, b'7', b'z', ..]
        | [b'B', b'Z', b'h', _, b'1', b'A', ..] => {
            "compressed, but not with gzip; unpack it, or pipe it in and name - as the file"
        }
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => {
            "an image, which `hotelling compress` takes"
        }
        [b'{', b'"' | b'\n' | b'\r', ..] => "JSON, not a table",
        _ => return Ok(()),
    };
    Err(Error::data(format!("this is {what}")))
}
