//! Writing rows of numbers: a bare `.npy` matrix, or CSV with the labels first.

use std::borrow::Cow;
use std::marker::PhantomData;

use hotelling_matrix::Real;
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::npy;
use crate::output::OutputFile;
use crate::table::{Decimal, Delimiter, Dialect};

/// Rows are formatted side by side in pieces of about this many numbers.
const PIECE_VALUES: usize = 1 << 14;

/// A table that is written in batches. A name that ends in `.npy` chooses that format.
#[derive(Debug)]
pub struct TableWriter<T> {
    file: OutputFile,
    /// `None` for `.npy`.
    csv: Option<Csv>,
    rows: u64,
    columns: usize,
    element: PhantomData<T>,
}

#[derive(Debug, Clone, Copy)]
struct Csv {
    delimiter: u8,
    decimal: Decimal,
}

impl<T: Real> TableWriter<T> {
    /// Writes the header. Input that was separated by spaces gives commas, or semicolons if it had
    /// decimal commas.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn new(
        mut file: OutputFile,
        dialect: Dialect,
        labels: &[String],
        columns: &[String],
    ) -> Result<Self> {
        let delimiter = match (dialect.delimiter, dialect.decimal) {
            (Delimiter::Byte(byte), _) => byte,
            (Delimiter::Whitespace, Decimal::Point) => b',',
            (Delimiter::Whitespace, Decimal::Comma) => b';',
        };
        let csv =
            (!file.has_extension("npy")).then_some(Csv { delimiter, decimal: dialect.decimal });
        match csv {
            None => file.write(&npy::float_header(size_of::<T>(), 0, columns.len()))?,
            Some(csv) => {
                file.write(if dialect.byte_order_mark { "\u{feff}".as_bytes() } else { b"" })?;
                file.write(&csv.format::<T, _>([(
                    labels.iter().chain(columns).map(String::as_str),
                    &[][..],
                )])?)?;
            }
        }
        Ok(Self { file, csv, rows: 0, columns: columns.len(), element: PhantomData })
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
        let columns = self.columns.max(1);
        let (rows, step) = (values.len() / columns, PIECE_VALUES.div_ceil(columns));
        let piece = |first: usize| {
            let values = &values[first * columns..rows.min(first + step) * columns];
            match self.csv {
                Some(csv) => csv.format(
                    (first..).map(&labels).zip(values.chunks(columns)).take(values.len() / columns),
                ),
                None => Ok(little_endian(values)),
            }
        };
        let starts: Vec<_> = (0..rows).step_by(step).collect();
        for starts in starts.chunks(16) {
            for bytes in starts.par_iter().map(|&first| piece(first)).collect::<Result<Vec<_>>>()? {
                self.file.write(&bytes)?;
            }
        }
        self.rows += rows as u64;
        Ok(())
    }

    /// Completes the file.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn finish(mut self) -> Result<()> {
        if self.csv.is_none() {
            self.file.overwrite_start(&npy::float_header(
                size_of::<T>(),
                self.rows,
                self.columns,
            ))?;
        }
        self.file.finish()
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
    fn format<'a, 'b, T: Real, L: Iterator<Item = &'a str>>(
        self,
        rows: impl IntoIterator<Item = (L, &'b [T])>,
    ) -> Result<Vec<u8>> {
        let failed = |error: csv::Error| Error::data(error.to_string());
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
        let mut digits = zmij::Buffer::new();
        for (labels, values) in rows {
            for label in labels {
                writer.write_field(defused(label).as_bytes()).map_err(failed)?;
            }
            for value in values.iter().map(|value| value.to_f64()) {
                let text = match size_of::<T>() {
                    _ if value.is_nan() => "",
                    4 => digits.format(value as f32),
                    _ => digits.format(value),
                };
                match self.decimal {
                    Decimal::Point => writer.write_field(text),
                    Decimal::Comma => writer.write_field(text.replace('.', ",")),
                }
                .map_err(failed)?;
            }
            writer.write_record(None::<&[u8]>).map_err(failed)?;
        }
        Ok(writer.into_inner().map_err(|failure| failure.into_error())?)
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn defused(label: &str) -> Cow<'_, str> {
    let text = label.trim_start();
    let harmless =
        text.len() == 1 || text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite);
    if label.starts_with(['\t', '\r']) || (text.starts_with(['=', '+', '-', '@']) && !harmless) {
        format!("'{label}").into()
    } else {
        label.into()
    }
}
