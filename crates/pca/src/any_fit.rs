//! What code that takes any model needs of it, beyond [`Model`].

use core::fmt::Debug;

use hotelling_matrix::{Matrix, Real};

use crate::columns::Columns;
use crate::{LinearMap, Model, Pca, ProbabilisticPca, RobustPca, SparsePca};

/// A model that came from a fit, and so knows its columns. Every model is one but a [`LinearMap`].
pub trait Fitted<T: Real>: Model<T> + Debug + Sync {
    /// Its columns.
    fn columns(&self) -> &Columns<T>;

    /// Its encoder and decoder, if they are linear.
    fn as_linear(&self) -> Option<LinearMap<'_, T>>;

    /// The plain PCA of the table that it is or that it rotates, whose eigenvalues give limits.
    fn as_pca(&self) -> Option<&Pca<T>> {
        None
    }

    /// What turns its scores into those of that PCA, standardised, if they are not the PCA's own.
    fn unmixing(&self) -> Option<&Matrix<f64>> {
        None
    }
}

impl<T: Real> Fitted<T> for Pca<T> {
    fn columns(&self) -> &Columns<T> {
        &self.columns
    }

    fn as_linear(&self) -> Option<LinearMap<'_, T>> {
        Some(self.linear_map())
    }

    fn as_pca(&self) -> Option<&Pca<T>> {
        Some(self)
    }
}

impl<T: Real> Fitted<T> for ProbabilisticPca<T> {
    fn columns(&self) -> &Columns<T> {
        &self.columns
    }

    fn as_linear(&self) -> Option<LinearMap<'_, T>> {
        Some(self.linear_map())
    }
}

impl<T: Real> Fitted<T> for SparsePca<T> {
    fn columns(&self) -> &Columns<T> {
        &self.columns
    }

    fn as_linear(&self) -> Option<LinearMap<'_, T>> {
        Some(self.linear_map())
    }
}

impl<T: Real> Fitted<T> for RobustPca<T> {
    fn columns(&self) -> &Columns<T> {
        &self.pca.columns
    }

    fn as_linear(&self) -> Option<LinearMap<'_, T>> {
        Some(self.linear_map())
    }
}
