//! `hotelling eigen`

use std::ops::ControlFlow;

use anyhow::Result;
use hotelling::eigen::{self, EigenError, EigenOptions, SymmetricEigen};
use hotelling::{Matrix, Real};
use hotelling_io::{OutputFile, Source};
use serde_json::json;

use super::trace::Trace;
use crate::args::{EigenArgs, EigenSolver};
use crate::console;
use crate::input::Input;
use crate::results::{Run, doubles, write_matrix};
use crate::words::{abridged, number, table};

/// The summary shows the vectors of matrices up to this order.
const SMALL: usize = 8;

pub fn run(args: &EigenArgs) -> Result<()> {
    let mut run = Run::new([&args.file], args.json);
    let vectors = run.optional(&args.vectors)?;
    let input = Input::open(Source::open(&args.file)?, &args.format.options(), None)?;
    in_precision!(input.schema().precision, decompose(args, run, input, vectors))
}

fn decompose<T: Real>(
    args: &EigenArgs,
    run: Run,
    mut input: Input,
    file: Option<OutputFile>,
) -> Result<()> {
    let rows = input.read_square::<T>()?;
    let (a, options) = (rows.view(), options(args));
    let with_vectors = |eigen: SymmetricEigen<T>| {
        let (values, vectors) = eigen.into_parts();
        (values, Some(vectors))
    };
    let found = if args.trace {
        traced(&options, &a.to_matrix(), args.json || run.uses_stdout())?.map(with_vectors)
    } else if file.is_some() || a.rows() <= SMALL {
        options.decompose(&a).map(with_vectors)
    } else {
        options.eigenvalues(&a).map(|values| (values, None))
    };
    let (values, vectors) = found.map_err(|error| input.naming.explain_in(&rows, error))?;
    if let Some((file, vectors)) = file.zip(vectors.as_ref()) {
        write_matrix(file, input.schema().dialect, None, &input.naming.features, vectors)?;
    }
    let values = doubles(&values);
    run.finish(|| json!({ "eigenvalues": values }), || summary(&values, vectors.as_ref(), a.rows()))
}

fn options(args: &EigenArgs) -> EigenOptions {
    let options = SymmetricEigen::options().solver(match args.solver {
        EigenSolver::Auto => eigen::EigenSolver::Auto,
        EigenSolver::Ql => eigen::EigenSolver::Ql,
        EigenSolver::Divide => eigen::EigenSolver::Divide,
    });
    args.k.into_iter().fold(options, EigenOptions::largest)
}

/// The outer error is that of printing, which stops the solver.
fn traced<T: Real>(
    options: &EigenOptions,
    a: &Matrix<T>,
    aside: bool,
) -> Result<Result<SymmetricEigen<T>, EigenError>> {
    let say = |text: &str| {
        if aside {
            console::aside(text);
            return Ok(());
        }
        console::print(text)
    };
    let (mut trace, opening) = Trace::start(a);
    let mut printed = say(&opening);
    let found = options.decompose_observed(a, |event| {
        printed = say(&trace.tell(event));
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    printed?;
    if found.is_ok() {
        say(&trace.end())?;
    }
    Ok(found)
}

fn summary<T: Real>(values: &[f64], vectors: Option<&Matrix<T>>, order: usize) -> String {
    let vectors = vectors.filter(|_| order <= SMALL);
    let row = |index: usize| {
        let entries = vectors.map(|u| {
            u.row(index).iter().map(|entry| format!("{entry:7.4}")).collect::<Vec<_>>().join(" ")
        });
        [format!("λ{}", index + 1), number(values[index])].into_iter().chain(entries).collect()
    };
    let header = ["", "eigenvalue", " eigenvector"];
    let rows =
        table(&header[..2 + usize::from(vectors.is_some())], 1..2, abridged(values.len(), row));
    format!("A symmetric matrix of order {order}\n\n{rows}")
}
