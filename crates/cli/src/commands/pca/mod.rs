//! `hotelling pca`

mod choice;
mod stream;

use anyhow::Result;
use hotelling::{Baseline, Keep, Pca, PcaOptions, Real, Solver};
use hotelling_io::{Missing, OutputFile, ReadOptions, Source};

use super::moments;
use crate::args::{PcaArgs, PcaSolver};
use crate::explain::usage;
use crate::input::{Input, Rows};
use crate::results::{DiagnosticsFile, Findings, FitFiles, Watch};
use stream::Remains;

const METHOD: &str = "PCA";

pub fn run(args: &PcaArgs) -> Result<()> {
    let mut files = FitFiles::open(&args.files, &args.fit.results)?;
    let diagnostics = files.run.optional(&args.diagnostics)?;
    let mut source = Source::open(&args.files[0])?.rewindable()?;
    if args.files.len() > 1 || source.is_json()? {
        return of_shards(args, files, source);
    }
    if args.covariance {
        let input = Input::for_covariance(source, &args.table)?;
        return in_precision!(input.schema().precision, of_covariance(args, files, input));
    }
    let options =
        ReadOptions { weights: args.weights.clone(), ..args.table.options(Missing::Refuse) };
    let input = Input::for_fit(source, &options, args.table.missing)?;
    in_precision!(input.schema().precision, of_table(args, files, input, diagnostics))
}

fn options(args: &PcaArgs) -> PcaOptions {
    let solver = match args.solver {
        PcaSolver::Auto => Solver::Auto,
        PcaSolver::Covariance => Solver::Covariance,
        PcaSolver::Gram => Solver::Gram,
        PcaSolver::Svd => Solver::Svd,
        PcaSolver::Krylov => Solver::Krylov,
        PcaSolver::Randomized => Solver::Randomized,
    };
    let options = Pca::options().ddof(args.fit.ddof.into()).seed(args.fit.seed);
    shared_options!(options, args.fit).keep(choice::keep(args)).whiten(args.whiten).solver(solver)
}

fn of_table<T: Real>(
    args: &PcaArgs,
    mut files: FitFiles<'_>,
    mut input: Input,
    diagnostics: Option<OutputFile>,
) -> Result<()> {
    let (pca, remains) = stream::fit::<T>(&mut input, &options(args), args.solver)?;
    let mut findings = Findings::of_table(METHOD, &input, &args.fit);
    describe(&mut findings, args, &pca, &files, "Leave out --solver to get them.");
    findings
        .notes
        .extend(args.weights.iter().map(|column| format!("The rows are weighted by {column}.")));
    let held = match &remains {
        Remains::Rows(all) => Some(all),
        Remains::Moments(_) => None,
    };
    match &remains {
        _ if !files.looks_for_dependencies(&findings) => {}
        Remains::Rows(all) => findings.find_dependencies(all),
        Remains::Moments(moments) => findings.dependencies = moments.dependencies().ok(),
    }

    // An iterative solver has not seen the variance that it dropped, but the rows tell it.
    let baseline = |pca: &Pca<T>| match held {
        Some(all) if is_iterative(pca) && all.weights().is_none() => Baseline::of(pca, &all.view()),
        _ => Ok(pca.baseline()),
    };
    let diagnostics = diagnostics.map(|file| {
        DiagnosticsFile::new(file, input.schema(), &pca, baseline(&pca)?, &mut findings)
    });
    let judge =
        files.draws().then(|| pca.truncated(judged_components(args, &findings))).transpose()?;
    let watch = judge.as_ref().map(|model| {
        baseline(model).map(|baseline| Watch {
            model,
            components: model.components().rows(),
            baseline,
        })
    });
    let rows = Rows { input: &mut input, held };
    files.visit_rows(rows, (&pca, &findings), watch.transpose()?, diagnostics.transpose()?)?;
    files.finish(&findings, pca)
}

fn of_covariance<T: Real>(args: &PcaArgs, files: FitFiles<'_>, mut input: Input) -> Result<()> {
    let covariance = input.read_covariance::<T>(&args.table)?;
    let pca =
        options(args).fit_covariance(&covariance).map_err(|error| input.naming.explain(error))?;
    let mut findings = Findings::of_covariance(METHOD, &input, &args.fit);
    describe(
        &mut findings,
        args,
        &pca,
        &files,
        "A covariance matrix does not hold them; fit the rows to get them.",
    );
    files.finish(&findings, pca)
}

fn of_shards(args: &PcaArgs, files: FitFiles<'_>, first: Source) -> Result<()> {
    let (moments, naming) = moments::merge(first, &args.files)?;
    let table = &args.table;
    let needs_rows = [
        ("--scores", args.fit.results.scores.is_some()),
        ("--diagnostics", args.diagnostics.is_some()),
        ("--covariance", args.covariance),
        ("--weights", args.weights.is_some()),
        ("--columns", !table.columns.is_empty()),
        ("--ignore", !table.ignore.is_empty()),
        ("--id", table.id.is_some()),
        ("--group", table.group.is_some()),
        ("--missing", table.missing.is_some()),
    ];
    if let Some((flag, _)) = needs_rows.iter().find(|(_, given)| *given) {
        return Err(usage(format!(
            "{flag} needs a table, and these are moments; choose columns and rows in `hotelling moments`, \
             and get scores with --model and `hotelling transform`"
        )));
    }
    let pca: Pca<f64> =
        options(args).fit_moments(&moments).map_err(|error| naming.explain(error))?;
    let mut findings = Findings::new(METHOD, naming, &args.fit);
    describe(
        &mut findings,
        args,
        &pca,
        &files,
        "Moments do not hold them; fit the table to get them.",
    );
    if files.looks_for_dependencies(&findings) {
        findings.dependencies = moments.dependencies().ok();
    }
    files.finish(&findings, pca)
}

/// `remedy` says how to get the digits that a covariance matrix has lost.
fn describe<T: Real>(
    findings: &mut Findings,
    args: &PcaArgs,
    pca: &Pca<T>,
    files: &FitFiles<'_>,
    remedy: &str,
) {
    findings.rows = pca.rows();
    findings.set_pca(pca);
    findings.set("solver", format!("{:?}", pca.solver()).to_lowercase());
    if is_iterative(pca) {
        findings.set_convergence(pca.convergence(), "Leave out --solver for a converged answer.");
        findings.set("residual", pca.convergence().residual);
    }
    if pca.needs_second_pass() {
        findings.warnings.push(format!("The smallest variances are so far below the largest that they have lost digits. {remedy}"));
    }
    findings.notes.extend(args.whiten.then(|| "The scores are whitened.".to_owned()));
    findings.notes.extend(args.choose.map(|choice| choice::reason(choice).to_owned()));
    if files.draws() {
        findings.suggestion = choice::suggestion(args, pca);
    }
}

fn is_iterative<T: Real>(pca: &Pca<T>) -> bool {
    matches!(pca.solver(), Solver::Krylov | Solver::Randomized)
}

/// Keeping every component leaves no residual to judge rows by. The pictures then judge them by
/// the suggested components, or at least by the two that they show.
fn judged_components(args: &PcaArgs, findings: &Findings) -> usize {
    match &findings.suggestion {
        Some(suggestion) if choice::keep(args) == Keep::All => {
            suggestion.components.max(2).min(findings.kept - 1).max(1)
        }
        _ => findings.kept,
    }
}
