//! Sparse PCA, against its paper's example and the conditions for a minimum.

use std::ops::ControlFlow;

use hotelling_matrix::{Cholesky, Matrix, Random};
use hotelling_pca::{Error, Model, SparseOptions, SparsePca, SparseSolver};
use hotelling_testkit::{
    assert_close, assert_near, distance, exact_pca, jacobi, naive_product, seeded,
    table_with_spectrum, weather,
};
use proptest::prelude::*;

const SOLVERS: [SparseSolver; 2] = [SparseSolver::ElasticNet, SparseSolver::SoftThreshold];

fn options(k: usize) -> SparseOptions {
    SparsePca::options().components(k)
}

/// A centred table.
fn table(seed: u64) -> Matrix<f64> {
    table_with_spectrum(20, 7, &[9.0, 5.0, 3.0, 1.0, 0.5, 0.2, 0.01], seed)
}

fn covariance(centred: &Matrix<f64>) -> Matrix<f64> {
    naive_product(&centred.transposed(), centred) * (1.0 / (centred.rows() - 1) as f64)
}

fn support(loadings: &[f64]) -> Vec<usize> {
    (0..loadings.len()).filter(|&j| loadings[j] != 0.0).collect()
}

/// (G·Gᵀ)^(−½)·G, the nearest orthonormal rows.
fn polar(g: &Matrix<f64>) -> Matrix<f64> {
    let (values, u) = jacobi(&naive_product(g, &g.transposed()));
    let scaled = Matrix::from_fn(u.rows(), u.rows(), |i, j| u[(i, j)] / values[i].sqrt());
    naive_product(&naive_product(&u.transposed(), &scaled), g)
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn no_penalty_gives_pca(seed: u64, k in 1_usize..=4) {
        let x = table(seed);
        let (values, vectors) = exact_pca(&x, 1);
        for options in [options(k).l1(&[0.0]), options(k).nonzeros(&[99])] {
            let model = options.fit(&x)?;
            assert_close(model.explained_variance(), &values[..k], 1e-8);
            let cosines = naive_product(model.components(), &vectors.transposed());
            prop_assert!((0..k).all(|i| cosines[(i, i)].abs() > 1.0 - 1e-9));
        }
    }

    #[test]
    fn the_criterion_falls_to_a_point_that_neither_step_can_improve(
        seed: u64, l1 in 0.2..1.5, ridge in prop::sample::select(vec![0.0, 0.5]),
    ) {
        let (x, penalties) = (table(seed), [l1, l1 / 2.0, 0.0]);
        let mut ends: Vec<(Matrix<f64>, f64)> = Vec::new();
        let model = options(3).l1(&penalties).ridge(ridge).fit_observed(&x, |step| {
            assert!(step.iteration == 1 || step.objective <= ends.pop().unwrap().1 + 1e-11);
            ends.push((step.components.unwrap().to_matrix(), step.objective));
            ControlFlow::Continue(())
        })?;
        let (b, last) = ends.swap_remove(usize::from(ends[1].1 < ends[0].1 - 1e-6));
        prop_assert!(model.convergence().converged);
        let (sigma, mut criterion) = (covariance(&x), 0.0);
        let images = naive_product(&b, &sigma);
        let targets = naive_product(&polar(&images), &sigma);
        for place in (0..3).flat_map(|i| (0..7).map(move |j| (i, j))) {
            let (beta, l1) = (b[place], penalties[place.0]);
            let gradient = 2.0 * (images[place] + ridge * beta - targets[place]);
            let excess = if beta == 0.0 { gradient.abs() - l1 } else { (gradient + l1.copysign(beta)).abs() };
            prop_assert!(excess < 1e-6);
            prop_assert_eq!(model.components()[place] == 0.0, beta == 0.0);
            criterion += beta * (images[place] + ridge * beta - 2.0 * targets[place]) + l1 * beta.abs();
        }
        assert_close(&[last], &[criterion], 1e-9);
    }

    #[test]
    fn variances_are_adjusted_and_the_decoder_is_least_squares(seed: u64, count in 1_usize..6) {
        let x = table(seed);
        let model = options(3).nonzeros(&[count]).fit(&x)?;
        prop_assert!(model.components().iter_rows().all(|v| support(v).len() == count));
        let scores = model.transform(&x)?;
        let l = Cholesky::new(&covariance(&scores))?.l().clone();
        assert_close(model.explained_variance(), &[0, 1, 2].map(|i| l[(i, i)] * l[(i, i)]), 1e-10);
        let residuals = &x - model.inverse_transform(&scores)?;
        assert_near(naive_product(&scores.transposed(), &residuals).as_slice(), &[0.0; 21], 1e-10);

        let (own, sigma) = (support(model.components().row(0)), covariance(&x));
        let best = jacobi(&Matrix::from_fn(count, count, |i, j| sigma[(own[i], own[j])])).0[0];
        assert_close(&model.explained_variance()[..1], &[best], 1e-12);
    }
}

