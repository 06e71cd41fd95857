//! How far an answer is from the truth.

use hotelling_matrix::qr::orthonormalize;
use hotelling_matrix::{AsMatrix, Matrix, Real};

/// A·B in `f64`, by three loops.
pub fn naive_product<T: Real>(a: &impl AsMatrix<T>, b: &impl AsMatrix<T>) -> Matrix<f64> {
    let a = a.as_matrix().to_matrix().cast::<f64>();
    let b = b.as_matrix().transposed().to_matrix().cast::<f64>();
    Matrix::from_fn(a.rows(), b.rows(), |i, j| {
        a.row(i).iter().zip(b.row(j)).map(|(a, b)| a * b).sum()
    })
}

/// ‖A − B‖ in the Frobenius norm.
pub fn distance<T: Real, U: Real>(a: &Matrix<T>, b: &Matrix<U>) -> f64 {
    (a.cast::<f64>() - b.cast::<f64>())
        .as_slice()
        .iter()
        .fold(0.0, |norm, &entry| f64::hypot(norm, entry))
}

/// ‖U·Uᵀ − I‖ in the Frobenius norm.
pub fn orthogonality_loss<T: Real>(rows: &Matrix<T>) -> f64 {
    distance(&naive_product(rows, &rows.transposed()), &Matrix::<f64>::identity(rows.rows()))
}

/// An upper bound on the sine of the largest angle between two row spaces, tight within √k.
pub fn sine_of_largest_angle<T: Real, U: Real>(rows: &Matrix<T>, other_rows: &Matrix<U>) -> f64 {
    let [a, b] = [rows.cast::<f64>(), other_rows.cast()].map(|rows| orthonormalize(&rows));
    distance(&a, &naive_product(&naive_product(&a, &b.transposed()), &b))
}

#[track_caller]
fn assert_within<T: Real>(actual: &[T], expected: &[f64], tolerance: impl Fn(f64) -> f64) {
    assert_eq!(actual.len(), expected.len(), "the lengths differ");
    for (i, (actual, &expected)) in actual.iter().zip(expected).enumerate() {
        let is_close = (actual.to_f64() - expected).abs() <= tolerance(expected);
        assert!(is_close, "entry {i} is {actual:e}, but should be {expected:e}");
    }
}

/// Panics unless each value is within a `relative` share of the expected one.
#[track_caller]
pub fn assert_close<T: Real>(actual: &[T], expected: &[f64], relative: f64) {
    assert_within(actual, expected, |expected| relative * expected.abs());
}

/// Panics unless each value is within `absolute` of the expected one.
#[track_caller]
pub fn assert_near<T: Real>(actual: &[T], expected: &[f64], absolute: f64) {
    assert_within(actual, expected, |_| absolute);
}
