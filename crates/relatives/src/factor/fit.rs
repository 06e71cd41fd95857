//! The driver of factor analysis: find the correlations, search from several starts, and assemble.

use alloc::vec::Vec;
use core::f64::consts::TAU;
use core::ops::ControlFlow;

use hotelling_eigen::orient;
use hotelling_matrix::vector::dot;
use hotelling_matrix::{Matrix, Real, memory};
use hotelling_pca::support::{Columns, MomentsParts, Monitor, Observer, Preprocessing, Stopping};
use hotelling_pca::{Convergence, Error, Moments};

use super::likelihood::Profile;
use super::{FactorAnalysis, FactorOptions, Factors, scoring, starts};

const DEFAULT_STOPPING: Stopping = Stopping::by_default(1000, 1e-7);

/// Misfits that differ by less belong to the same peak.
const TIE: f64 = 1e-7;

/// The d × d matrices that a step holds at once.
const SQUARES_HELD: usize = 8;

/// The most factors that d features identify: the model must not have more unknowns than their
/// covariance matrix has entries, so (d − k)² ≥ d + k (Ledermann 1937).
fn most_factors(d: usize) -> usize {
    (1..d).take_while(|&k| (d - k).saturating_mul(d - k) >= d + k).count()
}

pub(super) fn fit<T: Real>(
    &FactorOptions { shared, allows_unidentified }: &FactorOptions,
    moments: &Moments,
    rows: Option<u64>,
    observer: Observer<'_, T>,
) -> Result<FactorAnalysis<T>, Error> {
    let (stopping, d) = (shared.stopping(DEFAULT_STOPPING)?, moments.columns());
    let frame = moments.frame::<T>(shared.preprocessing)?;
    let most = if allows_unidentified { d - 1 } else { most_factors(d) };
    let k = shared.count(frame.limit.min(most).max(1));
    let k = match (shared.components.unwrap_or(1), most) {
        (requested, limit) if requested > limit => Err(Error::Unidentified { requested, limit }),
        _ => k,
    }?;
    let columns = Columns::<T>::of(&frame);
    if let Some(&column) = columns.constant().first() {
        return Err(Error::ConstantColumn { column });
    }
    memory::check::<f64>([d, d, SQUARES_HELD])?;
    let standardized = Preprocessing { standardize: true, ..shared.preprocessing };
    let c = moments.in_frame(&moments.frame::<f64>(standardized)?, &frame.varying)?;

    let (usual, problem) = (starts::from_regressions(&c, k), Problem { c, k, columns, rows });
    let mut monitor = stopping.monitor(observer);
    let first = problem.search(usual.clone(), &mut monitor)?;
    let is_clear = first.1.is_clear();
    let further = starts::from_features(&usual).take_while(|_| !is_clear);
    let starts = [starts::from_pca(d)].into_iter().chain(further);
    let best =
        monitor.best_of(first, TIE, starts, |start, monitor| problem.search(start, monitor))?;
    problem.assemble(&best, monitor.finish()?)
}

/// A correlation matrix, and what a model of it needs to know of the table.
struct Problem<T> {
    c: Matrix<f64>,
    k: usize,
    columns: Columns<T>,
    rows: Option<u64>,
}

impl<T: Real> Problem<T> {
    /// The misfit and the profile at which the search from `start` ends.
    fn search(
        &self,
        start: Vec<f64>,
        monitor: &mut Monitor<'_, T>,
    ) -> Result<(f64, Profile), Error> {
        let mut profile = Profile::at(start, &self.c, self.k)?;
        loop {
            let step = scoring::step(&mut profile, &self.c, self.k, monitor.iterations())?;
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
        -0.5 * (self.c.rows() as f64 * Real::ln(TAU) + profile.misfit) - of_units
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
