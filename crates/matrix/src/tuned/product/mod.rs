//! Matrix products: the choice of a way, and the sharing of a large one among threads.
//!
//! Threads take separate parts of the result, and each entry is summed in the same order whoever
//! computes it. The cache blocking is in `blocked.rs`, and the SIMD in `kernels/tile.rs`.

mod blocked;
mod blocks;
mod cache;
mod narrow;
#[cfg(test)]
mod tests;
mod thin;

use alloc::vec::Vec;

use self::blocks::Blocks;
use crate::block::{BlockMut, pieces};
use crate::crossovers::THREE_LOOPS;
use crate::kernels::{CACHE_LINE_BYTES, Isa, Sum};
use crate::parallel::{self, Work};
pub use crate::three_loops::add_product_by_three_loops;
use crate::tuned::aligned::PAGE_BYTES;
use crate::{Interrupt, Matrix, Operand, Real, Stopped};

/// Threads get rows and columns in multiples of this. A coarser cut would leave one of them waiting.
const GRAIN: usize = 8;

/// A·B, in 2mnk operations for an m × k matrix A and a k × n matrix B.
///
/// # Panics
/// If A does not have as many columns as B has rows.
pub fn product<'a, T: Real>(
    a: impl Into<Operand<'a, T>>,
    b: impl Into<Operand<'a, T>>,
) -> Matrix<T> {
    Interrupt::never(|never| try_product(a, b, never))
}

/// [`product`], which an observer can cut short.
///
/// # Errors
/// If it does.
pub fn try_product<'a, T: Real>(
    a: impl Into<Operand<'a, T>>,
    b: impl Into<Operand<'a, T>>,
    interrupt: Interrupt<'_>,
) -> Result<Matrix<T>, Stopped> {
    let (a, b) = (a.into(), b.into());
    let mut out = Matrix::zeros(a.shape().0, b.shape().1);
    multiply((&mut out).into(), Sum::Replace, [a, b], interrupt)?;
    Ok(out)
}

/// M ← A·B, with the same bits as [`product`].
///
/// # Panics
/// If the shapes do not fit.
pub fn product_into<'a, T: Real>(
    out: BlockMut<'_, T>,
    a: impl Into<Operand<'a, T>>,
    b: impl Into<Operand<'a, T>>,
) {
    Interrupt::never(|never| multiply(out, Sum::Replace, [a.into(), b.into()], never));
}

/// M ← M + α·A·B.
///
/// # Panics
/// If the shapes do not fit.
pub fn add_product<'a, T: Real>(
    out: impl Into<BlockMut<'a, T>>,
    alpha: T,
    a: impl Into<Operand<'a, T>>,
    b: impl Into<Operand<'a, T>>,
) {
    Interrupt::never(|never| multiply(out.into(), Sum::Add(alpha), [a.into(), b.into()], never));
}

fn multiply<T: Real>(
    mut out: BlockMut<'_, T>,
    sum: Sum<T>,
    [a, b]: [Operand<'_, T>; 2],
    interrupt: Interrupt<'_>,
) -> Result<(), Stopped> {
    let ((m, k), (depth, n)) = (a.shape(), b.shape());
    assert!(k == depth && out.shape() == (m, n), "cannot multiply {m} x {k} by {depth} x {n}");
    let size = m.saturating_mul(n).saturating_mul(k);
    if size <= THREE_LOOPS && matches!(sum, Sum::Replace) {
        out.columns(0..n).into_rows().for_each(|row| row.fill(T::ZERO));
    }
    match (a.plain(), b.plain()) {
        _ if size == 0 => {}
        (Some(a), Some(b)) if size <= THREE_LOOPS => {
            add_product_by_three_loops(out, sum.factor(), a, b);
        }
        _ => add_product_in_slices(out, sum, [a, b], interrupt)?,
    }
    Ok(())
}

/// A slice has whole blocks of terms, for all rows of M unless even one block is too much for that.
#[inline(never)]
fn add_product_in_slices<T: Real>(
    out: BlockMut<'_, T>,
    sum: Sum<T>,
    [a, b]: [Operand<'_, T>; 2],
    interrupt: Interrupt<'_>,
) -> Result<(), Stopped> {
    let ((m, k), (_, n), blocks) = (a.shape(), b.shape(), Blocks::of_product(Isa::best(), a, b));
    if interrupt.is_one_slice(Work::of([m, n, k])) {
        return interrupt.check().map(|()| add_shared_product(blocks, out, sum, a, b));
    }
    let depth = interrupt.items_in_slice(k, Work::of([m, n, k])).next_multiple_of(blocks.depth);
    let height = interrupt.items_in_slice(m, Work::of([m, n, blocks.depth]));
    let height = m.div_ceil(m / height).next_multiple_of(GRAIN);
    for (mut out, rows) in out.into_bands(height).zip(pieces(0..m, height)) {
        for terms in pieces(0..k, depth) {
            interrupt.check()?;
            let (a, sum) = (a.block(rows.clone(), terms.clone()), sum.after(terms.start));
            add_shared_product(blocks, out.columns(0..n), sum, a, b.block(terms, 0..n));
        }
    }
    Ok(())
}

/// Cuts M into a band for each thread.
///
/// Threads with bands of rows each pack all of B. With bands of columns none repeats another's
/// packing, so those are better unless they are too narrow to give each thread pages of its own.
fn add_shared_product<T: Real>(
    blocks: Blocks,
    out: BlockMut<'_, T>,
    sum: Sum<T>,
    a: Operand<'_, T>,
    b: Operand<'_, T>,
) {
    let ((m, k), (_, n)) = (a.shape(), b.shape());
    let work = Work::of([m, n, k]).if_worth_waking();
    let share_of = |length: usize| length.div_ceil(work.threads()).next_multiple_of(GRAIN);
    let mut rows: Vec<&mut [T]> = out.into_rows().collect();
    let share = share_of(n);
    if share >= n || (m >= n && share * size_of::<T>() < PAGE_BYTES) {
        let bands = rows.chunks_mut(share_of(m)).zip(pieces(0..m, share_of(m)));
        return parallel::for_each(bands, work, |(out, band)| {
            blocked::add_product(blocks, out, sum, a.block(band, 0..k), b);
        });
    }
    let mut bands: Vec<Vec<&mut [T]>> =
        pieces(0..n, share).map(|_| Vec::with_capacity(m)).collect();
    for row in rows {
        bands.iter_mut().zip(row.chunks_mut(share)).for_each(|(band, part)| band.push(part));
    }
    parallel::for_each(bands.into_iter().zip(pieces(0..n, share)), work, |(mut out, band)| {
        blocked::add_product(blocks, &mut out, sum, a, b.block(0..k, band));
    });
}

/// AᵀA, exactly symmetric, in half the operations of a general product.
pub fn symmetric_product<'a, T: Real>(a: impl Into<Operand<'a, T>>) -> Matrix<T> {
    Interrupt::never(|never| try_symmetric_product(a, never))
}

/// [`symmetric_product`], which an observer can cut short.
///
/// # Errors
/// If it does.
pub fn try_symmetric_product<'a, T: Real>(
    a: impl Into<Operand<'a, T>>,
    interrupt: Interrupt<'_>,
) -> Result<Matrix<T>, Stopped> {
    let a = a.into();
    let (depth, order) = a.shape();
    let (mut out, _) = try_lower_product(a, Work::of([depth, order, order / 2]), interrupt)?;
    mirror_lower_triangle(&mut out);
    Ok(out)
}

