//! Splitting text into rows and cells.
//!
//! The rules are RFC 4180's, with any line end, spaces allowed around a cell, and runs of white
//! space as a delimiter. A quote is special only at the start of a cell.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memchr3, memrchr2};

use super::quick;
use crate::error::{Error, Result};
use crate::table::Delimiter;

/// A position in text that ends with a whole row.
#[derive(Clone)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    pub delimiter: Delimiter,
    pub offset: usize,
    pub line: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, delimiter: Delimiter, line: u64) -> Self {
        Self { text, delimiter, offset: 0, line }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.offset..]
    }

    pub fn at_end(&self) -> bool {
        self.offset == self.text.len()
    }

    /// Fills `values` from the next cells for as long as each is a plain number, and returns the
    /// count. It stops just after a cell, unless it has read none.
    pub fn plain_numbers(&mut self, mark: u8, values: &mut [f64]) -> usize {
        let (text, delimiter) = (self.text.as_bytes(), self.delimiter);
        let ends = |next: u8| delimiter.is(next) || matches!(next, b'\n' | b'\r');
        if delimiter.is(mark) {
            return 0;
        }
        let mut start = self.offset;
        for (count, slot) in values.iter_mut().enumerate() {
            while text.get(start).is_some_and(|&byte| delimiter.pads(byte)) {
                start += 1;
            }
            let Some((value, length)) = quick::number(&text[start..], mark, ends) else {
                return count;
            };
            (*slot, self.offset) = (value, start + length);
            if !text.get(self.offset).is_some_and(|&next| delimiter.is(next)) {
                return count + 1;
            }
            start = self.offset + 1;
        }
        values.len()
    }

    /// Reads a cell, without its quotes or the spaces around it.
    pub fn cell(&mut self) -> Result<Cow<'a, str>> {
        self.skip_spaces();
        if self.rest().first() != Some(&b'"') {
            return Ok(self.bare_cell().into());
        }
        let opened = self.line;
        let unclosed =
            || Error::data(format!("line {opened}: a quote opens here and is not closed"));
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

    fn bare_cell(&mut self) -> &'a str {
        let rest = self.rest();
        let length = match self.delimiter {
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
        if self.delimiter == Delimiter::Whitespace {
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
                self.offset += usize::from(self.delimiter != Delimiter::Whitespace);
                true
            }
        }
    }

    /// Steps over a row without any text, if that is what comes next.
    pub fn skip_empty_row(&mut self) -> bool {
        if self.rest().first().is_some_and(u8::is_ascii_alphanumeric) {
            return false;
        }
        let mut ahead = self.clone();
        while ahead.cell().is_ok_and(|cell| cell.is_empty()) {
            if !ahead.next_cell() {
                *self = ahead;
                return true;
            }
        }
        false
    }

    #[inline]
    fn skip_spaces(&mut self) {
        while self.rest().first().is_some_and(|&byte| self.delimiter.pads(byte)) {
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
        byte == b' ' || (byte == b'\t' && self != Self::Byte(b'\t'))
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

pub(super) fn count_lines(text: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', text).filter(|at| text.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

/// The length of the whole rows in `text`, which starts with a row and may stop anywhere.
/// Without a delimiter, quotes mean nothing and rows are lines.
pub(super) fn whole_rows(text: &[u8], delimiter: Option<Delimiter>) -> usize {
    // A last CR may be half of a line end.
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    let line_end =
        |from: usize, to: usize| memrchr2(b'\n', b'\r', &text[from..to]).map(|at| from + at + 1);
    let (mut whole, mut from) = (0, 0);
    while let Some(delimiter) = delimiter
        && let Some(quote) = memchr(b'"', &text[from..]).map(|at| from + at)
    {
        whole = line_end(from, quote).unwrap_or(whole);
        from = quote + 1;
        let before =
            text[..quote].iter().rev().find(|&&byte| delimiter.is(byte) || !delimiter.pads(byte));
        if before.is_none_or(|&byte| matches!(byte, b'\n' | b'\r') || delimiter.is(byte)) {
            let Some(length) = closing_quote(&text[from..]) else { return whole };
            from += length + 1;
        }
    }
    line_end(from, text.len()).unwrap_or(whole)
}
