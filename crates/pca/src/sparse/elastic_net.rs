//! The elastic net: minimise βᵀ(C + rI)β − 2cᵀβ + ℓ‖β‖₁.
//!
//! Call g = c − (C + rI)β the features' *correlations* with the residual. At the minimum, an
//! *active* feature has a correlation of ±ℓ/2, with the sign of its β. Every other has a smaller
//! one, and β = 0. These conditions are linear, so as c moves along a line, β does too, until a
//! correlation reaches the bound or a coefficient reaches zero. There a feature joins or leaves, and
//! a new line begins: the *homotopy* of Osborne, Presnell and Turlach (2000), and of Efron, Hastie,
//! Johnstone and Tibshirani (2004).
//!
//! For c = 0 the answer is β = 0, and each later c is reached from the one before. So the answer
//! is exact, however correlated the features, and takes O(ds) operations for each change among s
//! active features.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::Matrix;
use hotelling_matrix::vector::{add_multiple, largest_magnitude};

use super::triangle::Triangle;

/// Changes whose times differ by less than this share are tied, and the first in order wins.
const TIE: f64 = 1e-12;

/// A correlation that changes by under this share of the step is only being rounded.
const ROUNDING: f64 = 64.0 * f64::EPSILON;

/// A feature seldom joins more than once on a path, so one with this many changes each has a cycle.
const MAX_CHANGES_EACH: usize = 8;

/// The minimum for the present c.
pub(super) struct ElasticNet<'a> {
    covariance: &'a Matrix<f64>,
    ridge: f64,
    /// ℓ/2.
    bound: f64,
    c: Vec<f64>,
    pub(super) correlations: Vec<f64>,
    pub(super) beta: Vec<f64>,
    pub(super) active: Vec<usize>,
    /// The factor of C + rI on the active features.
    factor: Triangle,
}

#[derive(Clone, Copy)]
enum Change {
    Join { feature: usize },
    Leave { place: usize },
}

impl<'a> ElasticNet<'a> {
    pub(super) fn new(covariance: &'a Matrix<f64>, ridge: f64, l1: f64) -> Self {
        let [c, correlations, beta] = [(); 3].map(|()| vec![0.0; covariance.rows()]);
        let (active, factor) = Default::default();
        Self { covariance, ridge, bound: l1 / 2.0, c, correlations, beta, active, factor }
    }

    /// Moves c to `target`, and says whether it arrived. It stops before the active features would
    /// be more than `most`, or if ties make it go in circles.
    pub(super) fn follow(&mut self, target: &[f64], most: usize) -> bool {
        let d = self.c.len();
        // A feature cannot join if it is active, or is a combination of the active ones.
        let mut is_barred = self.membership();
        for _ in 0..MAX_CHANGES_EACH * (d + 8) {
            let step = Vec::from_iter(target.iter().zip(&self.c).map(|(to, from)| to - from));
            let slope = self.on_active(&step);
            let rates = self.rates(&step, &slope);
            let (time, change) = self.first_change(&step, &slope, &rates, &is_barred);
            add_multiple(&mut self.c, time, &step);
            add_multiple(&mut self.correlations, time, &rates);
            self.active.iter().zip(&slope).for_each(|(&j, slope)| self.beta[j] += time * slope);
            match change {
                None => return true,
                Some(Change::Join { .. }) if self.active.len() == most => return false,
                Some(Change::Join { feature }) => {
                    self.join(feature);
                    is_barred[feature] = true;
                }
                Some(Change::Leave { place }) => {
                    self.beta[self.active.remove(place)] = 0.0;
                    self.factor.remove(place);
                    is_barred = self.membership();
                }
            }
        }
        false
    }

    /// Solves (C + rI)β = c on the active features alone.
    pub(super) fn on_active(&self, c: &[f64]) -> Vec<f64> {
        let mut beta = Vec::from_iter(self.active.iter().map(|&j| c[j]));
        self.factor.solve(&mut beta);
        beta
    }

    fn membership(&self) -> Vec<bool> {
        let mut is_active = vec![false; self.c.len()];
        self.active.iter().for_each(|&j| is_active[j] = true);
        is_active
    }

    /// The rates at which the correlations change while c moves by `step` and the active β by `slope`.
    fn rates(&self, step: &[f64], slope: &[f64]) -> Vec<f64> {
        let mut rates = step.to_vec();
        for (&j, slope) in self.active.iter().zip(slope) {
            add_multiple(&mut rates, -slope, self.covariance.row(j));
        }
        self.active.iter().for_each(|&j| rates[j] = 0.0);
        rates
    }

    /// The share of the step at which the active features first change, or 1 if they do not.
    fn first_change(
        &self,
        step: &[f64],
        slope: &[f64],
        rates: &[f64],
        is_barred: &[bool],
    ) -> (f64, Option<Change>) {
        let mut first = (1.0, None);
        let mut consider = |distance: f64, speed: f64, change| {
            if distance.max(0.0) < first.0 * (1.0 - TIE) * speed {
                first = (distance.max(0.0) / speed, Some(change));
            }
        };
        // Without a penalty, nothing holds a coefficient at zero.
        for (place, &j) in self.active.iter().enumerate().filter(|_| self.bound > 0.0) {
            let sign = self.correlations[j].signum();
            consider(sign * self.beta[j], -sign * slope[place], Change::Leave { place });
        }
        let rounding = ROUNDING * largest_magnitude(step);
        for (feature, (g, rate)) in self.correlations.iter().zip(rates).enumerate() {
            if !is_barred[feature] && rate.abs() > rounding {
                consider(self.bound - rate.signum() * g, rate.abs(), Change::Join { feature });
            }
        }
        first
    }

    fn join(&mut self, feature: usize) {
        let row = self.covariance.row(feature);
        let with_active = self.active.iter().map(|&j| row[j]).collect();
        if self.factor.push(with_active, row[feature] + self.ridge) {
            self.active.push(feature);
        }
    }
}
