//! One error type, which says what kind of trouble there is, where it is, and what to do.

use std::{fmt, io};

use hotelling_matrix::{MatrixError, memory};

use crate::{Doubt, Message, Remedy};

/// Why a file could not be read or written.
#[derive(Debug, Clone)]
pub struct Error {
    kind: ErrorKind,
    file: Option<String>,
    /// At least one. A fault that nothing can settle has no readings.
    pub(crate) doubts: Vec<Doubt>,
}

/// What is at fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    /// What was asked for.
    Usage,
    /// What the file holds.
    Data,
    /// The file's size, which is past one of the [`limits`](crate::limits).
    Limit,
    /// The machine, which has too little memory.
    Memory,
    /// The operating system, or a device.
    System(io::ErrorKind),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { kind, file: None, doubts: vec![Doubt::new(message)] }
    }

    /// An error in what was asked for, as opposed to one in a file.
    pub fn usage(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn data(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Data, message)
    }

    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn unless_none(doubts: Vec<Doubt>) -> Result<()> {
        if doubts.is_empty() { Ok(()) } else { Err(Self { doubts, ..Self::data("") }) }
    }

    /// Adds a reading to the doubt.
    pub(crate) fn or(mut self, when: &'static str, remedy: impl Into<Remedy>) -> Self {
        self.doubts[0] = self.doubts[0].clone().or(when, remedy);
        self
    }

    /// Adds advice that is no reading, and is not tried.
    pub(crate) fn offer(mut self, lead: impl Into<String>, remedy: impl Into<Remedy>) -> Self {
        self.doubts[0].evidence = self.doubts[0].evidence.clone().offer(lead, remedy);
        self
    }

    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.doubts[0].place = Some(line);
        self
    }

    /// Names the file that the error concerns, unless it has one.
    #[must_use]
    pub fn in_file(mut self, name: &str) -> Self {
        self.file.get_or_insert_with(|| without_controls(name));
        self
    }

    /// What is at fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The name of the file, if the error concerns one.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// All that stops the reading, in the order in which it was met.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    /// What is wrong and what to do, one line for each doubt, after the name of the file.
    pub fn messages(&self) -> Vec<Message> {
        let file = Message::from(self.file.as_ref().map_or(String::new(), |it| format!("{it}: ")));
        self.doubts.iter().map(|doubt| file.clone() + doubt.message()).collect()
    }

    /// The likeliest remedy of each doubt, if each has one. Together they read the file.
    pub fn settlement(&self) -> Option<Vec<Remedy>> {
        self.doubts.iter().map(|doubt| doubt.remedy().cloned()).collect()
    }

    /// Whether the options are at fault, and not the file.
    pub fn is_usage(&self) -> bool {
        self.kind == ErrorKind::Usage
    }

    /// Whether the reader of an output has gone away.
    pub fn is_broken_pipe(&self) -> bool {
        self.kind == ErrorKind::System(io::ErrorKind::BrokenPipe)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.messages().iter().map(Message::to_string)).join("\n"))
    }
}

impl std::error::Error for Error {}

impl From<Doubt> for Error {
    fn from(doubt: Doubt) -> Self {
        Self { kind: ErrorKind::Data, file: None, doubts: vec![doubt] }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::OutOfMemory => ErrorKind::Memory,
            io::ErrorKind::InvalidData => ErrorKind::Data,
            other => ErrorKind::System(other),
        };
        Self::new(kind, without_controls(&error.to_string()))
    }
}

/// Only a refusal of memory is expected here.
impl From<MatrixError> for Error {
    fn from(error: MatrixError) -> Self {
        let advice = "; use fewer rows or columns, or a larger machine";
        Self::new(ErrorKind::Memory, format!("the table is too large: {error}{advice}"))
    }
}

/// Makes room for `more` items of a table, or says how much memory that would have taken.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    Ok(memory::reserve(items, more)?)
}

pub(crate) fn without_controls(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
