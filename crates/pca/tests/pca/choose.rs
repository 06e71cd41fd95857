//! The rules for the number of components.

use hotelling_matrix::{Matrix, Random};
use hotelling_pca::{Error, Keep, Model, Moments, Pca, Solver};
use hotelling_testkit::{case, seeded, table_with_spectrum, weather};
use proptest::prelude::*;

const RULES: [Keep; 4] = [Keep::Minka, Keep::Parallel, Keep::GavishDonoho, Keep::Kaiser];

/// Four strong directions, and white noise of the given deviation.
fn planted(rows: usize, columns: usize, noise: f64, seed: u64) -> Matrix<f64> {
    let eigenvalues = [1.3, 1.1, 0.9, 0.7].map(|share| share * columns as f64);
    table_with_spectrum(rows, columns, &eigenvalues, seed)
        + Random::new(seed + 1).normal_matrix(rows, columns) * noise
}

fn kept(rule: Keep, x: &Matrix<f64>) -> usize {
    Pca::options().keep(rule).fit(x).unwrap().components().rows()
}

fn passed(pca: &Pca<f64>, rule: Keep) -> Result<usize, Error> {
    Ok(pca.choose(rule, 0)?.components)
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn every_rule_finds_a_planted_rank_in_any_unit(
        seed in 0..1000_u64, exponent in -100..100, is_wide: bool,
    ) {
        let (rows, columns) = if is_wide { (20, 60) } else { (200, 20) };
        let x = planted(rows, columns, 0.3, seed) * 10_f64.powi(exponent);
        prop_assert_eq!(RULES.map(|rule| kept(rule, &x)), [4; 4]);
    }
}

#[test]
fn a_table_without_noise_gives_its_rank_in_either_precision() {
    let x = planted(100, 16, 0.0, 1);
    assert_eq!(RULES.map(|rule| kept(rule, &x)), [4; 4]);
    let mut moments = Moments::new(16);
    moments.push(&x.cast::<f32>()).unwrap();
    let pca: Pca<f64> = Pca::options().fit_moments(&moments).unwrap();
    assert_eq!(RULES.map(|rule| passed(&pca, rule).unwrap()), [4; 4]);
}

#[test]
fn constant_and_repeated_columns_are_not_taken_for_quiet_noise() {
    let x = planted(200, 16, 0.3, 2);
    let padded = Matrix::from_fn(200, 40, |i, j| if j < 17 { x[(i, j % 16)] } else { 7.0 });
    assert_eq!(RULES.map(|rule| kept(rule, &padded)), [4; 4]);
}

#[test]
fn tied_eigenvalues_are_kept_or_dropped_together() {
    let tied = [9.0, 9.0, 9.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0];
    let x = table_with_spectrum(300, 10, &tied, 3);
    assert_eq!(RULES.map(|rule| kept(rule, &x)), [3; 4]);
    let sphere = table_with_spectrum(300, 10, &[1.0; 10], 4);
    assert_eq!(RULES.map(|rule| kept(rule, &sphere)), [1; 4]);
}

#[test]
fn the_smallest_tables_keep_one_component() {
    for (rows, columns) in [(2, 1), (2, 5), (9, 1)] {
        let x = Random::new(5).normal_matrix(rows, columns);
        assert_eq!(RULES.map(|rule| kept(rule, &x)), [1; 4]);
    }
}

#[test]
fn minkas_rule_agrees_with_scikit_learn() {
    let tables = [weather(), case("base"), case("sixty-by-twelve")];
    assert_eq!(tables.map(|x| kept(Keep::Minka, &x)), [7, 2, 4]);
}

#[test]
fn the_threshold_of_a_square_table_is_the_published_multiple_of_the_median() {
    // Gavish and Donoho give ω(1) = 2.858 for singular values.
    let mut eigenvalues = [1.0; 21];
    eigenvalues[..3].copy_from_slice(&[50.0, 2.859 * 2.859, 2.857 * 2.857]);
    assert_eq!(kept(Keep::GavishDonoho, &table_with_spectrum(22, 21, &eigenvalues, 6)), 2);
}

#[test]
fn parallel_analysis_drops_a_component_that_kaiser_keeps_by_chance() {
    // The third eigenvalue is 1.056. Unrelated columns of this shape exceed it most of the time.
    let pca = Pca::options().standardize(true).fit(&weather()).unwrap();
    assert_eq!([Keep::Kaiser, Keep::Parallel].map(|rule| passed(&pca, rule).unwrap()), [3, 2]);
}

