//! Finding the column names and the first row of data, under whatever stands above them.
//!
//! The lower half of the sample shows which columns hold numbers. The data start no later than the
//! first full row with a number in one of those, and the header is the fullest row above it.

use std::cmp::Reverse;

use super::content::{Kind, all_distinct, content, kind};
use super::number::{is_dressed_number, is_missing, is_unit, parse_either};
use super::sample::{Row, usual_width};
use super::series::{are_years, could_be_an_axis, could_be_column_numbers, is_series, is_year};
use crate::error::{Error, Result};
use crate::table::schema::Content;
use crate::table::{Delimiter, ReadOptions};

pub(super) struct Heading {
    pub names: Option<Vec<String>>,
    /// The number of cells that a row must have.
    pub width: usize,
    /// The index of the first row of data.
    pub body: usize,
}

struct Sample<'a> {
    rows: &'a [Row<'a>],
    width: usize,
    /// The columns that hold numbers.
    numeric: Vec<usize>,
}

/// `rows` is not empty.
pub(super) fn find(
    rows: &[Row<'_>],
    delimiter: Delimiter,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Heading> {
    let width = usual_width(rows);
    let lower = &rows[rows.len() / 2..];
    let numeric = (0..width)
        .filter(|&column| matches!(content(lower, column), Content::Numbers | Content::Codes));
    let sample = Sample { rows, width, numeric: numeric.collect() };

    let (header, mut body) = sample.locate(options.header)?;
    if let Some(first) = rows.get(header.unwrap_or(body)).filter(|first| first.line > rows[0].line)
    {
        notes
            .push(format!("the table starts on line {}; the text above it is skipped", first.line));
    }
    let Some(header) = header else {
        return Ok(Heading { names: None, width: sample.width_with(&[], body), body });
    };
    if let Some(units) = rows.get(body).filter(|row| sample.holds_units(row)) {
        notes.push(format!("line {} holds units and is skipped", units.line));
        body += 1;
    }
    let names = sample.names(header, body, delimiter, options)?;
    Ok(Heading { width: sample.width_with(&names, body), names: Some(names), body })
}

impl Sample<'_> {
    /// The indices of the header and of the first row of data.
    fn locate(&self, wanted: Option<bool>) -> Result<(Option<usize>, usize)> {
        let rows = self.rows;
        let is_full = |row: &Row<'_>| row.cells.len() >= self.width && !is_comment(row);
        let numbers = rows.iter().position(|row| is_full(row) && self.count(row, Kind::Number) > 0);
        let above = &rows[..numbers.unwrap_or(rows.len())];
        let first_data = above.iter().position(|row| !self.is_title(row)).unwrap_or(above.len());
        if wanted == Some(false) {
            return Ok((None, first_data));
        }
        let filled =
            |row: &Row<'_>| header_cells(row).iter().filter(|name| !name.is_empty()).count();
        let candidates = above.iter().enumerate().filter(|(_, row)| self.could_be_header(row));
        let fullest = candidates
            .min_by_key(|(_, row)| (Reverse(filled(row).min(self.width)), is_comment(row)));
        let header = match (fullest, numbers) {
            (Some((index, _)), _) => Some(index),
            (None, _) if wanted == Some(true) => Some(first_data.min(rows.len() - 1)),
            (None, Some(index)) if index == first_data => {
                self.numbers_are_names(index)?.then_some(index)
            }
            (None, _) => None,
        };
        Ok((header, header.map_or(first_data, |index| index + 1)))
    }

    fn count(&self, row: &Row<'_>, wanted: Kind) -> usize {
        self.numeric.iter().filter(|&&column| self.kind(row, column) == wanted).count()
    }

    /// `100m` is a name above plain numbers, and data above more of its like.
    fn kind(&self, row: &Row<'_>, column: usize) -> Kind {
        let has_unit = |cell: &str| cell.ends_with(char::is_alphabetic) && is_dressed_number(cell);
        let last = &self.rows[self.rows.len() - 1];
        if has_unit(row.cell(column)) && !has_unit(last.cell(column)) {
            Kind::Text
        } else {
            kind(row.cell(column))
        }
    }

    /// A comment, or text that does not reach across the table.
    fn is_title(&self, row: &Row<'_>) -> bool {
        let mut filled = row.cells.iter().filter(|cell| !cell.is_empty());
        let starts_with_text = filled.next().is_some_and(|cell| kind(cell) == Kind::Text);
        let alone = filled.next().is_none() && (self.width > 1 || row.cells.len() > 1);
        is_comment(row) || (starts_with_text && alone)
    }

    fn could_be_header(&self, row: &Row<'_>) -> bool {
        let names = header_cells(row);
        if is_comment(row) {
            // numpy writes its header as a comment.
            return names.len() == self.width
                && !names.iter().any(|name| name.is_empty() || name.ends_with(':'));
        }
        if self.is_title(row) {
            // One name is the whole header of a single column with row names.
            return self.width == 2 && (row.cell(0).is_empty() || row.cells.len() == 1);
        }
        if row.cells.len() < self.width {
            return row.cells.iter().all(|cell| kind(cell) != Kind::Number);
        }
        self.numeric.is_empty() || self.count(row, Kind::Text) > 0
    }

    /// Whether a first row with numbers in it is a header all the same, as one of years is.
    fn numbers_are_names(&self, index: usize) -> Result<bool> {
        let (row, below) = (&self.rows[index], &self.rows[index + 1..]);
        let Some(next) = below.first() else { return Ok(false) };
        let first = self.values(row);
        let others: Vec<_> = below.iter().take(20).map(|row| self.values(row)).collect();
        let words = self.numeric.iter().filter(|&&column| is_word(row.cell(column))).count();

        let counts_from_zero = !first.is_empty()
            && first.iter().zip(0..).all(|(&value, index)| value == f64::from(index));
        let has_row_names = row.cell(0).is_empty()
            && all_distinct(below, 0)
            && parse_either(next.cell(0)).is_none_or(|value| value == 0.0);
        let from_pandas = counts_from_zero && has_row_names;
        let years = are_years(&first) && !others[0].iter().any(is_year);
        if from_pandas
            || years
            || words > self.count(row, Kind::Number)
            || (words > 0 && is_series(&first))
        {
            return Ok(true);
        }
        let numbered = counts_from_zero
            && !row.cells.iter().any(|cell| cell.contains(['.', ',']))
            && could_be_column_numbers(&first, &others);
        if words > 0 || numbered || could_be_an_axis(&first, &others) {
            let line = row.line;
            return Err(Error::data(format!(
                "line {line} could be column names or data; choose with --header yes or --header no, \
                 or pass over it with --skip {line}"
            )));
        }
        Ok(false)
    }

    fn values(&self, row: &Row<'_>) -> Vec<f64> {
        self.numeric.iter().filter_map(|&column| parse_either(row.cell(column))).collect()
    }

    fn holds_units(&self, row: &Row<'_>) -> bool {
        let cells = self.numeric.iter().map(|&column| row.cell(column));
        let units = cells
            .filter(|cell| is_unit(cell) || cell.starts_with(['[', '(']) || *cell == "-")
            .count();
        self.count(row, Kind::Number) == 0 && units > 0 && 2 * units >= self.count(row, Kind::Text)
    }

    fn names(
        &self,
        header: usize,
        body: usize,
        delimiter: Delimiter,
        options: &ReadOptions,
    ) -> Result<Vec<String>> {
        let mut names = header_cells(&self.rows[header]);
        while names.len() > self.width && names.last().is_some_and(String::is_empty) {
            names.pop();
        }
        let (rows, line) = (&self.rows[body..], self.rows[header].line);
        let width = self.width_with(&names, body);
        if names.len() >= width {
            return Ok(names);
        }
        // R's write.table gives the row names no heading at all.
        let whole_numbers_are_safe = delimiter != Delimiter::Byte(b',');
        let is_row_name = |(index, row): (usize, &Row<'_>)| match row.cell(0).parse::<usize>() {
            Ok(number) => whole_numbers_are_safe || (number == index + 1 && width > 2),
            Err(_) => kind(row.cell(0)) == Kind::Text,
        };
        if names.len() + 1 == width
            && all_distinct(rows, 0)
            && rows.iter().enumerate().all(is_row_name)
        {
            names.insert(0, String::new());
            return Ok(names);
        }
        let commas = delimiter == Delimiter::Byte(b',') && options.decimal.is_none();
        Err(Error::data(format!(
            "line {line} has {} column names, but the rows have {width} cells; if it is a title, use --skip {line}{}",
            names.len(),
            if commas { "; if the commas are decimal marks, use --decimal comma" } else { "" }
        )))
    }

    /// The usual width, less the nameless empty columns that trailing delimiters make.
    fn width_with(&self, names: &[String], body: usize) -> usize {
        let used =
            |column: &usize| self.rows[body..].iter().any(|row| !row.cell(*column).is_empty());
        let named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        (named..self.width).rfind(used).map_or(named, |last| last + 1)
    }
}

/// A row that starts with `#`, unless that is the start of a label or the heading of row numbers.
fn is_comment(row: &Row<'_>) -> bool {
    let first = row.cell(0);
    let has = |wanted| row.cells[1..].iter().any(|cell| kind(cell) == wanted);
    let is_cell = if first == "#" {
        !row.spaced
    } else {
        is_missing(first) || (!first.starts_with("# ") && has(Kind::Number))
    };
    first.starts_with('#') && !(is_cell && row.cells.len() > 1)
}

/// The cells of a header, each on one line and without numpy's `#`.
fn header_cells(row: &Row<'_>) -> Vec<String> {
    let mut names: Vec<_> = row
        .cells
        .iter()
        .map(|cell| cell.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    if is_comment(row) {
        names[0] = names[0].trim_start_matches(['#', ' ']).to_owned();
        if names[0].is_empty() {
            names.remove(0);
        }
    }
    names
}

/// Text that is no mistyped number: `depth` or `x1`, but not `1O.5`.
fn is_word(cell: &str) -> bool {
    kind(cell) == Kind::Text && cell.starts_with(char::is_alphabetic) && !cell.contains('.')
}
