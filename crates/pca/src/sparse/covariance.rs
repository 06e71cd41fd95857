//! The covariance matrix C, held as itself or, for a wide table, as the table.

use alloc::vec::Vec;

use hotelling_eigen::Reduced;
use hotelling_matrix::product::symmetric_product;
use hotelling_matrix::vector::{add_multiple, dot};
use hotelling_matrix::{Matrix, Real};

use crate::Error;
use crate::table::Standardized;
use crate::tuned::known_rows::KnownRows;

/// C in the solvers' units, over the columns that vary.
#[derive(Clone)]
pub(super) enum Covariance {
    Matrix(Matrix<f64>),
    /// F, with a row for each feature, such that C = F·Fᵀ.
    Factor(Matrix<f64>, KnownRows),
}

impl Covariance {
    pub(super) fn of_rows<T: Real>(z: &Standardized<'_, T>) -> Self {
        let factor = 1.0 / Real::sqrt(z.count);
        let f = z.operand().transposed().to_matrix().map(|cell| cell.to_f64() * factor);
        Self::Factor(f, KnownRows::default())
    }

    /// A·C.
    pub(super) fn times(&self, a: &Matrix<f64>) -> Matrix<f64> {
        match self {
            Self::Matrix(covariance) => a * covariance,
            Self::Factor(f, _) => (a * f) * f.transposed(),
        }
    }

    /// Cv, which passes over the zeros of v.
    pub(super) fn times_sparse(&self, v: &[f64]) -> Vec<f64> {
        match self {
            Self::Matrix(covariance) => combine(covariance, v),
            Self::Factor(f, _) => {
                let scores = combine(f, v);
                f.iter_rows().map(|feature| dot(feature, &scores)).collect()
            }
        }
    }

    /// Shows `see` each of the `features`, and its covariances with every feature.
    pub(super) fn each_row(&self, features: &[usize], mut see: impl FnMut(usize, &[f64])) {
        match self {
            Self::Matrix(covariance) => features.iter().for_each(|&j| see(j, covariance.row(j))),
            Self::Factor(f, known) => known.each(f, features, see),
        }
    }

    pub(super) fn diagonal(&self) -> Vec<f64> {
        match self {
            Self::Matrix(covariance) => {
                (0..covariance.rows()).map(|j| covariance[(j, j)]).collect()
            }
            Self::Factor(f, _) => f.iter_rows().map(|feature| dot(feature, feature)).collect(),
        }
    }

    /// The largest variance that the features of `support` can have together, and a direction,
    /// of any length, that has it.
    pub(super) fn leading(&self, support: &[usize]) -> Result<(f64, Vec<f64>), Error> {
        let first = |c: Matrix<f64>| -> Result<_, Error> {
            let (values, vectors) = Reduced::new(c.view())?.eigenpairs(1)?;
            Ok((values[0], vectors))
        };
        let (s, Self::Matrix(rows) | Self::Factor(rows, _)) = (support.len(), self);
        let (variance, weights) = match self {
            Self::Matrix(_) => {
                first(Matrix::from_fn(s, s, |i, j| rows[(support[i.max(j)], support[i.min(j)])]))?
            }
            Self::Factor(..) if s <= rows.columns() => {
                first(symmetric_product(rows.select_rows(support).transposed()))?
            }
            Self::Factor(..) => {
                let chosen = rows.select_rows(support);
                let (variance, scores) = first(symmetric_product(&chosen))?;
                (variance, scores * chosen.transposed())
            }
        };
        let mut direction = alloc::vec![0.0; rows.rows()];
        support.iter().zip(weights.row(0)).for_each(|(&j, &weight)| direction[j] = weight);
        Ok((variance, direction))
    }

    /// Takes from each feature j its regression `slopes[j]` on the scores along `v`.
    pub(super) fn deflate(&mut self, v: &[f64], slopes: &[f64]) {
        let (Self::Matrix(rows) | Self::Factor(rows, _)) = self;
        let explained = combine(rows, v);
        for (row, slope) in rows.iter_rows_mut().zip(slopes) {
            add_multiple(row, -slope, &explained);
        }
        if let Self::Factor(_, known) = self {
            known.deflate(slopes, dot(&explained, &explained));
        }
    }
}

/// Σⱼ weightⱼ·rowⱼ.
fn combine(rows: &Matrix<f64>, weights: &[f64]) -> Vec<f64> {
    let mut sum = alloc::vec![0.0; rows.columns()];
    for (row, &weight) in rows.iter_rows().zip(weights).filter(|(_, weight)| **weight != 0.0) {
        add_multiple(&mut sum, weight, row);
    }
    sum
}
