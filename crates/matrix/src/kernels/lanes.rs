//! The SIMD vector: as many numbers as a register holds, with the operators of one number.
//!
//! `pulp` has a method for each operation and number type, such as `add_f64s`. This file joins them
//! into one generic type, so that a kernel is written once and reads like its formula.

use core::ops::{Add, Div, Mul, Neg, Sub};

use num_traits::{Float, NumAssignOps};
pub(super) use pulp::Simd;
use pulp::bytemuck::{self, Pod};

/// Declares `Lanes`, and forwards each of its operations to the two methods of `pulp`.
macro_rules! lanes {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $single:ident, $double:ident;)*) => {
        /// A number type with a register in each instruction set.
        pub(super) trait Lanes: Float + NumAssignOps + Default + Into<f64> + Pod {
            const ZERO: Self;
            const ONE: Self;
            const EPSILON: Self;
            type Register<S: Simd>: Pod;
            type Mask<S: Simd>: Copy;
            fn from_f64(value: f64) -> Self;
            $(fn $name<S: Simd>(simd: S, $($argument: $type),*) -> $result;)*
        }
        lanes!(@for f32, f32s, m32s: $($name($($argument: $type),*) -> $result = $single;)*);
        lanes!(@for f64, f64s, m64s: $($name($($argument: $type),*) -> $result = $double;)*);
    };
    (@for $real:ty, $register:ident, $mask:ident:
        $($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $method:ident;)*) => {
        impl Lanes for $real {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const EPSILON: Self = <$real>::EPSILON;
            type Register<S: Simd> = S::$register;
            type Mask<S: Simd> = S::$mask;
            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as $real
            }
            $(#[inline(always)]
            fn $name<S: Simd>(simd: S, $($argument: $type),*) -> $result {
                simd.$method($($argument),*)
            })*
        }
    };
}

type Register<S, T> = <T as Lanes>::Register<S>;

lanes! {
    splat(x: Self) -> Register<S, Self> = splat_f32s, splat_f64s;
    plus(x: Register<S, Self>, y: Register<S, Self>) -> Register<S, Self> = add_f32s, add_f64s;
    minus(x: Register<S, Self>, y: Register<S, Self>) -> Register<S, Self> = sub_f32s, sub_f64s;
    times(x: Register<S, Self>, y: Register<S, Self>) -> Register<S, Self> = mul_f32s, mul_f64s;
    over(x: Register<S, Self>, y: Register<S, Self>) -> Register<S, Self> = div_f32s, div_f64s;
    larger(x: Register<S, Self>, y: Register<S, Self>) -> Register<S, Self> = max_f32s, max_f64s;
    smaller(x: Register<S, Self>, y: Register<S, Self>) -> Register<S, Self> = min_f32s, min_f64s;
    and(x: Register<S, Self>, y: Register<S, Self>) -> Register<S, Self> = and_f32s, and_f64s;
    or(x: Register<S, Self>, y: Register<S, Self>) -> Register<S, Self> = or_f32s, or_f64s;
    negative(x: Register<S, Self>) -> Register<S, Self> = neg_f32s, neg_f64s;
    magnitude(x: Register<S, Self>) -> Register<S, Self> = abs_f32s, abs_f64s;
    root(x: Register<S, Self>) -> Register<S, Self> = sqrt_f32s, sqrt_f64s;
    fused(x: Register<S, Self>, y: Register<S, Self>, z: Register<S, Self>) -> Register<S, Self>
        = mul_add_f32s, mul_add_f64s;
    fused_negative(x: Register<S, Self>, y: Register<S, Self>, z: Register<S, Self>) -> Register<S, Self>
        = negate_mul_add_f32s, negate_mul_add_f64s;
    less(x: Register<S, Self>, y: Register<S, Self>) -> Self::Mask<S> = less_than_f32s, less_than_f64s;
    select(mask: Self::Mask<S>, x: Register<S, Self>, y: Register<S, Self>) -> Register<S, Self>
        = select_f32s, select_f64s;
    total(x: Register<S, Self>) -> Self = reduce_sum_f32s, reduce_sum_f64s;
    largest(x: Register<S, Self>) -> Self = reduce_max_f32s, reduce_max_f64s;
}

/// One register of numbers, each in its own lane.
#[derive(Clone, Copy)]
pub(super) struct Vector<S: Simd, T: Lanes>(S, Register<S, T>);

/// The outcome of a comparison in each lane.
#[derive(Clone, Copy)]
pub(super) struct Mask<S: Simd, T: Lanes>(T::Mask<S>);

/// How many numbers one vector holds.
pub(super) const fn lanes<S: Simd, T: Lanes>() -> usize {
    size_of::<Register<S, T>>() / size_of::<T>()
}

