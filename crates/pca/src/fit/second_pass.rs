//! Recovering the variances that a covariance matrix loses, by looking at the rows once more.
//!
//! Rounding disturbs each covariance by ε times the deviations of its *own* two columns. A small
//! eigenvalue is lost only if it is a difference between large columns, and so a small eigenvalue of
//! their correlations too. So divide the columns by their spreads D, turn the rows into the
//! eigenvectors U of those correlations, and take the moments again. In Y = Z·D⁻¹·Uᵀ the small
//! directions are small columns, which are hardly correlated, and their covariance GᵀG has all its
//! digits. Then C = FᵀF for F = G·U·D. That d × d matrix stands for the table: its columns are as
//! exact as the table's own, whatever their units.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hotelling_eigen::SymmetricEigen;
use hotelling_matrix::block::pieces;
use hotelling_matrix::product::try_product;
use hotelling_matrix::{AsMatrix, Interrupt, Matrix, Real, memory};

use super::PcaOptions;
use super::assemble::with_constant_columns;
use crate::crossovers::{FEW_COMPONENTS, SECOND_PASS_ROWS};
use crate::frame::{Frame, Preprocessing};
use crate::model::check_width;
use crate::solvers::{Spectrum, gram, svd};
use crate::table::Table;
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
    /// The frame of Z·D⁻¹.
    balanced: Frame,
    /// U, over the columns that vary and over all columns.
    basis: Matrix<f64>,
    padded_basis: Matrix<T>,
    scores: Moments,
    epsilon: f64,
}

impl<T: Real> SecondPass<T> {
    pub(super) fn new(
        options: &PcaOptions,
        moments: &Moments,
        interrupt: Interrupt<'_>,
    ) -> Result<Self, Error> {
        let frame = moments.frame::<T>(options.shared.preprocessing)?;
        options.wanted(&frame)?;
        let balanced = frame.balanced::<T>();
        let (_, basis) = eigenpairs(&moments.in_frame(&balanced, &frame.varying)?, interrupt)?;
        memory::check::<f64>([basis.rows(), moments.columns(), 2])?;
        let padded_basis = with_constant_columns(basis.clone(), &frame, basis.rows()).cast();
        let (scores, epsilon) =
            (Moments::new(basis.rows()), moments.epsilon.max(T::EPSILON.to_f64()));
        Ok(Self { options: options.clone(), frame, balanced, basis, padded_basis, scores, epsilon })
    }

    /// Adds a batch of the same rows again, in 3md² operations. Their order does not matter.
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
        check_width(table.x.columns(), self.padded_basis.columns())?;
        table.check_finite()?;
        pieces(0..table.x.rows(), SECOND_PASS_ROWS).try_for_each(|rows| {
            let Table { x, weights } = table.rows(rows);
            let scores = try_product(
                Table::new(x).standardized(&self.balanced).operand(),
                self.padded_basis.transposed(),
                interrupt,
            )?;
            self.scores.push_table(Table { x: scores.view(), weights }, interrupt)
        })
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
        let (factor, goal) = (self.factor(interrupt)?, self.options.goal(&self.frame, interrupt)?);
        let spectrum = if goal.known().is_some_and(|count| count <= factor.rows() / FEW_COMPONENTS)
        {
            let first = gram::solve((&factor).into(), 1.0, &goal)?;
            Spectrum { solver: Solver::Svd, ..gram::refine(first, (&factor).into(), 1.0, &goal)? }
        } else {
            svd::of_factor(&factor, 1.0, &goal)?
        };
        Pca::assemble(&self.options, &self.frame, spectrum, self.epsilon)
    }

    /// F = G·U·D.
    fn factor(&self, interrupt: Interrupt<'_>) -> Result<Matrix<f64>, Error> {
        let mut factor = try_product(&self.factor_of_scores(interrupt)?, &self.basis, interrupt)?;
        let spread = |&j: &usize| self.frame.factors[j] / self.balanced.factors[j];
        let spreads = Vec::from_iter(self.frame.varying.iter().map(spread));
        for row in factor.iter_rows_mut() {
            row.iter_mut().zip(&spreads).for_each(|(entry, spread)| *entry *= spread);
        }
        Ok(factor)
    }

    /// G = √Λ·W·S, where the scores have the deviations S and the correlations Wᵀ·Λ·W.
    fn factor_of_scores(&self, interrupt: Interrupt<'_>) -> Result<Matrix<f64>, Error> {
        let order = self.basis.rows();
        let own = self.scores.frame::<f64>(Preprocessing {
            standardize: true,
            ddof: 0,
            ..self.frame.preprocessing
        })?;
        let correlations = self.scores.in_frame(&own, &Vec::from_iter(0..order))?;
        let (values, w) = eigenpairs(&correlations, interrupt)?;
        let deviation = |j: usize| own.scale[j] * own.spreads[j];
        Ok(Matrix::from_fn(order, order, |i, j| {
            Real::sqrt(values[i].max(0.0)) * w[(i, j)] * deviation(j)
        }))
    }
}

fn eigenpairs(c: &Matrix<f64>, interrupt: Interrupt<'_>) -> Result<(Vec<f64>, Matrix<f64>), Error> {
    let ask = || interrupt.check().map_or(ControlFlow::Break(()), ControlFlow::Continue);
    Ok(SymmetricEigen::options().decompose_interruptible(c, ask)?.into_parts())
}
