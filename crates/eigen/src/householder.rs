//! Householder's reduction of a symmetric matrix to tridiagonal form.
//!
//! For an orthogonal H, the matrix H·A·H has the eigenvalues of A. Take for H the reflector that
//! turns the last row, left of the diagonal, onto its last axis. Applied from the right it clears
//! that row, and applied from the left the matching column. It mixes only the rows and columns
//! above, so the zeros stay, and the same step can be repeated on the smaller block:
//!
//! ```text
//! × × × ×      × × × 0      × × 0 0
//! × × × ×  →   × × × 0  →   × × × 0
//! × × × ×      × × × ×      0 × × ×
//! × × × ×      0 0 × ×      0 0 × ×
//! ```
//!
//! H is never formed. With H = I − τ v vᵀ and p = τ A v, multiplying out gives
//!
//! > H·A·H = A − v wᵀ − w vᵀ,  where  w = p − (τ/2)(pᵀv) v,
//!
//! so a step costs O(n²) and the whole reduction O(n³).

use alloc::vec::Vec;

use hotelling_matrix::vector::{add_multiple, dot, scale};
use hotelling_matrix::{Matrix, Real};

use crate::Tridiagonal;
use crate::back_transform::Reflections;

/// T = Qᵀ·A·Q, and the reflections whose product is Q.
pub(crate) fn tridiagonalize<T: Real>(mut a: Matrix<T>) -> (Tridiagonal<T>, Reflections<T>) {
    let (mut t, mut reflections) = (Tridiagonal::zeros(a.rows()), Reflections::none(a.rows()));
    for row in (2..a.rows()).rev() {
        clear_row(&mut a, row, &mut reflections);
    }
    t.copy_from(&a);
    (t, reflections)
}

/// One step: A ← H·A·H, for the reflector H that clears `row`.
pub(crate) fn clear_row<T: Real>(a: &mut Matrix<T>, row: usize, reflections: &mut Reflections<T>) {
    let (v, tau, beta) = reflections.make(&a.row(row)[..row]);
    let mut w = Vec::from_iter((0..row).map(|i| dot(&a.row(i)[..row], v)));
    turn_product_into_w(&mut w, v, tau);
    rank_two_update(a, v, &w);
    write_cleared_row(a, row, beta);
}

/// Overwrites A·v with w = p − (τ/2)(pᵀv) v, where p = τ A v.
pub(crate) fn turn_product_into_w<T: Real>(product: &mut [T], v: &[T], tau: T) {
    scale(product, tau);
    let along_v = T::from_f64(0.5) * tau * dot(product, v);
    add_multiple(product, -along_v, v);
}

/// A ← A − v wᵀ − w vᵀ on the leading block.
pub(crate) fn rank_two_update<T: Real>(a: &mut Matrix<T>, v: &[T], w: &[T]) {
    for (row, (&v_i, &w_i)) in a.iter_rows_mut().zip(v.iter().zip(w)) {
        for (entry, (&v_j, &w_j)) in row.iter_mut().zip(v.iter().zip(w)) {
            *entry -= v_i * w_j + w_i * v_j;
        }
    }
}

/// What the reflector makes of its own row and column is known without computing it.
fn write_cleared_row<T: Real>(a: &mut Matrix<T>, row: usize, beta: T) {
    for j in 0..row {
        let entry = if j == row - 1 { beta } else { T::ZERO };
        (a[(row, j)], a[(j, row)]) = (entry, entry);
    }
}
