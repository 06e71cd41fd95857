//! The way back from prepared rows, as far as there is one.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{AsMatrix, Matrix, Real, memory};
use libm::exp;

use super::{Preparation, narrowed};
use crate::model::check_width;
use crate::{Error, RowStep};

impl Preparation {
    /// Takes prepared rows back through the last steps, for as long as those are logarithms or
    /// roots. A negative root becomes 0.
    ///
    /// If every column is kept, a [`clr`](RowStep::Clr) before those is undone too, but for the
    /// row's size. The parts then sum to 1, or to N if `total=N` came just before it.
    ///
    /// ```
    /// use hotelling_matrix::Matrix;
    /// use hotelling_pca::{Preparation, RowStep};
    ///
    /// let steps = Preparation::new(&[RowStep::Total(100.0), RowStep::Log1p], 2)?;
    /// let prepared = steps.apply(&Matrix::from_rows(&[[1.0, 3.0]]))?;
    /// assert_eq!(format!("{:.0}", steps.undo(&prepared)?), "25  75");
    /// assert_eq!(steps.lasting_steps(), [RowStep::Total(100.0)]);
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless the rows have the kept columns, or if a result overflows.
    pub fn undo<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        let (x, mut values) = (x.as_matrix(), Vec::new());
        check_width(x.columns(), self.kept.len())?;
        memory::reserve(&mut values, x.rows() * x.columns())?;
        let (mut cells, total) = (vec![0.0; x.columns()], self.total_of_parts());
        for row in 0..x.rows() {
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = self.inverses().fold(x[(row, column)].to_f64(), |cell, undo| undo(cell));
            }
            if let Some(total) = total {
                to_parts(&mut cells, total);
            }
            for &cell in &cells {
                values.push(narrowed(cell, row)?);
            }
        }
        Ok(Matrix::from_vec(values, x.rows(), x.columns())?)
    }

    /// The steps that lead from raw rows to what [`undo`](Self::undo) gives.
    pub fn lasting_steps(&self) -> Vec<RowStep> {
        let first = self.before_inverses();
        match (self.total_of_parts(), first) {
            (Some(total), [earlier @ .., RowStep::Total(_), _] | [earlier @ .., _]) => {
                [earlier, &[RowStep::Total(total)]].concat()
            }
            _ => first.to_vec(),
        }
    }

    /// The steps before the last logarithms and roots.
    pub(super) fn before_inverses(&self) -> &[RowStep] {
        &self.steps[..self.steps.len() - self.inverses().count()]
    }

    fn inverses(&self) -> impl Iterator<Item = fn(f64) -> f64> {
        self.steps.iter().rev().map_while(|step| step.inverse())
    }

    /// What a row sums to, if log-ratios are undone.
    fn total_of_parts(&self) -> Option<f64> {
        match self.before_inverses() {
            _ if self.kept.len() < self.columns => None,
            [.., RowStep::Total(total), RowStep::Clr] => Some(*total),
            [.., RowStep::Clr] => Some(1.0),
            _ => None,
        }
    }
}

/// Log-ratios as the parts of a `total`. The largest is the unit, so that none overflows.
fn to_parts(cells: &mut [f64], total: f64) {
    let largest = cells.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    cells.iter_mut().for_each(|cell| *cell = exp(*cell - largest));
    let sum: f64 = cells.iter().sum();
    cells.iter_mut().for_each(|cell| *cell = total * (*cell / sum));
}
