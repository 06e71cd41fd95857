//! Files that appear whole or not at all, and never in place of an input.

mod draft;
mod endings;
mod signals;
mod stdout;

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hotelling_analysis::{Error, Result};
use hotelling_io::{OutputFile, Source};

use draft::{Draft, Shared};
pub use endings::{Content, image_format};
use stdout::Stdout;

/// The outputs of one run. Until [`commit`](Self::commit) they leave no trace, however it ends.
#[derive(Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    /// Each with its path as it was given.
    drafts: Vec<(PathBuf, Shared)>,
    /// Those that are made along with their first file.
    folders: Vec<PathBuf>,
    stale: Vec<PathBuf>,
    uses_stdout: bool,
    has_files: Arc<AtomicBool>,
}

impl Outputs {
    /// Adds an input, which no later output may replace.
    pub fn protect(&mut self, input: &Path) {
        // The shell may have connected a file to standard input.
        let path = if input == "-" { Path::new("/dev/stdin") } else { input };
        let files = Source::files_in(path).into_iter().chain([path.into()]);
        self.inputs.extend(files.flat_map(fs::canonicalize).filter(|path| path.is_file()));
    }

    /// Allows outputs in a folder that may not exist yet, if files can be made there.
    pub fn allow_folder(&mut self, path: &Path) -> Result<()> {
        self.has_files.store(true, Ordering::Relaxed);
        let tried = resolve(path).and_then(|folder| Draft::new(folder.join("_")).and(Ok(folder)));
        self.folders.push(tried.map_err(|error| failed(path, error))?);
        Ok(())
    }

    /// Opens an output, or standard output if `path` is `-`.
    pub fn create(&mut self, path: &Path, content: Content) -> Result<OutputFile> {
        content.check(path)?;
        let is_stdout = path == "-" || path == "/dev/stdout";
        let name = if is_stdout { "standard output".into() } else { path.display().to_string() };
        let real = resolve(if is_stdout { Path::new("/dev/stdout") } else { path });
        let (real, old) = (real.map_err(|error| failed(path, error))?, fs::metadata(path).ok());
        let is_allowed = |folder: &Path| self.folders.iter().any(|it| it.starts_with(folder));
        let is_taken = self.drafts.iter().any(|(_, draft)| draft.lock().destination == real);
        let refuse = |why| Err(Error::Usage(format!("{name}: {why}").into()));
        match old {
            _ if self.inputs.contains(&real) => {
                refuse("this is an input and will not be overwritten; choose another name")
            }
            _ if is_taken || (is_stdout && self.uses_stdout) => {
                refuse("two outputs have this name")
            }
            _ if is_stdout => {
                self.uses_stdout = true;
                Ok(OutputFile::new(name, Stdout { has_files: Arc::clone(&self.has_files) }))
            }
            _ if path.is_dir() || name.ends_with(std::path::is_separator) || is_allowed(&real) => {
                refuse("this is a folder; name a file in it")
            }
            // A pipe or a device cannot be replaced.
            Some(old) if !old.is_file() => {
                let device = File::options().write(true).open(path);
                Ok(OutputFile::new(name, device.map_err(|error| failed(path, error))?))
            }
            Some(old) if old.permissions().readonly() => Err(failed(path, "the file is read-only")),
            _ if real.parent().is_some_and(|folder| !folder.exists() && !is_allowed(folder)) => {
                Err(failed(path, "its folder does not exist"))
            }
            _ => {
                let draft = Shared::new(Draft::new(real).map_err(|error| failed(path, error))?);
                self.drafts.push((path.into(), draft.clone()));
                self.has_files.store(true, Ordering::Relaxed);
                Ok(OutputFile::new(name, draft))
            }
        }
    }

    /// Has a file of an earlier run removed, if this one succeeds.
    pub fn remove(&mut self, path: PathBuf) {
        self.stale.push(path);
    }

    pub fn uses_stdout(&self) -> bool {
        self.uses_stdout
    }

    /// Gives every file its name, and tells in sentences what was written and removed.
    pub fn commit(self) -> Result<Vec<String>> {
        if !self.drafts.is_empty() {
            signals::uninterrupted(|| self.replace_files())?;
        }
        let written = self.drafts.into_iter().map(|(path, _)| path).collect();
        let sentence = |(done, paths): (&str, Vec<PathBuf>)| {
            let names = Vec::from_iter(paths.iter().map(|path| path.to_string_lossy()));
            (!names.is_empty()).then(|| format!("{done} {}.", names.join(", ")))
        };
        let lists = [("Wrote", written), ("Removed the older", self.stale)];
        Ok(lists.into_iter().filter_map(sentence).collect())
    }

    /// No older file is touched until all the new ones are on the disk.
    fn replace_files(&self) -> Result<()> {
        let mut staged = Vec::new();
        for (path, draft) in &self.drafts {
            let temporary = draft.lock().stage().map_err(|error| failed(path, error))?;
            staged.extend(temporary.map(|temporary| (temporary, path, draft)));
        }
        for (temporary, path, draft) in staged {
            temporary.persist(&draft.lock().destination).map_err(|it| failed(path, it.error))?;
        }
        self.stale.iter().try_for_each(|path| fs::remove_file(path).map_err(|it| failed(path, it)))
    }
}

fn failed(path: &Path, why: impl Display) -> Error {
    Error::Data(format!("{}: {why}", path.display()).into())
}

/// The path without links or dots, though its last parts need not exist.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|error| {
        let absolute = std::path::absolute(path)?;
        let (folder, name) = absolute.parent().zip(absolute.file_name()).ok_or(error)?;
        Ok(resolve(folder)?.join(name))
    })
}
