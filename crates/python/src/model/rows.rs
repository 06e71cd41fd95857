//! What a model makes of rows and of scores.

use hotelling::saved::SavedModel;
use hotelling::{AnyModel, Cholesky, Interpret, KernelPca, Matrix, Model as _, Pca, Real};
use hotelling_interpret::Gaussian;
use numpy::{PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;

use super::{Model, Number, plain};
use crate::call::Call;
use crate::failure::{Outcome, refusal};
use crate::options::last;
use crate::table::{Object, Rows, array, dense, filled_array, vector, weights, with_rows};

/// Runs `job` on the rows of `x` as the model takes them, after their preparation.
pub fn with_prepared<T: Number, R: Send>(
    owner: &Model,
    x: &Object<'_>,
    call: &Call,
    job: impl FnOnce(&AnyModel<T>, Rows<'_, T>) -> Outcome<R> + Send,
) -> PyResult<R> {
    with_rows(x, call, |rows| {
        let saved = owner.saved::<T>()?;
        rows.prepared(saved.preparation(), |rows| job(saved.model(), rows))
    })
}

/// The jobs that give a row of numbers for each row.
pub fn apply<'py, T: Number>(
    owner: &Model,
    job: &str,
    x: &Object<'py>,
    call: &Call,
) -> PyResult<Object<'py>> {
    if let Some(array) = by_linear_map::<T>(owner, job, x, call)? {
        return Ok(array);
    }
    let result = match job {
        "inverse_transform" => with_rows(x, call, |scores| {
            let saved = owner.saved::<T>()?;
            unprepared(saved, saved.model().inverse_transform(&scores.dense()?)?)
        }),
        _ => with_prepared(owner, x, call, |model, rows| {
            let column = |values: Vec<T>| Ok(Matrix::from_vec(values, rows.shape().0, 1)?);
            match (job, model) {
                ("fill", AnyModel::Probabilistic(it)) => {
                    unprepared(owner.saved()?, it.fill(&rows.dense()?)?)
                }
                ("transform", AnyModel::Robust(it)) => {
                    Ok(it.transform(&it.pca().fill(&rows.dense()?)?)?)
                }
                ("q", AnyModel::Robust(it)) => {
                    column(it.squared_residuals(&it.pca().fill(&rows.dense()?)?)?)
                }
                // The library would take NaN as a gap, which scikit-learn's class must not.
                ("transform", AnyModel::Factor(it)) => Ok(it.transform(&rows.complete()?)?),
                ("transform_gaps", _) if model.pca().is_some() => {
                    Ok(model.transform(&plain(model)?.fill(&rows.dense()?)?)?)
                }
                ("transform" | "transform_gaps", _) => rows.scores(model),
                ("q", _) => column(rows.squared_residuals(model)?),
                ("t2", _) => column(plain(model)?.baseline().t2(&rows.scores(plain(model)?)?)?),
                _ => Err(refusal(format!("this model has no {job}"))),
            }
        }),
    };
    array(x.py(), result?)
}

/// The same, straight into NumPy's memory, if the job is one product with a dense table.
fn by_linear_map<'py, T: Number>(
    owner: &Model,
    job: &str,
    x: &Object<'py>,
    call: &Call,
) -> PyResult<Option<Object<'py>>> {
    let saved = owner.saved::<T>()?;
    let map = saved.model().linear_map().filter(|_| saved.preparation().is_none());
    let (Some(map), Ok(table)) = (map, x.cast::<PyUntypedArray>()) else { return Ok(None) };
    let m = table.shape()[0];
    let array = match job {
        "transform" if saved.model().pca().is_some() => {
            filled_array(x.py(), (m, map.code_length()), |out| {
                with_rows(x, call, |rows| Ok(map.transform_into(&rows.dense()?, out)?))
            })
        }
        "inverse_transform" => filled_array(x.py(), (m, map.mean().len()), |out| {
            with_rows(x, call, |scores| Ok(map.inverse_transform_into(&scores.dense()?, out)?))
        }),
        _ => return Ok(None),
    };
    array.map(Some)
}

fn unprepared<T: Real>(saved: &SavedModel<T>, x: Matrix<T>) -> Outcome<Matrix<T>> {
    Ok(match saved.preparation() {
        Some(preparation) => preparation.undo(&x)?,
        None => x,
    })
}

/// scikit-learn's distribution for the first `count` components. Where scores are whitened, it
/// multiplies what each component adds to the noise by that component's variance once more.
fn gaussian<T: Real>(pca: &Pca<T>, count: usize) -> Gaussian<'_, T> {
    let mut gaussian = pca.gaussian(count);
    if pca.is_whitened() {
        let noise = gaussian.noise_variance;
        gaussian.variances.iter_mut().for_each(|it| *it = noise + *it * (*it - noise));
    }
    gaussian
}

