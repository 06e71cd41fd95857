//! The parts of a fit's page, in their order.

use hotelling_analysis::Findings;
use maud::html;

use super::dependencies::formulas;
use super::sentences::{columns, components, sentences, subtitle};
use crate::html::{figures, grid, list, page, table};
use crate::intervals;
use crate::loadings::loading_tables;
use crate::pictures::{Shown, outlying_rows, plots};
use crate::{Wording, worded};

/// The table of loadings has room for the longest questionnaires.
const MOST_FEATURES: usize = 300;

pub fn write(findings: &Findings, wording: Wording<'_>) -> String {
    let shown = Shown::with_outlying(findings);
    let body = html! {
        (list("warnings", &worded(&findings.warnings, wording)))
        h2 { "Summary" }
        (list("findings", &sentences(findings, &shown)))
        (list("notes", &[columns(findings), worded(&findings.notes(), wording)].concat()))
        (figures(&plots(findings)))
        @if let Some(components) = components(findings) { (table(&components)) }
        @for loadings in loading_tables(findings, MOST_FEATURES) { (grid(&loadings)) }
        @for intervals in intervals::tables(findings, MOST_FEATURES) { (grid(&intervals)) }
        @if let Some(rows) = outlying_rows(findings, &shown) { (table(&rows)) }
        @for own in &findings.tables { (table(own)) }
        @if let Some(dependencies) = formulas(findings) {
            h2 { "Near-exact dependencies" }
            @if dependencies.is_empty() {
                p { "None was found." }
            } @else {
                p { "Any one column in such a formula adds little or nothing to the others." }
                (list("dependencies", &dependencies))
            }
        }
    };
    page(findings.naming.bare_file(), &subtitle(findings), &body)
}
