//! Working out from a sample how a text file is laid out.

use super::chunks::{Chunks, as_text};
use super::content::{all_distinct, bare_among_percentages, content, looks_grouped};
use super::header;
use super::number::Notation;
use super::sample::{self, Row};
use crate::error::{Error, Result, printable};
use crate::limits;
use crate::table::schema::{Column, Content, Survey};
use crate::table::{Decimal, Delimiter, Dialect, Precision, ReadOptions};

/// Thousands of rows of an ordinary table, and hundreds of a wide one.
const SAMPLE_BYTES: usize = 256 << 10;

/// The sample of a very wide table grows until it has this many lines.
const SAMPLE_LINES: u64 = 12;

#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    pub delimiter: Delimiter,
    pub notation: Notation,
}

/// Surveys the text, and leaves `chunks` at its first row of data.
pub(super) fn survey(chunks: &mut Chunks, options: &ReadOptions) -> Result<(Layout, Survey)> {
    chunks.skip_lines(options.skip)?;
    let hint = take_separator_hint(chunks)?;
    let size = sample_size(chunks)?;
    let line = chunks.line;
    let delimiter = match options.delimiter.or(hint) {
        Some(delimiter) => delimiter,
        None => sample::detect_delimiter(as_text(chunks.peek(size, None)?, line)?, options.decimal),
    };
    let length = chunks.peek(size, Some(delimiter))?.len();
    let whole_file = chunks.ends_after(length);
    let text = as_text(chunks.peek(size, Some(delimiter))?, line)?;
    let rows: Vec<_> = sample::rows(text, delimiter, line).collect::<Result<_>>()?;
    if rows.is_empty() {
        let after = if options.skip > 0 { " after the lines that --skip passes over" } else { "" };
        return Err(Error::data(format!("the file is empty{after}")));
    }

    let mut notes = Vec::new();
    let heading = header::find(&rows, delimiter, options, &mut notes)?;
    let body = &rows[heading.body..];
    let Some(start) = body.first().map(|row| row.offset) else {
        // The sample also stops short of a row that is too long, and reading on reports that.
        chunks.take(length);
        chunks.next(delimiter)?;
        return Err(Error::data("there are no rows of data under the header"));
    };
    let name =
        |column: usize| heading.names.as_ref().map_or(String::new(), |names| names[column].clone());
    let columns: Vec<_> =
        (0..heading.width).map(|column| describe(body, column, name(column), whole_file)).collect();

    let numeric =
        || (0..columns.len()).filter(|&column| columns[column].content == Content::Numbers);
    let cells = body.iter().flat_map(|row| numeric().map(|column| row.cell(column)));
    let mut notation = sample::detect_notation(cells, delimiter, options, &mut notes);
    if options.decimal.is_none()
        && (delimiter, notation.decimal) != (Delimiter::Byte(b','), Decimal::Point)
    {
        notation.settled &= !numeric().any(|column| looks_grouped(body, column, notation.decimal));
    }
    notes.extend(numeric().find_map(|column| {
        let cell = printable(bare_among_percentages(body, column)?);
        Some(format!(
            "column {} holds percentages, but \"{cell}\" has no % and is read as it stands",
            column + 1
        ))
    }));
    let survey = Survey {
        columns,
        named: heading.names.is_some(),
        precision: Precision::Double,
        dialect: Dialect { delimiter, decimal: notation.decimal, byte_order_mark: false },
        place: "line",
        notes,
    };
    chunks.take(start);
    Ok((Layout { delimiter, notation }, survey))
}

fn describe(body: &[Row<'_>], column: usize, name: String, whole_file: bool) -> Column {
    let content = match content(body, column) {
        // Its values may yet come, and must not be lost.
        Content::Empty if !whole_file => Content::Numbers,
        content => content,
    };
    let could_name_rows =
        content != Content::Numbers || column == 0 || name.eq_ignore_ascii_case("id");
    Column { all_distinct: could_name_rows && all_distinct(body, column), name, content }
}

/// Consumes a first line such as `sep=;`, with which Excel is told the delimiter.
fn take_separator_hint(chunks: &mut Chunks) -> Result<Option<Delimiter>> {
    let start = chunks.peek(SAMPLE_BYTES, None)?;
    let line = start.split(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
    let line = String::from_utf8_lossy(&line[..line.len().min(8)]).to_lowercase();
    let hint =
        line.trim_matches('"').strip_prefix("sep=").and_then(|mark| mark.get(..1)?.parse().ok());
    chunks.skip_lines(u64::from(hint.is_some()))?;
    Ok(hint)
}

fn sample_size(chunks: &mut Chunks) -> Result<usize> {
    let mut size = SAMPLE_BYTES;
    while size < limits::LINE_BYTES {
        let text = chunks.peek(size, None)?;
        let (lines, length) = (super::cursor::count_lines(text), text.len());
        if lines >= SAMPLE_LINES || chunks.ends_after(length) {
            break;
        }
        size *= 2;
    }
    Ok(size)
}
