//! Why a job can fail.

use std::fmt::Display;

use crate::Remedy;
use crate::message::{Message, lines};

/// A job's result.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure, told in a user's terms.
#[derive(Debug)]
pub enum Error {
    /// The settings are at fault.
    Usage(Message),
    /// A file is at fault.
    Data(Message),
    /// A file could not be read or written.
    Io(hotelling_io::Error),
    /// The library refused something that has no name in the table.
    Library(hotelling::Error),
}

impl Error {
    /// A fault of the file that is called `file`.
    pub(crate) fn in_file(file: &str, message: impl Into<Message>) -> Self {
        Self::Data(message![file, ": ", message])
    }

    /// Turns another crate's complaint about a file into ours.
    pub(crate) fn about<E: Display>(file: &str) -> impl Fn(E) -> Self {
        move |error| Self::in_file(file, error.to_string())
    }

    /// What went wrong, where, and what to do: one message, or one for each of a file's doubts.
    pub fn messages(&self) -> Vec<Message> {
        match self {
            Self::Usage(message) | Self::Data(message) => vec![message.clone()],
            Self::Io(error) => error.messages(),
            Self::Library(error) => vec![error.to_string().into()],
        }
    }

    /// The same, each on a line.
    pub fn message(&self) -> Message {
        lines(self.messages())
    }

    /// The settings that together give each doubt its likeliest reading, if there are any.
    pub fn settlement(&self) -> Option<Vec<Remedy>> {
        if let Self::Io(error) = self { error.settlement() } else { None }
    }

    /// Whether the settings are at fault, and not a file.
    pub fn is_usage(&self) -> bool {
        match self {
            Self::Usage(_) => true,
            Self::Io(error) => error.is_usage(),
            Self::Data(_) | Self::Library(_) => false,
        }
    }
}

impl From<hotelling_io::Error> for Error {
    fn from(error: hotelling_io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<hotelling::Error> for Error {
    fn from(error: hotelling::Error) -> Self {
        Self::Library(error)
    }
}
