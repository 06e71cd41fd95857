//! Products in which a row's bits do not depend on how many rows come with it.
//!
//! A pipe cuts its batches by timing, and a tiny plain product is summed in another way than a
//! large one. A centred operand always takes the way of the large ones.

use alloc::vec;

use hotelling_matrix::product::add_product;
use hotelling_matrix::{Centering, Matrix, MatrixView, Operand};

/// M ← M + α·A·B.
pub(crate) fn add_times(
    sum: &mut Matrix<f64>,
    alpha: f64,
    a: &Matrix<f64>,
    b: MatrixView<'_, f64>,
) {
    let (zeros, ones) = (&vec![0.0; a.columns()], &vec![1.0; a.columns()]);
    let unchanged =
        Centering { mean: zeros, remainder: zeros, column_factors: ones, row_factors: None };
    add_product(sum, alpha, Operand::centered(a.view(), unchanged), b);
}

/// A·B.
pub(crate) fn times(a: &Matrix<f64>, b: MatrixView<'_, f64>) -> Matrix<f64> {
    let mut sum = Matrix::zeros(a.rows(), b.columns());
    add_times(&mut sum, 1.0, a, b);
    sum
}