#[test]
fn a_choice_is_what_a_fit_to_rows_or_moments_would_keep() {
    let (x, mut moments) = (case("sixty-by-twelve"), Moments::new(12));
    moments.push(&x).unwrap();
    let one = Pca::options().keep(Keep::Components(1)).fit(&x).unwrap();
    for rule in RULES.into_iter().chain([Keep::Variance(0.9), Keep::All]) {
        let streamed: Pca<f64> = Pca::options().keep(rule).fit_moments(&moments).unwrap();
        assert_eq!(
            [passed(&one, rule).unwrap().max(1), streamed.components().rows()],
            [kept(rule, &x); 2]
        );
    }
}

#[test]
fn only_kaisers_rule_does_without_the_number_of_rows() {
    let c = Matrix::from_rows(&[[4.0, 0.0, 0.0], [0.0, 3.5, 0.0], [0.0, 0.0, 0.1]]);
    let fit = |rule| Pca::options().keep(rule).fit_covariance(&c).map(|pca| pca.rank());
    let refused = || Err(Error::UnknownRows);
    assert_eq!(RULES.map(fit), [refused(), refused(), refused(), Ok(2)]);
}

#[test]
fn a_partial_spectrum_answers_only_what_it_decides() {
    let options = Pca::options().keep(Keep::Components(2)).solver(Solver::Randomized);
    let pca = options.standardize(true).fit(&weather()).unwrap();
    for rule in RULES.into_iter().chain([Keep::Variance(0.9)]) {
        assert_eq!(passed(&pca, rule), Err(Error::PartialSpectrum));
    }
    assert_eq!(passed(&pca, Keep::Variance(0.6)), Ok(2));
    let options = Pca::options().components(6).solver(Solver::Randomized);
    assert_eq!(passed(&options.fit(&planted(60, 30, 0.3, 1)).unwrap(), Keep::Kaiser), Ok(4));
}

#[test]
fn a_fit_that_is_given_a_rule_answers_under_every_solver() {
    let x = planted(60, 40, 0.3, 1);
    for solver in [Solver::Gram, Solver::Svd, Solver::Krylov, Solver::Randomized] {
        for rule in [Keep::Minka, Keep::GavishDonoho, Keep::ScreeNot] {
            let pca = Pca::options().solver(solver).keep(rule).fit(&x).unwrap();
            assert_eq!(pca.components().rows(), 4);
            assert_eq!(pca.choose_automatically().unwrap().components, 4);
        }
    }
}

#[test]
fn the_threshold_of_screenot_is_that_of_its_authors_package() {
    // Their `adaptiveHardThresholding` with the bound 20, squared. It bisects to 10⁻⁵.
    let noise = (0..39).map(|i| 2.0 - f64::from(i) / 25.0);
    let spectrum = Vec::from_iter([50.0, 30.0, 20.0].into_iter().chain(noise));
    for (rows, columns, expected) in [(43, 42, 5.6882), (169, 42, 4.8368), (43, 168, 4.8368)] {
        let pca = Pca::options().fit(&table_with_spectrum(rows, columns, &spectrum, 1)).unwrap();
        let choice = pca.choose(Keep::ScreeNot, 0).unwrap();
        assert!(choice.components == 3 && (choice.thresholds[0] - expected).abs() < 1e-4);
    }
}

#[test]
fn screenot_has_no_answer_where_the_eigenvalues_go_on_falling_or_are_few() {
    let smooth = Vec::from_iter((1..40).map(|j| f64::from(j).powf(-2.5)));
    for x in [table_with_spectrum(40, 200, &smooth, 1), weather()] {
        assert_eq!(Pca::options().keep(Keep::ScreeNot).fit(&x), Err(Error::NoNoiseEdge));
    }
}

#[test]
fn a_truncated_model_scores_like_a_fit_of_that_size() {
    let (x, options) = (weather(), Pca::options().whiten(true));
    let all = options.fit(&x).unwrap();
    let two = options.keep(Keep::Components(2)).fit(&x).unwrap();
    let scores = all.truncated(2).unwrap().transform(&x).unwrap();
    assert!(hotelling_testkit::distance(&scores, &two.transform(&x).unwrap()) < 1e-11);
    assert_eq!(two.truncated(3), Err(Error::ComponentCount { requested: 3, limit: 2 }));
}

#[test]
fn no_component_of_noise_passes_though_one_is_kept() {
    let x: Matrix<f64> = Random::new(7).normal_matrix(200, 12);
    for rule in [Keep::Minka, Keep::Parallel, Keep::GavishDonoho] {
        let pca = Pca::options().standardize(true).keep(rule).fit(&x).unwrap();
        assert_eq!((pca.components().rows(), pca.choose(rule, 0).unwrap().components), (1, 0));
    }
    assert_eq!(Pca::options().cross_validate(&x).unwrap().components, 0);
}

