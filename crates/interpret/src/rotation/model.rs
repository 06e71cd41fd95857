//! A PCA whose components have been rotated.

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};
use hotelling_pca::support::{Columns, Fitted, unit_rows, whitening};
use hotelling_pca::{Convergence, Error, LinearMap, Pca, column_accessors, linear_model};

use super::{RotationMethod, explained_variance, inverse_transposed, rotate, score_correlations};
use crate::Baseline;

/// The span of a [`Pca`], on axes that are easier to name. Its scores have variance one.
///
/// Reconstructions, T² and SPE are those of the PCA.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_interpret::{Interpret, RotationMethod};
/// use hotelling_pca::Pca;
///
/// // Two pairs of features, and a weak link between the pairs.
/// let correlations = Matrix::from_rows(&[
///     [1.0, 0.8, 0.2, 0.2],
///     [0.8, 1.0, 0.2, 0.2],
///     [0.2, 0.2, 1.0, 0.6],
///     [0.2, 0.2, 0.6, 1.0],
/// ]);
/// let pca = Pca::options().components(2).fit_covariance(&correlations)?;
/// let rotated = pca.rotated(RotationMethod::Varimax)?;
/// assert_eq!(format!("{:.1}", rotated.loadings()), "0.9  0.9  0.1  0.1\n0.1  0.1  0.9  0.9");
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct RotatedPca<T> {
    pub(crate) pca: Pca<T>,
    pub(crate) method: RotationMethod,
    /// From the PCA's scores, each divided by its deviation, to the rotated ones, and back.
    pub(crate) score_map: Matrix<f64>,
    back: Matrix<f64>,
    pub(crate) encoder: Matrix<T>,
    pub(crate) loadings: Matrix<T>,
    /// The directions of the loadings, and what each accounts for.
    components: Matrix<T>,
    variances: Vec<T>,
    pub(crate) convergence: Convergence,
}

linear_model!(RotatedPca);

fn check_full_rank<T: Real>(pca: &Pca<T>) -> Result<(), Error> {
    let (rank, requested) = (pca.rank(), pca.components().rows());
    if rank < requested { Err(Error::Rank { rank, requested }) } else { Ok(()) }
}

impl<T: Real> RotatedPca<T> {
    pub(crate) fn of(pca: &Pca<T>, method: RotationMethod) -> Result<Self, Error> {
        check_full_rank(pca)?;
        let found = rotate(&pca.loadings().cast(), method)?;
        Self::new(pca.clone(), method, found.score_map, found.convergence)
    }

    pub(crate) fn new(
        pca: Pca<T>,
        method: RotationMethod,
        score_map: Matrix<f64>,
        convergence: Convergence,
    ) -> Result<Self, Error> {
        check_full_rank(&pca)?;
        let [whitener, loadings] = whitening(pca.components(), pca.spectrum());
        let m = inverse_transposed(&score_map)?;
        let loadings: Matrix<T> = (&m * loadings.cast()).cast();
        let variances =
            explained_variance(&loadings.cast(), &score_correlations(&score_map, method));
        Ok(Self {
            encoder: (&score_map * whitener.cast()).cast(),
            components: unit_rows(&loadings),
            variances: variances.into_iter().map(T::from_f64).collect(),
            loadings,
            back: m.transposed().to_matrix(),
            pca,
            method,
            score_map,
            convergence,
        })
    }

    /// The k rows of [`loadings`](Self::loadings), each scaled to length one. They need not be
    /// orthogonal.
    pub fn components(&self) -> &Matrix<T> {
        &self.components
    }

    /// The k rows of loadings, as R's psych and SPSS print them: a row is rebuilt as the sum of
    /// its scores times these. After an oblique rotation they are called the *pattern*.
    ///
    /// The component that explains most comes first, and the largest loading of each is positive.
    #[doc(alias = "pattern")]
    pub fn loadings(&self) -> Matrix<T> {
        self.loadings.clone()
    }

    /// The correlations among the scores, k × k. After varimax they are zero.
    pub fn component_correlations(&self) -> Matrix<T> {
        score_correlations(&self.score_map, self.method).cast()
    }

    /// The correlation of each component's scores (a row) with each feature (a column).
    #[doc(alias = "structure")]
    pub fn correlations(&self) -> Matrix<T> {
        (&self.score_map * self.pca.correlations().cast()).map(|r| T::from_f64(r.clamp(-1.0, 1.0)))
    }

    /// The variance that each component accounts for. Their sum is the PCA's.
    #[doc(alias = "ss_loadings")]
    pub fn explained_variance(&self) -> &[T] {
        &self.variances
    }

    /// Each component's share of the whole variance.
    pub fn explained_variance_ratio(&self) -> Vec<T> {
        self.variances.iter().map(|&variance| variance / self.total_variance()).collect()
    }

    /// The sum of the features' variances.
    pub fn total_variance(&self) -> T {
        self.pca.total_variance()
    }

    /// The number of rows fitted, unless the fit was to a covariance matrix.
    pub fn rows(&self) -> Option<u64> {
        self.pca.rows()
    }

    /// The model before the rotation.
    pub fn unrotated(&self) -> &Pca<T> {
        &self.pca
    }

    /// The rotation that was asked for.
    pub fn method(&self) -> RotationMethod {
        self.method
    }

    /// How the rotation's iteration ended.
    pub fn convergence(&self) -> Convergence {
        self.convergence
    }

    /// The PCA's [baseline](crate::Interpret::baseline), for the rotated scores.
    pub fn baseline(&self) -> Baseline {
        Baseline::of_pca(&self.pca).for_mixed_scores(&self.back)
    }

    column_accessors!(pca.columns());

    /// The encoder and decoder as plain slices.
    pub fn linear_map(&self) -> LinearMap<'_, T> {
        self.pca.columns().linear_map(&self.encoder, &self.loadings)
    }
}

impl<T: Real> Fitted<T> for RotatedPca<T> {
    fn columns(&self) -> &Columns<T> {
        self.pca.columns()
    }

    fn as_linear(&self) -> Option<LinearMap<'_, T>> {
        Some(self.linear_map())
    }

    fn as_pca(&self) -> Option<&Pca<T>> {
        Some(&self.pca)
    }

    fn unmixing(&self) -> Option<&Matrix<f64>> {
        Some(&self.back)
    }
}
