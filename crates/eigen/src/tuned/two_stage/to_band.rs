//! The first stage: from a full matrix to a band, b rows at a time.
//!
//! The reflectors that clear a panel of b rows touch only the columns left of the band, and so
//! only the rows above the panel. They multiply out to Q = I − F·V, where V has their vectors as
//! its rows, and the formula of `householder.rs` holds with matrices in place of vectors:
//!
//! > Qᵀ·A·Q = A − W·V − Vᵀ·Wᵀ,  where  W = P − ½ Vᵀ·(Fᵀ·P)  and  P = A·F.

use core::ops::Range;

use hotelling_matrix::block::{BlockMut, pieces, stack};
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::product::{add_product, product};
use hotelling_matrix::reflector::reflect_rows;
use hotelling_matrix::tuned::band::{BANDWIDTH, SymmetricBand};
use hotelling_matrix::tuned::reflectors::transposed_triangular_factor;
use hotelling_matrix::{Interrupt, Matrix, MatrixView, Real, Stopped};

use crate::back_transform::Reflections;
use crate::tuned::reflectors::run;

/// Of the upper triangle only the diagonal blocks of this order are kept. A larger one makes the
/// products faster, and wastes more of them.
pub(super) const STRIP: usize = 192;
/// Rows a power of two apart would compete for the same places in the cache, so they are padded.
const PADDING: usize = 16;

/// Reduces `factor` times the symmetric `a`, and records each reflector.
pub(super) fn reduce<T: Real>(
    a: MatrixView<'_, T>,
    factor: T,
    reflections: &mut Reflections<T>,
    interrupt: Interrupt<'_>,
) -> Result<SymmetricBand<T>, Stopped> {
    let order = a.rows();
    let mut a = lower_strips(a, factor);
    for panel in pieces((BANDWIDTH + 1).min(order)..order, BANDWIDTH).rev() {
        interrupt.check()?;
        parallel::in_pool(work(order), || {
            clear_panel(&mut a, panel.clone(), reflections);
            let lengths = panel.start + 1 - BANDWIDTH..panel.end + 1 - BANDWIDTH;
            let (v, taus) = run(reflections, lengths, panel.start);
            let f = product(v.transposed(), &transposed_triangular_factor(v, taus));
            let mut w = symmetric_times(&a, &f);
            let overlaps = product(f.transposed(), &w);
            add_product(&mut w, T::from_f64(-0.5), v.transposed(), &overlaps);
            subtract_symmetric(&mut a, &w, v);
        });
    }
    Ok(SymmetricBand::from_lower(order, |i, j| a[(i, j)]))
}

/// A copy of the lower triangle and the diagonal blocks. The pages of the rest are never touched.
fn lower_strips<T: Real>(a: MatrixView<'_, T>, factor: T) -> Matrix<T> {
    let order = a.rows();
    let mut copy = Matrix::zeros(order, order.next_multiple_of(2 * PADDING) + PADDING);
    parallel::for_each(copy.iter_rows_mut().enumerate(), work(order), |(i, row)| {
        for (j, entry) in row[..order.min((i + 1).next_multiple_of(STRIP))].iter_mut().enumerate() {
            *entry = a[(i.max(j), i.min(j))] * factor;
        }
    });
    copy
}

/// Clears each row left of the band, from the last up, and reflects the panel's other rows.
fn clear_panel<T: Real>(a: &mut Matrix<T>, panel: Range<usize>, reflections: &mut Reflections<T>) {
    for row in panel.clone().rev() {
        let length = row + 1 - BANDWIDTH;
        let (v, tau, image) = reflections.make(&a.row(row)[..length]);
        a[(row, length - 1)] = image;
        reflect_rows(BlockMut::of(a, panel.start..row, 0..length), v, tau);
    }
}

/// A·F, for the leading block of A that F covers.
fn symmetric_times<T: Real>(a: &Matrix<T>, f: &Matrix<T>) -> Matrix<T> {
    let (order, width) = f.shape();
    let mut p = Matrix::zeros(order, width);
    let strips = BlockMut::from(&mut p).into_bands(STRIP).zip(pieces(0..order, STRIP));
    parallel::for_each(strips, work(order), |(mut p, rows)| {
        // What a strip lacks on the right stands below it, transposed.
        let left = a.view().block(rows.clone(), 0..rows.end);
        let right = a.view().block(rows.end..order, rows.clone()).transposed();
        add_product(p.columns(0..width), T::ONE, left, f.view().block(0..rows.end, 0..width));
        add_product(p, T::ONE, right, f.view().block(rows.end..order, 0..width));
    });
    p
}

/// A ← A − W·V − Vᵀ·Wᵀ on the leading block, as one product of twice the depth.
fn subtract_symmetric<T: Real>(a: &mut Matrix<T>, w: &Matrix<T>, v: MatrixView<'_, T>) {
    let (order, width) = w.shape();
    let right = stack(v.to_matrix(), &w.transposed().to_matrix());
    let strips = BlockMut::of(a, 0..order, 0..order).into_bands(STRIP).zip(pieces(0..order, STRIP));
    parallel::for_each(strips, work(order), |(mut strip, rows)| {
        let entry = |i: usize, j: usize| if j < width { w[(i, j)] } else { v[(j - width, i)] };
        let left = Matrix::from_fn(rows.len(), 2 * width, |i, j| entry(rows.start + i, j));
        let right = right.view().block(0..2 * width, 0..rows.end);
        add_product(strip.columns(0..rows.end), -T::ONE, &left, right);
    });
}

fn work(order: usize) -> Work {
    Work::of([order, order, BANDWIDTH])
}
