//! PCA against scikit-learn and linfa, each with its default solver.

use hotelling::Real;
use hotelling::prelude::*;
use hotelling_matrix::simd_level;
use pulp::bytemuck::Pod;
use serde_json::Value;

use crate::data::{boston, factors_and_noise, harmonic};
use crate::python::Inputs;
use crate::race::{Race, no_answer, numbers};
use crate::{Job, job, known};

const EXACT: f64 = 1e-10;
/// Where scikit-learn picks its randomized solver, its answer is only this close.
const RANDOMIZED: f64 = 1e-2;

pub fn jobs() -> Vec<Job> {
    let table = factors_and_noise::<f64>;
    vec![
        job("pca-small", small),
        job("pca-tall", move || {
            let target = if simd_level() == "avx512" { 3.0 } else { 2.0 };
            race("200,000 x 100, k = 10", &table(200_000, 100), 10, target, EXACT)
        }),
        job("pca-embeddings", || {
            race(
                "200,000 x 384 in f32, k = 64",
                &factors_and_noise::<f32>(200_000, 384),
                64,
                1.4,
                1e-4,
            )
        }),
        job("pca-images", move || {
            race("70,000 x 784, k = 50", &table(70_000, 784), 50, 1.4, EXACT)
        }),
        job("pca-wide", move || {
            race("234 x 12,288, k = 15", &table(234, 12_288), 15, 12.0, RANDOMIZED)
        }),
        job("pca-square", || {
            race("5000 x 5000, k = 20", &harmonic(5000, 5000), 20, 1.5, RANDOMIZED)
        }),
        job("pca-all", move || {
            race("4000 x 1000, all components", &table(4000, 1000), 1000, 4.0, EXACT)
        }),
        job("pca-dominant", dominant_column),
        job("pca-steep-3072", || steep("20,000 x 3,072", (20_000, 3072), 128)),
        job("pca-steep-4096", || steep("50,000 x 4,096", (50_000, 4096), 256)),
    ]
}

fn fit<T: Real>(x: &Matrix<T>, k: usize) -> Pca<T> {
    Pca::options().keep(Keep::Components(k)).fit(x).unwrap()
}

fn variances<T: Real>(pca: &Pca<T>) -> Vec<f64> {
    assert!(pca.convergence().converged);
    numbers(pca.explained_variance())
}

fn race<T: Real + Pod>(shape: &str, x: &Matrix<T>, k: usize, target: f64, tolerance: f64) -> Value {
    Race::new(format!("PCA {shape}"), tolerance)
        .enter("Hotelling", || fit(x, k), variances)
        .against("scikit-learn", target)
        .enter_python("models.pca", &Inputs::new().matrix("x", x).value("k", k))
        .run()
}

/// The variances fall as a power of their rank, to 10⁻⁵ of the first at the last that is kept.
fn steep(size: &str, shape: (usize, usize), k: usize) -> Value {
    let power = f64::ln(1e-5) / f64::ln(k as f64);
    let exact = Vec::from_iter((1..=shape.1).map(|j| shape.1 as f64 * (j as f64).powf(power)));
    let x = known::with_variances::<f32>(shape, &exact);
    Race::new(format!("PCA {size} in f32, k = {k}, variances down to 10⁻⁵"), RANDOMIZED)
        .enter(
            "Hotelling",
            || fit(&x, k),
            |pca| {
                let found = variances(pca);
                assert!(known::error(&found, &exact) < 1e-5, "a small variance lost its digits");
                found
            },
        )
        .against("scikit-learn", 2.0)
        .enter_python("models.pca", &Inputs::new().matrix("x", &x).value("k", k))
        .run()
}

/// linfa iterates, so it is at its best with few components.
fn small() -> Value {
    let x = boston();
    Race::new("PCA 506 x 13 (Boston), k = 2", 1e-6)
        .enter("Hotelling", || fit(&x, 2), variances)
        .against("linfa", 3.0)
        .enter("linfa", rust_peers::linfa_pca(x.as_slice(), x.shape(), 2), |pca| {
            pca.singular_values().iter().map(|value| value * value / 505.0).collect()
        })
        .run()
}

/// One variance is 10⁹ times the others, which must keep their digits all the same.
fn dominant_column() -> Value {
    let plain = factors_and_noise::<f64>(2100, 1400);
    let x = Matrix::from_fn(2100, 1400, |i, j| plain[(i, j)] * if j == 0 { 5e4 } else { 1.0 });
    Race::new("PCA 2100 x 1400, k = 8, one column 50,000 times larger", EXACT)
        .enter("Hotelling", || fit(&x, 8), |pca| variances(pca).into_iter().map(f64::ln).collect())
        .against_yardstick("itself, with that column like the others", 1.0 / 3.0)
        .enter("plain", || fit(&plain, 8), no_answer)
        .against("the SVD of scikit-learn", None)
        .enter_python("models.log_variances_by_svd", &Inputs::new().matrix("x", &x).value("k", 8))
        .run()
}
