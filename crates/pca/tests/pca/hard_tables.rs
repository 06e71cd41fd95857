//! Large means, odd units, tiny variances and constant columns.

use hotelling_matrix::{Matrix, Random, Real};
use hotelling_pca::{Error, Keep, Model, Moments, Pca, Solver};
use hotelling_testkit::*;
use proptest::prelude::*;

use crate::solvers::{EXACT, leading};

#[test]
fn offsets_and_units_change_nothing() {
    for (name, solver) in ["base", "large-mean", "small-units"]
        .iter()
        .flat_map(|name| EXACT.map(|solver| (name, solver)))
    {
        let pca = Pca::options().solver(solver).fit(&case(name)).unwrap();
        assert_close(pca.explained_variance(), &expected_vector(name, "eigenvalues"), 1e-12);
        assert!(distance(pca.components(), &expected_matrix(name, "components")) < 1e-12);
    }
}

#[test]
fn a_mean_that_single_precision_cannot_hold_costs_no_digit() {
    let x = Random::new(1).normal_matrix::<f32>(5000, 3).map(|cell| cell + 3e6);
    let (expected, _) = exact_pca(&x.cast(), 1);
    for solver in [Solver::Auto, Solver::Svd] {
        assert_close(
            Pca::options().solver(solver).fit(&x).unwrap().explained_variance(),
            &expected,
            1e-6,
        );
    }
}

#[test]
fn standardising_works_where_the_variances_are_out_of_range() {
    let x = weather();
    let units = [1e-250, 1e250, 1.0, 1e-160, 1e160, 1e300, 1e-300, 1.0];
    let odd = Matrix::from_fn(365, 8, |i, j| x[(i, j)] * units[j]);
    let expected = Pca::options().standardize(true).fit(&x).unwrap();
    for solver in [Solver::Auto, Solver::Svd] {
        let pca = Pca::options().standardize(true).solver(solver).fit(&odd).unwrap();
        assert_close(pca.explained_variance(), expected.explained_variance(), 1e-11);
    }
    assert_eq!(Pca::options().fit(&odd), Err(Error::Overflow { column: 5 }));
    assert!(matches!(Pca::options().fit(&(&x * 1e-200)), Err(Error::Underflow { .. })));
}

#[test]
fn the_automatic_solver_goes_back_to_the_data_for_small_variances() {
    let values = Vec::from_iter((0..12).map(|j| 0.01_f64.powi(j)));
    for (m, d) in [(200, 12), (13, 40)] {
        let x = table_with_spectrum(m, d, &values, 2);
        let pca = Pca::options().fit(&x).unwrap();
        assert_close(pca.explained_variance(), &values, 1e-4);
        assert!(
            pca.rank() == 12
                && !pca.needs_second_pass()
                && orthogonality_loss(pca.components()) < 1e-13
        );
        assert!(Pca::options().solver(Solver::Covariance).fit(&x).unwrap().needs_second_pass());
        let single = Pca::options().keep(Keep::Components(5)).fit(&x.cast::<f32>()).unwrap();
        assert_close(single.explained_variance(), &values[..5], 1e-3);
    }
    let graded = Pca::options().fit(&case("graded")).unwrap();
    assert_close(graded.explained_variance(), &expected_vector("graded", "eigenvalues"), 1e-5);
}

/// `count` variances that fall evenly in their logarithms, from 1 at the first to `last` at the kth.
fn falling_to(last: f64, k: usize, count: usize) -> Vec<f64> {
    Vec::from_iter((0..count).map(|j| last.powf(j as f64 / (k - 1) as f64)))
}

