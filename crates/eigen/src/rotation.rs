//! Plane rotations, which turn two coordinates and leave the rest alone.

use hotelling_matrix::Real;
use hotelling_matrix::vector::is_safe_square;

/// The rotation (x, y) ↦ (cos·x + sin·y, cos·y − sin·x), named after Givens.
///
/// ```
/// use hotelling_eigen::Rotation;
///
/// let (rotation, length) = Rotation::onto_second_axis(3.0, 4.0);
/// let (x, y) = rotation.apply(3.0, 4.0);
/// assert!(length == 5.0 && f64::hypot(x, y - length) < 1e-14);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rotation<T> {
    /// (cos, sin) times `length`.
    direction: (T, T),
    length: T,
    /// One over the length squared.
    inverse_square: T,
}

impl<T: Real> Rotation<T> {
    /// The rotation that takes (x, y) to (0, r), and that length r.
    #[inline]
    pub fn onto_second_axis(x: T, y: T) -> (Self, T) {
        let square = x * x + y * y;
        if !is_safe_square(square) && x.is_finite() && y.is_finite() {
            return Self::at_an_extreme_scale(x, y);
        }
        let (inverse_square, length) = (T::ONE / square, square.sqrt());
        (Self { direction: (y, -x), length, inverse_square }, length)
    }

    #[cold]
    fn at_an_extreme_scale(x: T, y: T) -> (Self, T) {
        let larger = x.abs().max(y.abs());
        if larger == T::ZERO {
            return (Self::onto_second_axis(T::ZERO, T::ONE).0, T::ZERO);
        }
        let (rotation, length) = Self::onto_second_axis(x / larger, y / larger);
        (rotation, length * larger)
    }

    /// The cosine of its angle.
    pub fn cos(&self) -> T {
        self.direction.0 * self.inverse_square * self.length
    }

    /// The sine of its angle.
    pub fn sin(&self) -> T {
        self.direction.1 * self.inverse_square * self.length
    }

    /// Rotates the point (x, y).
    pub fn apply(&self, x: T, y: T) -> (T, T) {
        let (cos, sin) = (self.cos(), self.sin());
        (cos * x + sin * y, cos * y - sin * x)
    }

    /// Rotates the point (x, 0). The square root is the slowest factor to arrive, so it comes last.
    #[inline]
    pub(crate) fn apply_to_first_axis(&self, x: T) -> (T, T) {
        let (cos, sin) = self.direction;
        let product = |factor: T| factor * self.inverse_square * x * self.length;
        (product(cos), product(-sin))
    }

    /// G·S·Gᵀ for the symmetric S = [a b; b c], as its three entries.
    #[inline]
    pub(crate) fn conjugate(&self, a: T, b: T, c: T) -> (T, T, T) {
        // Multiplied out with cos² + sin² = 1, all three entries share this term, and what the
        // diagonal gains in one place it loses in the other.
        // Cosine and sine come only in pairs here, so there is no need to wait for the square root.
        let (cos, sin) = self.direction;
        let shared = (sin * (c - a) + cos * (b + b)) * self.inverse_square;
        (a + sin * shared, cos * shared - b, c - sin * shared)
    }
}