/// Whether one instruction multiplies and adds. Elsewhere, rounding only once would be very slow.
const fn has_fma<S: Simd>() -> bool {
    size_of::<S::f64s>() > 16 || cfg!(target_arch = "aarch64")
}

/// The same number in every lane.
#[inline(always)]
pub(super) fn splat<S: Simd, T: Lanes>(simd: S, value: T) -> Vector<S, T> {
    Vector(simd, T::splat(simd, value))
}

/// Reads vector number `index` of a slice.
#[inline(always)]
pub(super) fn load<S: Simd, T: Lanes>(simd: S, values: &[T], index: usize) -> Vector<S, T> {
    let lanes = const { lanes::<S, T>() };
    let mut vector = Vector(simd, bytemuck::Zeroable::zeroed());
    vector.as_mut_slice().copy_from_slice(&values[index * lanes..][..lanes]);
    vector
}

/// Writes vector number `index` of a slice.
#[inline(always)]
pub(super) fn store<S: Simd, T: Lanes>(vector: Vector<S, T>, values: &mut [T], index: usize) {
    let lanes = const { lanes::<S, T>() };
    values[index * lanes..][..lanes].copy_from_slice(vector.as_slice());
}

impl<S: Simd, T: Lanes> Vector<S, T> {
    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[T] {
        bytemuck::cast_slice(core::slice::from_ref(&self.1))
    }

    #[inline(always)]
    pub(super) fn as_mut_slice(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(core::slice::from_mut(&mut self.1))
    }

    /// self·factor + term.
    #[inline(always)]
    pub(super) fn mul_add(self, factor: Self, term: Self) -> Self {
        if const { has_fma::<S>() } {
            Self(self.0, T::fused(self.0, self.1, factor.1, term.1))
        } else {
            self * factor + term
        }
    }

    /// term − self·factor.
    #[inline(always)]
    pub(super) fn neg_mul_add(self, factor: Self, term: Self) -> Self {
        if const { has_fma::<S>() } {
            Self(self.0, T::fused_negative(self.0, self.1, factor.1, term.1))
        } else {
            term - self * factor
        }
    }

    #[inline(always)]
    pub(super) fn abs(self) -> Self {
        Self(self.0, T::magnitude(self.0, self.1))
    }

    #[inline(always)]
    pub(super) fn sqrt(self) -> Self {
        Self(self.0, T::root(self.0, self.1))
    }

    /// What becomes of a NaN depends on the instruction set.
    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        Self(self.0, T::larger(self.0, self.1, other.1))
    }

    /// What becomes of a NaN depends on the instruction set.
    #[inline(always)]
    #[cfg_attr(not(test), allow(dead_code))]
    pub(super) fn min(self, other: Self) -> Self {
        Self(self.0, T::smaller(self.0, self.1, other.1))
    }

    /// This magnitude with the sign of `sign`.
    #[inline(always)]
    pub(super) fn copysign(self, sign: Self) -> Self {
        let sign_bit = T::and(self.0, sign.1, T::splat(self.0, -T::ZERO));
        Self(self.0, T::or(self.0, self.abs().1, sign_bit))
    }

    /// False wherever either is NaN.
    #[inline(always)]
    pub(super) fn less_than(self, other: Self) -> Mask<S, T> {
        Mask(T::less(self.0, self.1, other.1))
    }

    /// The sum of the lanes.
    #[inline(always)]
    pub(super) fn reduce_sum(self) -> T {
        T::total(self.0, self.1)
    }

    /// The largest of the lanes.
    #[inline(always)]
    pub(super) fn reduce_max(self) -> T {
        T::largest(self.0, self.1)
    }
}

impl<S: Simd, T: Lanes> Mask<S, T> {
    /// `if_true` in the lanes where the comparison held, and `if_false` in the others.
    #[inline(always)]
    pub(super) fn select(self, if_true: Vector<S, T>, if_false: Vector<S, T>) -> Vector<S, T> {
        Vector(if_true.0, T::select(if_true.0, self.0, if_true.1, if_false.1))
    }
}

/// An operator between two vectors, or between a vector and one number for all its lanes.
macro_rules! operators {
    ($($trait:ident::$method:ident = $operation:ident),*) => {$(
        impl<S: Simd, T: Lanes> $trait for Vector<S, T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, right: Self) -> Self {
                Self(self.0, T::$operation(self.0, self.1, right.1))
            }
        }

        impl<S: Simd, T: Lanes> $trait<T> for Vector<S, T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, right: T) -> Self {
                self.$method(splat(self.0, right))
            }
        }
    )*};
}

operators!(Add::add = plus, Sub::sub = minus, Mul::mul = times, Div::div = over);

impl<S: Simd, T: Lanes> Neg for Vector<S, T> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0, T::negative(self.0, self.1))
    }
}
