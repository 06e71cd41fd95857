//! The products against faer, OpenBLAS and the processor's own limit.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use hotelling::Moments;
use hotelling_matrix::Random;
use rayon::prelude::*;

use crate::race::{Race, numbers};
use crate::{Job, data, job};

pub fn jobs() -> Vec<Job> {
    vec![job("product-1024", product), job("covariance", covariance)]
}

pub fn instruction_set() -> String {
    format!("{:?}", Level::new()).chars().take_while(|&letter| letter != '(').collect()
}

fn product(race: &mut Race) {
    race.describe("matrix product, n = 1024", 0.95, 1e-12);
    let a = Random::new(1).normal_matrix::<f64>(1024, 1024);
    race.run("Hotelling", || &a * &a, |c| numbers(c.row(1023)));
    let copy = faer::Mat::from_fn(1024, 1024, |i, j| a[(i, j)]);
    race.run("faer", || &copy * &copy, |c| c.row(1023).iter().copied().collect());
    race.invite_python("product", &a, 0);
}

/// The peer does as many multiply-adds as one triangle needs, and nothing else.
fn covariance(race: &mut Race) {
    let (m, d) = (70_000, 784);
    race.describe("centred covariance, 70,000 x 784", 0.7, 1e-12);
    race.count(m as f64 * (d * (d + 1)) as f64);
    let x = data::factors_and_noise::<f64>(m, d);
    let covariance = || {
        let mut moments = Moments::new(d);
        moments.push(&x).and_then(|()| moments.covariance(1)).unwrap()
    };
    race.run("Hotelling", covariance, |q| numbers(q.row(d - 1)));
    let row = || dispatch!(Level::new(), simd => multiply_adds(simd, 100 * d * (d + 1) / 2));
    race.run(
        "FMA peak",
        || (0..m / 100).into_par_iter().map(|_| row()).sum::<f64>(),
        |_| Vec::new(),
    );
    race.invite_python("covariance", &x, 0);
}

/// Twelve independent chains in registers keep both multiply-add units of a core full.
#[inline(always)]
fn multiply_adds<S: Simd>(simd: S, count: usize) -> f64 {
    let mut chains = black_box([S::f64s::splat(simd, 1.0); 12]);
    let half = S::f64s::splat(simd, black_box(0.5));
    for _ in 0..count / (12 * S::f64s::LEN) {
        for chain in &mut chains {
            *chain = half.mul_add(half, *chain);
        }
    }
    chains.into_iter().fold(half, |sum, chain| sum + chain).reduce_sum()
}
