//! Factor analysis by maximum likelihood (Lawley 1940; Jöreskog 1967): the fitted model.
//!
//! It is probabilistic PCA in which each feature has a noise variance of its own:
//!
//! > x = μ + Wᵀy + e,   y ~ N(0, I),   e ~ N(0, Ψ),   Ψ diagonal.
//!
//! The *factors* y then explain the correlations alone, and the answer is the same in any units.
//! Dividing feature j by √ψⱼ gives probabilistic PCA with σ = 1. That yields the best W for a given
//! Ψ, and all that the model says about a row. Read `likelihood.rs`, `scoring.rs`, `starts.rs` and
//! `rows.rs` in that order.

mod covariance;
mod entry;
mod fit;
mod goodness;
mod likelihood;
mod options;
#[cfg(feature = "serde")]
mod record;
mod refit;
mod rows;
mod scoring;
mod starts;
mod tuned;

use alloc::vec::Vec;

use hotelling_interpret::RotationMethod;
use hotelling_interpret::rotation::{
    explained_variance, inverse_transposed, rotate, score_correlations,
};
use hotelling_matrix::vector::is_finite;
use hotelling_matrix::{Cholesky, Matrix, Real};
use hotelling_pca::support::{Columns, Fitted, unit_rows};
use hotelling_pca::{Convergence, Error, LinearMap, column_accessors};

pub use goodness::Goodness;
pub use options::FactorOptions;
#[cfg(feature = "serde")]
pub use record::FactorRecord;

/// A uniqueness is held at or above this. Its reciprocal enters the likelihood, which keeps ten
/// digits.
pub(crate) const LEAST_UNIQUENESS: f64 = 1e-6;

/// The likelihood is so flat near that floor that a uniqueness under this counts as there.
const NEAR_FLOOR: f64 = 1e-4;

/// A few hidden factors that explain the correlations among the features.
///
/// As a [`Model`](hotelling_pca::Model), it encodes a row by the mean of its factors given the
/// cells that it has, which is Thomson's regression score, and so takes NaN as a missing cell.
/// Residuals are summed over the cells that a row has.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_relatives::FactorAnalysis;
///
/// let correlations = Matrix::from_rows(&[[1.0, 0.72, 0.63], [0.72, 1.0, 0.56], [0.63, 0.56, 1.0]]);
/// let model = FactorAnalysis::options().components(1).fit_covariance(&correlations)?;
/// assert_eq!(format!("{:.3}", model.loadings()), "0.900  0.800  0.700");
/// assert_eq!(format!("{:.2?}", model.uniquenesses()), "[0.19, 0.36, 0.51]");
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[doc(alias = "factanal")]
pub struct FactorAnalysis<T> {
    pub(crate) columns: Columns<T>,
    pub(crate) rows: Option<u64>,
    pub(crate) factors: Factors<T>,
    /// The encoder and the decoder, which [`Factors::maps`] derives.
    pub(crate) maps: [Matrix<T>; 2],
    pub(crate) log_likelihood: Option<f64>,
    pub(crate) convergence: Convergence,
}

/// The model of the features' correlation matrix: WᵀΦW + Ψ.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Factors<T> {
    pub(crate) loadings: Matrix<T>,
    /// Φ, the correlations of the factors.
    pub(crate) correlations: Matrix<T>,
    pub(crate) uniquenesses: Vec<T>,
    /// The directions of the loadings, and what each factor explains.
    components: Matrix<T>,
    variances: Vec<T>,
}

impl<T: Real> Factors<T> {
    pub(crate) fn new(loadings: Matrix<T>, correlations: Matrix<T>, uniquenesses: Vec<T>) -> Self {
        let (components, variances) =
            (unit_rows(&loadings), explained_variance(&loadings.cast(), &correlations.cast()));
        let variances = variances.into_iter().map(T::from_f64).collect();
        Self { loadings, correlations, uniquenesses, components, variances }
    }

    /// G with Φ = G·Gᵀ, and Gᵀ·W: the loadings of uncorrelated factors y₀, where y = G·y₀.
    fn uncorrelated(&self) -> Result<(Matrix<f64>, Matrix<f64>), Error> {
        let g = Cholesky::new(&self.correlations.cast::<f64>())?.l().clone();
        let loadings = g.transposed() * self.loadings.cast::<f64>();
        Ok((g, loadings))
    }

