//! A fit for other programs. Its keys are a released interface.

use serde_json::{Value, json};

use super::Findings;
use crate::message::Wording;

impl Findings {
    /// The findings as one JSON object.
    pub fn to_json(&self, wording: Wording<'_>) -> Value {
        let mut keys = self.keys.clone();
        let mut set = |key: &str, value| keys.insert(key.to_owned(), value);
        set("rows", json!(self.rows));
        set("features", json!(self.features()));
        set("labels", json!(self.labels));
        set("notes", self.notes().iter().map(|note| note.worded(wording)).collect());
        set("warnings", self.warnings.iter().map(|warning| warning.worded(wording)).collect());
        if let Some(components) = &self.components {
            set("components", components.iter_rows().collect());
        }
        if !self.variances.is_empty() {
            set("explained_variance", json!(self.variances[..self.kept]));
            set("explained_variance_ratio", json!(self.shares_of(&self.variances[..self.kept])));
        }
        keys.into()
    }
}