/// The lower triangle of AᵀA, with anything above it, and the sum of each column of A.
///
/// The threads that `work` merits share it.
pub fn lower_product<T: Real>(a: Operand<'_, T>, work: Work) -> (Matrix<T>, Vec<T>) {
    Interrupt::never(|never| try_lower_product(a, work, never))
}

/// [`lower_product`], which an observer can cut short.
///
/// # Errors
/// If it does.
#[inline(never)]
pub fn try_lower_product<T: Real>(
    a: Operand<'_, T>,
    work: Work,
    interrupt: Interrupt<'_>,
) -> Result<(Matrix<T>, Vec<T>), Stopped> {
    let (k, order) = a.shape();
    let mut out = Matrix::zeros(order, order);
    // Rows that end on a whole vector are finished faster.
    let rows = out
        .iter_rows_mut()
        .enumerate()
        .map(|(i, row)| &mut row[..order.min((i + 1).next_multiple_of(GRAIN))]);
    let (mut rows, mut sums) = (Vec::from_iter(rows), alloc::vec![T::ZERO; order]);
    let blocks = Blocks::of_triangle::<T>(Isa::best(), (k, order));
    let depth = interrupt.items_in_slice(k, Work::of([k, order, order / 2]));
    for terms in pieces(0..k, depth.next_multiple_of(blocks.depth)) {
        interrupt.check()?;
        let (sum, a) = (Sum::Replace.after(terms.start), a.block(terms, 0..order));
        sums = add_triangular_product((blocks, work), &mut rows, sum, (a, &sums));
    }
    Ok((out, sums))
}

/// Sums AᵀA into the rows of a triangle, in bands of equal area.
///
/// A comes with the sums of its columns over earlier rows, and those with its own are returned.
fn add_triangular_product<T: Real>(
    (blocks, work): (Blocks, Work),
    mut rows: &mut [&mut [T]],
    sum: Sum<T>,
    a: (Operand<'_, T>, &[T]),
) -> Vec<T> {
    let (order, threads) = (rows.len(), work.threads());
    let bands = (0..threads).rev().filter_map(|band| {
        // The triangle above row r has an area proportional to r².
        let first =
            (order as f64 * Real::sqrt(band as f64 / threads as f64)) as usize / GRAIN * GRAIN;
        let band = rows.split_off_mut(first..).filter(|band| !band.is_empty())?;
        Some((band, first))
    });
    let sums =
        parallel::map(bands, work, |out| blocked::add_triangular_product(blocks, out, sum, a));
    // The lowest band comes first, and reaches every column.
    sums.into_iter().next().unwrap_or_default()
}

/// Copies what lies below the diagonal of a square matrix to its place above.
pub fn mirror_lower_triangle<T: Real>(out: &mut Matrix<T>) {
    let order = out.rows();
    let values = out.as_mut_slice();
    // A band of rows at a time, so that each cache line above is filled in one visit.
    for band in pieces(0..order, CACHE_LINE_BYTES / size_of::<f32>()) {
        for j in 0..band.end {
            for i in band.start.max(j + 1)..band.end {
                values[j * order + i] = values[i * order + j];
            }
        }
    }
}
