//! Probabilistic PCA, against the definitions written out with d × d matrices.

use std::ops::ControlFlow;

use hotelling_matrix::{Matrix, MatrixError, Random};
use hotelling_pca::{Error, Model, ProbabilisticOptions, ProbabilisticPca};
use hotelling_testkit::{
    assert_close, assert_near, case, condition, distance, exact_pca, naive_product, seeded,
    sine_of_largest_angle, table_with_spectrum, weather,
};
use proptest::prelude::*;

const GAP: f64 = f64::NAN;

fn options(k: usize) -> ProbabilisticOptions {
    ProbabilisticPca::options().components(k)
}

fn table(seed: u64) -> Matrix<f64> {
    table_with_spectrum(24, 5, &[9.0, 4.0, 1.0, 0.3, 0.1], seed).map(|cell| cell + 3.0)
}

fn with_gaps(x: &Matrix<f64>, share: f64, seed: u64) -> Matrix<f64> {
    let mut random = Random::new(seed);
    x.map(|cell| if random.uniform() < share { GAP } else { cell })
}

/// WᵀW + σ²I.
fn covariance(model: &ProbabilisticPca<f64>) -> Matrix<f64> {
    let (k, d) = model.components().shape();
    let w = Matrix::from_vec(model.linear_map().decoder().to_vec(), k, d).unwrap();
    naive_product(&w.transposed(), &w) + Matrix::identity(d) * model.noise_variance()
}

fn log_likelihood(x: &Matrix<f64>, mean: &[f64], c: &Matrix<f64>) -> f64 {
    x.iter_rows().map(|row| condition(row, mean, c).0).sum()
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_closed_form_and_em_both_find_the_pca_subspace(seed: u64, k in 1_usize..4) {
        let x = table(seed);
        let (values, vectors) = exact_pca(&x, 0);
        let noise = values[k..].iter().sum::<f64>() / (5 - k) as f64;
        for em in [false, true] {
            let model = options(k).em(em).seed(seed).fit(&x)?;
            prop_assert!(model.convergence().converged);
            prop_assert_eq!(model.convergence().iterations > 0, em);
            assert_close(&[model.noise_variance()], &[noise], 1e-5);
            assert_close(model.explained_variance(), &values[..k], 1e-5);
            assert_close(&[model.total_variance()], &[values.iter().sum()], 1e-5);
            let leading = vectors.select_rows(&Vec::from_iter(0..k));
            prop_assert!(sine_of_largest_angle(model.components(), &leading) < 1e-5);
            let expected = log_likelihood(&x, model.mean(), &covariance(&model));
            assert_close(&[model.log_likelihood()], &[expected], 1e-12);
        }
    }

    #[test]
    fn the_likelihood_never_falls(seed: u64, k in 1_usize..=5, share in 0.0..0.4, center: bool) {
        let (x, mut last) = (with_gaps(&table(seed), share, seed), f64::MIN);
        let mut highest = f64::MIN;
        let model = options(k).em(true).center(center).max_iterations(25).fit_observed(&x, |step| {
            assert!(step.iteration == 1 || step.objective >= last - 1e-10, "{last} fell to {}", step.objective);
            (last, highest) = (step.objective, highest.max(step.objective));
            ControlFlow::Continue(())
        })?;
        assert_near(&[model.log_likelihood()], &[highest], 1e-7 * 120.0);
        prop_assert_eq!(model.mean() == [0.0; 5], !center);
    }

    #[test]
    fn likelihoods_and_filled_cells_are_those_of_the_gaussian(seed: u64, k in 1_usize..=5) {
        let (model, x) = (options(k).fit(&table(seed))?, with_gaps(&table(!seed), 0.5, seed));
        let (likelihoods, filled) = (model.log_likelihoods(&x)?, model.fill(&x)?);
        for (i, row) in x.iter_rows().enumerate() {
            let (likelihood, expected) = condition(row, model.mean(), &covariance(&model));
            assert_near(&[likelihoods[i]], &[likelihood], 1e-9);
            assert_near(filled.row(i), &expected, 1e-9);
            prop_assert!(row.iter().zip(filled.row(i)).all(|(x, y)| x.is_nan() || x == y));
        }
    }
}

#[test]
fn no_nearby_model_makes_a_table_with_gaps_more_likely() {
    let x = with_gaps(&table(1), 0.2, 2);
    let model = options(2).fit(&x).unwrap();
    let w = Matrix::from_vec(model.linear_map().decoder().to_vec(), 2, 5).unwrap();
    let mut random = Random::new(3);
    for _ in 0..4 {
        let way: Matrix<f64> = random.normal_matrix(4, 5);
        let at = |t: f64| {
            let w = &w + way.select_rows(&[0, 1]) * t;
            let mean: Vec<f64> = (0..5).map(|j| model.mean()[j] + t * way[(2, j)]).collect();
            let noise = Matrix::identity(5) * (model.noise_variance() + t * way[(3, 0)]);
            log_likelihood(&x, &mean, &(naive_product(&w.transposed(), &w) + noise))
        };
        assert_close(&[model.log_likelihood()], &[at(0.0)], 1e-12);
        assert!(at(1e-5) < at(0.0) && at(-1e-5) < at(0.0));
    }
}

