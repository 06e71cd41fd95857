//! What follows any fit: a last pass over the rows, a look at the columns, and the files.

use hotelling::monitor::Calibration;
use hotelling::saved::{SavedError, SavedModel};
use hotelling::{AnyModel, Moments, Real};
use hotelling_io::same_name;

use super::examine::examine;
use super::relations::Relations;
use super::sample::Sampler;
use super::{DiagnosticsFile, Fitted, Job, Judge, Remains, variables};
use crate::Setting;
use crate::error::{Error, Result};
use crate::files::{FitFiles, RowFile, check_json_memory, write_matrix};
use crate::findings::Findings;
use crate::input::{Input, Rows};
use crate::naming::Naming;
use crate::settings::{Detail, FitSettings};

pub fn finish<T: Real>(mut job: Job<'_>, mut fitted: Fitted<T>) -> Result<Findings> {
    check(&fitted.findings)?;
    if !matches!(fitted.remains, Remains::Covariance(_)) {
        visit_rows(&mut job, &mut fitted)?;
    }
    conclude(job.settings, job.files, fitted, Some(&job.input), job.moments)
}

/// For a fit to moments, which has no table.
pub fn finish_without_rows(
    settings: &FitSettings,
    files: FitFiles,
    fitted: Fitted<f64>,
) -> Result<Findings> {
    check(&fitted.findings)?;
    conclude(settings, files, fitted, None, None)
}

/// The part that needs no pass over the `input`.
fn conclude<T: Real>(
    settings: &FitSettings,
    mut files: FitFiles,
    Fitted { model, mut findings, remains, calibration, .. }: Fitted<T>,
    input: Option<&Input<'_>>,
    moments: Option<Moments>,
) -> Result<Findings> {
    if let Some(file) = files.variables.take() {
        variables::write(file, &findings, &model, remains.dense())?;
    }
    let means = match (input, &remains) {
        (Some(input), _) => input.means.clone(),
        (None, Remains::Moments(moments)) if !settings.center => moments.mean().map(Vec::from),
        _ => None,
    };
    if settings.covariance {
        // The matrix's own column of names is no part of the tables that the model will take.
        findings.naming.columns.clone_from(&findings.naming.features);
        (findings.naming.units, findings.naming.gap_codes) = Default::default();
    }
    examine(moments.map_or(remains, Remains::Moments), settings.detail, &mut findings);
    if files.model.is_some() || settings.detail != Detail::Summary {
        check_json_memory(findings.kept, findings.features().len())?;
    }
    write_model(files, &findings, model, input, means, calibration)?;
    Ok(findings)
}

/// Refuses findings that cannot be shown, before a row of scores is written.
fn check(findings: &Findings) -> Result<()> {
    findings.check_rotation()?;
    let last = findings.axes.map_or(0, |[across, up]| across.max(up) + 1);
    if last <= findings.kept {
        return Ok(());
    }
    let fault = format!(" names component {last}, but the model keeps {}", findings.kept);
    let exists =
        last <= findings.features().len() && findings.rows.is_none_or(|rows| rows > last as u64);
    let more = if exists { message!["; use ", Setting::Components.to(last)] } else { message![""] };
    Err(Error::Usage(message![Setting::Axes, fault, more]))
}

