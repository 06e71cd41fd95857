//! The one look at every number that the checks of a batch need.

use hotelling_matrix::{Real, vector};

/// The rows that are compared among themselves before a range in memory is touched.
const TOGETHER: usize = 4;

/// Each feature's least and greatest value, gaps aside, and whether all values are finite.
#[derive(Debug, Clone)]
pub(crate) struct Ranges<T> {
    pub lows: Vec<T>,
    pub highs: Vec<T>,
    pub is_finite: bool,
}

impl<T: Real> Ranges<T> {
    /// Those of no rows.
    pub fn new(features: usize) -> Self {
        let infinity = T::from_f64(f64::INFINITY);
        Self { lows: vec![infinity; features], highs: vec![-infinity; features], is_finite: true }
    }

    /// Takes in whole `rows`, a few at a time, so that each is fetched from memory once.
    pub fn widen(&mut self, rows: &[T]) {
        const CACHED_VALUES: usize = 1 << 12;
        let d = self.lows.len().max(1);
        for rows in rows.chunks(CACHED_VALUES.next_multiple_of(TOGETHER * d)) {
            // The sum of the squares is the quickest to find, and says nothing only if it overflows.
            self.is_finite &= vector::dot(rows, rows).is_finite() || vector::is_finite(rows);
            for group in rows.chunks(TOGETHER * d) {
                let row = |i: usize| &group[(i * d).min(group.len() - d)..][..d];
                widen(&mut self.lows, &mut self.highs, std::array::from_fn(row));
            }
        }
    }
}

/// Plain comparisons vectorise, and pass over NaN.
#[inline(never)]
fn widen<T: Real>(lows: &mut [T], highs: &mut [T], [a, b, c, d]: [&[T]; TOGETHER]) {
    let lower = |low: T, value: T| if low > value { value } else { low };
    let higher = |high: T, value: T| if high < value { value } else { high };
    let values = a.iter().zip(b).zip(c.iter().zip(d));
    for ((low, high), ((&a, &b), (&c, &d))) in lows.iter_mut().zip(highs).zip(values) {
        *low = lower(lower(lower(lower(*low, a), b), c), d);
        *high = higher(higher(higher(higher(*high, a), b), c), d);
    }
}
