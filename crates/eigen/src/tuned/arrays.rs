//! The whole solver on arrays, for orders at which an allocation costs as much as a step.
//!
//! The steps are those of `householder.rs` and `quick_ql.rs`. Each row is an array of a width W
//! that the compiler knows, padded with zeros, so every loop along a row is unrolled. No reflector
//! is kept: each is applied at once to the rows that become the eigenvectors.

use core::array::from_fn;

use hotelling_matrix::vector::is_safe_square;
use hotelling_matrix::{Real, power_of_two_below};

use super::quick_ql::{self, Vectors};
use crate::input::allowed_asymmetry;
use crate::{EigenError, Rotation};

/// The unit of a finite symmetric matrix, by the rules of `input.rs`.
#[inline(always)]
pub(crate) fn unit_of_symmetric<T: Real, const W: usize>(a: &[[T; W]]) -> Result<T, EigenError> {
    let entries = a.as_flattened();
    if entries.is_empty() {
        return Err(EigenError::Empty);
    }
    // Zero times an entry is NaN unless it is finite, and that is found without a branch for each.
    let zeros = a.iter().fold([T::ZERO; W], |sums, row| from_fn(|j| sums[j] + T::ZERO * row[j]));
    if zeros.into_iter().sum::<T>().is_nan() {
        let place = entries.iter().take_while(|entry| entry.is_finite()).count();
        return Err(EigenError::NotFinite { row: place / W, column: place % W });
    }
    let larger = |peak: T, entry: T| if entry.abs() > peak { entry.abs() } else { peak };
    let peaks = a.iter().fold([T::ZERO; W], |peaks, row| from_fn(|j| larger(peaks[j], row[j])));
    let largest = peaks.into_iter().fold(T::ZERO, larger);
    for (row, entries) in a.iter().enumerate() {
        let differs = |&j: &usize| (entries[j] - a[j][row]).abs() > allowed_asymmetry(largest);
        if let Some(column) = (0..row).find(differs) {
            return Err(EigenError::NotSymmetric { row, column });
        }
    }
    Ok(power_of_two_below(largest))
}

/// The unsorted eigenvalues of A / unit, from its lower triangle. Their vectors replace zeros.
#[inline(always)]
pub(crate) fn solve<T: Real, const W: usize>(
    a: &mut [[T; W]],
    unit: T,
    vectors: &mut [[T; W]; W],
) -> Result<[T; W], EigenError> {
    let order = a.len();
    let [mut d, mut e] = reduce(a, unit, vectors, reflect);
    let mut vectors = Delayed { rows: vectors, pending: None };
    quick_ql::diagonalize(&mut d[..order], &mut e[..order - 1], &mut vectors)?;
    vectors.catch_up();
    Ok(d)
}

/// The diagonal and the off-diagonal of T = Qᵀ·(A / unit)·Q. Qᵀ replaces zeros.
///
/// `reflect` does A ← H·A·H and Qᵀ ← H·Qᵀ on the rows that it is given, for H = I − τ v vᵀ.
#[inline(always)]
pub(crate) fn reduce<T: Real, const W: usize>(
    a: &mut [[T; W]],
    unit: T,
    basis: &mut [[T; W]; W],
    reflect: impl Fn([&mut [[T; W]]; 2], &[T; W], T),
) -> [[T; W]; 2] {
    let (mut d, mut e, factor) = ([T::ZERO; W], [T::ZERO; W], T::ONE / unit);
    for i in 0..a.len() {
        basis[i][i] = T::ONE;
        #[expect(clippy::needless_range_loop, reason = "j counts along a row and down a column")]
        for j in 0..=i {
            a[i][j] *= factor;
            a[j][i] = a[i][j];
        }
    }
    for row in (1..a.len()).rev() {
        let mut v: [T; W] = from_fn(|j| if j < row { a[row][j] } else { T::ZERO });
        let (along, across_squared) = (v[row - 1], dot(&v[..row - 1], &v));
        (d[row], e[row - 1]) = (a[row][row], along);
        // Against a norm of about 1, entries whose squares underflow are as good as zero.
        if is_safe_square(across_squared) {
            let square = across_squared + along * along;
            let image = -square.sqrt().copysign(along);
            (v[row - 1], e[row - 1]) = (along - image, image);
            reflect([&mut a[..row], &mut basis[..row]], &v, T::ONE / (square - along * image));
        }
    }
    d[0] = a[0][0];
    [d, e]
}

#[inline(always)]
fn reflect<T: Real, const W: usize>([a, basis]: [&mut [[T; W]]; 2], v: &[T; W], tau: T) {
    let product = combination(a, v);
    let along_v = T::from_f64(0.5) * tau * dot(&v[..a.len()], &product);
    let w: [T; W] = from_fn(|j| tau * (product[j] - along_v * v[j]));
    let overlap = combination(basis, v);
    for (i, (a, basis)) in a.iter_mut().zip(basis).enumerate() {
        (0..W).for_each(|j| a[j] -= v[i] * w[j] + w[i] * v[j]);
        (0..W).for_each(|j| basis[j] -= tau * v[i] * overlap[j]);
    }
}

/// Rows that get each rotation one step late, while the next one waits for its square root.
struct Delayed<'a, T, const W: usize> {
    rows: &'a mut [[T; W]; W],
    pending: Option<(usize, Rotation<T>)>,
}

impl<T: Real, const W: usize> Delayed<'_, T, W> {
    #[inline(always)]
    fn catch_up(&mut self) {
        if let Some((i, rotation)) = self.pending.take()
            && let [upper, lower] = &mut self.rows[i..i + 2]
        {
            for (x, y) in upper.iter_mut().zip(lower) {
                (*x, *y) = rotation.apply(*x, *y);
            }
        }
    }
}

impl<T: Real, const W: usize> Vectors<T> for Delayed<'_, T, W> {
    #[inline(always)]
    fn rotate(&mut self, row: usize, rotation: Rotation<T>) {
        self.catch_up();
        self.pending = Some((row, rotation));
    }
}

/// xᵀy over the length of x.
#[inline(always)]
fn dot<T: Real>(x: &[T], y: &[T]) -> T {
    x.iter().zip(y).map(|(&x, &y)| x * y).sum()
}

/// Σ factorsᵢ · rowsᵢ.
#[inline(always)]
fn combination<T: Real, const W: usize>(rows: &[[T; W]], factors: &[T]) -> [T; W] {
    let terms = rows.iter().zip(factors);
    terms.fold([T::ZERO; W], |sum, (row, &factor)| from_fn(|j| sum[j] + factor * row[j]))
}

/// The indices that sort the values. Counting the larger ones needs no branch that could be mispredicted.
#[inline(always)]
pub(crate) fn falling_order<T: Real, const W: usize>(values: &[T]) -> [usize; W] {
    let mut order = [0; W];
    for (i, &value) in values.iter().enumerate() {
        let earlier = values[..i].iter().filter(|&&other| other >= value).count();
        order[earlier + values[i + 1..].iter().filter(|&&other| other > value).count()] = i;
    }
    order
}
