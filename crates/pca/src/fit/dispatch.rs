//! Handing a table to a solver: make a plan from its shape, and follow it.
//!
//! A small table goes to `pca.rs`. A few components of a large one come from an iteration.
//! Otherwise, or if that gives up, the smaller of the covariance and the Gram matrix is decomposed.
//! All these are fast because they square the data, and for the same reason they lose every variance
//! under ε·λ₁. So the automatic solver looks at the smallest variance that it is to keep, and if
//! that is too near the limit, refines its answer.

use alloc::vec::Vec;

use hotelling_matrix::{Interrupt, Matrix, Real, SparseView};

use super::{PcaOptions, SecondPass};
use crate::crossovers::PLAIN_PCA_CELLS;
use crate::frame::Frame;
use crate::pca::principal_components;
use crate::progress::Watch;
use crate::solvers::{Goal, Implicit, Spectrum, Window, probe, remeasure};
use crate::solvers::{covariance, gram, krylov, randomized, sparse, svd};
use crate::table::Table;
use crate::tuned::plan::{Budget, Direct, Iteration, Plan, is_pass_cheap};
use crate::{Error, Keep, Moments, Pca, Solver, Step, sparse_table};

impl PcaOptions {
    pub(super) fn fit_table<T: Real>(
        &self,
        table: Table<'_, T>,
        watch: &Watch<'_, T>,
    ) -> Result<Pca<T>, Error> {
        let ((m, d), epsilon) = (table.x.shape(), T::EPSILON.to_f64());
        self.keep.check(self.shared.preprocessing.component_limit(m, d)?)?;
        let plan = Plan::dense(self.solver, (m, d), self.few(d), epsilon);
        watch.during(plan.direct.sides((m, d)), |interrupt| {
            let found = match (plan.iteration, plan.direct) {
                (None, Direct::Covariance) => self.fit_plainly(table)?,
                _ => self.fit_by_rows(table, plan, watch, interrupt)?,
            };
            found.map_or_else(|| self.fit_by_moments(table, plan, interrupt), Ok)
        })
    }

    /// The textbook's fit, if the table is small, needs nothing more, and keeps its digits by it.
    fn fit_plainly<T: Real>(&self, table: Table<'_, T>) -> Result<Option<Pca<T>>, Error> {
        let ((m, d), epsilon) = (table.x.shape(), T::EPSILON.to_f64());
        let is_small = m.saturating_mul(d) <= PLAIN_PCA_CELLS;
        if !is_small || table.weights.is_some() || !self.shared.preprocessing.center {
            return Ok(None);
        }
        let frame = table.frame(self.shared.preprocessing)?;
        if frame.varying.len() < d {
            return Ok(None);
        }
        let (values, u) = principal_components(table.x.to_matrix().cast(), &frame.factors)?;
        let kept = u.select_rows(&Vec::from_iter(0..self.wanted(&frame)?.count(&values)?));
        let spectrum = Spectrum::squared((values, kept), Solver::Covariance, epsilon);
        spectrum.is_resolved.then(|| Pca::assemble(self, &frame, spectrum, epsilon)).transpose()
    }

    /// An iteration, the Gram solver or the SVD. `None` leaves the table to the covariance solver.
    fn fit_by_rows<T: Real>(
        &self,
        table: Table<'_, T>,
        plan: Plan,
        watch: &Watch<'_, T>,
        interrupt: Interrupt<'_>,
    ) -> Result<Option<Pca<T>>, Error> {
        let (frame, epsilon) = (table.frame(self.shared.preprocessing)?, T::EPSILON.to_f64());
        let goal = self.goal(&frame, interrupt)?;
        let spectrum = table.with_varying(&frame, |z| {
            let (z, rows) = (z.operand(), z.count);
            // Without the constant columns, an iteration may have less room or less to gain.
            let iteration =
                Plan::dense(self.solver, z.shape(), self.few(z.shape().1), epsilon).iteration;
            let found = iterate(iteration, &Implicit::of_table(z, rows, &frame), &goal, watch)?;
            match (found, plan.direct) {
                (None, Direct::Gram) if plan.refines => {
                    gram::solve_and_refine(z, rows, &goal).map(Some)
                }
                (None, Direct::Gram) => gram::solve(z, rows, &goal).map(Some),
                (None, Direct::Svd) => svd::solve(z, rows, &goal).map(Some),
                (Some(mut found), _) if plan.refines && found.convergence.converged => {
                    remeasure(&mut found, z, rows);
                    Ok(Some(found))
                }
                (found, _) => Ok(found),
            }
        })?;
        spectrum.map(|spectrum| Pca::assemble(self, &frame, spectrum, epsilon)).transpose()
    }

