//! Small matrices of any order, solved on the stack.
//!
//! The matrix is copied into arrays and handed to `arrays.rs`. Where its rows are long enough to
//! gain from the widest SIMD, kernels apply the reflections and the rotations.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::block::matrix_of_rows;
use hotelling_matrix::tuned::short_rows::{self, ROW_LENGTH, ShortRow, Square};
use hotelling_matrix::{Matrix, MatrixView, Real};

use super::arrays;
use super::quick_ql::{self, Vectors};
use crate::crossovers::{NARROW, STACK_ORDER, WIDER};
use crate::{EigenError, Rotation};

/// Eigenvalues in falling order with their vectors, and the unit that they are in.
type Solution<T> = ((Vec<T>, Matrix<T>), T);

/// Whether `a` is square, and small enough for [`eigenpairs`].
pub(crate) fn fits<T: Real>(a: MatrixView<'_, T>) -> bool {
    a.rows() == a.columns() && (1..=STACK_ORDER).contains(&a.rows())
}

/// The first `count` eigenpairs of `a`, in a unit that has the given `sign`.
pub(crate) fn eigenpairs<T: Real>(
    a: MatrixView<'_, T>,
    sign: T,
    count: usize,
) -> Result<Solution<T>, EigenError> {
    match a.rows() {
        ..=NARROW => padded(a, sign, count, arrays::solve::<T, NARROW>),
        order if order <= WIDER => padded(a, sign, count, arrays::solve::<T, WIDER>),
        _ => padded(a, sign, count, solve_by_kernels),
    }
}

#[inline(never)]
fn padded<T: Real, const W: usize>(
    a: MatrixView<'_, T>,
    sign: T,
    count: usize,
    solve: impl Fn(&mut [[T; W]], T, &mut [[T; W]; W]) -> Result<[T; W], EigenError>,
) -> Result<Solution<T>, EigenError> {
    let order = a.rows();
    let (copy, vectors) = (&mut Square([[T::ZERO; W]; W]).0, &mut Square([[T::ZERO; W]; W]).0);
    for (i, row) in copy[..order].iter_mut().enumerate() {
        row[..order].iter_mut().enumerate().for_each(|(j, entry)| *entry = a[(i, j)]);
    }
    let unit = sign * arrays::unit_of_symmetric(&copy[..order])?;
    let values = solve(&mut copy[..order], unit, vectors)?;
    let wanted = &arrays::falling_order::<T, W>(&values[..order])[..count];
    let rows = wanted.iter().map(|&i| vectors[i][..order].iter().copied());
    Ok(((wanted.iter().map(|&i| values[i]).collect(), matrix_of_rows(rows, order)), unit))
}

fn solve_by_kernels<T: Real>(
    a: &mut [ShortRow<T>],
    unit: T,
    vectors: &mut [ShortRow<T>; ROW_LENGTH],
) -> Result<ShortRow<T>, EigenError> {
    let order = a.len();
    let [mut d, mut e] =
        arrays::reduce(a, unit, vectors, |rows, v, tau| short_rows::reflect(rows, order, v, tau));
    diagonalize(&mut d[..order], &mut e[..order - 1], &mut vectors[..order])?;
    Ok(d)
}

/// Overwrites the diagonal `d` with eigenvalues, and applies each rotation to `rows`.
#[inline(never)]
pub(crate) fn diagonalize<T: Real>(
    d: &mut [T],
    e: &mut [T],
    rows: &mut [ShortRow<T>],
) -> Result<(), EigenError> {
    quick_ql::diagonalize(d, e, &mut BySweeps { rows, rotations: [[T::ZERO; 2]; ROW_LENGTH] })
}

/// Rows that get all the rotations of a sweep at its end.
struct BySweeps<'a, T> {
    rows: &'a mut [ShortRow<T>],
    rotations: [[T; 2]; ROW_LENGTH],
}

impl<T: Real> Vectors<T> for BySweeps<'_, T> {
    #[inline(always)]
    fn rotate(&mut self, row: usize, Rotation { cos, sin }: Rotation<T>) {
        self.rotations[row] = [cos, sin];
    }

    #[inline(always)]
    fn end_sweep(&mut self, rows: Range<usize>) {
        let order = self.rows.len();
        short_rows::rotate(&mut self.rows[rows.start..], order, &self.rotations[rows]);
    }
}
