//! Robust PCA, against planted answers and the conditions for an optimum.

use std::ops::ControlFlow;

use hotelling_matrix::{Matrix, Random};
use hotelling_pca::{Error, Keep, Model, Pca, RobustDecomposition, RobustPca};
use hotelling_testkit::{
    assert_close, assert_near, case, distance, jacobi, naive_product, seeded,
    sine_of_largest_angle, weather,
};
use proptest::prelude::*;

fn fit(x: &Matrix<f64>) -> RobustDecomposition<f64> {
    let parts = RobustPca::options().fit(x).unwrap();
    assert!(parts.convergence().converged);
    parts
}

fn relative_error<T: hotelling_matrix::Real>(found: &Matrix<T>, truth: &Matrix<f64>) -> f64 {
    distance(found, truth) / distance(truth, &(truth * 0.0))
}

/// A random matrix of the given rank, and spikes of ±`size` in one cell of twenty.
fn planted((m, d): (usize, usize), rank: usize, size: f64, seed: u64) -> [Matrix<f64>; 2] {
    let mut random = Random::new(seed);
    let low_rank =
        naive_product::<f64>(&random.normal_matrix(m, rank), &random.normal_matrix(rank, d));
    let spike = |_, _| if random.uniform() < 0.05 { size.copysign(random.normal()) } else { 0.0 };
    [low_rank, Matrix::from_fn(m, d, spike)]
}