pub fn noise_variance<T: Number>(owner: &Model, count: usize) -> Outcome<f64> {
    Ok(plain(owner.saved::<T>()?.model())?.gaussian(count).noise_variance)
}

/// They are those of the rows in their own units, whether or not the model scales them.
pub fn log_likelihoods<'py, T: Number>(
    owner: &Model,
    x: &Object<'py>,
    count: usize,
    call: &Call,
) -> PyResult<Object<'py>> {
    let values = with_prepared::<T, _>(owner, x, call, |model, rows| {
        let scaled = match model {
            AnyModel::Probabilistic(it) => it.log_likelihoods(&rows.dense()?)?,
            AnyModel::Factor(it) => it.log_likelihoods(&rows.dense()?)?,
            _ => {
                let pca = plain(model)?;
                let (scores, residuals) = (rows.scores(pca)?, rows.squared_residuals(pca)?);
                let values = gaussian(pca, count).log_likelihoods(&scores, &residuals);
                return Ok(values.into_iter().map(T::from_f64).collect());
            }
        };
        let (x, units) = (rows.dense()?, Vec::from_iter(model.scale().iter().map(|it| it.ln())));
        let known = |i| units.iter().enumerate().filter(move |&(j, _)| !x[(i, j)].is_nan());
        Ok(Vec::from_iter((0..x.rows()).map(|i| scaled[i] - known(i).map(|(_, &it)| it).sum())))
    })?;
    Ok(vector(x.py(), values))
}

/// The model's covariance matrix, or its inverse.
pub fn covariance<'py, T: Number>(
    py: Python<'py>,
    owner: &Model,
    count: usize,
    inverts: bool,
    call: &Call,
) -> PyResult<Object<'py>> {
    let matrix = call.run(py, || {
        let covariance = match owner.saved::<T>()?.model() {
            AnyModel::Factor(it) => it.covariance()?,
            model => gaussian(plain(model)?, count).covariance()?,
        };
        if !inverts {
            return Ok(covariance);
        }
        let singular = "the model's covariance matrix is singular; use a smaller n_components";
        Ok(Cholesky::new(&covariance).map_err(|_| refusal(singular))?.inverse())
    })?;
    array(py, matrix.cast::<T>())
}

/// The variance of each score about its own mean, and that of all the features, with the divisor m.
pub fn centred_variances<T: Number>(
    owner: &Model,
    x: &Object<'_>,
    row_weights: Option<&Object<'_>>,
    call: &Call,
) -> PyResult<(Vec<f64>, f64)> {
    let weights = weights::<T>(row_weights)?;
    with_prepared::<T, _>(owner, x, call, |model, rows| {
        // One row has no variance, and a fit would refuse to centre it.
        if model.rows() == Some(1) {
            return Ok((vec![0.0; model.code_length()], 0.0));
        }
        let weights = weights.as_deref().map(|weights| last(weights, rows.shape().0));
        let deviations = |rows: Rows<'_, T>| rows.deviations(&Pca::options().ddof(0), weights);
        let (scores, features) =
            (deviations(Rows::Dense(rows.scores(model)?.view()))?, deviations(rows)?);
        let scaled = features.iter().zip(model.scale()).map(|(it, scale)| it / scale.to_f64());
        Ok((scores.iter().map(|it| it * it).collect(), scaled.map(|it| it * it).sum()))
    })
}

fn kernel<T: Real>(saved: &SavedModel<T>) -> Outcome<&KernelPca<T>> {
    match saved.model() {
        AnyModel::Kernel(model) => Ok(model),
        _ => Err(refusal("only kernel PCA has this")),
    }
}

pub fn preimage_weights<'py, T: Number>(
    py: Python<'py>,
    owner: &Model,
    ridge: f64,
    call: &Call,
) -> PyResult<Object<'py>> {
    array(py, call.run(py, || Ok(kernel(owner.saved::<T>()?)?.preimage_weights(ridge)?))?)
}

pub fn preimages<'py, T: Number>(
    owner: &Model,
    scores: &Object<'py>,
    weights: &Object<'py>,
    call: &Call,
) -> PyResult<Object<'py>> {
    let weights = dense(&weights.extract::<PyReadonlyArray2<'_, f64>>()?)?.to_matrix();
    let rows = with_rows(scores, call, |scores| {
        let saved = owner.saved::<T>()?;
        unprepared(saved, kernel(saved)?.preimages(&scores.dense()?, &weights)?)
    })?;
    array(scores.py(), rows)
}
