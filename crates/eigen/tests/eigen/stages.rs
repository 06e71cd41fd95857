//! The stages one at a time, and what an observer sees of them.

use std::ops::ControlFlow;

use hotelling_eigen::*;
use hotelling_matrix::{Matrix, Random};
use hotelling_testkit::*;
use proptest::prelude::*;

fn symmetric(n: usize, seed: u64) -> Matrix<f64> {
    let half = Random::new(seed).normal_matrix(n, n);
    &half + half.transposed()
}

fn events(options: EigenOptions, a: &Matrix<f64>) -> Vec<Event<f64>> {
    let mut events = Vec::new();
    let keep = |event: &Event<f64>| {
        events.push(event.clone());
        ControlFlow::Continue(())
    };
    options.decompose_observed(a, keep).unwrap();
    events
}

#[test]
fn the_observer_sees_each_reflection_and_deflation_in_the_callers_unit() {
    let a = symmetric(20, 1) * 1000.0;
    let (expected, _) = jacobi(&a);
    let (mut cleared, mut found) = (Vec::new(), Vec::new());
    for event in events(SymmetricEigen::options(), &a) {
        match event {
            Event::Reflection { row, matrix, .. } => {
                assert!(matrix.row(row)[..row - 1].iter().all(|&entry| entry == 0.0));
                assert_near(&jacobi(&matrix).0, &expected, 1e-9);
                cleared.push(row);
            }
            Event::Sweep { tridiagonal, .. } => {
                assert_near(&jacobi(&tridiagonal.to_matrix()).0, &expected, 1e-9);
            }
            Event::Deflation { eigenvalue, .. } => found.push(eigenvalue),
            _ => unreachable!(),
        }
    }
    assert_eq!(cleared, Vec::from_iter((2..20).rev()));
    found.sort_by(|a, b| b.total_cmp(a));
    assert_near(&found, &expected, 1e-9);
}

#[test]
fn the_matrix_with_its_bulge_keeps_the_eigenvalues() {
    let a = symmetric(6, 3) * 1000.0;
    let (expected, _) = jacobi(&a);
    let mut rotated = Vec::new();
    for event in events(SymmetricEigen::options().observe_bulges(true), &a) {
        match event {
            Event::Bulge { row, bulge, tridiagonal, .. } => {
                let mut whole = tridiagonal.to_matrix();
                if row > 0 {
                    (whole[(row - 1, row + 1)], whole[(row + 1, row - 1)]) = (bulge, bulge);
                }
                assert_near(&jacobi(&whole).0, &expected, 1e-10);
                rotated.push(row);
            }
            Event::Sweep { rows, .. } => {
                assert!(rotated.drain(..).eq((rows.start..rows.end - 1).rev()));
            }
            _ => {}
        }
    }
}

#[test]
fn each_merge_shows_the_problem_that_it_solved() {
    let a = symmetric(5, 4) * 1000.0;
    let (mut merged, mut last) = (Vec::new(), Vec::new());
    for event in events(SymmetricEigen::options().solver(EigenSolver::Divide), &a) {
        if let Event::Merge { rows, cut, diagonal, rho, z, eigenvalues, .. } = event {
            let entry = |i: usize, j| rho * (z[i] * z[j]) + if i == j { diagonal[i] } else { 0.0 };
            assert_near(&eigenvalues, &jacobi(&Matrix::from_fn(z.len(), z.len(), entry)).0, 1e-10);
            merged.push((rows, cut));
            last = eigenvalues;
        }
    }
    assert_eq!(merged, [(0..2, 1), (3..5, 4), (2..5, 3), (0..5, 2)]);
    assert_near(&last, &jacobi(&a).0, 1e-10);
}

#[test]
fn the_shift_saves_most_of_the_sweeps() {
    let a = Matrix::from_fn(6, 6, |i, j| (1 + i.min(j)) as f64);
    let sweeps = |shift| {
        let events = events(SymmetricEigen::options().shift(shift).max_sweeps(1000), &a);
        events.iter().filter(|event| matches!(event, Event::Sweep { .. })).count()
    };
    assert!(sweeps(Shift::Wilkinson) <= 18 && sweeps(Shift::Zero) > 60);
}

#[test]
fn the_cap_and_the_observer_both_end_the_iteration() {
    let a = symmetric(8, 2);
    let capped = SymmetricEigen::options().max_sweeps(3).decompose(&a);
    assert_eq!(capped, Err(EigenError::NotConverged { iterations: 3 }));
    let stopped = SymmetricEigen::options().decompose_observed(&a, |_| ControlFlow::Break(()));
    assert_eq!(stopped, Err(EigenError::Stopped));
}

#[test]
fn a_rotation_is_orthogonal_at_any_scale() {
    for unit in [f64::MIN_POSITIVE / 4096.0, 1.0, 1e300] {
        let (rotation, length) = Rotation::onto_second_axis(3.0 * unit, -4.0 * unit);
        assert_close(&[rotation.cos(), rotation.sin(), length / unit], &[-0.8, -0.6, 5.0], 1e-15);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_shift_is_the_nearer_eigenvalue(a in -9.0..9.0, b in -9.0..9.0, c in -9.0..9.0) {
        let (values, _) = jacobi(&Matrix::from_rows(&[[a, b], [b, c]]));
        assert_near(&[wilkinson_shift(a, b, c)], &[values[usize::from(a < c)]], 1e-13);
    }

    /// An observer gets the plain steps at any order, and so does QL on a small matrix.
    #[test]
    fn the_plain_solvers_agree_with_the_tuned_ones(n in 1..60usize, seed: u64) {
        let a = symmetric(n, seed);
        let tuned = SymmetricEigen::new(&a).unwrap();
        for solver in [EigenSolver::Ql, EigenSolver::Divide] {
            let options = SymmetricEigen::options().solver(solver);
            let plain = options.decompose_observed(&a, |_| ControlFlow::Continue(())).unwrap();
            assert_near(plain.values(), tuned.values(), 1e-12);
            prop_assert!(distance(&plain.recompose(), &a) < 1e-12);
            prop_assert!(orthogonality_loss(plain.vectors()) < 1e-13);
            if solver == EigenSolver::Ql && n <= 12 {
                prop_assert_eq!(options.decompose(&a).unwrap(), plain);
            }
            let lowest = options.smallest(1).decompose_observed(&a, |_| ControlFlow::Continue(()));
            assert_near(lowest.unwrap().values(), &tuned.values()[n - 1..], 1e-12);
        }
    }

    #[test]
    fn the_stages_compose_to_the_whole(n in 1..50usize, seed: u64) {
        let a = symmetric(n, seed);
        let (t, reflectors) = tridiagonalize(&a).unwrap();
        let basis = reflectors.to_matrix();
        prop_assert!(orthogonality_loss(&basis) < 1e-13);
        prop_assert!(distance(&(&basis * &a * basis.transposed()), &t.to_matrix()) < 1e-12);
        for eigen in [implicit_ql(&t).unwrap(), divide_and_conquer(&t).unwrap()] {
            prop_assert!(distance(&eigen.recompose(), &t.to_matrix()) < 1e-12);
            let u = reflectors.back_transform(eigen.vectors()).unwrap();
            let diagonal = Matrix::from_fn(n, n, |i, j| if i == j { eigen.values()[i] } else { 0.0 });
            prop_assert!(distance(&(&u * &a * u.transposed()), &diagonal) < 1e-12);
        }
    }
}
