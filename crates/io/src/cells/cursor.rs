//! Splitting text into rows and cells.
//!
//! The rules are RFC 4180's, with any line end, spaces allowed around a cell, and runs of white
//! space as a delimiter. A quote is special only at the start of a cell. Numbers are parsed where
//! they stand: copying each cell out first, as csv-core does, takes twice as long.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memchr2, memchr3, memrchr2};

use super::row::{COMMENT_MARKS, Cell, Row};
use crate::Setting;
use crate::dialect::{Delimiter, Quote};
use crate::error::{Error, Result};
use crate::limits;

/// What ends a cell.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Syntax {
    pub delimiter: Delimiter,
    pub quote: Quote,
}

/// A position in text that ends with a whole row.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    text: &'a str,
    syntax: Syntax,
    pub offset: usize,
    pub line: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, syntax: Syntax, line: u64) -> Self {
        Self { text, syntax, offset: 0, line }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    pub fn at_end(&self) -> bool {
        self.offset == self.text.len()
    }

    /// The rows that have some text in them. They end with the first error.
    pub fn rows(mut self, gaps: &[String]) -> impl Iterator<Item = Result<Row<'a>>> {
        std::iter::from_fn(move || {
            while !self.at_end() {
                let row = self.row(gaps).inspect_err(|_| self.offset = self.text.len());
                if !row.as_ref().is_ok_and(|row| row.filled().next().is_none()) {
                    return Some(row);
                }
            }
            None
        })
    }

    pub fn row(&mut self, gaps: &[String]) -> Result<Row<'a>> {
        let (line, offset, delimiter) = (self.line, self.offset, self.syntax.delimiter);
        let (mut cells, mut any_bare, mut any_needless) = (Vec::new(), false, false);
        while cells.len() < limits::COLUMNS {
            let quoted = self.at_quote();
            let text = self.cell()?;
            any_bare |= !quoted && !text.is_empty();
            any_needless |= quoted && !text.bytes().any(|byte| delimiter.is(byte));
            cells.push(Cell::new(text, gaps));
            if !self.next_cell() {
                let spaced = delimiter == Delimiter::Whitespace;
                return Ok(Row { cells, line, offset, spaced, quoted: any_needless && !any_bare });
            }
        }
        Err(Error::limit(format!("line {line} is over the limit of {} columns", limits::COLUMNS)))
    }

    /// Fills `values` from the next cells for as long as each is a plain number with a decimal
    /// point, and returns the count. It stops just after a cell, unless it has read none.
    pub fn plain_numbers(&mut self, values: &mut [f64]) -> usize {
        let (text, delimiter) = (self.text.as_bytes(), self.syntax.delimiter);
        let mut start = self.offset;
        for (count, slot) in values.iter_mut().enumerate() {
            while text.get(start).is_some_and(|&byte| delimiter.pads(byte)) {
                start += 1;
            }
            let Ok((value, length)) = fast_float2::parse_partial(&text[start..]) else {
                return count;
            };
            let next = text.get(start + length).copied().unwrap_or(b'\n');
            if !delimiter.is(next) && !matches!(next, b'\n' | b'\r') {
                return count;
            }
            (*slot, self.offset) = (value, start + length);
            if !delimiter.is(next) {
                return count + 1;
            }
            start = self.offset + 1;
        }
        values.len()
    }

    /// Reads a cell, without its quotes or the spaces around it.
    pub fn cell(&mut self) -> Result<Cow<'a, str>> {
        if !self.at_quote() {
            return Ok(self.bare_cell().into());
        }
        let opened = self.line;
        let unclosed = || {
            Error::data(format!("line {opened}: a quote opens here and is not closed"))
                .or("if quotes are ordinary characters", Setting::Quote.to("none"))
                .or("to leave the line out", Setting::SkipLines.to(opened))
                .on_line(opened)
        };
        let length = closing_quote(&self.rest()[1..]).ok_or_else(unclosed)?;
        let inside = &self.text[self.offset + 1..][..length];
        self.offset += length + 2;
        self.line += count_lines(inside.as_bytes());
        let after = self.bare_cell();
        if !after.is_empty() && self.line != opened {
            return Err(unclosed());
        }
        Ok(match after {
            "" if !inside.contains('"') => inside.into(),
            "" => inside.replace("\"\"", "\"").into(),
            _ => format!("\"{inside}\" {after}").into(),
        })
    }

    /// Steps to the start of a cell, and tells whether it is quoted.
    fn at_quote(&mut self) -> bool {
        self.skip_spaces();
        self.rest().first() == Some(&b'"')
            && self.syntax.quote == Quote::Double
            && !is_in_comment(self.text.as_bytes(), self.offset)
    }

    fn bare_cell(&mut self) -> &'a str {
        let rest = self.rest();
        let length = match self.syntax.delimiter {
            Delimiter::Byte(byte) => memchr3(byte, b'\n', b'\r', rest),
            Delimiter::Whitespace => rest.iter().position(|byte| b" \t\n\r".contains(byte)),
        };
        let cell = &self.text[self.offset..][..length.unwrap_or(rest.len())];
        self.offset += cell.len();
        cell.trim()
    }

    /// Steps over what follows a cell, and tells whether the row has another.
    #[inline]
    pub fn next_cell(&mut self) -> bool {
        let spaced = self.syntax.delimiter == Delimiter::Whitespace;
        if spaced {
            self.skip_spaces();
        }
        match self.rest() {
            [] => false,
            rest @ [b'\n' | b'\r', ..] => {
                self.offset += 1 + usize::from(rest.starts_with(b"\r\n"));
                self.line += 1;
                false
            }
            _ => {
                self.offset += usize::from(!spaced);
                true
            }
        }
    }

    #[inline]
    fn skip_spaces(&mut self) {
        while self.rest().first().is_some_and(|&byte| self.syntax.delimiter.pads(byte)) {
            self.offset += 1;
        }
    }
}