/// The fit has these `values`, and so do the scores on its orthonormal components.
#[track_caller]
fn assert_keeps_digits<T: Real>(pca: &Pca<T>, x: &Matrix<T>, values: &[f64], tolerance: f64) {
    let (k, components) = (pca.code_length(), pca.components().cast::<f64>());
    assert_close(pca.explained_variance(), &values[..k], tolerance);
    let scores = naive_product(&x.cast::<f64>(), &components.transposed());
    let variance = |j| exact_pca(&scores.view().block(0..x.rows(), j..j + 1).to_matrix(), 1).0[0];
    assert_close(&Vec::from_iter((0..k).map(variance)), &values[..k], tolerance);
    assert!(orthogonality_loss(&components) < 100.0 * T::EPSILON.to_f64());
    assert!(pca.rank() == k && !pca.needs_second_pass());
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn small_variances_of_mixed_columns_keep_their_digits_at_any_depth(seed: u64) {
        for (m, d) in [(150, 16), (17, 24)] {
            // Within the reach of a window, and beyond it.
            for (single, double, k) in [(1e-5, 1e-8, 8), (6e-6, 2e-11, 16), (1e-8, 1e-12, 12)] {
                let (options, table) =
                    (leading(k, Solver::Auto), |last| table_with_spectrum(m, d, &falling_to(last, k, 16), seed));
                let (x, y) = (table(single).cast::<f32>(), table(double));
                assert_keeps_digits(&options.fit(&x).unwrap(), &x, &exact_pca(&x.cast(), 1).0, 1e-4);
                assert_keeps_digits(&options.fit(&y).unwrap(), &y, &falling_to(double, k, k), 1e-9);
            }
        }
    }

    #[test]
    fn a_streamed_second_pass_in_single_precision_takes_weights_and_constant_columns(seed: u64) {
        for last in [1e-5, 1e-8] {
            let mixed = table_with_spectrum(90, 10, &falling_to(last, 7, 10), seed);
            let x = Matrix::from_fn(90, 11, |i, j| if j == 0 { 7.0 } else { mixed[(i, j - 1)] as f32 });
            let weights = Vec::from_iter((0..90).map(|i| (i % 3) as f32));
            let (options, mut moments) = (leading(7, Solver::Auto), Moments::new(11));
            moments.push_weighted(&x, &weights).unwrap();
            prop_assert!(options.fit_moments::<f32>(&moments).unwrap().needs_second_pass());
            let mut pass = options.second_pass(&moments).unwrap();
            for rows in [0..50, 50..90] {
                pass.push_weighted(&x.view().block(rows.clone(), 0..11), &weights[rows]).unwrap();
            }
            let repeated = x.select_rows(&Vec::from_iter((0..90).flat_map(|i| vec![i; i % 3])));
            let (values, _) = exact_pca(&repeated.cast(), 1);
            assert_keeps_digits(&pass.finish().unwrap(), &repeated, &values, 1e-5);
        }
    }
}

#[test]
fn tiny_columns_in_single_precision_outlast_two_huge_ones_that_are_equal() {
    let noise = Random::new(6).normal_matrix::<f32>(60, 4);
    let table = |huge: [f32; 2]| {
        Matrix::from_fn(60, 5, |i, j| noise[(i, j.max(1) - 1)] * *huge.get(j).unwrap_or(&1e-3))
    };
    let pca = Pca::options().components(4).fit(&table([1e3, 1e3])).unwrap();
    let merged = table([1e3 * 2f32.sqrt(), 0.0]);
    assert_close(pca.explained_variance(), &exact_pca(&merged.cast(), 1).0[..4], 1e-3);
}

#[test]
fn lanczos_in_single_precision_keeps_the_digits_of_small_variances() {
    let values = falling_to(5e-5, 6, 12);
    let x = table_with_spectrum(60, 400, &values, 7).cast::<f32>();
    let pca = leading(6, Solver::Krylov).fit(&x).unwrap();
    assert_eq!(pca.solver(), Solver::Krylov);
    assert_close(pca.explained_variance(), &values[..6], 5e-6);
}

#[test]
fn columns_in_very_different_units_keep_their_own_variances() {
    let white = Pca::options().whiten(true);
    let x = table_with_spectrum(50, 4, &[1.0; 4], 3);
    let units = [1e-6, 1e9, 1.0, 1e-10];
    let pca = white.fit(&Matrix::from_fn(50, 4, |i, j| x[(i, j)] * units[j])).unwrap();
    assert_close(pca.explained_variance(), &[1e18, 1.0, 1e-12, 1e-20], 1e-10);
}

/// Correlated columns, of which the first `graded` have units from 10⁻¹² to 10¹², in a random order.
pub fn in_wild_units(m: usize, d: usize, graded: usize, seed: u64) -> Matrix<f64> {
    let mut random = Random::new(seed);
    let exponent = |j: usize| 12.0 - 24.0 * j.min(graded - 1) as f64 / (graded - 1) as f64;
    let mut units = Vec::from_iter((0..d).map(|j| 10f64.powf(exponent(j))));
    random.shuffle(&mut units);
    let noise = random.normal_matrix::<f64>(m, d + 1);
    Matrix::from_fn(m, d, |i, j| (noise[(i, j)] + noise[(i, d)]) * units[j])
}

