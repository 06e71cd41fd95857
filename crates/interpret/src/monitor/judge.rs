//! One batch of rows against the limits.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::scan::first_not_finite;
use hotelling_matrix::{AsMatrix, Matrix, MatrixView, Real};
use hotelling_pca::Error;
use hotelling_pca::support::check_width;

use super::verdict::{Explainer, Verdict, largest};
use super::{Monitor, curved};

impl<T: Real> Monitor<'_, T> {
    /// Judges each row, in O(mdk) operations for a linear model.
    ///
    /// A row with gaps, which are NaN, is judged on the cells that it has. It gets no verdict if it
    /// has none, or if the model is not linear.
    ///
    /// # Errors
    /// If the rows have the wrong width, a cell is infinite, or a statistic overflows.
    pub fn judge(&self, x: &impl AsMatrix<T>) -> Result<Vec<Option<Verdict>>, Error> {
        self.explain(x, |_, _| ())
    }

    /// Like [`judge`](Self::judge). For each statistic that is beyond its limit, `explainer` gets
    /// 0 for T² or 1 for SPE, and how far the statistic would fall if each feature alone were
    /// corrected. Under a model that is not linear, those are approximations.
    ///
    /// # Errors
    /// Those of `judge`.
    pub fn explain(
        &self,
        x: &impl AsMatrix<T>,
        mut explainer: impl FnMut(usize, &[f64]),
    ) -> Result<Vec<Option<Verdict>>, Error> {
        let x = x.as_matrix();
        check_width(x.columns(), self.model.features().count())?;
        if first_not_finite(x).is_none() {
            return Ok(self.of_complete(x, &mut explainer)?.into_iter().map(Some).collect());
        }
        let (rows, usable) = usable_rows(x, self.quadratics.is_some());
        let (judged, mut verdicts) = (self.filled(usable), vec![None; x.rows()]);
        let judged = judged.and_then(|filled| self.of_complete(filled.view(), &mut explainer));
        let judged = judged.map_err(|error| among(&rows, error))?;
        rows.iter().zip(judged).for_each(|(&i, verdict)| verdicts[i] = Some(verdict));
        Ok(verdicts)
    }

    /// The rows with their likeliest values in the gaps, which then add nothing to an alarm.
    fn filled(&self, x: Matrix<T>) -> Result<Matrix<T>, Error> {
        let mut guesses = match &self.quadratics {
            None => return Ok(x),
            Some(_) if self.model.allows_gaps() => {
                self.model.rebuilt(&self.model.scores(x.view())?)?
            }
            Some(quadratics) => quadratics.fill(&x)?,
        };
        for (guesses, row) in guesses.iter_rows_mut().zip(x.iter_rows()) {
            self.constants.iter().for_each(|&j| guesses[j] = self.model.features().mean[j]);
            let known = guesses.iter_mut().zip(row).filter(|(_, cell)| !cell.is_nan());
            known.for_each(|(guess, &cell)| *guess = cell);
        }
        Ok(guesses)
    }

    fn of_complete(
        &self,
        x: MatrixView<'_, T>,
        explainer: Explainer<'_>,
    ) -> Result<Vec<Verdict>, Error> {
        let mut verdicts = match &self.quadratics {
            None => curved::judge(self, x, explainer)?,
            Some(quadratics) => {
                let slopes = quadratics.slopes(x)?;
                let of_row = |i: usize| {
                    let blame = largest(quadratics.joint_contributions(&slopes, i));
                    let verdict =
                        self.verdict(slopes.statistics.each_ref().map(|all| all[i]), blame);
                    for which in (0..2).filter(|&which| verdict.is_beyond[which]) {
                        explainer(which, &quadratics.contributions(&slopes, which, i));
                    }
                    verdict
                };
                (0..x.rows()).map(of_row).collect()
            }
        };
        for (i, verdict) in verdicts.iter_mut().enumerate() {
            let has_moved = |&&j: &&usize| has_moved(x[(i, j)], self.model.features().mean[j]);
            if let Some(&blame) = self.constants.iter().find(has_moved) {
                *verdict = Verdict { moves_constant: true, blame, ..*verdict };
            }
        }
        Ok(verdicts)
    }

    pub(super) fn verdict(&self, statistics: [f64; 2], blame: usize) -> Verdict {
        let is_beyond = [0, 1].map(|i| self.limits[i].is_some_and(|limit| statistics[i] > limit));
        Verdict { statistics, is_beyond, moves_constant: false, blame }
    }
}

/// An error about some of a batch's `rows`, with the index that its row has in the batch.
pub(super) fn among(rows: &[usize], error: Error) -> Error {
    match error {
        Error::NotFinite { row, column } => Error::NotFinite { row: rows[row], column },
        Error::OutputOverflow { row } => Error::OutputOverflow { row: rows[row] },
        other => other,
    }
}

/// The rows that have no gaps, or with `allow_gaps` those that have any cell.
pub(super) fn usable_rows<T: Real>(
    x: MatrixView<'_, T>,
    allow_gaps: bool,
) -> (Vec<usize>, Matrix<T>) {
    let (all, most_gaps) = (x.to_matrix(), if allow_gaps { x.columns() - 1 } else { 0 });
    let gaps = |i: usize| all.row(i).iter().filter(|cell| cell.is_nan()).count();
    let rows = Vec::from_iter((0..x.rows()).filter(|&i| gaps(i) <= most_gaps));
    let usable = all.select_rows(&rows);
    (rows, usable)
}

/// Whether a cell differs from its `constant` by more than a copy in `f32` would. A gap does not.
pub(super) fn has_moved<T: Real>(cell: T, constant: T) -> bool {
    (cell - constant).abs().to_f64() > f64::from(f32::EPSILON) * constant.abs().to_f64()
}
