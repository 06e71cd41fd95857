//! The SIMD vector of each number type.

use fearless_simd::prelude::*;

use crate::Real;

/// A number type with a vector as wide as the registers of each instruction set.
pub(super) trait Lanes: Real + fearless_simd::SimdFloatElement {
    type Vector<S: Simd>: SimdFloat<S, Element = Self>;
}

impl Lanes for f32 {
    type Vector<S: Simd> = S::f32s;
}

impl Lanes for f64 {
    type Vector<S: Simd> = S::f64s;
}

/// How many numbers one vector holds.
pub(super) const fn lanes<S: Simd, T: Lanes>() -> usize {
    <T::Vector<S> as SimdBase<S>>::LEN
}

#[inline(always)]
pub(super) fn splat<S: Simd, T: Lanes>(simd: S, value: T) -> T::Vector<S> {
    SimdBase::splat(simd, value)
}

/// Reads vector number `index` of a slice.
#[inline(always)]
pub(super) fn load<S: Simd, T: Lanes>(simd: S, values: &[T], index: usize) -> T::Vector<S> {
    SimdBase::from_slice(simd, &values[index * lanes::<S, T>()..][..lanes::<S, T>()])
}

/// Writes vector number `index` of a slice.
#[inline(always)]
pub(super) fn store<S: Simd, T: Lanes>(vector: T::Vector<S>, values: &mut [T], index: usize) {
    vector.store_slice(&mut values[index * lanes::<S, T>()..][..lanes::<S, T>()]);
}
