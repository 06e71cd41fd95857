//! The job that the module and the native program both do.

use hotelling::prelude::*;

/// The variances, components and scores of a standardised PCA, in one list.
pub fn answer(values: &[f64], rows: usize, columns: usize) -> Result<Vec<f64>, hotelling::Error> {
    let x = MatrixView::from_row_major(values, rows, columns)?;
    let pca = Pca::options().standardize(true).fit(&x)?;
    let scores = pca.transform(&x)?;
    Ok([pca.explained_variance(), pca.components().as_slice(), scores.as_slice()].concat())
}
