//! Where bytes come from: a file, a pipe or memory, any of them gzipped.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::{Error, Result};
use crate::limits;

pub(crate) type Bytes = Box<dyn Read + Send>;

/// A named supply of bytes.
pub struct Source {
    name: String,
    origin: Origin,
    position: Arc<AtomicU64>,
}

enum Origin {
    File(Arc<File>),
    Memory(Arc<[u8]>),
    /// Can be read only once.
    Pipe(Option<Bytes>),
    /// Read from the copy as far as that goes, and then from the pipe.
    Copied(Tee),
}

/// One reading of a source, unpacked.
pub(crate) struct Stream {
    pub bytes: Bytes,
    /// The first bytes, which `bytes` will yield again.
    pub start: Vec<u8>,
    pub length: Option<u64>,
}

impl Source {
    /// Opens a file, or standard input if `path` is `-`.
    ///
    /// # Errors
    /// If the path cannot be opened or is a folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::reader("standard input", io::stdin()));
        }
        let name = path.display().to_string();
        let origin = open_path(path).map_err(|error| error.in_file(&name))?;
        Ok(Self::new(name, origin))
    }

    /// Bytes in memory. The name appears in messages.
    pub fn bytes(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self::new(name.into(), Origin::Memory(bytes.as_ref().into()))
    }

    /// A reader, good for one pass unless it is made [`rewindable`](Self::rewindable).
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self::new(name.into(), Origin::Pipe(Some(Box::new(reader))))
    }

    fn new(name: String, origin: Origin) -> Self {
        Self { name, origin, position: Arc::default() }
    }

    /// Allows several passes, by copying what is read from a pipe to a nameless temporary file.
    ///
    /// # Errors
    /// If that file cannot be made.
    pub fn rewindable(mut self) -> Result<Self> {
        if let Origin::Pipe(unread) = &mut self.origin
            && let Some(pipe) = unread.take()
        {
            let copy = tempfile::tempfile()
                .map_err(|error| Error::from(cannot_copy(error)).in_file(&self.name))?;
            self.origin =
                Origin::Copied(Tee { pipe: Arc::new(Mutex::new(pipe)), copy: Arc::new(copy) });
        }
        Ok(self)
    }

    /// What messages call this source.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size as stored, unless this is a pipe.
    pub fn size(&self) -> Option<u64> {
        match &self.origin {
            Origin::File(file) => file.metadata().ok().map(|metadata| metadata.len()),
            Origin::Memory(bytes) => Some(bytes.len() as u64),
            Origin::Pipe(_) | Origin::Copied(_) => None,
        }
    }

    /// The stored bytes that the current pass has read.
    pub(crate) fn position(&self) -> Arc<AtomicU64> {
        Arc::clone(&self.position)
    }

    /// Whether the content opens as a JSON object does. A pipe is used up by this.
    ///
    /// # Errors
    /// If the source cannot be read.
    pub fn is_json(&mut self) -> Result<bool> {
        let start = self.stream().map_err(|error| error.in_file(&self.name))?.start;
        let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start);
        Ok(text.trim_ascii_start().starts_with(b"{"))
    }

    /// The text of a model or a moments file.
    ///
    /// # Errors
    /// If the source cannot be read, is not text, or is over [`limits::JSON_BYTES`].
    pub fn read_json(&mut self) -> Result<String> {
        let read = self.stream().and_then(|stream| {
            let mut text = String::new();
            let bytes = stream.read_at_most(limits::JSON_BYTES)?;
            encoding_rs_io::DecodeReaderBytes::new(&bytes[..]).read_to_string(&mut text)?;
            Ok(text)
        });
        read.map_err(|error| error.in_file(&self.name))
    }

    /// Starts a pass from the first byte.
    pub(crate) fn stream(&mut self) -> Result<Stream> {
        let stored: Bytes = match &mut self.origin {
            Origin::File(file) => {
                file.rewind()?;
                Box::new(Arc::clone(file))
            }
            Origin::Copied(tee) => {
                tee.copy.rewind()?;
                Box::new(Arc::clone(&tee.copy).chain(tee.clone()))
            }
            Origin::Memory(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            Origin::Pipe(pipe) => {
                pipe.take().ok_or_else(|| Error::data("a pipe cannot be read twice"))?
            }
        };
        self.position.store(0, Ordering::Relaxed);
        let stream = Stream::new(Box::new(Counted(stored, self.position())), self.size())?;
        if stream.start.starts_with(&[0x1f, 0x8b]) {
            return Stream::new(Box::new(flate2::read::MultiGzDecoder::new(stream.bytes)), None);
        }
        Ok(stream)
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Source").field(&self.name).finish()
    }
}

fn open_path(path: &Path) -> Result<Origin> {
    if path.is_dir() {
        return Err(Error::data("this is a folder; name a file in it"));
    }
    let file = File::open(path)?;
    Ok(if file.metadata()?.is_file() {
        Origin::File(Arc::new(file))
    } else {
        Origin::Pipe(Some(Box::new(file)))
    })
}

impl Stream {
    fn new(mut bytes: Bytes, length: Option<u64>) -> Result<Self> {
        let mut start = Vec::new();
        bytes.by_ref().take(16).read_to_end(&mut start)?;
        let bytes = Box::new(Cursor::new(start.clone()).chain(bytes));
        Ok(Self { bytes, start, length })
    }

    pub fn read_at_most(self, limit: u64) -> Result<Vec<u8>> {
        let too_large =
            || Error::data(format!("the file is over the limit of {} MiB", limit >> 20));
        if self.length.is_some_and(|length| length > limit) {
            return Err(too_large());
        }
        let mut all = Vec::new();
        if self.bytes.take(limit + 1).read_to_end(&mut all)? as u64 > limit {
            return Err(too_large());
        }
        Ok(all)
    }
}

struct Counted(Bytes, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

/// A pipe that leaves a copy of what is read from it.
#[derive(Clone)]
struct Tee {
    pipe: Arc<Mutex<Bytes>>,
    copy: Arc<File>,
}

impl Read for Tee {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut pipe = self.pipe.lock().unwrap_or_else(PoisonError::into_inner);
        let count = pipe.read(buffer)?;
        if count == 0 && !buffer.is_empty() {
            // A terminal would wait for a second end of input.
            *pipe = Box::new(io::empty());
        }
        self.copy.write_all(&buffer[..count]).map_err(cannot_copy)?;
        Ok(count)
    }
}

fn cannot_copy(error: io::Error) -> io::Error {
    io::Error::other(format!("cannot keep a temporary copy for a second pass: {error}"))
}
