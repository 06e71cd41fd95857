//! The plain solvers, with an [`Event`] after each of their steps.

use alloc::vec::Vec;
use core::ops::{ControlFlow, Range};

use hotelling_matrix::{Matrix, Real};

use crate::back_transform::Reflections;
use crate::divide::divide;
use crate::divide::merge::merge;
use crate::householder::clear_row;
use crate::ql::{diagonalize, rotate_basis, rotate_rows, sweep};
use crate::symmetric::{Pairs, sort_falling};
use crate::tuned::Ql;
use crate::{EigenError, Event, Tridiagonal};

/// The caller's observer.
pub(crate) struct Observer<'a, T> {
    pub(crate) callback: &'a mut dyn FnMut(&Event<T>) -> ControlFlow<()>,
    /// What the solver's numbers must be multiplied by to be the caller's.
    pub(crate) unit: T,
    /// Whether it sees each rotation, and not only each sweep.
    pub(crate) shows_bulges: bool,
}

impl<T: Real> Observer<'_, T> {
    fn show(&mut self, event: Event<T>) -> Result<(), EigenError> {
        if (self.callback)(&event).is_break() { Err(EigenError::Stopped) } else { Ok(()) }
    }

    pub(crate) fn tridiagonalize(
        &mut self,
        mut a: Matrix<T>,
    ) -> Result<(Tridiagonal<T>, Reflections<T>), EigenError> {
        let (mut t, mut reflections) = (Tridiagonal::zeros(a.rows()), Reflections::none(a.rows()));
        for row in (2..a.rows()).rev() {
            clear_row(&mut a, row, &mut reflections);
            let ((v, tau), matrix) = (reflections.of_row(row), a.map(|x| x * self.unit + T::ZERO));
            self.show(Event::Reflection { row, vector: v.to_vec(), tau, matrix })?;
        }
        t.copy_from(&a);
        Ok((t, reflections))
    }

    pub(crate) fn implicit_ql(
        &mut self,
        ql: Ql,
        t: Tridiagonal<T>,
        mut basis: Matrix<T>,
    ) -> Result<Pairs<T>, EigenError> {
        let (unit, mut loose) = (self.unit, 0);
        let values = diagonalize(t, ql.max_sweeps, |t, rows| {
            self.show_deflations(&t.diagonal, loose..rows.start)?;
            loose = rows.start;
            let (shift, mut between, mut rotations) =
                (ql.shift.guess(t, rows.start), t.clone(), Vec::new());
            sweep(t, rows.clone(), shift, |row, rotation| rotations.push((row, rotation)));
            for (row, rotation) in rotations {
                rotate_basis(&mut basis, row, rotation);
                if self.shows_bulges {
                    // The sweep is taken again on a copy, which can pause after each rotation.
                    let bulge = rotate_rows(&mut between, row, rotation) * unit;
                    let tridiagonal = between.times(unit);
                    self.show(Event::Bulge {
                        row,
                        rotation,
                        bulge,
                        shift: shift * unit,
                        tridiagonal,
                    })?;
                    between.off_diagonal[row] = t.off_diagonal[row];
                }
            }
            self.show(Event::Sweep { rows, shift: shift * unit, tridiagonal: t.times(unit) })
        })?;
        self.show_deflations(&values, loose..values.len())?;
        Ok((values, basis))
    }

    fn show_deflations(&mut self, d: &[T], mut rows: Range<usize>) -> Result<(), EigenError> {
        rows.try_for_each(|row| self.show(Event::Deflation { row, eigenvalue: d[row] * self.unit }))
    }

    pub(crate) fn divide_and_conquer(
        &mut self,
        mut t: Tridiagonal<T>,
    ) -> Result<Pairs<T>, EigenError> {
        let (all, unit) = (0..t.order(), self.unit);
        let in_unit = |values: &[T]| Vec::from_iter(values.iter().map(|&value| value * unit));
        divide(&mut t, all, &mut |rows, problem| {
            let (diagonal, rho, z) = (in_unit(&problem.d), problem.rho * unit, problem.z.clone());
            let (pairs, deflated) = merge(problem)?;
            let (cut, eigenvalues) =
                (rows.start + rows.len() / 2, sort_falling(&in_unit(&pairs.0)).0);
            self.show(Event::Merge { rows, cut, diagonal, rho, z, deflated, eigenvalues })?;
            Ok(pairs)
        })
    }
}
