//! Householder's reduction for matrices that are too large for the cache.
//!
//! There the time goes into moving the matrix, and writing it back costs as much as reading it.
//! So postpone the updates of a whole *panel* of steps. The true matrix is then the stored one
//! minus Σ (v wᵀ + w vᵀ) over the postponed steps. A step needs only one row of that and one
//! product with it, and both are cheap to correct. At the panel's end a single matrix product
//! applies all its updates (Dongarra, Sorensen and Hammarling 1989).

use alloc::vec;
use core::ops::Range;

use hotelling_matrix::block::pieces;
use hotelling_matrix::tuned::LowerTriangle;
use hotelling_matrix::vector::{add_multiple, dot};
use hotelling_matrix::{Matrix, Real};

use crate::Tridiagonal;
use crate::back_transform::Reflections;
use crate::householder::turn_product_into_w;

/// The steps in a panel. More make the product faster, and the corrections dearer.
pub(super) const PANEL: usize = 16;

/// Reduces the given rows, from the last up.
pub(super) fn reduce<T: Real>(
    a: &mut LowerTriangle<T>,
    rows: Range<usize>,
    tridiagonal: &mut Tridiagonal<T>,
    reflections: &mut Reflections<T>,
) {
    // The postponed update is Lᵀ·R, where L has the rows v, w, v, w, … and R has w, v, w, v, …
    let [mut left, mut right] = [(); 2].map(|()| Matrix::<T>::zeros(2 * PANEL, rows.end));
    let [mut current, mut w] = [(); 2].map(|()| vec![T::ZERO; rows.end]);
    for panel in pieces(rows, PANEL).rev() {
        for (step, row) in panel.clone().rev().enumerate() {
            let (current, w) = (&mut current[..=row], &mut w[..row]);
            let postponed = || (0..2 * step).map(|i| (left.row(i), left.row(i ^ 1)));
            current.copy_from_slice(a.row(row));
            postponed().for_each(|(l, r)| add_multiple(current, -l[row], &r[..=row]));

            let (v, tau, image) = reflections.make(&current[..row]);
            (tridiagonal.diagonal[row], tridiagonal.off_diagonal[row - 1]) = (current[row], image);

            a.multiply(v, w);
            postponed().for_each(|(l, r)| add_multiple(w, -dot(&l[..row], v), &r[..row]));
            turn_product_into_w(w, v, tau);
            for (i, vector) in [(2 * step, v), (2 * step + 1, w)] {
                left.row_mut(i)[..row].copy_from_slice(vector);
                right.row_mut(i ^ 1)[..row].copy_from_slice(vector);
            }
        }
        let [left, right] =
            [&left, &right].map(|factor| factor.view().block(0..2 * panel.len(), 0..panel.start));
        a.subtract_product(left, right);
    }
}
