//! Block Lanczos with thick restarts and locking, for the k largest eigenvalues of an operator A.
//!
//! This is the recurrence of `lanczos.rs` with a block of b rows in place of each qⱼ, so T = Qᵀ·A·Q
//! is block tridiagonal. Only the last block's image reaches outside the basis, by a triangle L
//! times the next block. So the residual of a Ritz pair (θ, Qs) is the length of the last b entries
//! of s times L.
//!
//! When the basis is full, a *thick restart* (Wu and Simon 2000) shrinks it to the best Ritz
//! vectors. Those that have converged are *locked*: they leave T, and later blocks only stay
//! orthogonal to them.
//!
//! ```text
//! × ×                        θ     ×
//! × × ×        restart         θ   ×
//!   × × ×    ───────────→        θ ×
//!     × ×     and a step     × × × ×
//! ```
//!
//! Products with A never turn a row within an eigenspace, so b rows find at most b copies of an
//! eigenvalue. If they do find b, there may be more, and another *round* begins from new random
//! rows. A step takes b products and O(nb) operations for each vector of the basis.

use alloc::vec::Vec;

use hotelling_matrix::vector::{is_finite, largest_magnitude, norm};
use hotelling_matrix::{Matrix, Random, Real, memory};

use super::basis::Basis;
use super::settings::Settings;
use crate::symmetric::sort_falling;
use crate::{EigenError, Reduced};

/// Eigenvalues that are within this many allowed residuals may be copies of one.
const CLUSTER: f64 = 100.0;
/// A restart keeps the wanted vectors, and fills this share of the other room with the next best.
const SPARE_SHARE: f64 = 0.35;

/// The product of a block of rows and the operator.
pub type Multiply<'a, T> = &'a dyn Fn(&Matrix<T>) -> Matrix<T>;

/// An iteration under way.
#[derive(Debug)]
pub struct Lanczos<T> {
    pub(super) settings: Settings,
    random: Random,
    /// The locked vectors, and then Q.
    basis: Basis<T>,
    pub(super) locked: Vec<T>,
    /// How many of them earlier rounds found.
    inherited: usize,
    /// T and L.
    pub(super) projected: Matrix<T>,
    pub(super) coupling: Matrix<T>,
    /// The block that the next step multiplies, and the first row that its image can involve.
    next: Matrix<T>,
    neighbour: usize,
    /// All Ritz values in falling order. The leading ones have their s and their residual.
    ritz_values: Vec<T>,
    weights: Matrix<T>,
    residuals: Vec<f64>,
    /// The largest magnitude of any Ritz value so far, which tends to ‖A‖.
    norm: f64,
}

impl<T: Real> Lanczos<T> {
    /// Begins with random rows, for an operator of the given order.
    ///
    /// # Errors
    /// If the system refuses the memory.
    pub fn new(order: usize, settings: Settings, mut random: Random) -> Result<Self, EigenError> {
        memory::check::<T>([settings.vectors_held(), order])?;
        let basis = Basis::empty(settings.capacity, order);
        let mut next = random.normal_matrix(settings.block, order);
        basis.orthonormalize(&mut next, &mut random);
        Ok(Self {
            settings,
            random,
            basis,
            locked: Vec::new(),
            inherited: 0,
            projected: Matrix::zeros(0, 0),
            coupling: Matrix::zeros(0, 0),
            next,
            neighbour: 0,
            ritz_values: Vec::new(),
            weights: Matrix::zeros(0, 0),
            residuals: Vec::new(),
            norm: 0.0,
        })
    }

    /// Grows Q by a block, or the first time by as many as k pairs need, and finds the Ritz pairs.
    ///
    /// # Errors
    /// If a product is not finite.
    #[inline(never)]
    pub fn step(&mut self, multiply: Multiply<'_, T>) -> Result<(), EigenError> {
        if !self.residuals.is_empty() && self.residual() <= self.settings.tolerance {
            self.begin_round();
        } else if self.is_full() {
            self.restart()?;
        }
        self.extend(multiply)?;
        while self.basis.size() < self.settings.count {
            self.extend(multiply)?;
        }
        self.find_ritz_pairs()
    }

    /// Moves the next block into Q and borders T with it. Its image gives the block after, and L.
    fn extend(&mut self, multiply: Multiply<'_, T>) -> Result<(), EigenError> {
        let mut images = multiply(&self.next);
        if !is_finite(images.as_slice()) {
            return Err(EigenError::Overflow);
        }
        let (old, first) = (self.projected.rows(), self.neighbour - self.locked.len());
        self.basis.push(&self.next);
        let border = self.basis.project_out(self.neighbour, &mut images);
        let order = old + self.settings.block;
        self.projected = Matrix::from_fn(order, order, |i, j| match (i.min(j), i.max(j)) {
            (_, later) if later < old => self.projected[(i, j)],
            (earlier, _) if earlier < first => T::ZERO,
            (earlier, later) => border[(earlier - first, later - old)],
        });
        // On paper the image is now orthogonal to all of Q. Rounding would soon undo that.
        self.coupling = self.basis.orthonormalize(&mut images, &mut self.random);
        (self.next, self.neighbour) = (images, self.locked.len() + old);
        Ok(())
    }

