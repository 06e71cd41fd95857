//! Sparse PCA (Zou, Hastie and Tibshirani 2006): the fitted model.
//!
//! A principal direction involves every feature, which makes it hard to name. But PCA can be
//! written as a regression, and a lasso penalty sets coefficients of a regression to exactly zero.
//! Read `alternate.rs`, `elastic_net.rs`, `turn.rs`, `refit.rs` and `search.rs` in that order.

mod alternate;
mod covariance;
mod elastic_net;
mod fit;
mod options;
mod refit;
mod search;
mod triangle;
mod turn;

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};

pub use options::{SparseOptions, SparseSolver};

use crate::columns::{Columns, scaled_loadings};
use crate::{Convergence, LinearMap, column_accessors, linear_model};

/// Directions of large variance that each involve few features.
///
/// As a [`Model`](crate::Model), it encodes a row by its inner products with the components. They
/// are not orthogonal, so it decodes by the least-squares regression of the features on the scores.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::SparsePca;
///
/// let covariance = Matrix::from_rows(&[[4.0, 3.0, 1.0], [3.0, 4.0, 1.0], [1.0, 1.0, 2.0]]);
/// let model = SparsePca::options().components(1).nonzeros(&[2]).fit_covariance(&covariance)?;
/// assert_eq!(format!("{:.3}", model.components()), "0.707  0.707  0.000");
/// assert_eq!(format!("{:.3?}", model.explained_variance_ratio()), "[0.700]");
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct SparsePca<T> {
    pub(crate) columns: Columns<T>,
    pub(crate) rows: Option<u64>,
    pub(crate) components: Matrix<T>,
    pub(crate) decoder: Matrix<T>,
    /// The adjusted variances.
    pub(crate) variances: Vec<T>,
    pub(crate) total_variance: T,
    pub(crate) convergence: Convergence,
}

linear_model!(SparsePca);

impl SparsePca<f64> {
    /// The default options: centre, and find two components of ⌈√d⌉ non-zero loadings each.
    /// They serve `f32` and `f64` alike.
    pub fn options() -> SparseOptions {
        SparseOptions::default()
    }
}

impl<T: Real> SparsePca<T> {
    /// The k components, as rows of length one with exact zeros. The largest entry of each is
    /// positive. They need not be orthogonal.
    pub fn components(&self) -> &Matrix<T> {
        &self.components
    }

    /// The *adjusted* variance of each component: that of its scores, less what the earlier
    /// components' scores predict. Plain variances would count the overlap twice.
    ///
    /// The components keep the order of their penalties or counts, so these need not fall.
    #[doc(alias = "adjusted_variance")]
    pub fn explained_variance(&self) -> &[T] {
        &self.variances
    }

    /// Each adjusted variance as a share of the whole variance.
    pub fn explained_variance_ratio(&self) -> Vec<T> {
        self.variances.iter().map(|&variance| variance / self.total_variance).collect()
    }

    /// The sum of the features' variances.
    pub fn total_variance(&self) -> T {
        self.total_variance
    }

    /// Each component times the root of its adjusted variance, k × d.
    pub fn loadings(&self) -> Matrix<T> {
        scaled_loadings(&self.components, &self.variances)
    }

    column_accessors!(columns);

    /// The number of rows fitted, unless the fit was to a covariance matrix.
    pub fn rows(&self) -> Option<u64> {
        self.rows
    }

    /// How the fit ended. If nothing asks for zeros it is plain PCA, and takes no iterations.
    pub fn convergence(&self) -> Convergence {
        self.convergence
    }

    /// The encoder and decoder as plain slices.
    pub fn linear_map(&self) -> LinearMap<'_, T> {
        self.columns.linear_map(&self.components, &self.decoder)
    }
}
