//! `hotelling sparse`

use anyhow::Result;
use hotelling::{Real, SparseOptions, SparsePca};
use hotelling_io::{Missing, Source};

use super::{MORE_ITERATIONS, observer};
use crate::args::SparseArgs;
use crate::explain::usage;
use crate::input::Input;
use crate::results::{Findings, FitFiles};
use crate::words::listed;

const METHOD: &str = "Sparse PCA";

pub fn run(args: &SparseArgs) -> Result<()> {
    let (flag, given) = if args.l1.is_empty() {
        ("--nonzeros", args.nonzeros.len())
    } else {
        ("--l1", args.l1.len())
    };
    if let Some(k) = args.fit.k.filter(|&k| given > 1 && given != k) {
        return Err(usage(format!(
            "{flag} has {given} numbers, but -k is {k}; give one for all, or one for each"
        )));
    }
    let files = FitFiles::open([&args.file], &args.fit.results)?;
    if args.covariance {
        let input = Input::for_covariance(Source::open(&args.file)?, &args.table)?;
        return in_precision!(input.schema().precision, of_covariance(args, files, input));
    }
    let input = Input::at(&args.file, &args.table, Missing::Refuse)?;
    in_precision!(input.schema().precision, of_table(args, files, input))
}

fn options(args: &SparseArgs) -> SparseOptions {
    let options = SparsePca::options().ddof(args.fit.ddof.into());
    let options =
        if args.l1.is_empty() { options.nonzeros(&args.nonzeros) } else { options.l1(&args.l1) };
    shared_options!(
        options,
        args.fit,
        components = args.fit.k,
        max_iterations = args.max_iterations
    )
}

fn of_table<T: Real>(args: &SparseArgs, mut files: FitFiles<'_>, mut input: Input) -> Result<()> {
    let rows = input.read::<T>()?;
    let model = options(args).fit_observed(&rows.view(), observer());
    let model = model.map_err(|error| input.naming.explain_in(&rows, error))?;
    let mut findings = Findings::of_table(METHOD, &input, &args.fit);
    describe(&mut findings, &model);
    files.visit_held_rows(&mut input, &rows, &model, &mut findings)?;
    files.finish(&findings, model)
}

fn of_covariance<T: Real>(args: &SparseArgs, files: FitFiles<'_>, mut input: Input) -> Result<()> {
    let covariance = input.read_covariance::<T>(&args.table)?;
    let model = options(args).fit_covariance_observed(&covariance, observer());
    let model = model.map_err(|error| input.naming.explain(error))?;
    let mut findings = Findings::of_covariance(METHOD, &input, &args.fit);
    describe(&mut findings, &model);
    files.finish(&findings, model)
}

fn describe<T: Real>(findings: &mut Findings, model: &SparsePca<T>) {
    findings.set_components(model.components(), model.explained_variance(), model.total_variance());
    findings.set_deviations(model.feature_deviations());
    findings.set_convergence(model.convergence(), MORE_ITERATIONS);
    let nonzeros =
        |row: &[T]| row.iter().filter(|&&loading| loading != T::ZERO).count().to_string();
    let counts: Vec<_> = model.components().iter_rows().map(nonzeros).collect();
    findings.notes.push(format!("Non-zero loadings: {}.", listed(&counts)));
    findings.notes.push(
        "Each variance is adjusted: it leaves out what earlier components explain.".to_owned(),
    );
}
