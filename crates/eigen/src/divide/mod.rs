//! Cuppen's divide and conquer, for tridiagonal matrices.
//!
//! Only one entry ±ρ couples the upper half of T to the lower half. Take it out, and
//!
//! > T = diag(T₁, T₂) + ρ v vᵀ,  where  v = (0, …, 0, 1, ±1, 0, …, 0),
//!
//! if ρ is also subtracted from the two diagonal entries at the cut. Solve both halves, and let Q
//! have their eigenvectors as its columns. Then Qᵀ·T·Q = D + ρ z zᵀ with z = Qᵀv: a diagonal matrix
//! plus one of rank one. `merge.rs` solves that in O(n²) operations and one matrix product, which
//! runs far faster than the rotations of QL.
//!
//! This form divides down to single rows, and is the one that an observer is shown.

pub(crate) mod deflation;
pub(crate) mod merge;
pub(crate) mod secular;

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::{Matrix, Real};

use crate::symmetric::Pairs;
use crate::{EigenError, Tridiagonal};
use merge::RankOne;

/// The unsorted eigenpairs of some rows of T, whose norm must be about 1.
///
/// `merge` solves D + ρ z zᵀ for the rows that it is given.
pub(crate) fn divide<T: Real>(
    t: &mut Tridiagonal<T>,
    rows: Range<usize>,
    merge: &mut impl FnMut(Range<usize>, RankOne<T>) -> Result<Pairs<T>, EigenError>,
) -> Result<Pairs<T>, EigenError> {
    let (n, half) = (rows.len(), rows.len() / 2);
    if n == 1 {
        return Ok((t.diagonal[rows].to_vec(), Matrix::identity(1)));
    }
    let cut = rows.start + half;
    let (rho, sign) = (t.off_diagonal[cut - 1].abs(), T::ONE.copysign(t.off_diagonal[cut - 1]));
    t.diagonal[cut - 1] -= rho;
    t.diagonal[cut] -= rho;
    let (d1, upper) = divide(t, rows.start..cut, merge)?;
    let (d2, lower) = divide(t, cut..rows.end, merge)?;

    let basis = Matrix::from_fn(n, n, |i, j| match (i < half, j < half) {
        (true, true) => upper[(i, j)],
        (false, false) => lower[(i - half, j - half)],
        _ => T::ZERO,
    });
    let z = Vec::from_iter(basis.iter_rows().map(|q| q[half - 1] + sign * q[half]));
    merge(rows, RankOne { d: [d1, d2].concat(), rho, z, basis })
}
