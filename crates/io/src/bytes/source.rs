//! Where bytes come from: a file, a pipe or memory, or a folder of such.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use crc32fast::Hasher;

use super::folder::Folder;
use super::stored::{Stamp, Storage, Stored, lock, stamp};
use super::stream::{Bytes, Stream};
use crate::error::{Error, Result};
use crate::limits;
use crate::message::without_controls;

/// A named supply of bytes.
pub struct Source {
    name: String,
    origin: Origin,
    /// The stored bytes that the current pass has read, and their checksum.
    position: Arc<AtomicU64>,
    checksum: Arc<Mutex<Hasher>>,
    /// The names of the cells and of the genes, if this is the matrix of a folder.
    pub(crate) companions: Option<Box<[Source; 2]>>,
    /// All the files, if this is the first of a folder of Parquet files.
    pub(crate) folder: Option<Folder>,
}

enum Origin {
    Stored(Storage),
    /// Can be read only once.
    Pipe(Option<Bytes>),
    /// Read from the copy as far as that goes, and then from the pipe.
    Copied(Tee),
}

/// What tells whether two passes have read the same file.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    checksum: u32,
    stamps: Vec<Option<Stamp>>,
}

impl Source {
    /// Opens a file, a folder from 10x Genomics or of Parquet files, or standard input if `path` is `-`.
    ///
    /// # Errors
    /// If the path cannot be opened, or is a folder of another kind.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::reader("standard input", io::stdin()));
        }
        let name = path.display().to_string();
        let opened = if path.is_dir() { open_folder(path) } else { open_file(path) };
        let opened = opened.map_err(|error| error.in_file(&name))?;
        Ok(Self { name: without_controls(&name), ..opened })
    }

    /// The files that opening a folder would read, or none if `path` is no such folder.
    pub fn files_in(path: &Path) -> Vec<PathBuf> {
        Folder::read(path).map(|folder| folder.files).unwrap_or_default()
    }

    /// Bytes in memory. The name appears in messages.
    pub fn bytes(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        let storage = Storage::Memory(Arc::new(bytes.as_ref().to_vec()));
        Self::new(&name.into(), Origin::Stored(storage))
    }

    /// A reader, good for one pass unless it is made [`rewindable`](Self::rewindable).
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self::new(&name.into(), Origin::Pipe(Some(Box::new(reader))))
    }

    fn new(name: &str, origin: Origin) -> Self {
        let (position, checksum, companions, folder) = Default::default();
        Self { name: without_controls(name), origin, position, checksum, companions, folder }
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

    pub(crate) fn can_rewind(&self) -> bool {
        !matches!(self.origin, Origin::Pipe(_))
    }

    /// What messages call this source. It has no control characters.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size as stored, unless this is a pipe.
    pub fn size(&self) -> Option<u64> {
        self.stamps().into_iter().map(|stamp| stamp.map(|(length, _)| length)).sum()
    }

    /// The stored bytes that the current pass has read.
    pub(crate) fn position(&self) -> u64 {
        self.position.load(Ordering::Relaxed)
    }

    /// What tells the same, on any thread.
    pub(crate) fn meter(&self) -> impl Fn() -> u64 + use<> {
        let position = Arc::clone(&self.position);
        move || position.load(Ordering::Relaxed)
    }

    fn stamps(&self) -> Vec<Option<Stamp>> {
        let of_part = |path| fs::metadata(path).map(stamp).ok();
        match (&self.folder, &self.origin) {
            (Some(folder), _) => folder.files.iter().map(of_part).collect(),
            (None, Origin::Stored(storage)) => vec![storage.stamp().ok()],
            (None, Origin::Pipe(_) | Origin::Copied(_)) => vec![None],
        }
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint { checksum: lock(&self.checksum).clone().finalize(), stamps: self.stamps() }
    }

    /// Whether the content may be a model or moments: a JSON object that names this program.
    /// A pipe is used up by this.
    ///
    /// # Errors
    /// If the source cannot be read.
    pub fn is_saved_file(&mut self) -> Result<bool> {
        let stream = self.stream().map_err(|error| error.in_file(&self.name))?;
        let text = stream.start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&stream.start);
        // The length that opens a safetensors file may have the byte of a brace.
        if !text.trim_ascii_start().starts_with(b"{") || text.contains(&0) {
            return Ok(false);
        }
        // A fault in reading is left for the reader of JSON to report.
        let mut strings = BufReader::new(stream.take(limits::JSON_BYTES)).split(b'"');
        Ok(strings.any(|text| text.map_or(true, |text| text.starts_with(b"hotelling"))))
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
        let bytes: Bytes = match &mut self.origin {
            Origin::Stored(storage) => Box::new(Stored::new(storage.clone(), Arc::default())?),
            Origin::Copied(tee) => {
                tee.copy.rewind()?;
                Box::new(Arc::clone(&tee.copy).chain(tee.clone()))
            }
            Origin::Pipe(pipe) => {
                pipe.take().ok_or_else(|| Error::data("a pipe cannot be read twice"))?
            }
        };
        (self.position, self.checksum) = Default::default();
        let (position, checksum) = (Arc::clone(&self.position), Arc::clone(&self.checksum));
        Stream::new(Box::new(Metered { bytes, position, checksum }), self.size())?.gunzipped()
    }

    /// The bytes of an unread `stream` of this source, for reading in any order.
    pub(crate) fn stored(&self, stream: Stream) -> Result<Stored> {
        let storage = match &self.origin {
            Origin::Stored(storage) if !stream.packed => storage.clone(),
            _ => Storage::Memory(Arc::new(stream.read_at_most(limits::PIPED_ARCHIVE_BYTES)?)),
        };
        Ok(Stored::new(storage, Arc::clone(&self.position))?)
    }

    /// The files of the folder, or else this one, of which `stream` is unread.
    #[cfg(feature = "parquet")]
    pub(crate) fn parts(&self, stream: Stream) -> Result<Vec<Part>> {
        let Some(Folder { root, files, .. }) = &self.folder else {
            let (name, stored) = (self.name.clone(), self.stored(stream)?);
            let open = Box::new(move || Ok(stored.clone()));
            return Ok(vec![Part { name, partition: String::new(), open }]);
        };
        let part = |(path, first): (&PathBuf, Option<Stamp>)| {
            let folders = path.strip_prefix(root).ok().and_then(Path::parent).into_iter().flatten();
            let keys = folders.map(|name| name.to_string_lossy()).filter(|name| name.contains('='));
            let (partition, name) = (Vec::from_iter(keys).join("/"), path.display().to_string());
            let (path, position) = (path.clone(), Arc::clone(&self.position));
            let open = Box::new(move || {
                let mut part = Self::open(&path)?;
                if part.stamps() != [first] {
                    return Err(Error::data("a part changed while it was being read; run again"));
                }
                let stream = part.stream()?;
                Self { position: Arc::clone(&position), ..part }.stored(stream)
            });
            Part { name, partition, open }
        };
        Ok(files.iter().zip(self.stamps()).map(part).collect())
    }
}

