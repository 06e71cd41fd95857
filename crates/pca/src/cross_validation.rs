//! The k that best predicts cells which the model has not seen.
//!
//! Holding out rows is not enough. A row's scores are computed from the very cells that they then
//! rebuild, so every further component lowers its error. So hold out some rows, fit the others, and
//! then predict each *cell* of a held-out row from the rest of that row, by least squares on the
//! components (Bro, Kjeldahl, Smilde and Kiers 2008). That needs no regression for each cell: if
//! feature j has the residual rⱼ and the leverage hⱼ = Σᵢ uᵢⱼ², its error is
//!
//! > rⱼ/(1 − hⱼ).
//!
//! A component of noise lowers r less than it raises h, and so the error rises again. Where the
//! cells have no noise of their own, as along a smooth curve, it never does, and there is no answer.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::vector::{add_multiple, dot, is_finite};
use hotelling_matrix::{AsMatrix, Matrix, Random, Real, memory};

use crate::choose::ROUNDING;
use crate::table::Table;
use crate::{Error, Keep, Pca, PcaOptions, Weighted};

/// The rows are held out in this many turns, as Wold (1978) advised.
const FOLDS: usize = 7;
/// The most components tried at first. It is doubled while the best lies in the upper half.
const FIRST_TRY: usize = 22;
/// Two rows give a component, and a third is held out.
const FEWEST_ROWS: usize = 3;
/// A feature whose leverage is this near to 1 has a component to itself, so that the others say
/// nothing of it. Its mean is then the prediction.
const ALONE: f64 = 1e-8;
/// An error that is least beyond this share of the k that a table allows has not turned to rise.
const NEAR_END: f64 = 0.9;
/// Where only so many k are possible, the last is an ordinary answer.
const TOO_FEW_TO_TURN: usize = 2;
/// So is a k that divides the error by this, as the rank of a table without noise does.
const CLIFF: f64 = 1000.0;

/// The error on held-out cells for each number of components, from [`PcaOptions::cross_validate`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct CrossValidation {
    /// The k with the least error. It is 0 if no component predicts better than the means do.
    pub components: usize,
    /// The mean squared error of a row, in the model's units, from k = 0 to well past the best.
    #[doc(alias = "press")]
    pub errors: Vec<f64>,
}

impl PcaOptions {
    /// Finds the number of components that best predicts each cell from the others in its row.
    ///
    /// It makes seven fits with these options, to folds drawn from their seed, and copies the table
    /// once. Columns in different units must be standardised: one that has a component to itself
    /// cannot be predicted.
    ///
    /// ```
    /// use hotelling_matrix::Matrix;
    /// use hotelling_pca::Pca;
    ///
    /// // Each row is a multiple of (1, 2, 3, 4), give or take a little.
    /// let wobble = |i: usize, j: usize| ((i * i * 7 + j * j * 13 + i * j) % 11) as f64 / 100.0;
    /// let x = Matrix::from_fn(30, 4, |i, j| (i * (j + 1)) as f64 + wobble(i, j));
    /// assert_eq!(Pca::options().cross_validate(&x)?.components, 1);
    /// # Ok::<(), hotelling_pca::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`fit`](Self::fit), or if there are fewer than three rows, an error overflows, or
    /// the error is still falling at the most components that the table allows.
    pub fn cross_validate<T: Real>(&self, x: &impl AsMatrix<T>) -> Result<CrossValidation, Error> {
        self.cross_validate_table(Table::new(x.as_matrix()))
    }

    /// Like [`cross_validate`](Self::cross_validate), for weighted rows. Each is held out whole.
    ///
    /// # Errors
    /// Those of `cross_validate` and of a [`fit`](Self::fit) with weights.
    pub fn cross_validate_weighted<T: Real>(
        &self,
        x: &impl AsMatrix<T>,
        weights: &[T],
    ) -> Result<CrossValidation, Error> {
        Table::with_weights(x.as_matrix(), weights, |table| self.cross_validate_table(table))
    }

