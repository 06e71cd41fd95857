//! Whether a rule's picture of the noise fits the eigenvalues that it drops.
//!
//! White noise in p directions, seen through N samples, has eigenvalues whose squared coefficient
//! of variation is about (p + 1)/N, give or take 2/N (John 1971). Smooth curves and columns in
//! different units have eigenvalues that go on falling, and so vary far more.

use super::Scree;

/// The variation may exceed that of white noise by this many standard errors, and then by this much
/// more. Real noise is never quite equal, and variances within ±50% of their mean give so much.
const STANDARD_ERRORS: f64 = 3.0;
const ALLOWANCE: f64 = 0.1;
/// Fewer dropped eigenvalues than this cannot show that they are level.
const FEWEST: usize = 2;

impl Scree {
    /// Whether the eigenvalues after the first k are as level as those of white noise.
    pub(super) fn drops_white_noise(&self, k: usize) -> bool {
        let (values, Ok(long)) = (self.positive_values(), self.long_side()) else { return false };
        let Some(dropped) = values.get(k..).filter(|rest| rest.len() >= FEWEST) else {
            return false;
        };
        let (p, samples) = (dropped.len() as f64, long - k as f64);
        let mean = dropped.iter().sum::<f64>() / p;
        let variation =
            dropped.iter().map(|v| (v / mean - 1.0) * (v / mean - 1.0)).sum::<f64>() / p;
        variation <= (p + 1.0 + 2.0 * STANDARD_ERRORS) / samples + ALLOWANCE
    }
}
