//! The room for `kernels/narrow.rs`, which makes AᵀA of a long and narrow table.

use alloc::vec::Vec;

use super::blocks::{Blocks, stride_for};
use crate::block::pieces;
use crate::kernels::{CACHE_LINE_BYTES, Narrow, Sum};
use crate::tuned::aligned::Aligned;
use crate::vector::add_multiple;
use crate::view::Order;
use crate::{Operand, Real};

/// The room for the centred rows, in a first-level cache of 32 KiB. Twice as much gains nothing.
const ROWS_BYTES: usize = 27 << 10;
/// With fewer rows at once, adding the tiles to the products would take too long.
const FEWEST_ROWS: usize = 32;
/// `f32` can afford no longer sums in a register.
const MOST_ROWS: usize = 256;

/// Does the work of [`add_triangular_product`](super::blocked::add_triangular_product).
pub(super) fn add_triangular_product<T: Real>(
    blocks: Blocks,
    (out, first_row): (&mut [&mut [T]], usize),
    sum: Sum<T>,
    (a, earlier_sums): (Operand<'_, T>, &[T]),
) -> Vec<T> {
    let ((k, n), line) = (a.shape(), CACHE_LINE_BYTES / size_of::<T>());
    let pitch = stride_for::<T>(n);
    let depth = (ROWS_BYTES / (pitch * size_of::<T>()) / line * line).clamp(FEWEST_ROWS, MOST_ROWS);
    let staged = if a.order() == Order::ColumnMajor { depth } else { 0 };
    let mut room = Aligned::zeros((4 + depth + staged + pitch) * pitch);
    let (constants, room) = room.split_at_mut(3 * pitch);
    constants[2 * pitch..][..n].fill(T::ONE);
    if let (table, Some(centering)) = a.parts()
        && (table.order, a.order()) == (Order::RowMajor, Order::RowMajor)
    {
        let given = [centering.mean, centering.remainder, centering.column_factors];
        constants
            .chunks_mut(pitch)
            .zip(given)
            .for_each(|(own, given)| own[..n].copy_from_slice(given));
    }
    let (sums, room) = room.split_at_mut(pitch);
    sums.iter_mut().zip(earlier_sums).for_each(|(sum, &earlier)| *sum = earlier);
    let (rows, room) = room.split_at_mut(depth * pitch);
    let (columns, products) = room.split_at_mut(staged * pitch);
    let mut narrow = Narrow { pitch, constants, rows, columns, products, sums };
    let band = first_row..first_row + out.len();
    for terms in pieces(0..k, blocks.depth) {
        T::add_narrow(blocks.isa, &a.block(terms.clone(), 0..n), band.clone(), &mut narrow);
        let products = narrow.products.chunks_exact_mut(pitch).skip(first_row);
        for (row, products) in out.iter_mut().zip(products) {
            // Whole rows at a time, since this is compiled with a caller that may not vectorise.
            let products = &mut products[..row.len()];
            match sum.after(terms.start) {
                Sum::Replace => row.copy_from_slice(products),
                Sum::Add(factor) => add_multiple(row, factor, products),
            }
            products.fill(T::ZERO);
        }
    }
    narrow.sums[..n].to_vec()
}
