//! The most likely model of a table without gaps.
//!
//! Let the covariance matrix have the eigenpairs (λ, u). The likelihood is largest when the noise
//! takes the mean of the dropped eigenvalues, and the rows of W make up the rest of the kept ones:
//!
//! > σ² = (λₖ₊₁ + … + λ_d) / (d − k),   wⱼ = √(λⱼ − σ²)·uⱼ.
//!
//! So the fit is a PCA, and costs the same.

use alloc::vec::Vec;
use core::f64::consts::TAU;

use hotelling_matrix::{MatrixView, Real};

use super::{ProbabilisticPca, least_noise, maps};
use crate::options::SharedOptions;
use crate::progress::Observer;
use crate::{Convergence, Error, Model, Pca, PcaOptions, Step};

pub(super) fn fit<T: Real>(
    x: MatrixView<'_, T>,
    shared: SharedOptions,
    k: usize,
    observer: Observer<'_, T>,
) -> Result<ProbabilisticPca<T>, Error> {
    // Until the PCA is done there is no likelihood to show, and no model to return.
    let ask = |_: &Step<'_, T>| observer(&Step::of_direct_solver());
    let pca = PcaOptions::sharing(shared, k).observe(ask).fit(&x)?;
    if !pca.convergence.converged {
        return Err(Error::Stopped);
    }
    let (m, d) = x.shape();
    let dropped = if k < d { dropped_variance(&pca, x)? } else { 0.0 };
    let least = least_noise::<T>(pca.total_variance.to_f64() / d as f64);
    let noise_variance =
        T::from_f64((dropped / (d - k).max(1) as f64).max(least)).max(T::MIN_POSITIVE);
    let variances = Vec::from_iter(pca.explained_variance().iter().map(|v| v.max(noise_variance)));

    // Along each eigenvector, the rows have one variance and the model another.
    let kept = pca.explained_variance().iter().zip(&variances);
    let noise = noise_variance.to_f64();
    let misfit = kept.map(|(&found, &held)| held.ln() + found / held).map(T::to_f64).sum::<f64>()
        + (d - k) as f64 * Real::ln(noise)
        + dropped / noise;
    Ok(ProbabilisticPca {
        rows: m as u64,
        maps: maps(&pca.components, &variances, noise_variance),
        columns: pca.columns,
        components: pca.components,
        variances,
        noise_variance,
        total_variance: pca.total_variance,
        log_likelihood: -0.5 * m as f64 * (d as f64 * Real::ln(TAU) + misfit),
        convergence: Convergence::DIRECT,
    })
}

/// The sum of the dropped eigenvalues. They are known only to ε·λ₁, so a small sum is measured.
fn dropped_variance<T: Real>(pca: &Pca<T>, x: MatrixView<'_, T>) -> Result<f64, Error> {
    let dropped = pca.error_by_code_length()[pca.components.rows()];
    let has_digits = dropped > pca.total_variance * T::EPSILON.powf(T::from_f64(1.0 / 3.0));
    Ok(if has_digits { dropped } else { pca.reconstruction_error(&x)? }.to_f64())
}
