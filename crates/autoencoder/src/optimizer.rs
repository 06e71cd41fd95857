//! Three ways to turn gradients into moves.
//!
//! If the loss is κ times more curved in one direction than in another, a step that is safe in the
//! first crawls in the second. Plain descent then needs O(κ) steps, and momentum O(√κ). Adam gives
//! each weight a step size of its own, which suits the noisy gradients of small batches.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::Real;
use hotelling_matrix::vector::{dot, scale};

/// How the weights move, for a gradient g and a step size η.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Optimizer {
    /// By −ηg.
    GradientDescent,
    /// Also by a share of the previous move, as Nesterov proposed. The share grows towards 1, and
    /// starts again from 0 whenever the weights are moving uphill (O'Donoghue and Candès 2015).
    /// With mini-batches it stays at 0.9.
    Momentum,
    /// By −η times each weight's running mean gradient over its running root mean square (Kingma
    /// and Ba 2015).
    Adam,
}

/// Momentum's share with mini-batches, where noise would decide when to start again.
const NOISY_SHARE: f64 = 0.9;

/// Whether a gradient comes from all the rows or from a mini-batch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gradients {
    Exact,
    Noisy,
}

/// How much of Adam's running mean and mean square is kept at each step, as in its paper.
const ADAM_MEMORY: (f64, f64) = (0.9, 0.999);
/// Keeps Adam from dividing by zero. Training sees data of a size near 1.
const ADAM_FLOOR: f64 = 1e-8;

/// An optimiser, and what it remembers of earlier gradients.
pub(crate) struct Descent {
    optimizer: Optimizer,
    gradients: Gradients,
    /// The steps since it started, or started again.
    steps: f64,
    /// Momentum's velocity, or Adam's running mean.
    mean: Vec<f64>,
    mean_square: Vec<f64>,
}

impl Descent {
    pub(crate) fn new(optimizer: Optimizer, gradients: Gradients, weights: usize) -> Self {
        let zeros = vec![0.0; weights];
        Self { optimizer, gradients, steps: 0.0, mean: zeros.clone(), mean_square: zeros }
    }

    /// Overwrites a gradient with the move that it calls for.
    pub(crate) fn turn_into_move(&mut self, gradient: &mut [f64], step_size: f64) {
        match self.optimizer {
            Optimizer::GradientDescent => {}
            Optimizer::Momentum => self.add_momentum(gradient),
            Optimizer::Adam => self.normalize(gradient),
        }
        scale(gradient, -step_size);
    }

    fn add_momentum(&mut self, gradient: &mut [f64]) {
        let is_exact = self.gradients == Gradients::Exact;
        if is_exact && dot(gradient, &self.mean) < 0.0 {
            self.steps = 0.0;
            self.mean.fill(0.0);
        }
        self.steps += 1.0;
        let share = if is_exact { self.steps / (self.steps + 3.0) } else { NOISY_SHARE };
        for (g, velocity) in gradient.iter_mut().zip(&mut self.mean) {
            *velocity = share * (*velocity + *g);
            *g += *velocity;
        }
    }

    fn normalize(&mut self, gradient: &mut [f64]) {
        self.steps += 1.0;
        // Weights that make each running mean an average from the first step on, not from zero.
        let newest = |memory: f64| (1.0 - memory) / (1.0 - Real::powf(memory, self.steps));
        let (fast, slow) = (newest(ADAM_MEMORY.0), newest(ADAM_MEMORY.1));
        for ((g, mean), square) in
            gradient.iter_mut().zip(&mut self.mean).zip(&mut self.mean_square)
        {
            *mean += fast * (*g - *mean);
            *square += slow * (*g * *g - *square);
            *g = *mean / (Real::sqrt(*square) + ADAM_FLOOR);
        }
    }
}
