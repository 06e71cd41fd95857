//! Where the bytes of an output go.

use std::fs::{File, Permissions};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Debug)]
pub(crate) enum Sink {
    /// A temporary file, made by the first write with the `permissions` of the one it replaces.
    Staged { path: PathBuf, permissions: Option<Permissions>, file: Option<File> },
    /// A pipe or a device, which cannot be replaced.
    Device(File),
    /// `has_files` tells whether the run has files to finish even if nobody reads on.
    Stdout { has_files: Arc<AtomicBool> },
}

impl Sink {
    /// The open file, unless this is standard output.
    pub fn file(&mut self) -> io::Result<Option<&mut File>> {
        match self {
            Self::Staged { file: Some(file), .. } | Self::Device(file) => Ok(Some(file)),
            Self::Staged { path, permissions, file: unmade } => {
                let file = unmade.insert(File::create_new(path)?);
                permissions.take().map_or(Ok(()), |old| file.set_permissions(old))?;
                Ok(Some(file))
            }
            Self::Stdout { .. } => Ok(None),
        }
    }

    /// Waits until a file's bytes are on the disk.
    pub fn store(&mut self) -> io::Result<()> {
        let is_staged = matches!(self, Self::Staged { .. });
        self.file()?.filter(|_| is_staged).map_or(Ok(()), |file| file.sync_data())
    }

    fn outlives(&self, error: &io::Error) -> bool {
        error.kind() == io::ErrorKind::BrokenPipe
            && matches!(self, Self::Stdout { has_files } if has_files.load(Ordering::Relaxed))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match self.file()? {
            Some(file) => file.write(bytes),
            None => io::stdout().write(bytes),
        };
        written.or_else(|error| if self.outlives(&error) { Ok(bytes.len()) } else { Err(error) })
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed =
            if matches!(self, Self::Stdout { .. }) { io::stdout().flush() } else { Ok(()) };
        flushed.or_else(|error| if self.outlives(&error) { Ok(()) } else { Err(error) })
    }
}
