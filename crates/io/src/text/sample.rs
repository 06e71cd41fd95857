//! The first rows of a file, and the delimiter and notation that they show.

use std::borrow::Cow;
use std::collections::HashMap;

use super::cursor::Cursor;
use super::number::{self, Notation};
use crate::error::{Error, Result};
use crate::limits;
use crate::table::{Decimal, Delimiter, ReadOptions};

const COMMA: Delimiter = Delimiter::Byte(b',');
const SEMICOLON: Delimiter = Delimiter::Byte(b';');

/// A row with some text in it.
pub(super) struct Row<'a> {
    pub cells: Vec<Cow<'a, str>>,
    pub line: u64,
    pub offset: usize,
    /// Whether white space separates the cells.
    pub spaced: bool,
}

impl Row<'_> {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }
}

/// The rows of `text`. They end with the first error.
pub(super) fn rows(
    text: &str,
    delimiter: Delimiter,
    first_line: u64,
) -> impl Iterator<Item = Result<Row<'_>>> {
    let mut cursor = Cursor::new(text, delimiter, first_line);
    let mut failed = false;
    std::iter::from_fn(move || {
        while !cursor.at_end() && cursor.skip_empty_row() {}
        (!failed && !cursor.at_end()).then(|| read_row(&mut cursor).inspect_err(|_| failed = true))
    })
}

fn read_row<'a>(cursor: &mut Cursor<'a>) -> Result<Row<'a>> {
    let mut row = Row {
        cells: Vec::new(),
        line: cursor.line,
        offset: cursor.offset,
        spaced: cursor.delimiter == Delimiter::Whitespace,
    };
    while row.cells.len() < limits::COLUMNS {
        row.cells.push(cursor.cell()?);
        if !cursor.next_cell() {
            return Ok(row);
        }
    }
    Err(Error::data(format!("line {} is over the limit of {} columns", row.line, limits::COLUMNS)))
}

/// The commonest number of cells among the rows that hold a number, or among all if none does.
pub(super) fn usual_width(rows: &[Row<'_>]) -> usize {
    let mut counts: HashMap<usize, (usize, usize)> = HashMap::new();
    for row in rows {
        let (with_numbers, all) = counts.entry(row.cells.len()).or_default();
        *with_numbers +=
            usize::from(row.cells.iter().any(|cell| number::parse_either(cell).is_some()));
        *all += 1;
    }
    counts.into_iter().max_by_key(|&(width, count)| (count, width)).map_or(0, |(width, _)| width)
}

/// How well a delimiter splits the text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// Counted in bytes, so that `1,5;2,5` is two numbers and not `1`, `5;2` and `5`.
    numeric_bytes: usize,
    splits: bool,
    most_numbers_in_a_row: usize,
}

fn fit(text: &str, delimiter: Delimiter) -> Fit {
    // Enough to get past any title, and no more than a wide table needs.
    let rows = rows(text, delimiter, 1).map_while(Result::ok).enumerate();
    let rows = rows.take_while(|(index, row)| *index < 4 || row.offset < 32 << 10);
    let rows: Vec<_> = rows.map(|(_, row)| row).collect();
    let width = usual_width(&rows);
    let mut fit = Fit { numeric_bytes: 0, splits: width > 1, most_numbers_in_a_row: 0 };
    for row in rows.iter().filter(|row| width > 1 && row.cells.len() > 1) {
        let numbers = row.cells.iter().filter(|cell| number::parse_either(cell).is_some());
        let (count, bytes) =
            numbers.fold((0, 0), |(count, bytes), cell| (count + 1, bytes + cell.len()));
        fit.numeric_bytes += bytes;
        fit.most_numbers_in_a_row = fit.most_numbers_in_a_row.max(count);
    }
    fit
}

/// The delimiter that finds the most numbers. Labels often hold spaces and numbers, so white space
/// wins only where nothing else works, or where the commas turn out to be decimal marks.
pub(super) fn detect_delimiter(text: &str, decimal: Option<Decimal>) -> Delimiter {
    let commas_are_decimal = decimal == Some(Decimal::Comma) && !text.contains('"');
    let candidates = [COMMA, Delimiter::Byte(b'|'), SEMICOLON, Delimiter::Byte(b'\t')];
    let fits = candidates[usize::from(commas_are_decimal)..]
        .iter()
        .map(|&delimiter| (fit(text, delimiter), delimiter));
    let Some((best, delimiter)) = fits.max_by_key(|&(fit, _)| fit) else { return COMMA };
    let spaces = fit(text, Delimiter::Whitespace);
    let nothing_else = !best.splits || best.numeric_bytes == 0;
    let decimal_commas = delimiter == COMMA && spaces.most_numbers_in_a_row >= 2;
    if spaces.numeric_bytes > best.numeric_bytes && (nothing_else || decimal_commas) {
        Delimiter::Whitespace
    } else if best.splits {
        delimiter
    } else if commas_are_decimal {
        SEMICOLON
    } else {
        COMMA
    }
}

/// The decimal mark under which more of the `cells` can be read.
pub(super) fn detect_notation<'a>(
    cells: impl Iterator<Item = &'a str>,
    delimiter: Delimiter,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Notation {
    if let Some(decimal) = options.decimal {
        return Notation { decimal, settled: true, grouped: true };
    }
    // For the point and the comma: the cells that only it can read, and whether one has thousands.
    let mut only = [(0_usize, false); 2];
    let mut two_ways = None;
    for cell in cells.filter(|cell| cell.contains(['.', ','])) {
        match [Decimal::Point, Decimal::Comma].map(|decimal| number::parse(cell, decimal).is_some())
        {
            [true, false] => only[0] = (only[0].0 + 1, only[0].1 || cell.contains(',')),
            [false, true] => only[1] = (only[1].0 + 1, only[1].1 || cell.contains('.')),
            [true, true] => two_ways = two_ways.or(Some(cell)),
            [false, false] => {}
        }
    }
    let [(points, point_grouped), (commas, comma_grouped)] = only;
    if commas > points {
        return Notation { decimal: Decimal::Comma, settled: true, grouped: comma_grouped };
    }
    // Programs that write decimal commas also write semicolons, or sometimes tabs.
    let settled = points > 0 || delimiter != SEMICOLON;
    if let Some(cell) =
        two_ways.filter(|cell| points == 0 && settled && delimiter != COMMA && cell.contains('.'))
    {
        notes.push(format!(
            "{cell} is read with a decimal point; if the point marks thousands, use --decimal comma"
        ));
    }
    Notation { decimal: Decimal::Point, settled, grouped: point_grouped }
}
