//! Lab 7: the implicit sweep, and the whole QL iteration.
//!
//! The step of lab 6 can be taken in O(n) operations, on the two diagonals alone. Apply its first
//! rotation to T from both sides. That makes one entry too many, the bulge, and each further
//! rotation moves the bulge one row up until it falls off the top.

use crate::budget::spend;
use crate::lab05_rotation::Rotation;
use crate::lab06_explicit_ql::wilkinson_shift;
use crate::matrix::{Matrix, Tridiagonal};

/// An eigenvalue needs about two sweeps. After this many, something is wrong.
pub const MAX_SWEEPS: usize = 30;

/// G·S·Gᵀ for the symmetric S = [a b; b c], as its three entries.
pub fn conjugate(rotation: Rotation, a: f64, b: f64, c: f64) -> (f64, f64, f64) {
    let ((p, r), (q, s)) = (rotation.apply(a, b), rotation.apply(b, c));
    let ((a, b), (_, c)) = (rotation.apply(p, q), rotation.apply(r, s));
    (a, b, c)
}

/// Whether the entry that joins rows i and i + 1 is lost in the rounding of its neighbours.
pub fn is_negligible(t: &Tridiagonal, i: usize) -> bool {
    spend(3);
    t.off_diagonal[i].abs() <= f64::EPSILON * (t.diagonal[i].abs() + t.diagonal[i + 1].abs())
}

/// One QL step on the block with the diagonal `d` and the off-diagonal `e`, of two rows or more.
///
/// Calls `rotate(i, G)` for each rotation G of rows i and i + 1, in order.
pub fn sweep(d: &mut [f64], e: &mut [f64], shift: f64, mut rotate: impl FnMut(usize, Rotation)) {
    // Solution: make the bulge at the bottom, and chase it to the top (implicit-ql.md)
    let last = e.len();
    let (mut rotation, _) = Rotation::onto_second_axis(e[last - 1], d[last] - shift);
    for i in (0..last).rev() {
        (d[i], e[i], d[i + 1]) = conjugate(rotation, d[i], e[i], d[i + 1]);
        rotate(i, rotation);
        if i > 0 {
            let bulge;
            (e[i - 1], bulge) = rotation.apply(e[i - 1], 0.0);
            (rotation, e[i]) = Rotation::onto_second_axis(bulge, e[i]);
        }
    }
    // End of solution
}

