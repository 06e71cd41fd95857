//! Promax: let the axes of varimax lean towards the features that they nearly point at.
//!
//! Raising the loadings to the fourth power, with their signs kept, shrinks the small ones far more
//! than the large ones. That is the target, and least squares finds the loadings nearest to it.

use hotelling_matrix::Matrix;
use hotelling_matrix::vector::{norm, normalize, scale};
use hotelling_pca::Error;

use super::{inverse_of_gram, inverse_transposed};

/// The oblique M, given that of `varimax`.
pub(super) fn mixing(l: &Matrix<f64>, varimax: &Matrix<f64>) -> Result<Matrix<f64>, Error> {
    let mut target = varimax * l;
    // The length of a target's row does not matter, and its fourth power could underflow.
    target.iter_rows_mut().for_each(|row| _ = normalize(row));
    let target = target.map(|p| p * p * p * p.abs());
    let mut m = target * l.transposed() * inverse_of_gram(l)?;
    m.iter_rows_mut().for_each(|row| _ = normalize(row));
    // Stretching a row of M shrinks its score, which is to have variance one.
    let score_map = inverse_transposed(&m)?;
    m.iter_rows_mut().zip(score_map.iter_rows()).for_each(|(row, map)| scale(row, norm(map)));
    Ok(m)
}
