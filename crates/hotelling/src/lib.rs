//! Principal component analysis in pure Rust, from the matrix up.

#![no_std]

extern crate alloc;

pub mod patches;
#[cfg(feature = "serde")]
pub mod saved;

pub use hotelling_autoencoder::{Autoencoder, AutoencoderOptions, Decoder, Optimizer};
pub use hotelling_matrix::{AsMatrix, Cholesky, Matrix, MatrixError, MatrixView, Qr, Real};
pub use hotelling_pca::{
    Baseline, Convergence, Dependency, Error, Keep, LinearMap, Model, Moments, Outlier, Pca,
    PcaOptions, ProbabilisticOptions, ProbabilisticPca, RobustDecomposition, RobustOptions,
    RobustPca, SecondPass, Solver, SparseOptions, SparsePca, SparseSolver, Step, principal_angles,
};

/// What most programs need, for one `use hotelling::prelude::*`.
pub mod prelude {
    pub use crate::{
        Autoencoder, Keep, Matrix, MatrixView, Model, Moments, Pca, ProbabilisticPca, RobustPca,
        Solver, SparsePca,
    };
}

/// The symmetric eigensolver, its stages one by one, and the singular value decomposition.
pub mod eigen {
    pub use hotelling_eigen::{
        EigenError, EigenOptions, EigenSolver, Event, Reflectors, Rotation, Shift, Svd,
        SymmetricEigen, Tridiagonal, divide_and_conquer, implicit_ql, tridiagonalize,
        wilkinson_shift,
    };
    pub use hotelling_matrix::reflector::Reflector;
}
