//! Adapting the penalty μ of the augmented Lagrangian, held as the threshold τ = 1/μ.
//!
//! A small τ enforces L + S = X quickly, but lets L move only slowly. The usual recipe divides τ
//! by 1.5 at every step, so the moves have a finite sum, and L freezes wherever it happens to be.
//! Here τ follows whichever residual lags (He, Yang and Wang 2000). Each time that it turns round
//! it waits twice as long before the next change, so it settles, and with a fixed τ the method
//! converges.

/// τ changes when one residual is this many times the other.
const IMBALANCE: f64 = 3.0;

/// Above this, the squares of the iterates could overflow.
const LARGEST: f64 = 1e100;

/// The threshold, and the history of its changes.
pub(super) struct Penalty {
    pub(super) threshold: f64,
    last_factor: Option<f64>,
    /// The iterations between two changes, and those still to pass before the next.
    pause: usize,
    wait: usize,
}

impl Penalty {
    pub(super) fn new(threshold: f64) -> Self {
        Self { threshold, last_factor: None, pause: 0, wait: 0 }
    }

    /// Halves or doubles τ if that is due and keeps it above `least`. Returns the factor.
    pub(super) fn balance(&mut self, primal: f64, dual: f64, least: f64) -> Option<f64> {
        if self.wait > 0 {
            self.wait -= 1;
            return None;
        }
        let factor = match self.threshold {
            threshold if primal > IMBALANCE * dual && threshold > least => 0.5,
            threshold if dual > IMBALANCE * primal && threshold < LARGEST => 2.0,
            _ => return None,
        };
        if self.last_factor.replace(factor).is_some_and(|last| last != factor) {
            self.pause = 2 * self.pause + 1;
        }
        self.wait = self.pause;
        self.threshold *= factor;
        Some(factor)
    }
}
