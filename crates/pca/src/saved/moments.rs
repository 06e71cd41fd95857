//! The record of moments.

use alloc::vec::Vec;

use hotelling_matrix::Matrix;
use libm::sqrt;
use serde::{Deserialize, Serialize};

use super::check::{Invalid, TOLERANCE, positive, require, vector};
use super::shared::Precision;
use crate::Moments;
use crate::location::Location;
use crate::moments::Summary;
use crate::tally::Tally;

/// [`Moments`]. Without rows, its lists are empty.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "docs/model-files.md describes each key")]
pub struct MomentsRecord {
    pub data_precision: Precision,
    pub rows: u64,
    pub weight: f64,
    pub mean: Vec<f64>,
    pub mean_remainder: Vec<f64>,
    pub unit: Vec<f64>,
    /// The lower triangle, in those units and with the weight as divisor.
    pub covariance: Vec<Vec<f64>>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub effective_rows: Option<f64>,
    pub has_forgotten: bool,
}

/// The effective number of rows, unless they all weigh the same.
pub(super) fn unequal_rows(tally: Tally) -> Option<f64> {
    (tally.effective_rows < tally.rows as f64).then_some(tally.effective_rows)
}

pub(super) fn tally(rows: u64, weight: f64, effective_rows: Option<f64>) -> Result<Tally, Invalid> {
    let effective_rows = effective_rows.unwrap_or(rows as f64);
    let is_sound = (1.0..=rows as f64).contains(&effective_rows);
    require(is_sound, "effective_rows", "between 1 and the number of rows")?;
    Ok(Tally { effective_rows, ..Tally::equal(rows, weight) })
}

impl MomentsRecord {
    /// The record of some moments.
    pub fn of(moments: &Moments) -> Self {
        let summary = moments.summary.as_ref();
        let list = |pick: fn(&Location) -> &Vec<f64>| {
            summary.map_or_else(Vec::new, |summary| pick(&summary.location).clone())
        };
        let rows = summary.into_iter().flat_map(|summary| summary.products.iter_rows());
        Self {
            data_precision: Precision::of(moments.epsilon),
            rows: moments.rows(),
            weight: moments.total_weight(),
            mean: list(|location| &location.mean),
            mean_remainder: list(|location| &location.remainder),
            unit: list(|location| &location.units),
            covariance: rows.enumerate().map(|(i, row)| row[..=i].to_vec()).collect(),
            effective_rows: summary.and_then(|summary| unequal_rows(summary.location.tally)),
            has_forgotten: summary.is_some_and(|summary| summary.location.tally.has_forgotten),
        }
    }

    /// The moments again, of a table with this many columns.
    ///
    /// # Errors
    /// If no rows could have given the record.
    pub fn restore(&self, columns: usize) -> Result<Moments, Invalid> {
        let Self { rows, weight, effective_rows, has_forgotten, .. } = *self;
        require(rows < u64::MAX, "rows", "a count of rows")?;
        let d = if rows == 0 { 0 } else { columns };
        let mean: Vec<f64> = vector("mean", &self.mean, d)?;
        let remainder: Vec<f64> = vector("mean_remainder", &self.mean_remainder, d)?;
        let is_small = mean.iter().zip(&remainder).all(|(mean, rest)| mean + rest == *mean);
        require(is_small, "mean_remainder", "within the rounding of the mean")?;
        let units = vector("unit", &self.unit, d)?;
        let products = self.products(&units)?;
        let summary = if rows == 0 {
            require(weight == 0.0 && effective_rows.is_none(), "weight", "0 without rows")?;
            None
        } else {
            let tally = tally(rows, positive("weight", weight)?, effective_rows)?;
            let tally = Tally { has_forgotten, ..tally };
            let location = Location { tally, mean, remainder, units };
            Some(Summary { location, products, count: 1.0 })
        };
        Ok(Moments { columns, summary, epsilon: self.data_precision.epsilon() })
    }

    fn products(&self, units: &[f64]) -> Result<Matrix<f64>, Invalid> {
        let (c, d) = (&self.covariance, units.len());
        let is_triangle = c.len() == d && (0..d).all(|i| c[i].len() == i + 1);
        require(is_triangle, "covariance", "a lower triangle with a row for each feature")?;
        let has_unit =
            |j: usize| units[j] >= f64::MIN_POSITIVE || (units[j], c[j][j]) == (0.0, 0.0);
        require((0..d).all(has_unit), "unit", "positive, or 0 for a constant column")?;
        // A variance summed in `f32` can underflow where its covariances do not.
        let least = f64::from(f32::MIN_POSITIVE);
        let deviations = Vec::from_iter((0..d).map(|j| sqrt(c[j][j] + least)));
        let is_bounded = |i: usize, j: usize| {
            c[i][j].is_finite()
                && c[i][j].abs() / (1.0 + TOLERANCE) <= deviations[i] * deviations[j]
        };
        let is_sound = (0..d).all(|i| c[i][i] >= 0.0 && (0..=i).all(|j| is_bounded(i, j)));
        require(is_sound, "covariance", "free of negative variances and of correlations above 1")?;
        Ok(Matrix::from_fn(d, d, |i, j| c[i].get(j).copied().unwrap_or(0.0)))
    }
}
