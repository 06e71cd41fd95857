//! Orthonormal rows in a buffer of fixed size, and Gram and Schmidt's way of adding to them.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::block::pieces;
use hotelling_matrix::product::{add_product, product};
use hotelling_matrix::vector::{add_multiple, dot, norm, normalize};
use hotelling_matrix::{Matrix, MatrixView, Random, Real};

/// A row that keeps less of its length than this is partly rounding, and is orthogonalised again
/// (Daniel, Gragg, Kaufman and Stewart 1976).
const KEPT_LENGTH: f64 = 0.5;
/// A row that still shrinks in its third pass has no direction of its own, and is replaced.
const PASSES_PER_ROW: usize = 3;
/// The columns that are recombined at once, so that no second basis is needed.
const BAND: usize = 4096;

#[derive(Debug)]
pub(super) struct Basis<T> {
    buffer: Matrix<T>,
    size: usize,
}

impl<T: Real> Basis<T> {
    pub(super) fn empty(capacity: usize, order: usize) -> Self {
        Self { buffer: Matrix::zeros(capacity, order), size: 0 }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    pub(super) fn rows(&self, rows: Range<usize>) -> MatrixView<'_, T> {
        self.buffer.view().block(rows, 0..self.buffer.columns())
    }

    pub(super) fn push(&mut self, block: &Matrix<T>) {
        for row in block.iter_rows() {
            self.buffer.row_mut(self.size).copy_from_slice(row);
            self.size += 1;
        }
    }

    /// Replaces the rows from `first` on by the combinations of them that `weights` has as rows.
    pub(super) fn recombine(&mut self, first: usize, weights: &Matrix<T>) {
        for band in pieces(0..self.buffer.columns(), BAND) {
            let combined =
                product(weights, self.buffer.view().block(first..self.size, band.clone()));
            for (row, new) in self.buffer.iter_rows_mut().skip(first).zip(combined.iter_rows()) {
                row[band.clone()].copy_from_slice(new);
            }
        }
        self.size = first + weights.rows();
    }

    /// Takes from `block` its parts along the rows from `first` on, and returns their sizes:
    /// entry (i, j) is that of block row j along basis row `first` + i.
    pub(super) fn project_out(&self, first: usize, block: &mut Matrix<T>) -> Matrix<T> {
        let rows = self.rows(first..self.size);
        let parts = product(rows, block.transposed());
        add_product(block, -T::ONE, parts.transposed(), rows);
        parts
    }

    /// Makes `block` orthonormal and orthogonal to the basis. A row that lies within the span of
    /// the others gives way to a random one.
    ///
    /// Returns a triangle L such that the part of the old block outside the basis is L·`block`.
    pub(super) fn orthonormalize(&self, block: &mut Matrix<T>, random: &mut Random) -> Matrix<T> {
        let (triangle, mut shrunk) = self.orthonormalize_once(block);
        for pass in 1..3 * PASSES_PER_ROW {
            if shrunk.is_empty() {
                break;
            }
            for &i in &shrunk {
                if pass % PASSES_PER_ROW == 0 || norm(block.row(i)) == T::ZERO {
                    block.row_mut(i).fill_with(|| random.normal());
                }
            }
            (_, shrunk) = self.orthonormalize_once(block);
        }
        triangle
    }

    /// One pass of Gram and Schmidt. It returns the triangle, and the rows that lost much length.
    fn orthonormalize_once(&self, block: &mut Matrix<T>) -> (Matrix<T>, Vec<usize>) {
        let (count, order) = block.shape();
        let lengths = Vec::from_iter(block.iter_rows().map(norm));
        self.project_out(0, block);
        let mut triangle = Matrix::zeros(count, count);
        for i in 0..count {
            let (earlier, later) = block.as_mut_slice().split_at_mut(i * order);
            let row = &mut later[..order];
            for (j, other) in earlier.chunks_exact(order).enumerate() {
                triangle[(i, j)] = dot(row, other);
                add_multiple(row, -triangle[(i, j)], other);
            }
            triangle[(i, i)] = normalize(row);
        }
        let has_shrunk = |&i: &usize| triangle[(i, i)] <= T::from_f64(KEPT_LENGTH) * lengths[i];
        let shrunk = (0..count).filter(has_shrunk).collect();
        (triangle, shrunk)
    }
}
