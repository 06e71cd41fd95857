//! The files that jobs write, and tables of numbers as such files.

use hotelling::{Matrix, Real};
use hotelling_io::{Batch, Dialect, OutputFile, Schema, TableWriter};
use hotelling_matrix::memory;

use crate::error::Result;

/// A number in JSON is held as a value and as text, which grows by doubling.
const JSON_BYTES_PER_NUMBER: usize = 80;

/// The files that a fit is to write. They are complete when it returns.
#[derive(Debug, Default)]
pub struct FitFiles {
    /// Each row's labels and scores.
    pub scores: Option<OutputFile>,
    /// Each feature's weight in each component.
    pub loadings: Option<OutputFile>,
    /// Each feature's correlations, communality, squared cosines and contributions.
    pub variables: Option<OutputFile>,
    /// The model, as JSON.
    pub model: Option<OutputFile>,
    /// For plain PCA: each row's T², Q, squared cosines and contributions.
    pub diagnostics: Option<OutputFile>,
    /// For probabilistic PCA: the table with its gaps estimated.
    pub filled: Option<OutputFile>,
    /// For robust PCA: the cleaned table.
    pub low_rank: Option<OutputFile>,
    /// For robust PCA: what was taken from each cell.
    pub outliers: Option<OutputFile>,
    /// Whether the files are only offered to the user. If a rule finds no component, they then stay
    /// empty, and the fit gives its findings where it would otherwise refuse.
    pub are_optional: bool,
}

/// An output with one row for each row of the input, whose labels come first.
pub struct RowFile<T>(TableWriter<T>);

impl<T: Real> RowFile<T> {
    pub fn new(file: OutputFile, schema: &Schema, columns: &[String]) -> Result<Self> {
        Ok(Self(TableWriter::new(file, schema.dialect, &schema.labels, columns, &[])?))
    }

    pub fn write(&mut self, rows: &Batch<T>, values: &Matrix<T>) -> Result<()> {
        write_rows(&mut self.0, rows, values, &|row| rows.labels(row))
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.0.finish()?)
    }
}

/// Writes the `values` and the `texts` of some `rows`, and an empty row for each of the table's, so
/// that the later ones do not shift.
pub fn write_rows<'a, T: Real, L: Iterator<Item = &'a str>>(
    writer: &mut TableWriter<T>,
    rows: &Batch<T>,
    values: &Matrix<T>,
    texts: &(dyn Fn(usize) -> L + Sync),
) -> Result<()> {
    let (width, mut first, mut blanks) = (values.columns(), 0, 0);
    while first < rows.rows() {
        let more = rows.blanks_before(first) - blanks;
        let gaps = vec![T::from_f64(f64::NAN); more * width];
        writer.write(&gaps, |_| texts(first).map(|_| ""))?;
        blanks += more;
        let end = (first..rows.rows()).find(|&row| rows.blanks_before(row) > blanks);
        let end = end.unwrap_or(rows.rows());
        writer.write(&values.as_slice()[first * width..end * width], |row| texts(first + row))?;
        first = end;
    }
    Ok(())
}

/// Makes sure of the memory to write a matrix of this shape as JSON.
pub fn check_json_memory(rows: usize, columns: usize) -> Result<()> {
    Ok(memory::check::<u8>([rows, columns, JSON_BYTES_PER_NUMBER])
        .map_err(hotelling::Error::from)?)
}

/// Writes a matrix under the names of its `columns`, and perhaps beside a heading and row names.
pub fn write_matrix<T: Real>(
    file: OutputFile,
    dialect: Dialect,
    row_names: Option<(&str, &[String])>,
    columns: &[String],
    values: &Matrix<T>,
) -> Result<()> {
    let heading = Vec::from_iter(row_names.map(|(heading, _)| heading.to_owned()));
    let mut writer = TableWriter::new(file, dialect, &heading, columns, &[])?;
    writer.write(values.as_slice(), |row| {
        row_names.map(|(_, names)| names[row].as_str()).into_iter()
    })?;
    Ok(writer.finish()?)
}
