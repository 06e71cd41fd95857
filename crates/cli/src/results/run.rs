//! The beginning and the end of every command: its files, and what it prints.

use std::path::{Path, PathBuf};

use anyhow::Result;
use hotelling_io::{OutputFile, Outputs};

use crate::console;
use crate::explain::usage;

pub struct Run {
    outputs: Outputs,
    json: bool,
    written: Vec<String>,
}

impl Run {
    pub fn new<P: AsRef<Path>>(inputs: impl IntoIterator<Item = P>, json: bool) -> Self {
        Self { outputs: Outputs::new(inputs), json, written: Vec::new() }
    }

    pub fn create(&mut self, path: &Path) -> Result<OutputFile> {
        let file = self.outputs.create(path)?;
        if self.json && self.uses_stdout() {
            return Err(usage(
                "--json and an output of - cannot share standard output; name a file",
            ));
        }
        if ["xlsx", "xls", "gz", "zip", "parquet", "pdf"]
            .iter()
            .any(|name| file.has_extension(name))
        {
            console::warn(&[format!("{} will hold text, whatever its name says.", path.display())]);
        }
        if !file.is_stdout() {
            self.written.push(path.display().to_string());
        }
        Ok(file)
    }

    pub fn optional(&mut self, path: &Option<PathBuf>) -> Result<Option<OutputFile>> {
        path.as_deref().map(|path| self.create(path)).transpose()
    }

    pub fn create_folder(&mut self, path: &Path) -> Result<()> {
        Ok(self.outputs.create_folder(path)?)
    }

    pub fn uses_stdout(&self) -> bool {
        self.outputs.uses_stdout()
    }

    /// Commits the files, and then prints the JSON or the summary. If a file has taken standard
    /// output, the summary goes beside it.
    pub fn finish(
        self,
        json: impl FnOnce() -> serde_json::Value,
        summary: impl FnOnce() -> String,
    ) -> Result<()> {
        if self.json {
            self.outputs.commit()?;
            return console::print(&json().to_string());
        }
        self.finish_with_summary(summary())
    }

    pub fn finish_with_summary(self, mut summary: String) -> Result<()> {
        let uses_stdout = self.uses_stdout();
        self.outputs.commit()?;
        if !self.written.is_empty() {
            summary += &format!("\nWrote {}.", self.written.join(", "));
        }
        if uses_stdout {
            console::aside(&summary);
            return Ok(());
        }
        console::print(&summary)
    }
}
