//! The distributions of T² and SPE when the rows are independent and normal.
//!
//! A model that was fitted to few rows has leaned towards each of them. So the fitted rows lie
//! nearer to it than their population does, new rows lie further, and each kind needs its limits.
//! What measures the pull of a row is its *leverage*: its share of the kept sums of squares.

mod left_out;
mod spe;
mod t2;

use alloc::vec;
use alloc::vec::Vec;

use hotelling_pca::support::{Preprocessing, Tally};

pub(super) use left_out::LeftOut;
pub(super) use spe::Residual;
pub(super) use t2::{fitted_t2, new_t2};

use crate::distributions::odds_nodes;

/// From this many rows on, the estimates are as good as the truth to the digits that a limit has.
const COUNTLESS: f64 = 1e9;
/// Weights are believed to count independent rows only if there are this many rows to a column.
/// Otherwise so many independent rows would have spread in ways that repeated ones cannot.
const TALL: u64 = 2;
/// Nodes for an average over the weights.
const WEIGHT_NODES: usize = 24;
/// The weights are taken to be no more unequal than a gamma distribution of this shape.
const LEAST_SHAPE: f64 = 0.25;

/// The rows from which a model was estimated.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Sample {
    /// m, the number of independent rows that they are worth.
    rows: f64,
    /// That number as a share of the rows that there were, up to 1. Unequal weights lower it.
    evenness: f64,
    /// 1 if the mean was estimated, and 0 if it was taken to be zero.
    means: f64,
    /// What sums of squares over m rows are divided by to give the model's variances.
    divisor: f64,
    is_standardized: bool,
}

impl Sample {
    /// `None` stands for countless rows.
    pub(super) fn new(tally: Tally, columns: usize, preprocessing: Preprocessing) -> Option<Self> {
        let Tally { weight, effective_rows, .. } = tally;
        let is_tall = tally.rows > TALL * columns as u64;
        let rows = if is_tall { weight.max(effective_rows) } else { effective_rows };
        (rows < COUNTLESS).then(|| Self {
            rows,
            evenness: (rows / tally.rows as f64).min(1.0),
            means: f64::from(u8::from(preprocessing.center)),
            divisor: rows * (1.0 - preprocessing.ddof as f64 / weight),
            is_standardized: preprocessing.standardize,
        })
    }

    /// n, the rows' degrees of freedom.
    fn freedom(&self) -> f64 {
        self.rows - self.means
    }

    /// The degrees of freedom that k components leave, unless that is less than one.
    fn spare(&self, k: f64) -> Option<f64> {
        Some(self.freedom() - k).filter(|&spare| spare >= 1.0)
    }

    /// The weights that a fitted row may have, in units of 1/m of the total, with their chances.
    ///
    /// Only their mean and variance are known, so they are taken to follow a gamma distribution,
    /// which the odds of a beta variable approach when its second parameter is large.
    fn relative_weights(&self) -> Vec<(f64, f64)> {
        if self.evenness == 1.0 {
            return vec![(1.0, 1.0)];
        }
        let shape = (self.evenness / (1.0 - self.evenness)).max(LEAST_SHAPE);
        let large = 1e3 * shape;
        let nodes = odds_nodes(shape, large, WEIGHT_NODES).into_iter();
        nodes.map(|(odds, chance)| (self.evenness * odds * large / shape, chance)).collect()
    }
}
