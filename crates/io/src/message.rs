//! Words for a user: what the reader has to say, and a user's own text made fit to quote.

pub(crate) use hotelling_message::Message;

/// What a user should hear of, although the reading went on.
#[derive(Debug, Clone, Default)]
pub(crate) struct Remarks {
    /// What was decided. Each is a clause, to follow the file's name.
    pub notes: Vec<Message>,
    /// What may be wrong. Each is made of whole sentences.
    pub warnings: Vec<Message>,
}

impl Remarks {
    pub fn note(&mut self, note: impl Into<Message>) {
        self.notes.push(note.into());
    }

    pub fn warn(&mut self, warning: impl Into<Message>) {
        self.warnings.push(warning.into());
    }

    pub fn append(&mut self, more: Self) {
        self.notes.extend(more.notes);
        self.warnings.extend(more.warnings);
    }
}

/// A user's text, made fit for one line of a terminal: short, and without control characters.
pub fn printable(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => without_controls(&text[..end]) + "…",
        None => without_controls(text),
    }
}

pub(crate) fn without_controls(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// The first few of some names, with commas between them.
pub(crate) fn some_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 12;
    let mut names = names.into_iter();
    let first: Vec<_> = names.by_ref().take(SHOWN).map(|name| printable(name.as_ref())).collect();
    first.join(", ") + if names.next().is_some() { ", …" } else { "" }
}

/// "1 row" or "2 rows".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
