//! Many tiny problems at once, one in each SIMD lane.
//!
//! All lanes must take the same steps, and QL's depend on the matrix. Those of Jacobi's method
//! (1846) do not: it clears each entry below the diagonal in turn, by a rotation of its row and
//! column. That refills entries which were clear, but lowers the sum of their squares, and in the
//! end quadratically. A 3 × 3 matrix is diagonal after about four such sweeps.

use core::borrow::Borrow;
use core::iter::Fuse;
use core::ops::Range;

use hotelling_matrix::Real;
use hotelling_matrix::tuned::interleaved::{Interleaved, SIDE_BY_SIDE};

use super::arrays;
use super::fixed::FixedEigen;
use crate::EigenError;
use crate::signs::tie;

/// The sweeps grow with the logarithm of the order, and are about ten at order 100.
const MAX_SWEEPS: usize = 60;

impl<T: Real, const N: usize> FixedEigen<T, N> {
    /// Decomposes many matrices, several times faster than one by one, and also without allocating.
    ///
    /// It reads up to 16 matrices ahead, and gives one result for each, in order. A result does not
    /// depend on the other matrices, and agrees with that of [`new`](Self::new) but for rounding.
    ///
    /// ```
    /// use hotelling_eigen::FixedEigen;
    ///
    /// let stresses = (0..1000).map(|i| [[f64::from(i), 2.0], [2.0, f64::from(i)]]);
    /// for eigen in FixedEigen::batch(stresses) {
    ///     let [largest, smallest] = *eigen?.values();
    ///     assert!((largest - smallest - 4.0).abs() < 1e-12);
    /// }
    /// # Ok::<(), hotelling_eigen::EigenError>(())
    /// ```
    pub fn batch(
        matrices: impl IntoIterator<Item: Borrow<[[T; N]; N]>>,
    ) -> impl Iterator<Item = Result<Self, EigenError>> {
        Batch {
            matrices: matrices.into_iter().fuse(),
            lanes: Interleaved::zeros(),
            units: [const { Err(EigenError::Empty) }; SIDE_BY_SIDE],
            ready: 0..0,
        }
    }
}

struct Batch<I, T, const N: usize> {
    matrices: Fuse<I>,
    lanes: Interleaved<T, N>,
    /// The unit that each lane's matrix is solved in, or why it is not.
    units: [Result<T, EigenError>; SIDE_BY_SIDE],
    /// The lanes that are solved, and not yet handed out.
    ready: Range<usize>,
}

impl<I: Iterator<Item: Borrow<[[T; N]; N]>>, T: Real, const N: usize> Batch<I, T, N> {
    #[inline(never)]
    fn solve_next_group(&mut self) {
        self.lanes.clear();
        self.ready = 0..0;
        for (lane, a) in (0..SIDE_BY_SIDE).zip(&mut self.matrices) {
            self.units[lane] = arrays::unit_of_symmetric(a.borrow());
            if let Ok(unit) = self.units[lane] {
                self.lanes.set(lane, a.borrow(), T::ONE / unit);
            }
            self.ready.end += 1;
        }
        if (0..MAX_SWEEPS).all(|_| self.lanes.jacobi_sweep()) {
            self.units.fill(Err(EigenError::NotConverged { iterations: MAX_SWEEPS }));
        }
        self.lanes.sort_and_orient(tie());
    }
}

impl<I: Iterator<Item: Borrow<[[T; N]; N]>>, T: Real, const N: usize> Iterator for Batch<I, T, N> {
    type Item = Result<FixedEigen<T, N>, EigenError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty() {
            self.solve_next_group();
        }
        let lane = self.ready.next()?;
        Some(match self.units[lane] {
            Ok(unit) => {
                FixedEigen::in_unit(self.lanes.diagonal(lane), self.lanes.vectors(lane), unit)
            }
            Err(ref error) => Err(error.clone()),
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let ((least, most), ready) = (self.matrices.size_hint(), self.ready.len());
        (least.saturating_add(ready), most.and_then(|most| most.checked_add(ready)))
    }
}
