//! Turning the components within their span until each is about a few features.
//!
//! With scores f of variance one, a model rebuilds a row as Lᵀ·f. The *loadings* L have a row for
//! each component: its direction times its standard deviation. Any invertible k × k matrix M gives
//! other loadings P = M·L and other scores g = M⁻ᵀ·f that rebuild the same row. A rotation chooses
//! the M for which most loadings are either large or near zero, and scales it so that the new scores
//! have variance one too. They are correlated unless M is orthogonal: Φ = (M·Mᵀ)⁻¹.

mod model;
mod oblimin;
mod promax;
#[cfg(feature = "serde")]
mod record;
mod starts;
mod varimax;

use alloc::vec::Vec;

use hotelling_eigen::needs_flip;
use hotelling_matrix::vector::{dot, largest_magnitude, scale};
use hotelling_matrix::{Cholesky, Matrix, power_of_two_below};
use hotelling_pca::support::{Stopping, ignore};
use hotelling_pca::{Convergence, Error};

pub use model::RotatedPca;
#[cfg(feature = "serde")]
pub use record::{MethodRecord, RotatedRecord};

/// A step is a sweep over all pairs of components. Tens or hundreds are usual.
const STOPPING: Stopping = Stopping::by_default(20_000, 1e-10);

/// What makes loadings easy to read. Each has the criterion that R has by default, and keeps the
/// best optimum that it finds from several starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum RotationMethod {
    /// The most variance among each component's squared loadings, with every feature given the
    /// same communality first (Kaiser 1958). The scores stay uncorrelated.
    Varimax,
    /// Varimax, and then the loadings nearest to its fourth powers (Hendrickson and White 1964).
    /// The scores may correlate.
    Promax,
    /// The least overlap between the squared loadings of different components: direct oblimin with
    /// γ = 0 (Jennrich and Sampson 1966). The scores may correlate.
    #[doc(alias = "quartimin")]
    Oblimin,
    /// Like varimax, but with the largest sum of the loadings' fourth powers, which allows one
    /// general component (Neuhaus and Wrigley 1954). The scores stay uncorrelated.
    Quartimax,
}

impl RotationMethod {
    /// Whether the scores stay uncorrelated.
    pub fn is_orthogonal(self) -> bool {
        matches!(self, Self::Varimax | Self::Quartimax)
    }
}

/// The rotation of some loadings. The component that explains most comes first, and the
/// largest loading of each is positive.
#[derive(Debug, Clone, PartialEq)]
pub struct Rotation {
    /// M⁻ᵀ, which turns the old scores of variance one into the new ones.
    pub score_map: Matrix<f64>,
    /// How the iteration ended.
    pub convergence: Convergence,
}

/// Rotates k rows of d loadings, in O(k²d) operations a step.
///
/// # Errors
/// If the rows are not independent, if an oblique rotation makes two of them the same, or
/// at its cap.
pub fn rotate(loadings: &Matrix<f64>, method: RotationMethod) -> Result<Rotation, Error> {
    // The criteria take fourth powers. This unit leaves correlations as they are.
    let unit = 2.0 * power_of_two_below(largest_magnitude(loadings.as_slice()));
    let l = loadings.map(|loading| loading / unit);
    let observer = &mut ignore;
    let mut monitor = STOPPING.monitor(observer);
    let m = match method {
        RotationMethod::Varimax => varimax::mixing(&l, 1.0, &mut monitor)?,
        RotationMethod::Quartimax => varimax::mixing(&l, 0.0, &mut monitor)?,
        RotationMethod::Promax => promax::mixing(&l, &varimax::mixing(&l, 1.0, &mut monitor)?)?,
        RotationMethod::Oblimin => oblimin::mixing(&l, &mut monitor)?,
    };
    let convergence = monitor.finish().or(Err(Error::RotationNotConverged))?;
    Ok(Rotation { score_map: inverse_transposed(&in_order(&m, &l)?)?, convergence })
}

/// Φ, without rounding in the entries that are known to be 0 or 1.
pub fn score_correlations(score_map: &Matrix<f64>, method: RotationMethod) -> Matrix<f64> {
    let k = score_map.rows();
    Matrix::from_fn(k, k, |i, j| match method {
        _ if i == j => 1.0,
        _ if method.is_orthogonal() => 0.0,
        _ => dot(score_map.row(i), score_map.row(j)),
    })
}

/// The variance that each component accounts for: the diagonal of Φ·P·Pᵀ. It sums to that of L.
pub fn explained_variance(pattern: &Matrix<f64>, correlations: &Matrix<f64>) -> Vec<f64> {
    let structure = correlations * pattern;
    structure.iter_rows().zip(pattern.iter_rows()).map(|(s, p)| dot(s, p)).collect()
}

/// The rows of M, sorted and signed.
fn in_order(m: &Matrix<f64>, l: &Matrix<f64>) -> Result<Matrix<f64>, Error> {
    let variances = explained_variance(&(m * l), &inverse_of_gram(m)?);
    let mut order = Vec::from_iter(0..m.rows());
    order.sort_by(|&i, &j| variances[j].total_cmp(&variances[i]));
    let mut m = m.select_rows(&order);
    let pattern = &m * l;
    for (row, _) in m.iter_rows_mut().zip(pattern.iter_rows()).filter(|(_, p)| needs_flip(p)) {
        scale(row, -1.0);
    }
    Ok(m)
}

/// (A·Aᵀ)⁻¹.
fn inverse_of_gram(a: &Matrix<f64>) -> Result<Matrix<f64>, Error> {
    Ok(Cholesky::new(&(a * a.transposed())).map_err(|_| Error::Collapsed)?.inverse())
}

/// A⁻ᵀ for a square A.
///
/// # Errors
/// If A is singular.
pub fn inverse_transposed(a: &Matrix<f64>) -> Result<Matrix<f64>, Error> {
    Ok(inverse_of_gram(a)? * a)
}
