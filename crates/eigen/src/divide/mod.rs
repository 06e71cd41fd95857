//! Cuppen's divide and conquer, for large tridiagonal matrices.
//!
//! Only one entry β couples the upper half of T to the lower half. Take it out, and
//!
//! > T = diag(T₁, T₂) + |β| u uᵀ,  where  u = (0, …, 0, 1, ±1, 0, …, 0),
//!
//! if |β| is also subtracted from the two diagonal entries at the cut. Solve both halves. In the
//! basis of their eigenvectors, T is a diagonal matrix plus one of rank one, D + |β| z zᵀ, and z
//! holds the entries of those eigenvectors at the cut. `merge.rs` solves that in O(n²) operations
//! and one matrix product, which runs far faster than the rotations of QL.
//!
//! Since z needs only the first and last entry of each eigenvector, the eigenvalues alone come
//! from the same code in O(n²) operations, by keeping just those two columns.

mod deflation;
mod merge;
mod secular;

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::block::keep_rows;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::{Matrix, Real};

use crate::observer::Observer;
use crate::ql::Ql;
use crate::reduced::by_ql;
use crate::symmetric::sort_falling;
use crate::{EigenError, Tridiagonal};

/// Blocks up to this order go to implicit QL.
const LEAF: usize = 24;

/// Which entries of the eigenvectors are kept.
#[derive(Debug, Clone, Copy)]
enum Entries {
    /// All, in the columns from this one on.
    From(usize),
    /// The first and the last, in columns 0 and 1.
    Ends,
}

/// The unsorted eigenvalues of `t`, whose norm must be about 1.
pub(crate) fn eigenvalues<T: Real>(t: &Tridiagonal<T>) -> Result<Vec<T>, EigenError> {
    solve_into(t, &mut Matrix::zeros(t.order(), 2), Entries::Ends)
}

/// All eigenvalues of `t` in falling order, and the eigenvectors of the first `count`.
pub(crate) fn eigenpairs<T: Real>(
    t: &Tridiagonal<T>,
    count: usize,
) -> Result<(Vec<T>, Matrix<T>), EigenError> {
    let mut vectors = Matrix::zeros(t.order(), t.order());
    let (values, order) = sort_falling(&solve_into(t, &mut vectors, Entries::From(0))?);
    Ok((values, keep_rows(vectors, &order, count)))
}

fn solve_into<T: Real>(
    t: &Tridiagonal<T>,
    vectors: &mut Matrix<T>,
    entries: Entries,
) -> Result<Vec<T>, EigenError> {
    let mut values = t.diagonal.clone();
    solve(&mut values, &t.off_diagonal, &mut Vec::from_iter(vectors.iter_rows_mut()), entries)?;
    Ok(values)
}

/// Overwrites the diagonal `d` with eigenvalues, and `vectors` with the eigenvector of each.
fn solve<T: Real>(
    d: &mut [T],
    e: &[T],
    vectors: &mut [&mut [T]],
    entries: Entries,
) -> Result<(), EigenError> {
    let order = d.len();
    if order <= LEAF {
        return solve_leaf(d, e, vectors, entries);
    }
    let cut = order / 2;
    let coupling = e[cut - 1];
    d[cut - 1] -= coupling.abs();
    d[cut] -= coupling.abs();

    let ((d1, d2), (vectors1, vectors2)) = (d.split_at_mut(cut), vectors.split_at_mut(cut));
    let (entries2, halves): (Entries, [Range<usize>; 2]) = match entries {
        Entries::From(first) => {
            (Entries::From(first + cut), [first..first + cut, first + cut..first + order])
        }
        Entries::Ends => (Entries::Ends, [0..1, 1..2]),
    };
    let (first, second) = parallel::join(
        Work::of([order, order, 100]),
        || solve(d1, &e[..cut - 1], vectors1, entries),
        || solve(d2, &e[cut..], vectors2, entries2),
    );
    first.and(second)?;

    let mut z = entries_at_the_cut(vectors, cut, entries);
    z[cut..].iter_mut().for_each(|entry| *entry *= T::ONE.copysign(coupling));
    merge::add_rank_one(d, coupling.abs(), z, vectors, halves)
}

/// The last entry of each upper eigenvector, then the first entry of each lower one.
fn entries_at_the_cut<T: Real>(vectors: &mut [&mut [T]], cut: usize, entries: Entries) -> Vec<T> {
    let entry = |(i, vector): (usize, &mut &mut [T])| match entries {
        Entries::From(first) => vector[first + cut - usize::from(i < cut)],
        // From here on the vector's far end lies in the other half, where it is zero.
        Entries::Ends => core::mem::take(&mut vector[usize::from(i < cut)]),
    };
    vectors.iter_mut().enumerate().map(entry).collect()
}

fn solve_leaf<T: Real>(
    d: &mut [T],
    e: &[T],
    vectors: &mut [&mut [T]],
    entries: Entries,
) -> Result<(), EigenError> {
    let leaf = Tridiagonal { diagonal: d.to_vec(), off_diagonal: e.to_vec() };
    let (values, solved) = by_ql(leaf, d.len(), Ql::default(), &mut Observer::none())?;
    d.copy_from_slice(&values);
    for (vector, solved) in vectors.iter_mut().zip(solved.iter_rows()) {
        match entries {
            Entries::From(first) => vector[first..][..solved.len()].copy_from_slice(solved),
            Entries::Ends => vector.copy_from_slice(&[solved[0], solved[solved.len() - 1]]),
        }
    }
    Ok(())
}