    fn find_ritz_pairs(&mut self) -> Result<(), EigenError> {
        let (order, Settings { count, block, .. }) = (self.projected.rows(), self.settings);
        (self.ritz_values, self.weights) =
            Reduced::new(self.projected.view())?.eigenpairs(count.min(order))?;
        self.norm = self.norm.max(largest_magnitude(&self.ritz_values).to_f64());
        // Even if no Ritz value is wanted, the best must converge to show that none will be.
        let watched = self.wanted().max(1);
        let outside = self.weights.view().block(0..watched, order - block..order) * &self.coupling;
        self.residuals = outside.iter_rows().map(|row| norm(row).to_f64()).collect();
        Ok(())
    }

    /// Shrinks Q to its best Ritz vectors, in which T is diagonal, and locks those that are done.
    fn restart(&mut self) -> Result<(), EigenError> {
        let (Settings { count, block, capacity, tolerance, .. }, first) =
            (self.settings, self.locked.len());
        let watched = self.residuals.len();
        let kept = watched + (SPARE_SHARE * (capacity - block - first - watched) as f64) as usize;
        let (values, weights) = Reduced::new(self.projected.view())?.eigenpairs(kept)?;
        self.basis.recombine(first, &weights);
        // A locked vector's residual shows in those found later, so it must suit the strictest.
        let strictest =
            values[..watched].iter().map(|&value| self.size(value)).fold(f64::MAX, f64::min);
        let done = self.residuals.iter().take_while(|&&residual| residual <= tolerance * strictest);
        let (done, rest) = values[..kept].split_at(done.count().min(count - first));
        self.locked.extend(done);
        self.projected =
            Matrix::from_fn(rest.len(), rest.len(), |i, j| if i == j { rest[i] } else { T::ZERO });
        self.neighbour = self.locked.len();
        Ok(())
    }

    /// Locks the k best pairs, forgets the rest, and draws a new block.
    fn begin_round(&mut self) {
        let (values, weights) = self.best();
        self.basis.recombine(0, &weights);
        (self.inherited, self.neighbour) = (values.len(), values.len());
        (self.locked, self.projected) = (values, Matrix::zeros(0, 0));
        self.next = self.random.normal_matrix(self.next.rows(), self.next.columns());
        self.basis.orthonormalize(&mut self.next, &mut self.random);
    }

    /// Whether the k best pairs have converged, and no copy of an eigenvalue can be missing.
    pub fn is_done(&self) -> bool {
        let Settings { block, tolerance, .. } = self.settings;
        let (found, _) = sort_falling(
            &[&self.locked[self.inherited..], &self.ritz_values[..self.wanted()]].concat(),
        );
        let last = self.values()[self.settings.count - 1];
        // Further copies of the last value would change nothing.
        let may_have_more = |copies: &[T]| {
            let is_cluster = (copies[0] - copies[block - 1]).to_f64()
                <= CLUSTER * tolerance * self.size(copies[0]);
            is_cluster && self.exceeds(copies[0], last)
        };
        self.residual() <= tolerance && !found.windows(block).any(may_have_more)
    }

    /// The largest residual of a wanted pair, relative to its eigenvalue.
    pub fn residual(&self) -> f64 {
        let pairs = self.residuals.iter().zip(&self.ritz_values);
        pairs.map(|(residual, &value)| residual / self.size(value)).fold(0.0, f64::max)
    }

    /// The k best values so far, in falling order.
    pub fn values(&self) -> Vec<T> {
        self.best().0
    }

    /// Their vectors, in 2kn operations for each vector of the basis.
    pub fn vectors(&self) -> Matrix<T> {
        self.best().1 * self.basis.rows(0..self.basis.size())
    }

    pub(super) fn is_full(&self) -> bool {
        self.basis.size() + self.settings.block > self.settings.capacity
    }

    /// The k best values, locked or not, and their vectors as combinations of the whole basis.
    fn best(&self) -> (Vec<T>, Matrix<T>) {
        let (first, count) = (self.locked.len(), self.settings.count);
        let (mut values, order) =
            sort_falling(&[&self.locked, &self.ritz_values[..self.wanted()]].concat());
        values.truncate(count);
        let weight = |i: usize, j: usize| match (order[i].checked_sub(first), j.checked_sub(first))
        {
            (Some(pair), Some(row)) => self.weights[(pair, row)],
            _ if order[i] == j => T::ONE,
            _ => T::ZERO,
        };
        (values, Matrix::from_fn(count, self.basis.size(), weight))
    }

    /// How many Ritz values are among the k best. In a tie the locked value stays.
    fn wanted(&self) -> usize {
        let ahead =
            |value: T| self.locked.iter().filter(|&&locked| !self.exceeds(value, locked)).count();
        let ranks = self.ritz_values.iter().enumerate().map(|(i, &value)| i + ahead(value));
        ranks.take_while(|&rank| rank < self.settings.count).count()
    }

    /// Whether `value` is larger than `other` by more than the tolerance.
    fn exceeds(&self, value: T, other: T) -> bool {
        (value - other).to_f64() > self.settings.tolerance * self.size(value)
    }

    fn size(&self, value: T) -> f64 {
        self.settings.size_of(value.to_f64(), self.norm)
    }
}
