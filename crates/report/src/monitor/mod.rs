//! The report of a monitoring.

mod page;
mod summary;

use hotelling_analysis::{Message, Monitoring, lines};
use serde_json::Value;

use crate::{Illustrated, Plot, Report, Wording};

impl Report for Monitoring {
    fn summary(&self) -> Message {
        lines([summary::sentences(self), self.notes.clone()].concat())
    }

    fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    fn to_json(&self, wording: Wording<'_>) -> Value {
        summary::to_json(self, wording)
    }
}

impl Illustrated for Monitoring {
    fn plots(&self) -> Vec<Plot> {
        page::plots(self)
    }

    fn to_html(&self, wording: Wording<'_>) -> String {
        page::write(self, wording)
    }
}
