//! Lab 2: power iteration.
//!
//! Multiplying by a symmetric A stretches a vector most along the eigenvector whose eigenvalue is
//! largest in magnitude. Multiply often enough, and nothing else is left.

use crate::matrix::{Matrix, dot, normalized};

/// xᵀAx / xᵀx: the best guess at an eigenvalue that x can give.
pub fn rayleigh_quotient(a: &Matrix, x: &[f64]) -> f64 {
    // Solution: two inner products and one product with A (power-iteration.md)
    dot(x, &a.times_vector(x)) / dot(x, x)
    // End of solution
}

/// Multiplies `start` by A, `steps` times. Returns the Rayleigh quotient of the result, and the
/// result scaled to length one.
pub fn power_iteration(a: &Matrix, start: &[f64], steps: usize) -> (f64, Vec<f64>) {
    // Solution: multiply and normalise in a loop (power-iteration.md)
    let mut x = normalized(start);
    for _ in 0..steps {
        x = normalized(&a.times_vector(&x));
    }
    (rayleigh_quotient(a, &x), x)
    // End of solution
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::close;

    /// Its eigenvalues are 3 along (1, 1), and 1 along (1, −1).
    fn example() -> Matrix {
        Matrix::from_rows(&[[2.0, 1.0], [1.0, 2.0]])
    }

    #[test]
    fn the_quotient_does_not_depend_on_the_length() {
        let found = [[2.0, 1.0], [20.0, 10.0]].map(|x| rayleigh_quotient(&example(), &x));
        close(&found, &[2.8, 2.8], "Divide by xᵀx, the squared length.");
    }

    #[test]
    fn three_steps_give_the_chapters_vector() {
        let (_, x) = power_iteration(&example(), &[1.0, 0.0], 3);
        close(&x, &normalized(&[14.0, 13.0]), "Take exactly `steps` products, and normalise.");
    }

    #[test]
    fn the_value_is_the_quotient_of_the_last_vector() {
        let (value, _) = power_iteration(&example(), &[1.0, 0.0], 3);
        let advice = "Take the Rayleigh quotient of the vector that you return. It has twice as \
                      many correct digits as a ratio of two entries.";
        close(&[value], &[1094.0 / 365.0], advice);
    }

    #[test]
    fn no_steps_give_the_start_with_length_one() {
        let (_, x) = power_iteration(&example(), &[3.0, -4.0], 0);
        close(&x, &[0.6, -0.8], "Begin at `start`, which may have any length.");
    }

    #[test]
    fn a_large_negative_eigenvalue_keeps_its_sign_and_does_not_overflow() {
        let (value, _) = power_iteration(&example().scaled(-100.0), &[1.0, 0.0], 500);
        close(&[value], &[-300.0], "Normalise at every step. A length has no sign.");
    }
}
