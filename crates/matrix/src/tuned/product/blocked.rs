//! The loops around the tile, which keep each factor in the right cache (Goto and van de Geijn 2008).
//!
//! A block of B is packed into panels once and stays in the second-level cache. Slivers of A, as
//! high as a tile, pass over it one at a time and stay in the first-level cache while they meet
//! each of its panels.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::blocks::{Blocks, Way, stride_for};
use super::{narrow, thin};
use crate::block::pieces;
use crate::kernels::{BURST, Sum, Target, Tile, Upcoming};
use crate::tuned::aligned::Aligned;
use crate::view::Order;
use crate::{MatrixView, Operand, Real};

impl<T: Real> Sum<T> {
    pub(super) fn factor(self) -> T {
        if let Self::Add(alpha) = self { alpha } else { T::ONE }
    }

    pub(super) fn put(self, entry: &mut T, term: T) {
        *entry = if let Self::Add(alpha) = self { *entry + alpha * term } else { term };
    }

    /// What remains to do once so many terms are in M.
    pub(super) fn after(self, terms: usize) -> Self {
        if terms == 0 { self } else { Self::Add(self.factor()) }
    }
}

/// How often the tiles of a product of this size pause to ask for memory.
fn bursts(tile: Tile, rows: usize, columns: usize, depth: usize) -> usize {
    rows.div_ceil(tile.rows) * columns.div_ceil(tile.width) * (depth / BURST)
}

/// The stretch of `length` that follows `range`, as far as `end` allows.
fn following(range: &Range<usize>, length: usize, end: usize) -> Range<usize> {
    range.end.min(end)..(range.end + length).min(end)
}

/// Room for one packed block of B or of Aᵀ.
struct Packer<T> {
    blocks: Blocks,
    /// The panels, and then a panel's worth of centred columns.
    room: Aligned<T>,
}

impl<T: Real> Packer<T> {
    fn new(blocks: Blocks, columns: usize, order: Order) -> Self {
        let (depth, width) = (blocks.depth, blocks.tile.width);
        let stage = if order == Order::ColumnMajor { width * stride_for::<T>(depth) } else { 0 };
        Self { blocks, room: Aligned::zeros(depth * columns.next_multiple_of(width) + stage) }
    }

    /// The block as panels. The padding holds stale numbers, whose products are dropped.
    fn pack(&mut self, block: Operand<'_, T>) -> &[T] {
        let (isa, width, (depth, columns)) =
            (self.blocks.isa, self.blocks.tile.width, block.shape());
        let (panels, stage) = self.room.split_at_mut(depth * columns.next_multiple_of(width));
        if block.order() == Order::RowMajor {
            T::pack_rows(isa, &block, panels, depth * width, width);
            return panels;
        }
        for (columns, panel) in
            pieces(0..columns, width).zip(panels.chunks_exact_mut(depth * width))
        {
            let stride = stride_for::<T>(depth);
            let lines = block.block(0..depth, columns.clone()).transposed();
            T::pack_rows(isa, &lines, stage, width, stride);
            T::transpose(isa, (stage, stride), columns.len(), (panel, width));
        }
        panels
    }
}

/// How the slivers of A reach the tile.
enum Slivers<T> {
    /// Rows are read where they lie.
    InPlace,
    /// Rows that are to be centred are copied, one sliver at a time.
    Copied(Aligned<T>),
    /// Columns are packed, as the rows of B are.
    Packed(Packer<T>),
}

impl<T: Real> Slivers<T> {
    fn of(blocks: Blocks, a: Operand<'_, T>) -> Self {
        match (a.order(), a.plain()) {
            (Order::RowMajor, Some(_)) => Self::InPlace,
            (Order::RowMajor, None) => {
                Self::Copied(Aligned::zeros(blocks.tile.rows * stride_for::<T>(blocks.depth)))
            }
            (Order::ColumnMajor, _) => {
                Self::Packed(Packer::new(blocks, a.shape().0.min(blocks.rows), Order::RowMajor))
            }
        }
    }

    /// Sums the product of some rows of A and a packed block of B into the same rows of M.
    fn multiply(
        &mut self,
        blocks: Blocks,
        a: Operand<'_, T>,
        out: Target<'_, '_, T>,
        next: &mut Upcoming<'_, T>,
    ) {
        let (isa, height, depth) = (blocks.isa, blocks.tile.rows, out.depth);
        let slivers = pieces(0..out.rows.len(), height).zip(out.rows.chunks_mut(height));
        let targets = slivers.map(|(sliver, rows)| (sliver, Target { rows, ..out }));
        match self {
            Self::InPlace => {
                let a = a.plain().expect("rows that need no centring");
                targets.for_each(|(sliver, out)| {
                    T::multiply_rows(isa, a.block(sliver, 0..depth), out, next);
                });
            }
            Self::Copied(copy) => targets.for_each(|(sliver, out)| {
                let (a, stride) = (a.block(sliver, 0..depth), stride_for::<T>(depth));
                T::pack_rows(isa, &a, copy, blocks.tile.width, stride);
                T::multiply_rows(
                    isa,
                    MatrixView::strided(copy, a.shape(), stride, Order::RowMajor),
                    out,
                    next,
                );
            }),
            Self::Packed(packer) => {
                let packed = packer.pack(a.transposed());
                targets.for_each(|(sliver, out)| {
                    T::multiply_packed(isa, packed, sliver.start, out, next);
                });
            }
        }
    }
}

