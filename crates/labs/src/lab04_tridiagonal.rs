//! Lab 4: Householder's reduction to tridiagonal form.
//!
//! H·A·H has the eigenvalues of A. Choose H to clear the last row, left of the entry beside the
//! diagonal, and repeat on the block above.

use crate::lab03_reflector::Reflector;
use crate::matrix::{Matrix, Tridiagonal, add_multiple, dot};

/// Replaces the leading block B of the symmetric `a` by H·B·H, in O(n²) operations. The block has
/// as many rows as v has entries, and the rest of `a` stays as it is.
pub fn reflect_both_sides(a: &mut Matrix, mirror: &Reflector) {
    // Solution: H·B·H = B − v·wᵀ − w·vᵀ (householder.md)
    let (v, tau, order) = (&mirror.v, mirror.tau, mirror.v.len());
    let mut w: Vec<f64> = (0..order).map(|i| tau * dot(&a.row(i)[..order], v)).collect();
    let along_v = tau / 2.0 * dot(&w, v);
    add_multiple(&mut w, -along_v, v);
    for i in 0..order {
        for j in 0..order {
            a[(i, j)] -= v[i] * w[j] + w[i] * v[j];
        }
    }
    // End of solution
}

/// A tridiagonal T = QᵀAQ, and the orthogonal Qᵀ. Its rows are the basis in which A looks like T,
/// and it is the product of the mirrors, with the last one on the left. It takes O(n³) operations.
pub fn tridiagonalize(a: &Matrix) -> (Tridiagonal, Matrix) {
    // Solution: one reflector for each row, from the last up (householder.md)
    let order = a.rows();
    let (mut a, mut basis) = (a.clone(), Matrix::identity(order));
    for row in (2..order).rev() {
        let (mirror, beta) = Reflector::onto_last_axis(&a.row(row)[..row]);
        reflect_both_sides(&mut a, &mirror);
        // The rest of this row is now zero, and is never read again.
        a[(row, row - 1)] = beta;
        for j in 0..order {
            for (i, entry) in mirror.apply(&basis.column(j)[..row]).into_iter().enumerate() {
                basis[(i, j)] = entry;
            }
        }
    }
    let diagonal = (0..order).map(|i| a[(i, i)]).collect();
    let off_diagonal = (1..order).map(|i| a[(i, i - 1)]).collect();
    (Tridiagonal { diagonal, off_diagonal }, basis)
    // End of solution
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::at_most;
    use crate::check::{close, magnitudes, orthonormal, same, symmetric};

    fn example() -> Matrix {
        Matrix::from_rows(&[[25.0, 0.0, 3.0], [0.0, 50.0, 4.0], [3.0, 4.0, 10.0]])
    }

    #[test]
    fn one_mirror_changes_the_leading_block_alone() {
        let mut a = example();
        reflect_both_sides(&mut a, &Reflector { v: vec![1.0 / 3.0, 1.0], tau: 1.8 });
        let expected = Matrix::from_rows(&[[34.0, 12.0, 3.0], [12.0, 41.0, 4.0], [3.0, 4.0, 10.0]]);
        same(
            &a,
            &expected,
            "Here p = (15, 90) and w = (−13.5, 4.5). Update both triangles of B, and no more.",
        );
    }

    #[test]
    fn the_example_has_the_chapters_tridiagonal_form() {
        let (t, _) = tridiagonalize(&example());
        close(
            &t.diagonal,
            &[34.0, 41.0, 10.0],
            "Clear the last row first. The reduction ends with row 2.",
        );
        close(&magnitudes(&t.off_diagonal), &[12.0, 5.0], "The cleared row keeps only its β.");
    }

    #[test]
    fn the_basis_leads_from_any_matrix_to_its_tridiagonal_form() {
        let negative = symmetric(5).scaled(-1.0);
        for a in [symmetric(1), symmetric(2), symmetric(5), negative, Matrix::identity(4)] {
            let (t, basis) = tridiagonalize(&a);
            orthonormal(&basis, "Start from the identity, and change it only by mirrors.");
            let (turned, t) = (basis.times(&a).times(&basis.transposed()), t.to_matrix());
            let advice = "At every step Qᵀ becomes H·Qᵀ: reflect its columns, not its rows.";
            close(&magnitudes(&turned.entries()), &magnitudes(&t.entries()), advice);
            same(&turned, &t, "Only signs differ. Store β with the sign that the mirror gave it.");
        }
    }

    #[test]
    fn one_mirror_takes_work_in_proportion_to_the_entries() {
        let (mut a, mirror) = (symmetric(100), Reflector { v: vec![1.0; 100], tau: 0.02 });
        let advice = "A product of two matrices costs n³. Find w, and subtract v·wᵀ + w·vᵀ.";
        at_most(30 * 100 * 100, advice, || reflect_both_sides(&mut a, &mirror));
    }

    #[test]
    fn no_step_multiplies_two_matrices() {
        let advice = "Never form H. Use `reflect_both_sides` for A, and `apply` for the basis.";
        at_most(25 * 60 * 60 * 60, advice, || tridiagonalize(&symmetric(60)));
    }
}
