//! Eight vectors, interleaved.
//!
//! A sparse product with one vector spends its time fetching that vector's entries from all over
//! memory, and uses eight bytes of each cache line that it fetches. So eight vectors are interleaved
//! into a *panel*, whose slot j holds entry j of them all, and come for about the price of one.

use core::ops::{Deref, DerefMut, Range};

use crate::block::pieces;
use crate::kernels::{PANEL, Slot};
use crate::tuned::aligned::Aligned;
use crate::{Matrix, Real};

/// The slots that are filled or read together, while they stay in the first-level cache.
const BAND: usize = 128;

pub(super) struct Panel(Aligned<f64>);

impl Panel {
    pub(super) fn zeros(length: usize) -> Self {
        Self(Aligned::zeros(length * PANEL))
    }

    /// Interleaves up to eight vectors of this `length`, which lie one after another.
    pub(super) fn of<T: Real>(vectors: &[T], length: usize) -> Self {
        let mut panel = Self::zeros(length);
        for band in bands(length) {
            for (lane, vector) in vectors.chunks_exact(length).enumerate() {
                let entries = panel[band.clone()].iter_mut().zip(&vector[band.clone()]);
                entries.for_each(|(slot, entry)| slot[lane] = entry.to_f64());
            }
        }
        panel
    }
}

impl Deref for Panel {
    type Target = [Slot];

    #[inline]
    fn deref(&self) -> &[Slot] {
        self.0.as_chunks().0
    }
}

impl DerefMut for Panel {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Slot] {
        self.0.as_chunks_mut().0
    }
}

pub(super) fn bands(length: usize) -> impl Iterator<Item = Range<usize>> {
    pieces(0..length, BAND)
}

/// Lays the first vectors of a panel one after another.
pub(super) fn unpack<T: Real>(panel: &[Slot], vectors: &mut [T]) {
    for band in bands(panel.len()) {
        for (lane, vector) in vectors.chunks_exact_mut(panel.len()).enumerate() {
            let entries = vector[band.clone()].iter_mut().zip(&panel[band.clone()]);
            entries.for_each(|(entry, slot)| *entry = T::from_f64(slot[lane]));
        }
    }
}

/// Images of the given `length`, which `multiply` writes for a panel's worth of vectors at a time.
pub(super) fn by_panels<T: Real>(
    vectors: &Matrix<T>,
    length: usize,
    multiply: impl Fn(&[T], &mut [T]),
) -> Matrix<T> {
    let (mut images, width) = (Matrix::zeros(vectors.rows(), length), vectors.columns());
    for rows in pieces(0..vectors.rows(), PANEL).filter(|_| width > 0 && length > 0) {
        multiply(
            &vectors.as_slice()[rows.start * width..rows.end * width],
            &mut images.as_mut_slice()[rows.start * length..rows.end * length],
        );
    }
    images
}

/// Subtracts its own `offset` from all entries of each vector.
pub(super) fn subtract(panel: &mut [Slot], offset: Slot) {
    for slot in panel {
        *slot = core::array::from_fn(|lane| slot[lane] - offset[lane]);
    }
}

/// The sum of each vector's entries.
pub(super) fn sum(panel: &[Slot]) -> Slot {
    panel.iter().fold([0.0; PANEL], |sum, slot| core::array::from_fn(|lane| sum[lane] + slot[lane]))
}
