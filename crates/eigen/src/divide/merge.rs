//! The eigenpairs of D + ρ z zᵀ, which join two solved halves.
//!
//! The eigenvector of a root λ has the entries zⱼ / (dⱼ − λ). When roots crowd together, their
//! rounding errors make such vectors far from orthogonal. Gu and Eisenstat (1995) turn the
//! question round: the computed roots are the *exact* eigenvalues of D + ρ ẑ ẑᵀ for some ẑ very
//! close to z, and Löwner's formula gives it. Vectors built from ẑ are orthogonal to full precision.

use alloc::vec::Vec;

use hotelling_matrix::vector::normalize;
use hotelling_matrix::{Matrix, Real};

use super::deflation::deflate;
use super::secular::{Root, Secular};
use crate::EigenError;
use crate::symmetric::Pairs;

/// D + ρ z zᵀ, written in a basis whose vectors are rows.
#[derive(Debug, Clone)]
pub(crate) struct RankOne<T> {
    pub(crate) d: Vec<T>,
    pub(crate) rho: T,
    pub(crate) z: Vec<T>,
    pub(crate) basis: Matrix<T>,
}

/// Its unsorted eigenpairs, and how many of them deflated.
pub(crate) fn merge<T: Real>(problem: RankOne<T>) -> Result<(Pairs<T>, usize), EigenError> {
    let (n, RankOne { mut d, rho, mut z, mut basis }) = (problem.d.len(), problem);

    // Set aside the pairs that the rank-one term does not change.
    let length = normalize(&mut z);
    let rho = rho * length * length;
    let remaining = deflate(&mut d, rho, &mut z, &mut Vec::from_iter(basis.iter_rows_mut()), 0..n);
    let remaining = Vec::from_iter(remaining.iter().map(|pole| pole.index));

    // Find the other eigenvalues, and the ẑ for which they are exact. It keeps the signs of z.
    let secular = Secular::new(&d, rho, &z, remaining.iter().copied());
    let roots: Vec<_> = (0..remaining.len()).map(|i| secular.root(i)).collect::<Result<_, _>>()?;
    let exact =
        |(j, &place): (usize, &usize)| lowner(&secular.poles, &roots, j).sqrt().copysign(z[place]);
    let exact_z = Vec::from_iter(remaining.iter().enumerate().map(exact));

    // Each eigenvector s of D + ρ ẑ ẑᵀ says how to combine the old vectors into a new one.
    let mut s = Matrix::zeros(roots.len(), roots.len());
    s.iter_rows_mut()
        .zip(&roots)
        .for_each(|(s, &root)| eigenvector(&exact_z, &secular.poles, root, s));
    let vectors = s * basis.select_rows(&remaining);
    for (i, &place) in remaining.iter().enumerate() {
        d[place] = secular.eigenvalue(roots[i]);
        basis.row_mut(place).copy_from_slice(vectors.row(i));
    }
    Ok(((d, basis), n - remaining.len()))
}

/// Löwner's formula: ρ ẑⱼ² = (λⱼ − dⱼ) ∏ (λᵢ − dⱼ)/(dᵢ − dⱼ) over i ≠ j. The vectors do not need ρ.
pub(crate) fn lowner<T: Real>(poles: &[T], roots: &[Root<T>], j: usize) -> T {
    let ratio = |i: usize| roots[i].distance_to(poles[j]) / (poles[j] - poles[i]);
    let others = (0..j).chain(j + 1..poles.len());
    others.fold(-roots[j].distance_to(poles[j]), |product, i| product * ratio(i))
}

/// Writes the unit vector along zⱼ / (dⱼ − λ) into `s`.
pub(crate) fn eigenvector<T: Real>(z: &[T], poles: &[T], root: Root<T>, s: &mut [T]) {
    for (entry, (&z, &pole)) in s.iter_mut().zip(z.iter().zip(poles)) {
        *entry = z / root.distance_to(pole);
    }
    normalize(s);
}
