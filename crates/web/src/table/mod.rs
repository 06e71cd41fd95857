//! The page for a reader's own table: a front end of `analysis`, as the program is.

mod fields;
mod form;
mod methods;
mod remedies;

use std::collections::BTreeMap;

use hotelling_analysis::{Error, Findings, FitFiles, Message, Silent, fit};
use hotelling_io::{LabelSheet, OutputFile, Source};
use hotelling_report::{Illustrated, Report};
use serde::Serialize;
use serde_json::{Value, json};

use fields::{FIELDS, Field};
use form::Form;
pub use remedies::Button;
use remedies::{all_buttons, button, wording};

/// The largest file that the page takes. WebAssembly has 4 GB, a phone gives it far less, and a
/// fit holds the file, its numbers, its scores and their text.
pub const MOST_BYTES: usize = 100_000_000;

/// The form's fields, as JSON for `site/form.js`.
pub fn fields() -> String {
    let described = |field: &Field| {
        let mut keys = json!(field);
        keys["methods"] = methods::having(field.setting).into();
        keys["ofOneTable"] = fields::is_of_one_table(field.setting).into();
        keys
    };
    Value::from_iter(FIELDS.iter().map(described)).to_string()
}

/// Why a file of that size is refused, if it is. The page asks before it reads the file.
pub fn size_problem(name: &str, bytes: f64) -> Option<String> {
    (bytes > MOST_BYTES as f64).then(|| {
        let most = MOST_BYTES / 1_000_000;
        format!("{name} has more than {most} MB, which is this page's limit. The program takes files of any size.")
    })
}

/// What the page shows for one table.
#[derive(Debug, Serialize)]
pub struct Answer {
    /// Why there is no report, or nothing.
    pub message: String,
    /// For what the message, or the report's notes and warnings, advise.
    pub remedies: Vec<Button>,
    /// The fields and values that together give each doubt its first reading, if there are several.
    pub settlement: Vec<Button>,
    /// The program's page.
    pub report: Option<String>,
    /// The name and the contents of each file to download.
    #[serde(skip)]
    pub files: Vec<(&'static str, Vec<u8>)>,
}

/// Analyses a table as the `form` says, which is a JSON object with the text of each field.
pub fn analyse(table: Source, labels: Option<Source>, form: &str) -> Answer {
    let Some(form) = read(form) else {
        return Answer::refusal(&"the form cannot be read".into(), &Form::default());
    };
    let mut buffers = Vec::new();
    let open = |name: &'static str| {
        let (file, buffer) = OutputFile::in_memory(name);
        buffers.push((name, buffer));
        Some(file)
    };
    let findings = match run(table, labels, &form, open) {
        Ok(findings) => findings,
        Err(error) => {
            let settlement = all_buttons(&error.settlement().unwrap_or_default(), form.clone());
            return Answer { settlement, ..Answer::refusal(&error.message(), &form) };
        }
    };
    let report = findings.to_html(&wording);
    let mut files = Vec::from_iter(buffers.iter().map(|(name, buffer)| (*name, buffer.take())));
    files.retain(|(_, bytes)| !bytes.is_empty());
    files.push(("report.html", report.clone().into_bytes()));
    let advice = [&findings.warnings[..], &findings.notes()].concat();
    let advice = advice.into_iter().fold(Message::default(), Message::then);
    let remedies = buttons(&advice.then(findings.summary()), &form);
    Answer { message: String::new(), remedies, settlement: Vec::new(), report: Some(report), files }
}

fn read(json: &str) -> Option<Form> {
    let (mut texts, mut form) =
        (serde_json::from_str::<BTreeMap<String, _>>(json).ok()?, Form::default());
    for field in FIELDS {
        form.set(field.setting, texts.remove(field.name).unwrap_or_default());
    }
    Some(form)
}

fn run(
    mut table: Source,
    labels: Option<Source>,
    form: &Form,
    mut open: impl FnMut(&'static str) -> Option<OutputFile>,
) -> Result<Findings, Error> {
    let (mut settings, method) = (form.settings()?, methods::chosen(form)?);
    let read = &mut settings.table.read;
    read.labels = labels.map(|source| LabelSheet::read(source, read.encoding)).transpose()?;
    // Neither a covariance matrix nor a file of moments has rows to score.
    let has_rows = !settings.covariance && !table.is_saved_file()?;
    let scores = if has_rows { open("scores.csv") } else { None };
    let loadings = if method.abilities().has_loadings { open("loadings.csv") } else { None };
    let model = if method.abilities().holds_rows { None } else { open("model.json") };
    let variables = if method.abilities().has_categories { open("categories.csv") } else { None };
    let files =
        FitFiles { scores, loadings, variables, model, are_optional: true, ..FitFiles::default() };
    fit(table, &method, &settings, files, &Silent)
}

impl Answer {
    fn refusal(message: &Message, form: &Form) -> Self {
        let (message, remedies) = (message.worded(wording), buttons(message, form));
        Self { message, remedies, settlement: Vec::new(), report: None, files: Vec::new() }
    }
}

fn buttons(message: &Message, form: &Form) -> Vec<Button> {
    let mut buttons = Vec::new();
    for button in message.remedies().filter_map(|remedy| button(remedy, form)) {
        if !buttons.contains(&button) {
            buttons.push(button);
        }
    }
    buttons
}
