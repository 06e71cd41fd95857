//! The implicit QL iteration, which makes a symmetric tridiagonal matrix diagonal.
//!
//! One QL step factors T − σI = Q·L and forms L·Q + σI = Qᵀ·T·Q. That has the same eigenvalues,
//! is tridiagonal again, and for a good shift σ has a far smaller first off-diagonal entry.
//!
//! The step can be taken without subtracting σ at all, because Q is decided by its last column
//! and by the result being tridiagonal. Apply only the first rotation of the factorisation. It
//! leaves one entry too many, the *bulge*. Each further rotation removes the bulge and makes a
//! new one a row higher, until it falls off the top:
//!
//! ```text
//! × ×          × × •        × ×
//! × × × •      × × ×        × × ×
//!   × × ×  →   • × × ×  →     × × ×
//!   • × ×          × ×          × ×
//! ```
//!
//! When the first off-diagonal entry is negligible, the first diagonal entry is an eigenvalue,
//! and the problem *deflates* by one row. That takes about two sweeps, so all eigenvalues cost
//! O(n²). The eigenvectors are the product of all the rotations, and cost about 6n³.

use alloc::vec::Vec;

use hotelling_matrix::Real;

use crate::observer::Observer;
use crate::{EigenError, Event, Rotation, Shift, Tridiagonal, wilkinson_shift};

/// The default cap. Wilkinson's shift needs about two sweeps a row, and in no known case ten.
const SWEEPS_PER_ROW: usize = 30;

/// The settings of the iteration.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Ql {
    pub(crate) shift: Shift,
    pub(crate) max_sweeps: Option<usize>,
}

impl Ql {
    /// The unsorted eigenvalues of `t`, whose norm must be about 1.
    ///
    /// `rotate(i, G)` is told each rotation of rows i and i + 1. Applied to the identity, they
    /// leave the eigenvectors in its rows.
    pub(crate) fn diagonalize<T: Real>(
        self,
        mut t: Tridiagonal<T>,
        mut rotate: impl FnMut(usize, Rotation<T>),
        observer: &mut Observer<'_, T>,
    ) -> Result<Vec<T>, EigenError> {
        let cap = self.max_sweeps.unwrap_or(SWEEPS_PER_ROW * t.order());
        let mut sweeps = 0;
        for top in 0..t.order() {
            while let Some(bottom) = end_of_block(&mut t, top) {
                if sweeps == cap {
                    return Err(EigenError::NotConverged { iterations: cap });
                }
                sweeps += 1;
                let shift = match self.shift {
                    Shift::Wilkinson => {
                        wilkinson_shift(t.diagonal[top], t.off_diagonal[top], t.diagonal[top + 1])
                    }
                    Shift::Zero => T::ZERO,
                };
                let (d, e) = (&mut t.diagonal[top..=bottom], &mut t.off_diagonal[top..bottom]);
                sweep(d, e, shift, |i, rotation| rotate(top + i, rotation));
                observer.report(|unit| Event::Sweep {
                    rows: top..bottom + 1,
                    shift: shift * unit,
                    tridiagonal: t.times(unit),
                })?;
            }
            observer
                .report(|unit| Event::Deflation { row: top, eigenvalue: t.diagonal[top] * unit })?;
        }
        Ok(t.diagonal)
    }
}

/// The last row that is still coupled to row `top`, or `None` if that row stands alone.
fn end_of_block<T: Real>(t: &mut Tridiagonal<T>, top: usize) -> Option<usize> {
    let last = t.order() - 1;
    let bottom = (top..last).find(|&i| t.is_negligible(i)).unwrap_or(last);
    if bottom < last {
        t.off_diagonal[bottom] = T::ZERO;
    }
    (bottom > top).then_some(bottom)
}

/// One QL step on the block with diagonal `d` and off-diagonal `e`, from the bottom up.
fn sweep<T: Real>(d: &mut [T], e: &mut [T], shift: T, mut rotate: impl FnMut(usize, Rotation<T>)) {
    let last = e.len();
    // The factorisation would begin by clearing the last column of T − σI. Only here is σ used.
    let (mut rotation, _) = Rotation::onto_second_axis(e[last - 1], d[last] - shift);
    for i in (0..last).rev() {
        (d[i], e[i], d[i + 1]) = rotation.conjugate(d[i], e[i], d[i + 1]);
        rotate(i, rotation);
        if i > 0 {
            // Row i − 1 held (e, 0) in the two rotated columns. The zero becomes the bulge,
            let bulge;
            (e[i - 1], bulge) = rotation.apply_to_first_axis(e[i - 1]);
            // and the next rotation folds it into the entry below.
            (rotation, e[i]) = Rotation::onto_second_axis(bulge, e[i]);
        }
    }
}
