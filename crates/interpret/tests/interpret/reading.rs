//! Rotations, adequacy and supplementary columns. Quoted values are from scipy and factor_analyzer.

use hotelling_interpret::{
    Adequacy, Interpret, RotationMethod, SupplementaryCategory, SupplementaryNumber,
};
use hotelling_matrix::{Matrix, Random};
use hotelling_pca::{Error, Model, Moments, Pca};
use hotelling_testkit::*;
use proptest::prelude::*;

const METHODS: [RotationMethod; 3] =
    [RotationMethod::Varimax, RotationMethod::Promax, RotationMethod::Oblimin];

fn two_of_the_weather() -> Pca<f64> {
    Pca::options().components(2).standardize(true).fit(&weather()).unwrap()
}

#[test]
fn the_big_five_are_rotated_as_r_rotates_them() {
    // The loadings of R's varimax give back the five components from which it started.
    let varimax = expected_matrix("big-five", "varimax");
    let pca = Pca::options()
        .components(5)
        .fit_covariance(&naive_product(&varimax.transposed(), &varimax));
    for (method, name) in METHODS.into_iter().zip(["varimax", "promax", "oblimin"]) {
        let rotated = pca.as_ref().unwrap().rotated(method).unwrap();
        assert!(rotated.convergence().converged);
        for expected in expected_matrix("big-five", name).iter_rows() {
            let miss = |row: &[f64], sign: f64| {
                row.iter().zip(expected).fold(0.0, |most, (a, b)| (sign * a - b).abs().max(most))
            };
            let loadings = rotated.loadings();
            let misses = loadings.iter_rows().map(|row| miss(row, 1.0).min(miss(row, -1.0)));
            // R's varimax stops at a gain of 10⁻⁵, some thousandths short of the peak.
            let (miss, allowed) =
                (misses.fold(1.0, f64::min), if name == "oblimin" { 1e-4 } else { 5e-3 });
            assert!(miss < allowed, "{name}: {miss}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(9))]

    #[test]
    fn a_rotation_changes_the_scores_and_nothing_else(
        seed: u64, k in 1..5_usize, method in 0..3_usize, whiten: bool, exponent in -100..100,
    ) {
        let x = table_with_spectrum(40, 7, &[9.0, 7.0, 4.0, 3.0, 0.5, 0.2], seed) * 10_f64.powi(exponent);
        let pca = Pca::options().components(k).whiten(whiten).fit(&x).unwrap();
        let rotated = pca.rotated(METHODS[method]).unwrap();
        let scores = rotated.transform(&x).unwrap();

        let covariance = naive_product(&scores.transposed(), &scores) * (1.0 / 39.0);
        prop_assert!(distance(&covariance, &rotated.component_correlations()) < 1e-10);
        assert_close(&rotated.squared_residuals(&x).unwrap(), &pca.squared_residuals(&x).unwrap(), 1e-9);
        let t2 = pca.baseline().t2(&pca.transform(&x).unwrap()).unwrap();
        assert_close(&rotated.baseline().t2(&scores).unwrap(), &t2, 1e-9);
        assert_close(&[rotated.baseline().t2_of_row(scores.row(3)).unwrap()], &t2[3..4], 1e-9);

        let variances = rotated.explained_variance();
        prop_assert!(variances.is_sorted_by(|a, b| a >= b));
        assert_close(&[variances.iter().sum::<f64>()], &[pca.explained_variance().iter().sum()], 1e-10);
        let covariances = naive_product(&scores.transposed(), &x);
        let correlations = Matrix::from_fn(k, 7, |i, j| covariances[(i, j)] / 39.0 / pca.feature_deviations()[j]);
        prop_assert!(distance(&correlations, &rotated.correlations()) < 1e-10);
    }
}

#[test]
fn a_rotation_leaves_a_start_at_which_its_gradient_is_zero() {
    let pca = Pca::options().fit_covariance(&Matrix::from_rows(&[[1.0, 0.6], [0.6, 1.0]])).unwrap();
    let mut loadings = pca.rotated(RotationMethod::Varimax).unwrap().loadings().into_vec();
    loadings.sort_by(f64::total_cmp);
    assert_near(&loadings, &[0.1, 0.1, 0.9, 0.9].map(f64::sqrt), 1e-9);
    let oblique = pca.rotated(RotationMethod::Oblimin).unwrap().component_correlations();
    assert_near(oblique.as_slice(), &[1.0, 0.6, 0.6, 1.0], 1e-5);
}

#[test]
fn a_component_without_variance_cannot_be_rotated() {
    let pca = Pca::options().fit(&case("dependent-column")).unwrap();
    assert_eq!(pca.rotated(RotationMethod::Promax), Err(Error::Rank { rank: 3, requested: 4 }));
}

#[test]
fn loadings_of_standardised_features_are_correlations_whose_squares_sum_to_the_communality() {
    let pca = two_of_the_weather();
    let loadings = pca.loadings();
    assert!(distance(&loadings, &pca.correlations()) < 1e-14);
    let squares = (0..8).map(|j| loadings[(0, j)].powi(2) + loadings[(1, j)].powi(2));
    assert_close(&pca.communalities(), &Vec::from_iter(squares), 1e-14);
}

fn adequacy(x: &Matrix<f64>) -> Option<Adequacy> {
    let mut moments = Moments::new(x.columns());
    moments.push(x).unwrap();
    Adequacy::of(&moments).unwrap()
}

#[test]
fn kmo_and_bartletts_test_agree_with_factor_analyzer() {
    let found = adequacy(&weather()).unwrap();
    let measures = [found.kmo, found.feature_kmo[6].unwrap(), found.bartlett.unwrap().chi_squared];
    assert_close(&measures, &[0.6327207354208333, 0.8503373862062059, 3358.234883615057], 1e-11);
    let cases = [
        (60, 5, 4.659570444643045e-4),
        (40, 4, 8.895681826875671e-5),
        (40, 6, 0.025986792010988552),
    ];
    for (rows, first, p) in cases {
        let part = weather().view().block(0..rows, first..8).to_matrix();
        assert_close(&[adequacy(&part).unwrap().bartlett.unwrap().p_value], &[p], 1e-10);
    }
}

#[test]
fn adequacy_passes_over_constant_columns_and_is_undefined_for_dependent_ones() {
    let x = weather();
    let padded =
        adequacy(&Matrix::from_fn(365, 9, |i, j| if j < 8 { x[(i, j)] } else { 2.0 })).unwrap();
    assert_close(&[padded.kmo], &[0.6327207354208333], 1e-11);
    assert_eq!((padded.feature_kmo[8], padded.bartlett.unwrap().degrees_of_freedom), (None, 28));
    for x in [case("dependent-column"), case("wide"), Random::new(1).normal_matrix(9, 1)] {
        assert_eq!(adequacy(&x), None);
    }
    let matrix = Adequacy::of_covariance(&Matrix::from_rows(&[[4.0, 1.0], [1.0, 1.0]])).unwrap();
    assert_eq!(matrix.unwrap().bartlett, None);
}

#[test]
fn the_day_and_the_season_go_with_the_weather_as_scipy_says() {
    let scores = two_of_the_weather().transform(&weather()).unwrap();
    let (mut day, mut season) = (SupplementaryNumber::new(2), SupplementaryCategory::new(2));
    for (i, row) in scores.iter_rows().enumerate() {
        // A large offset costs no digit, and a row may come in parts.
        for weight in if i % 2 == 0 { [0.25, 0.75] } else { [0.0, 1.0] } {
            day.push(row, 1e15 + i as f64, weight).and(season.push(row, i / 92, weight)).unwrap();
        }
    }
    assert_close(day.correlations(), &[0.18688992753532593, -0.03635774830942436], 1e-11);
    assert_close(&season.correlation_ratios(), &[0.6305998232836993, 0.003392828238566939], 1e-11);
    assert_eq!(day.push(&[0.0; 2], f64::NAN, 1.0), Err(Error::NotFinite { row: 0, column: 2 }));
    assert_eq!(season.push(&[0.0; 2], 0, -1.0), Err(Error::Weight { row: 0 }));
}

/// The largest loading of a feature beside its own, over its deviation.
fn largest_cross_loading(loadings: &Matrix<f64>, deviations: &[f64]) -> f64 {
    let second = |j: usize| {
        let mut sizes = Vec::from_iter(loadings.iter_rows().map(|row| row[j].abs()));
        sizes.sort_by(|a, b| b.total_cmp(a));
        sizes[1] / deviations[j]
    };
    (0..loadings.columns()).map(second).fold(0.0, f64::max)
}

/// Without noise, the three blocks are a perfect simple structure. Equal ones make PCA's a saddle.
#[test]
fn oblimin_finds_three_blocks_whatever_their_sizes() {
    for units in [[1.0; 3], [10.0, 1.0, 1.0], [1e3, 1.0, 0.5], [1.0, 1e-2, 1e-4]] {
        let covariance = Matrix::from_fn(9, 9, |i, j| {
            units[i / 3] * units[j / 3] * if i / 3 == j / 3 { 1.0 } else { 0.3 }
        });
        let pca = Pca::options().components(3).fit_covariance(&covariance).unwrap();
        let rotated = pca.rotated(RotationMethod::Oblimin).unwrap();
        let cross = largest_cross_loading(&rotated.loadings(), pca.feature_deviations());
        assert!(cross < 1e-6, "{units:?}: {cross}");
        let phi = Matrix::from_fn(3, 3, |i, j| if i == j { 1.0 } else { 0.3 });
        assert!(distance(&rotated.component_correlations(), &phi) < 1e-6);
    }
}
