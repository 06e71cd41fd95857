//! The scores of rows.
//!
//! A score is linear in the recoded row, so each category adds a fixed step to it. A row of q
//! columns takes O(qk) operations, however many categories there are.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{AsMatrix, Matrix, MatrixView, Real};
use hotelling_pca::support::{Sealed, check_output, check_width};
use hotelling_pca::{Error, Model};

use super::CategoricalPca;
use super::layout::Row;

impl<T: Real> CategoricalPca<T> {
    /// A row for each recoded column: what a unit of a number adds to the scores, or what it adds to
    /// have a category.
    fn steps(&self) -> Matrix<f64> {
        let (u, scaling) = (&self.components, &self.scaling);
        let mut steps =
            Matrix::from_fn(u.columns(), u.rows(), |j, i| u[(i, j)].to_f64() * scaling.factors[j]);
        for (_, span) in self.layout.indicators() {
            for i in 0..u.rows() {
                let average: f64 = span.clone().map(|j| scaling.mean[j] * steps[(j, i)]).sum();
                span.clone().for_each(|j| steps[(j, i)] -= average);
            }
        }
        steps
    }

    /// Shows `visit` each recoded row with its scores.
    fn score(
        &self,
        x: MatrixView<'_, T>,
        mut visit: impl FnMut(&Row, &[f64]),
    ) -> Result<(), Error> {
        check_width(x.columns(), self.layout.variables.len())?;
        let (steps, mut recoded) = (self.steps(), Row::default());
        let mut scores = vec![0.0; steps.columns()];
        for row in 0..x.rows() {
            self.layout.read(x, row, &mut recoded)?;
            if let Some(&(column, _)) =
                recoded.ones.iter().find(|it| self.scaling.mean[it.1] == 0.0)
            {
                return Err(Error::UnseenCategory { row, column });
            }
            let numbers = self.layout.numbers.iter().zip(&recoded.numbers);
            let numbers = numbers.map(|(&j, value)| (j, value - self.scaling.mean[j]));
            scores.fill(0.0);
            for (j, times) in numbers.chain(recoded.ones.iter().map(|&(_, j)| (j, 1.0))) {
                scores
                    .iter_mut()
                    .zip(steps.row(j))
                    .for_each(|(score, step)| *score += times * step);
            }
            visit(&recoded, &scores);
        }
        Ok(())
    }
}

impl<T> Sealed for CategoricalPca<T> {}

impl<T: Real> Model<T> for CategoricalPca<T> {
    fn code_length(&self) -> usize {
        self.components.rows()
    }

    fn rebuilds_rows(&self) -> bool {
        false
    }

    fn has_loadings(&self) -> bool {
        false
    }

    fn transform(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        let (x, mut all) = (x.as_matrix(), Vec::new());
        self.score(x, |_, scores| all.extend(scores.iter().map(|&score| T::from_f64(score))))?;
        let scores = Matrix::from_vec(all, x.rows(), self.code_length())?;
        check_output(x, scores.view()).and(Ok(scores))
    }

    fn inverse_transform(&self, _: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        Err(Error::Recoded)
    }

    /// In the recoded table, whose distances are χ² distances for categories and counts.
    fn squared_residuals(&self, x: &impl AsMatrix<T>) -> Result<Vec<T>, Error> {
        let (x, mut z, mut all) = (x.as_matrix(), vec![0.0; self.layout.width()], Vec::new());
        self.score(x, |row, scores| {
            self.scaling.apply(&self.layout, row, &mut z);
            for (u, score) in self.components.iter_rows().zip(scores) {
                z.iter_mut().zip(u).for_each(|(z, u)| *z -= score * u.to_f64());
            }
            all.push(T::from_f64(z.iter().map(|z| z * z).sum()));
        })?;
        check_output(x, MatrixView::from_row_major(&all, x.rows(), 1)?).and(Ok(all))
    }
}
