//! T², Q, their limits and their parts. Quoted values are from scikit-learn and scipy.

use hotelling_interpret::{Baseline, Interpret};
use hotelling_matrix::{Matrix, Random};
use hotelling_pca::{Error, Keep, LinearMap, Model, Moments, Pca, PcaOptions};
use hotelling_testkit::{assert_close, assert_near, case, table_with_spectrum, weather};

fn keeping(count: usize) -> PcaOptions {
    Pca::options().keep(Keep::Components(count))
}

fn t2(pca: &Pca<f64>, x: &Matrix<f64>) -> Vec<f64> {
    pca.baseline().t2(&pca.transform(x).unwrap()).unwrap()
}

fn row_sums(parts: &Matrix<f64>) -> Vec<f64> {
    parts.iter_rows().map(|row| row.iter().sum()).collect()
}

#[test]
fn t2_of_the_weather_is_the_same_whitened_or_not() {
    for whiten in [false, true] {
        let pca = keeping(3).standardize(true).whiten(whiten).fit(&weather()).unwrap();
        let expected = [7.851460491508406, 3.8495366176605073, 4.379311109939123];
        assert_close(&t2(&pca, &weather())[..3], &expected, 1e-12);
    }
}

#[test]
fn the_limits_of_t2_are_the_beta_and_f_quantiles() {
    let cases = [
        (365, 3, [11.215183152569628, 11.603710418735755]),
        (6, 4, [4.166481475994229, 1157.909338312194]),
        (1_000_000, 3, [11.344819394444126, 11.344959445944172]),
    ];
    for (rows, k, expected) in cases {
        let x: Matrix<f64> = Random::new(1).normal_matrix(rows.min(100), k);
        let weights = vec![rows as f64 / x.rows() as f64; x.rows()];
        let baseline = keeping(k).fit_weighted(&x, &weights).unwrap().baseline();
        let limits = [baseline.t2_limit(0.99), baseline.t2_limit_for_new_rows(0.99)];
        assert_close(&limits.map(|limit| limit.unwrap().unwrap()), &expected, 1e-8);
    }
}

#[test]
fn a_known_covariance_gives_chi_squared_limits() {
    let q = Matrix::from_fn(8, 8, |i, j| f64::from(i == j) * if i < 3 { 9.0 } else { 2.0 });
    let baseline = keeping(3).fit_covariance(&q).unwrap().baseline();
    let limits = [baseline.t2_limit(0.99), baseline.q_limit(0.95)].map(|l| l.unwrap().unwrap());
    assert_close(&limits, &[11.344866730144373, 2.0 * 11.070497693516351], 1e-12);
}

#[test]
fn the_limit_of_q_is_near_the_exact_quantile() {
    // Imhof's integral, for a fitted row given the five dropped eigenvalues, gives 5.5754.
    let baseline = keeping(3).standardize(true).fit(&weather()).unwrap().baseline();
    assert_close(&[baseline.q_limit(0.99).unwrap().unwrap()], &[5.5754], 0.001);
}

#[test]
fn one_normal_row_in_twenty_exceeds_each_95_percent_limit() {
    let x = table_with_spectrum(8000, 7, &[50.0, 20.0, 3.0, 1.0, 0.5, 0.2, 0.1], 2);
    let pca = keeping(2).fit(&x).unwrap();
    let beyond = |values: &[f64], limit: Option<f64>| {
        values.iter().filter(|&&value| value > limit.unwrap()).count() as f64 / 8000.0
    };
    for baseline in [pca.baseline(), Baseline::of(&pca, &x).unwrap()] {
        let shares = [
            beyond(&t2(&pca, &x), baseline.t2_limit(0.95).unwrap()),
            beyond(&pca.squared_residuals(&x).unwrap(), baseline.q_limit(0.95).unwrap()),
        ];
        // Three standard errors of a share of 8000.
        assert_near(&shares, &[0.05; 2], 0.0073);
    }
}

#[test]
fn t2_depends_only_on_the_span_of_the_encoder() {
    let (x, pca) = (weather(), keeping(2).fit(&weather()).unwrap());
    // Three shifted, correlated scores that hold only two directions.
    let mixed = Matrix::from_rows(&[[1.0, 2.0], [1e-6, 0.0], [3.0, -1.0]]) * pca.components();
    let map = LinearMap::new(&[0.0; 8], pca.scale(), mixed.as_slice(), mixed.as_slice()).unwrap();
    let baseline = Baseline::of(&map, &x).unwrap();
    assert_near(&baseline.t2(&map.transform(&x).unwrap()).unwrap(), &t2(&pca, &x), 1e-10);
    assert_eq!(baseline.t2_limit(0.99), pca.baseline().t2_limit(0.99));
}

#[test]
fn a_gross_outlier_does_not_pull_the_limit_of_q_under_ordinary_rows() {
    let (mut scores, mut residuals) = (Moments::new(1), Moments::new(1));
    let q = Matrix::from_fn(10_000, 1, |i, _| if i == 0 { 1e7 } else { 1.0 });
    scores.push(&q).and(residuals.push(&q)).unwrap();
    let limit = Baseline::from_moments(&scores, &residuals).unwrap().q_limit(0.99).unwrap();
    assert!((1.0..1e7).contains(&limit.unwrap()));
}

#[test]
fn null_directions_count_in_neither_statistic() {
    let x = case("dependent-column");
    let (all, three) = (keeping(4).fit(&x).unwrap(), keeping(3).fit(&x).unwrap());
    assert_close(&t2(&all, &x), &t2(&three, &x), 1e-9);
    assert_eq!([all, three].map(|pca| pca.baseline().q_limit(0.99)), [Ok(None), Ok(None)]);
    let wide = Pca::options().fit(&case("wide")).unwrap();
    assert_eq!(wide.baseline().t2_limit(0.99), Ok(None));
}

#[test]
fn contributions_and_squared_cosines_add_up() {
    let (x, options) = (weather(), keeping(3).standardize(true).whiten(true));
    let (pca, all) = (options.fit(&x).unwrap(), options.keep(Keep::All).fit(&x).unwrap());
    let column_sums = |parts: Matrix<f64>| row_sums(&parts.transposed().to_matrix());
    assert_close(&row_sums(&pca.t2_contributions(&x).unwrap()), &t2(&pca, &x), 1e-11);
    assert_close(&column_sums(pca.row_contributions(&x).unwrap()), &[1.0; 3], 1e-12);
    assert_close(&row_sums(&pca.feature_contributions()), &[1.0; 3], 1e-12);
    assert_close(&row_sums(&all.row_squared_cosines(&x).unwrap()), &[1.0; 365], 1e-12);
    assert_close(&column_sums(all.feature_squared_cosines()), &[1.0; 8], 1e-12);
}

#[test]
fn bad_scores_and_confidences_are_refused() {
    let baseline = keeping(2).fit(&weather()).unwrap().baseline();
    let not_finite = baseline.t2(&Matrix::from_rows(&[[0.0, f64::NAN]]));
    assert_eq!(not_finite, Err(Error::NotFinite { row: 0, column: 1 }));
    assert_eq!(baseline.t2(&weather()), Err(Error::Width { expected: 2, found: 8 }));
    for confidence in [0.0, 1.0, 95.0, f64::NAN] {
        assert!(matches!(baseline.q_limit(confidence), Err(Error::InvalidOption { .. })));
    }
}
