//! Matrix products: the three loops of the definition, and the sharing of a large one.
//!
//! Threads take separate parts of the result, and each entry is summed in the same order whoever
//! computes it. The cache blocking and the SIMD are in `kernels/product.rs`.

use alloc::vec::Vec;

use crate::block::{BlockMut, pieces};
use crate::kernels::Isa;
use crate::parallel::{self, Work};
use crate::{Matrix, MatrixView, Operand, Real};

/// Up to this many multiply-adds, packing costs more than it saves.
const TINY: usize = 200;

/// Threads get rows and columns in multiples of this, which most tiles divide.
const GRAIN: usize = 24;

/// C ← C + α·A·B, straight from the definition cᵢⱼ = Σₚ aᵢₚ bₚⱼ.
pub fn add_product_by_three_loops<T: Real>(
    c: BlockMut<'_, T>,
    alpha: T,
    a: MatrixView<'_, T>,
    b: MatrixView<'_, T>,
) {
    for (i, row) in c.into_rows().enumerate() {
        for (j, entry) in row.iter_mut().enumerate() {
            let mut sum = T::ZERO;
            for p in 0..a.columns() {
                sum += a[(i, p)] * b[(p, j)];
            }
            *entry += alpha * sum;
        }
    }
}

/// A·B, in 2mnk operations for an m × k matrix A and a k × n matrix B.
///
/// # Panics
/// If A does not have as many columns as B has rows.
pub fn product<'a, T: Real>(
    a: impl Into<Operand<'a, T>>,
    b: impl Into<Operand<'a, T>>,
) -> Matrix<T> {
    let (a, b) = (a.into(), b.into());
    let mut c = Matrix::zeros(a.shape().0, b.shape().1);
    add_product(&mut c, T::ONE, a, b);
    c
}

/// C ← C + α·A·B.
///
/// # Panics
/// If the shapes do not fit.
pub fn add_product<'a, T: Real>(
    c: impl Into<BlockMut<'a, T>>,
    alpha: T,
    a: impl Into<Operand<'a, T>>,
    b: impl Into<Operand<'a, T>>,
) {
    let (c, a, b) = (c.into(), a.into(), b.into());
    let ((m, k), (depth, n)) = (a.shape(), b.shape());
    assert!(k == depth && c.shape() == (m, n), "cannot multiply {m} x {k} by {depth} x {n}");
    let size = m.saturating_mul(n).saturating_mul(k);
    match (a.plain(), b.plain()) {
        _ if size == 0 => {}
        (Some(a), Some(b)) if size <= TINY => add_product_by_three_loops(c, alpha, a, b),
        _ => add_shared_product(c, alpha, a, b),
    }
}

/// Cuts C along its longer side, so that the factor which every thread packs is the smaller one.
fn add_shared_product<T: Real>(c: BlockMut<'_, T>, alpha: T, a: Operand<'_, T>, b: Operand<'_, T>) {
    let ((m, k), (_, n)) = (a.shape(), b.shape());
    let work = Work::of([m, n, k]);
    let share = m.max(n).div_ceil(work.threads()).next_multiple_of(GRAIN);
    let mut rows: Vec<&mut [T]> = c.into_rows().collect();
    if m >= n || share >= n {
        parallel::for_each(rows.chunks_mut(share).zip(pieces(0..m, share)), work, |(c, band)| {
            T::add_product(Isa::best(), c, alpha, a.block(band, 0..k), b);
        });
        return;
    }
    let mut bands: Vec<Vec<&mut [T]>> =
        pieces(0..n, share).map(|_| Vec::with_capacity(m)).collect();
    for row in rows {
        bands.iter_mut().zip(row.chunks_mut(share)).for_each(|(band, part)| band.push(part));
    }
    parallel::for_each(bands.into_iter().zip(pieces(0..n, share)), work, |(mut c, band)| {
        T::add_product(Isa::best(), &mut c, alpha, a, b.block(0..k, band));
    });
}

/// AᵀA, exactly symmetric, in half the operations of a general product.
pub fn symmetric_product<'a, T: Real>(a: impl Into<Operand<'a, T>>) -> Matrix<T> {
    let a = a.into();
    let (depth, order) = a.shape();
    let mut c = lower_product(a, Work::of([depth, order, order / 2]));
    mirror_lower_triangle(&mut c);
    c
}

/// The lower triangle of AᵀA, with anything above it. The threads that `work` merits share it.
pub fn lower_product<T: Real>(a: Operand<'_, T>, work: Work) -> Matrix<T> {
    let (depth, order) = a.shape();
    let mut c = Matrix::zeros(order, order);
    let mut rows: Vec<&mut [T]> = c.iter_rows_mut().collect();
    let (mut rest, threads) = (rows.as_mut_slice(), work.threads());
    let mut bands = Vec::new();
    for band in (0..threads).rev() {
        // The triangle above row r has an area proportional to r².
        let first =
            (order as f64 * Real::sqrt(band as f64 / threads as f64)) as usize / GRAIN * GRAIN;
        let (above, band) = rest.split_at_mut(first);
        bands.extend((!band.is_empty() && depth > 0).then_some((first, band)));
        rest = above;
    }
    parallel::for_each(bands, work, |(first, c)| T::add_lower_product(Isa::best(), c, first, a));
    c
}

/// Copies what lies below the diagonal of a square matrix to its place above.
pub fn mirror_lower_triangle<T: Real>(c: &mut Matrix<T>) {
    let order = c.rows();
    let values = c.as_mut_slice();
    // A band of rows at a time, so that each cache line above is filled in one visit.
    for band in pieces(0..order, 16) {
        for j in 0..band.end {
            for i in band.start.max(j + 1)..band.end {
                values[j * order + i] = values[i * order + j];
            }
        }
    }
}