/// Makes the one pass that scores, pictures, labels and diagnostics need, if any of them is wanted.
fn visit_rows<T: Real>(job: &mut Job<'_>, fitted: &mut Fitted<T>) -> Result<()> {
    let Fitted { model, findings, remains, judge, diagnostics, .. } = fitted;
    let judge = match (judge.take(), remains.dense()) {
        (None, Some(all)) if job.draws() => {
            Some(job.input.naming.locate(all, Judge::of(model.clone(), all))?)
        }
        (judge, _) => judge,
    };
    let (schema, count) = (job.input.schema(), job.input.rows());
    let file = job.files.scores.take();
    let mut file =
        file.map(|file| RowFile::new(file, schema, &findings.score_names())).transpose()?;
    let sampler = job.draws().then(|| Sampler::new(judge, schema, count, findings));
    let mut sampler = sampler.transpose()?;
    let has_counts = findings.map.as_ref().is_some_and(|map| map.has_counts);
    let mut relations = Relations::new(&job.input, findings.kept, job.draws());
    if file.is_none() && sampler.is_none() && diagnostics.is_none() && relations.is_none() {
        return Ok(());
    }
    let mut visit = |rows: Rows<'_, T>| {
        let (labels, scores) = (rows.labels(), rows.scores(model)?);
        file.iter_mut().try_for_each(|file| file.write(labels, &scores))?;
        sampler.iter_mut().try_for_each(|sampler| sampler.add(rows, &scores))?;
        let masses = has_counts.then(|| labels.weighted_by_sums());
        relations
            .iter_mut()
            .try_for_each(|it| it.add(masses.as_ref().unwrap_or(labels), &scores))?;
        diagnostics.iter_mut().try_for_each(|file| file.write(rows))
    };
    match remains.rows() {
        Some(all) => job.input.naming.locate(all.labels(), visit(all))?,
        None => job.input.each_batch("scoring", &mut |batch| visit(Rows::Dense(batch)))?,
    }
    relations.into_iter().try_for_each(|relations| relations.finish(findings))?;
    findings.sample = sampler.map(Sampler::finish).unwrap_or_default();
    findings.sample.names_every_row = asks_for_names(job);
    file.into_iter().try_for_each(RowFile::finish)?;
    diagnostics.take().into_iter().try_for_each(DiagnosticsFile::finish)
}

/// In a transposed file, the setting may instead be about the features' names.
fn asks_for_names(job: &Job<'_>) -> bool {
    let (read, schema) = (&job.settings.table.read, job.input.schema());
    let asked = read.id.as_ref().zip(schema.id);
    asked.is_some_and(|(name, id)| !read.transpose || same_name(name, &schema.labels[id]))
}

fn write_model<T: Real>(
    files: FitFiles,
    findings: &Findings,
    model: AnyModel<T>,
    input: Option<&Input<'_>>,
    means: Option<Vec<f64>>,
    calibration: Option<Calibration>,
) -> Result<()> {
    let features = findings.weighted_names();
    if let Some((file, components)) = files.loadings.zip(findings.weights()) {
        let (names, loadings) = (findings.score_names(), components.transposed().to_matrix());
        write_matrix(file, findings.dialect, Some(("feature", features)), &names, &loadings)?;
    }
    if let Some(file) = files.model {
        let saved = saved(model, &findings.naming, input, means)
            .and_then(|saved| calibration.iter().try_fold(saved, SavedModel::with_calibration))
            .and_then(|saved| findings.intervals.iter().try_fold(saved, SavedModel::with_intervals))
            .map(|saved| findings.goodness.into_iter().fold(saved, SavedModel::with_goodness));
        let saved = saved.map_err(Error::about(&findings.naming.file))?;
        file.finish_with(saved.to_json().as_bytes())?;
    }
    Ok(())
}

/// The model, with what it needs to know of its table in order to take another.
fn saved<T: Real>(
    model: AnyModel<T>,
    naming: &Naming,
    input: Option<&Input<'_>>,
    means: Option<Vec<f64>>,
) -> std::result::Result<SavedModel<T>, SavedError> {
    let mut saved =
        SavedModel::new(model, naming.features.iter())?.with_gap_codes(&naming.gap_codes);
    if let Some((input, preparation)) = input.and_then(|it| Some((it, it.preparation()?))) {
        saved =
            saved.with_preparation(preparation.clone(), input.table.schema().features.iter())?;
    }
    if let Some(schema) = input.map(Input::schema) {
        saved = saved.with_supplementary(schema.supplementary.iter().map(|&it| &schema.labels[it]));
    }
    if !naming.columns.is_empty() {
        saved = saved.with_table_columns(naming.columns.iter())?;
    }
    if let Some(units) = &naming.units {
        saved = saved.with_units(units.iter())?;
    }
    if let Some(means) = means {
        saved = saved.with_table_means(means)?;
    }
    Ok(saved)
}
