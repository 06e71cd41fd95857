//! Cutting a stream of text into pieces of whole rows, which can be parsed side by side.

use std::io::Read;

use super::cursor::{count_lines, whole_rows};
use crate::error::{Error, Result};
use crate::limits;
use crate::source::Bytes;
use crate::table::Delimiter;

/// Small enough to be parsed from the cache.
pub(super) const CHUNK_BYTES: usize = 256 << 10;

pub(super) struct Chunk {
    pub bytes: Vec<u8>,
    pub first_line: u64,
}

pub(super) struct Chunks {
    input: Bytes,
    /// Read but not yet handed out. It starts with a row.
    buffer: Vec<u8>,
    /// The line on which `buffer` starts.
    pub line: u64,
    ended: bool,
}

impl Chunks {
    pub fn new(input: Bytes) -> Self {
        Self { input, buffer: Vec::new(), line: 1, ended: false }
    }

    /// At least one row, and about `size` bytes of them, without consuming them. Empty at the end.
    pub fn peek(&mut self, mut size: usize, delimiter: Option<Delimiter>) -> Result<&[u8]> {
        loop {
            let wanted = size.saturating_sub(self.buffer.len());
            if wanted > 0 && !self.ended {
                self.buffer.reserve(wanted);
                self.ended =
                    self.input.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)? < wanted;
            }
            if self.ended && self.buffer.len() <= size {
                return Ok(&self.buffer);
            }
            match whole_rows(&self.buffer[..size], delimiter) {
                0 if size >= limits::LINE_BYTES => return Err(self.too_long()),
                0 => size = (2 * size).min(limits::LINE_BYTES),
                length => return Ok(&self.buffer[..length]),
            }
        }
    }

    /// Whether `length` bytes are all that is left.
    pub fn ends_after(&self, length: usize) -> bool {
        self.ended && length == self.buffer.len()
    }

    pub fn take(&mut self, length: usize) -> Chunk {
        let rest = self.buffer.split_off(length);
        let chunk =
            Chunk { bytes: std::mem::replace(&mut self.buffer, rest), first_line: self.line };
        self.line += count_lines(&chunk.bytes);
        chunk
    }

    pub fn next(&mut self, delimiter: Delimiter) -> Result<Option<Chunk>> {
        let length = self.peek(CHUNK_BYTES, Some(delimiter))?.len();
        Ok((length > 0).then(|| self.take(length)))
    }

    pub fn skip_lines(&mut self, count: u64) -> Result<()> {
        let target = self.line.saturating_add(count);
        while self.line < target {
            let mut left = target - self.line;
            let text = self.peek(CHUNK_BYTES, None)?;
            let last_end = (0..text.len()).find(|&at| {
                left -= u64::from(
                    text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n')),
                );
                left == 0
            });
            match last_end.map_or(text.len(), |at| at + 1) {
                0 => break,
                length => drop(self.take(length)),
            }
        }
        Ok(())
    }

    fn too_long(&self) -> Error {
        Error::data(format!(
            "line {} is over the limit of {} MiB, or opens a quote that is not closed",
            self.line,
            limits::LINE_BYTES >> 20
        ))
    }
}

pub(super) fn as_text(bytes: &[u8], first_line: u64) -> Result<&str> {
    let line_of = |at: usize| first_line + count_lines(&bytes[..at]);
    let text = std::str::from_utf8(bytes).map_err(|error| {
        Error::data(format!(
            "line {} is not UTF-8 text; name the encoding with --encoding \
             (latin1 suits Western European files from Excel)",
            line_of(error.valid_up_to())
        ))
    })?;
    match memchr::memchr(0, bytes) {
        Some(at) => Err(Error::data(format!(
            "line {} holds a zero byte, so this is not text; for UTF-16, use --encoding utf-16le",
            line_of(at)
        ))),
        None => Ok(text),
    }
}
