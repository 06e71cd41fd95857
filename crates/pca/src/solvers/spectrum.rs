//! What a solver found, and how far it can be trusted.

use alloc::vec::Vec;

use hotelling_matrix::Matrix;

use crate::{Convergence, Solver};

/// A solver's sums are off by up to this many ε of their terms' size.
pub(super) const ROUNDING: f64 = 16.0;

/// Squaring the data loses what lies under ε·λ₁. An eigenvalue above this share of λ₁ is left at
/// least nine correct digits in `f64`, and three in `f32` or at any ε between the two.
pub(super) fn resolvable_share(epsilon: f64) -> f64 {
    (1e-4 * epsilon / f64::from(f32::EPSILON)).max(1e-7)
}

/// Falling eigenvalues, and the eigenvectors of the first few as rows.
pub(crate) type Pairs = (Vec<f64>, Matrix<f64>);

/// Restores the order of values that were improved, by which two equal ones may have passed each other.
pub(super) fn keep_falling(values: &mut [f64]) {
    (1..values.len()).for_each(|i| values[i] = values[i].min(values[i - 1]));
}

/// Some eigenvalues of about the same size.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Level {
    /// Their size.
    pub variance: f64,
    /// How many there are. An estimate need not be a whole number.
    pub count: f64,
}

/// Eigenpairs of C.
#[derive(Debug, Clone)]
pub(crate) struct Spectrum {
    /// Falling eigenvalues: at least as many as there are vectors.
    pub(crate) values: Vec<f64>,
    /// The leading eigenvectors, as rows.
    pub(crate) vectors: Matrix<f64>,
    /// A sketch of the other eigenvalues, if the solver is partial.
    pub(crate) unresolved: Vec<Level>,
    pub(crate) solver: Solver,
    pub(crate) convergence: Convergence,
    /// The solver's own rounding: a variance below this is not known to differ from zero.
    pub(crate) floor: f64,
    /// Whether every eigenvalue that has a vector has its digits, or as many as the cells allow.
    pub(crate) is_resolved: bool,
}

impl Spectrum {
    /// The answer of a solver that multiplied the data by themselves, in numbers of this `epsilon`.
    pub(crate) fn squared((values, vectors): Pairs, solver: Solver, epsilon: f64) -> Self {
        let is_resolved = values[vectors.rows() - 1] >= resolvable_share(epsilon) * values[0];
        let floor = ROUNDING * epsilon * values[0];
        Self {
            values,
            vectors,
            unresolved: Vec::new(),
            solver,
            convergence: Convergence::DIRECT,
            floor,
            is_resolved,
        }
    }

    /// Whether it came from `f64` and is as good as cells of this coarser `epsilon` deserve.
    ///
    /// It is if the last kept value has five digits, or if even the column with the least of these
    /// `spreads` is rounded by more than the solver rounds.
    pub(crate) fn suffices_for(&self, epsilon: f64, spreads: &[f64]) -> bool {
        const FIVE_DIGITS: f64 = 1e5 * f64::EPSILON;
        let cells = ROUNDING * epsilon * spreads.iter().copied().fold(f64::MAX, f64::min);
        self.values[self.vectors.rows() - 1] >= FIVE_DIGITS * self.values[0]
            || self.floor <= cells * cells
    }

    /// The answer of an SVD, which disturbs each column no more than the rounding of its cells does.
    pub(super) fn unsquared(values: Vec<f64>, vectors: Matrix<f64>) -> Self {
        let (solver, convergence) = (Solver::Svd, Convergence::DIRECT);
        Self {
            values,
            vectors,
            unresolved: Vec::new(),
            solver,
            convergence,
            floor: 0.0,
            is_resolved: true,
        }
    }
}
