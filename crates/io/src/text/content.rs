//! Telling a column of numbers from a column of text, so that a typo never changes the verdict.

use std::collections::HashSet;

use super::number::{is_dressed_number, is_missing, parse, parse_either};
use super::sample::Row;
use crate::table::Decimal;
use crate::table::schema::Content;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Missing,
    /// A number, or an attempt at one.
    Number,
    Text,
}

pub(super) fn kind(cell: &str) -> Kind {
    if is_missing(cell) {
        Kind::Missing
    } else if parse_either(cell).is_some() || is_dressed_number(cell) || is_badly_split(cell) {
        Kind::Number
    } else {
        Kind::Text
    }
}

/// What a wrong delimiter leaves in a cell: several numbers, or one at the end of a printed list.
fn is_badly_split(cell: &str) -> bool {
    let several = cell.contains('.')
        && cell.split([' ', '\t', ';']).all(|part| part.is_empty() || parse_either(part).is_some());
    several
        || (cell.starts_with('[') != cell.ends_with(']')
            && parse_either(cell.trim_matches(['[', ']'])).is_some())
}

fn present<'a>(rows: &'a [Row<'_>], column: usize) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().map(move |row| row.cell(column)).filter(|cell| !is_missing(cell))
}

/// A column holds numbers if they are half of its cells, or most of its different values: that
/// catches measurements among many copies of "below limit".
pub(super) fn content(rows: &[Row<'_>], column: usize) -> Content {
    let (numbers, texts): (Vec<_>, Vec<_>) =
        present(rows, column).partition(|cell| kind(cell) == Kind::Number);
    let distinct = |cells: &[&str]| cells.iter().collect::<HashSet<_>>().len();
    if numbers.is_empty() {
        if texts.is_empty() { Content::Empty } else { Content::Text }
    } else if numbers.len() < texts.len() && distinct(&numbers) <= distinct(&texts) {
        Content::Text
    } else if texts.is_empty() && are_codes(&numbers) && distinct(&numbers) == numbers.len() {
        Content::Codes
    } else {
        Content::Numbers
    }
}

fn are_codes(cells: &[&str]) -> bool {
    let width = cells[0].len();
    width >= 3
        && cells
            .iter()
            .all(|cell| cell.len() == width && cell.bytes().all(|byte| byte.is_ascii_digit()))
        && cells.iter().any(|cell| cell.starts_with('0'))
}

pub(super) fn all_distinct(rows: &[Row<'_>], column: usize) -> bool {
    let mut seen = HashSet::new();
    rows.iter().all(|row| !row.cell(column).is_empty() && seen.insert(row.cell(column)))
}

/// A cell without a percent sign in a column of percentages: is 12 meant as 12%?
pub(super) fn bare_among_percentages<'a>(rows: &'a [Row<'_>], column: usize) -> Option<&'a str> {
    let mut cells = present(rows, column);
    cells.clone().find(|cell| cell.ends_with('%'))?;
    cells.find(|cell| !cell.ends_with('%') && parse_either(cell).is_some_and(|value| value != 0.0))
}

/// Whether a column is like 950 and 1,200: no program writes fractions so, with a trailing zero on
/// one and none on another, whatever the other columns mean by that mark.
pub(super) fn looks_grouped(rows: &[Row<'_>], column: usize, decimal: Decimal) -> bool {
    let cells = present(rows, column);
    let mut marked = cells.clone().filter(|cell| cell.contains(decimal.mark()));
    cells.clone().all(|cell| parse(cell, decimal.other()).is_some())
        && marked.any(|cell| cell.ends_with('0'))
        && cells.clone().any(|cell| !cell.contains(decimal.mark()))
}