    /// The encoder G·(I + WΨ⁻¹Wᵀ)⁻¹WΨ⁻¹ for the uncorrelated W, and the loadings as the decoder,
    /// both for features of these `deviations`.
    pub(crate) fn maps(&self, deviations: &[T]) -> Result<[Matrix<T>; 2], Error> {
        let ((g, w), (k, d)) = (self.uncorrelated()?, self.loadings.shape());
        let weighted = Matrix::from_fn(k, d, |i, j| w[(i, j)] / self.uniquenesses[j].to_f64());
        let precision = &weighted * w.transposed() + Matrix::identity(k);
        let weights = g * Cholesky::new(&precision)?.inverse() * weighted;
        let encoder = Matrix::from_fn(k, d, |i, j| T::from_f64(weights[(i, j)]) / deviations[j]);
        if let Some(row) = encoder.iter_rows().find(|row| !is_finite(row)) {
            let column = row.iter().position(|weight| !weight.is_finite()).unwrap_or(0);
            return Err(Error::Underflow { column });
        }
        Ok([encoder, Matrix::from_fn(k, d, |i, j| self.loadings[(i, j)] * deviations[j])])
    }
}

impl FactorAnalysis<f64> {
    /// The default options: centre, and find two factors. They serve `f32` and `f64` alike.
    pub fn options() -> FactorOptions {
        FactorOptions::default()
    }
}

impl<T: Real> FactorAnalysis<T> {
    /// The k rows of [`loadings`](Self::loadings), each scaled to length one.
    pub fn components(&self) -> &Matrix<T> {
        &self.factors.components
    }

    /// The k rows of W, for features of variance one. The largest entry of each is positive.
    ///
    /// Unless the factors are correlated, a loading is the correlation of a factor with a feature.
    /// If they are, these are the *pattern*: the weights of the factors in each feature.
    #[doc(alias = "pattern")]
    pub fn loadings(&self) -> Matrix<T> {
        self.factors.loadings.clone()
    }

    /// ψ: the share of each feature's variance that it does not have in common with the others.
    #[doc(alias = "noise_variance")]
    pub fn uniquenesses(&self) -> &[T] {
        &self.factors.uniquenesses
    }

    /// The features whose uniqueness fell to zero: under 10⁻⁴, towards its floor of 10⁻⁶.
    ///
    /// A factor is then simply that feature. It is a sign of too many factors, too few rows, or a
    /// feature that the others determine.
    pub fn heywood_cases(&self) -> Vec<usize> {
        let is_zero = |&j: &usize| self.uniquenesses()[j].to_f64() < NEAR_FLOOR;
        (0..self.columns.count()).filter(is_zero).collect()
    }

    /// The k × k correlations of the factors, which only an oblique rotation makes other than I.
    pub fn component_correlations(&self) -> Matrix<T> {
        self.factors.correlations.clone()
    }

    /// The correlation of each factor (a row) with each feature (a column).
    #[doc(alias = "structure")]
    pub fn correlations(&self) -> Matrix<T> {
        &self.factors.correlations * &self.factors.loadings
    }

    /// What each factor explains of features that have variance one, in falling order.
    ///
    /// For uncorrelated factors it is the sum of the squared loadings.
    pub fn explained_variance(&self) -> &[T] {
        &self.factors.variances
    }

    /// The same as a share of the whole variance.
    pub fn explained_variance_ratio(&self) -> Vec<T> {
        self.explained_variance().iter().map(|&variance| variance / self.total_variance()).collect()
    }

    /// The sum of the variances of features that have variance one, which is d.
    pub fn total_variance(&self) -> T {
        T::from_f64(self.columns.count() as f64)
    }

    /// The sum of the fitted rows' [`log_likelihoods`](Self::log_likelihoods), unless the fit was
    /// to a covariance matrix.
    pub fn log_likelihood(&self) -> Option<f64> {
        self.log_likelihood
    }

    column_accessors!(columns);

    /// The number of rows fitted, unless the fit was to a covariance matrix.
    pub fn rows(&self) -> Option<u64> {
        self.rows
    }

    /// How the fit ended.
    pub fn convergence(&self) -> Convergence {
        self.convergence
    }

    /// The encoder for rows without gaps, and the decoder, as plain slices.
    pub fn linear_map(&self) -> LinearMap<'_, T> {
        self.columns.linear_map(&self.maps[0], &self.maps[1])
    }

    /// The same distribution, with factors that are each about a few features.
    ///
    /// A step of the rotation takes O(k²d) operations.
    ///
    /// # Errors
    /// If a factor has no loadings, an oblique rotation makes two factors the same, or the rotation
    /// does not converge.
    pub fn rotated(&self, method: RotationMethod) -> Result<Self, Error> {
        let (_, w) = self.factors.uncorrelated()?;
        let rotation = rotate(&w, method)?;
        let loadings = (inverse_transposed(&rotation.score_map)? * w).cast();
        let correlations = score_correlations(&rotation.score_map, method).cast();
        let factors = Factors::new(loadings, correlations, self.factors.uniquenesses.clone());
        Ok(Self { maps: factors.maps(&self.columns.deviations)?, factors, ..self.clone() })
    }
}

impl<T: Real> Fitted<T> for FactorAnalysis<T> {
    fn columns(&self) -> &Columns<T> {
        &self.columns
    }

    fn as_linear(&self) -> Option<LinearMap<'_, T>> {
        Some(self.linear_map())
    }
}
