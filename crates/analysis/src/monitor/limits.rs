//! Whether a model can be trusted to monitor, and where its limits come from, in words.

use hotelling::monitor::{Basis, Calibration, Calibrator, Monitor};
use hotelling::saved::SavedModel;
use hotelling::{AnyModel, Model};
use hotelling_io::Batch;

use crate::Setting;
use crate::error::{Error, Result};
use crate::input::{Gaps, Input};
use crate::message::Message;
use crate::words::{counted, level, listed, thousands};

/// The limits of the `normal` rows, and any notes about those.
pub fn calibrate(
    model: &AnyModel<f64>,
    mut normal: Input<'_>,
) -> Result<(Calibration, Vec<Message>)> {
    if matches!(normal.gaps, Gaps::Keep) && !model.takes_gaps() {
        normal.gaps = Gaps::Drop;
    }
    let mut calibrator = Calibrator::new(model);
    normal
        .each_batch("calibrating", &mut |rows: &Batch<f64>| Ok(calibrator.push(&rows.view())?))?;
    let calibration = calibrator.finish().map_err(|error| normal.naming.explain(error))?;
    let notes = normal.losses().into_iter();
    let about = |note| message![format!("{}: ", normal.naming.bare_file()), note];
    Ok((calibration, notes.map(about).collect()))
}

/// The monitor of a `saved` model, and warnings of what it does not watch. Errors name the model,
/// or the `origin` of its limits.
///
/// # Errors
/// If it has no limits at that confidence or, unless taken `as_is`, overlooks many features.
pub fn trusted_monitor<'a>(
    saved: &'a SavedModel<f64>,
    confidence: f64,
    as_is: bool,
    [name, origin]: [&str; 2],
) -> Result<(Monitor<'a, f64>, Vec<Message>)> {
    let monitor = monitor(saved, confidence, origin)?;
    let warnings = blind_spots(&monitor, saved, name, as_is)?;
    Ok((monitor, warnings))
}

fn monitor<'a>(
    saved: &'a SavedModel<f64>,
    confidence: f64,
    file: &str,
) -> Result<Monitor<'a, f64>> {
    let basis = saved.calibration().map(Calibration::basis);
    Monitor::new(saved.model(), saved.calibration(), confidence).map_err(|error| match error {
        hotelling::Error::NoLimits => {
            let advice = "; give rows that are known to be normal with ";
            Error::in_file(
                file,
                message![why_none(saved.model(), basis), advice, Setting::Calibrate],
            )
        }
        hotelling::Error::TooFewRows { rows, needed } => {
            let (needed, rows) = (thousands(needed), thousands(rows));
            let need = format!("a limit at {} needs {needed} normal rows", level(confidence));
            let fault = format!("{need}, and there were {rows}; give more with ");
            Error::in_file(
                file,
                message![fault, Setting::Calibrate, ", or lower ", Setting::Confidence],
            )
        }
        other => Error::about(file)(other),
    })
}

fn why_none(model: &AnyModel<f64>, basis: Option<Basis>) -> &'static str {
    match (basis, model.rows()) {
        _ if !model.has_limits() => "only a model of plain PCA has limits of its own",
        (Some(Basis::Drifting), _) => {
            "the fitted rows drift slowly or are sorted, so they do not show how far normal rows go"
        }
        (Some(Basis::Dependent), _) => {
            "neighbouring rows of the fit were alike, and too many to test the model on"
        }
        (Some(_), _) => "the fitted rows were too few to set limits by",
        (None, None) => "a covariance matrix has no rows to set limits by",
        (None, _) => {
            "this model was saved without limits, as those from moments are (a new fit to the table has them)"
        }
    }
}

/// Stops if the model overlooks over a third of its features, and otherwise tells what it does not watch.
fn blind_spots(
    monitor: &Monitor<'_, f64>,
    saved: &SavedModel<f64>,
    file: &str,
    as_is: bool,
) -> Result<Vec<Message>> {
    let (features, mut warnings) = (saved.features(), Vec::new());
    let names =
        |chosen: &[usize]| listed(&Vec::from_iter(chosen.iter().map(|&j| features[j].clone())));
    let (overlooked, constant) = (monitor.overlooked_features(), saved.model().constant_features());
    let varying = features.len() - constant.len();
    let blindness = format!(
        "would miss faults in {} of its {}, which vary far less than the others ({})",
        thousands(overlooked.len()),
        counted(varying, "feature"),
        names(&overlooked),
    );
    if 3 * overlooked.len() > varying && !as_is {
        let fault = format!("this model {blindness}; fit it again with ");
        return Err(Error::in_file(
            file,
            message![
                fault,
                Setting::Scale,
                "; if the features share a unit and small changes do not matter, use ",
                Setting::AsIs
            ],
        ));
    } else if !overlooked.is_empty() {
        let warning = format!("The model {blindness}. To watch them too, fit it with ");
        warnings.push(message![warning, Setting::Scale, "."]);
    }
    if saved.calibration().map(Calibration::basis) == Some(Basis::Formulas) {
        let warning = "This model's file has the limits for Gaussian rows, which heavy tails or slow change exceed far more often. To measure them, fit the table again or give normal rows with ";
        warnings.push(message![warning, Setting::Calibrate, "."]);
    }
    if monitor.watched_constants().len() < constant.len() {
        warnings.push(message![format!(
            "Normal rows often move a feature that was constant in the fit, so that alone raises no alarm ({}).",
            names(&constant),
        )]);
    }
    if monitor.limits()[1].is_none() {
        let warning = "The model leaves nothing over, so Q is not watched. To watch it, keep fewer components with ";
        warnings.push(message![warning, Setting::Components, "."]);
    }
    Ok(warnings)
}

/// Where the limits come from. `normal` names the file of normal rows, if there was one.
pub fn basis(monitor: &Monitor<'_, f64>, normal: Option<&str>) -> String {
    let Some(calibration) = monitor.calibration() else {
        return "for Gaussian rows, since none were measured".into();
    };
    let rows = counted(calibration.rows(), "row");
    match (calibration.basis(), normal) {
        (_, Some(file)) => format!("from {rows} of {file}"),
        (Basis::Normal, _) => format!("saved from {rows} known to be normal"),
        (Basis::HeldOut, _) => format!("from {rows} of the fit, held out in blocks"),
        _ => format!("from {rows} of the fit"),
    }
}
