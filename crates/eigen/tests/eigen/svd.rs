//! The singular value decomposition.

use hotelling_eigen::Svd;
use hotelling_matrix::{Matrix, Random, Real, vector};
use hotelling_testkit::*;
use proptest::prelude::*;

fn checked<T: Real>(a: &Matrix<T>) -> Svd<T> {
    let svd = Svd::new(a).unwrap();
    let tolerance = 10.0 * a.rows().max(a.columns()) as f64 * T::EPSILON.to_f64();
    assert!(distance(&svd.recompose(), a) <= tolerance * vector::norm(a.as_slice()).to_f64());
    assert!(
        orthogonality_loss(svd.left_vectors()).max(orthogonality_loss(svd.right_vectors()))
            <= tolerance
    );
    svd
}

#[test]
fn singular_values_far_below_the_root_of_epsilon_keep_their_digits() {
    let values = Vec::from_iter((0..25).map(|j| 10.0_f64.powf(-0.5 * f64::from(j))));
    let u = orthonormal_rows(25, 60, 1);
    let a = Matrix::from_fn(60, 25, |i, j| u[(j, i)] * values[j]) * orthonormal_rows(25, 25, 2);
    assert_near(checked(&a).singular_values(), &values, 1e-14);
    assert_close(checked(&a.transposed().to_matrix()).singular_values(), &values, 1e-4);
}

#[test]
fn columns_in_wildly_different_units_keep_all_their_digits() {
    let units = [1e-9, 1e9, 1e-12, 1.0];
    let u = orthonormal_rows(4, 30, 3);
    let a = Matrix::from_fn(30, 4, |i, j| u[(j, i)] * units[j]);
    assert_close(checked(&a).singular_values(), &[1e9, 1.0, 1e-9, 1e-12], 1e-13);
}

#[test]
fn zero_and_constant_matrices_get_whole_bases() {
    for (m, n) in [(1, 1), (5, 3), (20, 20), (12, 30)] {
        assert_eq!(checked(&Matrix::<f64>::zeros(m, n)).singular_values(), vec![0.0; m.min(n)]);
        let ones = checked(&Matrix::from_fn(m, n, |_, _| 1.0_f32));
        assert_close(&ones.singular_values()[..1], &[((m * n) as f64).sqrt()], 1e-6);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn squares_are_the_eigenvalues_of_the_gram_matrix(m in 1..40usize, n in 1..40usize, rank in 1..40usize, seed: u64) {
        let random = &mut Random::new(seed);
        let a = random.normal_matrix::<f64>(m, rank) * random.normal_matrix(rank, n);
        let (expected, _) = jacobi(&naive_product(&a.transposed(), &a));
        let squares = Vec::from_iter(checked(&a).singular_values().iter().map(|value| value * value));
        assert_near(&squares, &expected[..m.min(n)], 1e-13 * expected[0]);
        checked(&a.cast::<f32>());
    }
}