/// The eigenvalues of `t`, in any order. Every rotation is also applied to the rows of `basis`, so
/// that the identity ends with the eigenvector of each value in its row.
///
/// # Panics
/// If one eigenvalue takes more than [`MAX_SWEEPS`].
pub fn diagonalize(mut t: Tridiagonal, basis: &mut Matrix) -> Vec<f64> {
    // Solution: sweep with Wilkinson's shift until the top row comes loose (implicit-ql.md)
    let last = t.off_diagonal.len();
    for top in 0..last {
        for sweeps in 0.. {
            let bottom = (top..last).find(|&i| is_negligible(&t, i)).unwrap_or(last);
            if bottom == top {
                break;
            }
            assert!(sweeps < MAX_SWEEPS, "row {top} does not come loose");
            let (d, e) = (&mut t.diagonal[top..=bottom], &mut t.off_diagonal[top..bottom]);
            let shift = wilkinson_shift(d[0], e[0], d[1]);
            sweep(d, e, shift, |i, rotation| rotation.rotate_rows(basis, top + i));
        }
    }
    t.diagonal
    // End of solution
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;
    use crate::budget::{at_most, ends_within};
    use crate::check::{close, magnitudes, orthonormal, over, same, scrambled};
    use crate::lab06_explicit_ql::ql_step;

    fn example() -> Tridiagonal {
        Tridiagonal { diagonal: vec![5.0, 2.0, 7.0, 1.0], off_diagonal: vec![2.0, 3.0, -1.0] }
    }

    /// Far more work than any of these small matrices needs.
    const PLENTY: usize = 200_000;

    /// The eigenvalues in rising order.
    #[track_caller]
    fn eigenvalues(t: Tridiagonal, advice: &str) -> Vec<f64> {
        let mut basis = Matrix::identity(t.diagonal.len());
        let mut values = at_most(PLENTY, advice, || diagonalize(t, &mut basis));
        values.sort_by(f64::total_cmp);
        values
    }

    #[test]
    fn a_sweep_is_the_explicit_step_but_for_signs() {
        let (mut t, mut basis) = (example(), Matrix::identity(4));
        sweep(&mut t.diagonal, &mut t.off_diagonal, 6.0, |i, g| g.rotate_rows(&mut basis, i));
        let explicit = ql_step(&example().to_matrix(), 6.0);
        let advice = "Only the first rotation uses the shift. Each later one clears the bulge.";
        close(&magnitudes(&t.to_matrix().entries()), &magnitudes(&explicit.entries()), advice);
        let turned = basis.times(&example().to_matrix()).times(&basis.transposed());
        same(&turned, &t.to_matrix(), "Tell `rotate` each rotation, when you apply it.");
    }

    #[test]
    fn a_huge_shift_leaves_the_diagonal_its_digits() {
        // Every rotation of this step is within 10⁻¹⁷ of the identity or of its negative.
        let mut t = example();
        sweep(&mut t.diagonal, &mut t.off_diagonal, 1e18, |_, _| {});
        let advice = "Subtracting σ from the diagonal and adding it back is the explicit step. \
                      Use σ only to find the first rotation.";
        close(&t.diagonal, &example().diagonal, advice);
    }

    #[test]
    fn a_sweep_takes_work_in_proportion_to_the_order() {
        let (mut d, mut e) = ([2.0; 400], [-1.0; 399]);
        let advice = "Do not write the matrix out. Work on d and e, and one number for the bulge.";
        at_most(200 * 400, advice, || sweep(&mut d, &mut e, 0.5, |_, _| {}));
    }

    #[test]
    fn second_differences_have_their_known_eigenvalues_at_any_scale() {
        let expected: Vec<f64> =
            (1..=9).map(|j| 2.0 - 2.0 * (PI * f64::from(j) / 10.0).cos()).collect();
        for (scale, advice) in [
            (1.0, "Take a new shift for each sweep, from the top of the block that is left."),
            (1e-30, "An entry is small only beside its neighbours: use `is_negligible`."),
        ] {
            let t = Tridiagonal { diagonal: vec![2.0 * scale; 9], off_diagonal: vec![-scale; 8] };
            close(&over(scale, &eigenvalues(t, advice)), &expected, advice);
        }
    }

    #[test]
    fn two_eigenvalues_of_one_magnitude_come_apart() {
        let t = Tridiagonal { diagonal: vec![0.0; 2], off_diagonal: vec![1.0] };
        let advice = "A shift of 0 or of d[0] stalls between −1 and 1. Use `wilkinson_shift`.";
        close(&eigenvalues(t, advice), &[-1.0, 1.0], advice);
    }

    #[test]
    fn a_matrix_that_cannot_converge_is_given_up() {
        let t = Tridiagonal { off_diagonal: vec![2.0, f64::NAN, -1.0], ..example() };
        let has_ended = ends_within(PLENTY, || diagonalize(t, &mut Matrix::identity(4)));
        assert!(has_ended, "A NaN never becomes negligible. Panic after `MAX_SWEEPS` sweeps.");
    }

    #[test]
    fn the_rows_are_eigenvectors_even_if_the_matrix_splits() {
        let split = Tridiagonal { off_diagonal: vec![2.0, 0.0, -1.0], ..example() };
        for (t, advice) in [
            (example(), "Sweep each block with Wilkinson's shift until its top row comes loose."),
            (split, "The bulge cannot cross a zero. End the block at the first negligible entry."),
        ] {
            let mut basis = Matrix::identity(4);
            let diagonal = at_most(PLENTY, advice, || diagonalize(t.clone(), &mut basis));
            orthonormal(&basis, "Change the basis only by rotations of its rows.");
            let turned = basis.times(&t.to_matrix()).times(&basis.transposed());
            let expected = Tridiagonal { diagonal, off_diagonal: vec![0.0; 3] }.to_matrix();
            let advice = "Row i of a block is row top + i of the basis. Sweep until `is_negligible`, \
                          and keep each value in the place of its row.";
            same(&turned, &expected, advice);
        }
    }

    #[test]
    fn the_rotations_go_on_from_the_basis_that_is_given() {
        let start = scrambled(4, 4);
        let (mut vectors, mut basis) = (Matrix::identity(4), start.clone());
        for rows in [&mut vectors, &mut basis] {
            at_most(PLENTY, "Make the other tests pass first.", || diagonalize(example(), rows));
        }
        same(
            &basis,
            &vectors.times(&start),
            "Rotate the rows of `basis`, and do not replace them.",
        );
    }
}
