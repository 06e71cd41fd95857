//! Householder reflectors: the mirrors that turn a vector onto an axis.
//!
//! H = I − τ v vᵀ with τ = 2 / vᵀv reflects space in the plane at right angles to v. It is
//! symmetric and orthogonal, and applying it costs one inner product and one vector update.
//! To send x to β·eₐ, where |β| = ‖x‖, put the mirror halfway between them: v ∥ x − β·eₐ.

use alloc::vec::Vec;

use crate::block::BlockMut;
use crate::kernels::Isa;
use crate::vector::{add_multiple, dot, is_safe_square, largest_magnitude, scale};
use crate::{Real, power_of_two_below};

/// The reflector H = I − τ v vᵀ that turns one vector onto an axis.
///
/// ```
/// use hotelling_matrix::reflector::Reflector;
///
/// let mut x = [3.0, 4.0];
/// let mirror = Reflector::onto_axis(&x, 1);
/// mirror.apply(&mut x);
/// assert_eq!(mirror.image(), -5.0);
/// assert!(f64::hypot(x[0], x[1] + 5.0) < 1e-14);
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Reflector<T> {
    vector: Vec<T>,
    tau: T,
    image: T,
}

impl<T: Real> Reflector<T> {
    /// The reflector that leaves of `x` only entry `axis`. It takes O(n) operations.
    ///
    /// # Panics
    /// If `x` has no such entry.
    pub fn onto_axis(x: &[T], axis: usize) -> Self {
        let mut vector = x.to_vec();
        let (tau, image) = reflector_in_place(&mut vector, axis);
        Self { vector, tau, image }
    }

    /// v, scaled so that its entry on the axis is one.
    pub fn vector(&self) -> &[T] {
        &self.vector
    }

    /// τ, which is zero if the vector lay on the axis already.
    pub fn tau(&self) -> T {
        self.tau
    }

    /// β, the one entry that is left of the vector.
    pub fn image(&self) -> T {
        self.image
    }

    /// y ← H·y.
    ///
    /// # Panics
    /// If `y` and v differ in length.
    pub fn apply(&self, y: &mut [T]) {
        assert_eq!(y.len(), self.vector.len(), "the vectors differ in length");
        add_multiple(y, -self.tau * dot(&self.vector, y), &self.vector);
    }
}

/// Overwrites x with the v of its reflector onto `axis`, and returns τ and β.
pub fn reflector_in_place<T: Real>(x: &mut [T], axis: usize) -> (T, T) {
    let mut along = core::mem::take(&mut x[axis]);
    let (mut across_squared, mut unit) = (dot(x, x), T::ONE);
    if !is_safe_square(across_squared) || !is_safe_square(across_squared + along * along) {
        unit = power_of_two_below(largest_magnitude(x).max(along.abs()));
        scale(x, T::ONE / unit);
        (along, across_squared) = (along / unit, dot(x, x));
    }
    if across_squared == T::ZERO {
        x[axis] = T::ONE;
        return (T::ZERO, along * unit);
    }
    // Of the two images ±‖x‖, the one farther from x makes x − β·eₐ free of cancellation.
    let image = -(along * along + across_squared).sqrt().copysign(along);
    scale(x, T::ONE / (along - image));
    x[axis] = T::ONE;
    ((image - along) / image, image * unit)
}

/// Reflects each row x of a block: x ← x − τ (xᵀv) v.
pub fn reflect_rows<T: Real>(rows: BlockMut<'_, T>, vector: &[T], tau: T) {
    if tau != T::ZERO {
        T::reflect_rows(Isa::best(), rows, vector, tau);
    }
}
