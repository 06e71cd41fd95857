//! Robust PCA (Candès, Li, Ma and Wright 2011): the fitted model.
//!
//! One grossly wrong cell can tilt every principal direction. So the table is first split into a
//! part of low rank and a part that is mostly zeros, and PCA is done on the first. Start reading at
//! `pursuit.rs`.

mod cells;
mod decomposition;
mod options;
mod penalty;
mod pursuit;
mod row;
mod shrink;
mod tuned;

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};

pub use decomposition::{Outlier, RobustDecomposition};
pub use options::RobustOptions;

use crate::{Convergence, LinearMap, Pca, column_accessors, linear_model};

/// The PCA of a table from which the faulty cells have been removed.
///
/// A fit gives a [`RobustDecomposition`], which holds the cleaned table, the outliers and this
/// model. The model projects new rows as PCA does: it does not clean them. Its means and
/// deviations are those of the low-rank part, and its scales are robust spreads of the table.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::RobustPca;
///
/// // A multiplication table, with one wrong cell and one missing.
/// let mut x = Matrix::from_fn(12, 12, |i, j| ((i + 5) * (j + 5)) as f64);
/// (x[(2, 3)], x[(4, 1)]) = (5600.0, f64::NAN);
///
/// let parts = RobustPca::options().fit(&x)?;
/// let worst = parts.worst_cells(1)[0];
/// assert_eq!((worst.row, worst.column, worst.expected.round()), (2, 3, 56.0));
/// assert_eq!(parts.low_rank()[(4, 1)].round(), 54.0);
/// assert_eq!(parts.model()?.components().shape(), (1, 12));
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct RobustPca<T> {
    pub(crate) pca: Pca<T>,
    pub(crate) rank: usize,
    pub(crate) lambda: f64,
    pub(crate) objective: f64,
    pub(crate) convergence: Convergence,
}

linear_model!(RobustPca);

impl RobustPca<f64> {
    /// The default options: split the table as given. They serve `f32` and `f64` alike.
    pub fn options() -> RobustOptions {
        RobustOptions::default()
    }
}

impl<T: Real> RobustPca<T> {
    /// The k principal directions of the low-rank part, as orthonormal rows.
    pub fn components(&self) -> &Matrix<T> {
        self.pca.components()
    }

    /// The low-rank part's variance along each component, in falling order.
    pub fn explained_variance(&self) -> &[T] {
        self.pca.explained_variance()
    }

    /// Each component's share of the low-rank part's whole variance.
    pub fn explained_variance_ratio(&self) -> Vec<T> {
        self.pca.explained_variance_ratio()
    }

    /// The sum of the variances of the low-rank part's columns.
    pub fn total_variance(&self) -> T {
        self.pca.total_variance()
    }

    /// Each component times its standard deviation, k × d.
    pub fn loadings(&self) -> Matrix<T> {
        self.pca.loadings()
    }

    column_accessors!(pca.columns);

    /// The number of rows fitted, which leaves out those with every cell missing.
    pub fn rows(&self) -> Option<u64> {
        self.pca.rows()
    }

    /// The rank of the low-rank part.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// ℓ, the price of an outlier.
    pub fn lambda(&self) -> f64 {
        self.lambda
    }

    /// ‖L‖⁎ + ℓ‖X − L‖₁ over the observed cells, in standardised units if those were asked for.
    pub fn objective(&self) -> f64 {
        self.objective
    }

    /// How the search for the low-rank part ended.
    pub fn convergence(&self) -> Convergence {
        self.convergence
    }

    /// The same components as a plain model, for whatever takes a [`Pca`].
    pub fn pca(&self) -> &Pca<T> {
        &self.pca
    }

    /// The encoder and decoder as plain slices.
    pub fn linear_map(&self) -> LinearMap<'_, T> {
        self.pca.linear_map()
    }
}
