//! Lanczos's and the two one-vector iterations, against spectra that are known in closed form.

use std::cell::Cell;
use std::f64::consts::PI;
use std::ops::ControlFlow;

use hotelling_eigen::{
    EigenError, Eigenpair, LanczosOptions, SymmetricEigen, power_iteration,
    rayleigh_quotient_iteration,
};
use hotelling_matrix::{Matrix, Operator, Random, Real, SparseMatrix};
use hotelling_testkit::*;
use proptest::prelude::*;

/// A diagonal matrix that tells nothing but its products, and remembers its widest block.
struct Diagonal(Vec<f64>, Cell<usize>);

fn diagonal(values: impl IntoIterator<Item = f64>) -> Diagonal {
    Diagonal(values.into_iter().collect(), Cell::new(0))
}

impl Operator<f64> for Diagonal {
    fn shape(&self) -> (usize, usize) {
        (self.0.len(), self.0.len())
    }

    fn apply(&self, vectors: &Matrix<f64>) -> Matrix<f64> {
        self.1.set(self.1.get().max(vectors.rows()));
        let mut images = vectors.clone();
        images
            .iter_rows_mut()
            .for_each(|row| row.iter_mut().zip(&self.0).for_each(|(x, d)| *x *= d));
        images
    }
}

/// The Laplacian of a cubic grid, and its eigenvalues in rising order.
fn cube<T: Real>(side: usize) -> (SparseMatrix<T>, Vec<f64>) {
    let order = side.pow(3);
    let edges = (0..order).flat_map(|i| [1, side, side * side].map(|step| (i, step)));
    let edges = edges.filter(|&(i, step)| i / step % side + 1 < side);
    let neighbours = edges.flat_map(|(i, step)| [(i, i + step, -T::ONE), (i + step, i, -T::ONE)]);
    let entries = neighbours.chain((0..order).map(|i| (i, i, T::from_f64(6.0))));
    let wave = |j: usize| 2.0 - 2.0 * (PI * (j % side + 1) as f64 / (side + 1) as f64).cos();
    let mut values =
        Vec::from_iter((0..order).map(|i| wave(i) + wave(i / side) + wave(i / side / side)));
    values.sort_by(f64::total_cmp);
    (SparseMatrix::from_entries(entries, order, order).unwrap(), values)
}

#[track_caller]
fn assert_pairs<T: Real>(
    a: &impl Operator<T>,
    found: &SymmetricEigen<T>,
    values: &[f64],
    norm: f64,
) {
    let (u, epsilon) = (found.vectors(), T::EPSILON.to_f64());
    assert_near(found.values(), values, 200.0 * epsilon * norm);
    assert!(orthogonality_loss(u) < 200.0 * epsilon);
    let tolerance = if size_of::<T>() == 4 { 1e-5 } else { 1e-9 };
    for ((image, u), &value) in a.apply(u).iter_rows().zip(u.iter_rows()).zip(values) {
        let errors = image.iter().zip(u).map(|(image, u)| image.to_f64() - value * u.to_f64());
        assert!(errors.fold(0.0, f64::hypot) <= tolerance * value.abs() + 200.0 * epsilon * norm);
    }
}

/// The pairs, and the number of steps that they took.
fn observed<T: Real>(options: LanczosOptions, a: &impl Operator<T>) -> (SymmetricEigen<T>, usize) {
    let mut steps = 0;
    let found = options.decompose_observed(a, |step| {
        steps = step.iteration;
        ControlFlow::Continue(())
    });
    (found.unwrap(), steps)
}

#[test]
fn both_ends_of_a_grid_have_their_repeated_eigenvalues() {
    let (a, mut values) = cube::<f64>(7);
    let (lowest, steps) = observed(LanczosOptions::smallest(17), &a.view().to_matrix());
    assert_pairs(&a, &lowest, &values[..17], 12.0);
    // The basis holds sixteen blocks.
    assert!(steps > 16, "no restart was needed");
    values.reverse();
    let (a, _) = cube::<f32>(7);
    assert_pairs(&a, &LanczosOptions::largest(10).decompose(&a).unwrap(), &values[..10], 12.0);
}

#[test]
fn an_eigenvalue_is_found_more_often_than_the_block_is_wide() {
    let values = Vec::from_iter(
        [3.0; 2].into_iter().chain([2.0; 7]).chain((0..120).map(|i| 1.0 / f64::from(i + 1))),
    );
    for block in [1, 2, 3] {
        let a = diagonal(values.iter().copied());
        assert_pairs(
            &a,
            &LanczosOptions::largest(10).block_size(block).decompose(&a).unwrap(),
            &values[..10],
            3.0,
        );
        assert!(a.1.get() < a.0.len(), "the operator was made dense");
    }
}

