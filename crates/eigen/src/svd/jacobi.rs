//! One-sided Jacobi: rotate pairs of columns until all are orthogonal (Hestenes 1958).
//!
//! One rotation can make any two columns orthogonal. It disturbs earlier pairs, but less and
//! less, and at the end convergence is quadratic. A pair is judged by its own lengths and never
//! by the matrix's norm, so short columns keep their digits. A sweep takes O(n³) operations.

use alloc::vec::Vec;

use hotelling_matrix::product::symmetric_product;
use hotelling_matrix::vector::{dot, rotate};
use hotelling_matrix::{Matrix, Real};

use crate::{EigenError, Reduced};

/// From a cold start it takes about ten sweeps, and from a warm one two to four.
const MAX_SWEEPS: usize = 60;
/// From this order on, the warm start saves more than it costs.
const WARM_START: usize = 10;

/// An orthogonal V and the columns of A·Vᵀ, as (columns, V), each vector in a row.
///
/// The largest entry of A must be about 1.
pub(super) fn orthogonalize_columns<T: Real>(
    a: &Matrix<T>,
) -> Result<(Matrix<T>, Matrix<T>), EigenError> {
    let order = a.columns();
    // The eigenvectors of AᵀA are wrong for small singular values, but orthogonal all the same.
    // Starting from them loses nothing, and leaves the rotations only the small ones to sort out.
    let mut v = match order {
        ..WARM_START => Matrix::identity(order),
        _ => Reduced::new(symmetric_product(a).view())?.eigenpairs(order)?.1,
    };
    let mut columns = &v * a.transposed();
    for _ in 0..MAX_SWEEPS {
        if !sweep(&mut columns, &mut v) {
            return Ok((columns, v));
        }
    }
    Err(EigenError::NotConverged { iterations: MAX_SWEEPS })
}

/// Visits every pair once, and says whether any needed a rotation.
fn sweep<T: Real>(columns: &mut Matrix<T>, v: &mut Matrix<T>) -> bool {
    let tolerance = T::EPSILON * T::from_f64(columns.columns() as f64).sqrt().max(T::from_f64(2.0));
    let mut lengths: Vec<T> = columns.iter_rows_mut().map(length).collect();
    let mut rotated = false;
    for i in 0..lengths.len() {
        for j in i + 1..lengths.len() {
            let (x, y) = two_rows(columns, i, j);
            let overlap = dot(x, y);
            if overlap.abs() <= tolerance * lengths[i] * lengths[j] {
                continue;
            }
            // The pair is orthogonal after the rotation if tan² − 2g·tan = 1. Take the smaller root.
            let g = (lengths[j] - lengths[i]) * (lengths[j] + lengths[i]) / (overlap + overlap);
            let tan = -T::ONE / (g + g.hypot(T::ONE).copysign(g));
            let cos = T::ONE / (T::ONE + tan * tan).sqrt();
            rotate(x, y, cos, cos * tan);
            (lengths[i], lengths[j]) = (length(x), length(y));
            let (x, y) = two_rows(v, i, j);
            rotate(x, y, cos, cos * tan);
            rotated = true;
        }
    }
    rotated
}

/// A column that depends on the others shrinks by ε a sweep for ever. At ε² it is set to zero.
fn length<T: Real>(column: &mut [T]) -> T {
    let length = dot(column, column).sqrt();
    if length > T::EPSILON * T::EPSILON {
        return length;
    }
    column.fill(T::ZERO);
    T::ZERO
}

fn two_rows<T: Real>(a: &mut Matrix<T>, i: usize, j: usize) -> (&mut [T], &mut [T]) {
    let width = a.columns();
    let (upper, lower) = a.as_mut_slice().split_at_mut(j * width);
    (&mut upper[i * width..][..width], &mut lower[..width])
}
