//! One type for the five kinds of model.

use alloc::vec::Vec;

use hotelling_pca::support::Sealed;

use crate::{
    AsMatrix, Autoencoder, Error, Matrix, Model, Pca, ProbabilisticPca, Real, RobustPca, SparsePca,
};

/// A model whose kind is known only when its file is read. Each kind converts with `into`.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum AnyModel<T> {
    /// Plain PCA.
    Pca(Pca<T>),
    /// Probabilistic PCA, the one kind that takes rows with missing cells.
    Probabilistic(ProbabilisticPca<T>),
    /// Sparse PCA.
    Sparse(SparsePca<T>),
    /// Robust PCA.
    Robust(RobustPca<T>),
    /// An autoencoder.
    Autoencoder(Autoencoder<T>),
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
    Autoencoder(Autoencoder)
);

impl<T: Real> AnyModel<T> {
    /// What is subtracted from each feature.
    pub fn mean(&self) -> &[T] {
        with_model!(self, model => model.mean())
    }

    /// What each feature is then divided by.
    pub fn scale(&self) -> &[T] {
        with_model!(self, model => model.scale())
    }

    /// k, the number of scores that a row gets.
    pub fn code_length(&self) -> usize {
        match self {
            Self::Pca(model) => model.components().rows(),
            Self::Probabilistic(model) => model.components().rows(),
            Self::Sparse(model) => model.components().rows(),
            Self::Robust(model) => model.components().rows(),
            Self::Autoencoder(model) => model.code_length(),
        }
    }
}

impl<T> Sealed for AnyModel<T> {}

impl<T: Real> Model<T> for AnyModel<T> {
    fn transform(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        with_model!(self, model => model.transform(x))
    }

    fn inverse_transform(&self, codes: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        with_model!(self, model => model.inverse_transform(codes))
    }

    fn squared_residuals(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        with_model!(self, model => model.squared_residuals(x))
    }
}
