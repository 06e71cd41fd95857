//! The way of every fit: check the settings, open the input, fit the model, and finish.

use hotelling::{Model, Ranking, Real};
use hotelling_io::{Missing, Source};

use crate::Setting;
use crate::error::{Error, Result};
use crate::files::FitFiles;
use crate::findings::Findings;
use crate::fit::{Job, finish, finish_without_rows};
use crate::input::Input;
use crate::models::Method;
use crate::moments::{Shards, merge};
use crate::observer::Observer;
use crate::settings::{FitSettings, MissingRule};

/// Fits a model to a table, to a covariance matrix, or to one file of [`moments`](crate::moments).
///
/// # Errors
/// If the settings contradict each other, the input cannot be read or fitted, or a file cannot be
/// written.
pub fn fit(
    source: Source,
    method: &Method,
    settings: &FitSettings,
    files: FitFiles,
    observer: &dyn Observer,
) -> Result<Findings> {
    method.kind().check(settings, &files)?;
    check_inference(method, settings)?;
    if settings.ranking != Ranking::Variance && settings.top.is_none() {
        let fault = message![Setting::TopBy, " needs the number of columns, as in "];
        return Err(Error::Usage(fault.then(Setting::Top.to(2000))));
    }
    let related = (!settings.table.read.supplementary.is_empty()).then_some(Setting::Supplementary);
    if let Some(setting) = preparing(settings).or(related).filter(|_| settings.covariance) {
        return Err(Error::Usage(message![
            setting,
            " needs rows, and a covariance matrix has none"
        ]));
    }
    let (mut source, abilities) = (source.rewindable()?, method.abilities());
    if abilities.takes_moments && source.is_saved_file()? {
        return fit_shards(&mut std::iter::once(Ok(source)), method, settings, files);
    }
    let input = if settings.covariance {
        Input::for_covariance(source, &settings.table, observer)?
    } else {
        let gaps = if abilities.takes_gaps { Missing::Keep } else { Missing::Refuse };
        let mut table = settings.table.clone();
        table.read.categories = method.kind().categories();
        Input::for_fit(source, &table, gaps, observer)?
    };
    let subtracts_means = settings.center && (settings.scale || abilities.centres_unscaled_rows);
    let job = Job { settings, input, files, subtracts_means, moments: None };
    in_precision!(job.input.schema().precision, run(method, job))
}

fn run<T: Real>(method: &Method, mut job: Job<'_>) -> Result<Findings> {
    method.kind().find_coding(&mut job.input, job.settings)?;
    // A model that subtracts the file's own means holds them already.
    let loses_means = !job.subtracts_means || preparing(job.settings).is_some();
    job.input.wants_means = loses_means && job.files.model.is_some();
    job.input.prepare::<T>(job.settings)?;
    let fitted = method.fit::<T>(&mut job)?;
    // The files were opened on the word of the settings, before there was a model to ask.
    let (said, model) = (method.abilities(), &fitted.model);
    debug_assert!(
        said.has_loadings == model.has_loadings() && said.holds_rows == model.holds_rows()
    );
    finish(job, fitted)
}

/// Refuses intervals, pairwise correlations and a number of rows where they mean nothing.
fn check_inference(method: &Method, settings: &FitSettings) -> Result<()> {
    let is_pairwise = settings.table.missing == Some(MissingRule::Pairwise);
    let fault = if is_pairwise && !method.kind().fits_correlations(settings) {
        let (pca, factor) = (Setting::Command.to("pca"), Setting::Command.to("factor"));
        let models = message![factor, ", and ", pca, " with ", Setting::Scale];
        message![Setting::Missing.to("pairwise"), " gives correlations, which are for ", models]
    } else if settings.bootstrap.is_some() && settings.covariance {
        message![Setting::Bootstrap, " draws rows, and a covariance matrix has none"]
    } else if settings.rows.is_some() && !settings.covariance {
        message![Setting::Rows, " is for a matrix, which is read with ", Setting::Covariance]
    } else {
        return Ok(());
    };
    Err(Error::Usage(fault))
}

/// A setting that asks for a preparation, if one does.
fn preparing(settings: &FitSettings) -> Option<Setting> {
    let steps = (!settings.steps.is_empty()).then_some(Setting::Prepare);
    steps.or(settings.top.and(Some(Setting::Top)))
}

/// Fits a model to the merged [`moments`](crate::moments) of a table's shards.
///
/// # Errors
/// If the model or a setting needs the rows, the shards do not belong together, or a file cannot be written.
pub fn fit_shards(
    shards: Shards<'_>,
    method: &Method,
    settings: &FitSettings,
    mut files: FitFiles,
) -> Result<Findings> {
    let (moments, naming) = merge(shards)?;
    refuse_what_needs_rows(settings, &files)?;
    let fitted = method.kind().fit_moments(settings, &mut files, moments, naming)?;
    finish_without_rows(settings, files, fitted)
}

fn refuse_what_needs_rows(settings: &FitSettings, files: &FitFiles) -> Result<()> {
    let read = &settings.table.read;
    let needs_rows = [
        (Setting::Scores, files.scores.is_some()),
        (Setting::Diagnostics, files.diagnostics.is_some()),
        (Setting::Covariance, settings.covariance),
        (Setting::Bootstrap, settings.bootstrap.is_some()),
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