#[test]
fn gaps_are_filled_exactly_as_the_noise_vanishes() {
    let x = case("noise-free-with-gaps");
    let (slopes, offsets) = ([1.0, 2.0, -1.0, 3.0], [10.0, 0.0, 5.0, 1.0]);
    let truth = Matrix::from_fn(8, 4, |i, j| (i + 1) as f64 * slopes[j] + offsets[j]);
    for k in [1, 2, 4] {
        let model = options(k).fit(&x).unwrap();
        assert!(model.convergence().converged && model.log_likelihood().is_finite());
        assert!(distance(&model.fill(&x).unwrap(), &truth) < 1e-9);
    }
    let single = x.cast::<f32>();
    assert!(distance(&options(1).fit(&single).unwrap().fill(&single).unwrap(), &truth) < 1e-4);
}

#[test]
fn too_few_cells_are_an_error_and_a_table_without_noise_is_not() {
    let x = table(13);
    let two_a_row = Matrix::from_fn(8, 5, |i, j| if (i + j) % 5 < 3 { GAP } else { x[(i, j)] });
    let vanished = |x: &Matrix<f64>, k| options(k).fit(x).unwrap().noise_vanished();
    assert_eq!(options(3).fit(&two_a_row), Err(Error::TooFewCells { requested: 3, limit: 0 }));
    // A plane passes through any three points.
    let three = x.select_rows(&[0, 1, 2]);
    assert_eq!(options(2).fit(&three), Err(Error::TooFewCells { requested: 2, limit: 1 }));
    assert!(vanished(&case("noise-free-with-gaps"), 2) && vanished(&case("dependent-column"), 4));
    assert!(!vanished(&with_gaps(&x, 0.1, 1), 3) && !vanished(&x, 3) && !vanished(&x, 5));
}

#[test]
fn with_many_gaps_the_seed_does_not_choose_the_peak() {
    let x = with_gaps(&table(14), 0.5, 15);
    let [first, second] = [0, 1].map(|seed| options(2).seed(seed).max_iterations(20).fit(&x));
    assert_eq!(first.unwrap(), second.unwrap());
}

#[test]
fn a_standardising_model_gives_the_likelihood_of_the_standardised_rows() {
    let x = table(16);
    let [own, standardized] = [false, true].map(|s| options(5).standardize(s).fit(&x).unwrap());
    let jacobian: f64 = standardized.scale().iter().map(|scale| 24.0 * scale.ln()).sum();
    assert_close(&[standardized.log_likelihood() - jacobian], &[own.log_likelihood()], 1e-12);
}

#[test]
fn components_far_smaller_than_the_first_are_found() {
    let spectrum = [1.0, 1e-6, 1e-12, 1e-14, 1e-14];
    let x = table_with_spectrum(20, 5, &spectrum, 4);
    for em in [false, true] {
        let model = options(3).em(em).fit(&x).unwrap();
        let found = [model.explained_variance(), &[model.noise_variance(); 2]].concat();
        assert_close(&found, &spectrum.map(|value| value * 0.95), 1e-4);
    }
}

#[test]
fn the_fit_is_the_same_in_any_unit_and_at_any_offset() {
    let x = with_gaps(&table(5).map(|cell| (8.0 * cell).round()), 0.15, 6);
    let model = options(2).fit(&x).unwrap();
    let cells = x.as_slice().iter().filter(|cell| !cell.is_nan()).count() as f64;
    for (unit, offset) in [(1e-140, 0.0), (3e140, 0.0), (1.0, 1e14)] {
        let moved = options(2).fit(&x.map(|cell| cell * unit + offset)).unwrap();
        assert!(distance(moved.components(), model.components()) < 1e-9);
        assert_close(&[moved.noise_variance() / unit / unit], &[model.noise_variance()], 1e-9);
        let shifted = moved.log_likelihood() + cells * f64::ln(unit);
        assert_close(&[shifted], &[model.log_likelihood()], 1e-10);
    }
    let single = options(2).fit(&x.cast::<f32>()).unwrap();
    assert!(distance(single.components(), model.components()) < 1e-5);
}

