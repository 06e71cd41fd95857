//! What a fit hands back.

use hotelling::{AnyModel, Bootstrap, Matrix, MatrixView, Real};
use hotelling_interpret::{Intervals, Refit};
use hotelling_relatives::Goodness;

use crate::call::Call;
use crate::failure::Outcome;
use crate::options::{Options, given};

/// A model, and what only its fit knows.
pub struct Found<T> {
    pub model: AnyModel<T>,
    pub tables: Vec<Matrix<T>>,
    pub intervals: Option<Intervals>,
    pub goodness: Option<Goodness>,
}

impl<T> From<AnyModel<T>> for Found<T> {
    fn from(model: AnyModel<T>) -> Self {
        Self { model, tables: Vec::new(), intervals: None, goodness: None }
    }
}

/// Those of an unrotated model of these rows, if a bootstrap was asked for.
pub fn intervals<T: Real>(
    model: &impl Refit<T>,
    x: MatrixView<'_, T>,
    weights: Option<&[T]>,
    it: &Options,
    call: &Call,
) -> Outcome<Option<Intervals>> {
    let Some(count) = it.bootstrap else { return Ok(None) };
    let bootstrap = given!(Bootstrap::new(count), it, seed).rotation(it.rotation()?);
    Ok(Some(bootstrap.intervals_observed(model, &x, weights, |_| call.goes_on())?))
}
