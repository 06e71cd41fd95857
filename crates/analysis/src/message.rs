//! Text for a user, with the remedies in it left for a front end to word.

pub use hotelling_message::Message;
use hotelling_message::Remedy;

/// How a front end calls a remedy: by a flag, or by a control.
pub type Wording<'a> = &'a dyn Fn(&Remedy) -> String;

/// One message on each line.
pub fn lines(messages: Vec<Message>) -> Message {
    messages.into_iter().reduce(|all, line| all.then("\n").then(line)).unwrap_or_default()
}
