//! One output while it is being written. A name that ends in `.gz` has it gzipped.

use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::bytes::stored::lock;
use crate::error::{Error, Result};

/// Where the bytes of an output go.
pub trait Sink: Write + Send + Sync + std::fmt::Debug {
    /// Writes the first bytes, or writes them again. Later ones still go to the end.
    ///
    /// # Errors
    /// If this is a pipe, or the disk is full.
    fn write_start(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Lets readers see the output from now on, if they would otherwise have to wait for its end.
    ///
    /// # Errors
    /// If the system refuses.
    fn publish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Sink for std::fs::File {
    fn write_start(&mut self, bytes: &[u8]) -> io::Result<()> {
        let unfit = |_| io::Error::other("a .npy needs a file, since its header counts the rows");
        self.rewind().map_err(unfit)?;
        self.write_all(bytes).and_then(|()| self.seek(SeekFrom::End(0)).map(drop))
    }
}

/// The bytes of an output that is kept in memory.
#[derive(Debug, Clone, Default)]
pub struct Buffer(Arc<Mutex<Vec<u8>>>);

impl Buffer {
    /// Takes what has been written.
    pub fn take(&self) -> Vec<u8> {
        std::mem::take(&mut lock(&self.0))
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Sink for Buffer {
    fn write_start(&mut self, bytes: &[u8]) -> io::Result<()> {
        io::Cursor::new(&mut *lock(&self.0)).write_all(bytes)
    }
}

/// An output that is being written. A [`TableWriter`](crate::TableWriter) or
/// [`finish_with`](Self::finish_with) completes it.
#[derive(Debug)]
pub struct OutputFile {
    name: String,
    sink: BufWriter<Box<dyn Sink>>,
    is_packed: bool,
    /// The gzip's current member. What it has packed is moved on to the sink after each write.
    member: Option<GzEncoder<Vec<u8>>>,
}

impl OutputFile {
    /// The `name` chooses the format, and appears in messages.
    pub fn new(name: String, sink: impl Sink + 'static) -> Self {
        let is_packed = name.to_ascii_lowercase().ends_with(".gz");
        Self {
            name,
            sink: BufWriter::with_capacity(1 << 16, Box::new(sink)),
            is_packed,
            member: None,
        }
    }

    /// An output that goes into memory.
    pub fn in_memory(name: impl Into<String>) -> (Self, Buffer) {
        let buffer = Buffer::default();
        (Self::new(name.into(), buffer.clone()), buffer)
    }

    /// Whether the name ends in a dot and `extension`, in any case, before any `.gz`.
    pub fn has_extension(&self, extension: &str) -> bool {
        let name = &self.name[..self.name.len() - if self.is_packed { ".gz".len() } else { 0 }];
        Path::new(name).extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
    }

    /// Writes the whole content.
    ///
    /// # Errors
    /// If the disk is full or a pipe is closed.
    pub fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.write(bytes).and_then(|()| self.flush())
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if !self.is_packed {
            return self.sink.write_all(bytes).map_err(|error| self.failed(error));
        }
        let member =
            self.member.get_or_insert_with(|| GzEncoder::new(Vec::new(), Compression::default()));
        member.write_all(bytes)?;
        self.sink.write_all(&std::mem::take(member.get_mut())).map_err(|error| self.failed(error))
    }

    /// Ends a gzip's member too, so that all that has been written can be read.
    pub(super) fn flush(&mut self) -> Result<()> {
        let end = self.member.take().map(GzEncoder::finish).transpose()?.unwrap_or_default();
        self.sink.write_all(&end).and_then(|()| self.sink.flush()).map_err(|it| self.failed(it))
    }

    pub(super) fn publish(&mut self) -> Result<()> {
        self.sink.get_mut().publish().map_err(|error| self.failed(error))
    }

    /// In a gzip the first bytes are a member of their own, left unpacked to keep its length.
    pub(super) fn write_start(&mut self, bytes: &[u8]) -> Result<()> {
        let mut start = bytes.to_vec();
        if self.is_packed {
            let mut member = GzEncoder::new(Vec::new(), Compression::none());
            start = member.write_all(bytes).and_then(|()| member.finish())?;
        }
        self.sink.get_mut().write_start(&start).map_err(|error| self.failed(error))
    }

    fn failed(&self, error: io::Error) -> Error {
        Error::from(error).in_file(&self.name)
    }
}
