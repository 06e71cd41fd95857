//! An eigenvector of a tridiagonal matrix whose eigenvalue is known, by inverse iteration.
//!
//! Solving (T − λI) y = x multiplies the part of x along each eigenvector by 1/(λⱼ − λ). If λ is
//! an eigenvalue to full precision, its own part grows by about 1/ε, and two solves leave nothing
//! else. Each takes O(n) operations. Close eigenvalues would all lead to the same vector, so each
//! is kept orthogonal to the earlier ones, which for k vectors takes O(nk²).
//!
//! Nothing is taken on trust: a vector counts only once its residual is small.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::Real;
use hotelling_matrix::vector::{add_multiple, dot, norm, normalize};

use crate::Tridiagonal;

/// A vector that has not settled after this many solves lies in a cluster too tight for the method.
const MAX_SOLVES: usize = 5;

/// Turns a start x into the eigenvector of `value`, at right angles to the `earlier` ones, and says
/// whether it has settled. `rounding` is ε·‖T‖.
pub(crate) fn settle<T: Real>(
    t: &Tridiagonal<T>,
    value: T,
    rounding: T,
    x: &mut [T],
    earlier: &[T],
) -> bool {
    let tolerance = T::from_f64(t.order() as f64).sqrt() * rounding;
    let factors = Factors::new(t, value, rounding);
    (1..=MAX_SOLVES).any(|solves| {
        factors.solve(x);
        orthonormalize(x, earlier) && solves > 1 && residual(t, value, x) <= tolerance
    })
}

/// Makes x a unit vector at right angles to the `earlier` ones, if enough of it is left.
fn orthonormalize<T: Real>(x: &mut [T], earlier: &[T]) -> bool {
    normalize(x);
    // A pass that removes most of x leaves its own rounding errors behind, and needs repeating.
    (0..3).any(|_| {
        earlier.chunks_exact(x.len()).for_each(|u| add_multiple(x, -dot(u, x), u));
        normalize(x) > T::from_f64(0.7)
    })
}

/// ‖T·x − λx‖.
fn residual<T: Real>(t: &Tridiagonal<T>, value: T, x: &[T]) -> T {
    let mut r: Vec<T> = t.diagonal.iter().zip(x).map(|(&d, &x)| (d - value) * x).collect();
    for (i, &e) in t.off_diagonal.iter().enumerate() {
        r[i] += e * x[i + 1];
        r[i + 1] += e * x[i];
    }
    norm(&r)
}

/// Gaussian elimination of T − λI, with row exchanges.
struct Factors<T> {
    /// For each step, whether it exchanged its two rows, and the multiple that it subtracted.
    steps: Vec<(bool, T)>,
    /// The rows of the triangular factor from the diagonal on, with each pivot inverted.
    upper: Vec<[T; 3]>,
}

impl<T: Real> Factors<T> {
    /// T − λI is singular by design, so a pivot smaller than `rounding` is replaced by that.
    fn new(t: &Tridiagonal<T>, value: T, rounding: T) -> Self {
        let beside = |i: usize| t.off_diagonal.get(i).copied().unwrap_or(T::ZERO);
        let inverse = |pivot: T| T::ONE / pivot.abs().max(rounding).copysign(pivot);
        let (mut steps, mut upper) = (Vec::with_capacity(t.order()), vec![[T::ZERO; 3]; t.order()]);
        let mut current = [t.diagonal[0] - value, beside(0), T::ZERO];
        for i in 1..t.order() {
            let below = [beside(i - 1), t.diagonal[i] - value, beside(i)];
            let exchange = below[0].abs() > current[0].abs();
            let (pivot_row, other) = if exchange { (below, current) } else { (current, below) };
            upper[i - 1] = [inverse(pivot_row[0]), pivot_row[1], pivot_row[2]];
            let multiple = other[0] * upper[i - 1][0];
            steps.push((exchange, multiple));
            current =
                [other[1] - multiple * pivot_row[1], other[2] - multiple * pivot_row[2], T::ZERO];
        }
        upper[t.order() - 1][0] = inverse(current[0]);
        Self { steps, upper }
    }

    fn solve(&self, x: &mut [T]) {
        for (i, &(exchange, multiple)) in self.steps.iter().enumerate() {
            let (pivot, other) = if exchange { (x[i + 1], x[i]) } else { (x[i], x[i + 1]) };
            (x[i], x[i + 1]) = (pivot, other - multiple * pivot);
        }
        let (mut next, mut after_next) = (T::ZERO, T::ZERO);
        for (x, &[inverse, first, second]) in x.iter_mut().zip(&self.upper).rev() {
            *x = (*x - second * after_next - first * next) * inverse;
            (next, after_next) = (*x, next);
        }
    }
}
