//! The two number types, `f32` and `f64`, behind one trait.

use core::fmt::{Debug, Display, LowerExp};
use core::iter::Sum;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use num_traits::Float;

use crate::kernels::Kernels;

/// `f32` or `f64`. The trait is sealed, and its methods work without `std`.
pub trait Real:
    Kernels
    + Copy
    + Default
    + PartialOrd
    + Debug
    + Display
    + LowerExp
    + Send
    + Sync
    + 'static
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + DivAssign
    + Sum
{
    /// 0.
    const ZERO: Self;
    /// 1.
    const ONE: Self;
    /// ε, the distance from 1 to the next number.
    const EPSILON: Self;
    /// The smallest positive number that has all its digits.
    const MIN_POSITIVE: Self;
    /// The largest finite number.
    const MAX: Self;

    /// The number nearest to `value`.
    fn from_f64(value: f64) -> Self;
    /// The same number, exactly.
    fn to_f64(self) -> f64;
    /// The magnitude.
    fn abs(self) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;
    /// The exponential.
    fn exp(self) -> Self;
    /// The natural logarithm.
    fn ln(self) -> Self;
    /// The hyperbolic tangent.
    fn tanh(self) -> Self;
    /// The larger of the two, ignoring a NaN.
    fn max(self, other: Self) -> Self;
    /// The smaller of the two, ignoring a NaN.
    fn min(self, other: Self) -> Self;
    /// This magnitude with the sign of `sign`.
    fn copysign(self, sign: Self) -> Self;
    /// `self` to the power `exponent`.
    fn powf(self, exponent: Self) -> Self;
    /// √(self² + other²), without overflow or underflow on the way.
    fn hypot(self, other: Self) -> Self;
    /// The angle in radians of the point (`x`, `self`).
    fn atan2(self, x: Self) -> Self;
    /// Whether the number is neither infinite nor NaN.
    fn is_finite(self) -> bool;
    /// Whether the number is NaN.
    fn is_nan(self) -> bool;
}

/// Forwards methods to `num_traits`, which uses `std` if it can and `libm` otherwise.
macro_rules! forward {
    ($($name:ident($($argument:ident)?) -> $result:ty),*) => {$(
        #[inline]
        fn $name(self $(, $argument: Self)?) -> $result {
            Float::$name(self $(, $argument)?)
        }
    )*};
}

macro_rules! real {
    ($($type:ty),*) => {$(
        impl Real for $type {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const EPSILON: Self = <$type>::EPSILON;
            const MIN_POSITIVE: Self = <$type>::MIN_POSITIVE;
            const MAX: Self = <$type>::MAX;

            #[inline]
            fn from_f64(value: f64) -> Self {
                value as $type
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            forward!(
                abs() -> Self, sqrt() -> Self, exp() -> Self, ln() -> Self, tanh() -> Self,
                max(other) -> Self, min(other) -> Self, copysign(sign) -> Self,
                powf(exponent) -> Self, hypot(other) -> Self, atan2(x) -> Self,
                is_finite() -> bool, is_nan() -> bool
            );
        }
    )*};
}

real!(f32, f64);

/// The power of two at or just below a finite `magnitude`: a unit that divides without rounding.
///
/// The unit and its reciprocal both keep all their digits, so it stops at the ends of the range.
pub fn power_of_two_below<T: Real>(magnitude: T) -> T {
    const EXPONENT_BITS: u64 = 0x7ff << 52;
    let power = T::from_f64(f64::from_bits(magnitude.to_f64().to_bits() & EXPONENT_BITS));
    power.max(T::MIN_POSITIVE).min(T::ONE / T::MIN_POSITIVE)
}
