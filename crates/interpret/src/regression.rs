//! Least squares among standardised columns, from their correlation matrix C alone.
//!
//! A weighted sum w of the columns has the variance wᵀ·C·w. Gram–Schmidt in that inner product
//! takes from each column what the earlier ones explain, and leaves its residual.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::Matrix;
use hotelling_matrix::vector::{add_multiple, dot, scale};
use libm::sqrt;

/// Weights within this share of the largest count as tied, so that rounding does not choose.
const NEAR_TIE: f64 = 0.999;

/// What is left of a column after its regression on some others.
#[derive(Debug, Clone)]
pub(crate) struct Relation {
    /// The others, and then the column itself.
    pub(crate) columns: Vec<usize>,
    /// The residual as a weighted sum of those. The last weight is 1.
    pub(crate) weights: Vec<f64>,
    pub(crate) variance: f64,
}

impl Relation {
    /// The variance that errors of `epsilon` in the correlations could give the residual.
    pub(crate) fn rounding(&self, epsilon: f64) -> f64 {
        epsilon * dot(&self.weights, &self.weights)
    }

    /// The place of the heaviest weight. Of those that nearly tie, the last column's is taken.
    pub(crate) fn heaviest(&self) -> usize {
        let most = self.weights.iter().fold(0.0, |most, weight| weight.abs().max(most));
        let heavy = (0..self.weights.len()).filter(|&i| self.weights[i].abs() >= NEAR_TIE * most);
        heavy.max_by_key(|&i| self.columns[i]).unwrap_or(0)
    }
}

/// A growing set of columns to regress on.
#[derive(Debug)]
pub(crate) struct Predictors<'a> {
    correlations: &'a Matrix<f64>,
    pub(crate) columns: Vec<usize>,
    /// Sum i has i + 1 weights. The sums have variance one and are uncorrelated.
    sums: Vec<Vec<f64>>,
    /// For each predictor, one over the share of its variance that the others leave unexplained.
    pub(crate) inflations: Vec<f64>,
}

impl<'a> Predictors<'a> {
    pub(crate) fn none(correlations: &'a Matrix<f64>) -> Self {
        Self { correlations, columns: Vec::new(), sums: Vec::new(), inflations: Vec::new() }
    }

    /// Regresses a column on the r predictors, in 2r² operations.
    pub(crate) fn regress(&self, column: usize) -> Relation {
        let own = self.correlations.row(column);
        let correlations: Vec<f64> = self.columns.iter().map(|&j| own[j]).collect();
        let (mut weights, mut variance) = (vec![0.0; self.columns.len()], own[column]);
        for sum in &self.sums {
            let overlap = dot(sum, &correlations[..sum.len()]);
            add_multiple(&mut weights[..sum.len()], -overlap, sum);
            variance -= overlap * overlap;
        }
        weights.push(1.0);
        Relation { columns: [&self.columns[..], &[column]].concat(), weights, variance }
    }

    /// Makes a predictor of the column that was last regressed. Its residual must have a variance.
    pub(crate) fn add(&mut self, Relation { columns, mut weights, variance }: Relation) {
        scale(&mut weights, 1.0 / sqrt(variance));
        self.inflations.push(0.0);
        self.inflations.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += weight * weight);
        self.columns = columns;
        self.sums.push(weights);
    }

    /// The covariance of the newest predictor's own sum with every column, in 2rd operations.
    pub(crate) fn newest_overlaps(&self) -> Vec<f64> {
        let mut overlaps = vec![0.0; self.correlations.rows()];
        for (&weight, &j) in self.sums.last().into_iter().flatten().zip(&self.columns) {
            add_multiple(&mut overlaps, weight, self.correlations.row(j));
        }
        overlaps
    }
}
