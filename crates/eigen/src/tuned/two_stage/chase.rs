//! The second stage: from a band to a tridiagonal matrix (Murata and Horikoshi 1975, Lang 1993).
//!
//! A reflector of length b clears the last row. Applied to the b rows above, it fills a block
//! outside the band: a bulge. The next reflector clears only the bulge's last row, and makes a new
//! bulge b rows higher, and so on to the top. The rest of each bulge can stay, since the sweep for
//! the next row fills nearly the same block again, and clears its next row.

use hotelling_matrix::block::pieces;
use hotelling_matrix::tuned::band::{BANDWIDTH, ShortReflectors, SymmetricBand};
use hotelling_matrix::{Interrupt, Real, Stopped};

use crate::Tridiagonal;

/// Sweeps that go up the band together, so that all but the first find it in the cache.
const TOGETHER: usize = 8;
/// A sweep must stay this many steps behind the one before, whose bulge reaches into its rows.
const LAG: usize = 2;

pub(super) fn reduce<T: Real>(
    mut band: SymmetricBand<T>,
    interrupt: Interrupt<'_>,
) -> Result<(Tridiagonal<T>, ShortReflectors<T>), Stopped> {
    let order = band.order();
    let mut reflectors = ShortReflectors::identity(order);
    let mut last = [([T::ZERO; BANDWIDTH], T::ZERO); TOGETHER];
    for rows in pieces(2.min(order)..order, TOGETHER).rev() {
        interrupt.check()?;
        for time in 0..rows.end / BANDWIDTH + LAG * TOGETHER {
            let steps = rows.clone().rev().zip((0..=time).rev().step_by(LAG));
            for ((row, step), last) in steps.zip(&mut last) {
                if step * BANDWIDTH < row {
                    band.chase((row, step), last, &mut reflectors);
                }
            }
        }
    }
    let diagonal = (0..order).map(|i| band.entry(i, i)).collect();
    let off_diagonal = (1..order).map(|i| band.entry(i, i - 1)).collect();
    Ok((Tridiagonal { diagonal, off_diagonal }, reflectors))
}
