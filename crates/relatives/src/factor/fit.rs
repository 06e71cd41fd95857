//! The driver of factor analysis: find the correlations, search from several starts, and assemble.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::f64::consts::TAU;
use core::ops::ControlFlow;

use hotelling_eigen::orient;
use hotelling_matrix::block::matrix_of_rows;
use hotelling_matrix::vector::dot;
use hotelling_matrix::{Cholesky, Matrix, MatrixView, Real, memory};
use hotelling_pca::support::{
    Columns, Frame, MomentsParts, Monitor, Observer, Preprocessing, Stopping, Table,
};
use hotelling_pca::{Convergence, Error, Moments};

use super::likelihood::Profile;
use super::scoring::{self, Misfit, OfMatrix};
use super::tuned::OfRows;
use super::{FactorAnalysis, FactorOptions, Factors, starts};

const DEFAULT_STOPPING: Stopping = Stopping::by_default(1000, 1e-7);

/// Misfits that differ by less belong to the same peak.
const TIE: f64 = 1e-7;

/// The d × d matrices that a step holds at once.
const SQUARES_HELD: usize = 8;

/// The same for matrices of the size of a wide table.
const TABLES_HELD: usize = 4;

/// Beyond so many features, C is held as rows: those of the table if they are fewer than the
/// features, and otherwise those of its Cholesky factor.
const MANY_FOR_WIDE: usize = 100;
const MANY_FOR_TALL: usize = 256;

/// The most factors that d features identify: the model must not have more unknowns than their
/// covariance matrix has entries, so (d − k)² ≥ d + k (Ledermann 1937).
pub(super) fn most_factors(d: usize) -> usize {
    (1..d).take_while(|&k| (d - k).saturating_mul(d - k) >= d + k).count()
}

fn is_wide((m, d): (usize, usize)) -> bool {
    d >= m && d > MANY_FOR_WIDE
}

pub(super) fn fit_rows<T: Real>(
    options: &FactorOptions,
    x: MatrixView<'_, T>,
    observer: Observer<'_, T>,
) -> Result<FactorAnalysis<T>, Error> {
    let (table, (m, d)) = (Table::new(x), x.shape());
    if !is_wide((m, d)) {
        return fit_moments(options, &Moments::of(table)?, Some(m as u64), observer);
    }
    let frame = table.frame(options.shared.preprocessing)?;
    let problem = Problem::new(options, &frame, Some(m as u64))?;
    memory::check::<f64>([m, d, TABLES_HELD])?;
    let factors = Vec::from_iter(frame.factors.iter().zip(&frame.spreads).map(|(f, s)| f / s));
    let standardized = |i: usize| {
        let cells = x.row(i).into_iter().zip(frame.mean.iter().zip(&factors));
        cells.map(|(cell, (mean, factor))| (cell.to_f64() - mean) * factor)
    };
    let z = matrix_of_rows((0..m).map(standardized), d);
    let usual = starts::from_regressions(None, problem.k, d);
    problem.solve(&mut OfRows::new(z, problem.k), usual, observer)
}

pub(super) fn fit_moments<T: Real>(
    options: &FactorOptions,
    moments: &Moments,
    rows: Option<u64>,
    observer: Observer<'_, T>,
) -> Result<FactorAnalysis<T>, Error> {
    let (frame, d) = (moments.frame::<T>(options.shared.preprocessing)?, moments.columns());
    let problem = Problem::new(options, &frame, rows)?;
    memory::check::<f64>([d, d, SQUARES_HELD])?;
    let standardized = Preprocessing { standardize: true, ..options.shared.preprocessing };
    let c = moments.in_frame(&moments.frame::<f64>(standardized)?, &frame.varying)?;
    let (cholesky, k) = (Cholesky::new(&c).ok(), problem.k);
    let usual = options.start.clone();
    let usual = usual.unwrap_or_else(|| starts::from_regressions(cholesky.as_ref(), k, d));
    let mut misfit: Box<dyn Misfit> = match cholesky.filter(|_| d > MANY_FOR_TALL) {
        Some(cholesky) => Box::new(OfRows::new(cholesky.l().transposed().to_matrix(), k)),
        None => Box::new(OfMatrix { c, k }),
    };
    problem.solve(&mut *misfit, usual, observer)
}

/// What a model needs to know of the table, besides its correlations.
struct Problem<T> {
    k: usize,
    columns: Columns<T>,
    rows: Option<u64>,
    stopping: Stopping,
    /// Whether the first start is to be the only one.
    has_start: bool,
}

impl<T: Real> Problem<T> {
    fn new(options: &FactorOptions, frame: &Frame, rows: Option<u64>) -> Result<Self, Error> {
        let (&FactorOptions { shared, allows_unidentified, .. }, d) = (options, frame.mean.len());
        let (stopping, columns) = (shared.stopping(DEFAULT_STOPPING)?, Columns::of(frame));
        let requested = shared.components.unwrap_or(1);
        let limit = if allows_unidentified { d - 1 } else { most_factors(d) };
        if requested > limit {
            return Err(Error::Unidentified { requested, limit });
        }
        let k = shared.count(frame.limit.min(limit).max(1))?;
        match columns.constant().first() {
            Some(&column) => Err(Error::ConstantColumn { column }),
            None => Ok(Self { k, columns, rows, stopping, has_start: options.start.is_some() }),
        }
    }

