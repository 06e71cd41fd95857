//! A few eigenvectors by inverse iteration, where the other solvers would find them all.

use hotelling_matrix::vector::largest_magnitude;
use hotelling_matrix::{Interrupt, Matrix, Random, Real, Stopped};

use super::bisection::largest_entry;
use crate::Tridiagonal;
use crate::inverse_iteration::settle;

/// The eigenvectors of the first `count` of the `values`, or `None` if one would not settle.
pub(super) fn eigenvectors<T: Real>(
    t: &Tridiagonal<T>,
    values: &[T],
    count: usize,
    interrupt: Interrupt<'_>,
) -> Result<Option<Matrix<T>>, Stopped> {
    let norm = largest_magnitude(values).max(largest_entry(t));
    let (rounding, mut random) = (T::EPSILON * norm, Random::new(0));
    let mut vectors = Matrix::from_fn(count, t.order(), |_, _| T::from_f64(random.uniform() - 0.5));
    for (k, &value) in values[..count].iter().enumerate() {
        interrupt.check()?;
        let (earlier, later) = vectors.as_mut_slice().split_at_mut(k * t.order());
        if !settle(t, value, rounding, &mut later[..t.order()], earlier) {
            return Ok(None);
        }
    }
    Ok(Some(vectors))
}
