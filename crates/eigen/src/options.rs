//! The driver: check, scale, reduce, iterate, transform back.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_matrix::{AsMatrix, MatrixView, Real};

use crate::input::rescale;
use crate::observer::Observer;
use crate::ql::Ql;
use crate::{EigenError, Event, Reduced, Shift, SymmetricEigen};

/// How the tridiagonal matrix is solved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum EigenSolver {
    /// The fastest for the order and the number of pairs wanted.
    #[default]
    Auto,
    /// Implicit QL.
    Ql,
    /// Divide and conquer, with QL on its small blocks.
    Divide,
}

/// The settings of the eigensolver, from [`SymmetricEigen::options`].
///
/// ```
/// use hotelling_eigen::{EigenSolver, SymmetricEigen};
/// use hotelling_matrix::Matrix;
///
/// let a = Matrix::from_fn(40, 40, |i, j| 1.0 / (1 + i + j) as f64);
/// let top = SymmetricEigen::options().solver(EigenSolver::Ql).largest(3).decompose(&a)?;
/// assert_eq!(top.vectors().shape(), (3, 40));
/// # Ok::<(), hotelling_eigen::EigenError>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct EigenOptions {
    solver: EigenSolver,
    largest: Option<usize>,
    ql: Ql,
}

impl EigenOptions {
    /// Chooses the solver.
    pub fn solver(self, solver: EigenSolver) -> Self {
        Self { solver, ..self }
    }

    /// Asks for only the `count` largest eigenvalues, counting their signs.
    pub fn largest(self, count: usize) -> Self {
        Self { largest: Some(count), ..self }
    }

    /// Chooses the shift of implicit QL. The automatic solver is then QL.
    pub fn shift(self, shift: Shift) -> Self {
        Self { ql: Ql { shift, ..self.ql }, ..self }.preferring_ql()
    }

    /// Caps the sweeps of implicit QL, by default at 30n. The automatic solver is then QL.
    pub fn max_sweeps(self, sweeps: usize) -> Self {
        Self { ql: Ql { max_sweeps: Some(sweeps), ..self.ql }, ..self }.preferring_ql()
    }

    fn preferring_ql(self) -> Self {
        if self.solver == EigenSolver::Auto { self.solver(EigenSolver::Ql) } else { self }
    }

    /// Eigenvalues and eigenvectors: about 5n³ operations for all, and 4n³/3 for a few.
    ///
    /// # Errors
    /// If the matrix is empty, not square, not finite or not symmetric; if the count is not
    /// between 1 and n; if an eigenvalue overflows; or if QL reaches its cap.
    pub fn decompose<T: Real>(
        &self,
        a: &impl AsMatrix<T>,
    ) -> Result<SymmetricEigen<T>, EigenError> {
        self.run(a.as_matrix(), Observer::none())
    }

    /// Like [`decompose`](Self::decompose), and shows `observer` each step, at the cost of a copy.
    ///
    /// The automatic solver is then QL. Divide and conquer shows only the reflections.
    ///
    /// # Errors
    /// Those of `decompose`, and [`EigenError::Stopped`] if the observer breaks.
    pub fn decompose_observed<T: Real>(
        &self,
        a: &impl AsMatrix<T>,
        mut observer: impl FnMut(&Event<T>) -> ControlFlow<()>,
    ) -> Result<SymmetricEigen<T>, EigenError> {
        let observer = Observer { callback: Some(&mut observer), unit: T::ONE };
        self.clone().preferring_ql().run(a.as_matrix(), observer)
    }

    fn run<T: Real>(
        &self,
        a: MatrixView<'_, T>,
        mut observer: Observer<'_, T>,
    ) -> Result<SymmetricEigen<T>, EigenError> {
        let reduced = Reduced::observed(a, &mut observer)?;
        let pairs = reduced.solve(self.count(a.rows())?, self.solver, self.ql, &mut observer)?;
        SymmetricEigen::finish(pairs, reduced.unit)
    }

    /// The eigenvalues alone, in falling order, in 4n³/3 operations.
    ///
    /// # Errors
    /// Those of [`decompose`](Self::decompose).
    pub fn eigenvalues<T: Real>(&self, a: &impl AsMatrix<T>) -> Result<Vec<T>, EigenError> {
        let reduced = Reduced::new(a.as_matrix())?;
        let mut values = reduced.values(self.solver, self.ql)?;
        values.truncate(self.count(values.len())?);
        rescale(&mut values, reduced.unit)?;
        Ok(values)
    }

    fn count(&self, limit: usize) -> Result<usize, EigenError> {
        match self.largest {
            Some(requested) if requested == 0 || requested > limit => {
                Err(EigenError::Count { requested, limit })
            }
            largest => Ok(largest.unwrap_or(limit)),
        }
    }
}
