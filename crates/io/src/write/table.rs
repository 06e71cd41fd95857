//! Writing rows of numbers: a bare `.npy` matrix, or delimited text with the labels first.

use std::marker::PhantomData;

use csv_core::WriterBuilder;
use hotelling_matrix::Real;
use rayon::prelude::*;

use super::file::OutputFile;
use crate::bytes::format::NPY_MAGIC;
use crate::cells::row::{COMMENT_MARKS, Cell, Kind};
use crate::dialect::{Decimal, Delimiter, Dialect};
use crate::error::Result;
use crate::formula::{defuse, defuse_name};

/// Rows are formatted side by side in pieces of about this many numbers, and so many pieces at once.
const PIECE_VALUES: usize = 1 << 14;
const PIECES_AT_ONCE: usize = 16;

/// A table that is written in batches. The ending of its name chooses the format.
#[derive(Debug)]
pub struct TableWriter<T> {
    file: OutputFile,
    /// `None` for `.npy`.
    csv: Option<Csv>,
    rows: u64,
    columns: usize,
    element: PhantomData<T>,
}

#[derive(Debug)]
struct Csv {
    rules: csv_core::Writer,
    decimal: Decimal,
    /// The number of labels before the numbers. Any others follow them.
    leading: usize,
}

impl<T: Real> TableWriter<T> {
    /// Writes the header. `trailing` are columns of text after the numbers, and each row's text
    /// for them follows its labels.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn new(
        file: OutputFile,
        dialect: Dialect,
        labels: &[String],
        columns: &[String],
        trailing: &[String],
    ) -> Result<Self> {
        let csv = (!file.has_extension("npy")).then(|| Csv::new(&file, dialect, labels.len()));
        let mut table = Self { file, csv, rows: 0, columns: columns.len(), element: PhantomData };
        let Some(csv) = &table.csv else { return table.flush().and(Ok(table)) };
        table.file.write(if dialect.byte_order_mark { "\u{feff}".as_bytes() } else { b"" })?;
        table.file.write(&csv.header(labels.iter().chain(columns).chain(trailing)))?;
        Ok(table)
    }

    /// Appends whole rows, given one after another, with the `labels` of each. Every number is
    /// written with the fewest digits that read back the same, and NaN as an empty cell.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write<'a, L: Iterator<Item = &'a str>>(
        &mut self,
        values: &[T],
        labels: impl Fn(usize) -> L + Sync,
    ) -> Result<()> {
        self.write_rows(values, &|row, texts| texts.extend(labels(row)))
    }

    /// Takes `labels` as a trait object, so that it is compiled once and not for each caller.
    fn write_rows<'a>(
        &mut self,
        values: &[T],
        labels: &(dyn Fn(usize, &mut Vec<&'a str>) + Sync),
    ) -> Result<()> {
        let columns = self.columns.max(1);
        let (rows, step) = (values.len() / columns, PIECE_VALUES.div_ceil(columns));
        let piece = |&first: &usize| {
            let values = &values[first * columns..rows.min(first + step) * columns];
            let Some(csv) = &self.csv else { return little_endian(values) };
            let (mut bytes, mut texts) = (Vec::new(), Vec::new());
            let values = Vec::from_iter(values.iter().map(|value| value.to_f64()));
            for (row, numbers) in (first..).zip(values.chunks(columns)) {
                texts.clear();
                labels(row, &mut texts);
                csv.row(&texts, numbers, size_of::<T>(), &mut bytes);
            }
            bytes
        };
        for starts in Vec::from_iter((0..rows).step_by(step)).chunks(PIECES_AT_ONCE) {
            let pieces: Vec<_> = starts.par_iter().map(piece).collect();
            pieces.iter().try_for_each(|bytes| self.file.write(bytes))?;
        }
        self.rows += rows as u64;
        Ok(())
    }

    /// Passes on the rows so far. A file gets its name now, and keeps them whatever follows.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn publish(&mut self) -> Result<()> {
        self.flush().and_then(|()| self.file.publish())
    }

    /// Completes the file.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn finish(mut self) -> Result<()> {
        self.flush()
    }

    /// A `.npy` header counts the rows. It has a fixed length, so that it can be written again.
    fn flush(&mut self) -> Result<()> {
        self.file.flush()?;
        let None = self.csv else { return Ok(()) };
        let (size, shape) = (size_of::<T>(), (self.rows, self.columns));
        let text = format!("{{'descr': '<f{size}', 'fortran_order': False, 'shape': {shape:?}, }}");
        let header = [NPY_MAGIC, &[1, 0, 118, 0], format!("{text:117}\n").as_bytes()].concat();
        self.file.write_start(&header)
    }
}

