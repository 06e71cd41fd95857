//! Whether a table has enough cells to tell k components from noise.
//!
//! A flat of r dimensions among d features has (r + 1)(d − r) degrees of freedom, or r(d − r)
//! through the origin. A row of n cells lies on it if n − r conditions hold. Unless the rows set more
//! conditions than the flat has freedom, it can pass through them whatever their values. A noise
//! of zero then says nothing about the table, and neither do the cells that are filled in.

use alloc::vec::Vec;

use hotelling_matrix::{MatrixView, Real};

use super::ProbabilisticPca;
use crate::Error;

/// Refuses a fit that has lost its noise, or was still losing it at its cap, for want of cells.
pub(super) fn check<T: Real>(
    fit: Result<ProbabilisticPca<T>, Error>,
    x: MatrixView<'_, T>,
    (requested, center): (usize, bool),
) -> Result<ProbabilisticPca<T>, Error> {
    // A table without noise may use fewer components than it was given.
    let used = match &fit {
        Ok(model) if model.noise_vanished() => model.rank(),
        Err(Error::NotConverged { .. }) if requested < x.columns() => requested,
        _ => return fit,
    };
    let count = |i| (0..x.columns()).filter(|&j| !x[(i, j)].is_nan()).count();
    let (counts, d) = (Vec::from_iter((0..x.rows()).map(count)), x.columns());
    let has_surplus = |r: usize| {
        let conditions: usize = counts.iter().map(|n| n.saturating_sub(r)).sum();
        conditions > (r + usize::from(center)) * (d - r)
    };
    if has_surplus(used) {
        return fit;
    }
    Err(Error::TooFewCells { requested, limit: (1..used).take_while(|&r| has_surplus(r)).count() })
}
