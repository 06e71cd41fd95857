//! The span of a linear decoder, and how far a linear autoencoder is from its optimum.
//!
//! A small gradient does not show that training is done. If one column has a million times the
//! variance of the next, the gradient is tiny long before the second direction has been learnt.
//! So two conditions of the optimum are measured, each against the variance that it concerns.
//! With Q = XᵀX/m and B an orthonormal basis of the decoder's rows:
//!
//! - Q maps the span into itself. What B·Q has outside it, divided by B·Q·Bᵀ, is the angle by
//!   which one step of the power method would turn the span.
//! - The reconstruction is the orthogonal projection on the span. Whatever differs adds to the loss.

use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::vector::norm;
use hotelling_matrix::{Cholesky, Matrix, Real};

use crate::linear::Linear;

/// A variance below this share of the narrowest column's is taken for a dependency among the
/// columns, along which any direction is as good as another.
const NULL: f64 = 1e-5;

/// The larger of the angle, in radians, and the avoidable share of the `loss`. It is at most 1.
pub(crate) fn residual(linear: &Linear, x: &Matrix<f64>, loss: f64, least_variance: f64) -> f64 {
    let (b, m, null) = (orthonormalize(&linear.decoder), x.rows() as f64, NULL * least_variance);
    let scores = &b * x.transposed();

    let images = &scores * x * (1.0 / m);
    let mut inside = &images * b.transposed();
    let mut outside = (images - &inside * &b).transposed().to_matrix();
    (0..b.rows()).for_each(|i| inside[(i, i)] += null);
    let Ok(inside) = Cholesky::new(&inside) else { return 1.0 };
    outside.iter_rows_mut().for_each(|column| inside.solve_in_place(column));
    let angle = norm(outside.as_slice());

    let misplaced = &b * linear.decoder.transposed() * (&linear.encoder * x.transposed()) - scores;
    let excess = norm(misplaced.as_slice()) / Real::sqrt(m * (loss + null));
    angle.min(1.0).max((excess * excess).min(1.0))
}