    /// The best model that is found from the `usual` start and from others.
    fn solve(
        &self,
        misfit: &mut dyn Misfit,
        usual: Vec<f64>,
        observer: Observer<'_, T>,
    ) -> Result<FactorAnalysis<T>, Error> {
        let mut monitor = self.stopping.monitor(observer);
        let first = self.search(misfit, usual.clone(), &mut monitor)?;
        let is_clear = first.1.is_clear();
        let further = starts::from_features(&usual).take_while(|_| !is_clear);
        // Equal uniquenesses also begin at the principal components.
        let is_other = !is_clear || usual.iter().any(|&theta| theta != usual[0]);
        let second = is_other.then(|| starts::from_pca(usual.len()));
        let starts = second.into_iter().chain(further).filter(|_| !self.has_start);
        let search = |start, monitor: &mut Monitor<'_, T>| self.search(misfit, start, monitor);
        let best = monitor.best_of(first, TIE, starts, search)?;
        self.assemble(&best, monitor.finish()?)
    }

    /// The misfit and the profile at which the search from `start` ends.
    fn search(
        &self,
        misfit: &mut dyn Misfit,
        start: Vec<f64>,
        monitor: &mut Monitor<'_, T>,
    ) -> Result<(f64, Profile), Error> {
        let mut profile = misfit.profile(start)?;
        loop {
            let step = scoring::step(&mut profile, misfit, monitor.iterations())?;
            let (ControlFlow::Continue(residual) | ControlFlow::Break(residual)) = step;
            let (objective, loadings) = (self.per_row(&profile), profile.loadings().cast());
            // A step that has failed would fail again.
            if monitor.step(objective, residual, Some(loadings.view())).is_break()
                || step.is_break()
            {
                return Ok((profile.misfit, profile));
            }
        }
    }

    /// The mean log-likelihood of a row, in the model's units.
    fn per_row(&self, profile: &Profile) -> f64 {
        let deviations = self.columns.deviations.iter().map(|deviation| deviation.to_f64());
        let of_units: f64 = deviations.map(Real::ln).sum();
        -0.5 * (self.columns.count() as f64 * Real::ln(TAU) + profile.misfit) - of_units
    }

    fn assemble(
        &self,
        profile: &Profile,
        convergence: Convergence,
    ) -> Result<FactorAnalysis<T>, Error> {
        let (w, mut order) = (profile.loadings(), Vec::from_iter(0..self.k));
        order.sort_by(|&i, &j| dot(w.row(j), w.row(j)).total_cmp(&dot(w.row(i), w.row(i))));
        let mut loadings = w.select_rows(&order).cast();
        orient(&mut loadings);
        let uniquenesses = profile.uniquenesses().map(|psi| T::from_f64(psi.min(1.0))).collect();
        let factors = Factors::new(loadings, Matrix::identity(self.k), uniquenesses);
        Ok(FactorAnalysis {
            columns: self.columns.clone(),
            rows: self.rows,
            maps: factors.maps(&self.columns.deviations)?,
            factors,
            log_likelihood: self.rows.map(|rows| rows as f64 * self.per_row(profile)),
            convergence,
        })
    }
}

#[cfg(test)]
mod tests {
    use hotelling_matrix::Random;
    use hotelling_testkit::{assert_close, assert_near, distance};

    use super::*;

    fn table((m, d): (usize, usize), factors: usize) -> Matrix<f64> {
        let mut random = Random::new(factors as u64);
        let common = random.normal_matrix::<f64>(m, factors) * random.normal_matrix(factors, d);
        Matrix::from_fn(m, d, |i, j| {
            3.0 + common[(i, j)] + (1 + j % 3) as f64 * random.normal::<f64>()
        })
    }

    /// With too few factors, and with a column that is repeated.
    #[test]
    fn a_wide_table_has_the_optimum_of_its_correlation_matrix() {
        let plain = table((12, 101), 2);
        let repeated = Matrix::from_fn(12, 101, |i, j| plain[(i, j.max(1))]);
        for (x, k) in [(plain, 1), (repeated, 2)] {
            assert!(is_wide(x.shape()));
            let options = FactorAnalysis::options().components(k);
            let wide = options.fit(&x).unwrap();
            let moments = Moments::of(Table::new(x.view())).unwrap();
            let square = options.fit_covariance(&moments.covariance(0).unwrap()).unwrap();
            assert!(wide.convergence().converged && square.convergence().converged);
            assert_near(wide.uniquenesses(), square.uniquenesses(), 1e-6);
            assert!(distance(&wide.loadings(), &square.loadings()) < 1e-5);
            let sum = wide.log_likelihoods(&x).unwrap().iter().sum();
            assert_close(&[wide.log_likelihood().unwrap()], &[sum], 1e-9);
        }
    }

    #[test]
    fn an_exact_model_of_many_features_is_recovered() {
        let d = MANY_FOR_TALL + 1;
        let l = Random::new(1).normal_matrix::<f64>(2, d);
        let psi = Vec::from_iter((0..d).map(|j| 0.1 + (j % 7) as f64));
        let sigma = l.transposed() * &l + Matrix::from_diagonal(&psi);
        let model = FactorAnalysis::options().components(2).fit_covariance(&sigma).unwrap();
        let expected = Vec::from_iter((0..d).map(|j| psi[j] / sigma[(j, j)]));
        assert_close(model.uniquenesses(), &expected, 1e-7);
    }
}