impl Delimiter {
    #[inline]
    fn is(self, byte: u8) -> bool {
        match self {
            Self::Byte(delimiter) => byte == delimiter,
            Self::Whitespace => self.pads(byte),
        }
    }

    #[inline]
    fn pads(self, byte: u8) -> bool {
        byte == b' ' || (byte == b'\t' && self != Self::TAB)
    }
}

/// The position of the first quote that is not one of a pair.
fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = memchr(b'"', text)?;
    while text.get(at + 1) == Some(&b'"') {
        at += 2 + memchr(b'"', &text[at + 2..])?;
    }
    Some(at)
}

/// Whether the `quote` stays open to the end of a line that starts as prose in a comment does.
fn is_in_comment(text: &[u8], quote: usize) -> bool {
    let after = &text[quote + 1..];
    if memchr3(b'"', b'\n', b'\r', after).is_some_and(|at| after[at] == b'"') {
        return false;
    }
    let start = memrchr2(b'\n', b'\r', &text[..quote]).map_or(0, |end| end + 1);
    matches!(text[start..], [mark, b' ', ..] if COMMENT_MARKS.contains(&mark.into()))
}

/// The length of the first line, with its end, if that is in `text`.
pub(super) fn line_length(text: &[u8]) -> Option<usize> {
    memchr2(b'\n', b'\r', text).map(|at| at + 1 + usize::from(text[at..].starts_with(b"\r\n")))
}

pub(crate) fn count_lines(text: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', text).filter(|at| text.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

/// The length of the whole rows in `text`, which starts with a row and may stop anywhere.
/// Without a syntax, rows are lines.
pub(super) fn whole_rows(text: &[u8], syntax: Option<Syntax>) -> usize {
    // A last CR may be half of a line end.
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    let line_end =
        |from: usize, to: usize| memrchr2(b'\n', b'\r', &text[from..to]).map(|at| from + at + 1);
    let (mut whole, mut from) = (0, 0);
    while let Some(Syntax { delimiter, quote: Quote::Double }) = syntax
        && let Some(quote) = memchr(b'"', &text[from..]).map(|at| from + at)
    {
        whole = line_end(from, quote).unwrap_or(whole);
        from = quote + 1;
        let before =
            text[..quote].iter().rev().find(|&&byte| delimiter.is(byte) || !delimiter.pads(byte));
        if before.is_none_or(|&byte| matches!(byte, b'\n' | b'\r') || delimiter.is(byte))
            && !is_in_comment(text, quote)
        {
            let Some(length) = closing_quote(&text[from..]) else { return whole };
            from += length + 1;
        }
    }
    line_end(from, text.len()).unwrap_or(whole)
}