    /// The covariance solver, and a second pass over the rows if the matrix lacks the digits.
    fn fit_by_moments<T: Real>(
        &self,
        table: Table<'_, T>,
        plan: Plan,
        interrupt: Interrupt<'_>,
    ) -> Result<Pca<T>, Error> {
        let moments = Moments::interruptible(table, interrupt)?;
        let frame = moments.frame::<T>(self.shared.preprocessing)?;
        let goal = self.goal(&frame, interrupt)?;
        if !plan.refines {
            return Pca::assemble(
                self,
                &frame,
                covariance::solve(&moments, &goal)?,
                moments.epsilon,
            );
        }
        let (mut spectrum, window) = covariance::solve_with_window(&moments, &goal)?;
        let is_near = |window: &Window| is_pass_cheap(table.x.shape(), window.basis.rows());
        if !spectrum.is_resolved
            && !window.as_ref().is_some_and(is_near)
            && covariance::may_refine(&spectrum, &moments, &goal)
        {
            spectrum = covariance::refine(spectrum, &moments, &goal)?;
        }
        if spectrum.is_resolved {
            return Pca::assemble(self, &frame, spectrum, moments.epsilon);
        }
        let mut second_pass = SecondPass::new(self, &moments, window, interrupt)?;
        second_pass.push_table(table, interrupt)?;
        second_pass.solve(interrupt)
    }

    /// The covariance solver without the rows. `check` may refuse the eigenvalues that it first finds.
    pub(super) fn solve_moments<T: Real>(
        &self,
        moments: &Moments,
        check: fn(&[f64]) -> Result<(), Error>,
        interrupt: Interrupt<'_>,
    ) -> Result<(Frame, Spectrum), Error> {
        if !matches!(self.solver, Solver::Auto | Solver::Covariance) {
            let requirement =
                "the automatic or the covariance solver when the rows are not at hand";
            return Err(Error::InvalidOption { name: "the solver", requirement });
        }
        let frame = moments.frame::<T>(self.shared.preprocessing)?;
        let goal = self.goal(&frame, interrupt)?;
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
        watch: &Watch<'_, T>,
    ) -> Result<Pca<T>, Error> {
        self.keep.check(self.shared.preprocessing.component_limit(x.rows(), x.columns())?)?;
        let frame = sparse_table::frame(x, self.shared.preprocessing)?;
        let z = sparse_table::standardized(x, &frame);
        let plan = Plan::sparse(
            self.solver,
            z.shape(),
            self.few(z.shape().1),
            T::EPSILON.to_f64(),
            z.cost(),
        );
        let spectrum = watch.during(plan.direct.sides(z.shape()), |interrupt| {
            let goal = self.goal(&frame, interrupt)?;
            let found = iterate(plan.iteration, &sparse::implicit(&z, &frame), &goal, watch)?;
            found.map_or_else(|| sparse::solve(&z, &goal, plan), Ok)
        })?;
        Pca::assemble(self, &frame, spectrum, T::EPSILON.to_f64())
    }