/// The most variance that `count` features have together, by trying all that contain `chosen`.
fn brute_force(sigma: &Matrix<f64>, count: usize, chosen: &[usize]) -> f64 {
    if chosen.len() == count {
        return jacobi(&Matrix::from_fn(count, count, |i, j| sigma[(chosen[i], chosen[j])])).0[0];
    }
    let later = chosen.last().map_or(0, |last| last + 1)..sigma.rows();
    later.map(|j| brute_force(sigma, count, &[chosen, &[j]].concat())).fold(0.0, f64::max)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_component_is_as_good_as_the_best_of_all_supports(seed: u64, rank in 2_usize..12) {
        let factors = Random::new(seed).normal_matrix::<f64>(rank, 10);
        let sigma = naive_product(&factors.transposed(), &factors) + Matrix::identity(10);
        for count in 1..=3 {
            let best = brute_force(&sigma, count, &[]);
            for solver in SOLVERS {
                let model = options(1).nonzeros(&[count]).solver(solver).fit_covariance(&sigma)?;
                assert_close(model.explained_variance(), &[best], 1e-12);
            }
        }
    }
}

/// The first principal direction lies on the many weak features. There are too many to start from all.
#[test]
fn a_few_strong_features_are_found_beside_many_weak_ones() {
    let mut random = Random::new(9);
    let signs = |i: usize, factor: usize| if i >> factor & 1 == 0 { 1.0 } else { -1.0 };
    let x = Matrix::from_fn(64, 300, |i, j| match j {
        170..173 => signs(i, 0) + 0.1 * random.normal::<f64>(),
        _ => signs(i, 1) + random.normal::<f64>(),
    });
    for solver in SOLVERS {
        let model = options(1).nonzeros(&[3]).standardize(true).solver(solver).fit(&x).unwrap();
        assert_eq!(support(model.components().row(0)), [170, 171, 172]);
    }
}

/// Section 5.2 of the paper: ten noisy copies of three factors, the third a mixture of the others.
#[test]
fn the_three_factor_example_is_recovered() {
    let factors = [[290.0, 0.0, -87.0], [0.0, 300.0, 277.5], [-87.0, 277.5, 283.7875]];
    let sigma = Matrix::from_fn(10, 10, |i, j| factors[i / 4][j / 4]) + Matrix::identity(10);
    let ideal = Matrix::from_fn(2, 10, |i, j| if j / 4 == 1 - i { 0.5 } else { 0.0 });
    for solver in SOLVERS {
        let model = options(2).nonzeros(&[4]).solver(solver).fit_covariance(&sigma).unwrap();
        assert_close(model.components().as_slice(), ideal.as_slice(), 1e-12);
        assert_near(&model.explained_variance_ratio(), &[0.409, 0.395], 5e-4);
        assert_eq!(model.rows(), None);
    }
}

#[test]
fn three_loadings_of_the_weather_are_the_temperatures() {
    let model = options(1).nonzeros(&[3]).standardize(true).fit(&weather()).unwrap();
    assert_eq!(support(model.components().row(0)), [0, 1, 2]);
}

#[test]
fn soft_thresholding_is_the_limit_of_a_large_ridge() {
    let x = table_with_spectrum(6, 30, &[9.0, 5.0, 1.0, 0.5], 1);
    let soft = options(2).l1(&[1.0]).fit(&x).unwrap();
    let net = options(2).l1(&[1.0]).ridge(1e9).fit(&x).unwrap();
    assert!(support(soft.components().as_slice()).len() < 50);
    assert!(distance(soft.components(), net.components()) < 1e-6);
    assert_close(soft.explained_variance(), net.explained_variance(), 1e-6);
    let errors = [soft, net].map(|model| model.reconstruction_error(&x).unwrap());
    assert_close(&errors[..1], &errors[1..], 1e-6);
}

#[test]
fn planted_supports_are_found_with_more_features_than_any_covariance_matrix_may_have() {
    let mut random = Random::new(2);
    let signs = |i: usize, factor: usize| if i >> factor & 1 == 0 { 1.0 } else { -1.0 };
    let x = Matrix::from_fn(4, 21_000, |i, j| {
        let signal = if j < 20 { signs(i, j / 10) * [3.0, 2.0][j / 10] } else { 0.0 };
        signal + 0.02 * random.normal::<f64>()
    });
    let model = options(2).nonzeros(&[10]).fit(&x).unwrap();
    let supports: Vec<_> = model.components().iter_rows().map(support).collect();
    assert_eq!(supports, [Vec::from_iter(0..10), Vec::from_iter(10..20)]);
}