/// One file of a table, which is closed until it is needed.
#[cfg(feature = "parquet")]
pub(crate) struct Part {
    pub name: String,
    /// The folders such as `year=2024` in which it lies.
    pub partition: String,
    pub open: Box<dyn Fn() -> Result<Stored> + Send + Sync>,
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Source").field(&self.name).finish()
    }
}

fn open_file(path: &Path) -> Result<Source> {
    let file = File::open(path)?;
    if !file.metadata()?.is_file() {
        return Ok(Source::reader("", file));
    }
    Ok(Source::new("", Origin::Stored(Storage::File(Arc::new(Mutex::new(file))))))
}

fn open_folder(path: &Path) -> Result<Source> {
    let folder = Folder::read(path)?;
    let first = Source::open(&folder.files[0])?;
    if !folder.is_ten_x {
        return Ok(Source { folder: Some(folder), ..first });
    }
    let names = [Source::open(&folder.files[1])?, Source::open(&folder.files[2])?];
    Ok(Source { companions: Some(Box::new(names)), ..first })
}

struct Metered {
    bytes: Bytes,
    position: Arc<AtomicU64>,
    checksum: Arc<Mutex<Hasher>>,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.position.fetch_add(count as u64, Ordering::Relaxed);
        lock(&self.checksum).update(&buffer[..count]);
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
        let mut pipe = lock(&self.pipe);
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
