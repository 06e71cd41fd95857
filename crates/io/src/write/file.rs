//! One output while it is being written. A name that ends in `.gz` has it gzipped.

use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::sink::Sink;
use crate::bytes::stored::lock;
use crate::error::{Error, Result};

/// An output that is being written. A [`TableWriter`](crate::TableWriter) or
/// [`finish_with`](Self::finish_with) completes it.
#[derive(Debug)]
pub struct OutputFile {
    name: String,
    sink: BufWriter<Sink>,
    /// What it has packed is moved on to the sink after each write.
    gzip: Option<GzEncoder<Vec<u8>>>,
}

/// The bytes of an output that is kept in memory.
#[derive(Debug, Clone)]
pub struct Buffer(Arc<Mutex<Vec<u8>>>);

impl Buffer {
    /// Takes what has been written.
    pub fn take(&self) -> Vec<u8> {
        std::mem::take(&mut lock(&self.0))
    }
}

fn packer() -> GzEncoder<Vec<u8>> {
    GzEncoder::new(Vec::new(), Compression::default())
}

impl OutputFile {
    pub(super) fn new(name: String, sink: Sink) -> Self {
        let is_packed = name.to_ascii_lowercase().ends_with(".gz");
        Self { name, sink: BufWriter::with_capacity(1 << 16, sink), gzip: is_packed.then(packer) }
    }

    /// An output that goes into memory. Its `name` chooses the format, as that of a file does.
    pub fn in_memory(name: impl Into<String>) -> (Self, Buffer) {
        let bytes = Arc::default();
        (Self::new(name.into(), Sink::Memory(Arc::clone(&bytes))), Buffer(bytes))
    }

    /// Whether this is standard output.
    pub fn is_stdout(&self) -> bool {
        matches!(self.sink.get_ref(), Sink::Stdout(_))
    }

    /// Whether the name ends in a dot and `extension`, in any case, before any `.gz`.
    pub fn has_extension(&self, extension: &str) -> bool {
        let name = &self.name[..self.name.len() - self.gzip.as_ref().map_or(0, |_| ".gz".len())];
        Path::new(name).extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.gzip {
            Some(gzip) => gzip
                .write_all(bytes)
                .and_then(|()| self.sink.write_all(&std::mem::take(gzip.get_mut()))),
            None => self.sink.write_all(bytes),
        };
        written.map_err(|error| self.failed(error))
    }

    /// Ends a gzip's member, so that all that has been written can be read.
    pub(super) fn flush(&mut self) -> Result<()> {
        let end = self.gzip.as_mut().map(|gzip| std::mem::replace(gzip, packer()).finish());
        let end = end.transpose()?.unwrap_or_default();
        self.sink.write_all(&end).and_then(|()| self.sink.flush()).map_err(|it| self.failed(it))
    }

    /// Passes on what has been written. A file gets its name now, and keeps that whatever follows.
    pub(super) fn publish(&mut self) -> Result<()> {
        self.flush()?;
        let Sink::Draft(draft) = self.sink.get_ref() else { return Ok(()) };
        lock(draft).publish().map_err(|error| self.failed(error))
    }

    /// Writes the first bytes, or writes them again, unless this is a gzip or no file.
    pub(super) fn write_start(&mut self, bytes: &[u8]) -> Result<bool> {
        self.sink.flush().map_err(|error| self.failed(error))?;
        let (Sink::Draft(draft), None) = (self.sink.get_ref(), &self.gzip) else {
            return Ok(false);
        };
        let file = &mut lock(draft).file;
        let written = file.rewind().and_then(|()| file.write_all(bytes));
        written.and_then(|()| file.seek(io::SeekFrom::End(0))).map_err(|it| self.failed(it))?;
        Ok(true)
    }

    /// Writes the whole content and finishes.
    ///
    /// # Errors
    /// If the disk is full or a pipe is closed.
    pub fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.write(bytes)?;
        self.flush()
    }

    pub(super) fn failed(&self, error: io::Error) -> Error {
        Error::from(error).in_file(&self.name)
    }
}
