//! The tuned driver: the steps of `driver.rs`, each in the fastest way that `crossovers.rs` knows.

use alloc::vec::Vec;

use hotelling_matrix::{Interrupt, Matrix, MatrixView, Real, memory};

use super::queued_ql::Ql;
use super::reflectors::Reflectors;
use super::{bisection, divide, fused, leading, quick_ql, two_stage};
use crate::crossovers::{
    BACK_BY_HALVES, DIVIDE_FOR_VALUES, DIVIDE_FOR_VECTORS, FEW_VECTORS, TWO_STAGES_FOR_FEW,
    TWO_STAGES_FOR_MANY,
};
use crate::input::{rescale, unit_of_symmetric};
use crate::symmetric::{Pairs, sort_falling};
use crate::{EigenError, Tridiagonal};

/// Merging and transforming back hold the eigenvectors up to this many times.
const VECTOR_COPIES: usize = 3;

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

/// A = unit · Q·T·Qᵀ: the costly half of the work, after which the eigenvalues come cheaply.
///
/// PCA looks at those first, and then asks for only as many eigenvectors as it needs.
#[derive(Debug)]
pub struct Reduced<'a, T> {
    pub(crate) tridiagonal: Tridiagonal<T>,
    pub(crate) reflectors: Reflectors<T>,
    pub(crate) unit: T,
    interrupt: Interrupt<'a>,
}

impl<'a, T: Real> Reduced<'a, T> {
    /// Reduces a symmetric matrix, in 4n³/3 operations.
    ///
    /// # Errors
    /// If it is empty, not square, not finite or not symmetric.
    pub fn new(a: MatrixView<'_, T>) -> Result<Self, EigenError> {
        Self::interruptible(a, Interrupt::NEVER)
    }

    /// The same, where an observer can stop both the reduction and the methods of its result.
    ///
    /// # Errors
    /// Those of `new`, and [`EigenError::Stopped`].
    pub fn interruptible(
        a: MatrixView<'_, T>,
        interrupt: Interrupt<'a>,
    ) -> Result<Self, EigenError> {
        Self::for_vectors(a, T::ONE, 0, interrupt)
    }

    /// The unit takes the given `sign`, which is ±1. `count` eigenvectors are expected to follow.
    #[inline(never)]
    pub(crate) fn for_vectors(
        a: MatrixView<'_, T>,
        sign: T,
        count: usize,
        interrupt: Interrupt<'a>,
    ) -> Result<Self, EigenError> {
        let (unit, order) = (sign * unit_of_symmetric(a)?, a.rows());
        // A working copy, and the reflectors.
        memory::check::<T>([order, order, 2])?;
        let two_stages = if count <= order / 2 { TWO_STAGES_FOR_FEW } else { TWO_STAGES_FOR_MANY };
        let reduce = if order < two_stages { fused::reduce } else { two_stage::reduce };
        let (tridiagonal, reflectors) = reduce(a, T::ONE / unit, interrupt)?;
        Ok(Self { tridiagonal, reflectors, unit, interrupt })
    }

    /// All eigenvalues in falling order, in O(n²) operations.
    ///
    /// # Errors
    /// If one overflows, or the observer stops it.
    pub fn eigenvalues(&self) -> Result<Vec<T>, EigenError> {
        let mut values = self.values(self.tridiagonal.order(), EigenSolver::Auto, Ql::default())?;
        rescale(&mut values, self.unit)?;
        Ok(values)
    }

    /// All eigenvalues in falling order, and the eigenvectors of the first `count`, with any signs.
    ///
    /// # Errors
    /// If an eigenvalue overflows, or the observer stops it.
    pub fn eigenpairs(&self, count: usize) -> Result<(Vec<T>, Matrix<T>), EigenError> {
        let (mut values, vectors) =
            self.solve([self.tridiagonal.order(), count], EigenSolver::Auto, Ql::default())?;
        rescale(&mut values, self.unit)?;
        Ok((values, vectors))
    }

    /// The first `count` eigenvalues or more, in falling order.
    #[inline(never)]
    pub(crate) fn values(
        &self,
        count: usize,
        solver: EigenSolver,
        ql: Ql,
    ) -> Result<Vec<T>, EigenError> {
        let t = &self.tridiagonal;
        let values = match solver {
            EigenSolver::Ql => ql.eigenvalues(t.clone(), |_, _| (), self.interrupt)?,
            EigenSolver::Auto if self.is_few(count) => bisection::largest(t, count),
            EigenSolver::Auto if t.order() < DIVIDE_FOR_VALUES => quick_ql::eigenvalues(t.clone())?,
            EigenSolver::Auto | EigenSolver::Divide => divide::eigenvalues(t, self.interrupt)?,
        };
        Ok(sort_falling(&values).0)
    }

