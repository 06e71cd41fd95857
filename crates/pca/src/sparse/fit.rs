//! The driver of sparse PCA: check the options, start from PCA, alternate, and refit.

use alloc::vec::Vec;

use hotelling_matrix::{Matrix, MatrixView, Real, memory};

use super::alternate::Problem;
use super::covariance::Covariance;
use super::options::Sparsity;
use super::{SparseOptions, SparsePca, SparseSolver, refit};
use crate::fit::with_constant_columns;
use crate::frame::Frame;
use crate::options::{SharedOptions, Stopping, require};
use crate::progress::Observer;
use crate::table::Table;
use crate::{Convergence, Error, Moments, Pca, PcaOptions};

const DEFAULT_STOPPING: Stopping = Stopping::by_default(20_000, 1e-8);

/// A table with this many columns for each row is wide enough for soft thresholding.
const WIDE: usize = 4;

/// With penalties, the ridge only has to make the answer unique.
const SLIGHT_RIDGE: f64 = 1e-6;

impl SparseOptions {
    pub(super) fn fit_rows<T: Real>(
        &self,
        x: MatrixView<'_, T>,
        observer: Observer<'_, T>,
    ) -> Result<SparsePca<T>, Error> {
        let ((m, d), table) = (x.shape(), Table::new(x));
        let start = self.start(self.shared.preprocessing.component_limit(m, d)?)?;
        let thresholds = match self.solver {
            SparseSolver::Auto => self.ridge.is_none() && d > m.saturating_mul(WIDE),
            solver => solver == SparseSolver::SoftThreshold,
        };
        if thresholds && d > m {
            let frame = table.frame(self.shared.preprocessing)?;
            memory::check::<f64>([m, d, 2])?;
            let covariance = table.with_varying(&frame, Covariance::of_rows);
            return self.solve(start.fit(&x)?, &frame, covariance, thresholds, observer);
        }
        let moments = Moments::of(table)?;
        let pca = match (d <= m).then(|| start.fit_moments(&moments)).transpose()? {
            Some(pca) if !pca.needs_second_pass => pca,
            _ => start.fit(&x)?,
        };
        self.solve_moments(pca, &moments, thresholds, observer)
    }

    pub(super) fn fit_matrix<T: Real>(
        &self,
        covariance: MatrixView<'_, T>,
        observer: Observer<'_, T>,
    ) -> Result<SparsePca<T>, Error> {
        let moments = Moments::of_covariance(covariance)?;
        let pca = self.start(covariance.rows())?.fit_covariance(&covariance)?;
        self.solve_moments(pca, &moments, self.solver == SparseSolver::SoftThreshold, observer)
    }

    /// The number of components, if the options decide it.
    fn requested(&self) -> Option<usize> {
        self.shared.components.or(Some(self.listed()).filter(|&length| length > 1))
    }

    fn listed(&self) -> usize {
        match &self.sparsity {
            Some(Sparsity::Penalties(penalties)) => penalties.len(),
            Some(Sparsity::Counts(counts)) => counts.len(),
            None => 1,
        }
    }

    /// Checks the options, and gives those of the PCA to start from.
    fn start(&self, limit: usize) -> Result<PcaOptions, Error> {
        let is_penalty = |value: &f64| (0.0..f64::INFINITY).contains(value);
        self.shared.stopping(DEFAULT_STOPPING)?;
        let k = SharedOptions { components: self.requested(), ..self.shared }.count(limit)?;
        require(
            [1, k].contains(&self.listed()),
            "the list of penalties or of non-zero counts",
            "one value for all components, or one for each",
        )?;
        require(self.ridge.iter().all(is_penalty), "the ridge", "finite and at least 0")?;
        match &self.sparsity {
            Some(Sparsity::Penalties(penalties)) => {
                require(penalties.iter().all(is_penalty), "each penalty", "finite and at least 0")?;
            }
            Some(Sparsity::Counts(counts)) => {
                require(!counts.contains(&0), "each number of non-zeros", "at least 1")?;
            }
            None => {}
        }
        Ok(PcaOptions::sharing(self.shared, k))
    }

