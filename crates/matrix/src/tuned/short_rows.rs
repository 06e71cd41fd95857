//! The steps of the eigensolver on a matrix that is small enough for the stack.

use crate::Real;
use crate::kernels::Isa;
pub use crate::kernels::{ROW_LENGTH, ShortRow};

/// W rows of W entries, which start on a cache line.
#[derive(Debug)]
#[repr(align(64))]
pub struct Square<T, const W: usize>(pub [[T; W]; W]);

/// A ← H·A·H and Qᵀ ← H·Qᵀ, for H = I − τ v vᵀ. Both have the rows that v covers, and Qᵀ has `columns`.
#[inline]
pub fn reflect<T: Real>(
    a_and_basis: [&mut [ShortRow<T>]; 2],
    columns: usize,
    v: &ShortRow<T>,
    tau: T,
) {
    T::reflect_short_rows(Isa::best(), a_and_basis, columns, v, tau);
}

/// Rotates rows i and i + 1 by the i-th (cos, sin), from the last up, as far as `columns`.
#[inline]
pub fn rotate<T: Real>(rows: &mut [ShortRow<T>], columns: usize, rotations: &[[T; 2]]) {
    T::rotate_short_rows(Isa::best(), rows, columns, rotations);
}
