//! The iteration of `ql.rs` with the caller's shift and cap. Its rotations wait in a queue, and
//! reach the eigenvectors many at a time.

use alloc::vec::Vec;

use hotelling_matrix::tuned::RotatedRows;
use hotelling_matrix::{Interrupt, Real};

use crate::ql::{diagonalize, sweep};
use crate::symmetric::{Pairs, sort_falling};
use crate::{EigenError, Rotation, Shift, Tridiagonal};

/// The settings of the iteration.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Ql {
    pub(crate) shift: Shift,
    pub(crate) max_sweeps: Option<usize>,
}

impl Ql {
    /// All eigenvalues of `t` in falling order, and the eigenvectors of the first `count`.
    pub(crate) fn eigenpairs<T: Real>(
        self,
        t: Tridiagonal<T>,
        count: usize,
        interrupt: Interrupt<'_>,
    ) -> Result<Pairs<T>, EigenError> {
        let mut vectors = RotatedRows::identity(t.order());
        let values = self.eigenvalues(t, |row, g| vectors.rotate(row, g.cos, g.sin), interrupt)?;
        Ok(sorted_pairs(&values, vectors, count))
    }

    /// The unsorted eigenvalues of `t`. `turn` is told each rotation.
    pub(crate) fn eigenvalues<T: Real>(
        self,
        t: Tridiagonal<T>,
        mut turn: impl FnMut(usize, Rotation<T>),
        interrupt: Interrupt<'_>,
    ) -> Result<Vec<T>, EigenError> {
        diagonalize(t, self.max_sweeps, |t, rows| {
            let shift = self.shift.guess(t, rows.start);
            sweep(t, rows, shift, &mut turn);
            Ok(interrupt.check()?)
        })
    }
}

/// The values in falling order, and the rows of `vectors` that belong to the first `count`.
pub(super) fn sorted_pairs<T: Real>(
    values: &[T],
    vectors: RotatedRows<T>,
    count: usize,
) -> Pairs<T> {
    let (values, order) = sort_falling(values);
    (values, vectors.into_rows(&order[..count.min(order.len())]))
}
