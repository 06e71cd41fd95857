//! The numbers of one fit, and how those of a resample are matched to them.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::{Matrix, Real};
use hotelling_pca::support::{Fitted, Preprocessing, unit_rows, widened};
use hotelling_pca::{Error, Model, Pca, Weighted};

use super::{Refit, Resample};
use crate::{Interpret, RotationMethod};

/// k vectors among the features, with what each accounts for.
#[derive(Debug, Clone, PartialEq)]
pub struct Axes {
    /// k × d.
    pub vectors: Matrix<f64>,
    /// The variance of each.
    pub variances: Vec<f64>,
    /// The same as a share of the whole.
    pub shares: Vec<f64>,
}

/// What gets an interval.
#[derive(Debug, Clone)]
pub struct Estimates {
    /// The unit vectors before any rotation.
    pub components: Axes,
    /// The loadings after it.
    pub loadings: Axes,
    /// Whether each of those two is in the order of its eigenvalues, and so needs no other.
    pub are_ranked: [bool; 2],
    /// How far each eigenvalue lies above the next, where that is known and sets a direction apart.
    pub gaps: Vec<Option<f64>>,
}

impl Axes {
    /// Of a model whose features have this `total` variance.
    pub fn new<T: Real>(vectors: &Matrix<T>, variances: &[T], total: T) -> Self {
        let shares = variances.iter().map(|&variance| (variance / total).to_f64()).collect();
        Self { vectors: vectors.cast(), variances: widened(variances), shares }
    }

    /// In the order and with the signs that agree best with `own`. The two most alike are paired
    /// first, unless the axes `are_ranked`: two eigenvalues that swap must widen the intervals.
    fn matched_to(self, own: &Self, are_ranked: bool) -> Self {
        let k = self.variances.len();
        let cosines = unit_rows(&own.vectors) * unit_rows(&self.vectors).transposed();
        let mut partners = Vec::from_iter(0..k);
        if !are_ranked {
            let mut pairs = Vec::from_iter((0..k).flat_map(|i| (0..k).map(move |j| (i, j))));
            pairs.sort_by(|&a, &b| cosines[b].abs().total_cmp(&cosines[a].abs()));
            let mut is_taken = vec![[false; 2]; k];
            for (i, j) in pairs {
                if !is_taken[i][0] && !is_taken[j][1] {
                    (partners[i], is_taken[i][0], is_taken[j][1]) = (j, true, true);
                }
            }
        }
        let entry =
            |i: usize, j| cosines[(i, partners[i])].signum() * self.vectors[(partners[i], j)];
        let in_order = |values: &[f64]| partners.iter().map(|&j| values[j]).collect();
        Self {
            vectors: Matrix::from_fn(k, self.vectors.columns(), entry),
            variances: in_order(&self.variances),
            shares: in_order(&self.shares),
        }
    }
}

impl Estimates {
    pub(super) fn matched_to(self, own: &Self) -> Self {
        Self {
            components: self.components.matched_to(&own.components, own.are_ranked[0]),
            loadings: self.loadings.matched_to(&own.loadings, own.are_ranked[1]),
            ..self
        }
    }
}

impl<T: Real> Refit<T> for Pca<T> {
    fn refit(&self, resample: Resample<'_, T>) -> Result<Self, Error> {
        let Preprocessing { center, standardize, ddof } = self.columns().preprocessing;
        let options = Pca::options().center(center).standardize(standardize).ddof(ddof);
        match resample {
            Resample::Rows(x, weights) => {
                options.components(self.code_length()).fit(&Weighted::new(&x, weights))
            }
            Resample::Moments(moments) => {
                options.components(self.code_length()).fit_moments(moments)
            }
        }
    }

    fn estimates(&self, rotation: Option<RotationMethod>) -> Result<Estimates, Error> {
        let (k, total, spectrum) = (self.code_length(), self.total_variance(), self.spectrum());
        let loadings = match rotation.map(|method| self.rotated(method)).transpose()? {
            Some(rotated) => Axes::new(&rotated.loadings(), rotated.explained_variance(), total),
            None => Axes::new(&self.loadings(), self.explained_variance(), total),
        };
        // A rotation mixes the kept components anyway.
        let matters = |i: usize| i < self.rank() && (rotation.is_none() || i + 1 == k);
        let gap = |i| Some((spectrum[i] - *spectrum.get(i + 1).filter(|_| matters(i))?).to_f64());
        Ok(Estimates {
            components: Axes::new(self.components(), self.explained_variance(), total),
            loadings,
            are_ranked: [true, rotation.is_none()],
            gaps: (0..k).map(gap).collect(),
        })
    }
}
