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
    assert_eq!(RULES.map(|rule| pca.suggest(rule).unwrap()), [4; 4]);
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
    assert_eq!([Keep::Kaiser, Keep::Parallel].map(|rule| pca.suggest(rule).unwrap()), [3, 2]);
}

#[test]
fn a_suggestion_is_what_a_fit_to_rows_or_moments_would_keep() {
    let (x, mut moments) = (case("sixty-by-twelve"), Moments::new(12));
    moments.push(&x).unwrap();
    let one = Pca::options().keep(Keep::Components(1)).fit(&x).unwrap();
    for rule in RULES.into_iter().chain([Keep::Variance(0.9), Keep::All]) {
        let streamed: Pca<f64> = Pca::options().keep(rule).fit_moments(&moments).unwrap();
        assert_eq!([one.suggest(rule).unwrap(), streamed.components().rows()], [kept(rule, &x); 2]);
    }
}

#[test]
fn only_kaisers_rule_does_without_the_number_of_rows() {
    let q = Matrix::from_rows(&[[4.0, 0.0, 0.0], [0.0, 3.5, 0.0], [0.0, 0.0, 0.1]]);
    let fit = |rule| Pca::options().keep(rule).fit_covariance(&q).map(|pca| pca.rank());
    let refused = || Err(Error::UnknownRows);
    assert_eq!(RULES.map(fit), [refused(), refused(), refused(), Ok(2)]);
}

#[test]
fn a_partial_spectrum_suggests_nothing() {
    let options = Pca::options().keep(Keep::Components(2)).solver(Solver::Randomized);
    assert_eq!(options.fit(&weather()).unwrap().suggest(Keep::Kaiser), Err(Error::PartialSpectrum));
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