/// The variances are Jacobi's, and the scores have them, which needs the small loadings' digits too.
#[track_caller]
pub fn assert_resolves(pca: &Pca<f64>, x: &Matrix<f64>) {
    let count = pca.components().rows();
    assert_close(pca.explained_variance(), &exact_pca(x, 1).0[..count], 1e-9);
    assert!(pca.rank() == count && !pca.needs_second_pass());
    assert!(orthogonality_loss(pca.components()) < 1e-13);
    let scores = pca.transform(x).unwrap();
    let variance =
        |j: usize| scores.iter_rows().map(|t| t[j] * t[j]).sum::<f64>() / (x.rows() - 1) as f64;
    assert_close(&Vec::from_iter((0..count).map(variance)), pca.explained_variance(), 1e-8);
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn wild_units_keep_their_variances_in_any_shape(seed: u64) {
        for (m, d, direct) in [(60, 5, Solver::Covariance), (50, 24, Solver::Covariance), (14, 20, Solver::Gram)] {
            let x = in_wild_units(m, d, d, seed);
            for (solver, expected) in [(Solver::Auto, direct), (Solver::Svd, Solver::Svd)] {
                let pca = Pca::options().solver(solver).fit(&x).unwrap();
                assert_resolves(&pca, &x);
                prop_assert_eq!(pca.solver(), expected);
            }
            prop_assert!(Pca::options().solver(direct).fit(&x).unwrap().needs_second_pass());
            // Single precision has the range for these deviations, though not for their squares' ratio.
            let single = Pca::options().fit(&x.cast::<f32>()).unwrap();
            assert_close(single.explained_variance(), &exact_pca(&x, 1).0[..d.min(m - 1)], 1e-3);
        }
    }

    #[test]
    fn wild_units_keep_their_variances_in_a_stream(seed: u64) {
        let (x, mut moments) = (in_wild_units(60, 12, 12, seed), Moments::new(12));
        moments.push(&x).unwrap();
        assert_resolves(&Pca::options().fit_moments(&moments).unwrap(), &x);
        let mut pass = Pca::options().second_pass(&moments).unwrap();
        pass.push(&x).unwrap();
        assert_resolves(&pass.finish().unwrap(), &x);
        let of_matrix = Pca::options().fit_covariance(&moments.covariance(1).unwrap()).unwrap();
        assert_close(of_matrix.explained_variance(), &exact_pca(&x, 1).0, 1e-9);
    }
}

#[test]
fn lanczos_goes_on_beneath_huge_columns() {
    let x = in_wild_units(70, 80, 4, 1);
    let pca = leading(6, Solver::Krylov).fit(&x).unwrap();
    assert_resolves(&pca, &x);
    assert_eq!(pca.solver(), Solver::Krylov);
    let single = leading(6, Solver::Krylov).fit(&x.cast::<f32>()).unwrap();
    assert_close(single.explained_variance(), pca.explained_variance(), 1e-4);
}

#[test]
fn a_difference_of_huge_columns_is_not_overlooked_beside_tiny_ones() {
    // The first two columns differ by a billionth, which their covariances cannot hold.
    let whole = Random::new(2).normal_matrix::<f64>(80, 40).map(|cell| (cell * 64.0).round());
    let (huge, gap) = (2f64.powi(32), 4.0);
    let table = |first_two: &dyn Fn(&[f64]) -> [f64; 2]| {
        Matrix::from_fn(80, 40, |i, j| {
            if j < 2 { first_two(whole.row(i))[j] } else { whole[(i, j)] / 1024.0 }
        })
    };
    let x = table(&|row| [huge * row[0] + gap * row[1], huge * row[0] - gap * row[1]]);
    let turned = table(&|row| [huge * row[0], gap * row[1]].map(|cell| cell * 2f64.sqrt()));
    for count in [3, 40] {
        let pca = Pca::options().components(count).fit(&x).unwrap();
        assert_close(pca.explained_variance(), &exact_pca(&turned, 1).0[..count], 1e-3);
        assert_close(&pca.explained_variance()[1..2], &exact_pca(&turned, 1).0[1..2], 1e-5);
        assert_eq!(pca.solver(), Solver::Svd);
    }
}

#[test]
fn a_constant_column_is_told_from_a_tiny_one() {
    let x = case("constant-column");
    for solver in EXACT {
        let pca = Pca::options().standardize(true).solver(solver).fit(&x).unwrap();
        assert_near(
            pca.explained_variance(),
            &expected_vector("constant-column", "eigenvalues"),
            1e-13,
        );
        let [constant] = pca.constant_features()[..] else { panic!("one column is constant") };
        assert_eq!([0, 1, 2, 3].map(|i| pca.components()[(i, constant)]), [0.0, 0.0, 0.0, 1.0]);
        assert_eq!(pca.rank(), 3);
    }
}

#[test]
fn whitening_a_null_direction_names_the_rank() {
    for (offset, solver) in
        [0.0, 1e6].iter().flat_map(|offset| EXACT.map(|solver| (offset, solver)))
    {
        for (m, d) in [(40, 7), (9, 150)] {
            let x = table_with_spectrum(m, d, &[5.0, 2.0, 1.0], 4).map(|cell| cell + offset);
            let options = Pca::options().solver(solver).whiten(true).keep(Keep::Components(5));
            assert_eq!(options.fit(&x), Err(Error::Rank { rank: 3, requested: 5 }), "{solver:?}");
        }
    }
}

#[test]
fn signs_do_not_depend_on_row_order() {
    let (x, mut random) = (case("sign-tie"), Random::new(5));
    let mut order = Vec::from_iter(0..x.rows());
    for _ in 0..30 {
        random.shuffle(&mut order);
        let pca = Pca::options().standardize(true).fit(&x.select_rows(&order)).unwrap();
        assert!(distance(pca.components(), &expected_matrix("sign-tie", "components")) < 1e-12);
    }
}
