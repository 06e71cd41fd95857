//! What the paper states about PCA, as properties of any table.

use hotelling_matrix::{Matrix, Random, vector};
use hotelling_pca::{Keep, LinearMap, Model, Pca, principal_angles};
use hotelling_testkit::*;
use proptest::prelude::*;

/// A table of correlated columns around an offset, and a code length that it allows.
fn table_and_length() -> impl Strategy<Value = (Matrix<f64>, usize)> {
    (3..40usize, 1..14usize, any::<u64>(), any::<prop::sample::Index>()).prop_map(
        |(m, d, seed, k)| {
            let random = &mut Random::new(seed);
            let x = random.normal_matrix::<f64>(m, d) * random.normal_matrix(d, d);
            (x.map(|cell| cell + 7.0), 1 + k.index(d.min(m - 1)))
        },
    )
}

fn fit(x: &Matrix<f64>, k: usize) -> Pca<f64> {
    Pca::options().keep(Keep::Components(k)).ddof(0).fit(x).unwrap()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn reconstruction_error_equals_the_dropped_eigenvalues((x, k) in table_and_length(), ddof in 0..2usize) {
        let pca = Pca::options().keep(Keep::Components(k)).ddof(ddof).fit(&x).unwrap();
        let (values, _) = exact_pca(&x, 0);
        let errors = [pca.reconstruction_error(&x).unwrap(), pca.error_by_code_length()[k]];
        assert_near(&errors, &[values[k..].iter().sum(); 2], 1e-13 * values[0]);
    }

    #[test]
    fn the_residual_is_orthogonal_to_the_projection((x, k) in table_and_length()) {
        let pca = fit(&x, k);
        let residuals = &x - pca.inverse_transform(&pca.transform(&x).unwrap()).unwrap();
        let overlaps = naive_product(&residuals, &pca.components().transposed());
        prop_assert!(vector::norm(overlaps.as_slice()) < 1e-12);
    }

    #[test]
    fn no_other_encoder_does_better((x, k) in table_and_length(), nudge in 0.0..2.0, seed: u64) {
        let (pca, random) = (fit(&x, k), &mut Random::new(seed));
        let [w, r] = [(); 2].map(|()| pca.components() + random.normal_matrix(k, x.columns()) * (nudge * nudge));
        let rival = LinearMap::new(pca.mean(), pca.scale(), w.as_slice(), r.as_slice()).unwrap();
        prop_assert!(pca.reconstruction_error(&x).unwrap() <= rival.reconstruction_error(&x).unwrap() + 1e-12);
    }

    #[test]
    fn scores_are_uncorrelated_and_each_has_its_eigenvalue_as_variance((x, k) in table_and_length()) {
        let pca = fit(&x, k);
        let (scores, values) = (pca.transform(&x).unwrap(), pca.explained_variance());
        let covariance = naive_product(&scores.transposed(), &scores) * (1.0 / x.rows() as f64);
        let expected = Matrix::from_fn(k, k, |i, j| if i == j { values[i] } else { 0.0 });
        prop_assert!(distance(&covariance, &expected) < 1e-13 * values[0]);
    }

    #[test]
    fn whitened_scores_have_unit_covariance_and_rebuild_the_same_rows((x, k) in table_and_length()) {
        let options = Pca::options().keep(Keep::Components(k)).standardize(true);
        let [plain, white] = [false, true].map(|whiten| options.clone().whiten(whiten).fit(&x).unwrap());
        let scores = white.transform(&x).unwrap();
        prop_assert!(orthogonality_loss(&(scores.transposed() * (1.0 / (x.rows() as f64 - 1.0).sqrt()))) < 1e-8);
        let rebuilt = plain.inverse_transform(&plain.transform(&x).unwrap()).unwrap();
        prop_assert!(distance(&white.inverse_transform(&scores).unwrap(), &rebuilt) < 1e-11);
    }

    #[test]
    fn loadings_are_the_correlations_of_scores_and_features((x, k) in table_and_length()) {
        let pca = fit(&x, k);
        let unit_columns = |table: &Matrix<f64>| {
            let mut columns = table.transposed().to_matrix();
            for column in columns.iter_rows_mut() {
                let mean = column.iter().sum::<f64>() / column.len() as f64;
                column.iter_mut().for_each(|cell| *cell -= mean);
                vector::normalize(column);
            }
            columns
        };
        let expected = naive_product(&unit_columns(&pca.transform(&x).unwrap()), &unit_columns(&x).transposed());
        prop_assert!(distance(&pca.correlations(), &expected) < 1e-9);
    }

    #[test]
    fn one_row_at_a_time_gives_the_same_as_a_table((x, k) in table_and_length()) {
        let pca = Pca::options().keep(Keep::Components(k)).standardize(true).whiten(true).fit(&x).unwrap();
        let (mut code, mut row) = (vec![0.0; k], vec![0.0; x.columns()]);
        pca.linear_map().transform_row(x.row(1), &mut code).unwrap();
        pca.linear_map().inverse_transform_row(&code, &mut row).unwrap();
        let codes = pca.transform(&x).unwrap();
        assert_near(&code, codes.row(1), 1e-9);
        assert_near(&row, pca.inverse_transform(&codes).unwrap().row(1), 1e-9);
    }
}