/// Sums A·B into M on one thread, where M is given as its rows.
pub(super) fn add_product<T: Real>(
    blocks: Blocks,
    out: &mut [&mut [T]],
    sum: Sum<T>,
    a: Operand<'_, T>,
    b: Operand<'_, T>,
) {
    if let Way::Thin(side) = blocks.way {
        return thin::add_product((blocks, side), out, sum, a, b);
    }
    let ((m, k), (_, n)) = (a.shape(), b.shape());
    // Equal blocks, since a narrow one at the end would cost a whole pass over A.
    let width = n.div_ceil(n.div_ceil(blocks.columns)).next_multiple_of(blocks.tile.width).min(n);
    let (mut slivers, mut packer) = (Slivers::of(blocks, a), Packer::new(blocks, width, b.order()));
    for terms in pieces(0..k, blocks.depth) {
        let (depth, sum) = (terms.len(), sum.after(terms.start));
        for columns in pieces(0..n, width) {
            let next_b = match following(&columns, width, n) {
                next if next.is_empty() => b.block(following(&terms, blocks.depth, k), 0..width),
                next => b.block(terms.clone(), next),
            };
            let calls = bursts(blocks.tile, m.min(blocks.rows), columns.len(), depth);
            let (first_column, panels) =
                (columns.start, packer.pack(b.block(terms.clone(), columns)));
            for (band, rows) in pieces(0..m, blocks.rows).zip(out.chunks_mut(blocks.rows)) {
                // While one band of rows is multiplied the next is fetched, or after the last, more of B.
                let next_a = a.block(following(&band, blocks.rows, m), terms.clone());
                let next = &mut Upcoming::new(if band.end < m { next_a } else { next_b }, calls);
                let target = Target { rows, first_column, sum, panels, depth };
                slivers.multiply(blocks, a.block(band, terms.clone()), target, next);
            }
        }
    }
}

/// Sums AᵀA into the rows of a triangle from `first_row` on, on one thread. Rows never get shorter.
///
/// A is packed whole, so that a table is read only once, and one packing serves both factors. The
/// sums of the columns that the rows reach come at almost no cost, and are added to the earlier ones.
pub(super) fn add_triangular_product<T: Real>(
    blocks: Blocks,
    (out, first_row): (&mut [&mut [T]], usize),
    sum: Sum<T>,
    (a, earlier_sums): (Operand<'_, T>, &[T]),
) -> Vec<T> {
    if blocks.way == Way::Narrow {
        return narrow::add_triangular_product(blocks, (out, first_row), sum, (a, earlier_sums));
    }
    let longest = |rows: &[&mut [T]]| rows.last().map_or(0, |row| row.len());
    let (k, n, Blocks { isa, tile, .. }) = (a.shape().0, longest(out), blocks);
    let mut packer = Packer::new(blocks, n, a.order());
    let mut sums = vec![T::ZERO; n.next_multiple_of(tile.width)];
    sums.iter_mut().zip(earlier_sums).for_each(|(sum, &earlier)| *sum = earlier);
    let calls = bursts(tile, out.len(), (first_row + n) / 2, blocks.depth);
    for terms in pieces(0..k, blocks.depth) {
        let next = &mut Upcoming::new(a.block(following(&terms, blocks.depth, k), 0..n), calls);
        let (depth, sum) = (terms.len(), sum.after(terms.start));
        let panels = packer.pack(a.block(terms.clone(), 0..n));
        T::add_column_sums(isa, panels, depth, &mut sums);
        for columns in pieces(0..n, blocks.columns) {
            let bands = out.chunks_mut(tile.rows).zip((first_row..).step_by(tile.rows));
            for (rows, row) in bands.filter(|(rows, _)| longest(rows) > columns.start) {
                let end = longest(rows).min(columns.end).next_multiple_of(tile.width);
                let met = &panels[columns.start * depth..end * depth];
                let target = Target { rows, first_column: columns.start, sum, panels: met, depth };
                T::multiply_packed(isa, panels, row, target, next);
            }
        }
    }
    sums.truncate(n);
    sums
}
