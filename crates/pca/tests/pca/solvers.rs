//! All solvers agree, with each other and with the definition.

use std::ops::ControlFlow;

use hotelling_matrix::{Matrix, Random};
use hotelling_pca::{Keep, Pca, PcaOptions, Solver};
use hotelling_testkit::*;
use proptest::prelude::*;

pub const EXACT: [Solver; 5] =
    [Solver::Auto, Solver::Covariance, Solver::Gram, Solver::Svd, Solver::Krylov];

const DIRECT: [Solver; 4] = [Solver::Auto, Solver::Covariance, Solver::Gram, Solver::Svd];

pub fn leading(count: usize, solver: Solver) -> PcaOptions {
    Pca::options().keep(Keep::Components(count)).solver(solver)
}

/// A table that is large enough for Lanczos, with a spectrum that falls quickly enough.
fn decaying(m: usize, d: usize, seed: u64) -> Matrix<f64> {
    let noise = Random::new(seed).normal_matrix::<f64>(m, d);
    Matrix::from_fn(m, d, |i, j| noise[(i, j)] / (j * 7 % d + 1) as f64)
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn every_solver_runs_on_weights_large_means_and_constant_columns(m in 40..90usize, seed: u64) {
        // Cells on a grid stay exact under the offset, so the answer is that of the plain table.
        let on_grid = decaying(m, 66, seed).map(|cell| (cell * 4096.0).round() / 4096.0);
        let plain = Matrix::from_fn(m, 66, |i, j| if j % 30 == 4 { 0.0 } else { on_grid[(i, j)] });
        let x = Matrix::from_fn(m, 66, |i, j| plain[(i, j)] + [0.0, 1e9, -3e11][j % 3]);
        let weights = Vec::from_iter((0..m).map(|i| (i % 3) as f64));
        let repeated = plain.select_rows(&Vec::from_iter((0..m).flat_map(|i| vec![i; i % 3])));
        let (values, vectors) = exact_pca(&repeated, 1);
        for solver in &EXACT[1..] {
            let pca = leading(3, *solver).fit_weighted(&x, &weights).unwrap();
            prop_assert_eq!((pca.solver(), pca.constant_features()), (*solver, vec![4, 34, 64]));
            assert_close(pca.explained_variance(), &values[..3], 1e-12);
            prop_assert!(sine_of_largest_angle(pca.components(), &vectors.select_rows(&[0, 1, 2])) < 1e-8);
        }
    }

    #[test]
    fn every_solver_runs_with_any_preprocessing(m in 40..90usize, center: bool, seed: u64) {
        let (common, own) = (decaying(m, 4, !seed), Random::new(seed).normal_matrix::<f64>(m, 64));
        let x = Matrix::from_fn(m, 64, |i, j| (0.1 + common[(i, j % 4)] + 0.1 * own[(i, j)]) * (j + 1) as f64);
        let column = |j: usize| (0..m).map(|i| x[(i, j)]).collect::<Vec<_>>();
        let scaled = |cells: Vec<f64>| {
            let mean = if center { cells.iter().sum::<f64>() / m as f64 } else { 0.0 };
            let length = cells.iter().fold(0.0, |length, cell| f64::hypot(length, cell - mean));
            cells.into_iter().map(move |cell| (cell - mean) / length)
        };
        let z = Matrix::from_vec((0..64).map(column).flat_map(scaled).collect(), 64, m).unwrap();
        let (values, _) = jacobi(&naive_product(&z, &z.transposed()));
        for solver in &EXACT[1..] {
            let options = leading(3, *solver).center(center).standardize(true);
            let (double, single) = (options.fit(&x).unwrap(), options.fit(&x.cast::<f32>()).unwrap());
            prop_assert_eq!([double.solver(), single.solver()], [*solver; 2]);
            assert_close(double.explained_variance(), &values[..3], 1e-12);
            assert_close(single.explained_variance(), &values[..3], 1e-5);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_direct_solvers_agree_with_jacobis_method(m in 2..30usize, d in 1..30usize, seed: u64) {
        let x = Random::new(seed).normal_matrix::<f64>(m, d).map(|cell| cell + 3.0);
        let (by_columns, k) = (x.transposed().to_matrix(), d.min(m - 1));
        let (values, vectors) = exact_pca(&x, 1);
        for solver in DIRECT {
            let options = Pca::options().solver(solver);
            prop_assert!(solver == Solver::Auto || options.fit(&x).unwrap().solver() == solver);
            for pca in [options.fit(&x).unwrap(), options.fit(&by_columns.transposed()).unwrap()] {
                assert_near(pca.explained_variance(), &values[..k], 1e-13 * values[0]);
                let first = |rows: &Matrix<f64>| rows.select_rows(&[0]);
                prop_assert!(sine_of_largest_angle(&first(pca.components()), &first(&vectors)) < 1e-10);
                prop_assert!(orthogonality_loss(pca.components()) < 1e-12);
            }
            let single = options.fit(&x.cast::<f32>()).unwrap();
            assert_near(single.explained_variance(), &values[..k], 1e-5 * values[0]);
        }
    }

    #[test]
    fn weights_count_as_repeated_rows(weights in prop::collection::vec(0..4usize, 5..12), d in 1..15usize, seed: u64) {
        let weights = [weights, vec![1, 2]].concat();
        let x = Random::new(seed).normal_matrix::<f64>(weights.len(), d);
        let repeated = x.select_rows(&Vec::from_iter((0..x.rows()).flat_map(|i| vec![i; weights[i]])));
        let weights = Vec::from_iter(weights.iter().map(|&weight| weight as f64));
        for solver in DIRECT {
            let pca = leading(1, solver).fit_weighted(&x, &weights).unwrap();
            assert_close(pca.explained_variance(), &exact_pca(&repeated, 1).0[..1], 1e-12);
        }
    }

    #[test]
    fn without_centring_the_second_moments_are_analysed(m in 2..20usize, d in 1..20usize, seed: u64) {
        let x = Random::new(seed).normal_matrix::<f64>(m, d).map(|cell| cell + 2.0);
        let (values, _) = jacobi(&(naive_product(&x.transposed(), &x) * (1.0 / (m - 1) as f64)));
        for solver in DIRECT {
            let options = Pca::options().center(false).solver(solver);
            assert_near(options.fit(&x).unwrap().explained_variance(), &values[..m.min(d)], 1e-13 * values[0]);
            let sum: f64 = options.standardize(true).fit(&x).unwrap().explained_variance().iter().sum();
            assert_close(&[sum], &[d as f64], 1e-13);
        }
    }
}

#[test]
fn krylov_finds_a_repeated_eigenvalue_as_often_as_it_occurs() {
    let values = Vec::from_iter((0..150).map(|j: i32| 1.0 / f64::from((j - 4).max(1).pow(2))));
    let x = table_with_spectrum(320, 300, &values, 1);
    let pca = leading(8, Solver::Krylov).fit(&x).unwrap();
    assert_eq!((pca.solver(), pca.convergence().converged), (Solver::Krylov, true));
    assert_close(pca.explained_variance(), &values[..8], 1e-13);
    assert_close(
        &pca.error_by_code_length()[8..],
        &[values[8..].iter().sum::<f64>() * 319.0 / 320.0],
        1e-12,
    );
    let single = leading(8, Solver::Krylov).fit(&x.cast::<f32>()).unwrap();
    assert_eq!(single.solver(), Solver::Krylov);
    assert_close(single.explained_variance(), &values[..8], 1e-5);
}

#[test]
fn a_table_too_narrow_for_lanczos_goes_to_a_direct_solver() {
    for (m, expected) in [(60, Solver::Covariance), (20, Solver::Gram)] {
        assert_eq!(leading(2, Solver::Krylov).fit(&decaying(m, 36, 1)).unwrap().solver(), expected);
    }
}

#[test]
fn on_a_flat_spectrum_the_randomized_solver_owns_up() {
    let values = Vec::from_iter((0..119).map(|j| 1.0 - 1e-3 * f64::from(j)));
    let x = table_with_spectrum(120, 130, &values, 2);
    let krylov = leading(5, Solver::Krylov).fit(&x).unwrap();
    assert_eq!(krylov.solver(), Solver::Krylov);
    assert_close(krylov.explained_variance(), &values[..5], 1e-13);
    let randomized = leading(5, Solver::Randomized).fit(&x).unwrap();
    let (report, error) =
        (randomized.convergence(), values[0] - randomized.explained_variance()[0]);
    assert!(!report.converged && error > 1e-3 && report.residual > 1e-3);
}

#[test]
fn iterative_solvers_survive_a_rank_below_their_block() {
    let x = table_with_spectrum(150, 140, &[9.0, 4.0], 3);
    for solver in [Solver::Krylov, Solver::Randomized] {
        let pca = leading(4, solver).fit(&x).unwrap();
        assert_eq!(pca.solver(), solver);
        assert_near(pca.explained_variance(), &[9.0, 4.0, 0.0, 0.0], 1e-13);
        assert!(pca.rank() == 2 && orthogonality_loss(pca.components()) < 1e-13);
    }
}

#[test]
fn an_observer_can_stop_krylov() {
    let x = Random::new(4).normal_matrix::<f64>(150, 150);
    let stop = |step: &hotelling_pca::Step<'_, f64>| {
        if step.iteration == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let report = leading(3, Solver::Krylov).fit_observed(&x, stop).unwrap().convergence();
    assert_eq!((report.converged, report.iterations), (false, 2));
}

#[test]
fn a_covariance_matrix_gives_the_fit_of_its_table() {
    let x = weather();
    let mut moments = hotelling_pca::Moments::new(8);
    moments.push(&x).unwrap();
    for options in [Pca::options(), Pca::options().standardize(true)] {
        let (of_table, of_matrix) = (
            options.fit(&x).unwrap(),
            options.fit_covariance(&moments.covariance(1).unwrap()).unwrap(),
        );
        assert_close(of_matrix.explained_variance(), of_table.explained_variance(), 1e-11);
        assert_close(of_matrix.scale(), of_table.scale(), 1e-14);
        assert_eq!(of_matrix.rows(), None);
    }
}
