//! The T² and SPE that new rows will have, told from the fitted ones.
//!
//! A model leans towards its own rows, so their statistics are too small. The cure is to hold each
//! of five blocks of consecutive rows out, and to judge it by a fit to the other four. Blocks, and
//! not scattered rows, since a row's neighbours in time are nearly copies of it.
//!
//! That costs five more fits. A large table whose rows are independent does without them: the
//! formulas of `limits/` tell how much larger a new row's statistics are than a fitted row's.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::sparse::with_sorted;
use hotelling_matrix::{AsMatrix, Matrix, MatrixView, Real, SparseView};
use hotelling_pca::support::{Fitted, PcaParts, Table, check_width, residuals_of_scored, widened};
use hotelling_pca::{Error, Model, Pca, PcaOptions};

use super::series::{Series, drifts};
use super::{Basis, Calibration};
use crate::Interpret;

pub(super) const FOLDS: usize = 5;
/// Fewer rows than this say nothing about the tails, and reach no 99% limit.
const FEWEST_ROWS: f64 = 20.0;
/// With more components than this share of the rows, a fit to four blocks is another model.
const MOST_COMPONENTS: f64 = 0.6;
/// A table of up to so many cells is always fitted again, which takes milliseconds.
const SMALL_TABLE: usize = 1 << 16;
/// One whose neighbours are alike is fitted again up to this md·min(m, d).
const MOST_WORK: f64 = 4e9;
/// Copying and scanning a cell costs as much as so many products, however narrow the table is.
const CHEAPEST_CELL: usize = 256;
/// The confidence at which the formulas' allowance for new rows is taken.
const USUAL_CONFIDENCE: f64 = 0.99;

/// Whether a model has enough rows for some to be held out. If not, the formulas of its
/// [`Baseline`](crate::Baseline) are all that can be known.
pub(crate) fn has_rows_to_hold_out<T: Real>(pca: &Pca<T>) -> bool {
    let rows = pca.sample().map_or(f64::INFINITY, |tally| tally.effective_rows);
    rows >= FEWEST_ROWS && pca.rank() as f64 <= MOST_COMPONENTS * rows
}

impl Calibration {
    /// The limits of a model, from the rows `x` and the `weights` that it was fitted to, in their
    /// order. They also serve a rotation of the model.
    ///
    /// It takes five more fits if the table is small or neighbouring rows are alike, and otherwise
    /// O(mdk) operations. If the rows give no limits, the [`basis`](Self::basis) says why.
    ///
    /// # Errors
    /// If the table has the wrong width, or a cell or a weight that a fit would refuse.
    pub fn of_fit<T: Real>(
        pca: &Pca<T>,
        x: &impl AsMatrix<T>,
        weights: Option<&[T]>,
    ) -> Result<Self, Error> {
        let of_table = |table: Table<'_, T>| {
            let (m, weight) =
                (table.x.rows(), |i: usize| table.weights.map_or(1.0, |w| w[i].to_f64()));
            let (places, weights) = ((0..m as u64).collect(), (0..m).map(weight).collect());
            let rows = FittedRows { pca, x: table.x, places, weights };
            let blocks =
                Vec::from_iter((0..FOLDS).map(|fold| fold * m / FOLDS..(fold + 1) * m / FOLDS));
            let without = |fold: usize| refit(pca, table, blocks[fold].clone());
            rows.calibration(can_refit(table.x.shape()).then_some((&blocks, &without)))
        };
        match weights {
            Some(weights) => Table::with_weights(x.as_matrix(), weights, of_table),
            None => of_table(Table::new(x.as_matrix())),
        }
    }

    /// The same for a sparse table, which is made dense only if it is small enough to fit again.
    ///
    /// # Errors
    /// Those of [`Model::transform_sparse`].
    pub fn of_sparse_fit<T: Real>(pca: &Pca<T>, x: &SparseView<'_, T>) -> Result<Self, Error> {
        let (m, d) = x.shape();
        if !has_rows_to_hold_out(pca) {
            return Ok(Self::without_limits(Basis::TooFewRows));
        }
        if m.saturating_mul(d) > SMALL_TABLE {
            let scores = pca.transform_sparse(x)?;
            let statistics = statistics(pca, &scores, || pca.squared_residuals_sparse(x))?;
            let series =
                Series { statistics, places: (0..m as u64).collect(), weights: vec![1.0; m] };
            if are_independent(pca, &series, &scores) {
                let surprises = with_sorted(*x, |x| surprises(pca, &series, x.entries()))?;
                return of_independent(pca, series, surprises);
            } else if !can_refit((m, d)) {
                return Ok(Self::without_limits(Basis::Dependent));
            }
        }
        Self::of_fit(pca, &x.to_matrix(), None)
    }
}

