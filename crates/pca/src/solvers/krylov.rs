//! A few components of a table that is large both ways, by block Krylov iteration.
//!
//! Multiplying a block of random rows by Q again and again turns it towards the leading
//! directions. Keeping *every* block, and taking the best approximations in their joint span,
//! needs about the square root of the steps that keeping the last would (Musco and Musco 2015).
//! A block has more than k rows, so an eigenvalue is found as often as it is repeated.
//!
//! On a flat spectrum even that is slow. The iteration keeps account of its cost, and gives up
//! once a dense solver is the better bet.

use hotelling_matrix::product::add_product;
use hotelling_matrix::qr::{self, orthonormalize};
use hotelling_matrix::{Matrix, Random, Real};

use super::ritz::{Subspace, times_covariance, tolerance};
use super::{Solver, Spectrum};
use crate::Error;
use crate::error::check_order;
use crate::frame::Frame;
use crate::progress::{Monitor, Observer};
use crate::table::Standardized;

/// The steps that a spectrum with a moderate decay takes.
const TYPICAL_STEPS: usize = 8;

/// Estimates of time, in the multiply-adds of a large product. The factors are measured.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Costs {
    rows: usize,
    columns: usize,
    block: usize,
}

impl Costs {
    pub(crate) fn new((rows, columns): (usize, usize), count: usize) -> Self {
        Self { rows, columns, block: (count + 2).next_multiple_of(12) }
    }

    fn dense(self) -> f64 {
        let order = self.rows.min(self.columns);
        let (n, cells) = (order as f64, self.rows as f64 * self.columns as f64);
        if check_order(order).is_ok() { 0.55 * cells * n + 1.5 * n * n * n } else { f64::INFINITY }
    }

    /// Two passes over the table, the work on the basis, and the small eigenproblem.
    fn step(self, step: usize) -> f64 {
        let (m, d, block) = (self.rows as f64, self.columns as f64, self.block as f64);
        let dimension = step as f64 * block;
        2.0 * m * d * (block + 16.0)
            + d * block * (10.0 * dimension + 40.0 * block)
            + 3.0 * dimension * dimension * dimension
    }

    /// The steps that fit in `budget`, and in a basis of half the table's size.
    fn steps_within(self, budget: f64) -> usize {
        let mut spent = 0.0;
        let steps = 1..=self.rows.min(self.columns).min(16_000) / (2 * self.block);
        steps
            .take_while(|&step| {
                spent += self.step(step);
                spent <= budget
            })
            .count()
    }

    /// The cap. Unasked, it risks half of a dense solve; asked, a whole one or a tenth of a second.
    pub(crate) fn max_steps(self, solver: Solver) -> usize {
        match solver {
            Solver::Krylov => self.steps_within(self.dense().max(4e9)),
            _ => Some(self.steps_within(0.5 * self.dense()))
                .filter(|&steps| steps >= TYPICAL_STEPS)
                .unwrap_or(0),
        }
    }
}

/// The leading `count` pairs, or `None` if a dense solver should take over.
pub(crate) fn solve<T: Real>(
    z: &Standardized<'_, T>,
    frame: &Frame,
    (count, max_steps): (usize, usize),
    seed: u64,
    observer: Observer<'_, T>,
) -> Result<Option<Spectrum>, Error> {
    let mut monitor = Monitor::new(observer, max_steps, tolerance::<T>());
    let (width, rows) = (z.shape().1, Costs::new(z.shape(), count).block);
    let mut subspace = Subspace::empty(width);
    let mut block = orthonormalize(&Random::new(seed).normal_matrix(rows, width));
    loop {
        let images = times_covariance(&block, z);
        subspace = subspace.extended(&block, &images);
        let pairs = subspace.leading_pairs(count)?;
        let variance = frame.model_variance(pairs.values.iter().sum());
        if monitor.step(variance, pairs.residual, Some(pairs.vectors.view())).is_break() {
            let convergence = monitor.convergence();
            let gave_up = !convergence.converged && convergence.iterations == max_steps;
            return Ok((!gave_up).then(|| pairs.into_spectrum(Solver::Krylov, convergence)));
        }
        let Some(next) = new_directions(images, &subspace.basis) else { return Ok(None) };
        block = next;
    }
}

/// Orthonormal rows for the part of `block` that lies outside `basis`.
///
/// Where little lies outside, what is left is mostly rounding and needs another pass.
fn new_directions<T: Real>(mut block: Matrix<T>, basis: &Matrix<T>) -> Option<Matrix<T>> {
    for pass in 0..4 {
        let inside = &block * basis.transposed();
        add_product(&mut block, -T::ONE, &inside, basis);
        let qr = qr::factor(block.transposed());
        block = qr.q_transposed();
        if pass > 0 && (0..block.rows()).all(|i| qr.r()[(i, i)].abs() > T::from_f64(0.5)) {
            return Some(block);
        }
    }
    None
}
