//! PCA against scikit-learn and linfa, each with its default solver.

use hotelling::Real;
use hotelling::prelude::*;
use linfa::traits::Fit;

use crate::data::{boston, factors_and_noise, harmonic};
use crate::race::{Race, numbers};
use crate::{Job, job};

/// Where scikit-learn picks its randomized solver, its answer is only this close.
const RANDOMIZED: f64 = 1e-2;

pub fn jobs() -> Vec<Job> {
    let table = factors_and_noise::<f64>;
    vec![
        job("pca-small", small),
        job("pca-tall", move |race| {
            race.describe("PCA 200,000 x 100, k = 10", 2.5, 1e-10);
            against_scikit_learn(race, &table(200_000, 100), 10);
        }),
        job("pca-embeddings", |race| {
            race.describe("PCA 200,000 x 384 in f32, k = 64", 1.4, 1e-4);
            against_scikit_learn(race, &factors_and_noise::<f32>(200_000, 384), 64);
        }),
        job("pca-images", move |race| {
            race.describe("PCA 70,000 x 784, k = 50", 1.5, 1e-10);
            against_scikit_learn(race, &table(70_000, 784), 50);
        }),
        job("pca-wide", move |race| {
            race.describe("PCA 234 x 12,288, k = 15", 15.0, RANDOMIZED);
            against_scikit_learn(race, &table(234, 12_288), 15);
        }),
        job("pca-square", |race| {
            race.describe("PCA 5000 x 5000, k = 20", 3.0, RANDOMIZED);
            against_scikit_learn(race, &harmonic(5000, 5000), 20);
        }),
        job("pca-all", move |race| {
            race.describe("PCA 4000 x 1000, all components", 4.0, 1e-10);
            against_scikit_learn(race, &table(4000, 1000), 1000);
        }),
    ]
}

fn hotelling<T: Real>(race: &mut Race, x: &Matrix<T>, k: usize) {
    let fit = || Pca::options().keep(Keep::Components(k)).fit(x).unwrap();
    race.run("Hotelling", fit, |pca| {
        assert!(pca.convergence().converged);
        numbers(pca.explained_variance())
    });
}

fn against_scikit_learn<T: Real>(race: &mut Race, x: &Matrix<T>, k: usize) {
    hotelling(race, x, k);
    race.invite_python("pca", x, k);
}

/// linfa iterates, so it is at its best with few components.
fn small(race: &mut Race) {
    race.describe("PCA 506 x 13 (Boston), k = 2", 3.0, 1e-6);
    let x = boston();
    hotelling(race, &x, 2);
    let records =
        linfa::DatasetBase::from(ndarray::Array2::from_shape_vec(x.shape(), x.into_vec()).unwrap());
    let fit = || linfa_reduction::Pca::params(2).fit(&records).unwrap();
    race.run("linfa", fit, |pca| {
        pca.singular_values().iter().map(|value| value * value / 505.0).collect()
    });
}
