//! The back transformation of `back_transform.rs`, on strips of vectors or by matrix products.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::block::{BlockMut, pieces};
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::tuned::band::ShortReflectors;
use hotelling_matrix::tuned::reflectors::{
    Sequence, block_size, reflect_rows_by_block, reflect_rows_by_strips,
};
use hotelling_matrix::{AsMatrix, Interrupt, Matrix, MatrixView, Real};

use crate::EigenError;
use crate::back_transform::Reflections;
use crate::crossovers::{BLOCKED_COUNT, BLOCKED_ORDER};

/// The reflectors that made a matrix tridiagonal: an orthogonal Q with T = Qᵀ·A·Q.
#[derive(Debug, Clone)]
pub struct Reflectors<T> {
    pub(super) first_stage: Reflections<T>,
    /// If those led only to a band, these lead on from there.
    pub(super) second_stage: Option<ShortReflectors<T>>,
}

impl<T: Real> Reflectors<T> {
    /// Each row s becomes Qs, so eigenvectors of T become those of A. It takes 2n² operations a row.
    ///
    /// # Errors
    /// If the rows do not have n entries.
    pub fn back_transform(&self, vectors: &impl AsMatrix<T>) -> Result<Matrix<T>, EigenError> {
        let (expected, found) = (self.first_stage.taus.len(), vectors.as_matrix().columns());
        if found != expected {
            return Err(EigenError::Length { expected, found });
        }
        self.apply(vectors.as_matrix().to_matrix(), Interrupt::NEVER)
    }

    /// Qᵀ written out, in 2n³ operations. Its rows are the basis in which A is tridiagonal.
    pub fn to_matrix(&self) -> Matrix<T> {
        Interrupt::never(|never| self.apply(Matrix::identity(self.first_stage.taus.len()), never))
    }

    pub(crate) fn apply(
        &self,
        mut rows: Matrix<T>,
        interrupt: Interrupt<'_>,
    ) -> Result<Matrix<T>, EigenError> {
        if let Some(second_stage) = &self.second_stage {
            second_stage.apply(&mut rows, interrupt)?;
        }
        self.apply_first_stage(rows, 2, interrupt)
    }

    /// Applies each reflector of the first stage that is shorter than the rows, and not than `shortest`.
    #[inline(never)]
    pub(super) fn apply_first_stage(
        &self,
        mut rows: Matrix<T>,
        shortest: usize,
        interrupt: Interrupt<'_>,
    ) -> Result<Matrix<T>, EigenError> {
        let (count, order) = rows.shape();
        if count < BLOCKED_COUNT || order < BLOCKED_ORDER {
            let reflectors = Vec::from_iter((shortest..order).map(|r| self.first_stage.of_row(r)));
            reflect_rows_by_strips(&mut rows, &reflectors, interrupt)?;
            return Ok(rows);
        }
        let size = block_size(count, order);
        let length = interrupt.items_in_slice(order, Work::of([count, order, 2 * order]));
        for slice in pieces(shortest..order, length.next_multiple_of(size)) {
            interrupt.check()?;
            parallel::in_pool(Work::of([count, order, order / 8]), || {
                for block in pieces(slice, size) {
                    let width = block.end - 1;
                    let (v, taus) = run(&self.first_stage, block, width);
                    let touched = BlockMut::of(&mut rows, 0..count, 0..width);
                    reflect_rows_by_block(touched, v, taus, Sequence::FirstToLast);
                }
            });
        }
        Ok(rows)
    }
}

/// The vectors of the given lengths as rows, padded to `width`, and their τ.
pub(super) fn run<T: Real>(
    all: &Reflections<T>,
    lengths: Range<usize>,
    width: usize,
) -> (MatrixView<'_, T>, &[T]) {
    (all.vectors.view().block(lengths.clone(), 0..width), &all.taus[lengths])
}
