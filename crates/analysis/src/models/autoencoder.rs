//! Autoencoders, linear or with hidden layers.

use hotelling::{Autoencoder, Decoder, Model, Real};

use super::convergence::usual_advice;
use super::kind::{Abilities, Kind};
use crate::Setting;
use crate::error::{Error, Result};
use crate::files::FitFiles;
use crate::findings::Findings;
use crate::fit::{Fitted, Job, Remains};
use crate::message::Message;
use crate::settings::FitSettings;
use crate::words::{counted, number, percent};

/// The shape of an autoencoder.
#[derive(Debug, Clone)]
pub struct AutoencoderSettings {
    /// The widths of the encoder's tanh layers.
    pub hidden: Vec<usize>,
    /// Whether the decoder mirrors them.
    pub decoder: Decoder,
}

impl Kind for AutoencoderSettings {
    fn abilities(&self) -> Abilities {
        Abilities {
            takes_gaps: false,
            takes_moments: false,
            centres_unscaled_rows: true,
            has_loadings: self.hidden.is_empty() || self.decoder == Decoder::Linear,
            holds_rows: false,
            has_categories: false,
        }
    }

    fn advice(&self, settings: &FitSettings) -> Message {
        usual_advice(settings, Setting::Epochs)
    }

    fn check(&self, _: &FitSettings, files: &FitFiles) -> Result<()> {
        if files.loadings.is_none() || self.abilities().has_loadings {
            return Ok(());
        }
        let fault = message!["a decoder with hidden layers has no ", Setting::Loadings];
        Err(Error::Usage(message![fault, "; add ", Setting::LinearDecoder]))
    }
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
    let findings = describe(job, &model, own.advice(settings));
    Ok(Fitted::new(model, findings, Remains::Rows(rows)))
}

pub fn describe<T: Real>(job: &Job<'_>, model: &Autoencoder<T>, advice: Message) -> Findings {
    let mut findings =
        job.findings(if model.hidden().is_empty() { "Linear autoencoder" } else { "Autoencoder" });
    (findings.kept, findings.has_codes) = (model.code_length(), true);
    findings.set_deviations(model.feature_deviations());
    findings.set_convergence(model.convergence(), advice);
    let error = model.training_error().to_f64();
    findings.set("reconstruction_error", error);
    // The error is a mean over m rows, and the total variance has the divisor m − ddof.
    let lost = model.rows().map_or(0.0, |rows| job.settings.ddof as f64 / rows as f64);
    let total = model.total_variance().to_f64() * (1.0 - lost);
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
    findings
}