    fn cross_validate_table<T: Real>(&self, table: Table<'_, T>) -> Result<CrossValidation, Error> {
        let (m, d) = table.x.shape();
        if m < FEWEST_ROWS {
            return Err(Error::TooFewRows { rows: m, needed: FEWEST_ROWS });
        }
        let frame = table.frame(self.shared.preprocessing)?;
        let limit = self.shared.preprocessing.component_limit(m - m.div_ceil(FOLDS), d)?;
        // Each fold is a copy of the rows.
        memory::check::<T>([m, d])?;
        let mut order = Vec::from_iter(0..m);
        Random::new(self.shared.seed).shuffle(&mut order);

        let mut tried = FIRST_TRY.min(limit);
        loop {
            let mut errors = vec![0.0; tried + 1];
            for fold in 0..FOLDS.min(m) {
                let (held, rest): (Vec<_>, Vec<_>) =
                    (0..m).partition(|&i| order[i] % FOLDS == fold);
                let pca = match self.fit_rows(table, &rest, tried) {
                    // All the variance is in the held-out rows, and no k predicts it.
                    Err(Error::NoVariance) => continue,
                    pca => pca?,
                };
                let share =
                    |i: usize| table.weights.map_or(1.0, |w| w[i].to_f64()) / frame.tally.weight;
                add_errors(
                    &mut errors,
                    &pca,
                    rows_of(table, &held),
                    held.iter().map(|&i| (i, share(i))),
                )?;
            }
            let components = first_least(&errors, T::EPSILON.to_f64());
            if 2 * components <= tried || errors.len() <= tried || tried == limit {
                // With a component for each column, no cell says anything of another.
                let last = (errors.len() - 1).min(frame.varying.len() - 1);
                let is_exact =
                    components > 0 && CLIFF * errors[components] <= errors[components - 1];
                if last > TOO_FEW_TO_TURN
                    && components as f64 >= NEAR_END * last as f64
                    && !is_exact
                {
                    return Err(Error::StillFalling { components });
                }
                return Ok(CrossValidation { components, errors });
            }
            tried = (2 * tried).min(limit);
        }
    }

    fn fit_rows<T: Real>(
        &self,
        table: Table<'_, T>,
        rows: &[usize],
        k: usize,
    ) -> Result<Pca<T>, Error> {
        // The weights of a part may be too few to take `ddof` from.
        let ddof = if table.weights.is_some() { 0 } else { self.shared.preprocessing.ddof };
        let options = self.clone().keep(Keep::Components(k)).whiten(false).ddof(ddof);
        match table.weights {
            Some(weights) => options.fit(&Weighted::new(
                &rows_of(table, rows),
                &Vec::from_iter(rows.iter().map(|&i| weights[i])),
            )),
            None => options.fit(&rows_of(table, rows)),
        }
    }
}

fn rows_of<T: Real>(table: Table<'_, T>, rows: &[usize]) -> Matrix<T> {
    Matrix::from_fn(rows.len(), table.x.columns(), |i, j| table.x[(rows[i], j)])
}

/// Adds the error of each held-out row for every k, and drops the k that exceed the rank.
///
/// `shares` gives each row's index in the table, and its share of the weight.
fn add_errors<T: Real>(
    errors: &mut Vec<f64>,
    pca: &Pca<T>,
    held: Matrix<T>,
    shares: impl Iterator<Item = (usize, f64)>,
) -> Result<(), Error> {
    errors.truncate(pca.rank + 1);
    let (directions, z) =
        (pca.components.cast::<f64>(), pca.columns.standardized(held).cast::<f64>());
    let mut rest = directions.map(|u| u * u);
    let mut left = vec![1.0; z.columns()];
    for row in rest.iter_rows_mut() {
        add_multiple(&mut left, -1.0, row);
        row.copy_from_slice(&left);
    }
    let alone = ALONE.max(ROUNDING * T::EPSILON.to_f64());
    for (row, (index, share)) in z.iter_rows().zip(shares) {
        errors[0] += share * dot(row, row);
        let mut residuals = row.to_vec();
        for ((error, u), rest) in
            errors[1..].iter_mut().zip(directions.iter_rows()).zip(rest.iter_rows())
        {
            add_multiple(&mut residuals, -dot(row, u), u);
            let cells = residuals.iter().zip(rest).zip(row);
            let misses = cells.map(|((r, &rest), &z)| if rest > alone { r / rest } else { z });
            *error += share * misses.map(|miss| miss * miss).sum::<f64>();
        }
        if !is_finite(errors) {
            return Err(Error::OutputOverflow { row: index });
        }
    }
    Ok(())
}

/// The first k whose error is the least, as far as rounding tells.
fn first_least(errors: &[f64], epsilon: f64) -> usize {
    let least = errors.iter().copied().fold(f64::INFINITY, f64::min);
    let rounding = ROUNDING * epsilon * (least + epsilon * errors[0]);
    errors.iter().position(|&error| error <= least + rounding).unwrap_or(0)
}
