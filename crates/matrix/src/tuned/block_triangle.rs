//! Half of a symmetric matrix, laid out for its reduction to a band.
//!
//! This is `triangle.rs` for b vectors at once. The lower triangle is kept as square blocks, each
//! unbroken in memory, and those on the diagonal are stored in full.

use alloc::vec::Vec;
use core::ops::Range;

use crate::block::pieces;
use crate::columns::MEMORY_COST;
use crate::kernels::{BANDWIDTH, Isa, SIDE};
use crate::parallel::{self, Work};
use crate::tuned::aligned::Aligned;
use crate::vector::add_multiple;
use crate::{Matrix, MatrixView, Real};

const BLOCK: usize = SIDE * SIDE;

/// The lower triangle of a symmetric matrix. Its methods work on the leading block that their vectors cover.
#[derive(Debug)]
pub struct BlockTriangle<T> {
    blocks: Aligned<T>,
    /// Copies of V, W and X as the kernel reads them, and then a partial product for each share.
    vectors: Aligned<T>,
}

/// The blocks that cover the first rows.
fn blocks_in(rows: usize) -> usize {
    rows.div_ceil(SIDE) * (rows.div_ceil(SIDE) + 1) / 2
}

/// The shares that threads take. Their number depends on the order alone.
fn shares(order: usize) -> usize {
    match order {
        ..144 => 1,
        144..900 => 2,
        900..1800 => 4,
        1800..3600 => 8,
        _ => 16,
    }
}

impl<T: Real> BlockTriangle<T> {
    /// A copy of the symmetric matrix `a`, times `factor`.
    pub fn new(a: MatrixView<'_, T>, factor: T) -> Self {
        let order = a.rows();
        let mut blocks = Aligned::zeros(blocks_in(order) * BLOCK);
        let places = pieces(0..order, SIDE)
            .flat_map(|rows| pieces(0..rows.end, SIDE).map(move |columns| (rows.clone(), columns)));
        let copy = |(block, (rows, columns)): (&mut [T], (Range<usize>, Range<usize>))| {
            for (row, i) in block.chunks_exact_mut(SIDE).zip(rows) {
                let lower = &a.line(i)[columns.start..columns.end.min(i + 1)];
                row.iter_mut().zip(lower).for_each(|(entry, &value)| *entry = value * factor);
                (i + 1..columns.end).for_each(|j| row[j - columns.start] = a.line(j)[i] * factor);
            }
        };
        let work = Work::of([order, order, MEMORY_COST]);
        parallel::for_each(blocks.chunks_exact_mut(BLOCK).zip(places), work, copy);
        let panel = BANDWIDTH * order.next_multiple_of(SIDE);
        Self { blocks, vectors: Aligned::zeros((3 + shares(order)) * panel) }
    }

    /// Some rows, as far as the last one's diagonal. Right of its own, a row may hold anything.
    pub fn rows(&self, rows: Range<usize>) -> Matrix<T> {
        let mut copy = Matrix::zeros(rows.len(), rows.end);
        for (row, i) in copy.iter_rows_mut().zip(rows) {
            let blocks = self.blocks[blocks_in(i / SIDE * SIDE) * BLOCK..].chunks_exact(BLOCK);
            for (piece, block) in row[..=i].chunks_mut(SIDE).zip(blocks) {
                piece.copy_from_slice(&block[i % SIDE * SIDE..][..piece.len()]);
            }
        }
        copy
    }

    /// A ← A − VᵀW − WᵀV, and then returns X·A, in one pass. V, W and X have at most b rows, each
    /// unbroken in memory.
    pub fn update_and_multiply(
        &mut self,
        [v, w]: [MatrixView<'_, T>; 2],
        x: MatrixView<'_, T>,
    ) -> Matrix<T> {
        let (count, order) = x.shape();
        let panel = BANDWIDTH * order.next_multiple_of(SIDE);
        let (copies, partials) = self.vectors.split_at_mut(3 * panel);
        let (update, tall_x) = copies.split_at_mut(2 * panel);
        let beside_blocks = update.chunks_exact_mut(2 * BANDWIDTH * SIDE);
        let beside_blocks = beside_blocks.zip(tall_x.chunks_exact_mut(BANDWIDTH * SIDE));
        for (columns, (update, tall_x)) in pieces(0..order, SIDE).zip(beside_blocks) {
            if columns.len() < SIDE || v.rows().min(count) < BANDWIDTH {
                update.fill(T::ZERO);
                tall_x.fill(T::ZERO);
            }
            let halves = update.chunks_exact_mut(BANDWIDTH * SIDE);
            for (half, (vectors, sign)) in halves.zip([(v, T::ONE), (w, -T::ONE)]) {
                for (place, i) in half.chunks_exact_mut(SIDE).zip(0..vectors.rows()) {
                    let entries = place.iter_mut().zip(&vectors.line(i)[columns.clone()]);
                    entries.for_each(|(place, &entry)| *place = sign * entry);
                }
            }
            for i in 0..count {
                let entries = tall_x.chunks_exact_mut(BANDWIDTH).zip(&x.line(i)[columns.clone()]);
                entries.for_each(|(places, &entry)| places[i] = entry);
            }
        }

        let share = blocks_in(order).div_ceil(shares(order));
        let blocks = self.blocks[..blocks_in(order) * BLOCK].chunks_mut(share * BLOCK);
        let (used, work) = (blocks.len(), if blocks.len() > 1 { Work::LARGE } else { Work::NONE });
        let jobs = blocks.zip(partials.chunks_exact_mut(panel)).enumerate();
        parallel::for_each(jobs, work, |(number, (blocks, y))| {
            y.fill(T::ZERO);
            T::multiply_blocks(Isa::best(), blocks, number * share, update, tall_x, y);
        });
        let (y, others) = partials[..used * panel].split_at_mut(panel);
        others.chunks_exact(panel).for_each(|other| add_multiple(y, T::ONE, other));
        let mut product = Matrix::zeros(count, order);
        let mut rows = Vec::from_iter(product.iter_rows_mut());
        for (columns, y) in pieces(0..order, SIDE).zip(y.chunks_exact(BANDWIDTH * SIDE)) {
            for (i, row) in rows.iter_mut().enumerate() {
                let entries = row[columns.clone()].iter_mut().zip(y.chunks_exact(BANDWIDTH));
                entries.for_each(|(place, entries)| *place = entries[i]);
            }
        }
        product
    }
}
