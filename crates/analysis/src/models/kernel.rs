//! Kernel PCA.

use hotelling::{Kernel, KernelPca, Model, Real};

use crate::Setting;
use crate::error::{Error, Result};
use crate::files::FitFiles;
use crate::findings::doubles;
use crate::fit::{Fitted, Job, Remains};
use crate::settings::{FitSettings, KernelSettings};
use crate::words::rounded;

/// Refuses what the kernel would silently pass over.
pub fn check(settings: &FitSettings, files: &FitFiles, own: &KernelSettings) -> Result<()> {
    let has_gamma = matches!(own.kernel, Kernel::Rbf | Kernel::Polynomial);
    let fault = if !settings.center {
        "kernel PCA always centres its kernel matrix".into()
    } else if files.loadings.is_some() {
        let instead = message![Setting::Variables, " gives their correlations with the columns"];
        message!["the components of kernel PCA have no ", Setting::Loadings, "; ", instead]
    } else if files.model.is_some() && !own.save_rows {
        let fact = "a kernel model holds every fitted row, so whoever gets its file gets the table";
        message![fact, "; to save it all the same, add ", Setting::SaveRows]
    } else if own.gamma.is_some() && !has_gamma {
        message![Setting::Gamma, " is only for the rbf and the polynomial kernel"]
    } else if own.degree.is_some() && own.kernel != Kernel::Polynomial {
        message![Setting::Degree, " needs ", Setting::Kernel.to("polynomial")]
    } else {
        return Ok(());
    };
    Err(Error::Usage(fault))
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

    let mut findings = job.findings("Kernel PCA");
    (findings.kept, findings.variances) =
        (model.code_length(), doubles(model.explained_variance()));
    findings.total_variance = model.total_variance().to_f64();
    findings.set_deviations(model.feature_deviations());
    findings.note(format!("The kernel is {}.", formula(&model)));
    findings
        .note("The variances are those of the rows' images. There is no inverse, and no loadings.");
    findings.set_convergence(model.convergence(), "".into());
    Ok(Fitted::new(model, findings, Remains::Rows(rows)))
}

fn formula<T: Real>(model: &KernelPca<T>) -> String {
    let gamma = rounded(model.gamma(), 4);
    match model.kernel() {
        Kernel::Rbf => format!("exp(−γ‖x − y‖²), with γ = {gamma}"),
        Kernel::Polynomial => format!("(γ x·y + 1)^{}, with γ = {gamma}", model.degree()),
        Kernel::Cosine => "the cosine of the angle between two rows".to_owned(),
        _ => "x·y, which gives plain PCA".to_owned(),
    }
}