fn can_refit((m, d): (usize, usize)) -> bool {
    m as f64 * d as f64 * m.min(d).max(CHEAPEST_CELL) as f64 <= MOST_WORK
}

/// The rows of each block, and the fit without the block of a given index.
pub(super) type Folds<'a, T> = (&'a [Range<usize>], &'a dyn Fn(usize) -> Result<Pca<T>, Error>);

/// All of a model's rows or a sample of them, with their places in the table and positive weights.
pub(super) struct FittedRows<'a, T> {
    pub(super) pca: &'a Pca<T>,
    pub(super) x: MatrixView<'a, T>,
    pub(super) places: Vec<u64>,
    pub(super) weights: Vec<f64>,
}

impl<T: Real> FittedRows<'_, T> {
    pub(super) fn calibration(self, folds: Option<Folds<'_, T>>) -> Result<Calibration, Error> {
        let Self { pca, x, places, weights } = self;
        let (m, d) = x.shape();
        check_width(d, pca.columns().count())?;
        if !has_rows_to_hold_out(pca) || m < FOLDS {
            return Ok(Calibration::without_limits(Basis::TooFewRows));
        }
        let scores = pca.transform(&x)?;
        let statistics = statistics(pca, &scores, || residuals_of_scored(pca, x, &scores))?;
        let series = Series { statistics, places, weights };
        let cells = (0..m).flat_map(|i| (0..d).map(move |j| (i, j, x[(i, j)])));
        let surprises = surprises(pca, &series, cells);
        let is_small = m * d <= SMALL_TABLE && folds.is_some();
        if !is_small && are_independent(pca, &series, &scores) {
            return of_independent(pca, series, surprises);
        }
        let Some(folds) = folds else { return Ok(Calibration::without_limits(Basis::Dependent)) };
        if is_drifting(pca, x, &scores)? {
            return Ok(Calibration::without_limits(Basis::Drifting));
        }
        Ok(match held_out(pca, x, folds) {
            Ok(statistics) => {
                Calibration::of_series(Basis::HeldOut, &Series { statistics, ..series }, surprises)
            }
            Err(error @ Error::Matrix(_)) => return Err(error),
            // The whole table could be fitted, so four blocks lack the rows or the variance.
            Err(_) => Calibration::without_limits(Basis::TooFewRows),
        })
    }
}

/// T² of these `scores`, and SPE unless the model drops nothing but rounding.
fn statistics<T: Real>(
    pca: &Pca<T>,
    scores: &Matrix<T>,
    residuals: impl FnOnce() -> Result<Vec<T>, Error>,
) -> Result<[Vec<f64>; 2], Error> {
    let baseline = pca.baseline();
    let spe = if baseline.has_residual() { residuals()? } else { Vec::new() };
    Ok([widened(&baseline.t2(scores)?), widened(&spe)])
}

fn are_independent<T: Real>(pca: &Pca<T>, series: &Series, scores: &Matrix<T>) -> bool {
    let by_component = scores.transposed().to_matrix();
    let each_score = by_component.iter_rows().take(pca.rank()).map(widened);
    !each_score.chain([series.statistics[1].clone()]).any(|values| series.are_alike(values))
}

fn of_independent<T: Real>(
    pca: &Pca<T>,
    mut series: Series,
    surprises: f64,
) -> Result<Calibration, Error> {
    let (baseline, level) = (pca.baseline(), USUAL_CONFIDENCE);
    let limits = [
        baseline.t2_limit_for_new_rows(level)?.zip(baseline.t2_limit(level)?),
        baseline.q_limit_for_new_rows(level)?.zip(baseline.q_limit(level)?),
    ];
    for (values, limits) in series.statistics.iter_mut().zip(limits) {
        let factor = limits.map_or(1.0, |(new, fitted)| new / fitted);
        values.iter_mut().for_each(|value| *value = (*value * factor).min(f64::MAX));
    }
    Ok(Calibration::of_series(Basis::Fitted, &series, surprises))
}

