//! A few eigenpairs at either end of the spectrum of a large symmetric operator.
//!
//! The method is in `lanczos.rs`, and its tuned form in `tuned/lanczos/`. This file checks the
//! operator, chooses between the two, and counts the steps. The smallest eigenvalues of A are
//! the largest of −A. If their gaps are so narrow that the steps cost as much as the dense solver
//! would, that one takes over.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_matrix::vector::scale;
use hotelling_matrix::{Chebyshev, Matrix, Operator, Random, Real, memory};

use crate::crossovers::PLAIN_LANCZOS;
use crate::input::check_operator;
use crate::lanczos::{Ritz, largest_pair};
use crate::tuned::lanczos::{Estimate, STEP_COST, Settings, Task, solve};
use crate::{EigenError, Reduced, SymmetricEigen};

/// A sparse product takes eight vectors for little more than the price of one.
const BLOCK: usize = 8;
/// The square matrices that a dense solve holds at once.
const DENSE_COPIES: usize = 5;
/// A larger matrix is left to the iteration: the dense solver would hold over 16 GB.
const LARGEST_DENSE: usize = 20_000;
/// The dense solver takes about this many multiply-adds, over n³.
const DENSE_COST: f64 = 1.5;
/// The steps that an iteration gets however small the matrix is.
const LEAST_PATIENCE: usize = 300;
/// The default cap. Steps grow with the square root of the spectrum's width over the gap that is
/// to be resolved, and these reach a gap of about 10⁻⁶.
const MAX_ITERATIONS: usize = 20_000;

/// What an observer sees after each step of Lanczos's iteration.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct LanczosStep<'a, T> {
    /// The number of steps done. Where products have a low [cost](Operator::cost), a step takes many.
    pub iteration: usize,
    /// The cap on that number.
    pub max_iterations: usize,
    /// The estimates of the wanted eigenvalues, in the order of the result.
    pub values: &'a [T],
    /// The largest residual ‖Au − θu‖ of an estimate, relative to θ.
    pub residual: f64,
    /// The residual at which the iteration will stop.
    pub tolerance: f64,
}

/// Lanczos's iteration: a few eigenpairs of a symmetric [`Operator`], from its products alone.
///
/// It finds an eigenvalue as often as it occurs. For k pairs of an operator of order n it holds
/// about 3k + 150 vectors, however many steps it takes. If it is slower than the dense solver would
/// be, and there is memory for 5n² numbers, that solver takes over.
///
/// ```
/// use hotelling_eigen::LanczosOptions;
/// use hotelling_matrix::SparseMatrix;
///
/// // The Laplacian of 500 points on a ring, where all eigenvalues but two come twice.
/// let n = 500;
/// let entries = (0..n).flat_map(|i| [(i, i, 2.0), (i, (i + 1) % n, -1.0), ((i + 1) % n, i, -1.0)]);
/// let laplacian = SparseMatrix::from_entries(entries, n, n).unwrap();
/// let lowest = LanczosOptions::smallest(3).decompose(&laplacian)?;
/// let second = 2.0 - 2.0 * f64::cos(std::f64::consts::TAU / n as f64);
/// assert!(lowest.values().iter().zip([0.0, second, second]).all(|(a, b)| (a - b).abs() < 1e-13));
/// # Ok::<(), hotelling_eigen::EigenError>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
#[doc(alias = "eigsh")]
pub struct LanczosOptions {
    pub(crate) count: usize,
    /// 1 for the largest eigenvalues, and −1 for the smallest.
    sign: f64,
    block: usize,
    tolerance: Option<f64>,
    max_iterations: Option<usize>,
    seed: u64,
}

impl LanczosOptions {
    /// Asks for the `count` largest eigenvalues, counting their signs, in falling order.
    pub fn largest(count: usize) -> Self {
        Self { count, sign: 1.0, block: BLOCK, tolerance: None, max_iterations: None, seed: 0 }
    }

    /// Asks for the `count` smallest eigenvalues, counting their signs, in rising order.
    pub fn smallest(count: usize) -> Self {
        Self { sign: -1.0, ..Self::largest(count) }
    }

    /// The vectors that a step multiplies: 8 by default, and at least 1.
    ///
    /// Narrow blocks need fewer products in all, and suit an operator that gains nothing by a block.
    pub fn block_size(self, vectors: usize) -> Self {
        Self { block: vectors.max(1), ..self }
    }