#[test]
fn a_used_buffer_gets_the_same_bits_as_a_new_matrix() {
    // From the three loops to thin products and whole tiles, with sums of several blocks.
    for (m, d, k) in [(3, 2, 1), (900, 7, 3), (300, 700, 2), (300, 700, 90), (2000, 100, 20)] {
        let x = Matrix::from_fn(m, d, |i, j| ((i * i + 3 * j * j + i * j) % 1009) as f64);
        let pca = fit(&x, k);
        let (map, mut codes) = (pca.linear_map(), vec![f64::NAN; m * k]);
        map.transform_into(&x, &mut codes).unwrap();
        let (expected, mut rows) = (pca.transform(&x).unwrap(), vec![f64::NAN; m * d]);
        assert_eq!(codes, expected.as_slice());
        map.inverse_transform_into(&expected, &mut rows).unwrap();
        assert_eq!(rows, pca.inverse_transform(&expected).unwrap().as_slice());
        assert!(map.transform_into(&x, &mut codes[1..]).is_err());
        assert!(map.inverse_transform_into(&expected, &mut rows[1..]).is_err());
    }
}

#[test]
fn the_weather_has_its_reference_values() {
    let x = weather();
    let temperatures = Pca::options().ddof(0).fit(&x.view().block(0..365, 0..2)).unwrap();
    assert_near(temperatures.explained_variance(), &[170.12731, 7.84961], 5e-6);
    let all = Pca::options().ddof(0).standardize(true).fit(&x).unwrap();
    assert_near(&all.explained_variance()[..2], &[3.336252, 2.188497], 5e-7);
    assert_near(&[all.error_by_code_length()[2], all.total_variance()], &[2.475251, 8.0], 5e-7);
    let last = all.components().row(7);
    assert_eq!(Vec::from_iter((0..8).filter(|&j| last[j].abs() > 0.05)), [0, 1, 2]);
}

#[test]
fn a_share_of_the_variance_takes_the_fewest_components() {
    let x = table_with_spectrum(30, 6, &[4.0, 3.0, 2.0, 1.0], 1);
    let kept =
        |share| Pca::options().keep(Keep::Variance(share)).fit(&x).unwrap().components().rows();
    assert_eq!([1e-9, 0.4, 0.41, 0.9, 0.91, 1.0].map(kept), [1, 1, 2, 3, 4, 4]);
}

#[test]
fn principal_angles_keep_their_digits_at_both_ends() {
    let angles = [1e-12, 0.3, std::f64::consts::FRAC_PI_2 - 1e-9];
    let a = Matrix::from_fn(3, 6, |i, j| if i == j { 5.0 } else { 0.0 });
    let b = Matrix::from_fn(3, 6, |i, j| {
        [angles[i].cos(), angles[i].sin()][j / 3] * f64::from(i == j % 3)
    });
    assert_close(&principal_angles(&a, &b).unwrap(), &angles, 1e-12);
}
