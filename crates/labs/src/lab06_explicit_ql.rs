//! Lab 6: one QL step, written as it is defined.
//!
//! Factor T − σI = Q·L, with Q orthogonal and L lower triangular, and form L·Q + σI. That is QᵀTQ,
//! so it has the eigenvalues of T, and for a good shift σ its first off-diagonal entry is small.

use crate::lab05_rotation::Rotation;
use crate::matrix::Matrix;

/// Wilkinson's shift: the eigenvalue of [a b; b c] that is nearer to a.
pub fn wilkinson_shift(a: f64, b: f64, c: f64) -> f64 {
    // Solution: solve the quadratic equation, and pick the right root (implicit-ql.md)
    if b == 0.0 {
        return a;
    }
    let half_gap = (c - a) / 2.0;
    // This form of a + h − sign(h)·√(h² + b²) has no cancellation.
    a - b * (b / (half_gap + half_gap.hypot(b).copysign(half_gap)))
    // End of solution
}

/// L·Q + σI, for a symmetric tridiagonal `t` that is written out in full.
pub fn ql_step(t: &Matrix, shift: f64) -> Matrix {
    // Solution: rotate the rows until they form L, then the columns alike (implicit-ql.md)
    let identity = Matrix::identity(t.rows());
    let mut l = t.plus_multiple(-shift, &identity);
    let mut rotations = Vec::new();
    for i in (0..t.rows() - 1).rev() {
        let (rotation, _) = Rotation::onto_second_axis(l[(i, i + 1)], l[(i + 1, i + 1)]);
        rotation.rotate_rows(&mut l, i);
        rotations.push((i, rotation));
    }
    for (j, rotation) in rotations {
        rotation.rotate_columns(&mut l, j);
    }
    l.plus_multiple(shift, &identity)
    // End of solution
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{close, magnitudes, within};
    use crate::matrix::Tridiagonal;

    fn example() -> Matrix {
        Matrix::from_rows(&[[5.0, 2.0, 0.0], [2.0, 2.0, 3.0], [0.0, 3.0, 10.0]])
    }

    #[test]
    fn the_shift_is_the_nearer_eigenvalue() {
        let found = [wilkinson_shift(5.0, 2.0, 2.0), wilkinson_shift(2.0, 2.0, 5.0)];
        close(&found, &[6.0, 1.0], "The eigenvalues are 6 and 1. Take the one nearer to a.");
        let ties = [wilkinson_shift(0.0, 1.0, 0.0).abs(), wilkinson_shift(3.0, 0.0, 3.0)];
        close(
            &ties,
            &[1.0, 3.0],
            "If a = c, either eigenvalue will do, but do not divide by zero.",
        );
    }

    #[test]
    fn the_shift_follows_the_sign_and_the_scale_of_the_matrix() {
        for scale in [-1.0, 1e-30] {
            let shift = wilkinson_shift(5.0 * scale, 2.0 * scale, 2.0 * scale);
            let advice =
                "Entries may be negative or tiny. Compare b with zero, and with nothing else.";
            close(&[shift / scale], &[6.0], advice);
        }
    }

    #[test]
    fn one_step_gives_the_chapters_matrix() {
        let found = magnitudes(&ql_step(&example(), 6.0).entries());
        let expected = [5.690, 0.124, 0.0, 0.124, 1.310, 3.231, 0.0, 3.231, 10.0];
        within(
            5e-4,
            &found,
            &expected,
            "Finish L from the bottom up, rotate its columns in the same order, and add σ back.",
        );
    }

    #[test]
    fn a_step_takes_any_shift_and_any_order() {
        let (diagonal, off_diagonal) = (vec![5.0, -2.0, 7.0, 1.0], vec![2.0, 3.0, -1.0]);
        let next = ql_step(&Tridiagonal { diagonal, off_diagonal }.to_matrix(), -1.0);
        // Computed with LAPACK's QR, through numpy.
        let expected = [2.925311, -0.758645, 5.833333, 3.0];
        let advice = "Use the shift that you are given, and clear every entry above the diagonal.";
        within(1e-6, &[0, 1, 2, 3].map(|i| next[(i, i)]), &expected, advice);
    }

    #[test]
    fn the_result_is_tridiagonal_even_if_a_cosine_is_zero() {
        let next = ql_step(&example(), 10.0);
        close(&[next[(0, 2)], next[(2, 0)]], &[0.0; 2], "Finish L before you touch a column.");
    }

    #[test]
    fn three_steps_find_an_eigenvalue() {
        let mut t = ql_step(&example(), 6.0);
        for _ in 0..2 {
            t = ql_step(&t, wilkinson_shift(t[(0, 0)], t[(0, 1)], t[(1, 1)]));
        }
        let advice = "The entry (0, 1) should shrink from 2 to 0.12, 0.000029 and nearly nothing.";
        within(1e-9, &[t[(0, 0)], t[(0, 1)]], &[5.691_919_741, 0.0], advice);
    }
}
