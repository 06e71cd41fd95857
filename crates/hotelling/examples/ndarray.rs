//! PCA of an ndarray array, which is borrowed and not copied: `cargo run -p hotelling --example ndarray`.

use std::error::Error;

use hotelling::prelude::*;
use ndarray::{Array2, ArrayView2, array};

/// Borrows an array in C or Fortran order. One with gaps needs `as_standard_layout()` first.
fn borrow(array: ArrayView2<'_, f64>) -> Result<MatrixView<'_, f64>, Box<dyn Error>> {
    let (rows, columns) = array.dim();
    Ok(match (array.to_slice(), array.reversed_axes().to_slice()) {
        (Some(values), _) => MatrixView::from_row_major(values, rows, columns)?,
        (_, Some(values)) => MatrixView::from_column_major(values, rows, columns)?,
        _ => return Err("the array has gaps, or an axis that runs backwards".into()),
    })
}

/// The first principal component of each row. The array takes over the memory of the result.
fn scores(array: ArrayView2<'_, f64>) -> Result<Array2<f64>, Box<dyn Error>> {
    let x = borrow(array)?;
    let scores = Pca::options().keep(Keep::Components(1)).fit(&x)?.transform(&x)?;
    Ok(Array2::from_shape_vec(scores.shape(), scores.into_vec()).expect("rows × columns values"))
}

/// Three points, 5 apart on a line.
fn points() -> Array2<f64> {
    array![[1.0, 1.0], [4.0, 5.0], [7.0, 9.0]]
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{:.3}", scores(points().view())?);
    Ok(())
}

#[test]
fn either_order_is_borrowed_in_place() {
    let points = points();
    for array in [points.view(), points.t()] {
        let view = borrow(array).unwrap();
        assert!(array.indexed_iter().all(|(index, cell)| std::ptr::eq(cell, &view[index])));
    }
}

#[test]
fn an_array_with_gaps_or_a_reversed_axis_is_refused() {
    for step in [2, -1] {
        let rows = ndarray::Slice::new(0, None, step);
        assert!(borrow(points().slice_axis(ndarray::Axis(0), rows)).is_err());
    }
}

#[test]
fn the_scores_are_the_places_along_the_line() {
    let errors = scores(points().view()).unwrap() - array![[-5.0], [0.0], [5.0]];
    assert!(errors.iter().all(|error| error.abs() < 1e-14), "{errors}");
}
