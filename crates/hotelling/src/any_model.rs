//! One type for every kind of model.

use alloc::vec::Vec;

use hotelling_pca::support::Sealed;

use crate::{
    AsMatrix, Autoencoder, Baseline, Error, FactorAnalysis, Interpret, KernelPca, LinearMap,
    Matrix, Model, Pca, ProbabilisticPca, Real, RobustPca, RotatedPca, SparsePca, SparseView,
};

/// A model whose kind is known only at run time. Each kind converts with `into`.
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
///     assert_eq!(model.linear_map().unwrap().encoder().len(), 2);
/// }
/// # Ok::<(), hotelling::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum AnyModel<T> {
    /// Plain PCA.
    Pca(Pca<T>),
    /// Probabilistic PCA, which takes rows with missing cells.
    Probabilistic(ProbabilisticPca<T>),
    /// Sparse PCA.
    Sparse(SparsePca<T>),
    /// Robust PCA.
    Robust(RobustPca<T>),
    /// An autoencoder.
    Autoencoder(Autoencoder<T>),
    /// Plain PCA with rotated components.
    Rotated(RotatedPca<T>),
    /// Factor analysis, rotated or not. It takes rows with missing cells.
    Factor(FactorAnalysis<T>),
    /// Kernel PCA, which has no inverse.
    Kernel(KernelPca<T>),
}

/// Evaluates one expression on whichever model is inside.
macro_rules! with_model {
    ($any:expr, $model:ident => $result:expr) => {
        match $any {
            AnyModel::Pca($model) => $result,
            AnyModel::Probabilistic($model) => $result,
            AnyModel::Sparse($model) => $result,
            AnyModel::Robust($model) => $result,
            AnyModel::Autoencoder($model) => $result,
            AnyModel::Rotated($model) => $result,
            AnyModel::Factor($model) => $result,
            AnyModel::Kernel($model) => $result,
        }
    };
}

macro_rules! conversions {
    ($($variant:ident($model:ident)),*) => {$(
        impl<T> From<$model<T>> for AnyModel<T> {
            fn from(model: $model<T>) -> Self {
                Self::$variant(model)
            }
        }
    )*};
}

conversions!(
    Pca(Pca),
    Probabilistic(ProbabilisticPca),
    Sparse(SparsePca),
    Robust(RobustPca),
    Autoencoder(Autoencoder),
    Rotated(RotatedPca),
    Factor(FactorAnalysis),
    Kernel(KernelPca)
);

impl<T: Real> AnyModel<T> {
    /// What is subtracted from each feature.
    pub fn mean(&self) -> &[T] {
        with_model!(self, model => model.mean())
    }

    /// Whether [`mean`](Self::mean) holds the means of the fitted rows. It does not without
    /// centring, or after a fit to a covariance matrix.
    pub fn has_means(&self) -> bool {
        let rows = match self {
            Self::Sparse(model) => Some(model.rows()),
            Self::Factor(model) => Some(model.rows()),
            _ => self.pca().map(Pca::rows),
        };
        rows != Some(None) && with_model!(self, model => model.is_centered())
    }

    /// What each feature is then divided by.
    pub fn scale(&self) -> &[T] {
        with_model!(self, model => model.scale())
    }

    /// k, the number of scores that a row gets.
    pub fn code_length(&self) -> usize {
        with_model!(self, model => model.code_length())
    }

    /// The plain PCA that this model is, or that it rotates.
    pub fn pca(&self) -> Option<&Pca<T>> {
        match self {
            Self::Pca(pca) => Some(pca),
            Self::Rotated(rotated) => Some(rotated.unrotated()),
            _ => None,
        }
    }

    /// Whether it takes rows with gaps, which are NaN.
    pub fn takes_gaps(&self) -> bool {
        matches!(self, Self::Probabilistic(_) | Self::Factor(_))
    }

    /// Whether a row can lie off the model, so that it has a Q.
    pub(crate) fn drops_something(&self) -> bool {
        matches!(self, Self::Kernel(_)) || self.code_length() < self.mean().len()
    }

    /// How the fitted rows' scores are spread, if the model records that.
    pub(crate) fn baseline(&self) -> Option<Baseline> {
        match self {
            Self::Pca(pca) => Some(pca.baseline()),
            Self::Rotated(rotated) => Some(rotated.baseline()),
            _ => None,
        }
    }

    pub(crate) fn feature_deviations(&self) -> &[T] {
        with_model!(self, model => model.feature_deviations())
    }

    /// The features that did not vary in the fitted rows.
    pub fn constant_features(&self) -> Vec<usize> {
        with_model!(self, model => model.constant_features())
    }

    /// The encoder and decoder as plain slices, if the model is linear.
    pub fn linear_map(&self) -> Option<LinearMap<'_, T>> {
        match self {
            Self::Pca(model) => Some(model.linear_map()),
            Self::Probabilistic(model) => Some(model.linear_map()),
            Self::Sparse(model) => Some(model.linear_map()),
            Self::Robust(model) => Some(model.linear_map()),
            Self::Autoencoder(model) => model.linear_map(),
            Self::Rotated(model) => Some(model.linear_map()),
            Self::Factor(model) => Some(model.linear_map()),
            Self::Kernel(_) => None,
        }
    }
}

impl<T> Sealed for AnyModel<T> {}

impl<T: Real> Model<T> for AnyModel<T> {
    fn code_length(&self) -> usize {
        Self::code_length(self)
    }

    fn transform(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        with_model!(self, model => model.transform(x))
    }

    fn transform_sparse(&self, x: &SparseView<'_, T>) -> Result<Matrix<T>, Error> {
        with_model!(self, model => model.transform_sparse(x))
    }

    fn squared_residuals_sparse(&self, x: &SparseView<'_, T>) -> Result<Vec<T>, Error> {
        with_model!(self, model => model.squared_residuals_sparse(x))
    }

    fn inverse_transform(&self, codes: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        with_model!(self, model => model.inverse_transform(codes))
    }

    fn squared_residuals(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        with_model!(self, model => model.squared_residuals(x))
    }
}
