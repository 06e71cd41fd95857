//! A reason to stop, with the ways to go on.

use crate::message::Message;
use crate::remedy::{Remedy, Setting};

/// Something in a file that can be read in several ways, or not at all as it stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Doubt {
    /// The line or row where it first shows, counted from 1, if it has one.
    pub place: Option<u64>,
    /// What was seen.
    pub evidence: Message,
    /// What it may mean, the likeliest first.
    pub readings: Vec<Reading>,
}

/// One way to settle a doubt.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reading {
    /// When it is the right one, such as "if it marks a gap".
    pub when: &'static str,
    /// The setting that says so.
    pub remedy: Remedy,
}

impl Doubt {
    /// A doubt without a place or any reading yet.
    pub fn new(evidence: impl Into<Message>) -> Self {
        Self { place: None, evidence: evidence.into(), readings: Vec::new() }
    }

    /// Gives it its place.
    #[must_use]
    pub fn at(self, place: u64) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Adds a reading.
    #[must_use]
    pub fn or(mut self, when: &'static str, remedy: impl Into<Remedy>) -> Self {
        self.readings.push(Reading { when, remedy: remedy.into() });
        self
    }

    /// Adds the literal reading, in which numbers are numbers and rows are data.
    #[must_use]
    pub fn or_as_is(self, when: &'static str) -> Self {
        self.or(when, Setting::AsIs)
    }

    /// Whether one of the readings has this setting.
    pub fn offers(&self, setting: Setting) -> bool {
        self.readings.iter().any(|reading| reading.remedy.setting == setting)
    }

    /// The evidence and the readings, as one sentence.
    pub fn message(&self) -> Message {
        let mut message = self.evidence.clone();
        for alike in self.readings.chunk_by(|one, next| one.when == next.when) {
            let leads = [format!("; {}, use ", alike[0].when), " or ".to_owned()];
            for (index, reading) in alike.iter().enumerate() {
                message = message.offer(&leads[index.min(1)], reading.remedy.clone());
            }
        }
        message
    }

    /// The likeliest remedy that is complete as it stands. The literal reading is never that, since
    /// the evidence is against it.
    pub fn remedy(&self) -> Option<&Remedy> {
        let mut remedies = self.readings.iter().map(|reading| &reading.remedy);
        remedies.find(|remedy| remedy.is_complete() && remedy.setting != Setting::AsIs)
    }
}