    /// The residual ‖Au − λu‖ that is allowed, relative to |λ|: 10⁻⁹ by default, or 10⁻⁵ in `f32`.
    ///
    /// Whatever it is, no residual is asked to fall under 32 ε·‖A‖.
    #[expect(clippy::manual_clamp, reason = "`clamp` would let NaN through")]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance: Some(tolerance.max(f64::EPSILON).min(1.0)), ..self }
    }

    /// Caps the steps, by default at 20,000. With a cap that is set here, the dense solver does not
    /// take over from a slow iteration.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations: Some(max_iterations), ..self }
    }

    /// The seed of the random start. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The eigenpairs. An operator that is hardly larger than the basis is solved as a dense matrix.
    ///
    /// # Errors
    /// If the operator is empty, not square or not symmetric; if a product has the wrong shape or
    /// is not finite; if the count is not between 1 and n; or if the iteration reaches its cap.
    pub fn decompose<T: Real>(
        &self,
        a: &(impl Operator<T> + ?Sized),
    ) -> Result<SymmetricEigen<T>, EigenError> {
        Ok(self.run(a, false, |_| ControlFlow::Continue(()))?.0)
    }

    /// Like [`decompose`](Self::decompose), and shows `observer` each step.
    ///
    /// For one pair of a small operator, in blocks of one, those are the steps of the plain
    /// three-term recurrence, without restarts.
    ///
    /// # Errors
    /// Those of `decompose`, and [`EigenError::Stopped`] if the observer breaks.
    pub fn decompose_observed<T: Real>(
        &self,
        a: &(impl Operator<T> + ?Sized),
        observer: impl FnMut(&LanczosStep<'_, T>) -> ControlFlow<()>,
    ) -> Result<SymmetricEigen<T>, EigenError> {
        let (pairs, is_stopped) = self.decompose_until_stopped(a, observer)?;
        if is_stopped { Err(EigenError::Stopped) } else { Ok(pairs) }
    }

    /// The same, but if the observer breaks it gives the estimates so far, and says so.
    #[doc(hidden)]
    pub fn decompose_until_stopped<T: Real>(
        &self,
        a: &(impl Operator<T> + ?Sized),
        observer: impl FnMut(&LanczosStep<'_, T>) -> ControlFlow<()>,
    ) -> Result<(SymmetricEigen<T>, bool), EigenError> {
        self.run(a, (self.count, self.block) == (1, 1) && a.shape().0 <= PLAIN_LANCZOS, observer)
    }

    pub(crate) fn at_end(&self, sign: f64, count: usize) -> Self {
        Self { sign, count, ..*self }
    }

    fn run<T: Real>(
        &self,
        a: &(impl Operator<T> + ?Sized),
        is_plain: bool,
        mut observer: impl FnMut(&LanczosStep<'_, T>) -> ControlFlow<()>,
    ) -> Result<(SymmetricEigen<T>, bool), EigenError> {
        let mut random = Random::new(self.seed);
        let order = check_operator(a, &mut random)?;
        if self.count == 0 || self.count > order {
            return Err(EigenError::Count { requested: self.count, limit: order });
        }
        let sign = T::from_f64(self.sign);
        let multiply = |block: &Matrix<T>| a.apply(block) * sign;
        let usual = Settings::new(self.count, self.block, T::EPSILON.to_f64());
        let settings = Settings { tolerance: self.tolerance.unwrap_or(usual.tolerance), ..usual };
        let dense = || {
            memory::check::<T>([order, order, DENSE_COPIES])?;
            let dense = multiply(&Matrix::identity(order)) * T::from_f64(0.5);
            let reduced = Reduced::new((&dense + dense.transposed()).view())?;
            Ok((SymmetricEigen::finish(reduced.eigenpairs(self.count)?, sign)?, false))
        };
        if order / 2 < settings.capacity {
            return dense();
        }
        let cap = self.max_iterations.unwrap_or(MAX_ITERATIONS);
        let patience = self.patience(order, a.cost());
        let (mut iteration, mut is_stopped, mut hands_over) = (0, false, false);
        let report = &mut |mut values: Vec<T>, residual| {
            iteration += 1;
            scale(&mut values, sign);
            let step = LanczosStep {
                iteration,
                max_iterations: cap,
                values: &values,
                residual,
                tolerance: settings.tolerance,
            };
            is_stopped = observer(&step).is_break();
            hands_over = Some(iteration) == patience
                && memory::check::<T>([order, order, DENSE_COPIES]).is_ok();
            let is_over = is_stopped || hands_over || iteration >= cap;
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let chebyshev = &|block: &Matrix<T>, p: Chebyshev| {
            a.apply_chebyshev(block, Chebyshev { factor: self.sign * p.factor, ..p })
        };
        let task = Task { order, settings, random, multiply: &multiply, chebyshev, report };
        match if is_plain { solve_plainly(task) } else { solve(task, a.cost()) }? {
            (pairs, is_done) if is_done || is_stopped => {
                Ok((SymmetricEigen::finish(pairs, sign)?, is_stopped))
            }
            _ if hands_over => dense(),
            _ => Err(EigenError::NotConverged { iterations: iteration }),
        }
    }

    /// The steps that cost as much as the dense solver, if that may take over.
    fn patience(&self, order: usize, cost: Option<f64>) -> Option<usize> {
        let n = order as f64;
        // A filter's products take as long as the rest of a step.
        let rest = STEP_COST * n;
        let step = self.block as f64 * (rest + cost.unwrap_or(0.0).max(rest));
        let steps =
            ((DENSE_COST * n * n * n / step) as usize).clamp(LEAST_PATIENCE, MAX_ITERATIONS);
        (self.max_iterations.is_none() && order <= LARGEST_DENSE).then_some(steps)
    }
}

/// Runs the plain recurrence to the same tolerance as the tuned one.
fn solve_plainly<T: Real>(task: Task<'_, T>) -> Result<Estimate<T>, EigenError> {
    let Task { order, settings, mut random, multiply, report, .. } = task;
    let times = |x: &[T]| multiply(&Matrix::from_fn(1, order, |_, j| x[j])).into_vec();
    let (start, mut is_done) = (random.normal_matrix(1, order).into_vec(), false);
    let pairs = largest_pair(times, start, |Ritz { theta, residual, norm }| {
        let residual = residual.to_f64() / settings.size_of(theta.to_f64(), norm.to_f64());
        is_done = residual <= settings.tolerance;
        report(vec![theta], residual).is_break() || is_done
    })?;
    Ok((pairs, is_done))
}
