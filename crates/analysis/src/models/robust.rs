//! Robust PCA.

use std::ops::ControlFlow;

use hotelling::{Real, RobustPca, Step};
use hotelling_io::{Batch, Schema, printable};
use hotelling_pca::Outlier;

use super::convergence::use_or_raise;
use super::kind::{Abilities, Kind};
use crate::Setting;
use crate::empty_rows::EmptyRows;
use crate::error::Result;
use crate::findings::{Findings, Table};
use crate::fit::{Fitted, Job, Remains};
use crate::message::Message;
use crate::restore::write_split;
use crate::settings::FitSettings;
use crate::words::{counted, number, rounded};

const METHOD: &str = "Robust PCA";
const WORST_CELLS: usize = 20;

/// Most standardised tables converge within this many steps, and raw ones may take ten times as many.
const SLOW: usize = 1000;

/// What only robust PCA has.
#[derive(Debug, Clone, Copy, Default)]
pub struct RobustSettings {
    /// The price of an outlier, unless it follows from the table's shape.
    pub lambda: Option<f64>,
}

impl Kind for RobustSettings {
    fn abilities(&self) -> Abilities {
        Abilities {
            takes_gaps: true,
            takes_moments: false,
            centres_unscaled_rows: true,
            has_loadings: true,
            holds_rows: false,
            has_categories: false,
        }
    }

    /// Fewer components would not help, since they do not limit its rank.
    fn advice(&self, settings: &FitSettings) -> Message {
        match settings.scale {
            true => message!["Raise ", Setting::MaxIterations, "."],
            false => use_or_raise(Setting::Scale.into(), Setting::MaxIterations),
        }
    }
}

pub fn fit<T: Real>(job: &mut Job<'_>, own: &RobustSettings) -> Result<Fitted<T>> {
    let (settings, mut rows) = (job.settings, job.input.read::<T>()?);
    let options = shared_options!(
        RobustPca::options().ddof(settings.ddof).seed(settings.seed),
        settings,
        components = settings.components,
        lambda = own.lambda,
        max_iterations = settings.max_iterations
    );
    let split = options.observe(observer(job)).fit(&rows.view());
    let split = split.map_err(|error| job.input.naming.explain_in(&rows, error))?;
    let (schema, mut findings) = (job.input.schema(), job.findings(METHOD));
    let files = [job.files.low_rank.take(), job.files.outliers.take()];
    let parts = [split.low_rank(), split.outliers()];
    findings.notes.extend(write_split(files, &job.input, &rows, parts)?);

    findings.set_convergence(split.convergence(), own.advice(settings));
    findings.warnings.extend(EmptyRows::of(&rows).warning(&job.input.naming));
    findings.set("rank", split.rank());
    findings.set("objective", split.objective());
    findings.set("lambda", split.lambda());
    findings.note(format!(
        "At λ = {}, the cleaned table has rank {} and differs in {}; objective {}.",
        rounded(split.lambda(), 4),
        split.rank(),
        counted(split.outlier_count(), "cell"),
        number(split.objective())
    ));
    findings.tables.extend(worst_cells(&split.worst_cells(WORST_CELLS), schema, &rows));

    // The rows are scored as they were observed, as `transform` would, but it takes no gaps.
    let cells = rows.values_mut().iter_mut().zip(split.low_rank().as_slice());
    cells.filter(|(cell, _)| cell.is_nan()).for_each(|(cell, &estimate)| *cell = estimate);
    let model = split.into_model().map_err(|error| job.input.naming.explain(error))?;
    describe_cleaned(&mut findings, &model);
    Ok(Fitted::new(model, findings, Remains::Rows(rows)))
}

/// The model alone does not know the cells that were changed.
pub fn describe<T: Real>(job: &Job<'_>, model: &RobustPca<T>) -> Findings {
    let mut findings = job.findings(METHOD);
    findings.set_convergence(model.convergence(), Message::default());
    describe_cleaned(&mut findings, model);
    findings
}

fn describe_cleaned<T: Real>(findings: &mut Findings, model: &RobustPca<T>) {
    (findings.cleaned, findings.rows) = (true, model.rows());
    findings.note("The variances are those of the cleaned table.");
    findings.set_pca(model.pca());
}

/// The usual observer, which also tells of a slow fit while that is still worth starting again.
fn observer<T>(job: &Job<'_>) -> impl FnMut(&Step<'_, T>) -> ControlFlow<()> {
    let mut usual = job.observer();
    move |step| {
        if step.iteration == SLOW && !job.settings.scale {
            let slow = "the fit converges slowly; if the columns' units differ, it needs ";
            job.input.observer.note(&message![slow, Setting::Scale]);
        }
        usual(step)
    }
}

fn worst_cells<T: Real>(cells: &[Outlier<T>], schema: &Schema, rows: &Batch<T>) -> Option<Table> {
    let describe = |cell: &Outlier<T>| {
        let name = schema.id.map(|id| format!(" ({})", printable(rows.label(cell.row, id))));
        let observed = rows.view()[(cell.row, cell.column)];
        vec![
            format!("{}{}", rows.place(cell.row), name.unwrap_or_default()),
            printable(&schema.features[cell.column]),
            rounded(observed.to_f64(), 6),
            rounded(cell.expected.to_f64(), 6),
        ]
    };
    let header = [schema.place, "column", "observed", "expected"].map(str::to_owned).into();
    (!cells.is_empty()).then(|| Table {
        title: "The worst cells".to_owned(),
        header,
        rows: cells.iter().map(describe).collect(),
    })
}
