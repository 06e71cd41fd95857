//! The steps of the plain merge, in place and shared among threads.

use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::vector::normalize;
use hotelling_matrix::{Interrupt, Real};

use super::batches::Basis;
use crate::EigenError;
use crate::divide::deflation::deflate;
use crate::divide::merge::{eigenvector, lowner};
use crate::divide::secular::Secular;

/// A root takes about as long as this many multiply-adds a pole: four steps of one division.
const COST_OF_A_POLE: usize = 64;

/// Turns the eigenpairs of two halves, whose vectors lie in the columns `halves`, into those of
/// the whole.
pub(super) fn add_rank_one<T: Real>(
    d: &mut [T],
    (rho, mut z): (T, Vec<T>),
    vectors: &mut [&mut [T]],
    halves: [Range<usize>; 2],
    interrupt: Interrupt<'_>,
) -> Result<(), EigenError> {
    let length = normalize(&mut z);
    let rho = rho * length * length;
    let remaining = deflate(d, rho, &mut z, vectors, halves[0].start..halves[1].end);

    let secular = Secular::new(d, rho, &z, remaining.iter().map(|pole| pole.index));
    let work = Work::of([remaining.len(), remaining.len(), COST_OF_A_POLE]);
    let roots = parallel::map(0..remaining.len(), work, |i| secular.root(i));
    let roots = roots.into_iter().collect::<Result<Vec<_>, _>>()?;
    remaining.iter().zip(&roots).for_each(|(pole, &root)| d[pole.index] = secular.eigenvalue(root));
    interrupt.check()?;
    let exact_z = parallel::map(remaining.iter().enumerate(), work, |(j, pole)| {
        lowner(&secular.poles, &roots, j).sqrt().copysign(z[pole.index])
    });

    interrupt.check()?;
    let basis = Basis::gather(&remaining, vectors, halves);
    let (exact_z, poles) = (basis.arrange(&exact_z), basis.arrange(&secular.poles));
    Ok(basis.combine_into(vectors, |i, s| eigenvector(&exact_z, &poles, roots[i], s), interrupt)?)
}
