//! `transform` and `inverse_transform` against scikit-learn's, with the same components.

use hotelling::Real;
use hotelling::prelude::*;
use pulp::bytemuck::Pod;
use serde_json::Value;

use crate::data::{factors_and_noise, harmonic};
use crate::python::Inputs;
use crate::race::{Race, numbers};
use crate::{Job, job};

pub const TARGET: f64 = 1.2;

pub fn jobs() -> Vec<Job> {
    let (double, single) = (factors_and_noise::<f64>, factors_and_noise::<f32>);
    let shapes = [
        both_ways("tall", "200,000 x 100, k = 10", 10, move || double(200_000, 100)),
        both_ways("embeddings", "200,000 x 384 in f32, k = 64", 64, move || single(200_000, 384)),
        both_ways("images", "70,000 x 784, k = 50", 50, move || double(70_000, 784)),
        both_ways("wide", "234 x 12,288, k = 15", 15, move || double(234, 12_288)),
        both_ways("square", "5000 x 5000, k = 20", 20, || harmonic(5000, 5000)),
        both_ways("all", "4000 x 1000, all components", 1000, move || double(4000, 1000)),
    ];
    shapes.into_iter().flatten().collect()
}

fn both_ways<T: Real + Pod>(
    name: &str,
    shape: &'static str,
    k: usize,
    table: impl Fn() -> Matrix<T> + Copy + 'static,
) -> [Job; 2] {
    let fitted = move || {
        let x = table();
        (Pca::options().components(k).fit(&x).unwrap(), x)
    };
    let forth = move || {
        let (pca, x) = fitted();
        race("transform", shape, (&pca, &x), || pca.transform(&x).unwrap())
    };
    let back = move || {
        let (pca, x) = fitted();
        let codes = pca.transform(&x).unwrap();
        race("inverse_transform", shape, (&pca, &codes), || pca.inverse_transform(&codes).unwrap())
    };
    [job(format!("transform-{name}"), forth), job(format!("inverse-{name}"), back)]
}

/// The answer is the last row.
fn race<T: Real + Pod>(
    method: &str,
    shape: &str,
    (pca, input): (&Pca<T>, &Matrix<T>),
    map: impl Fn() -> Matrix<T>,
) -> Value {
    Race::new(format!("`{method}`, {shape}"), 1000.0 * T::EPSILON.to_f64())
        .enter("Hotelling", map, |output| numbers(output.row(output.rows() - 1)))
        .against("scikit-learn", TARGET)
        .enter_python("models.linear_map", &inputs(method, pca, input))
        .run()
}

/// What scikit-learn needs to apply the same model.
pub fn inputs<T: Real + Pod>(method: &str, pca: &Pca<T>, input: &Matrix<T>) -> Inputs {
    let inputs = Inputs::new().matrix("x", input).matrix("components", pca.components());
    inputs.array("mean", pca.mean(), &[pca.mean().len()]).value("method", method)
}
