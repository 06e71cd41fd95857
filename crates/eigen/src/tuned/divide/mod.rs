//! Divide and conquer in place: the halves go to two threads, and small blocks to implicit QL.
//!
//! Since z needs only the first and last entry of each eigenvector, the eigenvalues alone come
//! from the same code in O(n²) operations, by keeping just those two columns.

mod batches;
mod merge;

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::block::matrix_of_rows;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::tuned::short_rows::{ROW_LENGTH, Square};
use hotelling_matrix::{Interrupt, Matrix, Real};

use super::small;
use crate::symmetric::{Pairs, sorted_pairs};
use crate::{EigenError, Tridiagonal};

/// Blocks up to this order go to implicit QL, which is faster there.
const LEAF: usize = ROW_LENGTH;
/// Before its products matter, a block takes about as long as this many multiply-adds an entry.
const COST_OF_AN_ENTRY: usize = 100;

/// Which entries of the eigenvectors are kept.
#[derive(Debug, Clone, Copy)]
enum Entries {
    All,
    /// The first and the last, in columns 0 and 1.
    Ends,
}

/// A linear map of the eigenvectors of the upper half of T, which are the rows of a square matrix.
pub(crate) type Turn<'a, T> = Option<&'a dyn Fn(Matrix<T>) -> Result<Matrix<T>, EigenError>>;

/// The unsorted eigenvalues of `t`, whose norm must be about 1.
pub(crate) fn eigenvalues<T: Real>(
    t: &Tridiagonal<T>,
    interrupt: Interrupt<'_>,
) -> Result<Vec<T>, EigenError> {
    solve_into(t, &mut Matrix::zeros(t.order(), 2), Entries::Ends, None, interrupt)
}

/// All eigenvalues of `t` in falling order, and the eigenvectors of the first `count`.
///
/// The first n/2 entries of each come out as `turn` would leave them. It is done before the last
/// merge, when only half of the vectors have such entries. `t` must then be larger than a leaf.
pub(crate) fn eigenpairs<T: Real>(
    t: &Tridiagonal<T>,
    count: usize,
    turn: Turn<'_, T>,
    interrupt: Interrupt<'_>,
) -> Result<Pairs<T>, EigenError> {
    let mut vectors = Matrix::zeros(t.order(), t.order());
    let values = solve_into(t, &mut vectors, Entries::All, turn, interrupt)?;
    Ok(sorted_pairs(&values, vectors, count))
}

#[inline(never)]
fn solve_into<T: Real>(
    t: &Tridiagonal<T>,
    vectors: &mut Matrix<T>,
    entries: Entries,
    turn: Turn<'_, T>,
    interrupt: Interrupt<'_>,
) -> Result<Vec<T>, EigenError> {
    let (mut values, vectors) = (t.diagonal.clone(), &mut Vec::from_iter(vectors.iter_rows_mut()));
    Block { first: 0, d: &mut values, e: &t.off_diagonal, vectors, entries }
        .solve(turn, interrupt)?;
    Ok(values)
}

/// The rows of T from `first` on, with room for an eigenvector each.
struct Block<'a, 'v, T> {
    first: usize,
    /// The diagonal, which becomes the eigenvalues.
    d: &'a mut [T],
    e: &'a [T],
    vectors: &'a mut [&'v mut [T]],
    entries: Entries,
}

impl<'v, T: Real> Block<'_, 'v, T> {
    fn solve(mut self, turn: Turn<'_, T>, interrupt: Interrupt<'_>) -> Result<(), EigenError> {
        let order = self.d.len();
        if order <= LEAF {
            return self.solve_by_ql();
        }
        let cut = order / 2;
        let coupling = self.e[cut - 1];
        self.d[cut - 1] -= coupling.abs();
        self.d[cut] -= coupling.abs();

        let width = self.vectors[0].len().min(order);
        let (upper, lower) = self.split(cut);
        // Only the calling thread may ask the observer. A block this large keeps all threads busy.
        if !interrupt.is_one_slice(Work::of([order, order, COST_OF_AN_ENTRY + width])) {
            upper.solve(None, interrupt)?;
            lower.solve(None, interrupt)?;
        } else {
            let (upper, lower) = parallel::join(
                Work::of([order, order, COST_OF_AN_ENTRY]),
                || upper.solve(None, Interrupt::NEVER),
                || lower.solve(None, Interrupt::NEVER),
            );
            upper.and(lower)?;
        }
        self.merge(cut, coupling, turn, interrupt)
    }

    fn split(&mut self, cut: usize) -> (Block<'_, 'v, T>, Block<'_, 'v, T>) {
        let Self { first, e, entries, .. } = *self;
        let ((d1, d2), (vectors1, vectors2)) =
            (self.d.split_at_mut(cut), self.vectors.split_at_mut(cut));
        (
            Block { first, d: d1, e: &e[..cut - 1], vectors: vectors1, entries },
            Block { first: first + cut, d: d2, e: &e[cut..], vectors: vectors2, entries },
        )
    }

    fn merge(
        mut self,
        cut: usize,
        coupling: T,
        turn: Turn<'_, T>,
        interrupt: Interrupt<'_>,
    ) -> Result<(), EigenError> {
        let mut z = self.entries_at_the_cut(cut);
        z[cut..].iter_mut().for_each(|entry| *entry *= T::ONE.copysign(coupling));
        if let Some(turn) = turn {
            let upper = self.vectors[..cut].iter().map(|vector| vector[..cut].iter().copied());
            let turned = turn(matrix_of_rows(upper, cut))?;
            for (vector, turned) in self.vectors.iter_mut().zip(turned.iter_rows()) {
                vector[..cut].copy_from_slice(turned);
            }
        }
        let rows = self.first..self.first + self.d.len();
        let halves: [Range<usize>; 2] = match self.entries {
            Entries::All => [rows.start..rows.start + cut, rows.start + cut..rows.end],
            Entries::Ends => [0..1, 1..2],
        };
        merge::add_rank_one(self.d, (coupling.abs(), z), self.vectors, halves, interrupt)
    }

    /// The last entry of each upper eigenvector, then the first entry of each lower one.
    fn entries_at_the_cut(&mut self, cut: usize) -> Vec<T> {
        let entry = |(i, vector): (usize, &mut &mut [T])| match self.entries {
            Entries::All => vector[self.first + cut - usize::from(i < cut)],
            // From here on the vector's far end lies in the other half, where it is zero.
            Entries::Ends => core::mem::take(&mut vector[usize::from(i < cut)]),
        };
        self.vectors.iter_mut().enumerate().map(entry).collect()
    }

    fn solve_by_ql(self) -> Result<(), EigenError> {
        let (order, mut e) = (self.d.len(), [T::ZERO; LEAF]);
        e[..order - 1].copy_from_slice(self.e);
        let solved = &mut Square([[T::ZERO; LEAF]; LEAF]).0[..order];
        (0..order).for_each(|i| solved[i][i] = T::ONE);
        small::diagonalize(self.d, &mut e[..order - 1], solved)?;
        for (vector, solved) in self.vectors.iter_mut().zip(solved) {
            match self.entries {
                Entries::All => vector[self.first..][..order].copy_from_slice(&solved[..order]),
                Entries::Ends => vector.copy_from_slice(&[solved[0], solved[order - 1]]),
            }
        }
        Ok(())
    }
}
