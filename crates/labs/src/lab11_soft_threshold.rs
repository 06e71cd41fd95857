//! Lab 11: soft thresholding, and a sparse component.
//!
//! A penalty on the sum of magnitudes moves every number towards zero by the same amount, and
//! leaves the small ones exactly there. Put that inside power iteration, and loadings vanish.

use crate::matrix::{Matrix, norm, normalized};

/// The s that minimises t·|s| + (s − a)²/2.
pub fn soft_threshold(a: f64, t: f64) -> f64 {
    // Solution: treat s > 0, s < 0 and s = 0 in turn (sparse.md)
    (a.abs() - t).max(0.0).copysign(a)
    // End of solution
}

/// A sparse direction of length one for the covariance matrix `c`, or `None` if the threshold
/// leaves no loading.
///
/// From α = `start`, which has length one, it repeats `steps` times: β becomes C·α with each entry
/// soft-thresholded by `t`, and α becomes C·β scaled to length one. The direction is that of β.
pub fn sparse_direction(c: &Matrix, start: &[f64], t: f64, steps: usize) -> Option<Vec<f64>> {
    // Solution: take turns between β and α (sparse.md)
    let (mut alpha, mut beta) = (start.to_vec(), start.to_vec());
    for _ in 0..steps {
        beta = c.times_vector(&alpha).into_iter().map(|a| soft_threshold(a, t)).collect();
        if norm(&beta) == 0.0 {
            return None;
        }
        alpha = normalized(&c.times_vector(&beta));
    }
    Some(normalized(&beta))
    // End of solution
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{close, close_up_to_sign, within};

    fn example() -> Matrix {
        Matrix::from_rows(&[[4.0, 3.0, 1.0], [3.0, 4.0, 1.0], [1.0, 1.0, 2.0]])
    }

    fn direction(t: f64) -> Option<Vec<f64>> {
        sparse_direction(&example(), &[1.0, 0.0, 0.0], t, 50)
    }

    #[test]
    fn numbers_move_towards_zero_and_stop_there() {
        let found = [5.0, 1.5, -1.5, -5.0].map(|a| soft_threshold(a, 2.0));
        close(&found, &[3.0, 0.0, 0.0, -3.0], "Large numbers move too, by t, and keep their sign.");
    }

    #[test]
    fn each_step_thresholds_one_product_and_normalises_the_other() {
        let after =
            |steps| sparse_direction(&example(), &[0.0, -1.0, 0.0], 0.5, steps).unwrap_or_default();
        let advice = "From `start`, the first β is C·α thresholded as it is, before any scaling.";
        close_up_to_sign(&after(1), &normalized(&[2.5, 3.5, 0.5]), advice);
        // C·β is then ±(21, 22, 7), and C times that is ±(157, 158, 57).
        let beta = [157.0, 158.0, 57.0].map(|entry| entry / norm(&[21.0, 22.0, 7.0]) - 0.5);
        close_up_to_sign(&after(2), &normalized(&beta), "The next α is C·β, scaled to length one.");
    }

    #[test]
    fn without_a_threshold_it_is_pca() {
        let found = direction(0.0).unwrap_or_default();
        within(5e-4, &found, &[0.684, 0.684, 0.255], "With t = 0 this is power iteration.");
    }

    #[test]
    fn a_threshold_removes_the_weak_feature_and_then_all() {
        let found = direction(2.0).unwrap_or_default();
        close(&found, &normalized(&[1.0, 1.0, 0.0]), "Return β scaled to length one, not α.");
        assert_eq!(direction(9.0), None, "A β of zeros has no direction.");
    }
}
