//! The way into the symmetric eigensolver: what the caller asks for, and which driver answers.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_matrix::{AsMatrix, Interrupt, MatrixView, Real, memory};

use crate::crossovers::PLAIN_DRIVER;
use crate::input::{rescale, scale_to_unit};
use crate::observed::Observer;
use crate::symmetric::sorted_pairs;
use crate::tuned::{Ql, small};
use crate::{
    EigenError, EigenSolver, Event, Reduced, Shift, SymmetricEigen, check_symmetric, driver,
};

/// An observed solver holds up to this many square matrices, with the one that it shows.
const OBSERVED_COPIES: usize = 6;

impl<T: Real> SymmetricEigen<T> {
    /// All eigenvalues and eigenvectors of a symmetric matrix, in about 5n³ operations.
    ///
    /// # Errors
    /// If the matrix is empty, not square, not finite or not symmetric, or an eigenvalue overflows.
    pub fn new(a: &impl AsMatrix<T>) -> Result<Self, EigenError> {
        SymmetricEigen::options().decompose(a)
    }
}

impl SymmetricEigen<f64> {
    /// Options to choose the solver, ask for less, or watch. They serve `f32` and `f64` alike.
    pub fn options() -> EigenOptions {
        EigenOptions::default()
    }
}

/// Which eigenpairs are asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Wanted {
    #[default]
    All,
    Largest(usize),
    Smallest(usize),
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
    wanted: Wanted,
    ql: Ql,
    shows_bulges: bool,
}

impl EigenOptions {
    /// Chooses the solver.
    pub fn solver(self, solver: EigenSolver) -> Self {
        Self { solver, ..self }
    }

    /// Asks for only the `count` largest eigenvalues, counting their signs.
    pub fn largest(self, count: usize) -> Self {
        Self { wanted: Wanted::Largest(count), ..self }
    }

    /// Asks for only the `count` smallest eigenvalues, counting their signs. They come in rising order.
    ///
    /// ```
    /// use hotelling_eigen::SymmetricEigen;
    /// use hotelling_matrix::Matrix;
    ///
    /// let a = Matrix::from_rows(&[[2.0, 1.0, 0.0], [1.0, 2.0, 0.0], [0.0, 0.0, -5.0]]);
    /// let lowest = SymmetricEigen::options().smallest(2).decompose(&a)?;
    /// assert_eq!(format!("{:.3?}", lowest.values()), "[-5.000, 1.000]");
    /// # Ok::<(), hotelling_eigen::EigenError>(())
    /// ```
    pub fn smallest(self, count: usize) -> Self {
        Self { wanted: Wanted::Smallest(count), ..self }
    }

    /// Chooses the shift of implicit QL. The automatic solver is then QL.
    pub fn shift(self, shift: Shift) -> Self {
        Self { ql: Ql { shift, ..self.ql }, ..self }.preferring_ql()
    }

    /// Caps the sweeps of implicit QL, by default at 30n. The automatic solver is then QL.
    pub fn max_sweeps(self, sweeps: usize) -> Self {
        Self { ql: Ql { max_sweeps: Some(sweeps), ..self.ql }, ..self }.preferring_ql()
    }

    /// Shows an observer each rotation of a QL sweep, as an [`Event::Bulge`].
    pub fn observe_bulges(self, shows_bulges: bool) -> Self {
        Self { shows_bulges, ..self }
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
        self.run(a.as_matrix(), Interrupt::NEVER)
    }

    /// Like [`decompose`](Self::decompose), as fast and with the same bits, but `observer` can stop it.
    ///
    /// The observer is shown nothing. It is called on the calling thread, several times a second
    /// or more, so it should be quick. A small matrix is solved without asking.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use std::time::{Duration, Instant};
    /// use hotelling_eigen::{EigenError, SymmetricEigen};
    /// use hotelling_matrix::Matrix;
    ///
    /// let a = Matrix::from_fn(100, 100, |i, j| i.min(j) as f64);
    /// let (start, patience) = (Instant::now(), Duration::ZERO);
    /// let eigen = SymmetricEigen::options().decompose_interruptible(&a, || {
    ///     if start.elapsed() < patience { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// });
    /// assert_eq!(eigen, Err(EigenError::Stopped));
    /// ```
    ///
    /// # Errors
    /// Those of `decompose`, and [`EigenError::Stopped`] if the observer breaks.
    pub fn decompose_interruptible<T: Real>(
        &self,
        a: &impl AsMatrix<T>,
        observer: impl FnMut() -> ControlFlow<()>,
    ) -> Result<SymmetricEigen<T>, EigenError> {
        Interrupt::with(observer, |interrupt| self.run(a.as_matrix(), interrupt))
    }

