//! The search for the s features that have the most variance together.
//!
//! On a given support the answer is an eigenvector, but there are too many supports to try, and the
//! problem is NP-hard. A start from PCA favours the features of the largest *dense* component, and
//! misses a few strong ones that stand apart. So supports are also grown greedily from single
//! features, and the best are improved by exchanges (Moghaddam, Weiss and Avidan 2006).
//!
//! Both judge a feature j by the best mixture of the present direction v with that feature alone.
//! Its variance is the larger eigenvalue of
//!
//! ```text
//! vᵀCv    (Cv)ⱼ
//! (Cv)ⱼ   Cⱼⱼ
//! ```
//!
//! which takes O(1) operations, and is a lower bound on what the larger support can reach.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_matrix::Real;
use hotelling_matrix::vector::{add_multiple, dot, largest_magnitude, normalize, scale};

use super::covariance::Covariance;
use crate::Error;

/// A variance that grows by a smaller factor has only been rounded differently.
pub(super) const GAIN: f64 = 1.0 + 1e-12;

/// Every exchange gains variance, so they end. This bounds the time as well.
const MAX_EXCHANGES: usize = 100;

/// Swapping one feature costs an eigenproblem and gains about 1/s, so larger supports do without.
const MAX_SWAPPED: usize = 64;

/// The most entries of C that are read to rank the starts, and then to grow supports from them.
/// Each takes a few milliseconds. Every feature is a start while s·d² is within the second.
const RANKING_ENTRIES: usize = 1 << 22;
const GROWING_ENTRIES: usize = 1 << 16;

/// How many of the grown supports are improved by exchanges.
const FINALISTS: usize = 4;

/// The best direction on a support.
pub(super) struct Candidate {
    /// The features, in rising order.
    support: Vec<usize>,
    /// It has length one.
    pub(super) v: Vec<f64>,
    pub(super) variance: f64,
}

/// What is known of a unit direction v on the way: vᵀCv and Cv.
struct Direction {
    variance: f64,
    image: Vec<f64>,
}

