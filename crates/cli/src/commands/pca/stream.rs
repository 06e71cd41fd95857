//! Fitting a table that may be larger than memory.
//!
//! Rows are held until the table proves to be both large and tall. From then on they flow through
//! [`Moments`], and memory no longer grows.

use anyhow::Result;
use hotelling::{Error, Moments, Pca, PcaOptions, Real};
use hotelling_io::Batch;

use crate::args::PcaSolver;
use crate::commands::{observer, push};
use crate::input::Input;

/// What is left of a table after the fit.
pub enum Remains<T> {
    Rows(Batch<T>),
    Moments(Moments),
}

/// Whether moments are now the better way to keep so many rows.
fn should_stream(rows: usize, columns: usize) -> bool {
    let cells = match columns {
        ..=2048 => 1 << 20,
        // An iterative solver on the rows is far quicker here, so it is worth 2 GiB.
        2049..=20_000 => 1 << 28,
        // The library would refuse the covariance matrix.
        _ => usize::MAX,
    };
    rows > 2 * columns && rows * columns >= cells
}

pub fn fit<T: Real>(
    input: &mut Input,
    options: &PcaOptions,
    solver: PcaSolver,
) -> Result<(Pca<T>, Remains<T>)> {
    let remains = first_pass(input, matches!(solver, PcaSolver::Auto | PcaSolver::Covariance))?;
    let pca = match &remains {
        Remains::Rows(all) => match all.weights() {
            Some(weights) => options.fit_weighted(&all.view(), weights),
            None => options.fit_observed(&all.view(), observer()),
        }
        .map_err(|error| input.naming.explain_in(all, error))?,
        Remains::Moments(moments) => {
            let pca = options.fit_moments(moments).map_err(|error| input.naming.explain(error));
            // Whitening can also fail for want of the digits that a second pass brings.
            let is_unresolved = pca
                .as_ref()
                .map_or_else(|_| is_short_of_rank::<T>(options, moments), Pca::needs_second_pass);
            if is_unresolved && solver == PcaSolver::Auto {
                second_pass(input, options, moments)?
            } else {
                pca?
            }
        }
    };
    Ok((pca, remains))
}

fn is_short_of_rank<T: Real>(options: &PcaOptions, moments: &Moments) -> bool {
    matches!(options.fit_moments::<T>(moments), Err(Error::Rank { .. }))
}

fn first_pass<T: Real>(input: &mut Input, may_stream: bool) -> Result<Remains<T>> {
    let (columns, naming) = (input.schema().features.len(), input.naming.clone());
    let mut remains = Remains::Rows(Batch::new(columns));
    input.each_batch("reading", |batch: &Batch<T>| {
        match &mut remains {
            Remains::Moments(moments) => push(moments, batch)?,
            Remains::Rows(held) => {
                held.append(batch)?;
                if may_stream && should_stream(held.rows(), columns) {
                    let mut moments = Moments::new(columns);
                    push(&mut moments, held).map_err(|error| naming.explain_in(held, error))?;
                    remains = Remains::Moments(moments);
                }
            }
        }
        Ok(())
    })?;
    Ok(remains)
}

fn second_pass<T: Real>(
    input: &mut Input,
    options: &PcaOptions,
    moments: &Moments,
) -> Result<Pca<T>> {
    let mut pass = options.second_pass(moments).map_err(|error| input.naming.explain(error))?;
    input.each_batch("refining", |batch| match batch.weights() {
        Some(weights) => Ok(pass.push_weighted(&batch.view(), weights)?),
        None => Ok(pass.push(&batch.view())?),
    })?;
    pass.finish().map_err(|error| input.naming.explain(error))
}
