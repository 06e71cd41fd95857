//! Probabilistic PCA (Tipping and Bishop 1999): the fitted model.
//!
//! Each row is taken to be a linear image of a hidden code y, plus noise:
//!
//! > x = μ + Wᵀy + η,   y ~ N(0, I),   η ~ N(0, σ²I),
//!
//! so that x ~ N(μ, WᵀW + σ²I). The most likely W spans PCA's subspace. In return for the
//! assumption, a row has a likelihood, and the cells that it has say something about those it
//! lacks. Read `closed_form.rs`, and then the crate's `em.rs`.

mod closed_form;
mod gaps;
mod iteration;
mod latent;
mod options;
mod rows;
mod start;
mod surplus;

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};

pub use latent::Latent;
pub use options::ProbabilisticOptions;

use crate::columns::Columns;
use crate::{Convergence, LinearMap, column_accessors};

/// PCA as a Gaussian model, which gives rows a likelihood and takes missing cells as NaN.
///
/// As a [`Model`](crate::Model), it encodes a row by the mean of its code given the cells that it
/// has, and decodes y as μ + Wᵀy. Codes have a variance just under one, and the noise shrinks a
/// rebuilt row a little towards the mean. Residuals are summed over the cells that a row has.
/// Its [`mean`](Self::mean) is μ, which with gaps is not just the mean of the cells present.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::ProbabilisticPca;
///
/// let x = Matrix::from_rows(&[[1.0, 2.1], [2.0, 3.9], [3.0, f64::NAN], [4.0, 8.1], [5.0, 9.9]]);
/// let model = ProbabilisticPca::options().components(1).fit(&x)?;
/// assert!(model.convergence().converged);
/// assert_eq!(format!("{:.2}", model.fill(&x)?[(2, 1)]), "6.00");
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[doc(alias = "ppca")]
pub struct ProbabilisticPca<T> {
    pub(crate) columns: Columns<T>,
    pub(crate) rows: u64,
    pub(crate) components: Matrix<T>,
    /// λ, none of them under the noise variance.
    pub(crate) variances: Vec<T>,
    pub(crate) noise_variance: T,
    /// The encoder and the decoder, which [`maps`] derives from the three fields above.
    pub(crate) maps: [Matrix<T>; 2],
    pub(crate) total_variance: T,
    pub(crate) log_likelihood: f64,
    pub(crate) convergence: Convergence,
}

/// The rows of W are √(λ − σ²)·u. Those of the encoder, (WWᵀ + σ²I)⁻¹W, are that over λ.
pub(crate) fn maps<T: Real>(components: &Matrix<T>, variances: &[T], noise: T) -> [Matrix<T>; 2] {
    let (k, d) = components.shape();
    let lengths = Vec::from_iter(variances.iter().map(|&variance| (variance - noise).sqrt()));
    let w = Matrix::from_fn(k, d, |i, j| lengths[i] * components[(i, j)]);
    [Matrix::from_fn(k, d, |i, j| w[(i, j)] / variances[i]), w]
}

/// The least σ, as a share of a column's deviation. It leaves a residual six of its digits in `f64`.
const LEAST_NOISE_SHARE: f64 = 1e-10;

/// EM slows down as σ² nears its floor, so within this factor it counts as there.
const NEAR_FLOOR: f64 = 100.0;

/// The least σ², given the mean variance of a column. In `f32`, σ stays above a cell's rounding.
fn least_noise<T: Real>(mean_variance: f64) -> f64 {
    let share = (4.0 * T::EPSILON.to_f64()).max(LEAST_NOISE_SHARE);
    share * share * mean_variance
}

impl ProbabilisticPca<f64> {
    /// The default options: centre, and keep two components. They serve `f32` and `f64` alike.
    pub fn options() -> ProbabilisticOptions {
        ProbabilisticOptions::default()
    }
}

impl<T: Real> ProbabilisticPca<T> {
    /// The k principal directions, as orthonormal rows. The largest entry of each is positive.
    pub fn components(&self) -> &Matrix<T> {
        &self.components
    }

    /// The model's variance along each component, noise included, with divisor m.
    pub fn explained_variance(&self) -> &[T] {
        &self.variances
    }

    /// Each component's share of the whole variance.
    pub fn explained_variance_ratio(&self) -> Vec<T> {
        self.variances.iter().map(|&variance| variance / self.total_variance).collect()
    }

    /// The sum of the features' variances under the model. Without gaps, it is the table's own.
    pub fn total_variance(&self) -> T {
        self.total_variance
    }

    /// σ², the variance in every direction at right angles to the components.
    ///
    /// If the components leave nothing, it is held at 10⁻²⁰ of a column's mean variance
    /// (2·10⁻¹³ in `f32`). That keeps the likelihood finite, though its value then means little
    /// unless there are as many components as features.
    pub fn noise_variance(&self) -> T {
        self.noise_variance
    }

    /// Whether the model fits every cell exactly, so that only the floor on σ² bounds its likelihood.
    ///
    /// The table then has no noise. If it has so few cells that any values could be fitted exactly,
    /// the fit is an error instead.
    pub fn noise_vanished(&self) -> bool {
        let (k, d) = self.components.shape();
        let least = if k < d { self.noise_variance } else { self.variances[k - 1] };
        least.to_f64() <= NEAR_FLOOR * least_noise::<T>(self.total_variance.to_f64() / d as f64)
    }

    /// The sum of the fitted rows' [`log_likelihoods`](Self::log_likelihoods).
    ///
    /// A model that standardises gives that of the standardised rows. For the rows in their own
    /// units, subtract the logarithm of its column's [`scale`](Self::scale) for every cell.
    pub fn log_likelihood(&self) -> f64 {
        self.log_likelihood
    }

    /// W, k × d: each component times the standard deviation that it has without the noise.
    pub fn loadings(&self) -> Matrix<T> {
        self.maps[1].clone()
    }

    column_accessors!(columns);

    /// The number of rows fitted, not counting those without any cell. It is always known.
    pub fn rows(&self) -> Option<u64> {
        Some(self.rows)
    }

    /// How the fit ended. The closed form takes no iterations.
    pub fn convergence(&self) -> Convergence {
        self.convergence
    }

    /// The encoder for rows without gaps, and the decoder W, as plain slices.
    pub fn linear_map(&self) -> LinearMap<'_, T> {
        self.columns.linear_map(&self.maps[0], &self.maps[1])
    }
}
