//! PCA of categories and counts: FAMD, MCA and correspondence analysis.

mod margins;
mod reading;
mod supplementary;

use hotelling::{CategoricalOptions, CategoricalPca, Real, Recoding};
use hotelling_io::{Batch, Categories};

use super::convergence::fewer;
use super::kind::{Abilities, Kind};
use crate::Setting;
use crate::error::{Error, Result};
use crate::files::FitFiles;
use crate::findings::Findings;
use crate::fit::{Fitted, Job, Remains};
use crate::input::Input;
use crate::message::Message;
use crate::settings::FitSettings;
use crate::spelling::Case;
use crate::words::{number, rounded, thousands};
use margins::Margins;

/// A sparse table of more columns than this is fitted only if it is small enough to be dense.
const FEW_COLUMNS: usize = 2048;

/// Which PCA of categories or counts.
#[derive(Debug, Clone, Copy)]
pub struct CategoricalSettings {
    /// FAMD, MCA or CA.
    pub recoding: Recoding,
    /// Whether any categories that differ only in case are the same, and not only words.
    pub ignore_case: bool,
}

impl Kind for CategoricalSettings {
    fn abilities(&self) -> Abilities {
        Abilities {
            takes_gaps: false,
            takes_moments: false,
            centres_unscaled_rows: true,
            has_loadings: false,
            holds_rows: false,
            has_categories: true,
        }
    }

    fn advice(&self, _: &FitSettings) -> Message {
        message!["Try ", fewer(), "."]
    }

    fn check(&self, settings: &FitSettings, _: &FitFiles) -> Result<()> {
        let fault = "this method centres, scales and weighs the table in its own way";
        let given = [
            (Setting::Prepare, !settings.steps.is_empty()),
            (Setting::Top, settings.top.is_some()),
        ];
        match given.into_iter().find(|&(_, is_given)| is_given) {
            Some((setting, _)) => Err(Error::Usage(message![fault, "; leave out ", setting])),
            None if !settings.center || settings.covariance => Err(Error::Usage(fault.into())),
            None if self.recoding == Recoding::Ca && !settings.table.read.coded.is_empty() => {
                Err(Error::Usage(message!["a table of counts has no ", Setting::Categories]))
            }
            None => Ok(()),
        }
    }

    fn categories(&self) -> Categories {
        match self.recoding {
            Recoding::Famd => Categories::Text,
            Recoding::Mca => Categories::All,
            Recoding::Ca => Categories::OfCounts,
        }
    }

    fn find_coding(&self, input: &mut Input<'_>, settings: &FitSettings) -> Result<()> {
        let read = &settings.table.read;
        let case = match (self.ignore_case, read.as_is) {
            (true, _) => Case::Ignored,
            (false, true) => Case::Kept,
            (false, false) => Case::Judged,
        };
        match self.recoding {
            Recoding::Ca if input.schema().features.len() < 2 => Err(input.naming.error(message![
                "correspondence analysis needs a column of counts for each category. If each row has \
                categories and one count, use ",
                Setting::Command.to("mca"),
                " with ",
                Setting::Weights.to(&input.schema().features[0]),
            ])),
            Recoding::Ca => input.find_counts(read),
            _ => input.find_categories(case, read),
        }
    }
}

pub fn fit<T: Real>(job: &mut Job<'_>, own: &CategoricalSettings) -> Result<Fitted<T>> {
    let (input, has_counts) = (&mut job.input, own.recoding == Recoding::Ca);
    if input.variables().len() > FEW_COLUMNS {
        input.check_dense_size::<T>("this method".into(), &|_| {
            message!["choose fewer columns with ", Setting::Columns]
        })?;
    }
    // The model holds the mean of the rows' shares, and a gap is filled with a count.
    input.wants_means = has_counts && job.files.model.is_some();
    let options = CategoricalOptions::new(own.recoding, input.variables());
    let mut fit = given_options!(options, components = job.settings.components).begin()?;
    let mut margins = has_counts.then(|| Margins::new(input.variables().len()));
    let naming = input.naming.clone();
    input.each_batch("reading", &mut |rows: &Batch<T>| {
        let filled = margins.as_mut().and_then(|margins| margins.add(rows));
        let rows = filled.as_ref().unwrap_or(rows);
        let pushed = match rows.weights() {
            Some(weights) => fit.push_weighted(&rows.view(), weights),
            None => fit.push(&rows.view()),
        };
        pushed.map_err(|error| naming.explain_in(rows, error))
    })?;
    let total = margins.map(|margins| margins.total(input)).transpose()?;
    let model = fit.finish::<T>().map_err(|error| match error {
        hotelling::Error::NoVariance if has_counts => input
            .naming
            .error("every row shares out its counts alike, so there is no variance to explain"),
        error => input.naming.explain(error),
    })?;
    let mut fitted = show(job, &model)?;
    if let Some(total) = total {
        describe_independence(&mut fitted.findings, total);
    }
    if let Some(column) = &job.settings.table.read.weights {
        fitted.findings.note(format!("The rows are weighted by {column}."));
    }
    Ok(fitted)
}

/// All that the model itself tells, and where the supplementary columns lie.
pub fn show<T: Real>(job: &mut Job<'_>, model: &CategoricalPca<T>) -> Result<Fitted<T>> {
    // This pass also counts the rows, if no fit has.
    let wants_pass = job.input.rows() == 0 || !job.input.schema().supplementary.is_empty();
    let others =
        if wants_pass { supplementary::points(&mut job.input, model)? } else { Vec::new() };
    let (method, recoding) = match model.recoding() {
        Recoding::Famd => (
            "FAMD",
            "Numbers are standardised, and each category is scaled by the root of its share.",
        ),
        Recoding::Mca => ("MCA", "Each category is scaled by the root of its share of the rows."),
        Recoding::Ca => (
            "Correspondence analysis",
            "Each row is taken as the shares of its counts, and weighs as much as their sum.",
        ),
    };
    let mut findings = job.findings(method);
    (findings.scaled, findings.notes[0]) = (true, recoding.into());
    findings.set_components(model.components(), model.spectrum(), model.total_variance());
    findings.set_deviations(model.feature_deviations());
    reading::describe(&mut findings, model, others);
    if let Some(file) = job.files.variables.take() {
        reading::write(file, &findings, model)?;
    }
    Ok(Fitted::new(model.clone(), findings, Remains::Nothing))
}

/// The whole variance of a table of so many `counts` is Pearson's χ² over their number.
fn describe_independence(findings: &mut Findings, counts: f64) {
    let degrees = (findings.rows.unwrap_or(1) - 1) * (findings.features().len() as u64 - 1);
    let (inertia, chi_squared) = (findings.total_variance, findings.total_variance * counts);
    findings.set("chi_squared", chi_squared);
    findings.set("degrees_of_freedom", degrees);
    findings.note(format!(
        "The whole variance, or inertia, is {}. For {} counts, that is χ²({}) = {}.",
        rounded(inertia, 4),
        rounded(counts, 9),
        thousands(degrees),
        number(chi_squared)
    ));
}
