//! The guess at an eigenvalue that makes QL converge quickly.
//!
//! A QL sweep on T − σI multiplies the top off-diagonal entry by about (λ₁ − σ)/(λ₂ − σ), where
//! λ₁ is the eigenvalue nearest to σ and λ₂ the next. The better the guess, the smaller the
//! entry, and the smaller the entry, the better the next guess: convergence is usually cubic.

use hotelling_matrix::Real;

use crate::Tridiagonal;

/// How each QL sweep guesses an eigenvalue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Shift {
    /// [`wilkinson_shift`], which always converges.
    #[default]
    Wilkinson,
    /// No guess. Convergence is linear at best, which shows what the shift is for.
    Zero,
}

impl Shift {
    /// σ for the block of T that starts at row `top`.
    pub(crate) fn guess<T: Real>(self, t: &Tridiagonal<T>, top: usize) -> T {
        match self {
            Self::Wilkinson => {
                wilkinson_shift(t.diagonal[top], t.off_diagonal[top], t.diagonal[top + 1])
            }
            Self::Zero => T::ZERO,
        }
    }
}

/// The eigenvalue of [a b; b c] that is nearer to a (Wilkinson 1968).
///
/// ```
/// assert_eq!(hotelling_eigen::wilkinson_shift(5.0, 2.0, 2.0), 6.0);
/// ```
#[inline]
pub fn wilkinson_shift<T: Real>(a: T, b: T, c: T) -> T {
    if b == T::ZERO {
        return a;
    }
    // With g = (c − a)/2b, the eigenvalues are a + b·(g ± √(g² + 1)). The smaller bracket is a
    // difference of near equals, so it is found as −1 over the larger one.
    let half = T::from_f64(0.5);
    let g = (half * c - half * a) / b;
    a - b / (g + (g * g + T::ONE).sqrt().copysign(g))
}
