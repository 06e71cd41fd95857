//! Operations on vectors, which are plain slices. Two vectors must have the same length.

use crate::crossovers::VECTOR_KERNELS;
use crate::kernels::Isa;
use crate::{Real, power_of_two_below};

/// The inner product xᵀy.
#[inline]
pub fn dot<T: Real>(x: &[T], y: &[T]) -> T {
    debug_assert_eq!(x.len(), y.len());
    if x.len() < VECTOR_KERNELS {
        return x.iter().zip(y).fold(T::ZERO, |sum, (&x, &y)| sum + x * y);
    }
    T::dot(Isa::best(), x, y)
}

/// y ← y + factor·x.
#[inline]
pub fn add_multiple<T: Real>(y: &mut [T], factor: T, x: &[T]) {
    debug_assert_eq!(x.len(), y.len());
    if x.len() < VECTOR_KERNELS {
        return y.iter_mut().zip(x).for_each(|(y, &x)| *y += factor * x);
    }
    T::add_multiple(Isa::best(), y, factor, x);
}

/// x ← factor·x.
#[inline]
pub fn scale<T: Real>(x: &mut [T], factor: T) {
    x.iter_mut().for_each(|entry| *entry *= factor);
}

/// (x, y) ← (cos·x + sin·y, cos·y − sin·x).
pub fn rotate<T: Real>(x: &mut [T], y: &mut [T], cos: T, sin: T) {
    debug_assert_eq!(x.len(), y.len());
    T::rotate(Isa::best(), x, y, cos, sin);
}

/// The largest magnitude of any entry, ignoring NaN.
pub fn largest_magnitude<T: Real>(x: &[T]) -> T {
    T::largest_magnitude(Isa::best(), x)
}

/// t ← exp(−t) − 1 for each t of at least 0, to a few ε of the result however small it is.
pub fn decay_less_one<T: Real>(values: &mut [T]) {
    T::decay_less_one(Isa::best(), values);
}

/// Whether every entry is finite.
pub fn is_finite<T: Real>(x: &[T]) -> bool {
    if x.len() < VECTOR_KERNELS {
        return x.iter().all(|entry| entry.is_finite());
    }
    T::is_all_finite(Isa::best(), x)
}

/// Whether a sum of squares kept all its digits, rather than overflow or underflow on the way.
#[inline]
pub fn is_safe_square<T: Real>(square: T) -> bool {
    square > T::MIN_POSITIVE / T::EPSILON && square < T::MAX * T::EPSILON
}

/// The Euclidean length ‖x‖, also where its square is out of range.
pub fn norm<T: Real>(x: &[T]) -> T {
    let square = dot(x, x);
    if is_safe_square(square) {
        return square.sqrt();
    }
    let unit = power_of_two_below(largest_magnitude(x));
    x.iter().fold(T::ZERO, |sum, &x| sum + (x / unit) * (x / unit)).sqrt() * unit
}

/// Scales x to length one, unless it is zero, and returns the length that it had.
pub fn normalize<T: Real>(x: &mut [T]) -> T {
    let length = norm(x);
    if length >= T::MIN_POSITIVE {
        scale(x, T::ONE / length);
    } else if length > T::ZERO {
        scale(x, T::ONE / T::MIN_POSITIVE);
        normalize(x);
    }
    length
}

/// Σ wⱼ/δⱼ and its derivative Σ wⱼ/δⱼ² at a point `offset` from `origin`.
///
/// δⱼ = (polesⱼ − origin) − offset, in that order, so a distance from the origin keeps its digits.
#[inline]
pub fn pole_sums<T: Real>(poles: &[T], weights: &[T], origin: T, offset: T) -> (T, T) {
    debug_assert_eq!(poles.len(), weights.len());
    T::pole_sums(Isa::best(), poles, weights, origin, offset)
}
