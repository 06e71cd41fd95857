//! Recovering the variances that a covariance matrix loses, by looking at the rows once more.
//!
//! Rounding disturbs each covariance by ε times the deviations of its *own* two columns. A small
//! eigenvalue is lost only if it is a difference between large columns, and so a small eigenvalue of
//! their correlations too. So divide the columns by their spreads D, turn the rows into the
//! eigenvectors U of those correlations, and take the moments again. In Y = Z·D⁻¹·Uᵀ the small
//! directions are small columns, which are hardly correlated, and their covariance GᵀG has all its
//! digits. Then C = FᵀF for F = G·U·D. That d × d matrix stands for the table: its columns are as
//! exact as the table's own, whatever their units.
//!
//! Two cases take less. If the first pass has nearly found the kept components, only a few vectors
//! around them are needed, as `solvers/window.rs` explains. And the products of `f32` cells keep all
//! their digits in `f64`, so such rows need no turning.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_eigen::SymmetricEigen;
use hotelling_matrix::block::{pieces, with_cast};
use hotelling_matrix::parallel::Work;
use hotelling_matrix::product::try_product;
use hotelling_matrix::{AsMatrix, Interrupt, Matrix, Real, memory};

use super::PcaOptions;
use super::assemble::with_constant_columns;
use crate::crossovers::{FEW_COMPONENTS, SECOND_PASS_ROWS};
use crate::frame::{Frame, Preprocessing};
use crate::model::check_width;
use crate::solvers::{Goal, Spectrum, Window, covariance, gram, svd};
use crate::table::Table;
use crate::tuned::runs::{fold_runs, work_within_run};
use crate::{Error, Moments, Pca, Solver};

/// A second look at streamed rows, for variances that are too small for [`Moments`] alone.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_pca::{Moments, Pca};
///
/// // The two columns differ only in their tenth digit.
/// let rows = Matrix::from_rows(&[[1.0, 1.0], [-1.0, -1.0], [1e-10, -1e-10], [-1e-10, 1e-10]]);
/// let mut moments = Moments::new(2);
/// moments.push(&rows)?;
/// let options = Pca::options().ddof(0);
/// let mut pca: Pca<f64> = options.fit_moments(&moments)?;
/// if pca.needs_second_pass() {
///     let mut pass = options.second_pass(&moments)?;
///     pass.push(&rows)?;
///     pca = pass.finish()?;
/// }
/// assert!((pca.explained_variance()[1] / 1e-20 - 1.0).abs() < 1e-6);
/// # Ok::<(), hotelling_pca::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct SecondPass<T> {
    options: PcaOptions,
    frame: Frame,
    way: Way<T>,
    /// The moments of what the way makes of the rows.
    scores: Moments,
    epsilon: f64,
}

/// What becomes of the rows before their moments are taken again.
#[derive(Debug, Clone)]
enum Way<T> {
    /// Their scores on the vectors of a window.
    Window(Window, Projection<T>),
    /// The same cells in `f64`.
    Widened,
    /// Their scores on U, which is given over the columns that vary.
    Turned(Matrix<f64>, Projection<T>),
}

/// The map from rows to scores: the frame in which they are read, and a basis over all columns.
#[derive(Debug, Clone)]
struct Projection<T> {
    frame: Frame,
    basis: Matrix<T>,
}

impl<T: Real> Projection<T> {
    fn new(frame: Frame, basis: &Matrix<f64>) -> Result<Self, Error> {
        memory::check::<f64>([basis.rows(), frame.mean.len(), 2])?;
        Ok(Self { basis: with_constant_columns(basis.clone(), &frame, basis.rows()).cast(), frame })
    }
}

impl<T: Real> Way<T> {
    fn moments(&self, table: Table<'_, T>, interrupt: Interrupt<'_>) -> Result<Moments, Error> {
        let Table { x, weights } = table;
        let (Self::Window(_, projection) | Self::Turned(_, projection)) = self else {
            let weights = weights.map(|all| Vec::from_iter(all.iter().map(|one| one.to_f64())));
            let weights = weights.as_deref();
            return with_cast(x, |x| Moments::interruptible(Table { x, weights }, interrupt));
        };
        let z = Table::new(x).standardized(&projection.frame);
        let scores = try_product(z.operand(), projection.basis.transposed(), interrupt)?;
        Moments::interruptible(Table { x: scores.view(), weights }, interrupt)
    }
}

impl<T: Real> SecondPass<T> {
    /// The pass that follows these `moments`, through their `window` if they have one.
    pub(super) fn new(
        options: &PcaOptions,
        moments: &Moments,
        window: Option<Window>,
        interrupt: Interrupt<'_>,
    ) -> Result<Self, Error> {
        let frame = moments.frame::<T>(options.shared.preprocessing)?;
        let (width, way) = match window {
            Some(window) => {
                let projection = Projection::new(frame.clone(), &window.basis)?;
                (window.basis.rows(), Way::Window(window, projection))
            }
            None if size_of::<T>() < size_of::<f64>() => (moments.columns(), Way::Widened),
            None => {
                let balanced = frame.balanced::<T>();
                let (_, u) = eigenpairs(&moments.in_frame(&balanced, &frame.varying)?, interrupt)?;
                let projection = Projection::new(balanced, &u)?;
                (u.rows(), Way::Turned(u, projection))
            }
        };
        let (scores, epsilon) = (Moments::new(width), moments.epsilon.max(T::EPSILON.to_f64()));
        Ok(Self { options: options.clone(), frame, way, scores, epsilon })
    }

    /// Adds a batch of the same rows again, in at most 3md² operations. Their order does not matter.
    ///
    /// # Errors
    /// If the batch has the wrong width, is not finite or overflows.
    pub fn push(&mut self, rows: &impl AsMatrix<T>) -> Result<(), Error> {
        self.push_table(Table::new(rows.as_matrix()), Interrupt::NEVER)
    }

