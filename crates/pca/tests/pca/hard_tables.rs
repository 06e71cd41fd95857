//! Large means, odd units, tiny variances and constant columns.

use hotelling_matrix::{Matrix, Random};
use hotelling_pca::{Error, Keep, Pca, Solver};
use hotelling_testkit::*;

use crate::solvers::EXACT;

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

#[test]
fn columns_in_very_different_units_keep_their_own_variances() {
    let white = Pca::options().whiten(true);
    let x = table_with_spectrum(50, 4, &[1.0; 4], 3);
    let units = [1e-6, 1e9, 1.0, 1e-10];
    let pca = white.fit(&Matrix::from_fn(50, 4, |i, j| x[(i, j)] * units[j])).unwrap();
    assert_close(pca.explained_variance(), &[1e18, 1.0, 1e-12, 1e-20], 1e-10);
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
        for (m, d) in [(40, 7), (9, 300)] {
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
