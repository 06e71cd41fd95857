//! The beginning and the end of every command: its files, and what it prints.

use std::path::{Path, PathBuf};

use hotelling_analysis::{Error, Result};
use hotelling_io::{LabelSheet, OutputFile, Source};
use hotelling_report::Report;

use crate::args::TableArgs;
use crate::outputs::{Content, Outputs};
use crate::{console, flags};

#[derive(Default)]
pub struct Run {
    outputs: Outputs,
    json: bool,
}

impl Run {
    pub fn new<P: AsRef<Path>>(inputs: impl IntoIterator<Item = P>, json: bool) -> Self {
        let mut run = Self { json, ..Self::default() };
        inputs.into_iter().for_each(|input| run.outputs.protect(input.as_ref()));
        run
    }

    /// Reads the file of `--labels`, which is one more input. It comes before the outputs.
    pub fn labels(&mut self, table: &TableArgs) -> Result<Option<LabelSheet>> {
        let Some(path) = &table.labels else { return Ok(None) };
        self.outputs.protect(path);
        Ok(Some(LabelSheet::read(Source::open(path)?, table.format.encoding)?))
    }

    pub fn create(&mut self, path: &Path, content: Content) -> Result<OutputFile> {
        let file = self.outputs.create(path, content)?;
        if self.json && self.uses_stdout() {
            let fault = "--json and an output of - cannot share standard output; name a file";
            return Err(Error::Usage(fault.into()));
        }
        Ok(file)
    }

    pub fn optional(
        &mut self,
        path: &Option<PathBuf>,
        content: Content,
    ) -> Result<Option<OutputFile>> {
        path.as_deref().map(|path| self.create(path, content)).transpose()
    }

    pub fn allow_folder(&mut self, path: &Path) -> Result<()> {
        self.outputs.allow_folder(path)
    }

    /// Has a file of an earlier run removed, if this one succeeds.
    pub fn remove(&mut self, path: PathBuf) {
        self.outputs.remove(path);
    }

    pub fn uses_stdout(&self) -> bool {
        self.outputs.uses_stdout()
    }

    /// Prints the JSON or the summary. If a file has taken standard output, it goes beside that.
    pub fn finish(self, report: &dyn Report) -> Result<()> {
        let mut text = if self.json {
            report.to_json(&flags::flag).to_string()
        } else {
            flags::worded(&report.summary())
        };
        let uses_stdout = self.uses_stdout();
        for sentence in self.outputs.commit()?.iter().filter(|_| !self.json) {
            text += &format!("\n{}", console::one_line(sentence));
        }
        let printed = if self.json {
            console::print_json(&text)
        } else if uses_stdout {
            console::aside(&text);
            Ok(())
        } else {
            console::print(&text)
        };
        report.warnings().iter().for_each(|warning| console::tell("warning", warning));
        printed
    }
}
