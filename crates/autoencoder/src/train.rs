//! Training: move the weights against the gradient, epoch after epoch.
//!
//! An *epoch* is one pass over the rows. It makes one move from all of them or, with mini-batches,
//! many cheaper and noisier moves from a few shuffled rows each.

use alloc::vec::Vec;

use hotelling_matrix::vector::add_multiple;
use hotelling_matrix::{Matrix, Random, Real};
use hotelling_pca::support::Monitor;

use crate::Optimizer;
use crate::optimizer::{Descent, Gradients};
use crate::schedule::Schedule;

/// A loss this many times that of the random start has blown up.
const BLOWN_UP: f64 = 4.0;

/// Weights with a loss.
pub(crate) trait Trainable: Clone {
    /// The mean squared distance from the rows of `z` to their reconstructions.
    fn loss(&self, z: &Matrix<f64>) -> f64;

    /// The derivative of that loss by each weight, in the order of `weights_mut`.
    fn gradient(&self, z: &Matrix<f64>) -> Vec<f64>;

    fn weights_mut(&mut self) -> Vec<&mut [f64]>;

    /// R, if the decoder is linear.
    fn linear_decoder(&self) -> Option<Matrix<f64>>;

    /// Adds to each weight its entry of `moves`.
    fn shift(&mut self, mut moves: &[f64]) {
        for weights in self.weights_mut() {
            let (own, rest) = moves.split_at(weights.len());
            add_multiple(weights, 1.0, own);
            moves = rest;
        }
    }
}

/// The rows to learn from, and how.
pub(crate) struct Training<'a> {
    pub(crate) z: &'a Matrix<f64>,
    /// Turns a loss on `z` into one in the model's units.
    pub(crate) loss_unit: f64,
    pub(crate) batch_size: usize,
    pub(crate) optimizer: Optimizer,
    pub(crate) schedule: Schedule,
    pub(crate) random: Random,
}

impl Training<'_> {
    /// Trains until the monitor says stop, and returns the last loss.
    ///
    /// `residual` says how far the weights are from done, given their loss and its relative range
    /// over the last round.
    pub(crate) fn run<N: Trainable, T: Real>(
        mut self,
        network: &mut N,
        residual: impl Fn(&N, f64, f64) -> f64,
        monitor: &mut Monitor<'_, T>,
    ) -> f64 {
        let count = network.weights_mut().iter().map(|weights| weights.len()).sum();
        let gradients =
            if self.batch_size < self.z.rows() { Gradients::Noisy } else { Gradients::Exact };
        let mut descent = Descent::new(self.optimizer, gradients, count);
        let first_loss = network.loss(self.z);
        let mut best = (network.clone(), first_loss);
        loop {
            self.epoch(network, &mut descent);
            let mut loss = network.loss(self.z);
            if loss <= BLOWN_UP * first_loss {
                self.schedule.record(loss);
            } else {
                // The step was too long. Go back, and try again with a shorter one.
                (*network, loss) = best.clone();
                descent = Descent::new(self.optimizer, gradients, count);
                self.schedule.back_off();
            }
            if loss < best.1 {
                best = (network.clone(), loss);
            }
            let residual = residual(network, loss, self.schedule.loss_range());
            let decoder = network.linear_decoder().map(|rows| rows.cast::<T>());
            let decoder = decoder.as_ref().map(Matrix::view);
            if monitor.step(loss * self.loss_unit, residual, decoder).is_break() {
                return loss * self.loss_unit;
            }
        }
    }

    fn epoch(&mut self, network: &mut impl Trainable, descent: &mut Descent) {
        let mut learn_from = |batch: &Matrix<f64>| {
            let mut moves = network.gradient(batch);
            descent.turn_into_move(&mut moves, self.schedule.step_size());
            network.shift(&moves);
        };
        let m = self.z.rows();
        if self.batch_size >= m {
            return learn_from(self.z);
        }
        let mut order = Vec::from_iter(0..m);
        self.random.shuffle(&mut order);
        // Batches of nearly equal size, so that no last few rows get a whole move to themselves.
        let mut rest = order.as_slice();
        for batches_left in (1..=m.div_ceil(self.batch_size)).rev() {
            let (rows, later) = rest.split_at(rest.len() / batches_left);
            learn_from(&self.z.select_rows(rows));
            rest = later;
        }
    }
}
