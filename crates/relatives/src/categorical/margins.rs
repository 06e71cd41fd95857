//! The weighted mean and variance of each recoded column, and the scale that they give it.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::Real;
use hotelling_pca::Error;

use super::layout::{Layout, Recoding, Row};

/// A column of more categories than this must have three rows for every two of them.
const FEW_CATEGORIES: usize = 5;

/// Running sums over the rows of positive weight.
#[derive(Debug, Clone)]
pub(super) struct Margins {
    pub rows: u64,
    pub weight: f64,
    /// A number's mean, or the weight of an indicator's category.
    firsts: Vec<f64>,
    /// A number's weighted squares about its mean, and its largest step from that.
    squares: Vec<f64>,
    steps: Vec<f64>,
}

/// How each recoded column y becomes the column (y − mean)·factor that PCA sees.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Scaling {
    pub mean: Vec<f64>,
    /// It is zero for a category that no row has.
    pub factors: Vec<f64>,
    /// Each column's variance after that.
    pub variances: Vec<f64>,
}

impl Margins {
    pub fn new(width: usize) -> Self {
        let zeros = vec![0.0; width];
        Self { rows: 0, weight: 0.0, firsts: zeros.clone(), squares: zeros.clone(), steps: zeros }
    }

    /// The numbers are updated as by West (1979), so that a large mean costs no digit.
    pub fn add(&mut self, layout: &Layout, row: &Row, weight: f64) {
        let before = self.weight;
        (self.rows, self.weight) = (self.rows + 1, before + weight);
        let (share, rest) = (weight / self.weight, before / self.weight);
        for (&j, &value) in layout.numbers.iter().zip(&row.numbers) {
            let step = value - self.firsts[j];
            self.firsts[j] += share * step;
            if before > 0.0 {
                self.squares[j] += weight * rest * step * step;
                self.steps[j] = self.steps[j].max(step.abs());
            }
        }
        row.ones.iter().for_each(|&(_, j)| self.firsts[j] += weight);
    }

    pub fn scaling(&self, layout: &Layout) -> Result<Scaling, Error> {
        if self.rows < 2 {
            return Err(Error::TooFewRows { rows: self.rows as usize, needed: 2 });
        }
        let mut mean = self.firsts.clone();
        let mut variances = Vec::from_iter(self.squares.iter().map(|sum| sum / self.weight));
        // What each variance is divided by.
        let mut divisors = vec![0.0; layout.width()];
        let spans = layout.spans.iter().enumerate();
        for (column, span) in spans.filter(|(it, _)| layout.variables[*it].categories().is_none()) {
            let j = span.start;
            divisors[j] = match (layout.recoding, variances[j]) {
                (Recoding::Ca, _) if mean[j] < f64::MIN_POSITIVE => {
                    return Err(Error::ColumnWithoutCounts { column });
                }
                (Recoding::Ca, _) => mean[j],
                _ if self.steps[j] == 0.0 => 1.0,
                (_, variance) if variance.is_normal() => variance,
                (_, ..1.0) => return Err(Error::Underflow { column }),
                _ => return Err(Error::Overflow { column }),
            };
        }
        let q = if layout.recoding == Recoding::Mca { layout.variables.len() as f64 } else { 1.0 };
        for (column, span) in layout.indicators() {
            let answered = self.answered(column, &self.firsts[span.clone()])?;
            for j in span {
                let p = self.firsts[j] / answered;
                (mean[j], divisors[j]) = (p, q * p);
                variances[j] = p * (1.0 - p) * answered / self.weight;
            }
        }
        let factor = |&divisor: &f64| if divisor > 0.0 { 1.0 / Real::sqrt(divisor) } else { 0.0 };
        let factors = Vec::from_iter(divisors.iter().map(factor));
        variances.iter_mut().zip(&factors).for_each(|(it, factor)| *it = *it * factor * factor);
        Ok(Scaling { mean, factors, variances })
    }

    /// The weight of the rows that have an answer in a `column`, whose categories have these `weights`.
    fn answered(&self, column: usize, weights: &[f64]) -> Result<f64, Error> {
        let categories = weights.iter().filter(|&&weight| weight > 0.0).count();
        let answered: f64 = weights.iter().sum();
        // Weights that average less than one only share the rows out.
        let rows = answered * (self.rows as f64 / self.weight).max(1.0);
        if categories == 0 {
            Err(Error::EmptyColumn { column })
        } else if categories > FEW_CATEGORIES && 3.0 * categories as f64 > 2.0 * rows {
            Err(Error::TooManyCategories { column, categories, rows: (rows + 0.5) as u64 })
        } else {
            Ok(answered)
        }
    }
}

impl Scaling {
    /// Writes out in full the row that PCA sees. The indicators of a gap are at their means.
    pub fn apply(&self, layout: &Layout, row: &Row, z: &mut [f64]) {
        let scaled = |j: usize, y: f64| (y - self.mean[j]) * self.factors[j];
        z.fill(0.0);
        layout.numbers.iter().zip(&row.numbers).for_each(|(&j, &y)| z[j] = scaled(j, y));
        for &(column, one) in &row.ones {
            layout.spans[column].clone().for_each(|j| z[j] = scaled(j, f64::from(j == one)));
        }
    }

    /// The most components that the columns allow. A variable's indicators sum to 1, and so do a
    /// row's shares of its counts, which takes one dimension each time.
    pub fn dimensions(&self, layout: &Layout) -> usize {
        let varying =
            |span: Range<usize>| self.variances[span].iter().filter(|&&it: &&f64| it > 0.0).count();
        let sums = layout.indicators().filter(|(_, span)| varying(span.clone()) > 0).count();
        varying(0..layout.width())
            .saturating_sub(sums + usize::from(layout.recoding == Recoding::Ca))
    }
}
