//! The first rows of a table. Their lower half shows which columns hold numbers, and by those each
//! row is known as data, a comment, a title or a row of names.

use super::content::content;
use crate::cells::delimiter::usual_width;
use crate::cells::dress::is_unit;
use crate::cells::row::{Cell, Kind, Row};
use crate::survey::Content;

pub(super) struct Sample<'a> {
    pub rows: &'a [Row<'a>],
    pub width: usize,
    /// The columns that hold numbers.
    pub numeric: Vec<usize>,
    /// The last row of data.
    last: &'a Row<'a>,
    /// Marked rows above this line are comments whatever they hold, since text follows them.
    preamble_end: u64,
    /// Whether a row of words alone can be data.
    pub has_categories: bool,
}

impl<'a> Sample<'a> {
    /// `rows` is not empty.
    pub fn new(rows: &'a [Row<'a>], has_categories: bool) -> Self {
        let width = usual_width(rows);
        let is_data = |row: &&Row<'_>| row.cells.len() == width && is_filled(row, has_categories);
        let mut data: Vec<_> = rows.iter().filter(is_data).collect();
        if data.iter().any(|row| !row.is_marked()) {
            data.retain(|row| !row.is_marked());
        } else if data.is_empty() {
            data.extend(rows);
        }
        let lower = &data[data.len() / 2..];
        let numeric = (0..width)
            .filter(|&column| matches!(content(lower, column), Content::Numbers | Content::Codes));
        let unmarked = rows.iter().find(|row| !row.is_marked());
        let preamble_end = unmarked.filter(|row| !row.has(Kind::Number)).map_or(0, |row| row.line);
        let (numeric, last) = (numeric.collect(), data[data.len() - 1]);
        Self { rows, width, numeric, last, preamble_end, has_categories }
    }

    /// How many of the cells that should be numbers are of a kind.
    pub fn count(&self, row: &Row<'_>, wanted: Kind) -> usize {
        self.numeric.iter().filter(|&&column| self.kind(row, column) == wanted).count()
    }

    /// `100m` is a name above plain numbers, and data above more of its like.
    fn kind(&self, row: &Row<'_>, column: usize) -> Kind {
        let has_unit = |cell: &Cell<'_>| {
            cell.kind() == Kind::Number
                && cell.written().ends_with(char::is_alphabetic)
                && cell.value().is_none()
        };
        let cell = row.cell(column);
        if has_unit(cell) && !has_unit(self.last.cell(column)) { Kind::Text } else { cell.kind() }
    }

    pub fn values(&self, row: &Row<'_>) -> Vec<f64> {
        self.numeric.iter().filter_map(|&column| row.cell(column).value()).collect()
    }

    pub fn is_data(&self, row: &Row<'_>) -> bool {
        row.cells.len() >= self.width && !self.is_comment(row) && self.count(row, Kind::Number) > 0
    }

    /// The rows with numbers, which alone show what the columns hold, or all if there are none.
    pub fn data_among(&self, rows: &'a [Row<'a>]) -> Vec<&'a Row<'a>> {
        let is_prose = |row: &Row<'_>| {
            (row.is_marked() && row.cells.len() != self.width)
                || (row.is_commented_out() && self.numeric.first() == Some(&0))
        };
        let data = rows.iter().filter(|row| is_filled(row, self.has_categories) && !is_prose(row));
        if data.clone().next().is_some() { data.collect() } else { rows.iter().collect() }
    }

    /// A marked row, unless the mark starts a label or is the heading of row numbers.
    pub fn is_comment(&self, row: &Row<'_>) -> bool {
        let first = row.cell(0).written();
        let is_label = || {
            row.line >= self.preamble_end
                && !first.starts_with("# ")
                && row.cells.len() >= self.width
                && row.has(Kind::Number)
                && !(self.numeric.first() == Some(&0) && row.is_commented_out())
        };
        let is_cell = || if first.len() == 1 { !row.spaced } else { is_label() };
        row.is_marked() && !row.quoted && !(row.cells.len() > 1 && is_cell())
    }

    /// A comment, a ruled line, or text that does not reach across the table.
    pub fn is_title(&self, row: &Row<'_>) -> bool {
        let mut filled = row.filled();
        let starts_with_text = filled.next().is_some_and(|cell| cell.kind() == Kind::Text);
        let alone = filled.next().is_none() && (self.width > 1 || row.cells.len() > 1);
        self.is_comment(row) || row.is_ruled() || (starts_with_text && alone)
    }

    /// Whether a row has units or words in place of numbers, and they do not come again in the data
    /// `below`, as a spelling of a gap would.
    pub fn is_further_header(&self, row: &Row<'_>, below: &[Row<'_>]) -> bool {
        if self.count(row, Kind::Number) > 0 || row.cells.len() < self.width {
            return false;
        }
        let cells = self.numeric.iter().map(|&column| row.cell(column));
        let texts: Vec<_> = cells.filter(|cell| cell.kind() != Kind::Gap).collect();
        let is_a_unit =
            |cell: &&&Cell<'_>| is_unit(cell.written()) || cell.written().starts_with(['[', '(']);
        let units = texts.iter().filter(is_a_unit).count();
        let recurs = |&column: &usize| {
            let (cell, data) =
                (row.cell(column), below.iter().filter(|row| is_filled(row, self.has_categories)));
            cell.kind() == Kind::Text
                && data.map(|row| row.cell(column)).any(|other| other.written() == cell.written())
        };
        // One word beside numbers' empty places is no measurement either.
        let is_alone = self.numeric.len() > 2 && texts.len() == 1;
        let is_alone =
            is_alone && self.numeric.iter().filter(|&&it| row.cell(it).is_empty()).count() > 1;
        let are_words =
            (texts.len() >= 2 || is_alone) && !texts.iter().all(|cell| could_be_mistyped(cell));
        ((units > 0 && 2 * units >= texts.len()) || are_words) && !self.numeric.iter().any(recurs)
    }
}

/// Whether a row has what data have: a number, or else several categories.
fn is_filled(row: &Row<'_>, has_categories: bool) -> bool {
    row.has(Kind::Number) || (has_categories && row.filled().nth(1).is_some())
}

/// Whether text may be a number with a slip in it: `1O.5`, but not `1 in 5 agreed`.
pub(crate) fn could_be_mistyped(cell: &Cell<'_>) -> bool {
    let text = cell.written().trim_start_matches(['-', '+', '.']);
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().filter(|c| c.is_alphabetic()).count() < 3
}
