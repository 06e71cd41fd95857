//! PCA of a nalgebra matrix, which is borrowed and not copied: `cargo run -p hotelling --example nalgebra`.

use hotelling::prelude::*;
use hotelling::{Error, MatrixError};
use nalgebra::DMatrix;

/// nalgebra keeps a matrix column after column.
fn borrow(matrix: &DMatrix<f64>) -> Result<MatrixView<'_, f64>, MatrixError> {
    MatrixView::from_column_major(matrix.as_slice(), matrix.nrows(), matrix.ncols())
}

/// The first principal component of each row.
fn scores(matrix: &DMatrix<f64>) -> Result<DMatrix<f64>, Error> {
    let x = borrow(matrix)?;
    let scores = Pca::options().keep(Keep::Components(1)).fit(&x)?.transform(&x)?;
    Ok(DMatrix::from_row_slice(scores.rows(), scores.columns(), scores.as_slice()))
}

/// Three points, 5 apart on a line.
fn points() -> DMatrix<f64> {
    DMatrix::from_row_slice(3, 2, &[1.0, 1.0, 4.0, 5.0, 7.0, 9.0])
}

fn main() -> Result<(), Error> {
    println!("{:.3}", scores(&points())?);
    Ok(())
}

#[test]
fn the_matrix_is_borrowed_in_place() {
    let points = points();
    let view = borrow(&points).unwrap();
    assert!((0..3).all(|i| (0..2).all(|j| std::ptr::eq(&points[(i, j)], &view[(i, j)]))));
}

#[test]
fn the_scores_are_the_places_along_the_line() {
    let errors = scores(&points()).unwrap() - DMatrix::from_row_slice(3, 1, &[-5.0, 0.0, 5.0]);
    assert!(errors.iter().all(|error| error.abs() < 1e-14), "{errors}");
}