    /// A value for each of `k` components, in the solvers' units, unless they ask for no zeros.
    fn sparsity_in(&self, frame: &Frame, k: usize) -> Option<Sparsity> {
        let d = frame.varying.len();
        let root = Sparsity::Counts(Vec::from([(d - 1).isqrt() + 1]));
        match self.sparsity.as_ref().unwrap_or(&root) {
            Sparsity::Penalties(penalties) => penalties.iter().any(|&l1| l1 > 0.0).then(|| {
                let each = penalties.iter().cycle().take(k);
                Sparsity::Penalties(each.map(|&l1| solver_variance(frame, l1)).collect())
            }),
            Sparsity::Counts(counts) => counts.iter().any(|&count| count < d).then(|| {
                Sparsity::Counts(counts.iter().cycle().take(k).map(|&count| count.min(d)).collect())
            }),
        }
    }

    fn solve_moments<T: Real>(
        &self,
        pca: Pca<T>,
        moments: &Moments,
        thresholds: bool,
        observer: Observer<'_, T>,
    ) -> Result<SparsePca<T>, Error> {
        let frame = moments.frame::<T>(self.shared.preprocessing)?;
        let covariance = Covariance::Matrix(moments.in_frame(&frame, &frame.varying)?);
        self.solve(pca, &frame, covariance, thresholds, observer)
    }

    fn solve<T: Real>(
        &self,
        pca: Pca<T>,
        frame: &Frame,
        covariance: Covariance,
        thresholds: bool,
        observer: Observer<'_, T>,
    ) -> Result<SparsePca<T>, Error> {
        let k = self.requested().unwrap_or(pca.rank.max(1));
        if k > pca.rank {
            return Err(Error::Rank { rank: pca.rank, requested: k });
        }
        let Some(sparsity) = self.sparsity_in(frame, k) else { return Ok(SparsePca::of(pca, k)) };
        let varying = &frame.varying;
        let start =
            Matrix::from_fn(k, varying.len(), |i, j| pca.components[(i, varying[j])].to_f64());
        let eigenvalue = |i: usize| solver_variance(frame, pca.spectrum[i].to_f64());
        let share = if matches!(sparsity, Sparsity::Counts(_)) { 1.0 } else { SLIGHT_RIDGE };
        let ridge = self.ridge.map_or(share * eigenvalue(k - 1), |r| solver_variance(frame, r));
        // A ridge that rounding cannot tell from infinity is soft thresholding.
        let ridge = (!thresholds && ridge * f64::EPSILON < eigenvalue(0)).then_some(ridge);

        let mut monitor = self.shared.stopping(DEFAULT_STOPPING)?.monitor(observer);
        let problem = Problem { covariance: &covariance, frame, ridge, largest: eigenvalue(0) };
        let found = match &sparsity {
            Sparsity::Penalties(penalties) => {
                let loadings = problem.with_penalties(start, penalties, &mut monitor)?;
                refit::as_they_are::<T>(covariance, &loadings)
            }
            Sparsity::Counts(counts) => {
                let supports = problem.with_counts(start, counts, &mut monitor)?;
                refit::on_supports::<T>(&covariance, &supports, counts)?
            }
        };
        Ok(SparsePca::of(pca, k).with(&found, frame, monitor.finish()?))
    }
}

/// The inverse of [`Frame::model_variance`].
fn solver_variance(frame: &Frame, variance: f64) -> f64 {
    (variance / frame.deviation_unit / frame.deviation_unit).min(f64::MAX)
}

impl<T: Real> SparsePca<T> {
    /// The first `k` components of a PCA, as they are.
    fn of(pca: Pca<T>, k: usize) -> Self {
        let components = pca.components.select_rows(&Vec::from_iter(0..k));
        Self {
            rows: pca.rows(),
            columns: pca.columns,
            decoder: components.clone(),
            components,
            variances: pca.spectrum[..k].to_vec(),
            total_variance: pca.total_variance,
            convergence: Convergence::DIRECT,
        }
    }

    fn with(self, found: &refit::Components, frame: &Frame, convergence: Convergence) -> Self {
        let [components, decoder] = [found.loadings.clone(), found.decoder()]
            .map(|rows| with_constant_columns(rows, frame, found.variances.len()).cast());
        let variances = found.variances.iter().map(|&v| T::from_f64(frame.model_variance(v)));
        Self { components, decoder, variances: variances.collect(), convergence, ..self }
    }
}
