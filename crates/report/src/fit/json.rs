//! A fit for other programs. Its keys are a released interface.

use hotelling_analysis::Findings;
use serde_json::{Value, json};

use crate::{Wording, worded};

pub fn to_json(findings: &Findings, wording: Wording<'_>) -> Value {
    let mut keys = findings.keys.clone();
    let mut set = |key: &str, value| keys.insert(key.to_owned(), value);
    set("rows", json!(findings.rows));
    set("features", json!(findings.features()));
    set("labels", json!(findings.labels));
    set("notes", worded(&findings.notes(), wording).into());
    set("warnings", worded(&findings.warnings, wording).into());
    if let Some(components) = &findings.components {
        set("components", components.iter_rows().collect());
    }
    if !findings.variances.is_empty() {
        set("explained_variance", json!(findings.variances[..findings.kept]));
        set(
            "explained_variance_ratio",
            json!(findings.shares_of(&findings.variances[..findings.kept])),
        );
    }
    keys.into()
}
