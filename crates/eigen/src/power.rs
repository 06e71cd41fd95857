//! The two oldest ways to one eigenpair: power iteration, and Rayleigh-quotient iteration.
//!
//! Write a vector in the eigenvectors of A. A product with A multiplies each part by its
//! eigenvalue, so the part of largest |λ| takes over, and the rest fades by |λ₂/λ₁| a step.
//!
//! The best guess at the eigenvalue of a unit vector u is its *Rayleigh quotient* θ = uᵀAu, whose
//! error is the square of the vector's. (A − θI)⁻¹ has the same eigenvectors as A, and a huge
//! eigenvalue 1/(λ − θ) for the λ nearest to θ. A power step with that matrix improves u, which
//! improves θ, and so the number of correct digits triples with each step.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_matrix::triangular::back_substitute;
use hotelling_matrix::vector::{add_multiple, dot, is_finite, norm, normalize};
use hotelling_matrix::{AsMatrix, Matrix, Operator, Random, Real, qr};

use crate::EigenError;
use crate::input::{check_operator, unit_of_symmetric};

/// A product rounds at a few ε·‖A‖, so a residual under this many is as good as zero.
const ROUNDING: f64 = 32.0;

/// An approximate eigenpair, as an iteration leaves it after some steps.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Eigenpair<T> {
    /// θ, the Rayleigh quotient of the vector.
    pub value: T,
    /// u, of length one.
    pub vector: Vec<T>,
    /// ‖Au − θu‖. Some eigenvalue lies within this distance of θ.
    pub residual: T,
    /// The number of steps done.
    pub iterations: usize,
    /// Whether the residual is down to rounding.
    pub converged: bool,
}

/// The eigenpair of largest magnitude, by multiplying `start` by a symmetric A again and again.
///
/// `observer` sees the start and each step, and may stop them. Reaching the cap is no error, so
/// look at [`Eigenpair::converged`].
///
/// ```
/// use std::ops::ControlFlow;
/// use hotelling_eigen::power_iteration;
/// use hotelling_matrix::Matrix;
///
/// let a = Matrix::from_rows(&[[5.0, 2.0], [2.0, 2.0]]);
/// let pair = power_iteration(&a, &[1.0, 0.0], 100, |_| ControlFlow::Continue(()))?;
/// assert!(pair.converged && f64::abs(pair.value - 6.0) < 1e-14);
/// # Ok::<(), hotelling_eigen::EigenError>(())
/// ```
///
/// # Errors
/// If A is empty, not square, not finite or not symmetric, or `start` has the wrong length, is
/// zero or is not finite.
pub fn power_iteration<T: Real>(
    a: &(impl Operator<T> + ?Sized),
    start: &[T],
    max_iterations: usize,
    observer: impl FnMut(&Eigenpair<T>) -> ControlFlow<()>,
) -> Result<Eigenpair<T>, EigenError> {
    iterate(a, (start, max_iterations), T::ZERO, |_, image| image, observer)
}

/// An eigenpair near `start`, by Rayleigh-quotient iteration, in O(n³) operations a step.
///
/// It ends as [`power_iteration`] does, usually within five steps.
///
/// ```
/// use std::ops::ControlFlow;
/// use hotelling_eigen::rayleigh_quotient_iteration;
/// use hotelling_matrix::Matrix;
///
/// let a = Matrix::from_rows(&[[5.0, 2.0], [2.0, 2.0]]);
/// let pair = rayleigh_quotient_iteration(&a, &[0.0, 1.0], 10, |_| ControlFlow::Continue(()))?;
/// assert!(pair.iterations <= 4 && f64::abs(pair.value - 1.0) < 1e-14);
/// # Ok::<(), hotelling_eigen::EigenError>(())
/// ```
///
/// # Errors
/// Those of [`power_iteration`].
pub fn rayleigh_quotient_iteration<T: Real>(
    a: &impl AsMatrix<T>,
    start: &[T],
    max_iterations: usize,
    observer: impl FnMut(&Eigenpair<T>) -> ControlFlow<()>,
) -> Result<Eigenpair<T>, EigenError> {
    let (a, unit) = (a.as_matrix(), unit_of_symmetric(a.as_matrix())?);
    let solve = |pair: &Eigenpair<T>, _| {
        let mut shifted = a * (T::ONE / unit);
        (0..a.rows()).for_each(|i| shifted[(i, i)] -= pair.value / unit);
        solve_nearly_singular(&shifted, &pair.vector)
    };
    iterate(&a, (start, max_iterations), unit, solve, observer)
}

/// Replaces u by `improve(estimate, A·u)` until it is an eigenvector. ‖A‖ is at least `least_norm`.
fn iterate<T: Real>(
    a: &(impl Operator<T> + ?Sized),
    (start, max_iterations): (&[T], usize),
    least_norm: T,
    improve: impl Fn(&Eigenpair<T>, Vec<T>) -> Vec<T>,
    mut observer: impl FnMut(&Eigenpair<T>) -> ControlFlow<()>,
) -> Result<Eigenpair<T>, EigenError> {
    let order = check_operator(a, &mut Random::new(0))?;
    if start.len() != order {
        return Err(EigenError::Length { expected: order, found: start.len() });
    }
    if !is_finite(start) || start.iter().all(|&entry| entry == T::ZERO) {
        return Err(EigenError::Start);
    }
    let (mut vector, mut iterations) = (start.to_vec(), 0);
    loop {
        normalize(&mut vector);
        let image = a.apply(&Matrix::from_fn(1, order, |_, j| vector[j])).into_vec();
        let (value, mut difference) = (dot(&vector, &image), image.clone());
        add_multiple(&mut difference, -value, &vector);
        let residual =
            Some(norm(&difference)).filter(|r| r.is_finite()).ok_or(EigenError::Overflow)?;
        let converged =
            residual <= T::from_f64(ROUNDING) * T::EPSILON * value.abs().max(least_norm);
        let pair = Eigenpair { value, vector, residual, iterations, converged };
        if observer(&pair).is_break() || converged || iterations == max_iterations {
            return Ok(pair);
        }
        (vector, iterations) = (improve(&pair, image), iterations + 1);
    }
}

/// The x with A·x = b, for entries of A near 1. A pivot under ε becomes ε, which is within rounding.
fn solve_nearly_singular<T: Real>(a: &Matrix<T>, b: &[T]) -> Vec<T> {
    let qr = qr::factor(a.view());
    let mut x = Vec::from_iter(qr.q_transposed().iter_rows().map(|q| dot(q, b)));
    let mut lower = qr.r().transposed().to_matrix();
    (0..x.len())
        .for_each(|i| lower[(i, i)] = lower[(i, i)].abs().max(T::EPSILON).copysign(lower[(i, i)]));
    back_substitute(lower.iter_rows(), &mut x);
    x
}
