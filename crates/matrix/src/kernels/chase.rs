//! One step of a bulge up a [`SymmetricBand`](crate::tuned::band::SymmetricBand).
//!
//! A row of a block is only a few vectors, so the whole step works in registers, and writes each of
//! its two blocks once.

use super::band::{BAND_ROW, BANDWIDTH, GROUP, Group, Short};
use super::lanes::{Lanes, Simd, Vector, lanes, load, splat, store};

/// The distance between the rows of a block. In a band, a step down a row is also a step to the left.
const STRIDE: usize = BAND_ROW - 1;
const LAST: usize = BANDWIDTH - 1;

/// b numbers, in as many of these vectors as they fill.
#[derive(Clone, Copy)]
struct Row<S: Simd, T: Lanes>(S, [Vector<S, T>; BANDWIDTH / 2]);

impl<S: Simd, T: Lanes> Row<S, T> {
    const VECTORS: usize = BANDWIDTH / lanes::<S, T>();

    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self(simd, [splat(simd, T::ZERO); BANDWIDTH / 2])
    }

    #[inline(always)]
    fn read(simd: S, values: &[T]) -> Self {
        let mut row = Self::zero(simd);
        for j in 0..Self::VECTORS {
            row.1[j] = load(simd, values, j);
        }
        row
    }

    #[inline(always)]
    fn write(self, values: &mut [T]) {
        for j in 0..Self::VECTORS {
            store(self.1[j], values, j);
        }
    }

    #[inline(always)]
    fn last(self) -> T {
        self.1[Self::VECTORS - 1].as_slice()[lanes::<S, T>() - 1]
    }

    /// self + factor·other.
    #[inline(always)]
    fn plus(mut self, factor: T, other: Self) -> Self {
        for j in 0..Self::VECTORS {
            self.1[j] = splat(self.0, factor).mul_add(other.1[j], self.1[j]);
        }
        self
    }

    /// self − factor·other.
    #[inline(always)]
    fn minus(mut self, factor: T, other: Self) -> Self {
        for j in 0..Self::VECTORS {
            self.1[j] = splat(self.0, factor).neg_mul_add(other.1[j], self.1[j]);
        }
        self
    }

    #[inline(always)]
    fn times(self, factor: T) -> Self {
        Self::zero(self.0).plus(factor, self)
    }

    #[inline(always)]
    fn dot(self, other: Self) -> T {
        let mut sum = self.1[0] * other.1[0];
        for j in 1..Self::VECTORS {
            sum = self.1[j].mul_add(other.1[j], sum);
        }
        sum.reduce_sum()
    }

    /// vᵀ·B, in two sums that do not wait for each other.
    #[inline(always)]
    fn combination(simd: S, block: &[T], v: &Short<T>) -> Self {
        let (mut even, mut odd) = (Self::zero(simd), Self::zero(simd));
        for i in 0..BANDWIDTH / 2 {
            even = even.plus(v[2 * i], Self::read(simd, &block[2 * i * STRIDE..]));
            odd = odd.plus(v[2 * i + 1], Self::read(simd, &block[(2 * i + 1) * STRIDE..]));
        }
        even.plus(T::ONE, odd)
    }
}

/// Finishes the last reflector, and puts the next in its place and in the given place of a group.
///
/// `blocks` begins with the block D on the diagonal, and goes on to the block B below it. In the
/// first step of a sweep, the first row of B is cleared, and it has no other.
#[inline(always)]
pub(super) fn chase<S: Simd, T: Lanes>(
    simd: S,
    blocks: &mut [T],
    is_first: bool,
    (v, tau): &mut (Short<T>, T),
    (group, own): (&mut Group<T>, usize),
) {
    let (d, b) = blocks.split_at_mut(BANDWIDTH * STRIDE);

    // B ← H·B·H′, where H′ clears the last row of H·B.
    let u;
    if is_first {
        (u, *tau) = clear_row(Row::read(simd, b), b);
    } else {
        let b = &mut b[..LAST * STRIDE + BANDWIDTH];
        let w = Row::combination(simd, b, v).times(*tau);
        let last = &mut b[LAST * STRIDE..];
        (u, *tau) = clear_row(Row::read(simd, last).minus(v[LAST], w), last);
        let scaled = u.times(*tau);
        for i in 0..LAST {
            let row = Row::read(simd, &b[i * STRIDE..]).minus(v[i], w);
            let row = row.minus(row.dot(u), scaled);
            row.write(&mut b[i * STRIDE..]);
            // In the next sweep, the last row of D is the first of a block, and needs its right half.
            d[LAST * STRIDE + BANDWIDTH + i] = row.last();
        }
    }
    u.write(v);

    // D ← H′·D·H′, as D − u wᵀ − w uᵀ.
    let p = Row::combination(simd, d, v).times(*tau);
    let (w, mut entries) = (p.minus(T::from_f64(0.5) * *tau * p.dot(u), u), *v);
    w.write(&mut entries);
    for i in 0..BANDWIDTH {
        let row = &mut d[i * STRIDE..];
        Row::read(simd, row).minus(v[i], w).minus(entries[i], u).write(row);
    }

    u.write(&mut group.vectors[own][own..]);
    group.taus[own] = *tau;
    for later in own + 1..GROUP {
        group.overlaps[later][own] = Row::read(simd, &group.vectors[later][own..]).dot(u);
    }
}

/// Returns the v and τ that reflect x onto its last axis, and writes its image to `place`.
///
/// The matrix has a norm of about 1, so entries whose squares lose digits count as zero.
#[inline(always)]
fn clear_row<S: Simd, T: Lanes>(x: Row<S, T>, place: &mut [T]) -> (Row<S, T>, T) {
    let mut axis = [T::ZERO; BANDWIDTH];
    axis[LAST] = T::ONE;
    let (axis, along) = (Row::read(x.0, &axis), x.last());
    let across = x.minus(along, axis);
    let across_squared = across.dot(across);
    if across_squared <= T::min_positive_value() / T::EPSILON {
        axis.times(along).write(place);
        return (axis, T::ZERO);
    }
    let image = -(along * along + across_squared).sqrt().copysign(along);
    axis.times(image).write(place);
    (axis.plus(T::ONE / (along - image), across), (image - along) / image)
}
