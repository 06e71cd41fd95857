//! The eigenpairs of D + ρ z zᵀ, which join two solved halves.
//!
//! The eigenvector of a root λ has the entries zⱼ / (dⱼ − λ). When roots crowd together, their
//! rounding errors make such vectors far from orthogonal. Gu and Eisenstat (1995) turn the
//! question round: the computed roots are the *exact* eigenvalues of D + ρ ẑ ẑᵀ for some ẑ very
//! close to z, and Löwner's formula gives it. Vectors built from ẑ are orthogonal to full precision.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use hotelling_matrix::block::matrix_of_rows;
use hotelling_matrix::parallel::{self, Work};
use hotelling_matrix::product::product;
use hotelling_matrix::vector::{largest_magnitude, normalize};
use hotelling_matrix::{Matrix, Real, power_of_two_below};

use super::deflation::{Pole, deflate};
use super::secular::{Root, Secular};
use crate::EigenError;

/// A division takes about as long as this many multiply-adds.
const DIVISION: usize = 16;
/// New eigenvectors made at once: enough for a fast product, and few enough to stay in the cache.
const BATCH: usize = 256;

/// Turns the eigenpairs of two halves, whose vectors lie in the columns `halves`, into those of the whole.
pub(super) fn add_rank_one<T: Real>(
    d: &mut [T],
    rho: T,
    mut z: Vec<T>,
    vectors: &mut [&mut [T]],
    halves: [Range<usize>; 2],
) -> Result<(), EigenError> {
    let length = normalize(&mut z);
    let rho = rho * length * length;
    let remaining = deflate(d, rho, &mut z, vectors, halves[0].start..halves[1].end);

    // A block may be far smaller than the whole matrix, so it gets a unit of its own.
    let unit = power_of_two_below(largest_magnitude(d).max(rho));
    let poles: Vec<T> = remaining.iter().map(|pole| d[pole.index] / unit).collect();
    let mut z: Vec<T> = remaining.iter().map(|pole| z[pole.index]).collect();
    let weights: Vec<T> = z.iter().map(|&z| z * z).collect();
    let secular = Secular { poles: &poles, weights: &weights, rho: rho / unit };
    let work = Work::of([poles.len(), poles.len(), 4 * DIVISION]);
    let roots = parallel::map(0..poles.len(), work, |i| secular.root(i));
    let roots: Vec<Root<T>> = roots.into_iter().collect::<Result<_, _>>()?;
    fit_z_to_roots(&mut z, &poles, &roots);

    // The new pairs take the places of the old ones that they are made from.
    let halves = [0, 1].map(|half| Half::gather(&remaining, half, vectors, halves[half].clone()));
    let mut is_replaced = vec![false; d.len()];
    remaining.iter().for_each(|pole| is_replaced[pole.index] = true);
    let places = d.iter_mut().zip(vectors).zip(is_replaced).filter(|&(_, is_replaced)| is_replaced);
    let mut places: Vec<&mut [T]> = (places.zip(&roots))
        .map(|(((value, vector), _), root)| {
            *value = (root.origin + root.offset) * unit;
            &mut **vector
        })
        .collect();
    let batch = roots.len().div_ceil(2 * roots.len().div_ceil(2 * BATCH).max(1)).max(48);
    parallel::for_each(
        places.chunks_mut(batch).zip(roots.chunks(batch)),
        work,
        |(places, roots)| {
            let coefficients = secular_vectors(&z, &poles, roots);
            halves.iter().for_each(|half| half.combine(&coefficients, places));
        },
    );
    Ok(())
}

/// Löwner's formula: ρ ẑⱼ² = (λⱼ − dⱼ) ∏ (λᵢ − dⱼ)/(dᵢ − dⱼ) over i ≠ j. The vectors do not need ρ.
fn fit_z_to_roots<T: Real>(z: &mut [T], poles: &[T], roots: &[Root<T>]) {
    const SHARE: usize = 128;
    let work = Work::of([z.len(), z.len(), DIVISION]);
    parallel::for_each(z.chunks_mut(SHARE).zip(poles.chunks(SHARE)), work, |(z, own_poles)| {
        let mut squares = [T::ONE; SHARE];
        for (root, &pole) in roots.iter().zip(poles) {
            for (square, &own) in squares.iter_mut().zip(own_poles) {
                *square *= root.distance_to(own) / if own == pole { -T::ONE } else { own - pole };
            }
        }
        z.iter_mut().zip(squares).for_each(|(z, square)| *z = square.sqrt().copysign(*z));
    });
}

/// The unit vector along zⱼ / (dⱼ − λ) for each root, one to a row.
fn secular_vectors<T: Real>(z: &[T], poles: &[T], roots: &[Root<T>]) -> Matrix<T> {
    let entries =
        |&root: &Root<T>| z.iter().zip(poles).map(move |(&z, &pole)| z / root.distance_to(pole));
    let mut vectors = matrix_of_rows(roots.iter().map(entries), poles.len());
    vectors.iter_rows_mut().for_each(|vector| _ = normalize(vector));
    vectors
}

/// One half of the old eigenvectors. Leaving out those that are zero there halves the product.
struct Half<T> {
    columns: Range<usize>,
    /// The poles whose vectors reach into this half,
    poles: Vec<usize>,
    /// and their entries in it.
    vectors: Matrix<T>,
}

impl<T: Real> Half<T> {
    fn gather(remaining: &[Pole], half: usize, all: &[&mut [T]], columns: Range<usize>) -> Self {
        let poles: Vec<usize> =
            (0..remaining.len()).filter(|&j| remaining[j].reaches[half]).collect();
        let rows = poles.iter().map(|&j| all[remaining[j].index][columns.clone()].iter().copied());
        let vectors = matrix_of_rows(rows, columns.len());
        Self { columns, poles, vectors }
    }

    /// Writes this half of the combinations that the rows of `coefficients` describe.
    fn combine(&self, coefficients: &Matrix<T>, places: &mut [&mut [T]]) {
        let rows = coefficients.iter_rows().map(|all| self.poles.iter().map(|&j| all[j]));
        let own = matrix_of_rows(rows, self.poles.len());
        for (place, combined) in places.iter_mut().zip(product(&own, &self.vectors).iter_rows()) {
            place[self.columns.clone()].copy_from_slice(combined);
        }
    }
}
