//! The options of sparse PCA, and its entry points.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_matrix::{AsMatrix, MatrixView, Real};

use super::SparsePca;
use crate::observed::FitCovariance;
use crate::options::SharedOptions;
use crate::progress::{Observer, ignore};
use crate::{Error, Step, shared_setters};

/// The form of the criterion that chooses the non-zero loadings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum SparseSolver {
    /// Soft thresholding for rows with d > 4m, unless a ridge is set, and else the elastic net.
    #[default]
    Auto,
    /// The elastic net, on the d × d covariance matrix.
    ElasticNet,
    /// Its limit for an infinite ridge. A step takes O(mdk) operations on a wide table, and there
    /// is no d × d matrix.
    SoftThreshold,
}

/// What makes the components sparse: one value for all, or one for each.
#[derive(Debug, Clone)]
pub(super) enum Sparsity {
    Penalties(Vec<f64>),
    Counts(Vec<usize>),
}

/// The settings of a fit, from [`SparsePca::options`].
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct SparseOptions {
    pub(super) shared: SharedOptions,
    pub(super) sparsity: Option<Sparsity>,
    pub(super) ridge: Option<f64>,
    pub(super) solver: SparseSolver,
}

impl SparseOptions {
    shared_setters! {
        /// The default is the length of a list of several penalties or counts, or else 2, or 1 if
        /// the table has no more.
        components,
        center,
        standardize,
        ddof,
        /// The default is 20,000 for each start.
        max_iterations,
        /// With penalties it is how far a unit vector α moves in a step, and with counts the share
        /// by which the criterion improves. The default is 10⁻⁸.
        tolerance,
    }

    /// Sets ℓ in βᵀCβ − 2αᵀCβ + r‖β‖² + ℓ‖β‖₁: one for all components, or one for each.
    ///
    /// C is the covariance matrix, so ℓ has the unit of a variance. Zero gives plain PCA, but
    /// any more turns the components within their span, to the least ‖β‖₁. If all have the same
    /// penalty, several starts are tried. It replaces any [`nonzeros`](Self::nonzeros).
    #[doc(alias = "penalty", alias = "alpha")]
    pub fn l1(self, penalties: &[f64]) -> Self {
        Self { sparsity: Some(Sparsity::Penalties(penalties.to_vec())), ..self }
    }

    /// Allows this many non-zero loadings: one count for all components, or one for each.
    ///
    /// The loadings are refitted on the features found, so shrinkage costs no variance. Better
    /// features are then sought from several starts and by exchanges, and taken if they raise the sum
    /// of the variances. The default is ⌈√d⌉. It replaces any [`l1`](Self::l1).
    pub fn nonzeros(self, counts: &[usize]) -> Self {
        Self { sparsity: Some(Sparsity::Counts(counts.to_vec())), ..self }
    }

    /// Sets the elastic net's r, a variance. A larger one selects correlated features together.
    ///
    /// The default is 10⁻⁶ of PCA's k-th variance with penalties, and all of it with counts.
    pub fn ridge(self, ridge: f64) -> Self {
        Self { ridge: Some(ridge), ..self }
    }

    /// Chooses between the elastic net and soft thresholding.
    pub fn solver(self, solver: SparseSolver) -> Self {
        Self { solver, ..self }
    }

    /// Fits m rows of d features. It gives the same answer in every run.
    ///
    /// It starts from a PCA. A step of the elastic net then takes O(d²k) operations, and O(ds)
    /// for each feature that joins or leaves a component of s non-zeros.
    ///
    /// # Errors
    /// Those of [`PcaOptions::fit`](crate::PcaOptions::fit); if the table's rank is under k; if a
    /// penalty leaves a component no loading; if a list has neither 1 nor k values; if a count
    /// or the cap is zero, or a penalty, the ridge or the tolerance is negative or not finite; or if
    /// it reaches the default cap.
    pub fn fit<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<SparsePca<T>, Error> {
        self.fit_observed(x, ignore)
    }

    /// The same as `observe(observer).fit(x)`, which shows each step.
    ///
    /// The objective is the criterion of [`l1`](Self::l1), summed over the components, and from one
    /// start it never rises by more than rounding. With counts it has no ℓ, and for soft thresholding it is
    /// rescaled. If the observer breaks, the model is unconverged.
    ///
    /// # Errors
    /// Those of `fit`.
    pub fn fit_observed<T: Real>(
        &self,
        x: &impl AsMatrix<T>,
        mut observer: impl FnMut(&Step<'_, T>) -> ControlFlow<()>,
    ) -> Result<SparsePca<T>, Error> {
        self.fit_rows(x.as_matrix(), &mut observer)
    }

    /// Fits a covariance or correlation matrix, in O(d³) operations. The model's mean is zero.
    ///
    /// # Errors
    /// Those of [`fit`](Self::fit), or if the matrix is not symmetric or not positive semi-definite.
    pub fn fit_covariance<T: Real>(
        &self,
        covariance: &impl AsMatrix<T>,
    ) -> Result<SparsePca<T>, Error> {
        self.run_on_covariance(covariance.as_matrix(), &mut ignore)
    }
}

crate::observable!(SparseOptions, SparsePca);

impl<T: Real> FitCovariance<T> for SparseOptions {
    type Model = SparsePca<T>;

    fn run_on_covariance(
        &self,
        c: MatrixView<'_, T>,
        observer: Observer<'_, T>,
    ) -> Result<SparsePca<T>, Error> {
        self.clone().center(true).ddof(0).fit_matrix(c, observer)
    }
}
