//! Files that appear whole or not at all, and never in place of an input.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::draft::Draft;
use super::file::OutputFile;
use super::sink::Sink;
use crate::bytes::folder::Folder;
use crate::bytes::stored::lock;
use crate::error::{Error, Result};

/// The outputs of one run. Until [`commit`](Self::commit) they leave no trace, however it ends.
#[derive(Debug, Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    drafts: Vec<Arc<Mutex<Draft>>>,
    /// Those that are made along with their first file.
    folders: Vec<PathBuf>,
    uses_stdout: bool,
    has_files: Arc<AtomicBool>,
}

impl Outputs {
    /// Adds an input, which no later output may replace.
    pub fn protect(&mut self, input: &Path) {
        // The shell may have connected a file to standard input.
        let path = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
        let files = Folder::read(path).unwrap_or_default().files.into_iter().chain([path.into()]);
        self.inputs.extend(files.flat_map(fs::canonicalize));
    }

    /// Opens an output, or standard output if `path` is `-`.
    ///
    /// # Errors
    /// If `path` is an input or another output, or cannot be written.
    pub fn create(&mut self, path: &Path) -> Result<OutputFile> {
        let name = if path == "-" { "standard output".into() } else { path.display().to_string() };
        let sink = self.open(path).map_err(|error| error.in_file(&name))?;
        Ok(OutputFile::new(name, sink))
    }

    /// Allows outputs in a folder that may not exist yet.
    ///
    /// # Errors
    /// If no file can be made there.
    pub fn allow_folder(&mut self, path: &Path) -> Result<()> {
        self.has_files.store(true, Ordering::Relaxed);
        let tried = resolve(path).and_then(|folder| Draft::new(folder.join("_")).and(Ok(folder)));
        self.folders.push(tried.map_err(|error| failed(path, error))?);
        Ok(())
    }

    fn open(&mut self, path: &Path) -> Result<Sink> {
        let is_stdout = path == "-" || path == "/dev/stdout";
        let path = if is_stdout { Path::new("/dev/stdout") } else { path };
        let (destination, old) = (resolve(path)?, fs::metadata(path).ok());
        let folder = destination.parent().unwrap_or(&destination);
        let is_taken = self.drafts.iter().any(|draft| lock(draft).destination == destination);
        match old {
            Some(old) if old.is_file() && self.inputs.contains(&destination) => Err(Error::usage(
                "this is an input and will not be overwritten; choose another name",
            )),
            _ if is_taken || (is_stdout && self.uses_stdout) => {
                Err(Error::usage("two outputs have this name"))
            }
            _ if is_stdout => {
                self.uses_stdout = true;
                Ok(Sink::Stdout(Arc::clone(&self.has_files)))
            }
            _ if path.is_dir() || self.folders.iter().any(|it| it.starts_with(&destination)) => {
                Err(Error::usage("this is a folder; name a file in it"))
            }
            Some(old) if !old.is_file() => {
                Ok(Sink::Device(File::options().write(true).open(path)?))
            }
            Some(old) if old.permissions().readonly() => Err(Error::data("the file is read-only")),
            _ if !folder.exists() && !self.folders.iter().any(|it| it.starts_with(folder)) => {
                Err(Error::data("its folder does not exist"))
            }
            _ => {
                let draft = Arc::new(Mutex::new(Draft::new(destination)?));
                self.drafts.push(Arc::clone(&draft));
                self.has_files.store(true, Ordering::Relaxed);
                Ok(Sink::Draft(draft))
            }
        }
    }

    /// Whether an output goes to standard output.
    pub fn uses_stdout(&self) -> bool {
        self.uses_stdout
    }

    /// Gives every finished file its name. No older file is replaced until all are on the disk.
    ///
    /// # Errors
    /// If the disk is full, or a file cannot be renamed.
    pub fn commit(self) -> Result<()> {
        let mut staged = Vec::new();
        for mut draft in self.drafts.iter().map(|draft| lock(draft)) {
            let temporary = draft.stage().map_err(|error| failed(&draft.destination, error))?;
            staged.extend(temporary.zip(Some(draft.destination.clone())));
        }
        staged.into_iter().try_for_each(|(temporary, path)| {
            temporary.persist(&path).map_err(|failure| failed(&path, failure.error))
        })
    }
}

fn failed(path: &Path, error: io::Error) -> Error {
    Error::from(error).in_file(&path.display().to_string())
}

/// The path without links or dots, though its last parts need not exist.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|error| {
        let absolute = std::path::absolute(path)?;
        let (folder, name) = absolute.parent().zip(absolute.file_name()).ok_or(error)?;
        Ok(resolve(folder)?.join(name))
    })
}
