//! One error type, whose message says where the trouble is and what to do.

use std::io;

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}{message}", file.as_ref().map(|name| format!("{name}: ")).unwrap_or_default())]
pub struct Error {
    file: Option<String>,
    message: String,
    cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Cause {
    Data,
    Usage,
    System(io::ErrorKind),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    fn new(cause: Cause, message: String) -> Self {
        Self { file: None, message, cause }
    }

    pub(crate) fn data(message: impl Into<String>) -> Self {
        Self::new(Cause::Data, message.into())
    }

    /// An error in what was asked for, as opposed to one in a file.
    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Cause::Usage, message.into())
    }

    pub(crate) fn in_file(mut self, name: &str) -> Self {
        self.file.get_or_insert_with(|| name.to_owned());
        self
    }

    /// Whether the options are at fault, and not the file.
    pub fn is_usage(&self) -> bool {
        self.cause == Cause::Usage
    }

    /// Whether the reader of an output has gone away.
    pub fn is_broken_pipe(&self) -> bool {
        self.cause == Cause::System(io::ErrorKind::BrokenPipe)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(Cause::System(error.kind()), error.to_string())
    }
}

/// A user's text, made fit for one line of a terminal: short, and without control characters.
pub fn printable(text: &str) -> String {
    const LONGEST: usize = 40;
    let visible = |c: char| if c.is_control() { '\u{fffd}' } else { c };
    let mut short: String = text.chars().take(LONGEST).map(visible).collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}
