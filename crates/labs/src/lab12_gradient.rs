//! Lab 12: the gradient of a linear autoencoder.
//!
//! The encoder W and the decoder R are both k × d. A centred table Z has the codes Y = Z·Wᵀ and the
//! errors E = Y·R − Z. Walking downhill on their mean square finds PCA's subspace.

use crate::matrix::{Matrix, dot};

/// ‖E‖²/m: the sum of the squares of all errors, over the number of rows.
pub fn loss(z: &Matrix, w: &Matrix, r: &Matrix) -> f64 {
    // Solution: encode, decode and compare (autoencoders.md)
    let errors = z.times(&w.transposed()).times(r).plus_multiple(-1.0, z).entries();
    dot(&errors, &errors) / z.rows() as f64
    // End of solution
}

/// The derivatives of the loss by each entry of W, and by each entry of R.
pub fn gradient(z: &Matrix, w: &Matrix, r: &Matrix) -> (Matrix, Matrix) {
    // Solution: find what multiplies a small change of each matrix (autoencoders.md)
    let codes = z.times(&w.transposed());
    let errors = codes.times(r).plus_multiple(-1.0, z).scaled(2.0 / z.rows() as f64);
    (r.times(&errors.transposed()).times(z), codes.transposed().times(&errors))
    // End of solution
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::{close, four_points, same, scrambled, within};

    #[test]
    fn the_example_starts_at_the_chapters_loss() {
        let z = Matrix::from_rows(&[[2.0, 0.0], [-2.0, 0.0], [0.0, 1.0], [0.0, -1.0]]);
        let half = Matrix::from_rows(&[[0.5, 0.5]]);
        close(
            &[loss(&z, &half, &half)],
            &[1.5625],
            "Sum the squared errors, and divide by the rows, not by the cells.",
        );
    }

    #[test]
    fn the_encoder_and_the_decoder_have_their_own_parts() {
        let z = Matrix::from_rows(&[[2.0, 0.0], [-2.0, 0.0], [0.0, 1.0], [0.0, -1.0]]);
        let (w, r) = (Matrix::from_rows(&[[1.0, 0.0]]), Matrix::from_rows(&[[1.0, 1.0]]));
        close(&[loss(&z, &w, &r)], &[2.5], "W makes the codes, and R rebuilds the rows from them.");
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let (z, w, r) = (scrambled(5, 3), scrambled(2, 3), scrambled(3, 2).transposed());
        let (by_w, by_r) = gradient(&z, &w, &r);
        // The loss is quadratic in each entry, so a central difference is exact for any step.
        let slopes = |at: &Matrix, f: &dyn Fn(&Matrix) -> f64| {
            let slope = |i, j| {
                let step = Matrix::from_fn(2, 3, |p, q| if (p, q) == (i, j) { 1.0 } else { 0.0 });
                (f(&at.plus_multiple(1.0, &step)) - f(&at.plus_multiple(-1.0, &step))) / 2.0
            };
            Matrix::from_fn(2, 3, slope)
        };
        let advice = "W comes first, and reaches the errors through R. Mind the factor 2/m.";
        same(&by_w, &slopes(&w, &|w| loss(&z, w, &r)), advice);
        let advice = "R multiplies the codes. Mind the factor 2/m.";
        same(&by_r, &slopes(&r, &|r| loss(&z, &w, r)), advice);
    }

    #[test]
    fn descent_finds_the_first_principal_direction() {
        let (z, mut w, mut r) = (four_points(0.0), scrambled(1, 2), scrambled(1, 2));
        for _ in 0..2000 {
            let (by_w, by_r) = gradient(&z, &w, &r);
            (w, r) = (w.plus_multiple(-0.01, &by_w), r.plus_multiple(-0.01, &by_r));
        }
        let advice = "The decoder should lie along (2, 1), and the loss be the dropped eigenvalue.";
        within(1e-6, &[r[(0, 0)] / r[(0, 1)], loss(&z, &w, &r)], &[2.0, 2.5], advice);
    }
}
