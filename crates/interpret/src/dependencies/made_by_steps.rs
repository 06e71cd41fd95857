//! Telling the dependencies that a preparation makes from those of the table.
//!
//! A step that takes away a row's size or level puts all rows on one surface: after `total=1` they
//! sum to 1, and after `snv` to 0. Write a dependency as w·x ≈ c. If it is the table's own, it still
//! holds when a row is moved in a direction n that the step forgets, so the terms of w·n cancel.
//! The step's dependency is the one that fixes the row along n, and there they do not.

use alloc::vec;
use alloc::vec::Vec;

use hotelling_pca::{Error, Moments, RowStep};
use libm::sqrt;

use super::Dependency;

/// Terms cancel if their sum is under this share of their sizes, and agree if they lose less.
const SMALL_SHARE: f64 = 0.1;

/// Those of the dependencies `found` in some `moments` that the `steps` have not made.
pub(super) fn without_those_of(
    mut found: Vec<Dependency>,
    moments: &Moments,
    steps: &[RowStep],
) -> Result<Vec<Dependency>, Error> {
    let last = steps.iter().rposition(|step| step.mixes_columns());
    let Some((last, mean)) = last.zip(moments.mean()) else { return Ok(found) };
    let level = mean.iter().sum::<f64>() / mean.len() as f64;
    let (ones, shape) = (vec![1.0; mean.len()], mean.iter().map(|x| x - level).collect());
    let (directions, most) = match steps[last..] {
        [RowStep::Clr, ..] => (vec![ones], SMALL_SHARE),
        [RowStep::Snv | RowStep::Msc, ..] => (vec![ones, shape], SMALL_SHARE),
        [_] => (vec![mean.to_vec()], SMALL_SHARE),
        // Later steps bend the surface. It stays true that no part rises unless others fall.
        _ => {
            let deviations = moments.covariance(0)?.diagonal().into_iter().map(sqrt);
            (vec![deviations.collect()], 1.0 - SMALL_SHARE)
        }
    };
    found.retain(|dependency| directions.iter().all(|n| uncancelled(dependency, n) <= most));
    Ok(found)
}

/// |w·n|, as a share of the sizes of its terms.
fn uncancelled(dependency: &Dependency, n: &[f64]) -> f64 {
    let others = dependency.terms().iter().map(|&(column, weight)| -weight * n[column]);
    let terms = others.chain([n[dependency.column()]]);
    terms.clone().sum::<f64>().abs() / terms.map(f64::abs).sum::<f64>().max(f64::MIN_POSITIVE)
}
