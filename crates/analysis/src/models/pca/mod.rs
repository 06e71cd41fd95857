//! Plain PCA, of rows, of a covariance matrix or of moments.

mod choice;
mod limits;
mod pairwise;
mod rotation;
mod sparse_table;
mod stream;

use hotelling::{Keep, Moments, Pca, PcaOptions, Real, RotationMethod, Solver};

use super::convergence::fewer;
use super::kind::{Abilities, Kind};
use crate::Setting;
use crate::error::Result;
use crate::files::FitFiles;
use crate::findings::Findings;
use crate::fit::{DiagnosticsFile, Fitted, Job, Remains};
use crate::message::Message;
use crate::naming::Naming;
use crate::settings::{FitSettings, MissingRule};
use limits::Fit;

const METHOD: &str = "PCA";

/// What only plain PCA has.
#[derive(Debug, Clone, Copy, Default)]
pub struct PcaSettings {
    /// The rule for the number of components, if that is not given.
    pub keep: Keep,
    /// Go by the error on held-out cells, and not by that rule.
    pub cross_validate: bool,
    /// Give every score unit variance.
    pub whiten: bool,
    /// Turn the kept components to axes that are easier to name.
    pub rotation: Option<RotationMethod>,
    /// The solver.
    pub solver: Solver,
}

impl Kind for PcaSettings {
    fn abilities(&self) -> Abilities {
        Abilities {
            takes_gaps: false,
            takes_moments: true,
            centres_unscaled_rows: true,
            has_loadings: true,
            holds_rows: false,
            has_categories: false,
        }
    }

    fn advice(&self, _: &FitSettings) -> Message {
        message!["Try ", fewer(), "."]
    }

    fn check(&self, settings: &FitSettings, _: &FitFiles) -> Result<()> {
        match settings.table.missing {
            Some(MissingRule::Pairwise) => choice::check_without_rows(self, settings),
            _ => Ok(()),
        }
    }

    fn fits_correlations(&self, settings: &FitSettings) -> bool {
        settings.scale && settings.center
    }

    fn fit_moments(
        &self,
        settings: &FitSettings,
        files: &mut FitFiles,
        moments: Moments,
        naming: Naming,
    ) -> Result<Fitted<f64>> {
        choice::check_without_rows(self, settings)?;
        let pca =
            options(self, settings).fit_moments(&moments).map_err(|error| naming.explain(error))?;
        let mut findings = Findings::new(METHOD, naming, settings, settings.center);
        let advice = "Moments do not hold them; fit the table to get them.";
        describe(&mut findings, self, &pca, advice.into());
        let remains = Remains::Moments(moments);
        choice::describe(&mut findings, self, settings, &pca, &remains);
        choice::refuse_noise(&mut findings, files)?;
        rotation::rotated(Fitted::new(pca, findings, remains), self.rotation)
    }
}

pub fn fit<T: Real>(job: &mut Job<'_>, own: &PcaSettings) -> Result<Fitted<T>> {
    let fitted = if job.settings.covariance { of_covariance(job, own) } else { of_table(job, own) };
    let (mut fitted, mut intervals) = (fitted?, None);
    if let (Some(pca), Remains::Rows(rows)) = (fitted.model.pca(), &mut fitted.remains) {
        intervals = job.intervals(pca, own.rotation, rows)?;
        if job.is_pairwise() {
            pairwise::fill(job, pca, rows)?;
        }
    }
    let mut fitted = rotation::rotated(fitted, own.rotation)?;
    intervals.into_iter().for_each(|intervals| fitted.findings.set_intervals(intervals));
    Ok(fitted)
}

/// What [`fit`] would say of this model.
pub fn show(
    job: &Job<'_>,
    pca: &Pca<f64>,
    rotation: Option<RotationMethod>,
    remains: Remains<f64>,
) -> Result<Fitted<f64>> {
    let kept = pca.components().rows();
    let has_all = kept == pca.spectrum().len() && !is_iterative(pca);
    let keep = if has_all { Keep::All } else { Keep::Components(kept) };
    let own = PcaSettings { keep, whiten: pca.is_whitened(), rotation, ..PcaSettings::default() };
    let mut findings = job.findings(METHOD);
    describe(&mut findings, &own, pca, "Fit the rows to get them.".into());
    choice::describe(&mut findings, &own, job.settings, pca, &remains);
    let judge = Some(limits::judge(pca, keep, &findings)?);
    rotation::rotated(Fitted { judge, ..Fitted::new(pca.clone(), findings, remains) }, rotation)
}

