//! The control limits of a PCA: those that are saved with it, and those that judge its own rows.

use hotelling::monitor::Calibration;
use hotelling::{Baseline, Interpret, Keep, Model, Pca, Real};

use crate::Setting;
use crate::error::Result;
use crate::findings::Findings;
use crate::fit::{Job, Judge, Remains};
use crate::words::{counted, level, number};

/// A PCA of a table.
pub struct Fit<T> {
    pub pca: Pca<T>,
    pub remains: Remains<T>,
    /// The limits to save with it. A model serves for much else, so a failure to find them only
    /// leaves it without.
    pub calibration: Option<Calibration>,
}

impl<T: Real> Fit<T> {
    /// Takes the limits from the rows that remain, if the model is to be saved.
    pub fn new(job: &Job<'_>, pca: Pca<T>, remains: Remains<T>) -> Self {
        let calibration = job.files.model.as_ref().and_then(|_| match &remains {
            Remains::Rows(all) => Calibration::of_fit(&pca, &all.view(), all.weights()).ok(),
            Remains::Sparse(table) => Calibration::of_sparse_fit(&pca, &table.view()).ok(),
            Remains::Moments(_) | Remains::Covariance(_) | Remains::Nothing => None,
        });
        Self { pca, remains, calibration }
    }
}

/// The model by which the pictures judge rows.
///
/// Keeping every component leaves no residual. The pictures then go by the suggested components,
/// or at least by the two that they show.
pub fn judge<T: Real>(pca: &Pca<T>, keep: Keep, findings: &Findings) -> Result<Judge<T>> {
    let count = match &findings.suggestion {
        Some(suggestion) if keep == Keep::All => {
            suggestion.components.unwrap_or(0).max(2).min(pca.rank().saturating_sub(1)).max(1)
        }
        _ => findings.kept,
    };
    let model = pca.truncated(count)?;
    Ok(Judge { baseline: model.baseline(), model: model.into() })
}

/// Gives the limits of the diagnostics file, and those of the pictures if they are others.
pub fn describe<T: Real>(
    findings: &mut Findings,
    pca: &Pca<T>,
    judge: Option<&Judge<T>>,
) -> Result<()> {
    let [t2, q] = limits(&pca.baseline(), findings.confidence)?;
    findings.set("t2_limit", t2);
    findings.set("q_limit", q);
    let at = format!("Control limits at {}", level(findings.confidence));
    let other = judge.filter(|judge| judge.model.code_length() != findings.kept);
    if let Some(Judge { model, baseline }) = other {
        let (count, drawn) = (model.code_length(), limits(baseline, findings.confidence)?);
        let first = counted(count, "component");
        findings.note(format!(
            "{at} in the pictures, which judge rows by {first}: {}.",
            in_words(drawn)
        ));
    }
    let scope = if other.is_some() { " in the diagnostics, which use every component" } else { "" };
    let own = format!("{at}{scope}: {}.", in_words([t2, q]));
    if q.is_some() {
        findings.note(own);
    } else {
        let fewer = other.map_or(message![Setting::Components], |judge| {
            message![Setting::Components.to(judge.model.code_length())]
        });
        findings.note(message![own, " For a limit on Q, keep fewer components with ", fewer, "."]);
    }
    Ok(())
}

fn limits(baseline: &Baseline, confidence: f64) -> Result<[Option<f64>; 2]> {
    Ok([baseline.t2_limit(confidence)?, baseline.q_limit(confidence)?])
}

fn in_words(limits: [Option<f64>; 2]) -> String {
    match limits.map(|limit| limit.map(number)) {
        [Some(t2), Some(q)] => format!("T² {t2}, Q {q}"),
        [Some(t2), None] => format!("T² {t2}, and nothing is left over for Q"),
        [None, Some(q)] => format!("Q {q}, and the rows are too few for T²"),
        [None, None] => "there are none, since the components fit every row exactly".to_owned(),
    }
}
