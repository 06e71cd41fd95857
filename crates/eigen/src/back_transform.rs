//! From the eigenvectors of the tridiagonal matrix back to those of the original.
//!
//! Let Hᵣ be the reflector that cleared row r. Then T = Qᵀ·A·Q, where Q = Hₙ₋₁⋯H₃·H₂ has them in
//! the order of their use. If T·s = λs, then A·(Qs) = λ(Qs): the eigenvalues stay, and each
//! eigenvector is reflected by H₂ first and by Hₙ₋₁ last. For k vectors that takes 2kn² operations.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::block::BlockMut;
use hotelling_matrix::reflector::{reflect_rows, reflector_in_place};
use hotelling_matrix::{Matrix, Real};

/// The reflectors Hᵣ = I − τ v vᵀ of a reduction.
#[derive(Debug, Clone)]
pub(crate) struct Reflections<T> {
    /// Row r starts with the r entries of the v of Hᵣ.
    pub(crate) vectors: Matrix<T>,
    pub(crate) taus: Vec<T>,
}

impl<T: Real> Reflections<T> {
    /// With τ = 0, each is the identity.
    pub(crate) fn none(order: usize) -> Self {
        Self { vectors: Matrix::zeros(order, order), taus: vec![T::ZERO; order] }
    }

    /// Makes and keeps the reflector that turns `x` onto its last axis. Returns its v, τ and β.
    pub(crate) fn make(&mut self, x: &[T]) -> (&[T], T, T) {
        let row = x.len();
        let v = &mut self.vectors.row_mut(row)[..row];
        v.copy_from_slice(x);
        let (tau, beta) = reflector_in_place(v, row - 1);
        self.taus[row] = tau;
        (v, tau, beta)
    }

    /// The v and τ of Hᵣ.
    pub(crate) fn of_row(&self, r: usize) -> (&[T], T) {
        (&self.vectors.row(r)[..r], self.taus[r])
    }

    /// Turns each row s into Qs.
    pub(crate) fn back_transform(&self, mut rows: Matrix<T>) -> Matrix<T> {
        let (count, order) = rows.shape();
        for r in 2..order {
            let (v, tau) = self.of_row(r);
            reflect_rows(BlockMut::of(&mut rows, 0..count, 0..r), v, tau);
        }
        rows
    }

    /// Qᵀ, whose rows are the basis in which A is tridiagonal.
    pub(crate) fn basis(&self) -> Matrix<T> {
        self.back_transform(Matrix::identity(self.taus.len()))
    }
}