    /// Adds a batch of the same weighted rows again.
    ///
    /// # Errors
    /// Those of [`push`](Self::push), or if there is not one weight of at least 0 for each row.
    pub fn push_weighted(&mut self, rows: &impl AsMatrix<T>, weights: &[T]) -> Result<(), Error> {
        Table::with_weights(rows.as_matrix(), weights, |table| {
            self.push_table(table, Interrupt::NEVER)
        })
    }

    pub(super) fn push_table(
        &mut self,
        table: Table<'_, T>,
        interrupt: Interrupt<'_>,
    ) -> Result<(), Error> {
        let ((m, d), width) = (table.x.shape(), self.scores.columns());
        check_width(d, self.frame.mean.len())?;
        let (runs, work) =
            (Vec::from_iter(pieces(0..m, SECOND_PASS_ROWS)), Work::of([m, d, width]));
        let cost =
            (work, work_within_run(work, runs.len(), width), width * width * size_of::<f64>());
        let mut batch = Moments::new(width);
        fold_runs(
            &runs,
            cost,
            interrupt,
            |rows, _, interrupt| self.way.moments(table.rows(rows), interrupt),
            |run, _| batch.merge(&run),
        )
        .or_else(|error| table.check_finite().and(Err(error)))?;
        self.scores.merge(&batch)
    }

    /// The model, in O(d³) operations.
    ///
    /// # Errors
    /// Those of [`PcaOptions::fit`], or if this pass saw more or fewer rows than the first.
    pub fn finish(self) -> Result<Pca<T>, Error> {
        self.solve(Interrupt::NEVER)
    }

    pub(super) fn solve(self, interrupt: Interrupt<'_>) -> Result<Pca<T>, Error> {
        if self.scores.rows() != self.frame.tally.rows {
            return Err(Error::RowsChanged);
        }
        let Self { options, frame, way, scores, epsilon } = self;
        let goal = options.goal(&frame, interrupt)?;
        let spectrum = match way {
            Way::Window(window, _) => {
                let pairs = window.solve(&covariance_of(&scores, &frame)?, interrupt)?;
                Spectrum { is_resolved: true, ..Spectrum::squared(pairs, Solver::Svd, epsilon) }
            }
            Way::Widened => match covariance::solve(&scores, &goal)? {
                found if found.suffices_for(epsilon, &frame.varying_spreads()) => {
                    Spectrum { is_resolved: true, ..found }
                }
                _ => {
                    let g = factor_of(&scores, &frame.varying, &frame, interrupt)?;
                    of_factor(&scaled(g, &frame, |j| frame.factors[j]), &goal)?
                }
            },
            Way::Turned(u, Projection { frame: balanced, .. }) => {
                let g = factor_of(&scores, &Vec::from_iter(0..u.rows()), &frame, interrupt)?;
                let spread = |j: usize| frame.factors[j] / balanced.factors[j];
                of_factor(&scaled(try_product(&g, &u, interrupt)?, &frame, spread), &goal)?
            }
        };
        Pca::assemble(&options, &frame, Spectrum { solver: Solver::Svd, ..spectrum }, epsilon)
    }
}

/// The frame of some `scores` of a table, with the divisor m.
fn frame_of(scores: &Moments, table: &Frame, standardize: bool) -> Result<Frame, Error> {
    scores.frame::<f64>(Preprocessing { standardize, ddof: 0, ..table.preprocessing })
}

fn covariance_of(scores: &Moments, table: &Frame) -> Result<Matrix<f64>, Error> {
    let own = frame_of(scores, table, false)?;
    Ok(scores.in_frame(&own, &Vec::from_iter(0..scores.columns()))? * own.model_variance(1.0))
}

/// G = √Λ·W·S, where these `columns` have the deviations S and the correlations Wᵀ·Λ·W.
fn factor_of(
    scores: &Moments,
    columns: &[usize],
    table: &Frame,
    interrupt: Interrupt<'_>,
) -> Result<Matrix<f64>, Error> {
    let own = frame_of(scores, table, true)?;
    let (values, w) = eigenpairs(&scores.in_frame(&own, columns)?, interrupt)?;
    let deviation = |j: usize| own.scale[j] * own.spreads[j];
    Ok(Matrix::from_fn(columns.len(), columns.len(), |i, j| {
        Real::sqrt(values[i].max(0.0)) * w[(i, j)] * deviation(columns[j])
    }))
}

/// Multiplies each column that varies in the `frame` by its `factor`.
fn scaled(mut rows: Matrix<f64>, frame: &Frame, factor: impl Fn(usize) -> f64) -> Matrix<f64> {
    let factors = Vec::from_iter(frame.varying.iter().copied().map(factor));
    for row in rows.iter_rows_mut() {
        row.iter_mut().zip(&factors).for_each(|(entry, factor)| *entry *= factor);
    }
    rows
}

/// The wanted eigenpairs of FᵀF.
fn of_factor(f: &Matrix<f64>, goal: &Goal<'_>) -> Result<Spectrum, Error> {
    if goal.known().is_some_and(|count| count <= f.rows() / FEW_COMPONENTS) {
        gram::solve_and_refine(f.into(), 1.0, goal)
    } else {
        svd::of_factor(f, 1.0, goal)
    }
}

fn eigenpairs(c: &Matrix<f64>, interrupt: Interrupt<'_>) -> Result<(Vec<f64>, Matrix<f64>), Error> {
    let ask = || interrupt.check().map_or(ControlFlow::Break(()), ControlFlow::Continue);
    Ok(SymmetricEigen::options().decompose_interruptible(c, ask)?.into_parts())
}
