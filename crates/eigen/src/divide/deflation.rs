//! The eigenpairs of D + ρ z zᵀ that need no work.
//!
//! If zⱼ is negligible, dⱼ is an eigenvalue as it stands. If dᵢ and dⱼ are all but equal, any
//! rotation of their eigenvectors leaves D alone, and one of those rotations makes zᵢ zero.
//! What is left has distinct poles and no zero weight, as the secular equation requires.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::Real;
use hotelling_matrix::vector::{largest_magnitude, rotate};

use crate::Rotation;
use crate::symmetric::sort_falling;

/// Deflation may change the matrix by this many ε of its norm.
const TOLERANCE: f64 = 2.0;

/// The halves of the matrix in which an eigenvector has entries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Support {
    Upper,
    Both,
    Lower,
}

/// An eigenpair of one half that the rank-one term does change.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pole {
    /// Its place in `d`, `z` and `vectors`.
    pub(crate) index: usize,
    pub(crate) support: Support,
}

/// Returns the poles that remain, in rising order. `z` must have length one.
pub(crate) fn deflate<T: Real>(
    d: &mut [T],
    rho: T,
    z: &mut [T],
    vectors: &mut [&mut [T]],
    columns: Range<usize>,
) -> Vec<Pole> {
    let tolerance =
        T::from_f64(TOLERANCE) * T::EPSILON * largest_magnitude(d).max(rho).max(T::EPSILON);
    let cut = d.len() / 2;
    let mut poles: Vec<Pole> = Vec::with_capacity(d.len());
    for j in sort_falling(d).1.into_iter().rev() {
        if rho * z[j].abs() <= tolerance {
            continue;
        }
        let mut support = if j < cut { Support::Upper } else { Support::Lower };
        if let Some(&Pole { index: i, support: previous }) = poles.last() {
            let (Rotation { cos, sin }, length) = Rotation::onto_second_axis(z[i], z[j]);
            // The rotation would put this entry off the diagonal of D.
            if ((d[j] - d[i]) * cos * sin).abs() <= tolerance {
                let moved = (d[j] - d[i]) * sin * sin;
                (d[i], d[j], z[j]) = (d[i] + moved, d[j] - moved, length);
                if let Ok([x, y]) = vectors.get_disjoint_mut([i, j]) {
                    rotate(&mut x[columns.clone()], &mut y[columns.clone()], cos, sin);
                }
                if previous != support {
                    support = Support::Both;
                }
                poles.pop();
            }
        }
        poles.push(Pole { index: j, support });
    }
    poles
}
