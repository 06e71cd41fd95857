//! A few components of a table that is large both ways, by Lanczos's iteration on C.
//!
//! The iteration itself is the eigensolver's. It needs only products with C, and each is two passes
//! over the table. On a flat spectrum it is slow, so it gives up once the plan expects a direct
//! solver to finish sooner, and that one takes over.
//!
//! Its answer has more digits than a covariance matrix would give. A product rounds at ε·λ₁ only for
//! rows that have a large part along the first components. Those rows come in the first few blocks,
//! which are nearly at right angles to the eigenvector of a small value, since they are a few of d
//! directions. For k pairs in blocks of b, that leaves a share of about √(bk)/d of the rounding.

use hotelling_eigen::{Lanczos, Settings};
use hotelling_matrix::{Interrupt, Matrix, Random, Real};

use super::deflation::{self, Deflated, Source};
use super::spectrum::ROUNDING;
use super::{Goal, Implicit, Spectrum};
use crate::progress::Observer;
use crate::tuned::outlook::Outlook;
use crate::tuned::plan::Budget;
use crate::{Convergence, Error, Solver, Step};

/// The leading pairs, or `None` if a direct solver should take over.
pub(crate) fn solve(
    c: &Implicit<'_>,
    goal: &Goal<'_>,
    budget: Budget,
    observer: Observer<'_, f64>,
) -> Result<Option<Spectrum>, Error> {
    let mut run = Run { c, goal, budget, observer, steps: 0, gave_up: false };
    let first =
        run.leading_pairs(&Deflated::nothing(c, Interrupt::NEVER), budget.settings.count)?;
    let spectrum =
        deflation::refine(first, (c, Source::Table), Interrupt::NEVER, |rest, count| {
            run.leading_pairs(rest, count)
        })?;
    if run.gave_up && budget.is_last_resort {
        let Convergence { iterations, residual, .. } = spectrum.convergence;
        return Err(Error::NotConverged { iterations, residual });
    }
    let is_final = spectrum.is_resolved || !spectrum.convergence.converged;
    Ok((is_final && !run.gave_up).then_some(spectrum))
}

/// The iterations of one fit: one, or one for each tier of the spectrum.
struct Run<'a> {
    c: &'a Implicit<'a>,
    goal: &'a Goal<'a>,
    budget: Budget,
    observer: Observer<'a, f64>,
    steps: usize,
    gave_up: bool,
}

impl Run<'_> {
    fn leading_pairs(&mut self, rest: &Deflated<'_>, count: usize) -> Result<Spectrum, Error> {
        let rounding = self.rounding();
        // `Settings` stops some way above the rounding, which `f32` has no digits to spare for.
        let epsilon = (rounding / (2.0 * ROUNDING)).max(f64::EPSILON);
        let settings = Settings { count, epsilon, noise: rest.noise(), ..self.budget.settings };
        let mut lanczos = Lanczos::new(self.c.order(), settings, Random::new(self.goal.seed))?;
        let (cap, mut outlook) = (self.steps + self.budget.max_steps, Outlook::default());
        loop {
            lanczos.step(&|block| rest.times(block))?;
            self.steps += 1;
            let (is_stopped, converged) = (self.report(rest, &lanczos, cap), lanczos.is_done());
            let values = lanczos.values();
            let (step, beyond) = ((&values[..], lanczos.residual()), self.beyond(rest, &values));
            let is_spent = self.steps == cap || outlook.is_hopeless(&self.budget, step, beyond);
            self.gave_up = is_spent && !converged && !is_stopped;
            if converged || is_stopped || self.gave_up {
                let convergence =
                    Convergence { converged, iterations: self.steps, residual: lanczos.residual() };
                let pairs = (values, lanczos.vectors());
                return Ok(Spectrum {
                    convergence,
                    ..Spectrum::squared(pairs, Solver::Krylov, rounding)
                });
            }
        }
    }

    /// The mean and the number of the eigenvalues that follow these `values`.
    fn beyond(&self, rest: &Deflated<'_>, values: &[f64]) -> (f64, f64) {
        let frame = self.goal.frame;
        let count = frame.limit.min(self.c.order()).saturating_sub(values.len()).max(1) as f64;
        let sum = frame.total_variance() - rest.variance() - values.iter().sum::<f64>();
        (sum / count, count)
    }

    /// The rounding of the small eigenvalues, as a share of λ₁. The basis itself is in `f64`.
    fn rounding(&self) -> f64 {
        let Settings { count, block, .. } = self.budget.settings;
        let share = 2.0 * Real::sqrt((block * count.max(block)) as f64) / self.c.order() as f64;
        (self.c.epsilon * share.min(1.0)).max(f64::EPSILON)
    }

    /// Shows the observer a step, and says whether it asked to stop.
    fn report(&mut self, rest: &Deflated<'_>, lanczos: &Lanczos<f64>, cap: usize) -> bool {
        let components = self.budget.shows_components.then(|| rest.followed_by(&lanczos.vectors()));
        let step = Step {
            iteration: self.steps,
            max_iterations: cap,
            objective: self
                .goal
                .frame
                .model_variance(rest.variance() + lanczos.values().iter().sum::<f64>()),
            residual: lanczos.residual(),
            tolerance: self.budget.settings.tolerance,
            components: components.as_ref().map(Matrix::view),
        };
        (self.observer)(&step).is_break()
    }
}
