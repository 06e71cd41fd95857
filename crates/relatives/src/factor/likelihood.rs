//! The likelihood as a function of the uniquenesses alone.
//!
//! With the correlation matrix C and the model's Σ = WᵀW + Ψ, the most likely model minimises
//!
//! > F = ln det Σ + tr(Σ⁻¹C).
//!
//! Let Ψ^(−½)·C·Ψ^(−½) have the leading eigenpairs (λ, u). As in probabilistic PCA with σ = 1, the
//! best W for this Ψ has the rows √(λ − 1)·Ψ^½·u, or zeros where λ is under 1. Then, in θ = ln ψ,
//!
//! ```text
//! F       = Σⱼ (θⱼ + 1/ψⱼ) + Σᵢ (ln λᵢ + 1 − λᵢ)
//! ∂F/∂θⱼ  = 1 − 1/ψⱼ + Σᵢ (λᵢ − 1)·uᵢⱼ²  =  (Σⱼⱼ − 1)/ψⱼ
//! ```
//!
//! So at the optimum the model has every feature's variance right. One evaluation takes an
//! eigenproblem, in 4d³/3 operations.

use alloc::vec::Vec;

use hotelling_eigen::{Reduced, SymmetricEigen};
use hotelling_matrix::product::symmetric_product;
use hotelling_matrix::vector::scale;
use hotelling_matrix::{Matrix, Real};
use hotelling_pca::Error;

use super::NEAR_FLOOR;

/// F is a difference of terms as large as Σ 1/ψ, each rounded by about this share.
const ROUNDING: f64 = 16.0 * f64::EPSILON;

/// Where a kept and a dropped eigenvalue meet, F has a crease. This gap keeps its curvature finite.
pub(super) const LEAST_GAP: f64 = 1e-9;

/// The weakest factor stands clear of a direction that has under this share of its λ − 1. Simulated
/// surveys that had a higher peak elsewhere, and no uniqueness of zero, had at least twice as much.
const CLEAR: f64 = 0.1;

/// The best model for some uniquenesses.
pub(super) struct Profile {
    /// θ.
    pub(super) logarithms: Vec<f64>,
    /// F.
    pub(super) misfit: f64,
    /// λ, raised to 1 where it is less.
    values: Vec<f64>,
    /// The largest λ that is dropped.
    next: f64,
    /// The rows u, with zeros where λ was raised.
    vectors: Matrix<f64>,
}

impl Profile {
    pub(super) fn at(logarithms: Vec<f64>, c: &Matrix<f64>, k: usize) -> Result<Self, Error> {
        let scaled = in_units_of_noise(c, &logarithms);
        let (values, vectors) = Reduced::new(scaled.view())?.eigenpairs(k)?;
        Ok(Self::new(logarithms, values, vectors))
    }

    /// From the k leading eigenvectors, and at least one eigenvalue more.
    pub(super) fn new(
        logarithms: Vec<f64>,
        mut values: Vec<f64>,
        mut vectors: Matrix<f64>,
    ) -> Self {
        let next = values[vectors.rows()];
        values.truncate(vectors.rows());
        for (lambda, u) in values.iter_mut().zip(vectors.iter_rows_mut()) {
            if *lambda <= 1.0 {
                *lambda = 1.0;
                u.fill(0.0);
            }
        }
        let of_noise = logarithms.iter().map(|&theta| theta + Real::exp(-theta));
        let of_factors = values.iter().map(|&lambda| Real::ln(lambda) + 1.0 - lambda);
        let misfit = of_noise.sum::<f64>() + of_factors.sum::<f64>();
        Self { logarithms, misfit, values, next, vectors }
    }

    pub(super) fn uniquenesses(&self) -> impl Iterator<Item = f64> {
        self.logarithms.iter().map(|&theta| Real::exp(theta))
    }

    /// Whether every factor is far stronger than what is left, and none is just one feature.
    pub(super) fn is_clear(&self) -> bool {
        let weakest = self.values[self.values.len() - 1];
        self.next - 1.0 < CLEAR * (weakest - 1.0)
            && self.uniquenesses().all(|psi| psi >= NEAR_FLOOR)
    }

    pub(super) fn loadings(&self) -> Matrix<f64> {
        let psi = Vec::from_iter(self.uniquenesses());
        let entry =
            |i: usize, j| Real::sqrt((self.values[i] - 1.0) * psi[j]) * self.vectors[(i, j)];
        Matrix::from_fn(self.values.len(), psi.len(), entry)
    }

    pub(super) fn gradient(&self) -> Vec<f64> {
        let mut gradient = Vec::from_iter(self.uniquenesses().map(|psi| 1.0 - 1.0 / psi));
        for (lambda, u) in self.values.iter().zip(self.vectors.iter_rows()) {
            gradient.iter_mut().zip(u).for_each(|(slope, u)| *slope += (lambda - 1.0) * u * u);
        }
        gradient
    }

    /// Fisher's information: the second derivatives of F where the model fits C exactly.
    ///
    /// They are the squared entries of I − UᵀU, which projects on what the factors leave.
    pub(super) fn information(&self) -> Matrix<f64> {
        let projector = Matrix::identity(self.logarithms.len()) - symmetric_product(&self.vectors);
        projector.map(|entry| entry * entry)
    }

    /// The second derivatives themselves (Clarke 1970), in O(kd³) operations.
    ///
    /// Write S(h) for Σ h(λ)·uuᵀ over the *dropped* eigenpairs, and ∘ for the product entry by entry.
    /// They are S(λ) ∘ S(1), and for each factor uᵢuᵢᵀ ∘ S((λ − 1)(λ + λᵢ)/(λ − λᵢ)).
    pub(super) fn hessian(&self, c: &Matrix<f64>) -> Result<Matrix<f64>, Error> {
        let (values, vectors) =
            SymmetricEigen::new(&in_units_of_noise(c, &self.logarithms))?.into_parts();
        let (k, d) = (self.values.partition_point(|&lambda| lambda > 1.0), c.rows());
        let dropped = vectors.view().block(k..d, 0..d);
        let sum = |weight: &dyn Fn(f64) -> f64| {
            let mut weighted = dropped.to_matrix();
            weighted
                .iter_rows_mut()
                .zip(&values[k..])
                .for_each(|(u, &lambda)| scale(u, weight(lambda)));
            dropped.transposed() * &weighted
        };
        let (first, projector) = (sum(&|lambda| lambda), sum(&|_| 1.0));
        let mut hessian = Matrix::from_fn(d, d, |i, j| first[(i, j)] * projector[(i, j)]);
        for (&own, u) in values[..k].iter().zip(vectors.iter_rows()) {
            let s = sum(&|lambda| (lambda - 1.0) * (lambda + own) / (lambda - own).min(-LEAST_GAP));
            hessian = Matrix::from_fn(d, d, |i, j| hessian[(i, j)] + u[i] * u[j] * s[(i, j)]);
        }
        Ok(hessian)
    }

    /// How far rounding can move the misfit, or an entry of its gradient.
    pub(super) fn rounding(&self) -> f64 {
        ROUNDING * self.uniquenesses().map(f64::recip).sum::<f64>()
    }
}

/// Ψ^(−½)·C·Ψ^(−½).
fn in_units_of_noise(c: &Matrix<f64>, logarithms: &[f64]) -> Matrix<f64> {
    let roots = Vec::from_iter(logarithms.iter().map(|&theta| Real::exp(-0.5 * theta)));
    Matrix::from_fn(c.rows(), c.rows(), |i, j| c[(i, j)] * (roots[i] * roots[j]))
}
