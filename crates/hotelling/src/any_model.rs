//! One type for every kind of model.
//!
//! It passes each call on by name, so a model that lacks a method, or gives it another type, does
//! not compile.

use alloc::vec::Vec;

use hotelling_pca::support::{Columns, Fitted, Sealed};

use crate::models::every_model;
use crate::{
    AsMatrix, Convergence, Error, LinearMap, Matrix, Model, Pca, Real, SparseView, Variable,
};

macro_rules! any_model {
    ([] $($(#[$docs:meta])* $variant:ident($model:ident) $key:literal $record:ty,)*) => {
        /// A model whose kind is known only at run time. Each kind converts with `into`.
        ///
        /// What it can do is told by [`has_limits`](Self::has_limits) and by the methods of [`Model`],
        /// such as [`takes_gaps`](Model::takes_gaps), so that no caller needs to ask for its kind.
        ///
        /// ```
        /// use hotelling::AnyModel;
        /// use hotelling::prelude::*;
        ///
        /// let x = Matrix::from_rows(&[[1.0, 2.1], [2.0, 3.9], [3.0, 6.1], [4.0, 7.9]]);
        /// let models: [AnyModel<f64>; 2] = [
        ///     Pca::options().components(1).fit(&x)?.into(),
        ///     ProbabilisticPca::options().components(1).fit(&x)?.into(),
        /// ];
        /// for model in &models {
        ///     assert_eq!(model.transform(&x)?.columns(), model.code_length());
        ///     assert_eq!(model.loadings().shape(), (1, 2));
        /// }
        /// # Ok::<(), hotelling::Error>(())
        /// ```
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub enum AnyModel<T> {
            $($(#[$docs])* $variant(crate::$model<T>),)*
        }

        $(impl<T> From<crate::$model<T>> for AnyModel<T> {
            fn from(model: crate::$model<T>) -> Self {
                Self::$variant(model)
            }
        })*
    };
}
every_model!(any_model);

/// Evaluates one expression on whichever model is inside.
macro_rules! with_model {
    (
        [$any:expr, $inside:ident => $result:expr]
        $($(#[$docs:meta])* $variant:ident($model:ident) $key:literal $record:ty,)*
    ) => {
        match $any {
            $(AnyModel::$variant($inside) => $result,)*
        }
    };
    ($($arguments:tt)*) => {
        every_model!(with_model $($arguments)*)
    };
}

impl<T: Real> AnyModel<T> {
    /// The components, as rows. They are directions of length one among the features if the model
    /// [has loadings](Model::has_loadings). Only an autoencoder whose decoder is not linear has none.
    #[expect(clippy::useless_conversion, reason = "the autoencoder gives an `Option` already")]
    pub fn components(&self) -> Option<&Matrix<T>> {
        with_model!(self, model => Option::from(model.components()))
    }

    /// The variance that each component accounts for.
    pub fn explained_variance(&self) -> &[T] {
        with_model!(self, model => model.explained_variance())
    }

    /// Each component's share of the whole variance.
    pub fn explained_variance_ratio(&self) -> Vec<T> {
        with_model!(self, model => model.explained_variance_ratio())
    }

    /// The whole variance.
    pub fn total_variance(&self) -> T {
        with_model!(self, model => model.total_variance())
    }

    /// Each component scaled by its standard deviation, or no rows if the model has no loadings.
    pub fn loadings(&self) -> Matrix<T> {
        with_model!(self, model => model.loadings())
    }

    /// The number of rows fitted, unless the fit was to a covariance matrix.
    pub fn rows(&self) -> Option<u64> {
        with_model!(self, model => model.rows())
    }

    /// How the fit ended.
    pub fn convergence(&self) -> Convergence {
        with_model!(self, model => model.convergence())
    }

    /// What is subtracted from each feature.
    pub fn mean(&self) -> &[T] {
        with_model!(self, model => model.mean())
    }

    /// What each feature is then divided by.
    pub fn scale(&self) -> &[T] {
        with_model!(self, model => model.scale())
    }

    /// The features that did not vary in the fitted rows.
    pub fn constant_features(&self) -> Vec<usize> {
        with_model!(self, model => model.constant_features())
    }

    /// Whether [`mean`](Self::mean) holds the means of the fitted rows. It does not without
    /// centring, or after a fit to a covariance matrix.
    pub fn has_means(&self) -> bool {
        self.rows().is_some() && self.columns().preprocessing.center
    }

    /// Whether a fit of its kind gives control limits. Other models get theirs from a
    /// [`Calibrator`](crate::monitor::Calibrator).
    pub fn has_limits(&self) -> bool {
        self.pca().is_some()
    }

    /// The plain PCA that this model is, or that it rotates.
    pub fn pca(&self) -> Option<&Pca<T>> {
        self.as_pca()
    }

    /// What each feature holds, if the model is one of categories or counts.
    pub fn variables(&self) -> Option<&[Variable]> {
        if let Self::Categorical(model) = self { Some(model.variables()) } else { None }
    }

    /// The encoder and decoder as plain slices, if the model is linear.
    pub fn linear_map(&self) -> Option<LinearMap<'_, T>> {
        self.as_linear()
    }
}

impl<T> Sealed for AnyModel<T> {}

impl<T: Real> Model<T> for AnyModel<T> {
    fn code_length(&self) -> usize {
        with_model!(self, model => model.code_length())
    }

    fn rebuilds_rows(&self) -> bool {
        with_model!(self, model => model.rebuilds_rows())
    }

    fn takes_gaps(&self) -> bool {
        with_model!(self, model => model.takes_gaps())
    }

    fn holds_rows(&self) -> bool {
        with_model!(self, model => model.holds_rows())
    }

    fn has_loadings(&self) -> bool {
        with_model!(self, model => model.has_loadings())
    }

    fn transform(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        with_model!(self, model => model.transform(x))
    }

    fn transform_sparse(&self, x: &SparseView<'_, T>) -> Result<Matrix<T>, Error> {
        with_model!(self, model => model.transform_sparse(x))
    }

    fn inverse_transform(&self, codes: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        with_model!(self, model => model.inverse_transform(codes))
    }

    fn squared_residuals(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        with_model!(self, model => model.squared_residuals(x))
    }

    fn squared_residuals_sparse(&self, x: &SparseView<'_, T>) -> Result<Vec<T>, Error> {
        with_model!(self, model => model.squared_residuals_sparse(x))
    }
}

impl<T: Real> Fitted<T> for AnyModel<T> {
    fn columns(&self) -> &Columns<T> {
        with_model!(self, model => model.columns())
    }

    fn as_linear(&self) -> Option<LinearMap<'_, T>> {
        with_model!(self, model => model.as_linear())
    }

    fn as_pca(&self) -> Option<&Pca<T>> {
        with_model!(self, model => model.as_pca())
    }

    fn unmixing(&self) -> Option<&Matrix<f64>> {
        with_model!(self, model => model.unmixing())
    }
}
