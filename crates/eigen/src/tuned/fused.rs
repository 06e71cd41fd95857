//! Householder's reduction in half the passes over half the memory.
//!
//! The steps are those of `householder.rs`, which reads the matrix once for A·v and again to
//! subtract v wᵀ + w vᵀ. But the next reflector depends on only one row of the updated matrix.
//! So update that row alone, make the next reflector, and let one pass over the lower triangle
//! do both the postponed update and the next product. It takes 4n³/3 operations.

use alloc::vec;
use core::ops::Range;

use hotelling_matrix::tuned::LowerTriangle;
use hotelling_matrix::vector::add_multiple;
use hotelling_matrix::{Matrix, Real};

use crate::Tridiagonal;
use crate::back_transform::Reflections;
use crate::householder::{rank_two_update, turn_product_into_w};

/// Reduces the given rows, from the last up, and returns the block above them.
pub(super) fn reduce<T: Real>(
    a: &mut LowerTriangle<T>,
    rows: Range<usize>,
    tridiagonal: &mut Tridiagonal<T>,
    reflections: &mut Reflections<T>,
) -> Matrix<T> {
    // v and w are the update that the matrix is still owed.
    let [mut v, mut w, mut next_w, mut current] = [(); 4].map(|()| vec![T::ZERO; rows.end]);
    for row in rows.clone().rev() {
        let current = &mut current[..=row];
        current.copy_from_slice(a.row(row));
        add_multiple(current, -v[row], &w[..=row]);
        add_multiple(current, -w[row], &v[..=row]);

        let (next_v, tau, image) = reflections.make(&current[..row]);
        (tridiagonal.diagonal[row], tridiagonal.off_diagonal[row - 1]) = (current[row], image);

        a.rank_two_update_and_multiply((&v[..row], &w[..row]), next_v, &mut next_w[..row]);
        turn_product_into_w(&mut next_w[..row], next_v, tau);
        v[..row].copy_from_slice(next_v);
        core::mem::swap(&mut w, &mut next_w);
    }
    let mut rest = Matrix::from_fn(rows.start, rows.start, |i, j| a.row(i.max(j))[i.min(j)]);
    rank_two_update(&mut rest, &v, &w);
    rest
}
