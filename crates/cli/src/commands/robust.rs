//! `hotelling robust`

use anyhow::Result;
use hotelling::{Outlier, Real, RobustPca};
use hotelling_io::{Batch, Missing, OutputFile, printable};
use hotelling_plot::Table;

use super::{MORE_ITERATIONS, observer};
use crate::args::RobustArgs;
use crate::input::Input;
use crate::results::{Findings, FitFiles, write_like};
use crate::words::{counted, number, rounded};

const WORST_CELLS: usize = 20;

pub fn run(args: &RobustArgs) -> Result<()> {
    let mut files = FitFiles::open([&args.file], &args.fit.results)?;
    let parts = [files.run.optional(&args.low_rank)?, files.run.optional(&args.outliers)?];
    let input = Input::at(&args.file, &args.table, Missing::Keep)?;
    in_precision!(input.schema().precision, fit(args, files, input, parts))
}

fn fit<T: Real>(
    args: &RobustArgs,
    mut files: FitFiles<'_>,
    mut input: Input,
    [low_rank, outliers]: [Option<OutputFile>; 2],
) -> Result<()> {
    let mut rows = input.read::<T>()?;
    let options = RobustPca::options().ddof(args.fit.ddof.into()).seed(args.fit.seed);
    let options = shared_options!(
        options,
        args.fit,
        components = args.fit.k,
        lambda = args.lambda,
        max_iterations = args.max_iterations
    );
    let split = options
        .fit_observed(&rows.view(), observer())
        .map_err(|error| input.naming.explain_in(&rows, error))?;
    write_like(low_rank, input.schema(), &rows, split.low_rank())?;
    write_like(outliers, input.schema(), &rows, split.outliers())?;

    let mut findings = Findings::of_table("Robust PCA", &input, &args.fit);
    findings.set_convergence(split.convergence(), MORE_ITERATIONS);
    findings.set("rank", split.rank());
    findings.set("objective", split.objective());
    findings.set("lambda", split.lambda());
    findings.notes.push(format!(
        "At λ = {}, the cleaned table has rank {} and differs in {}; objective {}.",
        rounded(split.lambda(), 4),
        split.rank(),
        counted(split.outlier_count(), "cell"),
        number(split.objective())
    ));
    findings.cleaned = true;
    findings.notes.push("The variances are those of the cleaned table.".to_owned());
    findings.table = worst_cells(&split.worst_cells(WORST_CELLS), &input, &rows);

    // The rows are scored as they were observed, as `transform` would, but it takes no gaps.
    let cells = rows.values_mut().iter_mut().zip(split.low_rank().as_slice());
    cells.filter(|(cell, _)| cell.is_nan()).for_each(|(cell, &estimate)| *cell = estimate);
    let model = split.into_model().map_err(|error| input.naming.explain(error))?;
    findings.rows = model.rows();
    findings.set_pca(model.pca());
    files.visit_held_rows(&mut input, &rows, &model, &mut findings)?;
    files.finish(&findings, model)
}

fn worst_cells<T: Real>(cells: &[Outlier<T>], input: &Input, rows: &Batch<T>) -> Option<Table> {
    let schema = input.schema();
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
