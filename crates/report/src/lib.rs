//! What `hotelling-analysis` has found, as text, as JSON, as pictures and as a page.
//!
//! Nothing here fits a model or asks what kind it is: each form shows whatever the findings hold.
//! Every job's result is a [`Report`], and those of a fit and of a monitoring are [`Illustrated`].
//!
//! ```
//! use hotelling_analysis::{Detail, FitFiles, FitSettings, Method, Remedy, Silent, fit};
//! use hotelling_io::Source;
//! use hotelling_report::{Illustrated, Report};
//!
//! let table = Source::bytes("four.csv", "a,<b>\n4,2\n-4,-2\n1,-2\n-1,2\n");
//! let settings = FitSettings { detail: Detail::Report, ..FitSettings::default() };
//! let findings = fit(table, &Method::default(), &settings, FitFiles::default(), &Silent)?;
//!
//! let wording = |remedy: &Remedy| format!("the control {:?}", remedy.setting);
//! assert!(findings.summary().worded(&wording).contains("4 rows, 2 features"));
//! assert_eq!(findings.to_json(&wording)["features"][1], "<b>");
//! assert!(findings.to_html(&wording).contains("Features: a, &lt;b&gt;."));
//! # Ok::<(), hotelling_analysis::Error>(())
//! ```

mod components;
mod fit;
mod html;
mod intervals;
mod loadings;
mod monitor;
mod pictures;

use hotelling_analysis::{Message, Outcome, Remedy};
use serde_json::Value;

pub use pictures::Plot;

/// How a front end calls a remedy: by a flag, or by a control.
pub type Wording<'a> = &'a dyn Fn(&Remedy) -> String;

/// A finished job, for a person and for a program.
pub trait Report {
    /// Text for one screen, without the [`warnings`](Self::warnings).
    fn summary(&self) -> Message;

    /// What the reader must not miss.
    fn warnings(&self) -> &[Message];

    /// One JSON object, whose keys are a released interface.
    fn to_json(&self, wording: Wording<'_>) -> Value;
}

/// A report that has pictures too.
pub trait Illustrated: Report {
    /// The pictures of the page, for files of their own.
    fn plots(&self) -> Vec<Plot>;

    /// One HTML page, with no script and nothing to fetch.
    ///
    /// That of a fit shows rows only if the fit was asked for
    /// [`Detail::Report`](hotelling_analysis::Detail::Report).
    fn to_html(&self, wording: Wording<'_>) -> String;
}

impl Report for Outcome {
    fn summary(&self) -> Message {
        self.summary.clone()
    }

    fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    fn to_json(&self, wording: Wording<'_>) -> Value {
        let mut json = self.json.clone();
        json["notes"] = worded(&self.notes, wording).into();
        json
    }
}

fn worded(messages: &[Message], wording: Wording<'_>) -> Vec<String> {
    messages.iter().map(|message| message.worded(wording)).collect()
}
