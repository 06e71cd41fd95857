//! The driver of PCA: make a plan from the table's shape, and follow it.
//!
//! A few components of a large table come from an iteration. Otherwise, or if that gives up, the
//! smaller of the covariance and the Gram matrix is decomposed. All three are fast because they
//! square the data, and for the same reason they lose every variance under ε·λ₁. So the automatic
//! solver looks at the smallest variance that it is to keep, and if that is too near the limit,
//! refines its answer.

use alloc::boxed::Box;

use hotelling_matrix::{Matrix, Real, SparseView};

use super::{Keep, Pca, PcaOptions, SecondPass};
use crate::frame::Frame;
use crate::progress::Observer;
use crate::solvers::{Goal, Implicit, Spectrum, probe};
use crate::solvers::{covariance, gram, krylov, randomized, sparse, svd};
use crate::table::Table;
use crate::tuned::plan::{Direct, Iteration, Plan};
use crate::{Error, Moments, Solver, Step, sparse_table};

impl PcaOptions {
    pub(crate) fn fit_table<T: Real>(
        &self,
        table: Table<'_, T>,
        observer: Observer<'_, T>,
    ) -> Result<Pca<T>, Error> {
        let ((m, d), epsilon) = (table.x.shape(), T::EPSILON.to_f64());
        self.keep.check(self.shared.preprocessing.component_limit(m, d)?)?;
        let plan = Plan::dense(self.solver, (m, d), self.few(d), epsilon);
        // The moments give the means and scales too, and save the passes that would find them.
        if plan.iteration.is_none() && plan.direct == Direct::Covariance {
            return self.fit_by_moments(table, plan);
        }
        let frame = table.frame(self.shared.preprocessing)?;
        let goal = self.goal(&frame)?;
        let spectrum = table.with_varying(&frame, |z| {
            let (z, rows) = (z.operand(), z.count);
            // Without the constant columns, an iteration may have less room or less to gain.
            let iteration =
                Plan::dense(self.solver, z.shape(), self.few(z.shape().1), epsilon).iteration;
            let found = iterate(iteration, &Implicit::of_table(z, rows, &frame), &goal, observer)?;
            match (found, plan.direct) {
                (None, Direct::Gram) if plan.refines => {
                    gram::refine(gram::solve(z, rows, &goal)?, z, rows, &goal).map(Some)
                }
                (None, Direct::Gram) => gram::solve(z, rows, &goal).map(Some),
                (None, Direct::Svd) => svd::solve(z, rows, &goal).map(Some),
                (found, _) => Ok(found),
            }
        })?;
        match spectrum {
            Some(spectrum) => Pca::assemble(self, &frame, spectrum, epsilon),
            None => self.fit_by_moments(table, plan),
        }
    }

    /// The covariance solver, and a second pass over the rows if the matrix lacks the digits.
    fn fit_by_moments<T: Real>(&self, table: Table<'_, T>, plan: Plan) -> Result<Pca<T>, Error> {
        let moments = Moments::of(table)?;
        let options =
            self.clone().solver(if plan.refines { Solver::Auto } else { Solver::Covariance });
        let (frame, spectrum) = options.solve_moments::<T>(&moments, |_| Ok(()))?;
        if spectrum.is_resolved || !plan.refines {
            return Pca::assemble(self, &frame, spectrum, moments.epsilon);
        }
        let mut second_pass = SecondPass::new(self, &moments)?;
        second_pass.push_table(table)?;
        second_pass.finish()
    }

    /// The covariance solver without the rows. `check` may refuse the eigenvalues that it first finds.
    pub(super) fn solve_moments<T: Real>(
        &self,
        moments: &Moments,
        check: fn(&[f64]) -> Result<(), Error>,
    ) -> Result<(Frame, Spectrum), Error> {
        if !matches!(self.solver, Solver::Auto | Solver::Covariance) {
            let requirement =
                "the automatic or the covariance solver when the rows are not at hand";
            return Err(Error::InvalidOption { name: "the solver", requirement });
        }
        let frame = moments.frame::<T>(self.shared.preprocessing)?;
        let goal = self.goal(&frame)?;
        let mut spectrum = covariance::solve(moments, &goal)?;
        check(&spectrum.values)?;
        if self.solver == Solver::Auto {
            spectrum = covariance::refine(spectrum, moments, &goal)?;
        }
        drop(goal);
        Ok((frame, spectrum))
    }

    /// The same plan for a sparse table, which holds no entry twice.
    pub(super) fn fit_sparse_table<T: Real>(
        &self,
        x: SparseView<'_, T>,
        observer: Observer<'_, T>,
    ) -> Result<Pca<T>, Error> {
        self.keep.check(self.shared.preprocessing.component_limit(x.rows(), x.columns())?)?;
        let frame = sparse_table::frame(x, self.shared.preprocessing)?;
        let (z, goal) = (sparse_table::standardized(x, &frame), self.goal(&frame)?);
        let plan = Plan::sparse(
            self.solver,
            z.shape(),
            self.few(z.shape().1),
            T::EPSILON.to_f64(),
            z.cost(),
        );
        let spectrum =
            match iterate(plan.iteration, &sparse::implicit(&z, &frame), &goal, observer)? {
                Some(spectrum) => spectrum,
                None => sparse::solve(&z, &goal, plan)?,
            };
        Pca::assemble(self, &frame, spectrum, T::EPSILON.to_f64())
    }

    /// The number of pairs to find among `width` columns, if a number was asked for.
    fn few(&self, width: usize) -> Option<usize> {
        if let Keep::Components(count) = self.keep { Some(count.min(width)) } else { None }
    }

    pub(super) fn goal<'a>(&self, frame: &'a Frame) -> Result<Goal<'a>, Error> {
        let wanted = self.wanted(frame)?;
        let rule = Box::new(move |values: &[f64]| wanted.count(values));
        Ok(Goal { frame, fixed: wanted.fixed(), rule, seed: self.shared.seed })
    }
}

/// The answer of the plan's iteration, if it has one and that does not give up.
fn iterate<T: Real>(
    iteration: Option<Iteration>,
    q: &Implicit<'_>,
    goal: &Goal<'_>,
    observer: Observer<'_, T>,
) -> Result<Option<Spectrum>, Error> {
    // The iterations work in `f64`, and the observer sees `T`s.
    let mut observer =
        |&Step { iteration, max_iterations, objective, residual, tolerance, components }: &Step<
            '_,
            f64,
        >| {
            let rounded = components.map(|rows| rows.to_matrix().cast::<T>());
            let components = rounded.as_ref().map(Matrix::view);
            observer(&Step {
                iteration,
                max_iterations,
                objective,
                residual,
                tolerance,
                components,
            })
        };
    let found = match iteration {
        Some(Iteration::Krylov(budget)) => krylov::solve(q, goal, budget, &mut observer)?,
        Some(Iteration::Randomized) => randomized::solve(q, goal, &mut observer)?,
        None => None,
    };
    let Some(spectrum) = found else { return Ok(None) };
    // The limits of Q need a sketch of the eigenvalues that the iteration left out.
    let unresolved =
        probe(&*q.times, (&spectrum.values, &spectrum.vectors), goal.frame, goal.seed)?;
    Ok(Some(Spectrum { unresolved, ..spectrum }))
}
