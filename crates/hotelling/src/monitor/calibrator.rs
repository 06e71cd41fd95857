//! Limits for any model, from rows that are known to be normal.

use alloc::vec::Vec;

use hotelling_interpret::parts;
use hotelling_pca::support::check_width;

use super::Calibration;
use super::judge::{among, has_moved, usable_rows};
use crate::{AnyModel, AsMatrix, Baseline, Error, Matrix, Model, Moments, Real};

/// Gathers normal rows in their order, and holds k + 1 numbers for each.
///
/// They should be other rows than the fitted ones, which lie nearer to the model than new rows do.
///
/// ```
/// use hotelling::monitor::Calibrator;
/// use hotelling::prelude::*;
///
/// let rows = |from: usize| Matrix::from_fn(200, 3, |i, j| (((from + i) * (j + 1)) as f64).sin());
/// let model = ProbabilisticPca::options().components(1).fit(&rows(0))?.into();
/// let mut calibrator = Calibrator::new(&model);
/// calibrator.push(&rows(200))?;
/// let calibration = calibrator.finish()?;
/// assert!(calibration.limits(0.99).is_ok() && calibration.limits(0.999).is_err());
/// # Ok::<(), hotelling::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Calibrator<'a, T> {
    model: &'a AnyModel<T>,
    scores: Vec<T>,
    q: Vec<T>,
    surprises: usize,
}

impl<'a, T: Real> Calibrator<'a, T> {
    /// One that has seen no rows.
    pub fn new(model: &'a AnyModel<T>) -> Self {
        Self { model, scores: Vec::new(), q: Vec::new(), surprises: 0 }
    }

    /// Adds rows. Those with gaps are passed over, unless the model [takes](AnyModel::takes_gaps) them.
    ///
    /// # Errors
    /// Those of [`Model::transform`].
    pub fn push(&mut self, x: &impl AsMatrix<T>) -> Result<(), Error> {
        let (model, x) = (self.model, x.as_matrix());
        check_width(x.columns(), model.mean().len())?;
        let (rows, x) = usable_rows(x, model.takes_gaps());
        let both =
            model.transform(&x).and_then(|scores| Ok((scores, model.squared_residuals(&x)?)));
        let (scores, q) = both.map_err(|error| among(&rows, error))?;
        self.scores.extend(scores.into_vec());
        self.q.extend(q);
        let constants = model.constant_features();
        let is_surprise =
            |row: &&[T]| constants.iter().any(|&j| has_moved(row[j], model.mean()[j]));
        self.surprises += x.iter_rows().filter(is_surprise).count();
        Ok(())
    }

    /// The limits. Of n rows, each is the ⌈confidence·(n + 1)⌉-th smallest value.
    ///
    /// # Errors
    /// If the model has no baseline of its own, and the rows' scores do not vary.
    pub fn finish(self) -> Result<Calibration, Error> {
        let Self { model, scores, q, surprises } = self;
        let scores = Matrix::from_vec(scores, q.len(), model.code_length())?;
        let own = model.baseline();
        let baseline = own.clone().map_or_else(|| baseline_of(&scores), Ok)?;
        let doubles = |values: Vec<T>| values.into_iter().map(T::to_f64).collect();
        let q = if model.drops_something() { doubles(q) } else { Vec::new() };
        let statistics = [doubles(baseline.t2(&scores)?), q];
        Ok(parts::of_normal_rows(statistics, surprises, own.is_none().then_some(&baseline)))
    }
}

fn baseline_of<T: Real>(scores: &Matrix<T>) -> Result<Baseline, Error> {
    let mut moments = Moments::new(scores.columns());
    moments.push(scores)?;
    Baseline::from_moments(&moments, &Moments::new(1))
}
