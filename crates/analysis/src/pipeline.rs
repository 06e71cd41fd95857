//! The way of every fit: check the settings, open the input, fit the model, and finish.

use hotelling::Real;
use hotelling_io::Source;

use crate::Setting;
use crate::error::{Error, Result};
use crate::files::FitFiles;
use crate::findings::Findings;
use crate::fit::{Job, finish, finish_without_rows};
use crate::input::Input;
use crate::models;
use crate::moments::{Shards, merge};
use crate::observer::Observer;
use crate::settings::{FitSettings, Method};

/// Fits a model to a table, to a covariance matrix, or to one file of [`moments`](crate::moments).
///
/// # Errors
/// If the settings contradict each other, the input cannot be read or fitted, or a file cannot be
/// written.
pub fn fit(
    source: Source,
    settings: &FitSettings,
    files: FitFiles,
    observer: &dyn Observer,
) -> Result<Findings> {
    models::check(settings, &files)?;
    let related = (!settings.table.read.supplementary.is_empty()).then_some(Setting::Supplementary);
    if let Some(setting) = preparing(settings).or(related).filter(|_| settings.covariance) {
        return Err(Error::Usage(message![
            setting,
            " needs rows, and a covariance matrix has none"
        ]));
    }
    let mut source = source.rewindable()?;
    if matches!(settings.method, Method::Pca(_)) && source.is_saved_file()? {
        return fit_shards(&mut std::iter::once(Ok(source)), settings, files);
    }
    let input = if settings.covariance {
        Input::for_covariance(source, &settings.table, observer)?
    } else {
        Input::for_fit(source, &settings.table, models::gaps(&settings.method), observer)?
    };
    in_precision!(input.schema().precision, run(Job { settings, input, files }))
}

fn run<T: Real>(mut job: Job<'_>) -> Result<Findings> {
    // A model that subtracts the file's own means holds them already.
    let loses_means = !job.settings.subtracts_means() || preparing(job.settings).is_some();
    job.input.wants_means = loses_means && job.files.model.is_some();
    job.input.prepare::<T>(job.settings)?;
    let fitted = models::fit::<T>(&mut job)?;
    finish(job, fitted)
}

/// A setting that asks for a preparation, if one does.
fn preparing(settings: &FitSettings) -> Option<Setting> {
    let steps = (!settings.steps.is_empty()).then_some(Setting::Prepare);
    steps.or(settings.top.and(Some(Setting::Top)))
}

/// Fits plain PCA to the merged [`moments`](crate::moments) of a table's shards.
///
/// # Errors
/// If a setting needs the rows, the shards do not belong together, or a file cannot be written.
pub fn fit_shards(shards: Shards<'_>, settings: &FitSettings, files: FitFiles) -> Result<Findings> {
    let Method::Pca(own) = &settings.method else {
        return Err(Error::Usage(message!["only ", Setting::Command.to("pca"), " takes moments"]));
    };
    let (moments, naming) = merge(shards)?;
    refuse_what_needs_rows(settings, &files)?;
    let fitted = models::pca::of_moments(own, settings, &files, moments, naming)?;
    finish_without_rows(settings, files, fitted)
}

fn refuse_what_needs_rows(settings: &FitSettings, files: &FitFiles) -> Result<()> {
    let read = &settings.table.read;
    let needs_rows = [
        (Setting::Scores, files.scores.is_some()),
        (Setting::Diagnostics, files.diagnostics.is_some()),
        (Setting::Covariance, settings.covariance),
        (Setting::Prepare, !settings.steps.is_empty()),
        (Setting::Top, settings.top.is_some()),
        (Setting::Weights, read.weights.is_some()),
        (Setting::Columns, !read.columns.is_empty()),
        (Setting::Ignore, !read.ignore.is_empty()),
        (Setting::Supplementary, !read.supplementary.is_empty()),
        (Setting::Id, read.id.is_some()),
        (Setting::Group, read.group.is_some()),
        (Setting::Missing, settings.table.missing.is_some()),
    ];
    let Some((setting, _)) = needs_rows.into_iter().find(|&(_, given)| given) else {
        return Ok(());
    };
    Err(Error::Usage(message![
        setting,
        " needs a table, and these are moments; choose columns and rows in ",
        Setting::Command.to("moments"),
        ", and get scores with ",
        Setting::Model,
        " and ",
        Setting::Command.to("transform"),
    ]))
}
