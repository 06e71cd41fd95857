//! What must hold for the output of any model.

use hotelling::{Baseline, Error, Matrix, Model, Real, SparseMatrix};

use super::inputs::Accepted;

#[track_caller]
pub fn assert_finite<T: Real>(values: &[T]) {
    assert!(values.iter().all(|value| value.is_finite()), "{values:?}");
}

/// Whatever a model returns for its own table, or for another one, is finite. It notes each call that
/// gave a result, for [`assert_outputs`].
pub fn check_model<T: Real>(model: &impl Model<T>, tables: [&Matrix<T>; 2], accepted: &Accepted) {
    let check = |name: &str, output: Result<Vec<T>, Error>| {
        accepted.of(name, output).iter().for_each(|values| assert_finite(values));
    };
    accepted.note("model");
    for x in tables {
        let scores = model.transform(x);
        check("transform", scores.clone().map(Matrix::into_vec));
        for codes in scores.iter().chain([x]) {
            check("inverse", model.inverse_transform(codes).map(Matrix::into_vec));
        }
        check("error", model.reconstruction_error(x).map(|error| vec![error]));
        if let Some(x) = stored(x) {
            check("sparse transform", model.transform_sparse(&x.view()).map(Matrix::into_vec));
            check("sparse residuals", model.squared_residuals_sparse(&x.view()));
        }
        if let (Ok(baseline), Ok(scores)) = (Baseline::of(model, x), scores) {
            check("t2", baseline.t2(&scores));
            let limits = [baseline.t2_limit(0.99), baseline.q_limit(0.99)];
            let limits = limits.into_iter().filter_map(|limit| accepted.of("limit", limit));
            assert_finite(&Vec::from_iter(limits.flatten()));
        }
    }
}

/// Each call of [`check_model`] gave at least half as many results as there were models.
#[track_caller]
pub fn assert_outputs(accepted: &Accepted) {
    let calls =
        ["transform", "inverse", "error", "sparse transform", "sparse residuals", "t2", "limit"];
    accepted.assert_at_least(accepted.count("model").div_ceil(2).max(1), &calls);
}

pub fn check_variances<T: Real>(components: &Matrix<T>, variances: &[T], ratios: &[T]) {
    assert_finite(components.as_slice());
    assert_finite(variances);
    assert!(
        ratios.iter().all(|&ratio| ratio >= T::ZERO)
            && ratios.iter().copied().sum::<T>().to_f64() < 1.001,
        "{ratios:?}"
    );
}

/// The cells that are not zero, if all are finite.
pub fn stored<T: Real>(x: &Matrix<T>) -> Option<SparseMatrix<T>> {
    let cells = (0..x.rows()).flat_map(|i| (0..x.columns()).map(move |j| (i, j, x[(i, j)])));
    SparseMatrix::from_entries(cells.filter(|cell| cell.2 != T::ZERO), x.rows(), x.columns()).ok()
}
