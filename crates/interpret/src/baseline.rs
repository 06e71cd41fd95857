//! Hotelling's T² and the squared residual SPE: the two ways in which a row can be unusual.
//!
//! T² is a row's squared distance from the centre *within* the model, with each direction measured
//! in its own standard deviations. For PCA that is Σ yᵢ²/λᵢ over the scores y. SPE is the squared
//! distance *from* the model. A large T² is the usual pattern taken to an extreme, and a large SPE
//! breaks the pattern.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_eigen::SymmetricEigen;
use hotelling_matrix::vector::dot;
use hotelling_matrix::{AsMatrix, Matrix, MatrixView, Real};
use hotelling_pca::support::{
    Fitted, Level, MomentsParts, PcaParts, Preprocessing, check_output, check_row, check_width,
    require,
};
use hotelling_pca::{Error, Model, Moments, Pca};
use libm::sqrt;

use crate::limits::{self, Residual, Sample};
use crate::rowwise::times;

/// A correlation matrix's eigenvalues under this many ε·λ₁ are taken for rounding.
const ROUNDING: f64 = 64.0;

/// How the ordinary rows of a model are spread: what T² and the control limits need.
///
/// SPE, which the names of the methods call the Q statistic, is [`Model::squared_residuals`].
/// Both statistics work on one batch of rows at a time.
/// The limits assume that the rows are independent and Gaussian, which those of a
/// [`Calibration`](crate::Calibration) do not. A model has leaned towards the rows that it was
/// fitted to, so those have lower limits than new ones.
///
/// ```
/// use hotelling_interpret::Interpret;
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::{Keep, Model, Pca};
///
/// let x = Matrix::from_rows(&[[1.0, 1.1], [2.0, 1.9], [3.0, 3.0], [4.0, 4.1], [5.0, 4.9]]);
/// let pca = Pca::options().keep(Keep::Components(1)).fit(&x)?;
/// let baseline = pca.baseline();
/// let t2_limit = baseline.t2_limit_for_new_rows(0.99)?.unwrap();
/// let q_limit = baseline.q_limit_for_new_rows(0.99)?.unwrap();
///
/// // One row far along the line, and one off it.
/// let new = Matrix::from_rows(&[[15.0, 14.8], [1.0, 5.0]]);
/// let (t2, spe) = (baseline.t2(&pca.transform(&new)?)?, pca.squared_residuals(&new)?);
/// assert!(t2[0] > t2_limit && spe[0] < q_limit);
/// assert!(t2[1] < t2_limit && spe[1] > q_limit);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Baseline {
    /// The mean of each score, and one over its standard deviation, or zero if it has none.
    mean: Vec<f64>,
    factors: Vec<f64>,
    /// Rows that turn standardised scores into uncorrelated ones, unless they are so already.
    decorrelation: Option<Matrix<f64>>,
    dimensions: usize,
    sample: Option<Sample>,
    residual: Option<Residual>,
}

/// Whether an iterative solver has left more variance than `rounding` to each feature.
fn has_unfound_variance<T: Real>(pca: &Pca<T>, rounding: f64) -> bool {
    let found: f64 = pca.spectrum().iter().map(|value| value.to_f64()).sum();
    pca.total_variance().to_f64() - found > rounding * pca.columns().count() as f64
}

impl Baseline {
    /// The baseline of the fitted rows, from the eigenvalues alone, in O(d) operations.
    pub(crate) fn of_pca<T: Real>(pca: &Pca<T>) -> Self {
        let count = pca.components().rows();
        let factor = |i: usize| match (i < pca.rank(), pca.is_whitened()) {
            (false, _) => 0.0,
            (true, true) => 1.0,
            (true, false) => 1.0 / sqrt(pca.spectrum()[i].to_f64()),
        };
        let mut kept: Vec<f64> = pca.spectrum().iter().map(|value| value.to_f64()).collect();
        let once = kept.split_off(count).into_iter().map(|variance| Level { variance, count: 1.0 });
        let mut dropped =
            Vec::from_iter(once.chain(pca.unresolved().into_iter().flatten().copied()));
        dropped.retain(|level| level.variance > 0.0);
        let rounding = hotelling_pca::support::ROUNDING * pca.epsilon() * kept[0];
        // A model file of version 1 has no sketch of what such a solver left.
        let is_unknown =
            pca.unresolved().is_some_and(<[_]>::is_empty) && has_unfound_variance(pca, rounding);
        let has_residual =
            !is_unknown && dropped.first().is_some_and(|level| level.variance > rounding);
        let (columns, preprocessing) = (pca.columns().count(), pca.columns().preprocessing);
        Self {
            mean: vec![0.0; count],
            factors: (0..count).map(factor).collect(),
            decorrelation: None,
            dimensions: pca.rank(),
            sample: pca.sample().and_then(|tally| Sample::new(tally, columns, preprocessing)),
            residual: has_residual.then_some(Residual::Spectrum { kept, dropped }),
        }
    }