fn standardized_weather() -> Matrix<f64> {
    let x = weather();
    let pca = Pca::options().standardize(true).ddof(0).fit(&x).unwrap();
    Matrix::from_fn(x.rows(), x.columns(), |i, j| (x[(i, j)] - pca.mean()[j]) / pca.scale()[j])
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_low_rank_matrix_and_its_spikes_are_recovered(
        shape in (60..90usize, 60..90usize), rank in 1..4usize, size in 0..12i32, seed: u64,
    ) {
        let [low_rank, spikes] = planted(shape, rank, 10f64.powi(size), seed);
        let parts = fit(&(&low_rank + &spikes));
        prop_assert_eq!(parts.rank(), rank);
        prop_assert!(relative_error(parts.low_rank(), &low_rank) < 1e-5);
        prop_assert!(relative_error(parts.outliers(), &spikes) < 1e-5);
        prop_assert_eq!(parts.outliers().map(|s| f64::from(s != 0.0)), spikes.map(|s| f64::from(s != 0.0)));
        prop_assert!(parts.convergence().iterations < 60);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_small_table_gives_finite_parts_or_an_error(
        (m, d) in (0..6usize, 0..5usize),
        cells in prop::collection::vec(prop::sample::select(vec![
            0.0, 0.0, 1.0, 1.0, -2.5, 7.0, f64::NAN, 1e-310, 1e-30, 1e30, 1e300, -f64::MAX,
        ]), 30),
        lambda in prop::sample::select(vec![1e-300, 0.4, 1e300]),
        center: bool, standardize: bool,
    ) {
        let x = Matrix::from_fn(m, d, |i, j| cells[i * d + j]);
        let options = RobustPca::options().center(center).standardize(standardize).lambda(lambda);
        match options.max_iterations(40).fit(&x) {
            Err(error) => prop_assert!(!matches!(error, Error::Eigen(_) | Error::Matrix(_)), "{error}"),
            Ok(parts) => {
                let text = format!("{parts:?}");
                prop_assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
            }
        }
    }
}

#[test]
fn the_answer_is_the_same_in_any_unit() {
    let (x, truth) = (case("spikes"), case("spikes-answer"));
    for unit in [1e-300, 1e-6, 1.0, 1e6, 1e300] {
        let parts = fit(&(&x * unit));
        assert_near((parts.low_rank() * (1.0 / unit)).as_slice(), truth.as_slice(), 1e-4);
        assert_eq!(parts.convergence().iterations, fit(&x).convergence().iterations);
    }
}

/// The reference is from numpy's SVD, with a fixed penalty, run until the duality gap was 10⁻¹⁰.
#[test]
fn a_real_table_reaches_its_optimum() {
    let x = standardized_weather();
    let parts = fit(&x);
    let l = parts.low_rank();
    let squares = jacobi(&naive_product(&l.transposed(), l)).0;
    let nuclear_norm: f64 = squares[..parts.rank()].iter().map(|square| square.sqrt()).sum();
    let misfit: f64 = (&x - l).as_slice().iter().map(|cell| cell.abs()).sum();
    assert_close(
        &[nuclear_norm + misfit / 365f64.sqrt(), parts.objective()],
        &[104.025110526; 2],
        1e-6,
    );
    assert_eq!(parts.rank(), 4);
}

#[test]
fn single_precision_recovers_as_well() {
    let [low_rank, spikes] = planted((70, 60), 2, 1e4, 1);
    let parts = RobustPca::options().fit(&(&low_rank + &spikes).cast::<f32>()).unwrap();
    assert!(parts.convergence().converged && parts.rank() == 2);
    assert!(relative_error(parts.low_rank(), &low_rank) < 1e-4);
}

#[test]
fn missing_cells_are_filled_and_are_not_outliers() {
    let [low_rank, spikes] = planted((70, 70), 2, 20.0, 2);
    let mut random = Random::new(3);
    let x = (&low_rank + &spikes).map(|x| if random.uniform() < 0.15 { f64::NAN } else { x });
    let parts = fit(&x);
    assert!(relative_error(parts.low_rank(), &low_rank) < 1e-5);
    assert!(parts.worst_cells(usize::MAX).iter().all(|c| x[(c.row, c.column)].is_finite()));
}

#[test]
fn lambda_allows_for_the_share_of_missing_cells() {
    let ([low_rank, _], mut random) = (planted((80, 80), 1, 0.0, 5), Random::new(6));
    let x = low_rank.map(|x| if random.uniform() < 0.6 { f64::NAN } else { x });
    let observed = x.as_slice().iter().filter(|x| !x.is_nan()).count() as f64 / 6400.0;
    let parts = fit(&x);
    assert_close(&[parts.lambda()], &[1.0 / (observed * 80.0).sqrt()], 1e-15);
    assert!(relative_error(parts.low_rank(), &low_rank) < 1e-4);
}

/// Without over-relaxation this table takes 2,791 steps.
#[test]
fn a_table_in_raw_units_converges() {
    let text = std::fs::read_to_string(hotelling_testkit::bundled("boston.csv")).unwrap();
    let cells = text.lines().skip(1).flat_map(|line| line.split(',').take(13));
    let x = Matrix::from_vec(cells.map(|cell| cell.parse().unwrap()).collect(), 506, 13).unwrap();
    assert!(fit(&x).convergence().iterations < 2000);
}

#[test]
fn an_empty_row_changes_nothing_and_gets_the_means() {
    let x = case("spikes");
    let (m, d) = x.shape();
    let padded = Matrix::from_fn(m + 1, d, |i, j| if i == 0 { f64::NAN } else { x[(i - 1, j)] });
    let (parts, expected) = (fit(&padded), fit(&x));
    assert_eq!(parts.model(), expected.model());
    assert_eq!(&parts.outliers().as_slice()[d..], expected.outliers().as_slice());
    assert_near(parts.low_rank().row(0), expected.model().unwrap().mean(), 1e-12);
}

#[test]
fn the_model_is_the_pca_of_the_clean_table() {
    let [low_rank, spikes] = planted((80, 60), 3, 100.0, 4);
    let x = &low_rank + &spikes;
    let of = |x: &Matrix<f64>| Pca::options().keep(Keep::Components(3)).fit(x).unwrap();
    let (model, clean) = (fit(&x).into_model().unwrap(), of(&low_rank));
    assert!(sine_of_largest_angle(of(&x).components(), clean.components()) > 0.9);
    assert!(distance(model.components(), clean.components()) < 1e-4);
    assert_close(model.explained_variance(), clean.explained_variance(), 1e-5);
    assert!(model.reconstruction_error(&low_rank).unwrap() < 1e-8);
}

#[test]
fn standardising_ignores_each_columns_unit_and_origin() {
    let x = case("base");
    let moved =
        Matrix::from_fn(x.rows(), x.columns(), |i, j| (x[(i, j)] + 50.0) * 1e4f64.powi(j as i32));
    let [a, b] = [&x, &moved].map(|x| RobustPca::options().standardize(true).fit(x).unwrap());
    let places = |parts: &RobustDecomposition<f64>| {
        Vec::from_iter(parts.worst_cells(5).iter().map(|cell| (cell.row, cell.column)))
    };
    assert_eq!(places(&a), places(&b));
    let scores = |parts: &RobustDecomposition<f64>| parts.model()?.transform(parts.low_rank());
    assert!(distance(&scores(&a).unwrap(), &scores(&b).unwrap()) < 1e-6);
    let rebuilt = b.model().unwrap().inverse_transform(&scores(&b).unwrap()).unwrap();
    assert_close(rebuilt.as_slice(), b.low_rank().as_slice(), 1e-6);
}

#[test]
fn the_spread_of_a_column_is_not_moved_by_an_outlier() {
    let x = Matrix::from_rows(&[[1.0, 0.0], [2.0, 0.0], [3.0, 0.0], [4.0, 2.0], [1e9, 4.0]]);
    let parts = RobustPca::options().standardize(true).lambda(2.0).fit(&x).unwrap();
    assert_close(parts.model().unwrap().scale(), &[1.4826, 3.0 * 1.4826], 1e-5);
}

#[test]
fn the_worst_cells_come_largest_first() {
    let truth = case("spikes-answer");
    let mut x = truth.clone();
    x[(3, 1)] += 40.0;
    x[(7, 2)] -= 1e300;
    x[(9, 0)] += 500.0;
    let parts = fit(&x);
    let worst = parts.worst_cells(2);
    assert_eq!(Vec::from_iter(worst.iter().map(|c| (c.row, c.column))), [(7, 2), (9, 0)]);
    assert_near(&[worst[1].expected, worst[1].excess], &[truth[(9, 0)], 500.0], 1e-4);
    assert_eq!(parts.outlier_count(), 3);
}

#[test]
fn a_large_lambda_leaves_no_outliers_and_gives_plain_pca() {
    for x in [case("base"), case("large-mean"), case("wide")] {
        let parts = RobustPca::options().lambda(1e300).components(2).fit(&x).unwrap();
        assert!(parts.convergence().converged && parts.outlier_count() == 0);
        let plain = Pca::options().keep(Keep::Components(2)).fit(&x).unwrap();
        assert_close(parts.model().unwrap().explained_variance(), plain.explained_variance(), 1e-4);
    }
}

#[test]
fn a_table_of_spikes_alone_has_rank_zero_and_no_model() {
    for x in [Matrix::identity(20), Matrix::zeros(5, 3)] {
        let parts = fit(&x);
        assert_eq!((parts.rank(), parts.model()), (0, Err(Error::FlatLowRank)));
        assert_near(parts.outliers().as_slice(), x.as_slice(), 1e-6);
    }
}

#[test]
fn a_constant_column_has_no_loadings() {
    let base = case("base");
    let x = Matrix::from_fn(base.rows(), 4, |i, j| if j == 1 { 0.1 } else { base[(i, j % 3)] });
    for standardize in [false, true] {
        let parts = RobustPca::options().standardize(standardize).fit(&x).unwrap();
        let model = parts.model().unwrap();
        assert!(model.constant_features().contains(&1));
        assert_eq!((model.components()[(0, 1)], model.mean()[1]), (0.0, 0.1));
    }
}

#[test]
fn the_cap_and_the_observer_leave_the_fit_unconverged() {
    let x = case("spikes");
    let capped = RobustPca::options().max_iterations(3).fit(&x).unwrap();
    let stop = |step: &hotelling_pca::Step<'_, f64>| match step.iteration {
        3 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    assert_eq!(RobustPca::options().fit_observed(&x, stop).unwrap(), capped);
    assert_eq!((capped.convergence().converged, capped.convergence().iterations), (false, 3));
}

#[test]
fn bad_tables_and_options_are_refused() {
    let refusal =
        |rows: &[[f64; 2]]| RobustPca::options().fit(&Matrix::from_rows(rows)).unwrap_err();
    assert_eq!(refusal(&[[1.0, f64::NAN], [2.0, f64::NAN]]), Error::EmptyColumn { column: 1 });
    assert_eq!(
        refusal(&[[1.0, 2.0], [f64::INFINITY, 1.0]]),
        Error::NotFinite { row: 1, column: 0 }
    );
    assert_eq!(refusal(&[[1.0, 2.0], [f64::NAN; 2]]), Error::TooFewRows { rows: 1, needed: 2 });
    let (x, options) = (case("base"), RobustPca::options);
    assert!(matches!(options().components(99).fit(&x), Err(Error::ComponentCount { .. })));
    for options in [
        options().lambda(0.0),
        options().lambda(f64::NAN),
        options().tolerance(f64::NAN),
        options().max_iterations(0),
        options().ddof(2),
    ] {
        assert!(matches!(options.fit(&x), Err(Error::InvalidOption { .. })));
    }
}

/// The transposed table is the same problem, and its rows take no steps of their own.
#[test]
fn the_slow_rows_of_a_tall_table_do_not_hold_it_up() {
    let [low_rank, spikes] = planted((800, 5), 1, 10.0, 1);
    let x = low_rank + spikes + Random::new(2).normal_matrix(800, 5) * 0.1;
    let (tall, wide) = (fit(&x), fit(&x.transposed().to_matrix()));
    assert!(relative_error(tall.low_rank(), &wide.low_rank().transposed().to_matrix()) < 1e-4);
    assert_close(&[tall.objective()], &[wide.objective()], 1e-6);
    let steps = [tall, wide].map(|parts| parts.convergence().iterations);
    assert!(2 * steps[0] < steps[1], "{steps:?}");
}
