//! Kernel PCA.

use hotelling::{Kernel, KernelPca, Model, Real};

use super::convergence::fewer;
use super::kind::{Abilities, Kind};
use crate::Setting;
use crate::error::{Error, Result};
use crate::files::FitFiles;
use crate::findings::{Findings, doubles};
use crate::fit::{Fitted, Job, Remains};
use crate::message::Message;
use crate::settings::FitSettings;
use crate::words::rounded;

/// The kernel of kernel PCA.
#[derive(Debug, Clone, Copy, Default)]
pub struct KernelSettings {
    /// Its kind.
    pub kernel: Kernel,
    /// Its γ, unless that is one over the number of columns.
    pub gamma: Option<f64>,
    /// The degree of a polynomial one, unless it is 3.
    pub degree: Option<u32>,
    /// Whether the model may be saved, although it holds every fitted row.
    pub save_rows: bool,
}

impl Kind for KernelSettings {
    fn abilities(&self) -> Abilities {
        Abilities {
            takes_gaps: false,
            takes_moments: false,
            centres_unscaled_rows: false,
            has_loadings: false,
            holds_rows: true,
            has_categories: false,
        }
    }

    fn advice(&self, _: &FitSettings) -> Message {
        message!["Try ", fewer(), "."]
    }

    /// Refuses what the kernel would silently pass over.
    fn check(&self, settings: &FitSettings, files: &FitFiles) -> Result<()> {
        let has_gamma = matches!(self.kernel, Kernel::Rbf | Kernel::Polynomial);
        let fault = if !settings.center {
            "kernel PCA always centres its kernel matrix".into()
        } else if files.loadings.is_some() {
            let instead =
                message![Setting::Variables, " gives their correlations with the columns"];
            message!["the components of kernel PCA have no ", Setting::Loadings, "; ", instead]
        } else if files.model.is_some() && !self.save_rows {
            let fact =
                "a kernel model holds every fitted row, so whoever gets its file gets the table";
            message![fact, "; to save it all the same, add ", Setting::SaveRows]
        } else if self.gamma.is_some() && !has_gamma {
            message![Setting::Gamma, " is only for the rbf and the polynomial kernel"]
        } else if self.degree.is_some() && self.kernel != Kernel::Polynomial {
            message![Setting::Degree, " needs ", Setting::Kernel.to("polynomial")]
        } else {
            return Ok(());
        };
        Err(Error::Usage(fault))
    }
}

pub fn fit<T: Real>(job: &mut Job<'_>, own: &KernelSettings) -> Result<Fitted<T>> {
    let (settings, rows) = (job.settings, job.input.read::<T>()?);
    let options = KernelPca::options().kernel(own.kernel).standardize(settings.scale);
    let options = given_options!(
        options.ddof(settings.ddof).seed(settings.seed),
        components = settings.components,
        gamma = own.gamma,
        degree = own.degree
    );
    let model = options.observe(job.observer()).fit(&rows.view());
    let model = model.map_err(|error| job.input.naming.explain_in(&rows, error))?;
    if model.is_too_narrow() {
        return Err(job.input.naming.explain(hotelling::Error::NarrowKernel));
    }
    let findings = describe(job, &model);
    Ok(Fitted::new(model, findings, Remains::Rows(rows)))
}

pub fn describe<T: Real>(job: &Job<'_>, model: &KernelPca<T>) -> Findings {
    let mut findings = job.findings("Kernel PCA");
    (findings.kept, findings.variances) =
        (model.code_length(), doubles(model.explained_variance()));
    findings.total_variance = model.total_variance().to_f64();
    findings.set_deviations(model.feature_deviations());
    findings.note(format!("The kernel is {}.", formula(model)));
    findings
        .note("The variances are those of the rows' images. There is no inverse, and no loadings.");
    findings.set_convergence(model.convergence(), "".into());
    findings
}

fn formula<T: Real>(model: &KernelPca<T>) -> String {
    let (gamma, c) = (rounded(model.gamma(), 4), model.constant());
    match model.kernel() {
        Kernel::Rbf => format!("exp(−γ‖x − y‖²), with γ = {gamma}"),
        Kernel::Polynomial => format!("(γ x·y + {c})^{}, with γ = {gamma}", model.degree()),
        Kernel::Sigmoid => format!("tanh(γ x·y + {c}), with γ = {gamma}"),
        Kernel::Precomputed => "given as a matrix".to_owned(),
        Kernel::Cosine => "the cosine of the angle between two rows".to_owned(),
        _ => "x·y, which gives plain PCA".to_owned(),
    }
}