    /// That of a model which records how the scores of the fitted rows are spread.
    pub(crate) fn recorded_by<T: Real>(model: &impl Fitted<T>) -> Option<Self> {
        let plain = Self::of_pca(model.as_pca()?);
        Some(match model.unmixing() {
            Some(back) => plain.for_mixed_scores(back),
            None => plain,
        })
    }

    /// The baseline of any model, from the rows that it was fitted to. It transforms them twice.
    ///
    /// # Errors
    /// Those of [`Model::transform`] and of [`from_moments`](Self::from_moments).
    pub fn of<T: Real>(model: &impl Model<T>, x: &impl AsMatrix<T>) -> Result<Self, Error> {
        let codes = model.transform(x)?;
        let (mut scores, mut residuals) = (Moments::new(codes.columns()), Moments::new(1));
        scores.push(&codes)?;
        if codes.columns() < x.as_matrix().columns() {
            let squares = model.squared_residuals(x)?;
            residuals.push(&MatrixView::from_row_major(&squares, squares.len(), 1)?)?;
        }
        Self::from_moments(&scores, &residuals)
    }

    /// The same from batches: the moments of the rows' k scores, and of their SPE as one column.
    ///
    /// Scores may be correlated. If `residuals` has no rows, SPE has no limit. It takes O(k³)
    /// operations.
    ///
    /// # Errors
    /// If there are fewer than two rows of scores, none varies, or `residuals` is not one column.
    pub fn from_moments(scores: &Moments, residuals: &Moments) -> Result<Self, Error> {
        check_width(residuals.columns(), 1)?;
        let preprocessing = Preprocessing { standardize: true, ..Default::default() };
        let frame = match scores.frame::<f64>(preprocessing) {
            Err(Error::TooLittleWeight { .. }) => {
                scores.frame::<f64>(Preprocessing { ddof: 0, ..preprocessing })
            }
            frame => frame,
        }?;
        let correlations = scores.in_frame(&frame, &Vec::from_iter(0..scores.columns()))?;
        let (values, u) = SymmetricEigen::new(&correlations)?.into_parts();
        let rank = values.partition_point(|&value| value > ROUNDING * scores.epsilon() * values[0]);
        let residual = (residuals.mean().zip(residuals.deviation(0)))
            .filter(|(mean, _)| mean[0] > 0.0)
            .map(|(mean, deviation)| Residual::Observed { mean: mean[0], deviation });
        Ok(Self {
            factors: frame.spreads.iter().zip(&frame.scale).map(|(one, s)| one / s).collect(),
            decorrelation: Some(Matrix::from_fn(rank, u.columns(), |i, j| {
                u[(i, j)] / sqrt(values[i])
            })),
            dimensions: rank,
            sample: Sample::new(
                frame.tally,
                scores.columns(),
                Preprocessing { standardize: false, ..frame.preprocessing },
            ),
            residual,
            mean: frame.mean,
        })
    }

    /// This baseline of uncorrelated scores, for others that `back` turns into those, standardised.
    pub(crate) fn for_mixed_scores(self, back: &Matrix<f64>) -> Self {
        Self { factors: vec![1.0; back.columns()], decorrelation: Some(back.clone()), ..self }
    }

    /// Hotelling's T² of each row of `scores`, as [`Model::transform`] gives them.
    ///
    /// A direction in which the scores do not vary is left out. A row takes O(k) operations for a
    /// baseline from [`Interpret::baseline`](crate::Interpret::baseline), and O(k²) for the others.
    ///
    /// # Errors
    /// If the scores have the wrong width, one is not finite, or the result overflows.
    #[doc(alias = "mahalanobis", alias = "hotelling")]
    pub fn t2<T: Real>(&self, scores: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        let scores = scores.as_matrix();
        let z = self.whitened(scores)?;
        let squares: Vec<T> = z.iter_rows().map(|row| T::from_f64(dot(row, row))).collect();
        check_output(scores, MatrixView::from_row_major(&squares, scores.rows(), 1)?)?;
        Ok(squares)
    }

    /// T² of one row's scores, without allocating.
    ///
    /// # Errors
    /// Those of [`t2`](Self::t2).
    pub fn t2_of_row<T: Real>(&self, scores: &[T]) -> Result<T, Error> {
        check_width(scores.len(), self.mean.len())?;
        let z = || (0..scores.len()).map(|j| (scores[j].to_f64() - self.mean[j]) * self.factors[j]);
        let along = |axis: &[f64]| z().zip(axis).map(|(z, weight)| z * weight).sum::<f64>();
        let t2: f64 = match &self.decorrelation {
            Some(axes) => axes.iter_rows().map(along).map(|z| z * z).sum(),
            None => z().map(|z| z * z).sum(),
        };
        let t2 = T::from_f64(t2);
        check_row(scores, &[t2]).and(Ok(t2))
    }