#[test]
fn the_fit_is_the_same_in_any_unit_at_any_offset_and_from_the_covariance() {
    let x = table(3).map(|cell| (8.0 * cell).round());
    let settings = |unit: f64| [options(2).nonzeros(&[3]), options(2).l1(&[40.0 * unit * unit])];
    let models = settings(1.0).map(|options| options.fit(&x).unwrap());
    for (unit, offset) in [(1e-140, 0.0), (3e140, 0.0), (1.0, 1e14)] {
        for (options, model) in settings(unit).iter().zip(&models) {
            let moved = options.fit(&x.map(|cell| cell * unit + offset)).unwrap();
            assert_close(moved.components().as_slice(), model.components().as_slice(), 1e-6);
        }
    }
    for (options, model) in settings(1.0).iter().zip(&models) {
        let single = options.fit(&x.cast::<f32>()).unwrap();
        assert_close(single.components().as_slice(), model.components().as_slice(), 1e-3);
        let sigma = covariance(&Matrix::from_fn(20, 7, |i, j| x[(i, j)] - model.mean()[j]));
        let same = options.fit_covariance(&sigma).unwrap();
        assert_close(same.explained_variance(), model.explained_variance(), 1e-6);
    }
}

#[test]
fn a_constant_column_has_no_loading_and_a_repeated_one_does_no_harm() {
    let base = table(4);
    let x = Matrix::from_fn(20, 7, |i, j| if j == 0 { 0.1 } else { base[(i, j % 5)] });
    for options in [options(3).nonzeros(&[5]), options(3).l1(&[0.3])] {
        for options in [options.clone().ridge(0.0), options] {
            let model = options.fit(&x).unwrap();
            assert!(model.convergence().converged && model.constant_features() == [0]);
            assert!(model.components().iter_rows().all(|v| v[0] == 0.0));
            assert!(model.reconstruction_error(&x).unwrap() < 0.2 * model.total_variance());
        }
    }
}

#[test]
fn one_loading_each_on_tied_features_takes_every_feature_once() {
    for solver in SOLVERS {
        let sigma = Matrix::from_fn(3, 3, |i, j| if i == j { 1.0 } else { 0.5 });
        let model = options(3).nonzeros(&[1]).solver(solver).fit_covariance(&sigma).unwrap();
        assert_close(model.explained_variance(), &[1.0, 0.75, 2.0 / 3.0], 1e-12);
    }
}

#[test]
fn the_defaults_follow_the_list_and_the_table() {
    let shape = |options: SparseOptions, x: &Matrix<f64>| -> Vec<usize> {
        options.fit(x).unwrap().components().iter_rows().map(|v| support(v).len()).collect()
    };
    assert_eq!(shape(SparsePca::options(), &table(5)), [3, 3]);
    assert_eq!(shape(SparsePca::options().nonzeros(&[4, 1, 2]), &table(5)), [4, 1, 2]);
    assert_eq!(shape(SparsePca::options(), &table_with_spectrum(9, 4, &[1.0], 5)), [2]);
}

#[test]
fn the_cap_and_the_observer_leave_the_model_unconverged() {
    let (x, options) = (table(6), options(2).l1(&[0.5]));
    let capped = options.clone().max_iterations(2).fit(&x).unwrap().convergence();
    let stopped = options.fit_observed(&x, |_| ControlFlow::Break(())).unwrap().convergence();
    assert_eq!([capped, stopped].map(|c| (c.converged, c.iterations)), [(false, 2), (false, 1)]);
}

#[test]
fn bad_tables_and_options_are_refused_by_name() {
    let (x, two) = (table(7), || options(2));
    for absurd in [
        two().l1(&[]),
        two().l1(&[-1.0]),
        two().l1(&[f64::INFINITY]),
        two().nonzeros(&[0]),
        two().nonzeros(&[1, 2, 3]),
        two().ridge(f64::NAN),
        two().max_iterations(0),
    ] {
        assert!(matches!(absurd.fit(&x), Err(Error::InvalidOption { .. })));
    }
    let Err(Error::Penalty { component: 0, limit }) = options(1).l1(&[f64::MAX]).fit(&x) else {
        panic!("the penalty should have been refused");
    };
    assert!(options(1).l1(&[0.99 * limit]).fit(&x).is_ok());
    assert!(options(1).l1(&[1.01 * limit]).fit(&x).is_err());
    let flat = table_with_spectrum(9, 4, &[1.0], 8);
    assert_eq!(two().fit(&flat), Err(Error::Rank { rank: 1, requested: 2 }));
    let indefinite = Matrix::from_fn(3, 3, |i, j| if i == j { 1.0 } else { -0.9 });
    assert_eq!(two().fit_covariance(&indefinite), Err(Error::NotCovariance));
}

/// PCA's directions of two standardised columns are the diagonals, where the criterion is level.
#[test]
fn unequal_penalties_do_not_end_at_a_saddle() {
    let c = Matrix::from_rows(&[[1.0, 0.05, 0.0], [0.05, 1.0, 0.0], [0.0, 0.0, 3.0]]);
    for (d, penalties) in [(2, [0.5, 0.4]), (3, [0.4, 0.5])] {
        let model = options(2).l1(&penalties).fit_covariance(&c.view().block(0..d, 0..d)).unwrap();
        assert!(model.components().iter_rows().all(|row| support(row).len() == 1));
    }
}
