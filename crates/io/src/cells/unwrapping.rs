//! A CSV that a spreadsheet took for one column and saved again, so that each line is in quotes.

use std::io::{self, BufRead, Read};

use super::number::parse_either;

/// Whether every line is one quoted cell that holds a whole row.
pub(crate) fn is_wrapped(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.is_empty());
    let is_row =
        |row: &str| row.contains([',', ';', '\t']) && !row.replace("\"\"", "").contains('"');
    lines.clone().all(|line| inside(line).is_some_and(is_row))
        && lines.filter_map(inside).any(|row| parse_either(row).is_none())
}

fn inside(line: &str) -> Option<&str> {
    line.strip_prefix('"')?.strip_suffix('"')
}

/// The text without the quotes around its lines, and whether it is within those.
pub(super) struct Unwrapping<R>(pub R, pub bool);

impl<R: BufRead> Read for Unwrapping<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(input, is_within) = self;
        loop {
            let text = input.fill_buf()?;
            if text.first() != Some(&b'"') {
                let length = memchr::memchr(b'"', text).unwrap_or(text.len());
                return input.take(length as u64).read(buffer);
            }
            input.consume(1);
            if *is_within && input.fill_buf()?.starts_with(b"\"") {
                return input.take(1).read(buffer);
            }
            *is_within = !*is_within;
        }
    }
}
