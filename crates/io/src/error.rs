//! One error type, which says what kind of trouble there is, where it is, and what to do.

use std::{fmt, io};

use hotelling_matrix::{MatrixError, memory};

use crate::Remedy;
use crate::message::{Message, without_controls};

/// Why a file could not be read or written.
#[derive(Debug, Clone)]
pub struct Error {
    kind: ErrorKind,
    file: Option<String>,
    line: Option<u64>,
    pub(crate) message: Message,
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
        Self { kind, file: None, line: None, message: message.into() }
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

    pub(crate) fn offer(mut self, lead: impl Into<String>, remedy: impl Into<Remedy>) -> Self {
        self.message = self.message.offer(lead, remedy);
        self
    }

    pub(crate) fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn in_file(mut self, name: &str) -> Self {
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

    /// The line or row of the file, counted from 1, if the error concerns one.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What is wrong and what to do, after the name of the file.
    pub fn message(&self) -> Message {
        match &self.file {
            Some(name) => Message::from(format!("{name}: ")) + self.message.clone(),
            None => self.message.clone(),
        }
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
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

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