    /// The number of pairs to find among `width` columns, if a number was asked for and an
    /// iteration may find them.
    fn few(&self, width: usize) -> Option<usize> {
        let Keep::Components(count) = self.keep else { return None };
        (!self.is_direct || self.solver != Solver::Auto).then(|| count.min(width))
    }
}

/// The answer of the plan's iteration, if it has one and that does not give up.
fn iterate<T: Real>(
    iteration: Option<Iteration>,
    c: &Implicit<'_>,
    goal: &Goal<'_>,
    watch: &Watch<'_, T>,
) -> Result<Option<Spectrum>, Error> {
    // The iterations work in `f64`, and the observer sees `T`s.
    let mut observer =
        |&Step { iteration, max_iterations, objective, residual, tolerance, components }: &Step<
            '_,
            f64,
        >| {
            let rounded = components.map(|rows| rows.to_matrix().cast::<T>());
            let components = rounded.as_ref().map(Matrix::view);
            watch.show(&Step {
                iteration,
                max_iterations,
                objective,
                residual,
                tolerance,
                components,
            })
        };
    let found = match iteration {
        Some(Iteration::Krylov(budget)) => {
            let shows_components = budget.shows_components && watch.has_observer();
            krylov::solve(c, goal, Budget { shows_components, ..budget }, &mut observer)?
        }
        Some(Iteration::Randomized) => randomized::solve(c, goal, &mut observer)?,
        None => None,
    };
    let Some(spectrum) = found else { return Ok(None) };
    // The limits of SPE need a sketch of the eigenvalues that the iteration left out.
    let unresolved =
        probe(&*c.times, (&spectrum.values, &spectrum.vectors), goal.frame, goal.seed)?;
    Ok(Some(Spectrum { unresolved, ..spectrum }))
}

#[cfg(test)]
mod tests {
    use hotelling_matrix::Random;

    use super::*;

    /// The fits by `pca.rs`, if it takes the table, and by moments.
    fn both_ways(options: &PcaOptions, x: &Matrix<f64>) -> (Option<Pca<f64>>, Pca<f64>) {
        let table = Table::new(x.view());
        let plan = Plan::dense(Solver::Auto, x.shape(), None, f64::EPSILON);
        let tuned = options.fit_by_moments(table, plan, Interrupt::NEVER).unwrap();
        (options.fit_plainly(table).unwrap(), tuned)
    }

    #[test]
    fn a_small_table_takes_the_plain_path_to_the_tuned_answer() {
        for (seed, (offset, unit)) in
            (0..).zip([(0.0, 1.0), (1e9, 1.0), (1e-140, 1e-150), (0.0, 1e150)])
        {
            let x = Random::new(seed).normal_matrix::<f64>(PLAIN_PCA_CELLS / 5, 5);
            let x = x.map(|cell| offset + unit * cell);
            for options in [Pca::options(), Pca::options().standardize(true).components(2)] {
                let (plain, tuned) = both_ways(&options, &x);
                let plain = plain.unwrap();
                // Their last digits differ, which tells who fitted the table.
                assert_ne!(plain, tuned);
                assert_eq!(options.fit(&x).unwrap(), plain);
                let values = plain.spectrum().iter().zip(tuned.spectrum());
                assert!(values.map(|(a, b)| (a / b - 1.0).abs()).all(|error| error < 1e-14));
                assert!((plain.components() - tuned.components()).norm() < 1e-13);
            }
        }
    }

    #[test]
    fn a_larger_table_or_a_tiny_variance_takes_the_tuned_path() {
        let larger = Random::new(0).normal_matrix(PLAIN_PCA_CELLS / 5 + 1, 5);
        let thin = Matrix::from_rows(&[[1.0, 1.0], [-1.0, -1.0], [1e-9, -1e-9], [-1e-9, 1e-9]]);
        for x in [larger, thin] {
            let (plain, tuned) = both_ways(&Pca::options(), &x);
            assert_eq!((plain, Pca::options().fit(&x)), (None, Ok(tuned)));
        }
    }
}