fn options(own: &PcaSettings, settings: &FitSettings) -> PcaOptions {
    let options = Pca::options().ddof(settings.ddof).seed(settings.seed);
    let options = shared_options!(options, settings).keep(choice::keep(own, settings));
    options.whiten(own.whiten).solver(own.solver)
}

fn of_table<T: Real>(job: &mut Job<'_>, own: &PcaSettings) -> Result<Fitted<T>> {
    let settings = job.settings;
    let (Fit { pca, remains, calibration }, validation) = if choice::cross_validates(own, settings)
    {
        stream::fit_validated::<T>(job, options(own, settings))?
    } else {
        (fit_rows::<T>(job, own)?, None)
    };
    let mut findings = job.findings(METHOD);
    let advice = message!["Leave out ", Setting::Solver, " to get them."];
    describe(&mut findings, own, &pca, advice);
    choice::describe(&mut findings, own, settings, &pca, &remains);
    if let Some(validation) = validation {
        choice::describe_validation(&mut findings, validation);
    }
    choice::refuse_noise(&mut findings, &mut job.files)?;
    if let Some(column) = &settings.table.read.weights {
        findings.note(format!("The rows are weighted by {column}."));
    }

    let judge = job
        .draws()
        .then(|| limits::judge(&pca, choice::keep(own, settings), &findings))
        .transpose()?;
    let mut diagnostics = None;
    if let Some(file) = job.files.diagnostics.take() {
        limits::describe(&mut findings, &pca, judge.as_ref())?;
        diagnostics = Some(DiagnosticsFile::new(file, job.input.schema(), &pca)?);
    }
    Ok(Fitted { judge, diagnostics, calibration, ..Fitted::new(pca, findings, remains) })
}

fn fit_rows<T: Real>(job: &mut Job<'_>, own: &PcaSettings) -> Result<Fit<T>> {
    let options = options(own, job.settings);
    if job.is_pairwise() {
        return pairwise::fit(job, &options);
    }
    if job.settings.bootstrap.is_some() {
        let rows = job.input.read::<T>()?;
        return Ok(Fit::new(job, stream::fit_held(job, &options, &rows)?, Remains::Rows(rows)));
    }
    match sparse_table::fit(job, &options, choice::keep(own, job.settings))? {
        Some((pca, remains)) => Ok(Fit::new(job, pca, remains)),
        None => stream::fit(job, &options, own.solver),
    }
}

fn of_covariance<T: Real>(job: &mut Job<'_>, own: &PcaSettings) -> Result<Fitted<T>> {
    choice::check_without_rows(own, job.settings)?;
    let covariance = job.input.read_covariance::<T>(&job.settings.table)?;
    job.moments = job.moments_of_matrix(&covariance)?;
    let pca = match &job.moments {
        Some(moments) => options(own, job.settings).fit_moments(moments),
        None => options(own, job.settings).fit_covariance(&covariance),
    };
    let pca = pca.map_err(|error| job.input.explain_covariance(&covariance, error))?;
    let mut findings = job.findings(METHOD);
    let advice = "A covariance matrix does not hold them; fit the rows to get them.";
    describe(&mut findings, own, &pca, advice.into());
    let remains = Remains::Covariance(covariance);
    choice::describe(&mut findings, own, job.settings, &pca, &remains);
    choice::refuse_noise(&mut findings, &mut job.files)?;
    Ok(Fitted::new(pca, findings, remains))
}

/// `advice` says how to get the digits that a covariance matrix has lost.
fn describe<T: Real>(findings: &mut Findings, own: &PcaSettings, pca: &Pca<T>, advice: Message) {
    findings.rows = pca.rows();
    findings.set_pca(pca);
    findings.set("solver", format!("{:?}", pca.solver()).to_lowercase());
    if is_iterative(pca) {
        let advice = message!["Leave out ", Setting::Solver, " for a converged answer."];
        findings.set_convergence(pca.convergence(), advice);
        findings.set("residual", pca.convergence().residual);
    }
    if pca.needs_second_pass() {
        let loss =
            "The smallest variances are so far below the largest that they have lost digits. ";
        findings.warn(message![loss, advice]);
    }
    if own.whiten {
        findings.note("The scores are whitened.");
    }
}

fn is_iterative<T: Real>(pca: &Pca<T>) -> bool {
    matches!(pca.solver(), Solver::Krylov | Solver::Randomized)
}
