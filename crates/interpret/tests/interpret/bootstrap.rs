//! The bootstrap, against simulations in which the truth is known.

use std::ops::ControlFlow;

use hotelling_interpret::{Bootstrap, Interpret, RotationMethod};
use hotelling_matrix::{Matrix, Random};
use hotelling_pca::{Error, Pca};

fn table(rows: usize, deviations: &[f64], seed: u64) -> Matrix<f64> {
    Random::new(seed).normal_matrix(rows, deviations.len()) * Matrix::from_diagonal(deviations)
}

#[test]
fn the_intervals_cover_the_truth_about_19_times_in_20() {
    let (mut hits, trials) = ([0; 3], 60);
    for seed in 0..trials {
        let x = table(80, &[3.0, 1.0, 0.5], seed);
        let pca = Pca::options().components(1).fit(&x).unwrap();
        let [low, high] = Bootstrap::new(79).intervals(&pca, &x, None).unwrap().components;
        hits[0] += u64::from((low.variances[0]..high.variances[0]).contains(&9.0));
        hits[1] += u64::from((low.shares[0]..high.shares[0]).contains(&(9.0 / 10.25)));
        hits[2] += u64::from((low.vectors[(0, 1)]..high.vectors[(0, 1)]).contains(&0.0));
        assert!(low.vectors[(0, 0)] > 0.9, "the signs are matched");
    }
    // Fewer than 52 of 60 would happen once in 100 runs, and all 180 once in 10,000.
    assert!(hits.iter().all(|&count| count >= 52) && hits != [trials; 3], "{hits:?}");
}

#[test]
fn equal_variances_are_named_and_their_directions_are_in_doubt() {
    let x = table(400, &[4.0, 2.0, 2.0, 0.5], 1);
    let pca = Pca::options().components(3).fit(&x).unwrap();
    let intervals = Bootstrap::new(100).intervals(&pca, &x, None).unwrap();
    let [low, high] = &intervals.components;
    let width = |i, j| high.vectors[(i, j)] - low.vectors[(i, j)];
    assert_eq!(intervals.ties, [1]);
    assert!(width(1, 1).max(width(1, 2)) > 0.6);
    // The first direction is well apart, and has the standard error of Anderson (1963).
    let (first, second) = (pca.explained_variance()[0], pca.explained_variance()[1]);
    let expected = 2.0 * 1.96 * (first * second / 400.0).sqrt() / (first - second);
    assert!((width(0, 1) / expected - 1.0).abs() < 0.25, "{} and {expected}", width(0, 1));
}

#[test]
fn rotated_components_of_equal_weight_keep_their_order() {
    let mut random = Random::new(2);
    let pattern = Matrix::from_fn(2, 6, |i, j| f64::from(u8::from(j / 3 == i)));
    let x = random.normal_matrix(200, 2) * pattern + random.normal_matrix(200, 6) * 0.5;
    let pca = Pca::options().components(2).standardize(true).fit(&x).unwrap();
    let bootstrap = Bootstrap::new(40).rotation(RotationMethod::Varimax);
    let intervals = bootstrap.intervals(&pca, &x, None).unwrap();
    let ([low, high], own) = (intervals.loadings, pca.rotated(RotationMethod::Varimax).unwrap());
    assert!((&high.vectors - &low.vectors).as_slice().iter().all(|&width| width < 0.35));
    assert!((own.loadings() - low.vectors).as_slice().iter().all(|&above| above >= 0.0));
    assert!(intervals.ties.is_empty());
}

#[test]
fn whole_weights_narrow_the_intervals_as_repeated_rows_would() {
    let x = table(60, &[2.0, 1.0], 3);
    let width = |weight: f64| {
        let (weights, options) = ([weight; 60], Pca::options().components(1));
        let pca = options.fit_weighted(&x, &weights).unwrap();
        let ends = Bootstrap::new(400).intervals(&pca, &x, Some(&weights)).unwrap().components;
        (ends[1].variances[0] / ends[0].variances[0]).ln()
    };
    assert!((width(100.0) / width(400.0) - 2.0).abs() < 0.4);
    assert!((width(1.5) / width(100.0) - 10.0).abs() < 2.5);
}

#[test]
fn failures_and_an_observer_end_the_work() {
    let x = table(6, &[1.0; 8], 4);
    let (pca, bootstrap) = (Pca::options().fit(&x).unwrap(), Bootstrap::new(40));
    assert!(matches!(bootstrap.intervals(&pca, &x, None), Err(Error::Resamples { .. })));
    let weights = [1.0, 1.0, -1.0, 1.0, 1.0, 1.0];
    assert_eq!(bootstrap.intervals(&pca, &x, Some(&weights)), Err(Error::Weight { row: 2 }));
    let stopped = bootstrap.intervals_observed(&pca, &x, None, |_| ControlFlow::Break(()));
    assert_eq!(stopped, Err(Error::Stopped));
}
