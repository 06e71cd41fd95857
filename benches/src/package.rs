//! The Python package, against the library that it calls and against scikit-learn.
//!
//! The package runs in a Python that has it installed, and a job is skipped if none does.

use hotelling::Real;
use hotelling::prelude::*;
use pulp::bytemuck::Pod;
use serde_json::Value;

use crate::data::factors_and_noise;
use crate::python::{Inputs, run_once};
use crate::race::{Race, numbers};
use crate::{Job, job, maps};

/// A call from Python may take a twentieth longer.
const OF_THE_LIBRARY: f64 = 1.0 / 1.05;

pub fn jobs() -> Vec<Job> {
    vec![
        job("python-small", || race::<f64>("150 x 4", (150, 4), 2, None)),
        job("python-tall", || {
            race::<f64>("200,000 x 100", (200_000, 100), 10, Some(OF_THE_LIBRARY))
        }),
        job("python-embeddings", || {
            race::<f32>("200,000 x 384 in f32", (200_000, 384), 64, Some(OF_THE_LIBRARY))
        }),
        job("python-transform", || {
            map::<f32>("transform", "200,000 x 384 in f32", (200_000, 384), 64)
        }),
        job("python-inverse-tall", || {
            map::<f64>("inverse_transform", "200,000 x 100", (200_000, 100), 10)
        }),
        job("python-inverse-images", || {
            map::<f64>("inverse_transform", "70,000 x 784", (70_000, 784), 50)
        }),
    ]
}

fn race<T: Real + Pod>(
    shape: &str,
    (m, d): (usize, usize),
    k: usize,
    target: Option<f64>,
) -> Value {
    if !run_once("package.installed", &Inputs::new()) {
        return Value::Null;
    }
    let x = factors_and_noise::<T>(m, d);
    let inputs = Inputs::new().matrix("x", &x).value("k", k);
    let race = Race::new(format!("PCA from Python, {shape}, k = {k}"), T::EPSILON.sqrt().to_f64())
        .enter_python("package.pca", &inputs)
        .against("scikit-learn", 1.0)
        .enter_python("models.pca", &inputs);
    let Some(target) = target else { return race.run() };
    let fit = || Pca::options().components(k).fit(&x).unwrap();
    race.against_yardstick("the same call in Rust", target)
        .enter("the library", fit, |pca| numbers(pca.explained_variance()))
        .run()
}

/// The package fits the same model for itself, before the race.
fn map<T: Real + Pod>(method: &str, shape: &str, (m, d): (usize, usize), k: usize) -> Value {
    if !run_once("package.installed", &Inputs::new()) {
        return Value::Null;
    }
    let x = factors_and_noise::<T>(m, d);
    let pca = Pca::options().components(k).fit(&x).unwrap();
    let input = if method == "transform" { &x } else { &pca.transform(&x).unwrap() };
    let own = Inputs::new().matrix("x", &x).value("k", k).value("method", method);
    Race::new(format!("`{method}` from Python, {shape}, k = {k}"), 1000.0 * T::EPSILON.to_f64())
        .enter_python("package.linear_map", &own)
        .against("scikit-learn", maps::TARGET)
        .enter_python("models.linear_map", &maps::inputs(method, &pca, input))
        .run()
}