#[test]
fn standardising_frees_the_filled_cells_from_each_columns_unit() {
    let x = with_gaps(&table(7), 0.15, 8);
    let units = [1e-9, 1.0, 7.0, 1e6, 1e30];
    let rescaled = |x: &Matrix<f64>| Matrix::from_fn(24, 5, |i, j| x[(i, j)] * units[j]);
    let fill = |x: &Matrix<f64>| options(2).standardize(true).fit(x).unwrap().fill(x).unwrap();
    assert_close(fill(&rescaled(&x)).as_slice(), rescaled(&fill(&x)).as_slice(), 1e-9);
}

#[test]
fn an_empty_row_changes_nothing_and_a_constant_column_has_no_loading() {
    let whole = table(9);
    let x =
        with_gaps(&Matrix::from_fn(24, 5, |i, j| if j == 0 { 0.1 } else { whole[(i, j)] }), 0.1, 1);
    let longer = Matrix::from_fn(25, 5, |i, j| if i == 0 { GAP } else { x[(i - 1, j)] });
    let (model, same) = (options(2).fit(&x).unwrap(), options(2).fit(&longer).unwrap());
    assert!(distance(model.components(), same.components()) < 1e-12);
    assert_eq!((same.rows(), same.constant_features()), (Some(24), vec![0]));
    assert!(same.components().iter_rows().all(|u| u[0] == 0.0));
    let filled = same.fill(&longer).unwrap();
    assert_eq!(filled.row(0), same.mean());
    assert!(filled.iter_rows().all(|row| row[0] == 0.1));
    assert_eq!(same.log_likelihoods(&longer).unwrap()[0], 0.0);
}

#[test]
fn rows_without_gaps_are_encoded_by_the_linear_map() {
    let x = weather();
    let model = options(3).standardize(true).fit(&x).unwrap();
    let map = model.linear_map();
    assert!(distance(&model.transform(&x).unwrap(), &map.transform(&x).unwrap()) < 1e-12);
    assert_close(&model.squared_residuals(&x).unwrap(), &map.squared_residuals(&x).unwrap(), 1e-10);
    let sum: f64 = model.log_likelihoods(&x).unwrap().iter().sum();
    assert_close(&[sum], &[model.log_likelihood()], 1e-12);
}

#[test]
fn samples_have_the_models_moments_and_follow_the_seed() {
    let model = options(2).fit(&table(10)).unwrap();
    let refitted = options(5).fit(&model.sample(10_000, 1).unwrap()).unwrap();
    assert_near(refitted.mean(), model.mean(), 0.1);
    let noise = [model.noise_variance(); 3];
    assert_close(
        refitted.explained_variance(),
        &[model.explained_variance(), &noise].concat(),
        0.06,
    );
    assert!(distance(&covariance(&refitted), &covariance(&model)) < 0.4);
    assert_eq!(model.sample(3, 1), model.sample(3, 1));
    assert_ne!(model.sample(3, 1), model.sample(3, 2));
    assert!(matches!(model.sample(usize::MAX, 1), Err(Error::Matrix(MatrixError::Memory { .. }))));
}

#[test]
fn the_cap_and_the_observer_leave_the_model_unconverged() {
    let (x, em) = (table(11), options(2).em(true));
    let capped = em.clone().max_iterations(2).fit(&x).unwrap().convergence();
    let stopped = em.fit_observed(&x, |_| ControlFlow::Break(())).unwrap().convergence();
    assert_eq!([capped, stopped].map(|c| (c.converged, c.iterations)), [(false, 2), (false, 1)]);
}

#[test]
fn bad_tables_and_options_are_refused_by_name() {
    let refusal = |rows: &[[f64; 2]]| options(1).fit(&Matrix::from_rows(rows)).unwrap_err();
    assert_eq!(refusal(&[[1.0, GAP], [2.0, GAP]]), Error::EmptyColumn { column: 1 });
    assert_eq!(refusal(&[[1.0, 2.0], [GAP, GAP]]), Error::TooFewRows { rows: 1, needed: 2 });
    assert_eq!(refusal(&[[1.0, GAP], [GAP, 2.0]]), Error::NoVariance);
    assert_eq!(
        refusal(&[[GAP, 1.0], [f64::INFINITY, 2.0]]),
        Error::NotFinite { row: 1, column: 0 }
    );
    let x = table(12);
    assert_eq!(options(6).fit(&x), Err(Error::ComponentCount { requested: 6, limit: 5 }));
    for absurd in [options(1).max_iterations(0), options(1).tolerance(f64::NAN)] {
        assert!(matches!(absurd.fit(&x), Err(Error::InvalidOption { .. })));
    }
    let model = options(1).fit(&x).unwrap();
    let far = Matrix::from_rows(&[[0.0; 5], [1e200, GAP, 0.0, 0.0, 0.0]]);
    assert_eq!(model.log_likelihoods(&far), Err(Error::OutputOverflow { row: 1 }));
    assert_eq!(model.fill(&Matrix::zeros(1, 4)), Err(Error::Width { expected: 5, found: 4 }));
}
