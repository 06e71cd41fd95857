//! Bytes that can be read in any order, as zip and Parquet files must be.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// The length, and the time of the last change if the system knows it.
pub(super) type Stamp = (u64, Option<SystemTime>);

pub(super) fn stamp(file: Metadata) -> Stamp {
    (file.len(), file.modified().ok())
}

#[derive(Clone)]
pub(super) enum Storage {
    File(Arc<Mutex<File>>),
    Memory(Arc<Vec<u8>>),
}

impl Storage {
    pub fn stamp(&self) -> io::Result<Stamp> {
        match self {
            Self::File(file) => lock(file).metadata().map(stamp),
            Self::Memory(bytes) => Ok((bytes.len() as u64, None)),
        }
    }
}

/// A reader with a position of its own, so that its clones can read side by side.
#[derive(Clone)]
pub(crate) struct Stored {
    storage: Storage,
    position: u64,
    pub length: u64,
    /// The bytes that this reader and its clones have read.
    count: Arc<AtomicU64>,
}

impl Stored {
    pub(super) fn new(storage: Storage, count: Arc<AtomicU64>) -> io::Result<Self> {
        Ok(Self { length: storage.stamp()?.0, storage, position: 0, count })
    }

    /// Another reader, which starts at `position`.
    pub fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }
}

impl Read for Stored {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match &self.storage {
            Storage::File(file) => {
                let mut file = lock(file);
                file.seek(SeekFrom::Start(self.position))?;
                file.read(buffer)?
            }
            Storage::Memory(bytes) => {
                (&bytes[self.position.min(self.length) as usize..]).read(buffer)?
            }
        };
        self.position += count as u64;
        self.count.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for Stored {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.length.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A reader that panicked has left nothing half done that the next could see.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
