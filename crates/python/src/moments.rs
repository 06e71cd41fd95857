//! The moments of some rows, which never change: merging gives new ones.

use hotelling::saved::SavedMoments;
use hotelling::{Matrix, Real};
use hotelling_analysis::words::numbered;
use hotelling_matrix::vector::dot;
use pyo3::prelude::*;

use crate::call::Call;
use crate::failure::{Failure, refusal};
use crate::model::{Model, Number, named};
use crate::options::Options;
use crate::pca::{self, Input};
use crate::pickle;
use crate::table::{Object, array, weights, with_rows};

#[derive(Debug)]
#[pyclass(frozen, module = "_hotelling_pca.native")]
pub struct Moments(pub SavedMoments);

#[pymethods]
impl Moments {
    /// Those of dense `f64` rows, after the steps of the `options`.
    #[new]
    fn new(
        x: &Object<'_>,
        row_weights: Option<&Object<'_>>,
        options: Options,
        call: &Call,
    ) -> PyResult<Self> {
        let weights = weights::<f64>(row_weights)?;
        with_rows(x, call, |rows| {
            let columns = rows.shape().1;
            let mut moments = hotelling::Moments::new(columns);
            rows.prepared(options.steps(columns)?.as_ref(), |rows| match &weights {
                Some(weights) => Ok(moments.push_weighted(&rows.dense()?, weights)?),
                None => Ok(moments.push(&rows.dense()?)?),
            })?;
            let names = options.names.unwrap_or_else(|| numbered("X", columns));
            Ok(Self(SavedMoments::new(moments, names)?))
        })
    }

    fn merged(&self, py: Python<'_>, other: &Self, call: &Call) -> PyResult<Self> {
        let (own, others) = (self.0.features(), other.0.features());
        call.run(py, || {
            if let Some((own, other)) = own.iter().zip(others).find(|(own, other)| own != other) {
                let fault = format!("one part has the column {own:?} where another has {other:?}");
                return Err(refusal(fault + "; give all the same columns in the same order"));
            }
            let mut moments = self.0.moments().clone();
            moments.merge(other.0.moments())?;
            Ok(Self(SavedMoments::new(moments, own)?))
        })
    }

    fn fit(
        &self,
        py: Python<'_>,
        options: Options,
        is_single: bool,
        call: &Call,
    ) -> PyResult<Model> {
        in_precision!(is_single, fit(py, &self.0, &options, call))
    }

    /// What [`Model::centred_variances`] gives for these rows.
    fn centred_variances(
        &self,
        py: Python<'_>,
        model: &Model,
        call: &Call,
    ) -> PyResult<(Vec<f64>, f64)> {
        call.run(py, || {
            let (model, c) = (model.saved::<f64>()?.model(), self.0.moments().covariance(0)?);
            let (u, scale) =
                (model.components().ok_or_else(|| refusal("no components"))?, model.scale());
            let w = Matrix::from_fn(u.rows(), u.columns(), |i, j| u[(i, j)] / scale[j]);
            let images = &w * &c;
            let scores = w.iter_rows().zip(images.iter_rows()).map(|(w, image)| dot(w, image));
            let features =
                c.diagonal().into_iter().zip(scale).map(|(it, scale)| it / (scale * scale));
            Ok((scores.map(|it| Real::max(it, 0.0)).collect(), features.sum()))
        })
    }

    #[getter]
    fn names(&self) -> &[String] {
        self.0.features()
    }

    #[getter]
    fn rows(&self) -> u64 {
        self.0.moments().rows()
    }

    #[getter]
    fn mean(&self) -> Option<&[f64]> {
        self.0.moments().mean()
    }

    fn covariance<'py>(&self, py: Python<'py>, ddof: usize) -> PyResult<Object<'py>> {
        array(py, self.0.moments().covariance(ddof).map_err(Failure::from)?)
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Vec<u8>,))> {
        Ok((pickle::function(py, "unpickle_moments")?, (pickle::packed(&self.0)?,)))
    }
}

fn fit<T: Number>(
    py: Python<'_>,
    saved: &SavedMoments,
    options: &Options,
    call: &Call,
) -> PyResult<Model> {
    call.run(py, || {
        let model = pca::fit::<T>(Input::Moments(saved.moments()), options, call)?;
        let steps = options.steps(saved.features().len())?;
        Ok(Model::new(named(model, steps, Some(saved.features().into()))?))
    })
}