/// The search for `count` features of one covariance matrix.
pub(super) struct Search<'a> {
    covariance: &'a Covariance,
    diagonal: Vec<f64>,
    count: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(covariance: &'a Covariance, count: usize) -> Self {
        Self { covariance, diagonal: covariance.diagonal(), count }
    }

    pub(super) fn on(&self, support: Vec<usize>) -> Result<Candidate, Error> {
        let (variance, mut v) = self.covariance.leading(&support)?;
        if normalize(&mut v) == 0.0 {
            v[support[0]] = 1.0;
        }
        Ok(Candidate { support, v, variance })
    }

    pub(super) fn on_largest_variances(&self) -> Result<Candidate, Error> {
        self.on(largest_entries(&self.diagonal, self.count))
    }

    /// The best that exchanges make of the `given` candidate and of the best grown supports.
    pub(super) fn restarted(&self, given: Candidate) -> Result<Candidate, Error> {
        let mut best = self.exchanged(given)?;
        let mut grown = Vec::from_iter(self.starts().into_iter().map(|j| self.grown_from(j)));
        grown.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut tried = vec![best.support.clone()];
        for (_, support) in grown {
            if tried.len() <= FINALISTS && !tried.contains(&support) {
                tried.push(support.clone());
                let found = self.exchanged(self.on(support)?)?;
                best = if found.variance > best.variance * GAIN { found } else { best };
            }
        }
        Ok(best)
    }

    /// Exchanges features for as long as that gains variance.
    ///
    /// The truncated power step (Yuan and Zhang 2013) takes the features on which Cv is largest,
    /// and can change many at once. Where it stalls, one feature is swapped.
    pub(super) fn exchanged(&self, mut best: Candidate) -> Result<Candidate, Error> {
        for _ in 0..MAX_EXCHANGES {
            let image = self.image(&best);
            let mut better = self.if_better(largest_entries(&image, self.count), &best)?;
            if better.is_none() && (2..=MAX_SWAPPED).contains(&best.support.len()) {
                better = self.if_better(self.best_swap(&best, &image), &best)?;
            }
            let Some(better) = better else { break };
            best = better;
        }
        Ok(best)
    }

    /// Cv. The rows of a support that is small enough for swaps are needed anyway.
    fn image(&self, Candidate { support, v, .. }: &Candidate) -> Vec<f64> {
        if support.len() > MAX_SWAPPED {
            return self.covariance.times_sparse(v);
        }
        let mut image = vec![0.0; v.len()];
        self.covariance.each_row(support, |j, row| add_multiple(&mut image, v[j], row));
        image
    }

    fn if_better(&self, support: Vec<usize>, old: &Candidate) -> Result<Option<Candidate>, Error> {
        let found = (support != old.support).then(|| self.on(support)).transpose()?;
        Ok(found.filter(|found| found.variance > old.variance * GAIN))
    }

    /// The support with the one feature replaced whose replacement promises most. `image` is Cv.
    fn best_swap(&self, old: &Candidate, image: &[f64]) -> Vec<usize> {
        let is_taken = self.membership(&old.support);
        let (mut most, mut support) = (0.0, old.support.clone());
        self.covariance.each_row(&old.support, |i, row| {
            // The direction without feature i is (v − vᵢeᵢ)/√(1 − vᵢ²).
            let (weight, mut image) = (old.v[i], image.to_vec());
            let rest = 1.0 - weight * weight;
            if rest < Real::sqrt(f64::EPSILON) {
                return;
            }
            let variance = old.variance - weight * (2.0 * image[i] - weight * self.diagonal[i]);
            add_multiple(&mut image, -weight, row);
            scale(&mut image, 1.0 / Real::sqrt(rest));
            let without = Direction { variance: variance / rest, image };
            if let Some((j, bound)) = self.best_addition(&without, &is_taken)
                && bound > most
            {
                support = old.support.iter().map(|&own| if own == i { j } else { own }).collect();
                most = bound;
            }
        });
        support.sort_unstable();
        support
    }

    /// Forward selection from one feature: a bound on the variance reached, and the support.
    fn grown_from(&self, first: usize) -> (f64, Vec<usize>) {
        let (mut support, mut is_taken) = (vec![first], self.membership(&[first]));
        let mut image = Vec::new();
        self.covariance.each_row(&[first], |_, row| image.extend(row));
        let mut v = Direction { variance: self.diagonal[first], image };
        while support.len() < self.count
            && let Some((j, variance)) = self.best_addition(&v, &is_taken)
        {
            // The mixture is the 2 × 2 matrix's eigenvector, written without cancellation.
            let mut mixture = match v.variance >= self.diagonal[j] {
                true => [variance - self.diagonal[j], v.image[j]],
                false => [v.image[j], variance - v.variance],
            };
            if normalize(&mut mixture) > 0.0 {
                scale(&mut v.image, mixture[0]);
                self.covariance
                    .each_row(&[j], |_, row| add_multiple(&mut v.image, mixture[1], row));
            }
            (v.variance, is_taken[j]) = (variance, true);
            support.push(j);
        }
        support.sort_unstable();
        (v.variance, support)
    }

    /// The free feature whose mixture with `v` has the most variance, and that variance.
    fn best_addition(&self, v: &Direction, is_taken: &[bool]) -> Option<(usize, f64)> {
        let mut best = None;
        let mut most = f64::MIN;
        for (j, (&own, &shared)) in self.diagonal.iter().zip(&v.image).enumerate() {
            // Most features fail this test of the characteristic polynomial, which needs no root.
            let can_win =
                most < own.max(v.variance) || (most - own) * (most - v.variance) < shared * shared;
            if can_win && !is_taken[j] {
                let half_gap = 0.5 * (v.variance - own);
                most = own + half_gap + Real::sqrt(half_gap * half_gap + shared * shared);
                best = Some((j, most));
            }
        }
        best
    }

    /// The features to grow supports from: all, or as many of the most promising as are affordable.
    ///
    /// Feature j explains Cᵢⱼ²/Cⱼⱼ of feature i. Its promise is what it would explain of itself and
    /// s − 1 features like its closest partner, but no more than it explains of all features.
    fn starts(&self) -> Vec<usize> {
        let d = self.diagonal.len();
        let ranked = largest_entries(&self.diagonal, (RANKING_ENTRIES / d).clamp(1, d));
        let mut promises = Vec::new();
        self.covariance.each_row(&ranked, |j, row| {
            let own = self.diagonal[j].max(f64::MIN_POSITIVE);
            let closest = largest_magnitude(&row[..j]).max(largest_magnitude(&row[j + 1..]));
            let of_few = own * own + (self.count - 1) as f64 * closest * closest;
            promises.push(of_few.min(dot(row, row)) / own);
        });
        let affordable = (GROWING_ENTRIES / d / self.count).max(FINALISTS).min(ranked.len());
        largest_entries(&promises, affordable).into_iter().map(|place| ranked[place]).collect()
    }

    fn membership(&self, support: &[usize]) -> Vec<bool> {
        let mut is_taken = vec![false; self.diagonal.len()];
        support.iter().for_each(|&j| is_taken[j] = true);
        is_taken
    }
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
