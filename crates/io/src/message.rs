//! Words for a user: what the reader has to say, and a user's own text made fit to quote.

pub(crate) use hotelling_message::Message;

pub(crate) use crate::error::without_controls;
use crate::{Doubt, Error, Setting};

/// What the reader has to say.
#[derive(Debug, Clone, Default)]
pub(crate) struct Remarks {
    /// What was certain, and has been done. Each is a clause, to follow the file's name.
    pub notes: Vec<Message>,
    /// What has been read literally so far, against the evidence.
    pub doubts: Vec<Doubt>,
}

impl Remarks {
    pub fn note(&mut self, note: impl Into<Message>) {
        self.notes.push(note.into());
    }

    pub fn doubt(&mut self, doubt: Doubt) {
        self.doubts.push(doubt);
    }

    pub fn append(&mut self, more: Self) {
        self.notes.extend(more.notes);
        self.doubts.extend(more.doubts);
    }

    /// Stops at the doubts, unless the user has asked for the literal reading.
    pub fn settle(&mut self, as_is: bool) -> Result<(), Error> {
        let settled = self.doubts.extract_if(.., |doubt| as_is && doubt.offers(Setting::AsIs));
        self.notes
            .extend(settled.map(|doubt| Message::from("read as it is, though ") + doubt.evidence));
        Error::unless_none(std::mem::take(&mut self.doubts))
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

/// Whether a text is all printable ASCII, which any terminal only shows.
#[inline(never)]
pub fn is_plain_ascii(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte))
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