/// Whether the parts of T², or those of SPE, drift.
fn is_drifting<T: Real>(
    pca: &Pca<T>,
    x: MatrixView<'_, T>,
    scores: &Matrix<T>,
) -> Result<bool, Error> {
    let baseline = pca.baseline();
    let whitened = baseline.whitened(scores.view())?;
    if drifts((0..pca.rank()).map(|i| whitened.column(i))) {
        return Ok(true);
    }
    if !baseline.has_residual() {
        return Ok(false);
    }
    let (residuals, scale) = (pca.inverse_transform(scores)? - x, &pca.columns().scale);
    let feature =
        |j: usize| residuals.iter_rows().map(|row| (row[j] / scale[j]).to_f64()).collect();
    Ok(drifts((0..x.columns()).map(feature)))
}

/// The statistics of each block under the fit to the others.
fn held_out<T: Real>(
    pca: &Pca<T>,
    x: MatrixView<'_, T>,
    (blocks, without): Folds<'_, T>,
) -> Result<[Vec<f64>; 2], Error> {
    // k components of m rows miss a new row by about m/(m − k − 1) times what the true ones do.
    let miss = |pca: &Pca<T>| {
        let rows = pca.sample().map_or(f64::MAX, |tally| tally.effective_rows);
        rows / (rows - pca.rank() as f64 - 1.0).max(1.0)
    };
    let ([mut t2, mut spe], has_residual) =
        (<[Vec<f64>; 2]>::default(), pca.baseline().has_residual());
    for (fold, rows) in blocks.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
        let (fit, block) = (without(fold)?, x.block(rows.clone(), 0..x.columns()));
        let shrunk = |value: T| value.to_f64() * (miss(pca) / miss(&fit)).min(1.0);
        let scores = fit.transform(&block)?;
        t2.extend(fit.baseline().t2(&scores)?.into_iter().map(shrunk));
        if has_residual {
            spe.extend(residuals_of_scored(&fit, block, &scores)?.into_iter().map(shrunk));
        }
    }
    Ok([t2, spe])
}

/// The options that give a model like this one.
pub(super) fn options_of<T: Real>(pca: &Pca<T>) -> PcaOptions {
    let preprocessing = pca.columns().preprocessing;
    let options = Pca::options().components(pca.rank().max(1)).ddof(preprocessing.ddof);
    options.center(preprocessing.center).standardize(preprocessing.standardize)
}

fn refit<T: Real>(pca: &Pca<T>, table: Table<'_, T>, out: Range<usize>) -> Result<Pca<T>, Error> {
    let (m, row) = (table.x.rows() - out.len(), |i| if i < out.start { i } else { i + out.len() });
    let rest = Matrix::from_fn(m, table.x.columns(), |i, j| table.x[(row(i), j)]);
    match table.weights {
        Some(all) => {
            options_of(pca).fit_weighted(&rest, &Vec::from_iter((0..m).map(|i| all[row(i)])))
        }
        None => options_of(pca).fit(&rest),
    }
}

/// The share of new rows that will move a column which the model has as constant.
///
/// That is about the share of fitted rows which are alone in moving some column (Good 1953). Such a
/// row's cell holds all of its column's sum of squares, but for what it adds to the mean.
fn surprises<T: Real>(
    pca: &Pca<T>,
    series: &Series,
    cells: impl Iterator<Item = (usize, usize, T)>,
) -> f64 {
    const NEARLY: f64 = 0.9999;
    let (columns, weights) = (pca.columns(), &series.weights);
    let Some(tally) = pca.sample().filter(|_| !columns.constant().is_empty()) else { return 0.0 };
    let (divisor, mut is_alone) =
        (tally.weight - columns.preprocessing.ddof as f64, vec![false; weights.len()]);
    cells.filter(|&(_, j, _)| columns.deviations[j] > T::ZERO).for_each(|(i, j, cell)| {
        let z = ((cell - columns.mean[j]) / columns.scale[j] / columns.deviations[j]).to_f64();
        is_alone[i] |= weights[i] * z * z >= NEARLY * divisor * (1.0 - weights[i] / tally.weight);
    });
    let alone: f64 =
        weights.iter().zip(is_alone).map(|(w, is_alone)| w * f64::from(is_alone)).sum();
    alone / weights.iter().sum::<f64>()
}
