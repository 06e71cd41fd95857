//! Sentences for a user, in which the remedies are left for a front end to word.

use std::fmt;
use std::ops::Add;

use crate::remedy::{Remedy, Setting};

/// Text with typed remedies in it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Message {
    /// Pieces of text, each of which may lead up to a remedy.
    parts: Vec<(String, Option<Remedy>)>,
}

impl Message {
    /// Adds a remedy, and the words that lead up to it.
    #[must_use]
    pub fn offer(mut self, lead: impl Into<String>, remedy: impl Into<Remedy>) -> Self {
        self.parts.push((lead.into(), Some(remedy.into())));
        self
    }

    /// This message, and another straight after it.
    #[must_use]
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.parts.extend(more.into().parts);
        self
    }

    /// A clause as a sentence of its own, with a capital and a full stop.
    #[must_use]
    pub fn into_sentence(mut self) -> Self {
        let start = self.parts.first_mut().and_then(|(text, _)| text.get_mut(..1));
        start.into_iter().for_each(str::make_ascii_uppercase);
        self + "."
    }

    /// The whole text, with each remedy as `word` puts it.
    pub fn worded(&self, word: impl Fn(&Remedy) -> String) -> String {
        let part = |(text, remedy): &(String, Option<Remedy>)| {
            text.clone() + &remedy.as_ref().map(&word).unwrap_or_default()
        };
        self.parts.iter().map(part).collect()
    }

    /// The remedies, in the order in which they are offered.
    pub fn remedies(&self) -> impl Iterator<Item = &Remedy> {
        self.parts.iter().filter_map(|(_, remedy)| remedy.as_ref())
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { parts: vec![(text, None)] }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Remedy> for Message {
    fn from(remedy: Remedy) -> Self {
        Self::default().offer("", remedy)
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Remedy::from(setting).into()
    }
}

impl<M: Into<Self>> Add<M> for Message {
    type Output = Self;

    fn add(self, more: M) -> Self {
        self.then(more)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Remedy::to_string))
    }
}
