//! All solvers agree, with each other and with the definition.

use std::ops::ControlFlow;

use hotelling_matrix::{Matrix, Random};
use hotelling_pca::{Keep, Pca, PcaOptions, Solver};
use hotelling_testkit::*;
use proptest::prelude::*;

pub const EXACT: [Solver; 5] =
    [Solver::Auto, Solver::Covariance, Solver::Gram, Solver::Svd, Solver::Krylov];

fn leading(count: usize, solver: Solver) -> PcaOptions {
    Pca::options().keep(Keep::Components(count)).solver(solver)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn all_solvers_agree_with_jacobis_method(m in 2..30usize, d in 1..30usize, seed: u64) {
        let x = Random::new(seed).normal_matrix::<f64>(m, d).map(|cell| cell + 3.0);
        let (by_columns, k) = (x.transposed().to_matrix(), d.min(m - 1));
        let (values, vectors) = exact_pca(&x, 1);
        for solver in EXACT {
            let options = Pca::options().solver(solver);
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
        for solver in EXACT {
            let pca = leading(1, solver).fit_weighted(&x, &weights).unwrap();
            assert_close(pca.explained_variance(), &exact_pca(&repeated, 1).0[..1], 1e-12);
        }
    }

    #[test]
    fn without_centring_the_second_moments_are_analysed(m in 2..20usize, d in 1..20usize, seed: u64) {
        let x = Random::new(seed).normal_matrix::<f64>(m, d).map(|cell| cell + 2.0);
        let (values, _) = jacobi(&(naive_product(&x.transposed(), &x) * (1.0 / (m - 1) as f64)));
        for solver in EXACT {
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
fn on_a_flat_spectrum_krylov_hands_over_and_the_randomized_solver_owns_up() {
    let values = Vec::from_iter((0..119).map(|j| 1.0 - 1e-3 * f64::from(j)));
    let x = table_with_spectrum(120, 130, &values, 2);
    let krylov = leading(5, Solver::Krylov).fit(&x).unwrap();
    assert_eq!(krylov.solver(), Solver::Gram);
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
