//! EM from several starts, and the fitted model that comes of it.

use alloc::vec::Vec;

use hotelling_eigen::{Svd, orient};
use hotelling_matrix::vector::dot;
use hotelling_matrix::{Matrix, Real};

use super::{ProbabilisticPca, least_noise, maps};
use crate::columns::Columns;
use crate::em::Gaussian;
use crate::fit::with_constant_columns;
use crate::frame::Frame;
use crate::location::in_units;
use crate::progress::Monitor;
use crate::table::Standardized;
use crate::tuned::em::climb;
use crate::{Convergence, Error};

/// Log-likelihoods that differ by less than this for each cell belong to the same peak.
const TIE: f64 = 1e-7;

/// Runs EM from the `first` start and from the `others`, and keeps the most likely model.
pub(super) fn fit<T: Real>(
    z: &Standardized<'_, T>,
    frame: &Frame,
    (first, others): (Gaussian, impl Iterator<Item = Gaussian>),
    mut monitor: Monitor<'_, T>,
) -> Result<ProbabilisticPca<T>, Error> {
    let least = Real::sqrt(least_noise::<T>(frame.total_variance() / z.shape().1 as f64));
    let climb = |start, monitor: &mut Monitor<'_, T>| {
        let (log_likelihood, model) = climb(z, frame, (start, least), monitor)?;
        Ok((-log_likelihood, (log_likelihood, model)))
    };
    let (first, (m, d)) = (climb(first, &mut monitor)?, z.shape());
    let (log_likelihood, model) =
        monitor.best_of(first, TIE * m as f64 * d as f64, others, climb)?;
    assemble(&model, frame, log_likelihood, monitor.finish()?)
}

/// The SVD of W gives the directions, and its singular values are √(λ − σ²).
fn assemble<T: Real>(
    model: &Gaussian,
    frame: &Frame,
    log_likelihood: f64,
    convergence: Convergence,
) -> Result<ProbabilisticPca<T>, Error> {
    let ((k, d), varying) = (model.w.shape(), &frame.varying);
    let svd = Svd::new(&Matrix::from_fn(k, varying.len(), |i, j| model.w[(i, varying[j])]))?;
    let mut components = with_constant_columns(svd.right_vectors().clone(), frame, k).cast();
    orient(&mut components);

    let reported = |variance| T::from_f64(frame.model_variance(variance)).max(T::MIN_POSITIVE);
    let (noise, lengths) = (model.sigma * model.sigma, svd.singular_values());
    let signal = |i| lengths.get(i).map_or(0.0, |length| length * length);
    let variances = Vec::from_iter((0..k).map(|i| reported(signal(i) + noise)));
    let total_variance = reported(dot(lengths, lengths) + d as f64 * noise);
    // With k = d, every σ² up to the last λ gives the same distribution. Take the closed form's.
    let least = least_noise::<T>(frame.total_variance() / d as f64).min(noise);
    let noise_variance = reported(if k < d { noise } else { least });

    let shift = |j: usize| frame.remainder[j] + in_units(model.mean[j], frame.factors[j]);
    let mean = Vec::from_iter((0..d).map(|j| T::from_f64(frame.mean[j] + shift(j))));
    if let Some(&column) = varying.iter().find(|&&j| !(mean[j] + total_variance).is_finite()) {
        return Err(Error::Overflow { column });
    }
    Ok(ProbabilisticPca {
        columns: Columns { mean, ..Columns::of(frame) },
        rows: frame.tally.rows,
        maps: maps(&components, &variances, noise_variance),
        components,
        variances,
        noise_variance,
        total_variance,
        log_likelihood,
        convergence,
    })
}
