//! Lab 1: the covariance matrix.
//!
//! A table X has m points in its rows, of d features each. All that PCA needs to know about it is
//! the d × d matrix C = ZᵀZ/m, where Z is the table with each column's mean subtracted.

use crate::matrix::Matrix;

/// Z: the table with each column's mean subtracted.
pub fn centered(x: &Matrix) -> Matrix {
    // Solution: subtract from each entry the mean of its column (variance.md)
    let mean = |j| x.column(j).iter().sum::<f64>() / x.rows() as f64;
    let means: Vec<f64> = (0..x.columns()).map(mean).collect();
    Matrix::from_fn(x.rows(), x.columns(), |i, j| x[(i, j)] - means[j])
    // End of solution
}

/// C: the covariance matrix of the table, with the divisor m.
pub fn covariance(x: &Matrix) -> Matrix {
    // Solution: centre the table, then form ZᵀZ/m (variance.md)
    let z = centered(x);
    z.transposed().times(&z).scaled(1.0 / x.rows() as f64)
    // End of solution
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{four_points, same, scrambled, within};

    #[test]
    fn centring_moves_the_mean_to_the_origin() {
        let advice = "Each column has its own mean, taken over the m rows.";
        same(&centered(&four_points(3.0)), &four_points(0.0), advice);
    }

    #[test]
    fn the_four_points_have_the_chapters_covariance() {
        let expected = Matrix::from_rows(&[[8.5, 3.0], [3.0, 4.0]]);
        let advice = "Centre first, fill all d × d entries of ZᵀZ, and divide by m, not by m − 1.";
        same(&covariance(&four_points(3.0)), &expected, advice);
    }

    #[test]
    fn a_large_mean_costs_no_more_digits_than_it_must() {
        // The means of these columns are rounded, so the centred columns do not quite sum to zero.
        let (small, offset) = (scrambled(7, 3), Matrix::from_fn(7, 3, |_, _| 1e9));
        let found = covariance(&small.plus_multiple(1.0, &offset));
        let advice =
            "Centre both factors before you multiply: see cancellation in floating-point.md.";
        within(1e-5, &found.entries(), &covariance(&small).entries(), advice);
    }
}
