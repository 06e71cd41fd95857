//! Limits for any model, from rows that are known to be normal.

use alloc::vec::Vec;

use hotelling_matrix::{AsMatrix, Matrix, Real};
use hotelling_pca::support::{Fitted, check_width};
use hotelling_pca::{Error, Moments};

use super::judge::{among, has_moved, usable_rows};
use super::subject::Subject;
use crate::{Baseline, Calibration};

/// Gathers normal rows in their order, and holds k + 1 numbers for each.
///
/// They should be other rows than the fitted ones, which lie nearer to the model than new rows do.
///
/// ```
/// use hotelling_interpret::Calibrator;
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::ProbabilisticPca;
///
/// let rows = |from: usize| Matrix::from_fn(200, 3, |i, j| (((from + i) * (j + 1)) as f64).sin());
/// let model = ProbabilisticPca::options().components(1).fit(&rows(0))?;
/// let mut calibrator = Calibrator::new(&model);
/// calibrator.push(&rows(200))?;
/// let calibration = calibrator.finish()?;
/// assert!(calibration.limits(0.99).is_ok() && calibration.limits(0.999).is_err());
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Calibrator<'a, T> {
    model: &'a dyn Subject<T>,
    code_length: usize,
    /// The model's own, if it has one.
    baseline: Option<Baseline>,
    /// Whether a row can lie off the model.
    has_residual: bool,
    scores: Vec<T>,
    spe: Vec<T>,
    surprises: usize,
}

impl<'a, T: Real> Calibrator<'a, T> {
    /// One that has seen no rows, for a fitted model of any kind.
    pub fn new(model: &'a impl Fitted<T>) -> Self {
        let (code_length, baseline) = (model.code_length(), Baseline::recorded_by(model));
        // A model that rebuilds no rows works in a larger space than that of the features.
        let has_residual = !model.rebuilds_rows() || code_length < model.columns().count();
        let (scores, spe) = Default::default();
        Self { model, code_length, baseline, has_residual, scores, spe, surprises: 0 }
    }

    /// Adds rows. Those with gaps are passed over, unless the model
    /// [takes](hotelling_pca::Model::takes_gaps) them.
    ///
    /// # Errors
    /// Those of [`transform`](hotelling_pca::Model::transform).
    pub fn push(&mut self, x: &impl AsMatrix<T>) -> Result<(), Error> {
        let (model, x) = (self.model, x.as_matrix());
        check_width(x.columns(), model.features().count())?;
        let (rows, x) = usable_rows(x, model.allows_gaps());
        let both = model.scores(x.view()).and_then(|scores| Ok((scores, model.spe(x.view())?)));
        let (scores, spe) = both.map_err(|error| among(&rows, error))?;
        self.scores.extend(scores.into_vec());
        self.spe.extend(spe);
        let constants = model.features().constant();
        let is_surprise =
            |row: &&[T]| constants.iter().any(|&j| has_moved(row[j], model.features().mean[j]));
        self.surprises += x.iter_rows().filter(is_surprise).count();
        Ok(())
    }

    /// The limits. Of n rows, each is the ⌈confidence·(n + 1)⌉-th smallest value.
    ///
    /// # Errors
    /// If the model has no baseline of its own, and the rows' scores do not vary.
    pub fn finish(self) -> Result<Calibration, Error> {
        let Self { code_length, baseline: own, has_residual, scores, spe, surprises, .. } = self;
        let scores = Matrix::from_vec(scores, spe.len(), code_length)?;
        let baseline = own.clone().map_or_else(|| baseline_of(&scores), Ok)?;
        let doubles = |values: Vec<T>| values.into_iter().map(T::to_f64).collect();
        let spe = if has_residual { doubles(spe) } else { Vec::new() };
        let statistics = [doubles(baseline.t2(&scores)?), spe];
        Ok(Calibration::of_normal_rows(statistics, surprises, own.is_none().then_some(&baseline)))
    }
}

fn baseline_of<T: Real>(scores: &Matrix<T>) -> Result<Baseline, Error> {
    let mut moments = Moments::new(scores.columns());
    moments.push(scores)?;
    Baseline::from_moments(&moments, &Moments::new(1))
}