fn little_endian<T: Real>(values: &[T]) -> Vec<u8> {
    if size_of::<T>() == 4 {
        values.iter().flat_map(|value| (value.to_f64() as f32).to_le_bytes()).collect()
    } else {
        values.iter().flat_map(|value| value.to_f64().to_le_bytes()).collect()
    }
}

impl Csv {
    /// The input's delimiter stays, unless it is spaces or contradicts the file's name.
    fn new(file: &OutputFile, Dialect { delimiter, decimal, .. }: Dialect, leading: usize) -> Self {
        let delimiter = match delimiter {
            _ if file.has_extension("tsv") || file.has_extension("tab") => b'\t',
            Delimiter::Byte(byte) if b",;".contains(&byte) || !file.has_extension("csv") => byte,
            _ if decimal == Decimal::Comma => b';',
            _ => b',',
        };
        Self { rules: WriterBuilder::new().delimiter(delimiter).build(), decimal, leading }
    }

    /// If a name could pass for a number, a gap or a comment, all are quoted, which marks a header.
    fn header<'a>(&self, names: impl Iterator<Item = &'a String> + Clone) -> Vec<u8> {
        let is_plain = |name: &String| {
            let is_word = !name.starts_with(COMMENT_MARKS) && name.contains(char::is_alphabetic);
            name.is_empty() || (is_word && Cell::new(name.into(), &[]).kind() == Kind::Text)
        };
        let (mut bytes, quotes_all) = (Vec::new(), !names.clone().all(is_plain));
        for name in names.map(|name| defuse_name(name)) {
            if quotes_all { self.quoted(&name, &mut bytes) } else { self.cell(&name, &mut bytes) }
        }
        end_row(0, &mut bytes);
        bytes
    }

    /// The `values` get the digits of a type of this `size`.
    fn row(&self, labels: &[&str], values: &[f64], size: usize, bytes: &mut Vec<u8>) {
        let (start, mut digits) = (bytes.len(), zmij::Buffer::new());
        let (leading, trailing) = labels.split_at(self.leading.min(labels.len()));
        leading.iter().for_each(|label| self.cell(&defuse(label), bytes));
        for &value in values {
            let text = match size {
                _ if value.is_nan() => "",
                4 => digits.format(value as f32),
                _ => digits.format(value),
            };
            match self.decimal {
                Decimal::Point => self.cell(text, bytes),
                Decimal::Comma => self.cell(&text.replace('.', ","), bytes),
            }
        }
        trailing.iter().for_each(|label| self.cell(&defuse(label), bytes));
        end_row(start, bytes);
    }

    /// Appends a cell and the delimiter after it.
    fn cell(&self, text: &str, bytes: &mut Vec<u8>) {
        if self.rules.should_quote(text.as_bytes()) {
            return self.quoted(text, bytes);
        }
        bytes.extend(text.as_bytes());
        bytes.push(self.rules.get_delimiter());
    }

    fn quoted(&self, text: &str, bytes: &mut Vec<u8>) {
        bytes.push(b'"');
        bytes.extend(text.replace('"', "\"\"").as_bytes());
        bytes.extend([b'"', self.rules.get_delimiter()]);
    }
}

/// Ends the row that began at `start`. One empty cell is quoted, so that the line is not blank.
fn end_row(start: usize, bytes: &mut Vec<u8>) {
    bytes.pop();
    bytes.extend(if bytes.len() == start { "\"\"\n" } else { "\n" }.as_bytes());
}
