//! What only a model of categories or counts knows.

use hotelling::{CategoricalPca, Real, Recoding, Variable};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use super::Number;
use crate::table::{Object, array};

pub const KINDS: [(&str, Recoding); 3] =
    [("famd", Recoding::Famd), ("mca", Recoding::Mca), ("ca", Recoding::Ca)];

pub fn kind<T: Real>(model: &CategoricalPca<T>) -> &'static str {
    KINDS.iter().find(|(_, recoding)| *recoding == model.recoding()).map_or("", |(name, _)| name)
}

pub fn fact<'py, T: Number>(
    py: Python<'py>,
    model: &CategoricalPca<T>,
    name: &str,
) -> PyResult<Object<'py>> {
    match name {
        "categories" => {
            Vec::from_iter(model.variables().iter().map(Variable::categories)).into_bound_py_any(py)
        }
        "coordinates" => array(py, model.coordinates()),
        "contributions" => array(py, model.contributions()),
        "squared_cosines" => array(py, model.squared_cosines()),
        "associations" => array(py, model.associations()),
        "total_variance" => model.total_variance().to_f64().into_bound_py_any(py),
        _ => Err(PyKeyError::new_err(name.to_owned())),
    }
}
