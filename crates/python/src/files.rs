//! Opening the program's files, and pickles.

use hotelling::saved::{SavedModel, SavedMoments};
use hotelling_io::Source;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use serde::Deserialize;

use crate::failure::{Failure, refusal};
use crate::model::Model;
use crate::moments::Moments;
use crate::pickle::unpacked;
use crate::table::Object;

/// The keys that say how to load a file. Loading it tells what is wrong if they cannot be read.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Head {
    format: String,
    precision: String,
}

/// A model or moments, from the `bytes` of a file.
#[pyfunction]
pub fn load<'py>(py: Python<'py>, name: &str, bytes: &[u8]) -> PyResult<Object<'py>> {
    let json = Source::bytes(name, bytes).read_json().map_err(Failure::from)?;
    let Head { format, precision } = serde_json::from_str(&json).unwrap_or_default();
    let in_file = |error| refusal(format!("{name}: {error}"));
    match (&format[..], &precision[..]) {
        ("hotelling-moments", _) => {
            Moments(SavedMoments::from_json(json).map_err(in_file)?).into_bound_py_any(py)
        }
        (_, "f32") => {
            Model::new(SavedModel::<f32>::from_json(json).map_err(in_file)?).into_bound_py_any(py)
        }
        _ => Model::new(SavedModel::<f64>::from_json(json).map_err(in_file)?).into_bound_py_any(py),
    }
}

#[pyfunction]
pub fn unpickle_model(bytes: &[u8], is_single: bool) -> PyResult<Model> {
    Ok(if is_single {
        Model::new::<f32>(unpacked(bytes)?)
    } else {
        Model::new::<f64>(unpacked(bytes)?)
    })
}

#[pyfunction]
pub fn unpickle_moments(bytes: &[u8]) -> PyResult<Moments> {
    Ok(Moments(unpacked(bytes)?))
}