#[test]
fn the_components_that_pass_are_those_above_their_thresholds() {
    let pca = Pca::options().fit(&(planted(60, 12, 0.3, 1) * 1e3)).unwrap();
    for rule in [Keep::Parallel, Keep::GavishDonoho, Keep::Kaiser] {
        let thresholds = pca.choose(rule, 0).unwrap().thresholds;
        let above = pca.spectrum().iter().zip(&thresholds).map(|(value, bar)| value > bar);
        assert_eq!(Vec::from_iter(above.take(5)), [true, true, true, true, false]);
    }
}

#[test]
fn the_automatic_choice_takes_a_rule_whose_assumptions_fit() {
    let choice = |x: &Matrix<f64>, standardize| {
        let choice = Pca::options().standardize(standardize).fit(x).unwrap().choose_automatically();
        choice.map(|choice| (choice.rule, choice.components))
    };
    assert_eq!(choice(&planted(60, 40, 0.3, 1), false), Some((Keep::GavishDonoho, 4)));
    assert_eq!(choice(&Random::new(1).normal_matrix(30, 50), false), Some((Keep::GavishDonoho, 0)));
    assert_eq!(choice(&weather(), true), Some((Keep::Parallel, 2)));
    // Most of the seven eigenvalues are signal, so their median is no measure of the noise.
    for standardize in [false, true] {
        assert_eq!(choice(&planted(8, 200, 0.3, 1), standardize), Some((Keep::Minka, 4)));
    }
    // The eigenvalues of smooth curves never level off.
    let smooth = Vec::from_iter((1..40).map(|j| f64::from(j).powf(-2.5)));
    assert_eq!(choice(&table_with_spectrum(40, 200, &smooth, 1), false), None);
}

#[test]
fn cross_validation_equals_a_regression_for_each_held_out_cell() {
    // numpy, with one call of lstsq for each cell and each k.
    let expected = [8.604354511808896, 8.02083110295183, 10.538682584631724, 110.2545302053757];
    let (weather, columns) = (weather(), [0, 1, 5, 6, 7]);
    let x = Matrix::from_fn(7, 5, |i, j| weather[(i, columns[j])]);
    let found = Pca::options().standardize(true).cross_validate(&x).unwrap();
    hotelling_testkit::assert_close(&found.errors[..4], &expected, 1e-9);
}

#[test]
fn cross_validation_finds_a_planted_rank() {
    let found = |x: &Matrix<f64>| Pca::options().cross_validate(x).unwrap().components;
    let tables =
        [planted(90, 16, 0.3, 1), planted(28, 90, 0.3, 2) * 1e-90, planted(30, 12, 0.0, 3)];
    assert_eq!(tables.each_ref().map(found), [4; 3]);
    let weights = Vec::from_iter((0..90).map(|i| f64::from(i % 3)));
    assert_eq!(Pca::options().cross_validate_weighted(&tables[0], &weights).unwrap().components, 4);
    // More than are tried at first.
    let many =
        table_with_spectrum(70, 60, &[50.0; 24], 4) + Random::new(5).normal_matrix(70, 60) * 0.1;
    assert_eq!(found(&many), 24);
}

#[test]
fn cross_validation_stops_if_its_error_never_turns() {
    // Each cell of a smooth curve follows from its neighbours, and the better the more are used.
    let curves = |rows: usize, columns: usize| {
        let mut x: Matrix<f64> = Random::new(1).normal_matrix(rows, columns);
        for row in x.iter_rows_mut() {
            (0..3).for_each(|_| (1..columns).for_each(|j| row[j] += row[j - 1]));
        }
        Pca::options().cross_validate(&x).map(|found| found.components)
    };
    assert!(matches!(curves(14, 60), Err(Error::StillFalling { components: 10.. })));
    // In single precision, the last components of these curves are lost in rounding.
    let bell = Matrix::from_fn(20, 20, |i, j| (-(i.abs_diff(j) as f32 / 3.0).powi(2)).exp());
    let smooth = Random::new(1).normal_matrix::<f32>(100, 20) * bell;
    assert!(matches!(Pca::options().cross_validate(&smooth), Err(Error::StillFalling { .. })));
    // A table without noise has its answer at the last k, and so has a pair of columns.
    let found = |x: &Matrix<f64>| Pca::options().cross_validate(x).unwrap().components;
    assert_eq!(found(&planted(30, 5, 0.0, 3)), 4);
    assert_eq!(found(&table_with_spectrum(30, 2, &[100.0, 1e-3], 1)), 1);
}
