//! Principal component analysis in pure Rust, from the matrix up.
//!
//! Choose options, `fit` a table with one point to a row, and get a model that never changes:
//!
//! ```
//! use hotelling::prelude::*;
//!
//! let heights_and_weights = [1.62, 55.0, 1.70, 68.0, 1.75, 70.0, 1.83, 86.0];
//! let x = MatrixView::from_row_major(&heights_and_weights, 4, 2)?;
//! let pca = Pca::options().keep(Keep::Variance(0.95)).standardize(true).fit(&x)?;
//! let scores = pca.transform(&x)?;
//! let rebuilt = pca.inverse_transform(&scores)?;
//! assert_eq!((scores.shape(), rebuilt.shape()), ((4, 1), (4, 2)));
//! # Ok::<(), hotelling::Error>(())
//! ```
//!
//! | to | use |
//! | --- | --- |
//! | find the directions of largest variance | [`Pca`] |
//! | turn them until they are easy to name | [`RotatedPca`] |
//! | fill gaps, or score rows by likelihood | [`ProbabilisticPca`] |
//! | get components of a few features each | [`SparsePca`] |
//! | separate gross errors from the signal | [`RobustPca`] |
//! | explain correlations by a few common factors | [`FactorAnalysis`] |
//! | find curved patterns through a kernel | [`KernelPca`] |
//! | analyse categories or counts (FAMD, MCA and CA) | [`CategoricalPca`] |
//! | follow a curve, or learn by gradient descent | [`Autoencoder`] |
//! | hold a model of any kind | [`AnyModel`] |
//! | fit more rows than memory holds | [`Moments`] |
//! | take logarithms, scale rows or keep the most variable columns first | [`Preparation`] |
//! | ask what a fit means | [`Interpret`] |
//! | tell how far another sample could move it | [`Bootstrap`] |
//! | find unusual rows | [`Baseline`], [`monitor`] |
//! | compress an image | [`Patches`] |
//! | apply a model without allocating | [`LinearMap`] |
//! | decompose a matrix, or watch it being done | [`eigen`] |
//!
//! All the models implement [`Model`], and work in `f32` and `f64`. Bad data or options give an
//! [`Error`] that says where and why. Indices count from 0.
//!
//! # Features
//!
//! | feature | default | adds |
//! | --- | --- | --- |
//! | `std` | yes | the widest SIMD that the processor has, chosen at run time |
//! | `rayon` | yes | threads, from the caller's pool; their number changes no bit of a result |
//! | `serde` | no | the module `saved`: models and moments as versioned JSON |
//!
//! Without them the crate is `no_std`, and needs only an allocator.

#![no_std]

extern crate alloc;

mod any_model;
mod models;
pub mod monitor;
#[cfg(feature = "serde")]
pub mod saved;

pub use any_model::AnyModel;
pub use hotelling_autoencoder::{Autoencoder, AutoencoderOptions, Decoder, Optimizer};
pub use hotelling_interpret::{
    Adequacy, Baseline, Bootstrap, Dependencies, Dependency, Interpret, RotatedPca, RotationMethod,
    SupplementaryCategory, SupplementaryNumber, empirical_limit,
};
pub use hotelling_matrix::{
    AsMatrix, Cholesky, Matrix, MatrixError, MatrixView, Operator, Qr, Real, SparseMatrix,
    SparseView,
};
pub use hotelling_pca::{
    AsTable, Convergence, Error, Keep, LinearMap, Model, Moments, Pca, PcaOptions, Preparation,
    ProbabilisticOptions, ProbabilisticPca, Ranking, RobustDecomposition, RobustOptions, RobustPca,
    RowStep, Solver, SparseOptions, SparsePca, SparseSolver, Step, TopColumns, Weighted,
    principal_angles,
};
pub use hotelling_relatives::{
    CategoricalFit, CategoricalOptions, CategoricalPca, FactorAnalysis, FactorOptions, Kernel,
    KernelOptions, KernelPca, Patches, Recoding, Variable,
};

/// What most programs need, for one `use hotelling::prelude::*`.
pub mod prelude {
    pub use crate::{
        Autoencoder, CategoricalPca, Dependencies, FactorAnalysis, Interpret, Keep, KernelPca,
        Matrix, MatrixView, Model, Moments, Pca, ProbabilisticPca, RobustPca, Solver, SparsePca,
        Weighted,
    };
}

/// The symmetric eigensolver, its stages one by one, and the singular value decomposition.
pub mod eigen {
    pub use hotelling_eigen::{
        EigenError, EigenOptions, EigenSolver, Event, FixedEigen, GeneralizedEigen, LanczosOptions,
        Reflectors, Rotation, Shift, Svd, SymmetricEigen, Tridiagonal, divide_and_conquer,
        implicit_ql, power_iteration, rayleigh_quotient_iteration, tridiagonalize, wilkinson_shift,
    };
    pub use hotelling_matrix::reflector::Reflector;
}
