//! Text for a user, with the remedies in it left for a front end to word.

pub use hotelling_message::Message;

/// One message on each line.
pub fn lines(messages: Vec<Message>) -> Message {
    messages.into_iter().reduce(|all, line| all.then("\n").then(line)).unwrap_or_default()
}
