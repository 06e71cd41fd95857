//! Cutting a stream of text into pieces of whole rows, which can be parsed side by side.

use std::borrow::Cow;
use std::io::{self, BufReader, Read};
use std::sync::{Arc, Mutex};

use super::cursor::{Syntax, count_lines, line_length, whole_rows};
use super::skipping::Skipping;
use super::unwrapping::Unwrapping;
use crate::Setting;
use crate::bytes::stored::lock;
use crate::bytes::stream::{Bytes, Stream, read_some};
use crate::dialect::{Delimiter, Encoding};
use crate::error::{Error, Result};
use crate::limits;
use crate::lines::Lines;

/// Small enough to be parsed from the cache. It is also thousands of rows of an ordinary table, and
/// hundreds of a wide one, which is enough of a sample.
pub(crate) const CHUNK_BYTES: usize = 256 << 10;

/// Enough to keep many threads busy and to make a batch of four megabytes.
const CHUNKS_PER_BATCH: usize = 16;

/// The sample of a very wide table grows until it has this many lines that are no comments.
const SAMPLE_LINES: usize = 12;

pub(crate) struct Chunk {
    bytes: Vec<u8>,
    pub first_line: u64,
}

impl Chunk {
    pub fn text(&self) -> Result<&str> {
        as_text(&self.bytes, self.first_line)
    }

    /// The text, with a sign in place of bytes that are none.
    pub fn lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// Each line, with its end.
    pub fn lines(&self) -> Result<impl Iterator<Item = &str>> {
        let mut rest = self.text()?;
        Ok(std::iter::from_fn(move || {
            let line;
            (line, rest) = rest.split_at(line_length(rest.as_bytes()).unwrap_or(rest.len()));
            (!line.is_empty()).then_some(line)
        }))
    }
}

pub(crate) struct Chunks {
    /// UTF-8, with the skipped lines blank.
    input: Bytes,
    /// What `input` is made from. Skipped lines at the end leave some of it unread.
    stream: Shared,
    /// Read but not yet handed out. It starts with a row.
    buffer: Vec<u8>,
    /// The line on which `buffer` starts.
    pub line: u64,
    ended: bool,
    /// Whether rows are handed out as they arrive.
    pub eager: bool,
}

#[derive(Clone)]
struct Shared(Arc<Mutex<Stream>>);

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        lock(&self.0).read(buffer)
    }
}

impl Chunks {
    pub fn new(stream: Stream, encoding: Option<Encoding>, skipped: Lines) -> Self {
        let stream = Shared(Arc::new(Mutex::new(stream)));
        let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .encoding(encoding.map(|named| named.0).filter(|&named| named != encoding_rs::UTF_8))
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(stream.clone());
        let input = Box::new(Skipping::new(decoded, skipped));
        Self { input, stream, buffer: Vec::new(), line: 1, ended: false, eager: false }
    }

