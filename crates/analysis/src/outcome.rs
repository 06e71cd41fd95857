//! What a job that is not a fit has to say.

use serde_json::Value;

use crate::message::Message;

/// A finished job, for a person and for a program.
#[derive(Debug, Clone, Default)]
pub struct Outcome {
    /// A few lines of text.
    pub summary: Message,
    /// The same as an object, or null if the job's only result is its file.
    pub json: Value,
    /// What was left out, filled or read in a way of its own.
    pub notes: Vec<Message>,
    /// What the user must not miss.
    pub warnings: Vec<Message>,
}
