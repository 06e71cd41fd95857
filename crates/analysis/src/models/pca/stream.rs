//! Fitting a table that may be larger than memory.
//!
//! Rows are held until the table proves to be both large and tall, unless its file says so at once.
//! From then on they flow through [`Moments`], and memory no longer grows. For a model that is to be
//! saved, they are kept in blocks, since its control limits need those.

use hotelling::monitor::BlockMoments;
use hotelling::{Error, Moments, Pca, PcaOptions, Real, Solver, Weighted};
use hotelling_io::Batch;
use hotelling_pca::CrossValidation;
use hotelling_pca::support::BatchMoments;

use super::choice::cross_validate;
use super::limits::Fit;
use crate::error::Result;
use crate::fit::{Job, Remains};
use crate::input::{Input, push};

/// A tall table of up to so many columns is streamed as soon as it is large.
const FEW_COLUMNS: usize = 2048;

/// Whether moments are now the better way to keep so many rows.
fn should_stream(rows: usize, columns: usize) -> bool {
    let cells = match columns {
        ..=FEW_COLUMNS => 1 << 20,
        // An iterative solver on the rows is far quicker here, so it is worth 2 GiB.
        _ if columns <= 20_000 => 1 << 28,
        // The library would refuse the covariance matrix.
        _ => usize::MAX,
    };
    rows > 2 * columns && rows.saturating_mul(columns) >= cells
}

/// What is kept of rows that are not held.
enum Stream {
    Whole(Moments),
    InBlocks(BlockMoments),
}

impl Stream {
    fn new(columns: usize, is_saved: bool) -> Self {
        match is_saved {
            true => Self::InBlocks(BlockMoments::new(columns)),
            false => Self::Whole(Moments::new(columns)),
        }
    }

    fn push<T: Real>(
        &mut self,
        rows: &Batch<T>,
        known: Option<BatchMoments<T>>,
    ) -> std::result::Result<(), Error> {
        match self {
            Self::Whole(moments) => push(moments, rows, known),
            Self::InBlocks(blocks) => blocks.push(&rows.view(), rows.weights()),
        }
    }
}

pub fn fit<T: Real>(job: &mut Job<'_>, options: &PcaOptions, solver: Solver) -> Result<Fit<T>> {
    let may_stream = matches!(solver, Solver::Auto | Solver::Covariance);
    let (held, stream) = first_pass::<T>(job, may_stream)?;
    let (moments, blocks) = match stream {
        None => return Ok(Fit::new(job, fit_held(job, options, &held)?, Remains::Rows(held))),
        Some(Stream::Whole(moments)) => (moments, None),
        Some(Stream::InBlocks(blocks)) => {
            (blocks.moments().map_err(|error| job.input.naming.explain(error))?, Some(blocks))
        }
    };
    let pca = options.fit_moments(&moments);
    // Whitening can also fail for want of the digits that a second pass brings.
    let is_unresolved = pca
        .as_ref()
        .map_or_else(|error| matches!(error, Error::Rank { .. }), Pca::needs_second_pass);
    let pca = if is_unresolved && solver == Solver::Auto {
        second_pass(&mut job.input, options, &moments)?
    } else {
        pca.map_err(|error| job.input.naming.explain(error))?
    };
    let calibration = blocks.and_then(|blocks| blocks.calibration(&pca).ok());
    Ok(Fit { pca, remains: Remains::Moments(moments), calibration })
}

/// Fits as many components as cross-validation finds, which needs all the rows in memory.
pub fn fit_validated<T: Real>(
    job: &mut Job<'_>,
    options: PcaOptions,
) -> Result<(Fit<T>, Option<CrossValidation>)> {
    let (held, _) = first_pass::<T>(job, false)?;
    let validation = cross_validate(&options, &held)
        .map_err(|error| job.input.naming.explain_in(&held, error))?;
    let pca = fit_held(job, &options.components(validation.components.max(1)), &held)?;
    Ok((Fit::new(job, pca, Remains::Rows(held)), Some(validation)))
}

pub fn fit_held<T: Real>(job: &Job<'_>, options: &PcaOptions, held: &Batch<T>) -> Result<Pca<T>> {
    let pca = match held.weights() {
        Some(weights) => options.observe(job.observer()).fit(&Weighted::new(&held.view(), weights)),
        None => options.observe(job.observer()).fit(&held.view()),
    };
    pca.map_err(|error| job.input.naming.explain_in(held, error))
}

/// All the rows, or else none and their moments.
fn first_pass<T: Real>(job: &mut Job<'_>, may_stream: bool) -> Result<(Batch<T>, Option<Stream>)> {
    let (is_saved, input) = (job.files.model.is_some(), &mut job.input);
    let naming = input.naming.clone();
    let columns = naming.features.len();
    if !(may_stream && columns <= FEW_COLUMNS) {
        let need = "a fit with weights, cross-validation or a step that changes zeros";
        input.check_dense_size::<T>(need.into(), &|top| message!["do without, or use ", top])?;
    }
    let is_long = |rows: usize| may_stream && should_stream(rows, columns);
    let promised = input.promised_rows().map_or(0, |rows| rows.try_into().unwrap_or(usize::MAX));
    let mut streamed = is_long(promised).then(|| Stream::new(columns, is_saved));
    let (mut held, is_whole) = (Batch::new(columns), matches!(streamed, Some(Stream::Whole(_))));
    input.each_batch_with_moments("reading", is_whole, &mut |batch: &Batch<T>, moments| {
        if let Some(stream) = &mut streamed {
            return Ok(stream.push(batch, moments)?);
        }
        held.append(batch)?;
        if is_long(held.rows()) {
            let stream = streamed.insert(Stream::new(columns, is_saved));
            stream.push(&held, None).map_err(|error| naming.explain_in(&held, error))?;
            held = Batch::new(columns);
        }
        Ok(())
    })?;
    Ok((held, streamed))
}

fn second_pass<T: Real>(
    input: &mut Input<'_>,
    options: &PcaOptions,
    moments: &Moments,
) -> Result<Pca<T>> {
    let mut pass = options.second_pass(moments).map_err(|error| input.naming.explain(error))?;
    input.each_batch("refining", &mut |batch| match batch.weights() {
        Some(weights) => Ok(pass.push_weighted(&batch.view(), weights)?),
        None => Ok(pass.push(&batch.view())?),
    })?;
    pass.finish().map_err(|error| input.naming.explain(error))
}
