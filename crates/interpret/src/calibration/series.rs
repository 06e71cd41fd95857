//! What the order of the rows tells: whether neighbours are alike, and whether the rows drift.

use alloc::vec::Vec;

use hotelling_matrix::block::pieces;
use hotelling_matrix::vector::dot;
use libm::sqrt;

use super::tail;

/// Neighbours count as alike from this correlation on, if it is also so many standard errors.
const ALIKE: f64 = 0.1;
const STANDARD_ERRORS: f64 = 5.0;
/// The share of rows that count as alarms when their persistence is measured. Real alarms are too
/// few for that, and usually less persistent.
const COMMON_ALARMS: f64 = 0.1;
/// Alarms that never ended would leave no run unlikely.
const MOST_PERSISTENCE: f64 = 0.99;
/// A direction drifts if the means of so many blocks of rows hold these shares of its variance. The
/// first finds slow change, and the second lets a cycle pass that has come round a few times. The
/// shares part 500 rows that each keep 0.9 of the row before from 500 that keep 0.99.
const DRIFT: [(usize, f64); 2] = [(20, 0.75), (5, 0.3)];
/// Drift matters if its variance is this share of the root of the summed squares of all variances,
/// which is how widely their sum scatters.
const NOTABLE: f64 = 0.25;

/// The T² and the SPE of some rows of a table, in order.
#[derive(Debug)]
pub(super) struct Series {
    /// The second is empty if the model drops nothing.
    pub(super) statistics: [Vec<f64>; 2],
    /// Where each row stands in the table.
    pub(super) places: Vec<u64>,
    pub(super) weights: Vec<f64>,
}

impl Series {
    /// (Σw)²/Σw².
    pub(super) fn effective_rows(&self) -> f64 {
        let total: f64 = self.weights.iter().sum();
        let squares: f64 = self.weights.iter().map(|w| (w / total) * (w / total)).sum();
        if squares > 0.0 { 1.0 / squares } else { 0.0 }
    }

    /// The correlation between the alarms of neighbours, for the statistic that has the most.
    pub(super) fn persistence(&self) -> f64 {
        let of = |values: &Vec<f64>| {
            let limit = *tail::limits(values, &self.weights, &[COMMON_ALARMS]).first()?;
            let alarms = values.iter().map(|&value| f64::from(value > limit)).collect();
            Some(self.correlation(alarms).0)
        };
        self.statistics.iter().filter_map(of).fold(0.0, f64::max).min(MOST_PERSISTENCE)
    }

    /// Whether neighbouring rows have like `values`.
    pub(super) fn are_alike(&self, values: Vec<f64>) -> bool {
        let (correlation, standard_errors) = self.correlation(values);
        correlation > ALIKE && standard_errors > STANDARD_ERRORS
    }

    /// The correlation between neighbours, and that in standard errors which allow for heavy tails.
    fn correlation(&self, values: Vec<f64>) -> (f64, f64) {
        let values = centered(values);
        let variance = dot(&values, &values) / values.len() as f64;
        let neighbours = (1..values.len()).filter(|&i| self.places[i] == self.places[i - 1] + 1);
        let products = Vec::from_iter(neighbours.map(|i| values[i] * values[i - 1] / variance));
        let (sum, squares) = (products.iter().sum::<f64>(), dot(&products, &products));
        if squares > 0.0 { (sum / products.len() as f64, sum / sqrt(squares)) } else { (0.0, 0.0) }
    }
}

/// Whether a sum of squares over these `directions`, each a list of the rows' values, drifts.
pub(super) fn drifts(directions: impl Iterator<Item = Vec<f64>>) -> bool {
    let (mut drifting, mut all) = (0.0, Vec::new());
    for values in directions.map(centered) {
        let squares = dot(&values, &values);
        if DRIFT.iter().all(|&(blocks, share)| between(&values, blocks, squares) > share) {
            drifting += squares;
        }
        all.push(squares);
    }
    drifting > NOTABLE * hotelling_matrix::vector::norm(&all)
}

/// The share of the sum of `squares` that lies in the means of so many blocks, of two rows or more.
/// It is counted from 0 for what independent rows would give, to 1.
fn between(values: &[f64], blocks: usize, squares: f64) -> f64 {
    let of_mean = |block: &[f64]| {
        let sum: f64 = block.iter().sum();
        sum * (sum / block.len() as f64)
    };
    let (rows, length) = (values.len(), values.len().div_ceil(blocks).max(2));
    let share = pieces(0..rows, length).map(|block| of_mean(&values[block])).sum::<f64>() / squares;
    let by_chance = (rows.div_ceil(length) - 1) as f64 / (rows - 1) as f64;
    (share - by_chance) / (1.0 - by_chance)
}

fn centered(mut values: Vec<f64>) -> Vec<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter_mut().for_each(|value| *value -= mean);
    values
}
