//! The bootstrap of a fit, and the moments of inputs that are not whole rows.

use std::ops::ControlFlow;

use hotelling::{Bootstrap, Matrix, Moments, Real, RotationMethod};
use hotelling_interpret::{Intervals, Refit};
use hotelling_io::Batch;

use super::Job;
use crate::error::Result;
use crate::observer::{Progress, Stage};
use crate::settings::MissingRule;

impl Job<'_> {
    /// Whether each correlation comes from the rows that have both cells.
    pub fn is_pairwise(&self) -> bool {
        self.settings.table.missing == Some(MissingRule::Pairwise)
    }

    /// The moments of these rows, pairwise if that was asked for.
    pub fn moments<T: Real>(&self, rows: &Batch<T>) -> Result<Moments> {
        let mut moments = Moments::new(self.input.naming.features.len());
        let moments = match self.is_pairwise() {
            true => Moments::pairwise(&rows.view(), rows.weights()),
            false => crate::input::push(&mut moments, rows, None).and(Ok(moments)),
        };
        moments.map_err(|error| self.input.naming.explain_in(rows, error))
    }

    /// Those of a covariance matrix, if the number of its rows was given.
    pub fn moments_of_matrix<T: Real>(&self, c: &Matrix<T>) -> Result<Option<Moments>> {
        let moments = self.settings.rows.map(|rows| Moments::from_covariance(c, rows));
        moments.transpose().map_err(|error| self.input.explain_covariance(c, error))
    }

    /// The intervals of an unrotated model of these rows, if any were asked for.
    pub fn intervals<T: Real>(
        &self,
        model: &impl Refit<T>,
        rotation: Option<RotationMethod>,
        rows: &Batch<T>,
    ) -> Result<Option<Intervals>> {
        let Some(all) = self.settings.bootstrap else { return Ok(None) };
        let (stage, bootstrap) = (Stage(self.input.observer), Bootstrap::new(all));
        let observer = |done| {
            stage.show(Progress::Resamples { done, all });
            ControlFlow::Continue(())
        };
        let bootstrap = bootstrap.seed(self.settings.seed).rotation(rotation);
        let intervals = bootstrap.intervals_observed(model, &rows.view(), rows.weights(), observer);
        intervals.map(Some).map_err(|error| self.input.naming.explain_in(rows, error))
    }
}
