//! Lab 13: the singular value decomposition. It needs no other lab, and suits the first week.
//!
//! A = U·Σ·Vᵀ is a sum of layers σ·u·vᵀ. The right vectors v are the eigenvectors of AᵀA, and here
//! you are given them. Their images A·v = σ·u tell all the rest.

use crate::matrix::{Matrix, norm, normalized};

/// A singular value under this share of the largest counts as zero.
pub const NEGLIGIBLE: f64 = 1e-6;

/// The layers of an m × n matrix whose singular values are not zero. Their number is its rank.
#[derive(Debug, Clone)]
pub struct Svd {
    /// The σ, largest first.
    pub values: Vec<f64>,
    /// Uᵀ: the u of each σ as a row, of m entries.
    pub left: Matrix,
    /// Vᵀ: the v of each σ as a row, of n entries.
    pub right: Matrix,
}

impl Svd {
    /// The SVD of `a`, from the orthonormal eigenvectors of AᵀA, as rows in any order.
    pub fn from_right_vectors(a: &Matrix, vectors: &Matrix) -> Self {
        // Solution: split each image A·v into its length and its direction (svd.md)
        let length = |v: &[f64]| norm(&a.times_vector(v));
        let mut right: Vec<&[f64]> = (0..vectors.rows()).map(|j| vectors.row(j)).collect();
        right.sort_by(|v, w| length(w).total_cmp(&length(v)));
        let floor = NEGLIGIBLE * length(right[0]);
        right.retain(|v| length(v) > floor);
        let left: Vec<Vec<f64>> = right.iter().map(|v| normalized(&a.times_vector(v))).collect();
        let values = right.iter().map(|v| length(v)).collect();
        Self { values, left: Matrix::from_rows(&left), right: Matrix::from_rows(&right) }
        // End of solution
    }

    /// Aₖ: the best m × n matrix of rank at most k, for any k from 0 to the rank.
    pub fn truncated(&self, k: usize) -> Matrix {
        // Solution: add up the first k layers (svd.md)
        let layer = |l, i, j| self.values[l] * self.left[(l, i)] * self.right[(l, j)];
        let entry = |i, j| (0..k).map(|l| layer(l, i, j)).sum();
        Matrix::from_fn(self.left.columns(), self.right.columns(), entry)
        // End of solution
    }

    /// The 2-norm and the Frobenius norm of A − Aₖ, for any k from 0 to the rank.
    pub fn errors(&self, k: usize) -> (f64, f64) {
        // Solution: no matrix is needed, since the singular values tell (svd.md)
        let dropped = &self.values[k..];
        (dropped.first().copied().unwrap_or(0.0), norm(dropped))
        // End of solution
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{close, close_up_to_sign, over, same};

    /// The SVD of a 4 × 3 matrix.
    fn example(values: [f64; 3]) -> Svd {
        let left = [[1.0, 1.0, 1.0, 1.0], [1.0, -1.0, 1.0, -1.0], [-1.0, -1.0, 1.0, 1.0]];
        let right = [[3.0, -6.0, 2.0], [6.0, 2.0, -3.0], [2.0, 3.0, 6.0]];
        let (left, right) = (Matrix::from_rows(&left), Matrix::from_rows(&right));
        Svd { values: values.to_vec(), left: left.scaled(0.5), right: right.scaled(1.0 / 7.0) }
    }

    /// U·Σ·Vᵀ.
    fn product(svd: &Svd) -> Matrix {
        let rank = svd.values.len();
        let sigma = Matrix::from_fn(rank, rank, |i, j| if i == j { svd.values[i] } else { 0.0 });
        svd.left.transposed().times(&sigma).times(&svd.right)
    }

    fn decomposed(svd: &Svd) -> Svd {
        Svd::from_right_vectors(&product(svd), &svd.right)
    }

    #[test]
    fn the_example_has_the_chapters_ellipse() {
        let a = Matrix::from_rows(&[[2.0, 3.0], [0.0, 2.0]]);
        let vectors = Matrix::from_rows(&[normalized(&[1.0, 2.0]), normalized(&[2.0, -1.0])]);
        let svd = Svd::from_right_vectors(&a, &vectors);
        close(&svd.values, &[4.0, 1.0], "σ is the length of A·v, and not its square.");
        close_up_to_sign(
            svd.left.row(0),
            &normalized(&[2.0, 1.0]),
            "u is A·v, scaled to length one.",
        );
    }

    #[test]
    fn the_layers_are_sorted_and_multiply_back_to_the_matrix() {
        let given = example([3.0, 12.0, 4.0]);
        let svd = decomposed(&given);
        close(&svd.values, &[12.0, 4.0, 3.0], "Each v is a row. Put the largest σ first.");
        assert_eq!((svd.left.rows(), svd.left.columns()), (3, 4), "Each u is a row of `left`.");
        let advice =
            "Sort both kinds of vectors with their values, and keep the signs of A·v = σ·u.";
        same(&product(&svd), &product(&given), advice);
    }

    #[test]
    fn a_layer_of_nothing_is_left_out_at_any_scale() {
        for (scale, advice) in [
            (1.0, "One image is hardly more than rounding. Use `NEGLIGIBLE`."),
            (1e-30, "Compare each σ with the largest, not with a fixed number."),
        ] {
            let svd = decomposed(&example([1e-12 * scale, 2.0 * scale, scale]));
            close(&over(scale, &svd.values), &[2.0, 1.0], advice);
            assert_eq!((svd.left.rows(), svd.right.rows()), (2, 2), "Leave out its u and v too.");
        }
    }

    #[test]
    fn truncating_keeps_the_first_layers() {
        let svd = example([12.0, 4.0, 3.0]);
        for k in 0..=3 {
            let kept = example([0, 1, 2].map(|l| if l < k { svd.values[l] } else { 0.0 }));
            let advice = "Entry (i, j) is the sum of σ·u[i]·v[j] over the first k layers.";
            same(&svd.truncated(k), &product(&kept), advice);
        }
    }

    #[test]
    fn the_errors_are_those_of_eckart_and_young() {
        let errors = [0, 1, 2, 3].map(|k| example([12.0, 4.0, 3.0]).errors(k));
        let advice = "The 2-norm is the first σ that is dropped, or 0 if none is.";
        close(&errors.map(|pair| pair.0), &[12.0, 4.0, 3.0, 0.0], advice);
        let advice = "The Frobenius norm is the root of the sum of the dropped squares.";
        close(&errors.map(|pair| pair.1), &[13.0, 5.0, 3.0, 0.0], advice);
    }
}
