//! Small symmetric matrices side by side, so that one SIMD instruction works on all of them.

use core::array::from_fn;

use crate::Real;
use crate::kernels::{Entry, Isa, MATRICES};

/// A few symmetric matrices A of order N, each with the product U of the rotations that it has had.
///
/// What happens to one of them never depends on the others.
#[derive(Debug, Clone)]
#[repr(C, align(64))]
pub struct Interleaved<T, const N: usize> {
    /// Only the lower triangle is kept up to date.
    a: [[Entry<T>; N]; N],
    vectors: [[Entry<T>; N]; N],
}

/// How many matrices lie side by side.
pub const SIDE_BY_SIDE: usize = MATRICES;

impl<T: Real, const N: usize> Interleaved<T, N> {
    /// Every A is zero, and every U the identity.
    #[inline]
    pub fn zeros() -> Self {
        let zeros = [[[T::ZERO; MATRICES]; N]; N];
        let mut matrices = Self { a: zeros, vectors: zeros };
        matrices.clear();
        matrices
    }

    /// Makes every A zero again, and every U the identity.
    #[inline]
    pub fn clear(&mut self) {
        self.a.as_flattened_mut().as_flattened_mut().fill(T::ZERO);
        self.vectors.as_flattened_mut().as_flattened_mut().fill(T::ZERO);
        (0..N).for_each(|i| self.vectors[i][i] = [T::ONE; MATRICES]);
    }

    /// Sets one A to `factor` times a symmetric matrix. Its largest entry must then be about 1.
    #[inline]
    pub fn set(&mut self, lane: usize, a: &[[T; N]; N], factor: T) {
        for (i, (entries, row)) in self.a.iter_mut().zip(a).enumerate() {
            // A zero keeps no sign, which would choose between two rotations: −0 + 0 = +0.
            (0..=i).for_each(|j| entries[j][lane] = row[j] * factor + T::ZERO);
        }
    }

    /// A ← G·A·Gᵀ and U ← G·U for the rotation G that clears each entry below the diagonal in turn.
    ///
    /// Returns false if all of those were negligible already.
    pub fn jacobi_sweep(&mut self) -> bool {
        T::jacobi_sweep(Isa::best(), self.a.as_flattened_mut(), self.vectors.as_flattened_mut(), N)
    }

    /// Sorts each diagonal into falling order, and the rows of U with it. In each row, the first
    /// entry that reaches `tie` times the largest is made positive.
    pub fn sort_and_orient(&mut self, tie: T) {
        let (a, vectors) = (self.a.as_flattened_mut(), self.vectors.as_flattened_mut());
        T::sort_and_orient(Isa::best(), a, vectors, N, tie);
    }

    /// The diagonal of one A.
    #[inline]
    pub fn diagonal(&self, lane: usize) -> [T; N] {
        from_fn(|i| self.a[i][i][lane])
    }

    /// One U.
    #[inline]
    pub fn vectors(&self, lane: usize) -> [[T; N]; N] {
        from_fn(|i| from_fn(|j| self.vectors[i][j][lane]))
    }
}
