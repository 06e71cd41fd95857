//! A PCA read as a distribution: Gaussian, with a variance λᵢ along each component uᵢ, and one
//! variance σ² in every other direction.
//!
//! > Σ = Σᵢ (λᵢ − σ²)·uᵢuᵢᵀ + σ²I
//!
//! A row with the scores y and the squared residual SPE then has
//!
//! > −2 ln p = d ln 2π + Σᵢ (ln λᵢ + yᵢ²/λᵢ) + (d − k) ln σ² + SPE/σ².

use alloc::vec::Vec;
use core::f64::consts::TAU;

use hotelling_eigen::Svd;
use hotelling_matrix::vector::dot;
use hotelling_matrix::{Matrix, MatrixView, Real, memory};
use hotelling_pca::support::{Fitted, check_width, widened};
use hotelling_pca::{Error, Model, Pca};

/// The distribution of a [`Pca`]'s rows, from [`Interpret::gaussian`](crate::Interpret::gaussian).
#[derive(Debug, Clone)]
pub struct Gaussian<'a, T> {
    pca: &'a Pca<T>,
    /// λ, for as many of the first components as it has.
    pub variances: Vec<f64>,
    /// σ²: the mean of the other variances, of min(m, d) in all.
    pub noise_variance: f64,
}

impl<'a, T: Real> Gaussian<'a, T> {
    pub(crate) fn of(pca: &'a Pca<T>, count: usize) -> Self {
        let variances = widened(&pca.explained_variance()[..count.min(pca.code_length())]);
        let errors = widened(&pca.error_by_code_length());
        let dropped = errors[variances.len()] / errors[0] * pca.total_variance().to_f64();
        let others = pca.most_components() - variances.len();
        let noise_variance = if others == 0 { 0.0 } else { dropped / others as f64 };
        Self { pca, variances, noise_variance }
    }

    /// Σ in the features' own units, in O(d²k) operations.
    ///
    /// # Errors
    /// If there is no memory for it.
    pub fn covariance(&self) -> Result<Matrix<f64>, Error> {
        let (u, scale) = (self.pca.components(), widened(self.pca.scale()));
        let (k, d) = (self.variances.len(), scale.len());
        memory::check::<f64>([d, d])?;
        let excess = |i: usize| Real::sqrt((self.variances[i] - self.noise_variance).max(0.0));
        let w = Matrix::from_fn(k, d, |i, j| excess(i) * u[(i, j)].to_f64() * scale[j]);
        let mut covariance = w.transposed() * &w;
        (0..d).for_each(|j| covariance[(j, j)] += self.noise_variance * scale[j] * scale[j]);
        Ok(covariance)
    }

    /// ln p of each row in the features' own units, from its `scores` and its squared `residuals`
    /// under the PCA. It is −∞ if some direction has no variance, since there is no density then.
    pub fn log_likelihoods(&self, scores: &Matrix<T>, residuals: &[T]) -> Vec<f64> {
        let (noise, own) = (self.noise_variance, widened(self.pca.explained_variance()));
        let (k, d) = (self.variances.len(), self.pca.scale().len());
        let along = |i: usize| self.variances.get(i).map_or(noise, |variance| variance.max(noise));
        let logarithms = (0..d).map(|i| Real::ln(TAU * along(i)));
        let of_units = self.pca.scale().iter().map(|scale| 2.0 * Real::ln(scale.to_f64()));
        let constant: f64 = logarithms.chain(of_units).sum();
        let unit = |i: usize| if self.pca.is_whitened() { own[i] } else { 1.0 };
        let weights = Vec::from_iter((0..own.len()).map(|i| unit(i) / along(i)));
        let of_row = |(y, residual): (&[T], &T)| {
            let squares = Vec::from_iter(y.iter().map(|y| y.to_f64() * y.to_f64()));
            let across = if k < d { residual.to_f64() / noise } else { 0.0 };
            -0.5 * (constant + dot(&squares, &weights) + across)
        };
        let of_row = |row| if constant.is_finite() { of_row(row) } else { f64::NEG_INFINITY };
        scores.iter_rows().zip(residuals).map(of_row).collect()
    }
}

/// The rows with each gap taken from the point of the components' span that is nearest to the
/// row's other cells. Of several such points, it takes the one with the least T².
pub(crate) fn fill<T: Real>(pca: &Pca<T>, x: MatrixView<'_, T>) -> Result<Matrix<T>, Error> {
    let (columns, w) = (pca.columns(), pca.loadings());
    check_width(x.columns(), columns.count())?;
    let mut filled = x.to_matrix();
    for (i, row) in filled.iter_rows_mut().enumerate() {
        if let Some(column) = row.iter().position(|cell| !cell.is_finite() && !cell.is_nan()) {
            return Err(Error::NotFinite { row: i, column });
        }
        let (gaps, known): (Vec<_>, Vec<_>) = (0..row.len()).partition(|&j| row[j].is_nan());
        let z =
            Vec::from_iter(known.iter().map(|&j| (row[j] - columns.mean[j]) / columns.scale[j]));
        let y = match gaps.is_empty() || known.is_empty() {
            true => alloc::vec![T::ZERO; w.rows()],
            false => {
                Svd::new(&Matrix::from_fn(z.len(), w.rows(), |j, i| w[(i, known[j])]))?.solve(&z)?
            }
        };
        for j in gaps {
            row[j] = columns.mean[j] + columns.scale[j] * dot(&y, &w.column(j));
        }
    }
    Ok(filled)
}
