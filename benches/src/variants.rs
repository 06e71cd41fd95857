//! Robust, sparse, kernel and probabilistic PCA, and factor analysis.

use hotelling::prelude::*;
use hotelling_matrix::Random;
use hotelling_matrix::vector::norm;
use serde_json::Value;

use crate::data::factors_and_noise;
use crate::python::Inputs;
use crate::race::{Race, no_answer, numbers};
use crate::{Job, job};

pub fn jobs() -> Vec<Job> {
    let steps = [(20_000, 200), (200_000, 200), (20_000, 800)]
        .map(|(m, d)| job(format!("em-{m}x{d}"), move || em_steps(m, d)));
    let races = [
        job("robust", robust),
        job("sparse", sparse),
        job("kernel", kernel),
        job("factor", || factor("20,000 x 200", (20_000, 200), 10, 5.0)),
        job("factor-wide", || factor("500 x 3,000", (500, 3000), 4, 2.0)),
        job("growth-sparse", growth_of_sparse),
        job("growth-robust", growth_of_robust),
    ];
    races.into_iter().chain(steps).collect()
}

fn random_sign(random: &mut Random) -> f64 {
    f64::copysign(1.0, random.uniform() - 0.5)
}

/// The experiment of Candès, Li, Ma and Wright.
fn robust() -> Value {
    let mut random = Random::new(4);
    let truth: Matrix<f64> = random.normal_matrix(1000, 50) * random.normal_matrix(50, 1000) * 1e-3;
    let x = truth
        .map(|cell| if random.uniform() < 0.05 { cell + random_sign(&mut random) } else { cell });
    let fit = || RobustPca::options().fit(&x).unwrap();
    Race::new("robust PCA, n = 1000, rank 50, 5% corrupted", 1e-4)
        .enter("Hotelling", fit, |parts| {
            assert!(norm((parts.low_rank() - &truth).as_slice()) < 1e-5 * norm(truth.as_slice()));
            numbers(parts.low_rank().row(999))
        })
        .against("our own numpy loop of inexact ALM", 3.0)
        .enter_python("models.robust", &Inputs::new().matrix("x", &x))
        .run()
}

/// Five factors on twenty columns each, plus unit noise. The answer is who uses which column.
fn sparse() -> Value {
    let mut random = Random::new(5);
    let loadings = Matrix::from_fn(5, 500, |i, j| {
        if j / 20 == i { random_sign(&mut random) * (10 - i) as f64 / 20f64.sqrt() } else { 0.0 }
    });
    let x = random.normal_matrix(2000, 5) * &loadings + random.normal_matrix(2000, 500);
    let fit = || SparsePca::options().components(5).nonzeros(&[20]).fit(&x).unwrap();
    Race::new("sparse PCA, 2000 x 500, 5 x 20 non-zeros", 0.0)
        .enter("Hotelling", fit, |model| {
            let support = |rows: &Matrix<f64>| rows.map(|entry| f64::from(entry != 0.0));
            assert_eq!(support(model.components()), support(&loadings));
            (Matrix::from_rows(&[[1.0; 5]]) * support(model.components())).into_vec()
        })
        .against("scikit-learn, which is not told the count", 5.0)
        .enter_python("models.sparse", &Inputs::new().matrix("x", &x).value("k", 5))
        .run()
}

/// γ is one over the total variance, which is what the default comes to on standardised columns.
fn kernel() -> Value {
    let (x, gamma) = (factors_and_noise::<f64>(10_000, 50), 1.0 / 310.0);
    let fit = || KernelPca::options().gamma(gamma).components(10).fit(&x).unwrap();
    let inputs = Inputs::new().matrix("x", &x).value("k", 10).value("gamma", gamma);
    Race::new("kernel PCA, 10,000 x 50, rbf, k = 10", 1e-10)
        .enter("Hotelling", fit, |model| numbers(model.explained_variance()))
        .against("scikit-learn's ARPACK", 3.0)
        .enter_python("models.kernel", &inputs)
        .in_no_more_memory()
        .run()
}

/// k factors, and noise whose deviation rises from 1 to 5 across the columns.
fn factor(size: &str, (m, d): (usize, usize), k: usize, target: f64) -> Value {
    let mut random = Random::new(10);
    let common: Matrix<f64> = random.normal_matrix(m, k) * random.normal_matrix(k, d);
    let noise = |_, j| (1.0 + 4.0 * j as f64 / d as f64) * random.normal::<f64>();
    let x = common + Matrix::from_fn(m, d, noise);
    let fit = || FactorAnalysis::options().components(k).fit(&x).unwrap().log_likelihood().unwrap();
    let inputs = Inputs::new().matrix("x", &x).value("k", k).value("our_likelihood", fit());
    Race::new(format!("factor analysis, {size}, k = {k}"), 1e-6)
        .enter("Hotelling", fit, |&likelihood| vec![likelihood])
        .against("scikit-learn, to no higher a likelihood", target)
        .enter_python("models.factor", &inputs)
        .run()
}

/// `count` factors whose deviations fall from 3 to 1, and unit noise.
fn few_factors((m, d): (usize, usize), count: usize) -> Matrix<f64> {
    let mut random = Random::new(13);
    let deviation = |j: usize| 3.0 - 2.0 * j as f64 / (count - 1) as f64;
    let factors = Matrix::from_fn(m, count, |_, j| random.normal::<f64>() * deviation(j));
    factors * random.normal_matrix(count, d) + random.normal_matrix(m, d)
}

fn growth_of_sparse() -> Value {
    let [narrow, wide] = [1000, 3000].map(|d| few_factors((500, d), 10));
    let fit = |x| SparsePca::options().components(5).nonzeros(&[20]).fit(x).unwrap();
    Race::new("sparse PCA of dense factors, 500 x 3,000, 5 x 20 non-zeros", 0.0)
        .enter("Hotelling", || fit(&wide), no_answer)
        .against_yardstick("itself on a third of the columns", 1.0 / 12.0)
        .enter("1000 columns", || fit(&narrow), no_answer)
        .run()
}

fn growth_of_robust() -> Value {
    let long = few_factors((10_000, 30), 3);
    let fit = |m| RobustPca::options().standardize(true).fit(&long.view().block(0..m, 0..30));
    Race::new("robust PCA, 10,000 x 30, scaled", 0.0)
        .enter("Hotelling", || fit(10_000).unwrap(), no_answer)
        .against_yardstick("itself on a tenth of the rows", 0.1)
        .enter("1000 rows", || fit(1000).unwrap(), no_answer)
        .run()
}

/// Ten factors, unit noise, and a tenth of the cells missing. There is no peer.
fn em_steps(m: usize, d: usize) -> Value {
    let mut random = Random::new(6);
    let x: Matrix<f64> = random.normal_matrix(m, 10) * random.normal_matrix(10, d);
    let x =
        x.map(|cell| if random.uniform() < 0.1 { f64::NAN } else { cell + random.normal::<f64>() });
    let options = ProbabilisticPca::options().components(10).max_iterations(3);
    Race::new(format!("3 steps of EM, {},000 x {d}, k = 10, 10% missing", m / 1000), 0.0)
        .enter(
            "Hotelling",
            || options.fit(&x).unwrap(),
            |model| numbers(model.explained_variance()),
        )
        .run()
}
