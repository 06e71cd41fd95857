//! Whether a table has enough cells to tell k components from noise.
//!
//! A flat of r dimensions among d features has (r + 1)(d − r) degrees of freedom, or r(d − r)
//! through the origin. A row of n cells lies on it if n − r conditions hold. Unless the rows set more
//! conditions than the flat has freedom, it can pass through them whatever their values. The most
//! likely noise is then zero, and the cells that are filled in are arbitrary.

use alloc::vec::Vec;

use hotelling_matrix::{MatrixView, Real};

use crate::Error;

/// Refuses so many components that they could fit any values in the cells of `x`.
pub(super) fn check<T: Real>(x: MatrixView<'_, T>, k: usize, center: bool) -> Result<(), Error> {
    let count = |i| (0..x.columns()).filter(|&j| !x[(i, j)].is_nan()).count();
    let (counts, d) = (Vec::from_iter((0..x.rows()).map(count)), x.columns());
    let has_surplus = |&k: &usize| {
        // With d components, the last takes the place of the noise.
        let r = k.min(d - 1);
        let conditions: usize = counts.iter().map(|n| n.saturating_sub(r)).sum();
        conditions > (r + usize::from(center)) * (d - r)
    };
    if has_surplus(&k) {
        return Ok(());
    }
    Err(Error::TooFewCells { requested: k, limit: (1..k).take_while(has_surplus).count() })
}