    /// The scores as uncorrelated ones of variance one, whose squares sum to T².
    pub(crate) fn whitened<T: Real>(
        &self,
        scores: MatrixView<'_, T>,
    ) -> Result<Matrix<f64>, Error> {
        Ok(self.decorrelated(self.standardized(scores)?))
    }

    /// What each of these `steps` of the scores adds to the whitened ones.
    pub(crate) fn whitened_steps(&self, steps: &Matrix<f64>) -> Result<Matrix<f64>, Error> {
        let (rows, count) = steps.shape();
        check_width(count, self.mean.len())?;
        Ok(self.decorrelated(Matrix::from_fn(rows, count, |i, j| steps[(i, j)] * self.factors[j])))
    }

    fn decorrelated(&self, z: Matrix<f64>) -> Matrix<f64> {
        match &self.decorrelation {
            Some(decorrelation) => times(&z, decorrelation.transposed()),
            None => z,
        }
    }

    /// The scores' mean, and the matrix W for which T² is |W·(scores − mean)|².
    pub(crate) fn whitening(&self) -> (Vec<f64>, Matrix<f64>) {
        let map = self.decorrelated(Matrix::from_diagonal(&self.factors));
        (self.mean.clone(), map.transposed().to_matrix())
    }

    /// A baseline that has this [`whitening`](Self::whitening), and knows nothing of its rows.
    pub(crate) fn of_whitening(mean: Vec<f64>, map: Matrix<f64>) -> Self {
        let (factors, dimensions) = (vec![1.0; mean.len()], map.rows());
        Self { mean, factors, decorrelation: Some(map), dimensions, sample: None, residual: None }
    }

    /// Whether the model drops more than rounding, so that SPE measures something.
    pub(crate) fn has_residual(&self) -> bool {
        self.residual.is_some()
    }

    /// Each score in its own standard deviations.
    pub(crate) fn standardized<T: Real>(
        &self,
        scores: MatrixView<'_, T>,
    ) -> Result<Matrix<f64>, Error> {
        check_width(scores.columns(), self.mean.len())?;
        Ok(Matrix::from_fn(scores.rows(), scores.columns(), |i, j| {
            (scores[(i, j)].to_f64() - self.mean[j]) * self.factors[j]
        }))
    }

    /// The T² under which a *fitted* row stays with the chance `confidence`, such as 0.99.
    ///
    /// There is none if the rows are so few that the model gives them all the same T².
    ///
    /// # Errors
    /// Unless the confidence lies between 0 and 1.
    pub fn t2_limit(&self, confidence: f64) -> Result<Option<f64>, Error> {
        check_confidence(confidence)?;
        Ok(self.degrees().and_then(|k| limits::fitted_t2(confidence, k, self.sample)))
    }

    /// The same for a row that had no part in the fit. It is higher, most of all after few rows.
    ///
    /// It is the textbook's multiple of an F quantile, unless much of what the model keeps is the
    /// noise of the fitted rows, along which new ones vary less.
    ///
    /// # Errors
    /// Unless the confidence lies between 0 and 1.
    pub fn t2_limit_for_new_rows(&self, confidence: f64) -> Result<Option<f64>, Error> {
        check_confidence(confidence)?;
        let left_out =
            self.residual.as_ref().zip(self.sample).and_then(|(rest, rows)| rest.left_out(rows));
        Ok(self.degrees().and_then(|k| limits::new_t2(confidence, k, left_out, self.sample)))
    }

    /// The SPE under which a *fitted* row stays with about the chance `confidence`.
    ///
    /// There is none if the model drops nothing but rounding.
    ///
    /// # Errors
    /// Unless the confidence lies between 0 and 1.
    #[doc(alias = "spe")]
    pub fn q_limit(&self, confidence: f64) -> Result<Option<f64>, Error> {
        check_confidence(confidence)?;
        let parts = self.residual.as_ref().zip(self.degrees());
        Ok(parts.and_then(|(residual, k)| residual.fitted_limit(confidence, k, self.sample)))
    }

    /// The same for a row that had no part in the fit, in O(kd) operations. It is higher, most of
    /// all after few rows.
    ///
    /// # Errors
    /// Unless the confidence lies between 0 and 1.
    pub fn q_limit_for_new_rows(&self, confidence: f64) -> Result<Option<f64>, Error> {
        check_confidence(confidence)?;
        let parts = self.residual.as_ref().zip(self.degrees());
        Ok(parts.and_then(|(residual, k)| residual.new_limit(confidence, k, self.sample)))
    }

    fn degrees(&self) -> Option<f64> {
        (self.dimensions > 0).then_some(self.dimensions as f64)
    }
}

pub(crate) fn check_confidence(confidence: f64) -> Result<(), Error> {
    require(confidence > 0.0 && confidence < 1.0, "the confidence", "above 0 and below 1")
}
