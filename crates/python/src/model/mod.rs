//! A fitted model of any kind, in whichever number type its rows have.

pub mod categories;
mod facts;
mod monitor;
mod rows;

use std::sync::OnceLock;

use hotelling::saved::SavedModel;
use hotelling::{AnyModel, Pca, Preparation, Real};
use hotelling_analysis::words::numbered;
use hotelling_io::{LabelSheet, ReadOptions, Source};
use hotelling_report::Illustrated;
use numpy::Element;
use pyo3::prelude::*;

use crate::call::Call;
use crate::failure::{Outcome, keyword, refusal};
use crate::pickle;
use crate::table::{Object, is_single};

#[derive(Debug, Default)]
#[pyclass(frozen, module = "_hotelling_pca.native")]
pub struct Model {
    /// Whether it was fitted in `f32`. The other type is made from that when rows first need it.
    #[pyo3(get)]
    is_single: bool,
    single: OnceLock<SavedModel<f32>>,
    double: OnceLock<SavedModel<f64>>,
}

/// A file of labels, with the headings of the rows' names, their groups and the supplementary columns.
type Labels = (Vec<u8>, Option<String>, Option<String>, Vec<String>);

/// `f32` or `f64`.
pub trait Number: Real + Element {
    fn slot(model: &Model) -> &OnceLock<SavedModel<Self>>;
}

impl Number for f32 {
    fn slot(model: &Model) -> &OnceLock<SavedModel<Self>> {
        &model.single
    }
}

impl Number for f64 {
    fn slot(model: &Model) -> &OnceLock<SavedModel<Self>> {
        &model.double
    }
}

impl Model {
    pub fn new<T: Number>(saved: SavedModel<T>) -> Self {
        let model = Self { is_single: size_of::<T>() == size_of::<f32>(), ..Self::default() };
        T::slot(&model).get_or_init(|| saved);
        model
    }

    pub fn saved<T: Number>(&self) -> Outcome<&SavedModel<T>> {
        if let Some(saved) = T::slot(self).get() {
            return Ok(saved);
        }
        let too_wide = |_| refusal("this model's numbers do not fit float32; pass float64");
        let saved = postcard::from_bytes(&self.to_bytes()?).map_err(too_wide)?;
        Ok(T::slot(self).get_or_init(|| saved))
    }

    fn to_bytes(&self) -> Outcome<Vec<u8>> {
        match self.is_single {
            true => pickle::packed(self.saved::<f32>()?),
            false => pickle::packed(self.saved::<f64>()?),
        }
    }
}

/// `names` are those of the columns before the `preparation`.
pub fn named<T: Number>(
    model: AnyModel<T>,
    preparation: Option<Preparation>,
    names: Option<Vec<String>>,
) -> Outcome<SavedModel<T>> {
    let columns = preparation.as_ref().map_or(model.mean().len(), Preparation::columns);
    let names = names.unwrap_or_else(|| numbered("X", columns));
    Ok(match preparation {
        None => SavedModel::new(model, names)?,
        Some(preparation) => {
            let kept = preparation.kept().iter().map(|&j| &names[j]);
            SavedModel::new(model, kept)?.with_preparation(preparation, &names)?
        }
    })
}

fn plain<T: Real>(model: &AnyModel<T>) -> Outcome<&Pca<T>> {
    model.pca().ok_or_else(|| refusal("only plain PCA has this"))
}

#[pymethods]
impl Model {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Vec<u8>, bool))> {
        Ok((pickle::function(py, "unpickle_model")?, (self.to_bytes()?, self.is_single)))
    }

    fn to_json(&self) -> PyResult<String> {
        Ok(match self.is_single {
            true => self.saved::<f32>()?.to_json(),
            false => self.saved::<f64>()?.to_json(),
        })
    }

    fn fact<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
        in_precision!(self.is_single, facts::fact(py, self, name))
    }

    fn apply<'py>(&self, job: &str, x: &Object<'py>, call: &Call) -> PyResult<Object<'py>> {
        in_precision!(is_single(x)?, rows::apply(self, job, x, call))
    }

    fn log_likelihoods<'py>(
        &self,
        x: &Object<'py>,
        count: usize,
        call: &Call,
    ) -> PyResult<Object<'py>> {
        in_precision!(is_single(x)?, rows::log_likelihoods(self, x, count, call))
    }

    fn covariance<'py>(
        &self,
        py: Python<'py>,
        count: usize,
        inverts: bool,
        call: &Call,
    ) -> PyResult<Object<'py>> {
        in_precision!(self.is_single, rows::covariance(py, self, count, inverts, call))
    }

    fn noise_variance(&self, count: usize) -> PyResult<f64> {
        Ok(in_precision!(self.is_single, rows::noise_variance(self, count))?)
    }

    fn centred_variances(
        &self,
        x: &Object<'_>,
        weights: Option<&Object<'_>>,
        call: &Call,
    ) -> PyResult<(Vec<f64>, f64)> {
        in_precision!(is_single(x)?, rows::centred_variances(self, x, weights, call))
    }

    fn preimage_weights<'py>(
        &self,
        py: Python<'py>,
        ridge: f64,
        call: &Call,
    ) -> PyResult<Object<'py>> {
        in_precision!(self.is_single, rows::preimage_weights(py, self, ridge, call))
    }

    fn preimages<'py>(
        &self,
        x: &Object<'py>,
        weights: &Object<'py>,
        call: &Call,
    ) -> PyResult<Object<'py>> {
        in_precision!(is_single(x)?, rows::preimages(self, x, weights, call))
    }

    fn calibrated(
        &self,
        x: &Object<'_>,
        weights: Option<&Object<'_>>,
        call: &Call,
    ) -> PyResult<Self> {
        in_precision!(self.is_single, monitor::calibrated(self, x, weights, call))
    }

    fn limits(&self, confidence: f64) -> PyResult<[Option<f64>; 2]> {
        Ok(monitor::of(self.saved()?, confidence, true)?.0.limits())
    }

    fn judge(
        &self,
        x: &Object<'_>,
        confidence: f64,
        as_is: bool,
        call: &Call,
    ) -> PyResult<monitor::Verdicts> {
        monitor::judge(self, x, confidence, as_is, call)
    }

    /// The same model for a table that lacks the columns at these positions.
    fn without_columns(&self, absent: Vec<usize>) -> PyResult<Self> {
        fn narrowed<T: Number>(model: &Model, absent: &[usize]) -> Outcome<Model> {
            Ok(Model::new(model.saved::<T>()?.clone().without_columns(absent)?))
        }
        Ok(in_precision!(self.is_single, narrowed(self, &absent))?)
    }

    /// The program's page, for a `table` and perhaps its `labels`, both as the bytes of a file.
    fn report(
        &self,
        py: Python<'_>,
        table: &[u8],
        labels: Option<Labels>,
        call: &Call,
    ) -> PyResult<String> {
        call.run(py, || {
            let mut read = ReadOptions { as_is: true, ..ReadOptions::default() };
            if let Some((sheet, id, group, supplementary)) = labels {
                read.labels = Some(LabelSheet::read(Source::bytes("the labels", sheet), None)?);
                (read.id, read.group, read.supplementary) = (id, group, supplementary);
            }
            let table = Source::bytes("the table", table);
            Ok(hotelling_analysis::show(self.saved()?, table, read)?.to_html(&keyword))
        })
    }
}
