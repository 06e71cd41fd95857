//! The findings of a model that has been fitted already, with the rows of a table.

use hotelling::Model;
use hotelling::saved::SavedModel;
use hotelling_io::{Missing, ReadOptions, Source};
use hotelling_pca::support::{Fitted, Preprocessing};

use crate::apply::open_for;
use crate::error::Result;
use crate::files::FitFiles;
use crate::findings::Findings;
use crate::fit::{Job, finish};
use crate::models;
use crate::observer::Silent;
use crate::settings::{Detail, FitSettings, MissingRule, TableSettings};

/// What a report shows of a `saved` model. With the rows that it was fitted to, that is what
/// [`fit`](crate::fit) finds for its number of components.
///
/// # Errors
/// If the table cannot be read, or lacks the model's columns.
pub fn show(saved: &SavedModel<f64>, table: Source, read: ReadOptions) -> Result<Findings> {
    let model = saved.model();
    let Preprocessing { center, standardize, ddof } = model.columns().preprocessing;
    let missing = model.variables().and(Some(MissingRule::Mean));
    let settings = &FitSettings {
        table: TableSettings { read, missing, ..TableSettings::default() },
        center: center || model.holds_rows(),
        scale: standardize,
        ddof,
        detail: Detail::Report,
        ..FitSettings::default()
    };
    let gaps = if model.takes_gaps() { Missing::Keep } else { Missing::Refuse };
    let mut input = open_for(saved, table.rewindable()?, &settings.table, gaps, &Silent)?;
    input.naming.features = saved.features().into();
    let mut job =
        Job { settings, input, files: FitFiles::default(), subtracts_means: center, moments: None };
    let mut fitted = models::show(&mut job, model)?;
    saved.goodness().into_iter().for_each(|goodness| fitted.findings.set_goodness(goodness));
    saved.intervals().into_iter().for_each(|intervals| fitted.findings.set_intervals(intervals));
    if let Some(rows) = model.rows().filter(|&rows| rows != job.input.rows()) {
        let shown = job.input.rows();
        fitted.findings.note(format!("The fit had {rows} rows, and the pictures show {shown}."));
    }
    finish(job, fitted)
}
