//! Records in a compact form, for `pickle`.

use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::failure::{Outcome, refusal};
use crate::table::Object;

pub fn packed(record: &impl Serialize) -> Outcome<Vec<u8>> {
    postcard::to_allocvec(record).map_err(|error| refusal(format!("cannot pickle this: {error}")))
}

pub fn unpacked<R: DeserializeOwned>(bytes: &[u8]) -> Outcome<R> {
    postcard::from_bytes(bytes).or(Err(refusal("this pickle is damaged, or from a later version")))
}

/// One of this module's functions, which a pickle names.
pub fn function<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    py.import("_hotelling_pca.native")?.getattr(name)
}
