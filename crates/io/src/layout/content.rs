//! Telling a column of numbers from a column of text, so that a typo never changes the verdict.

use std::collections::HashSet;

use super::series::is_monotonic;
use crate::cells::dress::{is_annotated, split_unit, unflagged};
use crate::cells::number::parse_either;
use crate::cells::row::{Cell, Kind, Row};
use crate::survey::{Column, Content, Variety, is_running};
use crate::words::names_an_id;

pub(super) fn cells<'a>(
    rows: &'a [&'a Row<'a>],
    column: usize,
) -> impl Iterator<Item = &'a Cell<'a>> + Clone {
    rows.iter().map(move |row| row.cell(column))
}

pub(super) fn describe(body: &[&Row<'_>], column: usize, name: String, is_whole: bool) -> Column {
    let content = match content(body, column) {
        Content::Empty if !is_whole => Content::Unknown,
        Content::Text | Content::Annotated if shared_unit(body, column).is_some() => {
            Content::Numbers
        }
        Content::Annotated if column > 0 && texts(body, column).all(is_flagged) => Content::Numbers,
        Content::Text if has_marked_numbers(body, column) => Content::Annotated,
        content => content,
    };
    // Measurements vary, and a mark with a digit in it makes a code, as in `1998 Q1`.
    let is_coded = |text: &str| text.ends_with(char::is_numeric) && !text.contains('±');
    let are_names = || {
        2 * distinct(cells(body, column)) < texts(body, column).count()
            || texts(body, column).all(is_coded)
            || names_an_id(&name)
    };
    let content =
        if content == Content::Annotated && are_names() { Content::Text } else { content };
    // Measurements with fractions name nothing, and are most of a wide table.
    let values = cells(body, column).map(Cell::value);
    let has_fractions = values.clone().flatten().any(|value| value.fract() != 0.0);
    let could_name_rows = content != Content::Numbers || column == 0 || !has_fractions;
    let variety = if is_running(values.clone()) {
        Variety::Running
    } else if !could_name_rows || !all_distinct(cells(body, column)) {
        Variety::Repeats
    } else if content == Content::Numbers
        && body.len() >= 10
        && is_monotonic(&Vec::from_iter(values.flatten()))
    {
        Variety::Sorted
    } else {
        Variety::Distinct
    };
    let has_answers = content == Content::Numbers && !has_fractions && has_answers(body, column);
    Column { has_fractions, has_answers, ..Column::new(name, content, variety) }
}

/// Whether a column has few values, and a fifth of its cells are words that are no gap and no number.
fn has_answers(rows: &[&Row<'_>], column: usize) -> bool {
    const MOST_ANSWERS: usize = 12;
    let words = cells(rows, column).filter(|cell| cell.kind() != Kind::Gap && !cell.is_readable());
    5 * words.count() >= rows.len()
        && distinct(cells(rows, column)) <= MOST_ANSWERS.min(rows.len() / 2)
}

/// A column holds numbers if they are half of its cells, or most of its different values: that
/// catches measurements among many copies of "below limit".
pub(super) fn content(rows: &[&Row<'_>], column: usize) -> Content {
    let of_kind = |kind| cells(rows, column).filter(move |cell| cell.kind() == kind);
    let (numbers, texts) = (of_kind(Kind::Number), of_kind(Kind::Text));
    let (number_count, text_count) = (numbers.clone().count(), texts.clone().count());
    let annotated = texts.clone().filter(|cell| is_annotated(cell.written())).count();
    match (number_count, text_count) {
        (0, 0) => Content::Empty,
        (0, _) if 2 * annotated > text_count => Content::Annotated,
        (0, _) => Content::Text,
        // `<25` and `>35` without any plain number are classes.
        _ if numbers.clone().all(|cell| cell.written().starts_with(['<', '>', '≤', '≥'])) => {
            Content::Text
        }
        (_, 0) if are_codes(numbers.clone()) => Content::Codes,
        _ if number_count + annotated >= text_count - annotated => Content::Numbers,
        _ if distinct(numbers) > distinct(texts) => Content::Numbers,
        _ => Content::Text,
    }
}

fn texts<'a>(rows: &'a [&'a Row<'a>], column: usize) -> impl Iterator<Item = &'a str> + Clone {
    cells(rows, column).filter(|cell| cell.kind() != Kind::Gap).map(Cell::written)
}

/// Eurostat also flags a gap.
fn is_flagged(text: &str) -> bool {
    unflagged(text).is_some() || text.starts_with(": ")
}

/// The unit that every filled cell of a column has. Whole numbers may be names instead, as in
/// `1007_at`, `3 May` or a first column's `5 years`.
pub(super) fn shared_unit<'a>(rows: &'a [&'a Row<'a>], column: usize) -> Option<&'a str> {
    let mut texts = texts(rows, column);
    let (_, unit) = split_unit(texts.clone().next()?)?;
    let is_measurement = |text: &str| {
        text.contains(['.', ',']) && !unit.contains('.')
            || (column > 0 && (is_annotated(text) || !text.starts_with(char::is_numeric)))
    };
    let is_shared = texts.clone().all(|text| split_unit(text).is_some_and(|it| it.1 == unit));
    (is_shared && texts.any(is_measurement)).then_some(unit)
}

/// Whether most of a column is like `1.5a` or `="1.5"`, like `239M`, or like `125b` beside plain numbers.
fn has_marked_numbers(rows: &[&Row<'_>], column: usize) -> bool {
    const LONGEST_MARK: usize = 6;
    let has_plain = cells(rows, column).any(|cell| cell.value().is_some());
    let is_size = |text: &str| text.ends_with(['K', 'k', 'M', 'B', 'T']) || text.ends_with("bn");
    let are_sizes = column > 0
        && texts(rows, column).all(is_size)
        && texts(rows, column).any(|it| it.ends_with('M'));
    let is_marked = |text: &&str| {
        let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let (number, mark) = text.split_at(end);
        (has_plain || are_sizes || number.trim_end_matches('.').contains('.'))
            && parse_either(number).is_some()
            && mark.chars().count() <= LONGEST_MARK
            && !mark.starts_with(['-', '/', ':', '_'])
    };
    2 * texts(rows, column).filter(is_marked).count() > texts(rows, column).count()
}

fn distinct<'a>(cells: impl Iterator<Item = &'a Cell<'a>>) -> usize {
    cells.map(Cell::text).collect::<HashSet<_>>().len()
}

/// Serial numbers of one length, some with leading zeros.
fn are_codes<'a>(cells: impl Iterator<Item = &'a Cell<'a>> + Clone) -> bool {
    let mut texts = cells.clone().map(Cell::written);
    let width = texts.clone().next().map_or(0, str::len);
    let is_code = |text: &str| text.len() == width && text.bytes().all(|it| it.is_ascii_digit());
    width >= 3
        && texts.clone().all(is_code)
        && texts.any(|text| text.starts_with('0'))
        && all_distinct(cells)
}

pub(super) fn all_distinct<'a>(mut cells: impl Iterator<Item = &'a Cell<'a>>) -> bool {
    let mut seen = HashSet::new();
    cells.all(|cell| !cell.is_empty() && seen.insert(cell.text()))
}
