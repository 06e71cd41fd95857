//! Autoencoders, linear or with hidden layers.

use hotelling::{Autoencoder, Decoder, Model, Real};

use super::convergence::advice;
use crate::Setting;
use crate::error::{Error, Result};
use crate::files::FitFiles;
use crate::fit::{Fitted, Job, Remains};
use crate::settings::AutoencoderSettings;
use crate::words::{counted, number, percent};

pub fn check(files: &FitFiles, own: &AutoencoderSettings) -> Result<()> {
    if files.loadings.is_none() || own.hidden.is_empty() || own.decoder == Decoder::Linear {
        return Ok(());
    }
    let fault = message!["a decoder with hidden layers has no ", Setting::Loadings];
    Err(Error::Usage(message![fault, "; add ", Setting::LinearDecoder]))
}

pub fn fit<T: Real>(job: &mut Job<'_>, own: &AutoencoderSettings) -> Result<Fitted<T>> {
    let (settings, rows) = (job.settings, job.input.read::<T>()?);
    let options = Autoencoder::options().hidden(&own.hidden).decoder(own.decoder);
    let options = shared_options!(
        options.ddof(settings.ddof).seed(settings.seed),
        settings,
        components = settings.components,
        max_iterations = settings.max_iterations
    );
    let model = options.observe(job.observer()).fit(&rows.view());
    let model = model.map_err(|error| job.input.naming.explain_in(&rows, error))?;

    let mut findings =
        job.findings(if own.hidden.is_empty() { "Linear autoencoder" } else { "Autoencoder" });
    (findings.kept, findings.has_codes) = (model.code_length(), true);
    findings.set_deviations(model.feature_deviations());
    findings.set_convergence(model.convergence(), advice(settings));
    let error = model.training_error().to_f64();
    findings.set("reconstruction_error", error);
    // The error is a mean over m rows, and the total variance has the divisor m − ddof.
    let total = model.total_variance().to_f64() * (1.0 - settings.ddof as f64 / rows.rows() as f64);
    findings.note(format!(
        "A code of {} leaves a reconstruction error of {}, which is {} of the variance.",
        counted(findings.kept, "number"),
        number(error),
        percent(error / total, 4)
    ));
    if let Some(components) = model.components() {
        findings.set_components(components, model.explained_variance(), model.total_variance());
        findings.note(
            "The components span the rebuilt rows; the codes are not the coordinates along them.",
        );
    }
    Ok(Fitted::new(model, findings, Remains::Rows(rows)))
}
