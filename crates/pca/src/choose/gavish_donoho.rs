//! The best hard threshold for singular values (Gavish and Donoho 2014).
//!
//! Take a matrix of low rank plus white noise, whose short side is β times its long side. In units
//! of the noise variance, keeping an eigenvalue brings the reconstruction nearer to the matrix
//! without the noise if it exceeds
//!
//! > 2(β + 1) + 8β / (β + 1 + √(β² + 14β + 1)).
//!
//! The noise variance is not known. But most eigenvalues are noise, and follow the law of
//! Marchenko and Pastur, so comparing their median with that law's median measures it.

use alloc::vec;
use core::f64::consts::PI;

use libm::{acos, atan2, sqrt};

use super::{Scree, Verdict};
use crate::Error;
use crate::bisect::bisect;

pub(crate) fn verdict(scree: &Scree) -> Result<Verdict, Error> {
    scree.require_all()?;
    let values = scree.positive_values();
    let short = values.len();
    let beta = short as f64 / scree.long_side()?;
    let singular_median = 0.5 * (sqrt(values[(short - 1) / 2]) + sqrt(values[short / 2]));
    let noise = singular_median * singular_median / marchenko_pastur_median(beta);
    let threshold =
        2.0 * (beta + 1.0) + 8.0 * beta / (beta + 1.0 + sqrt(beta * beta + 14.0 * beta + 1.0));
    scree.above(vec![threshold * noise; scree.order])
}

/// With r = √β and λ = 1 + β − 2r·cos θ, the law has the density (2/π)·sin²θ / λ for θ in [0, π].
fn marchenko_pastur_median(beta: f64) -> f64 {
    let r = sqrt(beta);
    let share_below = |cos: f64| {
        let sin = sqrt(1.0 - cos * cos);
        (acos(cos) + sin / r - (1.0 - beta) / beta * atan2(r * sin, 1.0 - r * cos)) / PI
    };
    1.0 + beta - 2.0 * r * bisect(-1.0, 1.0, |cos| share_below(cos) < 0.5)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_median_of_the_law_is_the_one_that_quadrature_gives() {
        for (beta, median) in [(1.0, 0.6527759416), (0.25, 0.9160040707), (0.001, 0.9996666568)] {
            assert!((super::marchenko_pastur_median(beta) - median).abs() < 1e-9, "{beta}");
        }
    }
}
