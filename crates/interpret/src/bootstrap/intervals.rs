//! From the fits of the resamples to intervals.
//!
//! The interval of a loading is the middle 95% of its values. That would be wrong for a variance.
//! A sample's first eigenvalues are too large, and a resample's are larger again, so their middle
//! lies on the far side of the estimate from the truth. The interval is therefore mirrored about the
//! estimate (the *basic* bootstrap): by ratios for a variance, and by ratios of odds for a share.

use alloc::vec::Vec;

use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::{Matrix, Real};

use super::{Axes, Estimates};

/// The chance left at each end.
const TAIL: f64 = 0.025;

/// Values that differ by more than this factor are rounding errors of zero, and are not mirrored.
const NOISE: f64 = 1e3;

/// Two equal eigenvalues lie apart in a sample by less than 2.45 standard errors, 19 times in 20.
/// That near to a tie, resampling shows 0.94 of the error, since a gap is never negative.
const APART: f64 = 2.45 / 0.94;

/// Finding the ends takes as long for each value as this many multiply-adds.
const SELECTING: usize = 500;

/// 95% intervals from a [`Bootstrap`](crate::Bootstrap). Each holds its estimate.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Intervals {
    /// The lower and the upper ends for the unit vectors before any rotation.
    pub components: [Axes; 2],
    /// The same for the loadings after it.
    pub loadings: [Axes; 2],
    /// The components whose variance is too close to the next one's to tell their directions
    /// apart. After a rotation, only the last kept one can be among them.
    pub ties: Vec<usize>,
    /// The resamples that were fitted.
    pub resamples: usize,
    /// Those besides whose fit failed.
    pub failures: usize,
}

impl Intervals {
    pub(super) fn of(own: &Estimates, fits: &[Estimates], failures: usize) -> Self {
        let is_tie = |&i: &usize| {
            let gaps =
                Vec::from_iter(fits.iter().filter_map(|fit| Some(fit.gaps[i]? / own.gaps[i]?)));
            let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
            let squares: f64 = gaps.iter().map(|gap| (gap - mean) * (gap - mean)).sum();
            own.gaps[i] == Some(0.0) || APART * Real::sqrt(squares / gaps.len() as f64) > 1.0
        };
        Self {
            components: ends(&own.components, fits, |fit| &fit.components),
            loadings: ends(&own.loadings, fits, |fit| &fit.loadings),
            ties: (0..own.gaps.len()).filter(is_tie).collect(),
            resamples: fits.len(),
            failures,
        }
    }
}

fn ends(own: &Axes, fits: &[Estimates], pick: fn(&Estimates) -> &Axes) -> [Axes; 2] {
    let middle = |value: &dyn Fn(&Axes) -> f64| middle(fits.iter().map(pick).map(value).collect());
    let (k, d) = own.vectors.shape();
    let entry = |(i, j)| holding(own.vectors[(i, j)], middle(&|fit| fit.vectors[(i, j)]));
    let variance = |i: usize| mirrored(own.variances[i], middle(&|fit| fit.variances[i]));
    let share = |i: usize| {
        let odds = |share: f64| share / (1.0 - share).max(f64::EPSILON);
        let ends = mirrored(odds(own.shares[i]), middle(&|fit| odds(fit.shares[i])));
        holding(own.shares[i], ends.map(|odds| odds / (1.0 + odds)))
    };
    let work = Work::of([k * d, fits.len(), SELECTING]);
    let entries = parallel::map(0..k * d, work, |place| entry((place / d, place % d)));
    let (variances, shares) =
        (Vec::from_iter((0..k).map(variance)), Vec::from_iter((0..k).map(share)));
    [0, 1].map(|end| Axes {
        vectors: Matrix::from_fn(k, d, |i, j| entries[i * d + j][end]),
        variances: variances.iter().map(|ends| ends[end]).collect(),
        shares: shares.iter().map(|ends| ends[end]).collect(),
    })
}

/// Of n values, the ⌊(n + 1)·tail⌋-th from each end.
fn middle(mut values: Vec<f64>) -> [f64; 2] {
    let (n, order) = (values.len(), f64::total_cmp);
    let outside = ((TAIL * (n + 1) as f64) as usize).saturating_sub(1);
    [outside, n - 1 - outside].map(|place| *values.select_nth_unstable_by(place, order).1)
}

fn mirrored(own: f64, [low, high]: [f64; 2]) -> [f64; 2] {
    let is_real = low > 0.0 && NOISE * low > high.max(own);
    holding(own, if is_real { [own * (own / high), own * (own / low)] } else { [low, high] })
}

fn holding(own: f64, [low, high]: [f64; 2]) -> [f64; 2] {
    [low.min(own), high.max(own)]
}
