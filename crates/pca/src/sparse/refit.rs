//! From loadings or supports to components, one after another.
//!
//! Sparse components have correlated scores. So once a component is settled, every feature loses
//! the part that its scores predict: Σ ← Σ − Σvvᵀ Σ / vᵀΣv. The next component's variance in what
//! is left is its *adjusted* variance, and the slopes of these regressions make up the decoder.
//!
//! On a given support, the direction of most adjusted variance is the leading eigenvector of that
//! block of Σ. If Σv is then larger on other features than on its own, exchanging them gains
//! variance (the truncated power step of Yuan and Zhang 2013).

use alloc::vec::Vec;

use hotelling_eigen::needs_flip;
use hotelling_matrix::block::stack;
use hotelling_matrix::vector::{add_multiple, dot, largest_magnitude, normalize, scale};
use hotelling_matrix::{Matrix, Real};

use super::covariance::Covariance;
use crate::Error;

/// Every exchange gains variance, so they end. This bounds the time as well.
const MAX_EXCHANGES: usize = 100;

/// A variance that grows by a smaller factor has only been rounded differently.
const GAIN: f64 = 1.0 + 1e-12;

/// The components so far, and what they leave of Σ.
pub(super) struct Components {
    pub(super) loadings: Matrix<f64>,
    /// The adjusted variances.
    pub(super) variances: Vec<f64>,
    /// The regression of the features on the part of each score that is new.
    slopes: Matrix<f64>,
    left: Covariance,
    /// The features' standard deviations at the start.
    deviations: Vec<f64>,
}

/// Components in the directions of the rows of `b`, for a model that holds `T`s.
pub(super) fn as_they_are<T: Real>(sigma: Covariance, b: &Matrix<f64>) -> Components {
    let mut components = Components::new(sigma);
    b.iter_rows().for_each(|beta| components.push::<T>(beta.to_vec()));
    components
}

/// The components of most adjusted variance on the `supports`, or on better ones nearby.
///
/// What an exchange gains one component it can take from the later ones, so it must raise the sum.
pub(super) fn on_supports<T: Real>(
    sigma: Covariance,
    supports: &[Vec<usize>],
    counts: &[usize],
) -> Result<Components, Error> {
    let kept = in_turn::<T>(sigma.clone(), supports, counts, 0)?;
    let exchanged = in_turn::<T>(sigma, supports, counts, MAX_EXCHANGES)?;
    let sum = |components: &Components| components.variances.iter().sum::<f64>();
    let is_short = supports.iter().zip(counts).any(|(support, &count)| support.len() < count);
    Ok(if is_short || sum(&exchanged) > sum(&kept) * GAIN { exchanged } else { kept })
}

fn in_turn<T: Real>(
    sigma: Covariance,
    supports: &[Vec<usize>],
    counts: &[usize],
    exchanges: usize,
) -> Result<Components, Error> {
    let mut components = Components::new(sigma);
    for (support, &count) in supports.iter().zip(counts) {
        let best_from = |support: &[usize]| exchange(&components.left, support, count, exchanges);
        let found = (!support.is_empty()).then(|| best_from(support)).transpose()?;
        // The earlier components may have used up all that these features had.
        let (_, v) = match found.filter(|(variance, v)| *variance > components.rounding::<T>(v)) {
            Some(found) => found,
            None => best_from(&largest_entries(&components.left.diagonal(), count))?,
        };
        components.push::<T>(v);
    }
    Ok(components)
}

/// The best direction on `support`, improved for as long as exchanging features gains variance.
fn exchange(
    sigma: &Covariance,
    support: &[usize],
    count: usize,
    exchanges: usize,
) -> Result<(f64, Vec<f64>), Error> {
    let (mut variance, mut v) = sigma.leading(support)?;
    let mut support = support.to_vec();
    for _ in 0..exchanges {
        let proposed = largest_entries(&sigma.times_sparse(&v), count);
        if proposed == support {
            break;
        }
        let (next_variance, next) = sigma.leading(&proposed)?;
        if next_variance <= variance * GAIN {
            break;
        }
        (variance, v, support) = (next_variance, next, proposed);
    }
    // An entry that only rounding keeps from zero is zero.
    normalize(&mut v);
    v.iter_mut().filter(|entry| entry.abs() < 4.0 * f64::EPSILON).for_each(|entry| *entry = 0.0);
    if dot(&v, &v) == 0.0 {
        v[support[0]] = 1.0;
    }
    Ok((variance, v))
}

/// The places of the `count` largest magnitudes, in rising order. Among near ties, the first wins.
pub(super) fn largest_entries(values: &[f64], count: usize) -> Vec<usize> {
    let unit = largest_magnitude(values).max(f64::MIN_POSITIVE);
    let size = |j: usize| (values[j].abs() / unit) as f32;
    let mut places = Vec::from_iter(0..values.len());
    places.select_nth_unstable_by(count - 1, |&i, &j| size(j).total_cmp(&size(i)).then(i.cmp(&j)));
    places.truncate(count);
    places.sort_unstable();
    places
}

impl Components {
    fn new(sigma: Covariance) -> Self {
        let deviations = Vec::from_iter(sigma.diagonal().into_iter().map(Real::sqrt));
        let [loadings, slopes] = [(); 2].map(|()| Matrix::zeros(0, deviations.len()));
        Self { loadings, variances: Vec::new(), slopes, left: sigma, deviations }
    }

    /// The variance along `v` that the rounding of Σ could cause.
    fn rounding<T: Real>(&self, v: &[f64]) -> f64 {
        let terms = v.iter().zip(&self.deviations).map(|(v, deviation)| v * deviation);
        16.0 * T::EPSILON.to_f64() * terms.map(|term| term * term).sum::<f64>()
    }

    fn push<T: Real>(&mut self, mut v: Vec<f64>) {
        normalize(&mut v);
        let rounded = Vec::from_iter(v.iter().map(|&entry| T::from_f64(entry)));
        let sign = if needs_flip(&rounded) { -1.0 } else { 1.0 };
        // A zero keeps no sign: −0 + 0 = +0.
        v.iter_mut().for_each(|entry| *entry = sign * *entry + 0.0);

        let mut slopes = self.left.times_sparse(&v);
        let variance = Some(dot(&v, &slopes)).filter(|&found| found > self.rounding::<T>(&v));
        scale(&mut slopes, variance.map_or(0.0, f64::recip));
        self.left.deflate(&v, &slopes);
        self.variances.push(variance.unwrap_or(0.0));
        for (rows, row) in [(&mut self.loadings, v), (&mut self.slopes, slopes)] {
            let earlier = core::mem::replace(rows, Matrix::zeros(0, 0));
            *rows = stack(earlier, &Matrix::from_fn(1, row.len(), |_, j| row[j]));
        }
    }

    /// R, the regression of the features on the scores themselves.
    ///
    /// Score j holds vⱼᵀ·slopesᵢ times the new part of each earlier score i, and its own row of R
    /// already decodes that much.
    pub(super) fn decoder(&self) -> Matrix<f64> {
        let mut decoder = self.slopes.clone();
        for j in (1..decoder.rows()).rev() {
            let settled = decoder.row(j).to_vec();
            for i in 0..j {
                let overlap = dot(self.loadings.row(j), self.slopes.row(i));
                add_multiple(decoder.row_mut(i), -overlap, &settled);
            }
        }
        decoder
    }
}
