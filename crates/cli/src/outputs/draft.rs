//! A file that has no name while it is written, so that nothing of it is left if the program ends.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hotelling_io::Sink;
use tempfile::TempPath;

#[derive(Debug)]
pub struct Draft {
    file: File,
    pub destination: PathBuf,
    is_named: bool,
}

impl Draft {
    /// Starts a file on the disk of an absolute `destination`, whose folder need not exist yet.
    pub fn new(destination: PathBuf) -> io::Result<Self> {
        let folder = destination.ancestors().skip(1).find(|folder| folder.exists());
        let file = tempfile::tempfile_in(folder.ok_or(io::ErrorKind::NotFound)?)?;
        Ok(Self { file, destination, is_named: false })
    }

    /// Stores the file under a temporary name beside its destination, unless it has had one.
    /// Only the renaming is then left, which needs no room on the disk.
    pub fn stage(&mut self) -> io::Result<Option<TempPath>> {
        if std::mem::replace(&mut self.is_named, true) {
            return self.file.sync_data().and(Ok(None));
        }
        let folder = self.destination.parent().unwrap_or(&self.destination);
        fs::create_dir_all(folder)?;
        let make = |path: &Path| match link(&self.file, path) {
            Ok(()) => Ok(None),
            Err(_) => File::create_new(path).map(Some),
        };
        let made = tempfile::Builder::new().prefix(".hotelling-").make_in(folder, make)?;
        let (copy, path) = made.into_parts();
        if let Ok(old) = fs::metadata(&self.destination) {
            fs::set_permissions(&path, old.permissions())?;
        }
        if let Some(copy) = copy {
            let mut nameless = std::mem::replace(&mut self.file, copy);
            nameless.rewind().and_then(|()| io::copy(&mut nameless, &mut self.file))?;
        }
        self.file.sync_data().and(Ok(Some(path)))
    }
}

/// A job writes the draft, and the run gives it its name afterwards.
#[derive(Debug, Clone)]
pub struct Shared(Arc<Mutex<Draft>>);

impl Shared {
    pub fn new(draft: Draft) -> Self {
        Self(Arc::new(Mutex::new(draft)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Draft> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock().file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Sink for Shared {
    fn write_start(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.lock().file.write_start(bytes)
    }

    fn publish(&mut self) -> io::Result<()> {
        let mut draft = self.lock();
        let staged = if draft.is_named { None } else { draft.stage()? };
        staged.map_or(Ok(()), |path| Ok(path.persist(&draft.destination)?))
    }
}

/// Most of Linux's file systems can name an open file. Elsewhere it has to be copied.
#[cfg(target_os = "linux")]
fn link(file: &File, path: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let open = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    Ok(linkat(CWD, open, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[test]
fn a_file_that_cannot_be_named_is_copied_and_written_on() {
    let folder = tempfile::tempdir().unwrap();
    // No system names a file again that has lost its name.
    let file = tempfile::NamedTempFile::new_in(&folder).unwrap().into_file();
    let destination = folder.path().join("new/z.csv");
    let mut draft = Shared::new(Draft { file, destination: destination.clone(), is_named: false });
    draft.write_all(b"first,").and_then(|()| draft.publish()).unwrap();
    draft.write_all(b"second").unwrap();
    assert_eq!(fs::read_to_string(&destination).unwrap(), "first,second");
    assert_eq!(fs::read_dir(destination.parent().unwrap()).unwrap().count(), 1);
}