    /// Reads until the buffer has `size` bytes, or if eager, until more have arrived.
    fn read_up_to(&mut self, size: usize) -> Result<()> {
        let wanted = size.saturating_sub(self.buffer.len());
        if wanted == 0 || self.ended {
            return Ok(());
        }
        self.buffer.reserve(wanted);
        self.ended = if self.eager {
            !read_some(&mut self.input, wanted.min(CHUNK_BYTES), &mut self.buffer)?
        } else {
            self.input.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)? < wanted
        };
        if self.ended {
            lock(&self.stream.0).finish()?;
        }
        Ok(())
    }

    /// At least one row, and about `size` bytes of them, without consuming them. Empty at the end.
    fn peek_bytes(&mut self, mut size: usize, syntax: Option<Syntax>) -> Result<&[u8]> {
        if !self.eager {
            self.read_up_to(size)?;
        }
        while !self.ended || self.buffer.len() > size {
            match whole_rows(&self.buffer[..size.min(self.buffer.len())], syntax) {
                0 if self.buffer.len() < size => {}
                0 if size >= limits::LINE_BYTES => return Err(self.too_long()),
                0 => size = (2 * size).min(limits::LINE_BYTES),
                length => return Ok(&self.buffer[..length]),
            }
            self.read_up_to(size)?;
        }
        Ok(&self.buffer)
    }

    /// The first rows, without consuming them, and whether they are all that is left.
    pub fn sample(&mut self, syntax: Option<Syntax>) -> Result<(&str, bool)> {
        let (mut size, eager) = (CHUNK_BYTES, self.eager);
        let length = loop {
            let text = self.peek_bytes(size, syntax)?;
            let (length, enough) = (text.len(), is_enough(text, eager));
            let is_full = self.buffer.len().min(size) >= limits::LINE_BYTES;
            if enough || is_full || self.ends_after(length) {
                break length;
            }
            if self.buffer.len() >= size {
                // In small steps, since every cell of the sample is looked at many times.
                size = (size.max(length) / 4 * 5).min(limits::LINE_BYTES);
            }
            self.read_up_to(size)?;
        };
        Ok((as_text(&self.buffer[..length], self.line)?, self.ends_after(length)))
    }

    /// From here on, takes the quotes from around each line.
    pub fn unwrap_lines(&mut self) {
        let rest = std::mem::replace(&mut self.input, Box::new(io::empty()));
        let text = io::Cursor::new(std::mem::take(&mut self.buffer)).chain(rest);
        (self.input, self.ended) = (Box::new(Unwrapping(BufReader::new(text), false)), false);
    }

    fn ends_after(&self, length: usize) -> bool {
        self.ended && length == self.buffer.len()
    }

    pub fn take(&mut self, length: usize) -> Chunk {
        // Only the shorter part moves to new memory.
        let bytes = if 2 * length < self.buffer.len() {
            self.buffer.drain(..length).collect()
        } else {
            let rest = self.buffer.split_off(length);
            std::mem::replace(&mut self.buffer, rest)
        };
        let chunk = Chunk { bytes, first_line: self.line };
        self.line += count_lines(&chunk.bytes);
        chunk
    }

    pub fn next_line(&mut self) -> Result<Option<String>> {
        // Taking a line copies what follows it, so little is read ahead.
        let text = self.peek_bytes(256, None)?;
        let length = line_length(text).unwrap_or(text.len());
        Ok(Some(self.take(length).text()?.to_owned()).filter(|line| !line.is_empty()))
    }

    /// Enough chunks for a batch, or none at the end.
    pub fn next_batch(&mut self, syntax: Option<Syntax>) -> Result<Vec<Chunk>> {
        let (mut chunks, mut bytes) = (Vec::new(), 0);
        let enough = if self.eager { 1 } else { CHUNKS_PER_BATCH * CHUNK_BYTES };
        while bytes < enough
            && let length @ 1.. = self.peek_bytes(CHUNK_BYTES, syntax)?.len()
        {
            bytes += length;
            chunks.push(self.take(length));
        }
        Ok(chunks)
    }

    /// Consumes blank lines, and then one such as `sep=;`, with which Excel is told the delimiter.
    pub fn take_preamble(&mut self) -> Result<Option<Delimiter>> {
        loop {
            let text = self.peek_bytes(CHUNK_BYTES, None)?;
            if let blank @ 1.. = text.iter().take_while(|byte| b"\r\n".contains(byte)).count() {
                self.take(blank);
                continue;
            }
            let length = line_length(text).unwrap_or(text.len());
            let line = String::from_utf8_lossy(&text[..length.min(8)]).to_lowercase();
            let mark = line.trim_start_matches('"').strip_prefix("sep=");
            let hint = mark.and_then(|mark| mark.get(..1)?.parse().ok());
            if hint.is_some() {
                self.take(length);
            }
            return Ok(hint);
        }
    }

    fn too_long(&self) -> Error {
        let (line, limit) = (self.line, limits::LINE_BYTES >> 20);
        let error = Error::limit(format!("line {line} is over the limit of {limit} MiB"));
        if !self.buffer.contains(&b'"') {
            return error.on_line(line);
        }
        error.or("if it opens a quote by mistake", Setting::Quote.to("none")).on_line(line)
    }
}

/// Whether the `text` is sample enough. An `eager` reader needs a row of numbers under any header.
fn is_enough(mut text: &[u8], eager: bool) -> bool {
    let lines = std::iter::from_fn(|| text.split_off(..line_length(text)?));
    let mut lines = lines.filter(|line| !b"\r\n#%!@".contains(&line[0])).enumerate();
    let is_row = |index: usize, line: &[u8]| {
        let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && !b"eE".contains(byte);
        line.iter().any(u8::is_ascii_digit) && (index > 0 || !line.iter().any(is_letter))
    };
    lines.any(|(index, line)| index + 1 >= SAMPLE_LINES || (eager && is_row(index, line)))
}

fn as_text(bytes: &[u8], first_line: u64) -> Result<&str> {
    let refused = |at: usize, trouble: &str| {
        let line = first_line + count_lines(&bytes[..at]);
        Error::data(format!("line {line} {trouble}")).on_line(line)
    };
    if let Some(at) = memchr::memchr(0, bytes) {
        // In UTF-16, every other byte of a number is zero.
        let is_wide = bytes[at..].chunks(2).take(3).all(|pair| matches!(pair, [0] | [0, 1..0x80]));
        let error = refused(at, "holds a zero byte, so this is not text");
        return Err(if is_wide {
            let encoding = if at % 2 == 1 { "utf-16le" } else { "utf-16be" };
            error.or("for UTF-16", Setting::Encoding.to(encoding))
        } else {
            refused(at, "holds a zero byte, so this is not text; unpack it, or export it as CSV")
        });
    }
    std::str::from_utf8(bytes).map_err(|error| {
        let trouble = "is not UTF-8 text, and its bytes do not tell what it is. Excel saves latin1 in \
            Western Europe and the Americas, windows-1250 in Central Europe, windows-1251 for \
            Cyrillic and shift_jis in Japan; a wrong choice garbles the names";
        refused(error.valid_up_to(), trouble).or("to name the encoding", Setting::Encoding)
    })
}
