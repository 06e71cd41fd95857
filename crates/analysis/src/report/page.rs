//! The parts of a fit's page, in their order.

use super::html::Page;
use super::layout::Plot;
use super::rows::Shown;
use super::{diagnostics, summary};
use crate::findings::Findings;
use crate::message::{Message, Wording};

/// The table of loadings has room for the longest questionnaires.
const MOST_FEATURES: usize = 300;

pub fn write(findings: &Findings, plots: &[Plot], wording: Wording<'_>) -> String {
    let shown = Shown::with_outlying(findings);
    let worded = |all: &[Message]| Vec::from_iter(all.iter().map(|one| one.worded(wording)));
    let mut page = Page::new(findings.naming.bare_file(), &summary::subtitle(findings));
    page.list("warnings", &worded(&findings.warnings));
    page.heading("Summary");
    page.list("findings", &summary::sentences(findings, &shown));
    page.list("notes", &[summary::columns(findings), worded(&findings.notes())].concat());
    page.figures(plots);

    summary::components(findings).iter().for_each(|table| page.table(table));
    findings.loading_tables(MOST_FEATURES).iter().for_each(|table| page.grid(table));
    let outlying = diagnostics::table(findings, &shown);
    outlying.iter().chain(&findings.tables).for_each(|table| page.table(table));
    if let Some(dependencies) = findings.formulas() {
        page.heading("Near-exact dependencies");
        page.paragraph(match dependencies.len() {
            0 => "None was found.",
            _ => "Any one column in such a formula adds little or nothing to the others.",
        });
        page.list("dependencies", &dependencies);
    }
    page.finish()
}