    /// Like [`decompose`](Self::decompose), but slower: it shows `observer` each step of the plain solver.
    ///
    /// The automatic solver is then QL. Divide and conquer, if it is chosen, divides down to single
    /// rows, so that every merge shows.
    ///
    /// # Errors
    /// Those of `decompose`, and [`EigenError::Stopped`] if the observer breaks.
    pub fn decompose_observed<T: Real>(
        &self,
        a: &impl AsMatrix<T>,
        mut observer: impl FnMut(&Event<T>) -> ControlFlow<()>,
    ) -> Result<SymmetricEigen<T>, EigenError> {
        self.run_observed(a.as_matrix(), &mut observer)
    }

    #[inline(never)]
    fn run<T: Real>(
        &self,
        a: MatrixView<'_, T>,
        interrupt: Interrupt<'_>,
    ) -> Result<SymmetricEigen<T>, EigenError> {
        if self.solver == EigenSolver::Auto && small::fits(a) {
            let (pairs, unit) = small::eigenpairs(a, self.sign(), self.count(a.rows())?)?;
            return SymmetricEigen::finish(pairs, unit);
        }
        let is_plain =
            (self.solver, self.ql, self.wanted) == (EigenSolver::Ql, Ql::default(), Wanted::All);
        if is_plain && a.rows() <= PLAIN_DRIVER {
            return driver::decompose(a);
        }
        // A fault of the matrix is reported before one of the count.
        let count = self.count(a.rows());
        let reduced = Reduced::for_vectors(a, self.sign(), count.clone().unwrap_or(0), interrupt)?;
        SymmetricEigen::finish(reduced.solve([count?; 2], self.solver, self.ql)?, reduced.unit)
    }

    fn run_observed<T: Real>(
        &self,
        a: MatrixView<'_, T>,
        callback: &mut dyn FnMut(&Event<T>) -> ControlFlow<()>,
    ) -> Result<SymmetricEigen<T>, EigenError> {
        check_symmetric(a)?;
        memory::check::<T>([a.rows(), a.rows(), OBSERVED_COPIES])?;
        let (count, (scaled, unit)) = (self.count(a.rows())?, scale_to_unit(a)?);
        let mut observer =
            Observer { callback, unit: unit * self.sign(), shows_bulges: self.shows_bulges };
        let (t, reflections) = observer.tridiagonalize(scaled * self.sign::<T>())?;
        let (values, vectors) = if self.solver == EigenSolver::Divide {
            let (values, vectors) = observer.divide_and_conquer(t)?;
            (values, reflections.back_transform(vectors))
        } else {
            observer.implicit_ql(self.ql, t, reflections.basis())?
        };
        SymmetricEigen::finish(sorted_pairs(&values, vectors, count), observer.unit)
    }

    /// The eigenvalues alone, in the order that `decompose` gives them, in 4n³/3 operations.
    ///
    /// # Errors
    /// Those of [`decompose`](Self::decompose).
    pub fn eigenvalues<T: Real>(&self, a: &impl AsMatrix<T>) -> Result<Vec<T>, EigenError> {
        if self.solver == EigenSolver::Auto && small::fits(a.as_matrix()) {
            return Ok(self.decompose(a)?.into_parts().0);
        }
        let reduced = Reduced::for_vectors(a.as_matrix(), self.sign(), 0, Interrupt::NEVER)?;
        let count = self.count(reduced.tridiagonal.order())?;
        let mut values = reduced.values(count, self.solver, self.ql)?;
        values.truncate(count);
        rescale(&mut values, reduced.unit)?;
        Ok(values)
    }

    /// The smallest eigenvalues of A are the largest of −A, so they are found in a negative unit.
    fn sign<T: Real>(&self) -> T {
        if let Wanted::Smallest(_) = self.wanted { -T::ONE } else { T::ONE }
    }

    fn count(&self, limit: usize) -> Result<usize, EigenError> {
        match self.wanted {
            Wanted::All => Ok(limit),
            Wanted::Largest(count) | Wanted::Smallest(count) if (1..=limit).contains(&count) => {
                Ok(count)
            }
            Wanted::Largest(requested) | Wanted::Smallest(requested) => {
                Err(EigenError::Count { requested, limit })
            }
        }
    }
}
