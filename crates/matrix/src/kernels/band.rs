//! Reflectors of one short length, as they come from a band matrix, on a strip of vectors.

use super::lanes::{Lanes, Simd, lanes, load, splat, store};
use super::prefetch::CACHE_LINE_BYTES;

/// b. A pass over the matrix does 4b multiply-adds an entry, which hides the wait for memory. A wider
/// band would add to the work between the passes, which threads cannot share.
pub const BANDWIDTH: usize = 16;
/// The entries that a band matrix stores of each row.
pub(crate) const BAND_ROW: usize = 3 * BANDWIDTH;
/// Reflectors that are applied together, so that each load and store serves them all.
pub(crate) const GROUP: usize = 4;
/// The entries that a group touches.
const SPAN: usize = BANDWIDTH + GROUP - 1;
/// The vectors that meet a group together.
const VECTORS: usize = 3;

/// The vector of a reflector of length b.
pub type Short<T> = [T; BANDWIDTH];

/// Reflectors of which each starts one entry after the one before.
#[derive(Debug, Clone)]
pub struct Group<T> {
    pub(crate) vectors: [[T; SPAN]; GROUP],
    pub(crate) taus: [T; GROUP],
    /// The inner product of each vector with each earlier one.
    pub(crate) overlaps: [[T; GROUP]; GROUP],
}

impl<T: Copy + Default> Group<T> {
    pub(crate) fn identity() -> Self {
        let zeros = [T::default(); GROUP];
        Self { vectors: [[T::default(); SPAN]; GROUP], taus: zeros, overlaps: [zeros; GROUP] }
    }
}

/// The columns in a strip: three cache lines, for twelve sums that do not wait for each other.
pub(crate) const fn run_width<T>() -> usize {
    VECTORS * CACHE_LINE_BYTES / size_of::<T>()
}

/// Reflects each column of a strip by the b reflectors of one step of a run.
#[inline(always)]
pub(super) fn apply_step<S: Simd, T: Lanes>(simd: S, window: &mut [T], groups: &[Group<T>]) {
    let width = run_width::<T>();
    for (number, group) in groups.iter().enumerate() {
        let window = &mut window[number * GROUP * width..][..SPAN * width];
        for part in 0..width / lanes::<S, T>() / VECTORS {
            apply_group(simd, window, VECTORS * part, group);
        }
    }
}

/// Runs `$body` for each row of a group's span, with the reflectors that reach it.
///
/// The rows at either end are written out, so that the compiler leaves out their zeros.
macro_rules! for_each_row {
    (|$i:ident, $reaching:ident| $body:block) => {
        for_each_row!($i, $reaching, $body: (0, 0..1), (1, 0..2), (2, 0..3));
        for $i in GROUP - 1..BANDWIDTH {
            let $reaching = 0..GROUP;
            $body
        }
        for_each_row!($i, $reaching, $body: (SPAN - 3, 1..4), (SPAN - 2, 2..4), (SPAN - 1, 3..4));
    };
    ($i:ident, $reaching:ident, $body:block: $($end:expr),*) => {$({
        let ($i, $reaching) = $end;
        $body
    })*};
}

/// Reflects the columns in `VECTORS` vectors, from number `first` on.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "only constant indices keep the sums in registers")]
fn apply_group<S: Simd, T: Lanes>(simd: S, window: &mut [T], first: usize, group: &Group<T>) {
    let width = run_width::<T>();
    let mut along = [[splat(simd, T::ZERO); VECTORS]; GROUP];
    for_each_row!(|i, reaching| {
        let row = &window[i * width..][..width];
        for g in reaching {
            let v = splat(simd, group.vectors[g][i]);
            for j in 0..VECTORS {
                along[g][j] = v.mul_add(load(simd, row, first + j), along[g][j]);
            }
        }
    });
    // Each reflector must see the columns as the earlier ones leave them.
    for g in 0..GROUP {
        for j in 0..VECTORS {
            for earlier in 0..g {
                let overlap = splat(simd, group.overlaps[g][earlier]);
                along[g][j] = overlap.neg_mul_add(along[earlier][j], along[g][j]);
            }
            along[g][j] = along[g][j] * group.taus[g];
        }
    }
    for_each_row!(|i, reaching| {
        let (row, mut entries) = (&mut window[i * width..][..width], along[0]);
        for j in 0..VECTORS {
            entries[j] = load(simd, row, first + j);
        }
        for g in reaching {
            let v = splat(simd, group.vectors[g][i]);
            for j in 0..VECTORS {
                entries[j] = v.neg_mul_add(along[g][j], entries[j]);
            }
        }
        for j in 0..VECTORS {
            store(entries[j], row, first + j);
        }
    });
}
