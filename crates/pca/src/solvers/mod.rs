//! The ways to find the leading eigenpairs of Q = ZᵀZ / m, and the choice among them.
//!
//! `plan.rs` chooses. `covariance.rs`, `gram.rs` and `svd.rs` are the direct solvers, and
//! `krylov.rs` and `randomized.rs` the iterative ones. `deflation.rs` recovers the small
//! eigenvalues that squaring hides. All work in the solvers' units, on the columns that vary.

pub(crate) mod covariance;
mod deflation;
pub(crate) mod gram;
pub(crate) mod krylov;
mod plan;
mod probe;
mod problem;
pub(crate) mod randomized;
pub(crate) mod sparse;
mod spectrum;
pub(crate) mod svd;

pub(crate) use plan::{Direct, Iteration, Plan};
pub use probe::Level;
pub(crate) use probe::probe;
pub(crate) use problem::{Goal, Implicit};
pub(crate) use spectrum::Spectrum;

/// How the principal directions are computed. All but `Randomized` give the same answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Solver {
    /// The fastest for the table's shape. It goes back to the data if small variances need it.
    #[default]
    Auto,
    /// The d × d covariance matrix: md² + O(d³) operations. Variances under ε·λ₁ are lost.
    Covariance,
    /// The m × m matrix of inner products: m²d + O(m³) operations. Variances under ε·λ₁ are lost.
    Gram,
    /// The singular value decomposition: several times slower, and accurate down to ε²·λ₁.
    /// A sparse table gets that accuracy from the covariance or Gram solver, refined.
    Svd,
    /// Block Lanczos iteration for a given number of components: O(mdk) operations a step.
    /// It stops on residuals, and hands over to the others where they are cheaper.
    #[doc(alias = "lanczos", alias = "arpack")]
    Krylov,
    /// A fixed number of sweeps from a random start. **It need not converge**: see
    /// [`Pca::convergence`](crate::Pca::convergence) for its residual.
    Randomized,
}

impl Solver {
    /// Whether it finds only the eigenvalues that are kept.
    pub(crate) fn is_partial(self) -> bool {
        matches!(self, Self::Krylov | Self::Randomized)
    }
}
