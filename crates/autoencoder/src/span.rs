//! The span of a linear decoder, and how far a linear autoencoder is from its optimum.
//!
//! A small gradient does not show that training is done. If one column has a million times the
//! variance of the next, the gradient is tiny long before the second direction has been learnt.
//! So two conditions of the optimum are measured, each against the variance that it concerns.
//! With C = ZᵀZ/m and B an orthonormal basis of the decoder's rows:
//!
//! - C maps the span into itself. What B·C has outside it, divided by B·C·Bᵀ, is the angle by
//!   which one step of the power method would turn the span.
//! - The reconstruction is the orthogonal projection on the span. Whatever differs adds to the loss.

use hotelling_matrix::product::add_product;
use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::vector::{norm, normalize};
use hotelling_matrix::{Cholesky, Matrix, Real};

use crate::linear::Linear;

/// A variance below this share of the faintest that must be learnt is taken for a dependency among
/// the columns, along which any direction is as good as another.
const NULL: f64 = 1e-5;

/// What is left of a row is rounding if it is under this many ε of the table's longest row.
const ROUNDING: f64 = 32.0;

/// The conditions of the optimum for one table.
pub(crate) struct Optimality<'a> {
    z: &'a Matrix<f64>,
    null: f64,
}

impl<'a> Optimality<'a> {
    /// `narrowest` is the least variance of a column, and the cells were rounded at `epsilon`.
    ///
    /// The columns' variances do not show a faint direction that is a difference between them. It
    /// matters unless the code is as long as a row, and so spans everything from the start.
    pub(crate) fn new(z: &'a Matrix<f64>, k: usize, narrowest: f64, epsilon: f64) -> Self {
        let varies = |&j: &usize| z.iter_rows().any(|row| row[j] != 0.0);
        let is_whole = k >= (0..z.columns()).filter(varies).count();
        let faintest = if is_whole { narrowest } else { faintest_variance(z, k, epsilon) };
        Self { z, null: NULL * faintest.min(narrowest) }
    }

    /// The larger of the angle, in radians, and the avoidable share of the `loss`. It is at most 1.
    pub(crate) fn residual(&self, linear: &Linear, loss: f64) -> f64 {
        let (z, b) = (self.z, orthonormalize(&linear.decoder));
        let codes = &linear.encoder * z.transposed();
        let misplaced = &b * linear.decoder.transposed() * codes - &b * z.transposed();
        let excess = norm(misplaced.as_slice()) / Real::sqrt(z.rows() as f64 * (loss + self.null));
        self.angle_of_basis(&b).max((excess * excess).min(1.0))
    }

    /// The angle by which the power method would turn the span of `decoder`. It is at most 1.
    pub(crate) fn angle(&self, decoder: &Matrix<f64>) -> f64 {
        self.angle_of_basis(&orthonormalize(decoder))
    }

    fn angle_of_basis(&self, b: &Matrix<f64>) -> f64 {
        let images = b * self.z.transposed() * self.z * (1.0 / self.z.rows() as f64);
        let mut inside = &images * b.transposed();
        let mut outside = (images - &inside * b).transposed().to_matrix();
        (0..b.rows()).for_each(|i| inside[(i, i)] += self.null);
        let Ok(inside) = Cholesky::new(&inside) else { return 1.0 };
        outside.iter_rows_mut().for_each(|column| inside.solve_in_place(column));
        norm(outside.as_slice()).min(1.0)
    }
}

/// About λₖ, or the last eigenvalue that is more than rounding, without an eigensolver.
///
/// Gram–Schmidt with pivoting takes the longest row's direction out of all rows, k times over.
fn faintest_variance(z: &Matrix<f64>, k: usize, epsilon: f64) -> f64 {
    let longest_row = |z: &Matrix<f64>| {
        let lengths = z.iter_rows().map(norm).enumerate();
        z.select_rows(&[lengths.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(i, _)| i)])
    };
    let rounding = ROUNDING * epsilon * norm(longest_row(z).as_slice());
    let (mut rest, mut faintest) = (z.clone(), f64::MAX);
    for _ in 0..k {
        let mut pivot = longest_row(&rest);
        if normalize(pivot.as_mut_slice()) <= rounding {
            break;
        }
        let scores = &rest * pivot.transposed();
        add_product(&mut rest, -1.0, &scores, &pivot);
        faintest = faintest.min(norm(scores.as_slice()));
    }
    faintest * faintest / z.rows() as f64
}
