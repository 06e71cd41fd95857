//! Who makes a component, how well it shows a row, and why a row is unusual.
//!
//! Each of these splits a sum of squares into its terms. A *contribution* is a part of a
//! component's variance, or of a row's T². A *squared cosine* is the part of a row's or a
//! feature's own sum of squares that lies along a component.

use hotelling_matrix::product::product;
use hotelling_matrix::vector::normalize;
use hotelling_matrix::{Matrix, MatrixView, Real};
use hotelling_pca::support::{Fitted, PcaParts, check_output, check_width};
use hotelling_pca::{Error, Pca};
use libm::{hypot, sqrt};

use crate::Baseline;

/// A row with the score y has the share y²/λ of a component's sum of squares, over the divisor.
pub(crate) fn of_scores<T: Real>(pca: &Pca<T>, scores: &Matrix<T>) -> Result<Matrix<T>, Error> {
    let weight = pca.sample().ok_or(Error::UnknownRows)?.weight;
    let divisor = weight - pca.columns().preprocessing.ddof as f64;
    let standardized = Baseline::of_pca(pca).standardized(scores.view())?;
    checked(scores.view(), standardized.map(|score| T::from_f64(score * score / divisor)))
}

/// Feature j has the part zⱼ·Σ uᵢⱼ·yᵢ/λᵢ of T².
pub(crate) fn to_t2<T: Real>(pca: &Pca<T>, x: MatrixView<'_, T>) -> Result<Matrix<T>, Error> {
    let mut z = standardized(pca, x)?;
    let whitener = Matrix::from_fn(pca.rank(), z.columns(), |i, j| {
        pca.components()[(i, j)] / pca.spectrum()[i].sqrt()
    });
    let pulls = &z * whitener.transposed() * &whitener;
    z.as_mut_slice().iter_mut().zip(pulls.as_slice()).for_each(|(z, &pull)| *z *= pull);
    checked(x, z)
}

/// The cosine between a row z and a component u is u·z/‖z‖.
pub(crate) fn squared_cosines<T: Real>(
    pca: &Pca<T>,
    x: MatrixView<'_, T>,
) -> Result<Matrix<T>, Error> {
    let mut z = standardized(pca, x)?;
    z.iter_rows_mut().for_each(|row| _ = normalize(row));
    checked(x, product(&z, pca.components().transposed()).map(|cosine| cosine * cosine))
}

/// The same without the rows: ‖z‖² is the sum of the squared scores and of SPE.
pub(crate) fn squared_cosines_of_scores<T: Real>(
    pca: &Pca<T>,
    mut scores: Matrix<T>,
    spe: &[T],
) -> Matrix<T> {
    for (row, spe) in scores.iter_rows_mut().zip(spe) {
        if pca.is_whitened() {
            row.iter_mut().zip(pca.spectrum()).for_each(|(y, variance)| *y *= variance.sqrt());
        }
        let distance = row.iter().fold(sqrt(spe.to_f64()), |length, y| hypot(length, y.to_f64()));
        for y in row {
            let cosine = y.to_f64() / distance.max(f64::MIN_POSITIVE);
            *y = T::from_f64(cosine * cosine);
        }
    }
    scores
}

fn standardized<T: Real>(pca: &Pca<T>, x: MatrixView<'_, T>) -> Result<Matrix<T>, Error> {
    check_width(x.columns(), pca.columns().count())?;
    checked(x, pca.columns().standardized(x.to_matrix()))
}

fn checked<T: Real>(input: MatrixView<'_, T>, result: Matrix<T>) -> Result<Matrix<T>, Error> {
    check_output(input, result.view()).and(Ok(result))
}
