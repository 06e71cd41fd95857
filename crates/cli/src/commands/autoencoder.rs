//! `hotelling autoencoder`

use anyhow::Result;
use hotelling::{Autoencoder, Decoder, Real};
use hotelling_io::Missing;

use super::observer;
use crate::args::AutoencoderArgs;
use crate::explain::usage;
use crate::input::Input;
use crate::results::{Findings, FitFiles};
use crate::words::{counted, number, percent};

pub fn run(args: &AutoencoderArgs) -> Result<()> {
    if args.fit.results.loadings.is_some() && !args.hidden.is_empty() && !args.linear_decoder {
        return Err(usage("a decoder with hidden layers has no --loadings; add --linear-decoder"));
    }
    let files = FitFiles::open([&args.file], &args.fit.results)?;
    let input = Input::at(&args.file, &args.table, Missing::Refuse)?;
    in_precision!(input.schema().precision, fit(args, files, input))
}

fn fit<T: Real>(args: &AutoencoderArgs, mut files: FitFiles<'_>, mut input: Input) -> Result<()> {
    let rows = input.read::<T>()?;
    let decoder = if args.linear_decoder { Decoder::Linear } else { Decoder::Mirrored };
    let options = Autoencoder::options()
        .hidden(&args.hidden)
        .decoder(decoder)
        .ddof(args.fit.ddof.into())
        .seed(args.fit.seed);
    let options =
        shared_options!(options, args.fit, components = args.fit.k, max_iterations = args.epochs);
    let model = options
        .fit_observed(&rows.view(), observer())
        .map_err(|error| input.naming.explain_in(&rows, error))?;

    let method = if args.hidden.is_empty() { "Linear autoencoder" } else { "Autoencoder" };
    let mut findings = Findings::of_table(method, &input, &args.fit);
    findings.kept = model.code_length();
    findings.set_deviations(model.feature_deviations());
    findings.set_convergence(
        model.convergence(),
        if args.fit.scale { "Raise --epochs." } else { "Use --scale, or raise --epochs." },
    );
    let error = model.training_error().to_f64();
    findings.set("reconstruction_error", error);
    // The error is a mean over m rows, and the total variance has the divisor m − ddof.
    let total =
        model.total_variance().to_f64() * (1.0 - f64::from(args.fit.ddof) / rows.rows() as f64);
    findings.notes.push(format!(
        "A code of {} leaves a reconstruction error of {}, which is {} of the variance.",
        counted(findings.kept, "number"),
        number(error),
        percent(error / total)
    ));
    if let Some((components, variances)) = model.components().zip(model.explained_variance()) {
        findings.set_components(components, variances, model.total_variance());
        findings.scores_follow_components = false;
        findings.notes.push(
            "The components span the rebuilt rows; the codes are not the coordinates along them."
                .to_owned(),
        );
    }
    files.visit_held_rows(&mut input, &rows, &model, &mut findings)?;
    files.finish(&findings, model)
}
