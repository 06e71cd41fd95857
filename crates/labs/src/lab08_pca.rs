//! Lab 8: PCA on your own solver.
//!
//! The principal directions are the eigenvectors of the covariance matrix, and its eigenvalues are
//! the variances along them. You have written every part already.

use crate::lab01_covariance::{centered, covariance};
use crate::lab04_tridiagonal::tridiagonalize;
use crate::lab07_implicit_ql::diagonalize;
use crate::matrix::Matrix;

/// The eigenvalues of a symmetric matrix, largest first, and the eigenvector of each in a row.
pub fn symmetric_eigen(a: &Matrix) -> (Vec<f64>, Matrix) {
    // Solution: reduce, iterate and sort (householder.md, implicit-ql.md)
    let (t, mut basis) = tridiagonalize(a);
    let values = diagonalize(t, &mut basis);
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&i, &j| values[j].total_cmp(&values[i]));
    let vectors = Matrix::from_fn(a.rows(), a.rows(), |i, j| basis[(order[i], j)]);
    (order.iter().map(|&i| values[i]).collect(), vectors)
    // End of solution
}

/// The m × k scores of a table: where each point lies along the first k principal directions.
pub fn scores(x: &Matrix, k: usize) -> Matrix {
    // Solution: multiply the centred table by the directions (variance.md)
    let (_, directions) = symmetric_eigen(&covariance(x));
    centered(x).times(&Matrix::from_fn(x.columns(), k, |i, j| directions[(j, i)]))
    // End of solution
}

/// The least mean squared error of a code of k numbers, for each k from 0 to d.
pub fn error_by_code_length(x: &Matrix) -> Vec<f64> {
    // Solution: no point needs to be rebuilt, since the eigenvalues tell (variance.md)
    let (variances, _) = symmetric_eigen(&covariance(x));
    (0..=variances.len()).map(|k| variances[k..].iter().sum()).collect()
    // End of solution
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{
        close, close_up_to_sign, four_points, orthonormal, same, scrambled, symmetric,
    };
    use crate::matrix::dot;

    #[test]
    fn each_row_is_the_eigenvector_of_its_value() {
        let a = symmetric(6);
        let (values, vectors) = symmetric_eigen(&a);
        assert!(
            values.is_sorted_by(|a, b| a >= b),
            "Put the largest first, by value and not by magnitude: {values:?}"
        );
        orthonormal(&vectors, "The eigenvectors are the rows of the rotated basis.");
        let stretched = Matrix::from_fn(6, 6, |i, j| values[i] * vectors[(i, j)]);
        same(&vectors.times(&a), &stretched, "Rotate the basis of lab 4, and sort its rows too.");
    }

    #[test]
    fn equal_eigenvalues_keep_their_own_vectors() {
        let (_, vectors) = symmetric_eigen(&Matrix::identity(3));
        orthonormal(&vectors, "Values can repeat. Sort their indices, and do not look them up.");
    }

    #[test]
    fn the_four_points_have_the_chapters_scores() {
        let (found, far) = (scores(&four_points(3.0), 1).entries(), 20_f64.sqrt());
        let advice = "Centre the table. A score is an inner product, and keeps its sign.";
        close_up_to_sign(&found, &[far, -far, 0.0, 0.0], advice);
    }

    #[test]
    fn column_j_holds_the_scores_along_direction_j() {
        let x = scrambled(7, 4);
        let (_, directions) = symmetric_eigen(&covariance(&x));
        for k in 1..=4 {
            let found = scores(&x, k);
            let advice = "The scores have a row for each point, and k columns.";
            assert_eq!((found.rows(), found.columns()), (7, k), "{advice}");
            for j in 0..k {
                let expected = centered(&x).times_vector(directions.row(j));
                let advice = "Direction j is row j of the eigenvectors, not column j.";
                close_up_to_sign(&found.column(j), &expected, advice);
            }
        }
    }

    #[test]
    fn the_error_is_the_sum_of_the_dropped_eigenvalues() {
        let advice = "The eigenvalues are 10 and 2.5. A code of no numbers drops both.";
        close(&error_by_code_length(&four_points(3.0)), &[12.5, 2.5, 0.0], advice);
    }

    #[test]
    fn the_error_is_the_variance_that_the_scores_leave() {
        let x = scrambled(7, 4);
        let variance = |a: Matrix| dot(&a.entries(), &a.entries()) / 7.0;
        let kept = |k| if k == 0 { 0.0 } else { variance(scores(&x, k)) };
        let expected = [0, 1, 2, 3, 4].map(|k| variance(centered(&x)) - kept(k));
        let advice = "If the scores pass their tests, add up all the eigenvalues from index k on.";
        close(&error_by_code_length(&x), &expected, advice);
    }
}
