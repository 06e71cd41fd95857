//! The report of a fit.

mod dependencies;
mod json;
mod page;
mod sentences;
#[cfg(test)]
mod tests;
mod text;

use hotelling_analysis::{Findings, Message};
use serde_json::Value;

use crate::{Illustrated, Plot, Report, Wording, pictures};

impl Report for Findings {
    fn summary(&self) -> Message {
        text::summary(self)
    }

    fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    fn to_json(&self, wording: Wording<'_>) -> Value {
        json::to_json(self, wording)
    }
}

impl Illustrated for Findings {
    fn plots(&self) -> Vec<Plot> {
        pictures::plots(self)
    }

    fn to_html(&self, wording: Wording<'_>) -> String {
        page::write(self, wording)
    }
}