    /// Whether so many pairs are found faster one by one.
    pub(super) fn is_few(&self, count: usize) -> bool {
        let order = self.tridiagonal.order();
        order >= DIVIDE_FOR_VECTORS && count <= order / FEW_VECTORS
    }

    /// Whether the shorter half of the reflectors is applied within divide and conquer.
    fn goes_back_by_halves(&self, count: usize) -> bool {
        let order = self.tridiagonal.order();
        order >= BACK_BY_HALVES && 4 * count >= 3 * order && self.reflectors.second_stage.is_none()
    }

    /// At least so many leading eigenvalues, and exactly so many of their vectors.
    #[inline(never)]
    pub(crate) fn solve(
        &self,
        [least_values, count]: [usize; 2],
        solver: EigenSolver,
        ql: Ql,
    ) -> Result<Pairs<T>, EigenError> {
        let (t, interrupt) = (&self.tridiagonal, self.interrupt);
        let is_large = t.order() >= DIVIDE_FOR_VECTORS;
        if solver == EigenSolver::Auto && self.is_few(count) {
            memory::check::<T>([count, t.order(), VECTOR_COPIES])?;
            let values = self.values(least_values, solver, ql)?;
            if let Some(vectors) = leading::eigenvectors(t, &values, count, interrupt)? {
                return Ok((values, self.reflectors.apply(vectors, interrupt)?));
            }
        }
        memory::check::<T>([t.order(), t.order(), VECTOR_COPIES])?;
        if solver != EigenSolver::Ql && self.goes_back_by_halves(count) {
            let back =
                |rows, shortest| self.reflectors.apply_first_stage(rows, shortest, interrupt);
            let (values, vectors) =
                divide::eigenpairs(t, count, Some(&|upper| back(upper, 2)), interrupt)?;
            return Ok((values, back(vectors, t.order() / 2)?));
        }
        let (values, vectors) = match solver {
            EigenSolver::Ql => ql.eigenpairs(t.clone(), count, interrupt)?,
            EigenSolver::Auto if !is_large => quick_ql::eigenpairs(t.clone(), count)?,
            EigenSolver::Auto | EigenSolver::Divide => {
                divide::eigenpairs(t, count, None, interrupt)?
            }
        };
        Ok((values, self.reflectors.apply(vectors, interrupt)?))
    }
}

#[cfg(test)]
mod tests {
    use core::f64::consts::PI;

    use super::*;

    #[test]
    fn all_vectors_of_a_large_matrix_go_back_by_halves() {
        let n = BACK_BY_HALVES + 1;
        let half = hotelling_matrix::Random::new(1).normal_matrix::<f64>(n, n);
        let a = &half + half.transposed();
        let reduced = Reduced::new(a.view()).unwrap();
        assert!(reduced.goes_back_by_halves(n) && !reduced.goes_back_by_halves(n / 2));
        let (values, u) = reduced.eigenpairs(n).unwrap();
        let tolerance = 2.0 * n as f64 * f64::EPSILON;
        assert!((&u * u.transposed() - Matrix::identity(n)).norm() <= tolerance);
        assert!((&u * &a - Matrix::from_diagonal(&values) * &u).norm() <= tolerance * values[0]);
    }

    /// The matrix of min(i, j) is the inverse of a second difference, whose eigenvalues are known.
    #[test]
    fn a_large_matrix_takes_two_stages_for_few_vectors_and_one_for_all() {
        let n = TWO_STAGES_FOR_FEW;
        let a = Matrix::from_fn(n, n, |i, j| (1 + i.min(j)) as f64);
        let exact = |k: usize| 0.25 / f64::sin((k as f64 + 0.5) * PI / (2 * n + 1) as f64).powi(2);
        let tolerance = n as f64 * f64::EPSILON * exact(0);
        for (count, has_two_stages) in [(3, true), (n, false)] {
            let reduced = Reduced::for_vectors(a.view(), 1.0, count, Interrupt::NEVER).unwrap();
            assert_eq!(reduced.reflectors.second_stage.is_some(), has_two_stages);
            let (values, vectors) = reduced.eigenpairs(3).unwrap();
            assert!((0..n).all(|k| (values[k] - exact(k)).abs() <= tolerance));
            let images = &vectors * &a;
            let error = |k: usize, j: usize| (images[(k, j)] - exact(k) * vectors[(k, j)]).abs();
            assert!((0..3).all(|k| (0..n).all(|j| error(k, j) <= tolerance)));
        }
    }
}
