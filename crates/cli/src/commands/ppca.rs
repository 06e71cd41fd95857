//! `hotelling ppca`

use anyhow::Result;
use hotelling::{ProbabilisticPca, Real};
use hotelling_io::{Missing, OutputFile};

use super::{MORE_ITERATIONS, observer};
use crate::args::PpcaArgs;
use crate::input::Input;
use crate::results::{Findings, FitFiles, write_like};
use crate::words::number;

pub fn run(args: &PpcaArgs) -> Result<()> {
    let mut files = FitFiles::open([&args.file], &args.fit.results)?;
    let filled = files.run.optional(&args.filled)?;
    let input = Input::at(&args.file, &args.table, Missing::Keep)?;
    in_precision!(input.schema().precision, fit(args, files, input, filled))
}

fn fit<T: Real>(
    args: &PpcaArgs,
    mut files: FitFiles<'_>,
    mut input: Input,
    filled: Option<OutputFile>,
) -> Result<()> {
    let rows = input.read::<T>()?;
    let explain = |error| input.naming.explain_in(&rows, error);
    let options = ProbabilisticPca::options().em(args.em).seed(args.fit.seed);
    let options = shared_options!(
        options,
        args.fit,
        components = args.fit.k,
        max_iterations = args.max_iterations
    );
    let model = options.fit_observed(&rows.view(), observer()).map_err(explain)?;
    if filled.is_some() {
        write_like(filled, input.schema(), &rows, &model.fill(&rows.view()).map_err(explain)?)?;
    }

    let mut findings = Findings::of_table("Probabilistic PCA", &input, &args.fit);
    let (noise, likelihood) = (model.noise_variance().to_f64(), model.log_likelihood());
    findings.rows = model.rows();
    findings.set_components(model.components(), model.explained_variance(), model.total_variance());
    findings.set_deviations(model.feature_deviations());
    findings.set_convergence(model.convergence(), MORE_ITERATIONS);
    findings.set("noise_variance", noise);
    findings.set("log_likelihood", likelihood);
    findings.notes.push(format!(
        "Noise variance {}, log-likelihood {}.",
        number(noise),
        number(likelihood)
    ));
    files.visit_held_rows(&mut input, &rows, &model, &mut findings)?;
    files.finish(&findings, model)
}
