//! The eigenvalues and eigenvectors of a symmetric matrix.

mod sparse;
mod trace;

use std::ops::ControlFlow;

use hotelling::eigen::{
    EigenError, EigenOptions, EigenSolver, LanczosOptions, Shift, SymmetricEigen,
};
use hotelling::{Matrix, Real};
use hotelling_io::{OutputFile, ReadOptions, Source};
use serde_json::json;

use crate::Setting;
use crate::error::{Error, Result};
use crate::files::write_matrix;
use crate::findings::doubles;
use crate::input::Input;
use crate::message::Message;
use crate::observer::Observer;
use crate::outcome::Outcome;
use crate::words::{abridged, number, table};
use trace::Trace;

/// The summary shows the vectors of matrices up to this order.
const SMALL: usize = 8;
/// Without a shift, this many sweeps part two eigenvalues whose sizes differ by half a per cent.
const UNSHIFTED_SWEEPS: usize = 10_000;

/// Which eigenvalues to find, and how.
#[derive(Debug, Clone, Default)]
pub struct EigenSettings {
    /// How to read the matrix.
    pub read: ReadOptions,
    /// How many, unless all are wanted.
    pub count: Option<usize>,
    /// Find the smallest, in rising order, and not the largest.
    pub smallest: bool,
    /// Replace each entry by the mean of it and its mirror image.
    pub symmetrize: bool,
    /// The method for the tridiagonal matrix.
    pub solver: EigenSolver,
    /// The shift of implicit QL. To name one is to choose QL, unless `solver` says otherwise.
    pub shift: Option<Shift>,
    /// Trace each rotation of a sweep.
    pub bulges: bool,
}

/// Is told each step of the solver in words. An error from it stops the solver.
pub type Tracer<'a> = &'a dyn Fn(&str) -> Result<()>;

/// Decomposes a symmetric matrix, and writes its eigenvectors as the rows of `vectors`.
///
/// # Errors
/// If the source is no symmetric matrix, or the file or the trace cannot be written.
pub fn eigen(
    source: Source,
    settings: &EigenSettings,
    vectors: Option<OutputFile>,
    tracer: Option<Tracer<'_>>,
    observer: &dyn Observer,
) -> Result<Outcome> {
    let input = Input::for_matrix(source, &settings.read, observer)?;
    in_precision!(input.schema().precision, decompose(input, settings, vectors, tracer))
}

fn decompose<T: Real>(
    mut input: Input<'_>,
    settings: &EigenSettings,
    file: Option<OutputFile>,
    tracer: Option<Tracer<'_>>,
) -> Result<Outcome> {
    let (values, vectors) = if let Some(options) = lanczos(settings).filter(|_| tracer.is_none())
        && let Some(table) = input.read_sparse::<T>()?
    {
        with_vectors(sparse::decompose(&mut input, &table, &options, settings.symmetrize)?)
    } else {
        dense::<T>(&mut input, settings, file.is_some(), tracer)?
    };
    if let Some((file, vectors)) = file.zip(vectors.as_ref()) {
        write_matrix(file, input.schema().dialect, None, &input.naming.features, vectors)?;
    }
    let values = doubles(&values);
    let summary = summary(&values, vectors.as_ref(), input.naming.features.len()).into();
    let is_idle =
        settings.solver == EigenSolver::Divide && (settings.shift.is_some() || settings.bulges);
    let warning = "divide and conquer takes no shift and shows no bulge; those belong to QL";
    let warnings = Vec::from_iter(is_idle.then(|| warning.into()));
    Ok(Outcome { summary, json: json!({ "eigenvalues": values }), notes: input.notes(), warnings })
}

/// Eigenvalues, and their vectors if those were found.
type Pairs<T> = (Vec<T>, Option<Matrix<T>>);

fn with_vectors<T: Real>(eigen: SymmetricEigen<T>) -> Pairs<T> {
    let (values, vectors) = eigen.into_parts();
    (values, Some(vectors))
}

fn dense<T: Real>(
    input: &mut Input<'_>,
    settings: &EigenSettings,
    wants_vectors: bool,
    tracer: Option<Tracer<'_>>,
) -> Result<Pairs<T>> {
    input.check_dense_size::<T>("the dense solver".into(), &|_| {
        message![
            "ask for a few eigenvalues with ",
            Setting::Components,
            ", and for no method or trace"
        ]
    })?;
    let rows = input.read_square::<T>(settings.symmetrize)?;
    let (a, options) = (rows.view(), options(settings, rows.rows()));
    let found = if let Some(say) = tracer {
        traced(&options, &a.to_matrix(), say)?.map(with_vectors)
    } else if wants_vectors || a.rows() <= SMALL {
        options.decompose(&a).map(with_vectors)
    } else {
        options.eigenvalues(&a).map(|values| (values, None))
    };
    found.map_err(|error| match error {
        EigenError::NotConverged { iterations } if settings.shift == Some(Shift::Zero) => {
            Error::Data(Message::from(format!(
                "without a shift, QL did not converge in {iterations} sweeps: it cannot part \
                 eigenvalues of nearly the same size, such as λ and −λ. Wilkinson's shift can"
            )))
        }
        error => input.naming.explain_in(&rows, error),
    })
}

/// What would serve a sparse matrix, unless the settings need the dense solver.
fn lanczos(settings: &EigenSettings) -> Option<LanczosOptions> {
    let count = settings
        .count
        .filter(|_| settings.solver == EigenSolver::Auto && settings.shift.is_none())?;
    Some(if settings.smallest {
        LanczosOptions::smallest(count)
    } else {
        LanczosOptions::largest(count)
    })
}

fn options(settings: &EigenSettings, order: usize) -> EigenOptions {
    let options = SymmetricEigen::options().solver(settings.solver).observe_bulges(settings.bulges);
    let options = match settings.shift {
        Some(Shift::Zero) => options.shift(Shift::Zero).max_sweeps(UNSHIFTED_SWEEPS),
        Some(shift) => options.shift(shift),
        None => options,
    };
    match (settings.smallest, settings.count) {
        (true, count) => options.smallest(count.unwrap_or(order)),
        (false, Some(count)) => options.largest(count),
        (false, None) => options,
    }
}

/// The outer error is the tracer's.
fn traced<T: Real>(
    options: &EigenOptions,
    a: &Matrix<T>,
    say: Tracer<'_>,
) -> Result<std::result::Result<SymmetricEigen<T>, EigenError>> {
    let (mut trace, opening) = Trace::start(a);
    let mut said = say(&opening);
    let found = options.decompose_observed(a, |event| {
        said = say(&trace.tell(event));
        if said.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    said?;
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