#[test]
fn a_space_that_the_operator_never_leaves_is_no_obstacle() {
    for (first, rest) in
        [(0.0, 0.0), (1.0, 1.0), (5.0, 0.0), (0.0, -1.0), (1e300, 1e299), (1e-300, 0.0)]
    {
        let a = diagonal((0..130).map(|i| if i < 9 { first } else { rest }));
        let found = LanczosOptions::largest(11).block_size(3).decompose(&a).unwrap();
        assert_pairs(&a, &found, &a.0[..11], f64::max(first, -rest));
        assert!(a.1.get() < a.0.len(), "the operator was made dense");
        let (one, _) = observed(LanczosOptions::largest(1).block_size(1), &a);
        assert_pairs(&a, &one, &a.0[..1], f64::max(first, -rest));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// An observer of one pair of a small operator, in blocks of one, gets the plain recurrence.
    #[test]
    fn the_plain_recurrence_agrees_with_the_tuned_one(n in 40..90usize, exponent in -300..300, seed: u64) {
        let (random, unit) = (&mut Random::new(seed), 10f64.powi(exponent));
        let a = diagonal((0..n).map(|_| random.normal::<f64>() * unit));
        let (plain, steps) = observed(LanczosOptions::largest(1).block_size(1).seed(seed), &a);
        let tuned = LanczosOptions::largest(1).block_size(1).decompose(&a).unwrap();
        assert_pairs(&a, &plain, &[a.0.iter().copied().fold(f64::MIN, f64::max)], 4.0 * unit);
        assert_near(plain.vectors().row(0), tuned.vectors().row(0), 1e-6);
        prop_assert!((1..=n).contains(&steps));
    }

    /// Few distinct values, of either sign, in operators on both sides of the dense limit.
    #[test]
    fn lanczos_finds_either_end_of_any_spectrum(
        mut values in prop::collection::vec((-30..30).prop_map(|i: i32| f64::from(i.pow(3))), 8..150),
        count in 1..8usize, block in 1..4usize, seed: u64,
    ) {
        let a = diagonal(values.iter().copied());
        values.sort_by(f64::total_cmp);
        let lowest = LanczosOptions::smallest(count).block_size(block).seed(seed).decompose(&a).unwrap();
        assert_pairs(&a, &lowest, &values[..count], 27e3);
    }
}

#[test]
fn lanczos_refuses_what_it_cannot_solve() {
    struct Shift;
    impl Operator<f64> for Shift {
        fn shape(&self) -> (usize, usize) {
            (300, 300)
        }

        fn apply(&self, vectors: &Matrix<f64>) -> Matrix<f64> {
            Matrix::from_fn(vectors.rows(), 300, |i, j| vectors[(i, (j + 1) % 300)])
        }
    }
    let (two, ramp) = (LanczosOptions::largest(2), diagonal((0..300).map(f64::from)));
    assert_eq!(two.decompose(&Shift), Err(EigenError::OperatorNotSymmetric));
    let lopsided = SparseMatrix::from_entries([(0, 2, 1.0)], 3, 3).unwrap();
    assert_eq!(two.decompose(&lopsided), Err(EigenError::NotSymmetric { row: 2, column: 0 }));
    assert_eq!(
        two.decompose(&Matrix::<f64>::zeros(2, 3)),
        Err(EigenError::NotSquare { rows: 2, columns: 3 })
    );
    assert_eq!(two.decompose(&diagonal([1.0])), Err(EigenError::Count { requested: 2, limit: 1 }));
    assert!(matches!(
        two.decompose(&diagonal([1.0, f64::NAN])),
        Err(EigenError::ProductNotFinite { row: 1, .. })
    ));
    assert_eq!(two.decompose_observed(&ramp, |_| ControlFlow::Break(())), Err(EigenError::Stopped));
    assert_eq!(
        two.max_iterations(3).decompose(&ramp),
        Err(EigenError::NotConverged { iterations: 3 })
    );
}

/// The square of a path's Laplacian. Its smallest eigenvalues are 10⁻⁹ of its largest apart.
#[test]
fn the_dense_solver_takes_over_from_a_slow_iteration() {
    let n = 200;
    let entries = |i| [(i, i, 1.0), (i + 1, i + 1, 1.0), (i, i + 1, -1.0), (i + 1, i, -1.0)];
    let path = SparseMatrix::from_entries((0..n - 1).flat_map(entries), n, n).unwrap();
    let a = path.view().to_matrix() * path.view().to_matrix();
    let options = LanczosOptions::smallest(3).block_size(1);
    let (found, steps) = observed(options.clone(), &a);
    let values = [0.0, 1.0, 2.0].map(|j| (2.0 * (0.5 * PI * j / n as f64).sin()).powi(4));
    assert_pairs(&a, &found, &values, 16.0);
    assert_eq!(steps, 300);
    let capped = options.max_iterations(301).decompose(&a);
    assert_eq!(capped, Err(EigenError::NotConverged { iterations: 301 }));
}

fn record(residuals: &mut Vec<f64>) -> impl FnMut(&Eigenpair<f64>) -> ControlFlow<()> {
    |pair| {
        residuals.push(pair.residual);
        ControlFlow::Continue(())
    }
}

#[test]
fn power_iteration_gains_the_ratio_of_the_two_largest_eigenvalues_a_step() {
    let mut residuals = Vec::new();
    let pair = power_iteration(&diagonal([1.0, -4.0, 2.0]), &[1.0; 3], 100, record(&mut residuals))
        .unwrap();
    assert!(pair.converged && (pair.value + 4.0).abs() < 1e-14);
    assert_close(&[residuals[21] / residuals[20]], &[0.5], 1e-9);
    let tied =
        power_iteration(&diagonal([1.0, -1.0]), &[1.0; 2], 7, record(&mut residuals)).unwrap();
    assert_eq!((tied.converged, tied.iterations), (false, 7));
    assert_eq!(
        power_iteration(&diagonal([1.0]), &[0.0], 7, record(&mut residuals)),
        Err(EigenError::Start)
    );
}

#[test]
fn rayleigh_quotient_iteration_cubes_the_residual() {
    // The eigenvalues are 0 and ±√2.
    let a = Matrix::from_rows(&[[0.0, 1.0, 0.0], [1.0, 0.0, 1.0], [0.0, 1.0, 0.0]]);
    for (start, value) in [([1.0, 0.3, -0.6], 0.0), ([1.0, 1.0, 0.5], 2f64.sqrt())] {
        let mut residuals = Vec::new();
        let pair = rayleigh_quotient_iteration(&a, &start, 10, record(&mut residuals)).unwrap();
        assert!(pair.converged && pair.iterations > 1 && (pair.value - value).abs() < 1e-15);
        assert!(residuals.windows(2).all(|r| r[1] <= r[0].powi(3) + 1e-15), "{residuals:?}");
    }
}

#[test]
fn a_polynomial_filter_saves_most_steps_where_products_are_cheap() {
    /// The same matrix, which does not tell its cost, or tells it and has no quicker way.
    struct Wrapped<'a>(&'a SparseMatrix<f64>, Option<f64>);
    impl Operator<f64> for Wrapped<'_> {
        fn shape(&self) -> (usize, usize) {
            self.0.shape()
        }

        fn apply(&self, vectors: &Matrix<f64>) -> Matrix<f64> {
            self.0.apply(vectors)
        }

        fn cost(&self) -> Option<f64> {
            self.1
        }
    }
    // A ring's Laplacian has the eigenvalue 0, and then pairs.
    let n = 400;
    let entries =
        (0..n).flat_map(|i| [(i, i, 2.0), (i, (i + 1) % n, -1.0), ((i + 1) % n, i, -1.0)]);
    let ring = SparseMatrix::from_entries(entries, n, n).unwrap();
    let values = [0.0, 1.0, 1.0].map(|j| (2.0 * (PI * j / n as f64).sin()).powi(2));
    let options = || LanczosOptions::smallest(3).block_size(2);
    for (found, steps) in
        [observed(options(), &ring), observed(options(), &Wrapped(&ring, ring.cost()))]
    {
        assert_pairs(&ring, &found, &values, 4.0);
        assert!(steps < 60, "{steps} steps");
    }
    let plain = options().max_iterations(120).decompose(&Wrapped(&ring, None));
    assert_eq!(plain, Err(EigenError::NotConverged { iterations: 120 }));
}

#[test]
fn the_eigenvalues_of_largest_magnitude_come_from_both_ends() {
    let by_magnitude = |large: &[f64], count| {
        let a = diagonal(large.iter().copied().chain((0..400).map(|i| f64::from(i).sin())));
        let go_on = |_: &hotelling_eigen::LanczosStep<'_, f64>| ControlFlow::Continue(());
        LanczosOptions::largest(count).decompose_by_magnitude(&a, go_on).unwrap().values().to_vec()
    };
    assert_close(&by_magnitude(&[2.0, -9.0, 5.0, -3.0], 3), &[5.0, -3.0, -9.0], 1e-9);
    assert_close(&by_magnitude(&[-4.0, -9.0, 3.0], 2), &[-4.0, -9.0], 1e-9);
    assert_close(&by_magnitude(&[7.0, -7.0, 7.0, 2.0], 3), &[7.0, 7.0, -7.0], 1e-9);
}
