//! A fit is the optimum that it claims to be: at every part's own scale, and among several optima.

use std::ops::ControlFlow;

use hotelling_matrix::{Matrix, Random};
use hotelling_pca::support::{SharedOptions, Stopping, ignore};
use hotelling_pca::{Error, ProbabilisticPca, RobustPca, SparsePca, SparseSolver, Step};
use hotelling_testkit::*;
use proptest::prelude::*;

#[test]
fn only_the_caller_can_make_an_unconverged_fit_a_result() {
    let ending = |max_iterations, steps: usize, last: ControlFlow<()>| {
        let shared = SharedOptions { max_iterations, ..SharedOptions::default() };
        let observer = &mut |step: &Step<'_, f64>| {
            if step.iteration == steps { last } else { ControlFlow::Continue(()) }
        };
        let mut monitor = shared.stopping(Stopping::by_default(5, 0.1)).unwrap().monitor(observer);
        let _ = (0..steps).try_for_each(|_| monitor.step(0.0, 1.0, None));
        match monitor.finish() {
            Ok(ending) => Ok((ending.converged, ending.iterations)),
            Err(Error::NotConverged { iterations, .. }) => Err(iterations),
            Err(error) => panic!("{error}"),
        }
    };
    let (go, stop) = (ControlFlow::Continue(()), ControlFlow::Break(()));
    assert_eq!(ending(None, 9, go), Err(5));
    assert_eq!(ending(Some(5), 9, go), Ok((false, 5)));
    assert_eq!(ending(None, 3, stop), Ok((false, 3)));
    // A search that gives up by itself has not reached the caller's cap.
    assert_eq!(ending(Some(5), 3, go), Err(3));
}

#[test]
fn the_best_start_is_kept_with_its_own_ending() {
    // A start is a cost, and the step at which its search converges.
    let best = |starts: &[(f64, usize)]| {
        let observer = &mut ignore::<f64>;
        let mut monitor = Stopping::by_default(5, 0.1).monitor(observer);
        let search = |(cost, steps): (f64, usize),
                      monitor: &mut hotelling_pca::support::Monitor<'_, f64>| {
            let _ = (1..).try_for_each(|n| monitor.step(cost, f64::from(n < steps), None));
            Ok((cost, cost))
        };
        let first = search(starts[0], &mut monitor).unwrap();
        let cost = monitor.best_of(first, 0.5, starts[1..].iter().copied(), search).unwrap();
        monitor.finish().ok().map(|ending| (cost, ending.iterations))
    };
    assert_eq!(best(&[(3.0, 1), (2.0, 2), (1.9, 3), (4.0, 9), (3.0, 4)]), Some((2.0, 2)));
    // A better optimum is known to exist, and was not reached.
    assert_eq!(best(&[(3.0, 1), (2.0, 9)]), None);
}

/// With s features of the variance λ together, the criterion is −(λ − λ₁√s/2)²/λ. So a penalty of
/// 1.5 prefers the pair, although the ten have more variance.
#[test]
fn the_sparse_component_is_the_block_with_the_least_criterion() {
    let r = correlated_blocks(&[(10, 0.2), (2, 0.95)]);
    let model = SparsePca::options().components(1).l1(&[1.5]).fit_covariance(&r).unwrap();
    assert!(model.components().row(0)[..10].iter().all(|&loading| loading == 0.0));
}

proptest! {
    #![proptest_config(seeded(6))]

    /// As the penalty falls, the components tend to the rotation of PCA's with the least ‖β‖₁. Between
    /// two angles at which a loading is zero that norm is concave, so it is least at one of them.
    #[test]
    fn a_tiny_penalty_still_turns_the_components(seed: u64, exponent in -9..-6, soft: bool) {
        let x = table_with_spectrum(20, 5, &[100.0, if soft { 100.0 } else { 4.0 }, 1.0, 0.5, 0.1], seed);
        let u = exact_pca(&x, 1).1;
        let size = |rows: &Matrix<f64>| rows.as_slice().iter().map(|beta| beta.abs()).sum::<f64>();
        let turned = |j: usize| {
            let (sin, cos) = f64::atan2(u[(1, j)], u[(0, j)]).sin_cos();
            size(&(Matrix::from_rows(&[[cos, sin], [-sin, cos]]) * u.select_rows(&[0, 1])))
        };
        let solver = if soft { SparseSolver::SoftThreshold } else { SparseSolver::ElasticNet };
        let options = SparsePca::options().solver(solver).ridge(0.0).l1(&[10f64.powi(exponent)]);
        let least = (0..5).map(turned).fold(f64::MAX, f64::min);
        assert_near(&[size(options.fit(&x)?.components())], &[least], 1e-5);
    }
}

#[test]
fn small_penalties_converge_in_a_tables_own_units() {
    for (k, l1) in [(2, 1e-4), (3, 0.01), (3, 0.3)] {
        let ending =
            SparsePca::options().components(k).l1(&[l1]).fit(&weather()).unwrap().convergence();
        assert!(ending.converged && ending.iterations < 300, "{ending:?}");
    }
}

/// Filling the gaps with means hides the stronger pair of features, which few rows have. Each row
/// has one pair, and the likelihood has a peak for either.
#[test]
fn em_finds_the_pair_that_the_filled_table_hides() {
    let sign = |i: usize| if i.is_multiple_of(2) { 1.0 } else { -1.0 };
    let x = Matrix::from_fn(32, 4, |i, j| match (i < 8, j < 2) {
        (true, true) => 3.0 * sign(i) + 0.1 * sign(i / 2 + j),
        (false, false) => 2.0 * sign(i) + 0.1 * sign(i / 2 + j),
        _ => f64::NAN,
    });
    let model = ProbabilisticPca::options().components(1).fit(&x).unwrap();
    // One component serves both pairs, and leaves only the differences within them.
    assert_close(&[model.noise_variance()], &[0.02], 1e-5);
}

#[test]
fn robust_pca_settles_small_columns_too() {
    let (mut random, unit) = (Random::new(1), |j: usize| if j < 2 { 1e-4 } else { 1.0 });
    let common = random.normal_matrix::<f64>(24, 2) * random.normal_matrix(2, 6);
    let x =
        Matrix::from_fn(24, 6, |i, j| unit(j) * (common[(i, j)] + 0.2 * random.normal::<f64>()));
    let found = RobustPca::options().fit(&x).unwrap();
    let exact = RobustPca::options().tolerance(1e-9).fit(&x).unwrap();
    let in_own_units = |a: &Matrix<f64>| Matrix::from_fn(24, 6, |i, j| a[(i, j)] / unit(j));
    let l = in_own_units(found.low_rank());
    assert_near(l.as_slice(), in_own_units(exact.low_rank()).as_slice(), 3e-3);
    assert_near((l + in_own_units(found.outliers())).as_slice(), in_own_units(&x).as_slice(), 3e-3);
}
