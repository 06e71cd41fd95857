//! The first stage: from a full matrix to a band, b rows at a time.
//!
//! The reflectors that clear a panel of b rows touch only the columns left of the band, and so
//! only the rows above the panel. They multiply out to Q = I − VᵀRᵀV, where V has their vectors as
//! its rows, and the formula of `householder.rs` holds with matrices in place of vectors:
//!
//! > Qᵀ·A·Q = A − VᵀW − WᵀV,  where  W = P − ½ (P·VᵀRᵀ)·V  and  P = R·V·A.
//!
//! As in `fused.rs`, only the next panel is updated at once. One pass over the triangle then does
//! both the postponed update and the next product.

use core::ops::Range;

use hotelling_matrix::block::{BlockMut, pieces};
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::product::{add_product, product};
use hotelling_matrix::reflector::reflect_rows;
use hotelling_matrix::tuned::BlockTriangle;
use hotelling_matrix::tuned::band::{BANDWIDTH, SymmetricBand};
use hotelling_matrix::tuned::reflectors::transposed_triangular_factor;
use hotelling_matrix::{Interrupt, Matrix, MatrixView, Real, Stopped};

use crate::back_transform::Reflections;
use crate::tuned::reflectors::run;

/// Reduces `factor` times the symmetric `a`, and records each reflector.
pub(super) fn reduce<T: Real>(
    a: MatrixView<'_, T>,
    factor: T,
    reflections: &mut Reflections<T>,
    interrupt: Interrupt<'_>,
) -> Result<SymmetricBand<T>, Stopped> {
    let (order, top) = (a.rows(), a.rows().min(BANDWIDTH + 1));
    let [v, w] = [(); 2].map(|()| Matrix::zeros(0, order));
    let (mut a, mut band) =
        (Fused { a: BlockTriangle::new(a, factor), v, w }, SymmetricBand::zeros(order));
    let work = Work::of([order, order, order]);
    let slice = interrupt.items_in_slice(order, work).next_multiple_of(BANDWIDTH);
    for rows in pieces(top..order, slice).rev() {
        interrupt.check()?;
        parallel::in_pool(work, || {
            for panel in pieces(rows, BANDWIDTH).rev() {
                band.set_rows(panel.start, &a.clear_panel(panel, reflections));
            }
        });
    }
    band.set_rows(0, &a.rows(0..top));
    Ok(band)
}

/// The matrix A − VᵀW − WᵀV.
struct Fused<T> {
    a: BlockTriangle<T>,
    v: Matrix<T>,
    w: Matrix<T>,
}

impl<T: Real> Fused<T> {
    /// Some rows, each right as far as the diagonal.
    fn rows(&self, rows: Range<usize>) -> Matrix<T> {
        let mut panel = self.a.rows(rows.clone());
        for (left, right) in [(&self.v, &self.w), (&self.w, &self.v)] {
            let left = left.view().block(0..left.rows(), rows.clone()).transposed();
            add_product(
                &mut panel,
                -T::ONE,
                left,
                right.view().block(0..right.rows(), 0..rows.end),
            );
        }
        panel
    }

    /// Clears the rows left of the band, from the last up, and returns them.
    fn clear_panel(&mut self, rows: Range<usize>, reflections: &mut Reflections<T>) -> Matrix<T> {
        let mut panel = self.rows(rows.clone());
        let lengths = rows.start + 1 - BANDWIDTH..rows.end + 1 - BANDWIDTH;
        for (i, length) in lengths.clone().enumerate().rev() {
            let (v, tau, image) = reflections.make(&panel.row(i)[..length]);
            panel[(i, length - 1)] = image;
            reflect_rows(BlockMut::of(&mut panel, 0..i, 0..length), v, tau);
        }
        let (v, taus) = run(reflections, lengths, rows.start);
        let r_transposed = transposed_triangular_factor(v, taus);
        let images = self.a.update_and_multiply([self.v.view(), self.w.view()], v);
        let mut w = product(r_transposed.transposed(), &images);
        let overlaps = product(&product(&w, v.transposed()), &r_transposed);
        add_product(&mut w, T::from_f64(-0.5), &overlaps, v);
        (self.v, self.w) = (v.to_matrix(), w);
        panel
    }
}
