//! The best hard threshold for noise of any colour: ScreeNOT (Donoho, Gavish and Romanov 2023).
//!
//! Gavish and Donoho's threshold takes the eigenvalues of the noise from the law for white noise.
//! This one takes them from the table. Given a *bound* b on the rank, all but the first b are noise.
//! The noise's own first b are hidden, but just under its largest, the i-th falls like i^⅔, and so
//! they can be extrapolated. Let g(t) be the mean of 1/(t − λ) over these eigenvalues, and g̃(t) the
//! same with as many zeros added as make up the table's long side. Keeping an eigenvalue t brings
//! the reconstruction nearer to the table without the noise if
//!
//! > −t·(g′/g + g̃′/g̃) < 3.
//!
//! The paper leaves the bound to the reader. If the noise has an edge, any generous bound gives the
//! same count, and if the eigenvalues just go on falling, the count grows with the bound. So we
//! halve the bound until two counts in a row agree, and have no answer if none do.

use alloc::vec;
use alloc::vec::Vec;

use libm::{cbrt, sqrt};

use super::{Scree, Verdict};
use crate::Error;
use crate::bisect::bisect;

/// The bounds, as fractions of the eigenvalues. The extrapolation needs twice as many as it hides.
const DIVISORS: [usize; 4] = [2, 4, 8, 16];
/// Smaller bounds than this agree by chance.
const LEAST_BOUND: usize = 3;
/// Two counts agree if they differ by at most one in so many.
const AGREEMENT: usize = 10;

pub(crate) fn verdict(scree: &Scree) -> Result<Verdict, Error> {
    scree.require_all()?;
    let values = scree.positive_values();
    let beta = values.len() as f64 / scree.long_side()?;
    let bounds = DIVISORS.iter().map(|divisor| values.len().saturating_sub(1) / divisor);
    let verdicts = bounds
        .filter(|&bound| bound >= LEAST_BOUND)
        .map(|bound| scree.above(vec![threshold(&noise(&values, bound), beta); scree.order]))
        .collect::<Result<Vec<_>, _>>()?;
    let agree = |pair: &&[Verdict]| {
        pair[0].count.abs_diff(pair[1].count) <= pair[0].count / AGREEMENT
            && !scree.drops_a_gap(pair[0].count)
    };
    verdicts.windows(2).find(agree).map(|pair| pair[0].clone()).ok_or(Error::NoNoiseEdge)
}

/// The eigenvalues, with the first `bound` of them extrapolated from the singular values that follow.
fn noise(values: &[f64], bound: usize) -> Vec<f64> {
    let (near, far) = (sqrt(values[bound]), sqrt(values[2 * bound]));
    let depth = |place: f64| cbrt(place * place);
    let slope = (near - far) / (depth(2.0) - 1.0);
    let hidden = (0..bound).map(|i| near + slope * (1.0 - depth(i as f64 / bound as f64)));
    hidden.map(|singular| singular * singular).chain(values[bound..].iter().copied()).collect()
}

/// For falling eigenvalues of `noise`, in a table whose short side is β times its long side.
fn threshold(noise: &[f64], beta: f64) -> f64 {
    let mean =
        |f: &dyn Fn(f64) -> f64| noise.iter().map(|&v| f(v)).sum::<f64>() / noise.len() as f64;
    let is_worth_keeping = |t: f64| {
        // t·g and −t²·g′, for which a zero counts as 1.
        let (g, slope) = (mean(&|v| t / (t - v)), mean(&|v| t / (t - v) * t / (t - v)));
        slope / g + (beta * slope + 1.0 - beta) / (beta * g + 1.0 - beta) < 3.0
    };
    // Each of the two terms is at most t/(t − λ₁), so the root lies under 3λ₁.
    bisect(noise[0], 3.0 * noise[0], is_worth_keeping)
}
