//! The singular value decomposition.

use hotelling_eigen::{Svd, right_singular_pairs};
use hotelling_matrix::{Interrupt, Matrix, Random, Real, vector};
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

/// Units from 10^`decades` down to its inverse, in no order.
fn shuffled_units(count: usize, decades: f64) -> Vec<f64> {
    let level = |j: usize| (j * 37 % count) as f64 / (count - 1) as f64;
    Vec::from_iter((0..count).map(|j| 10.0_f64.powf(decades * (1.0 - 2.0 * level(j)))))
}

/// A = B·D for a random B. Its singular values are right if A·v = σ·u holds relative to
/// each σ, with U and V orthonormal: then U·A·Vᵀ is Σ times a matrix next to the identity.
fn check_graded<T: Real>(m: usize, n: usize, decades: f64) {
    let (b, units) = (Random::new(5).normal_matrix::<f64>(m, n), shuffled_units(n, decades));
    let a = Matrix::from_fn(m, n, |i, j| T::from_f64(b[(i, j)] * units[j]));
    // The digits that can be had are set by the condition of B's columns with the largest units.
    let mut leading = Vec::from_iter(0..n);
    leading.sort_by(|&i, &j| units[j].total_cmp(&units[i]));
    let leading = b.transposed().to_matrix().select_rows(&leading[..m.min(n)]);
    let (squares, _) = jacobi(&naive_product(&leading, &leading.transposed()));
    let condition = (squares[0] / squares[m.min(n) - 1]).sqrt();
    let (svd, tolerance) = (checked(&a), 10.0 * condition * T::EPSILON.to_f64());
    let values = Vec::from_iter(svd.singular_values().iter().map(|value| value.to_f64()));
    let images = naive_product(svd.right_vectors(), &a.transposed());
    let left = Matrix::from_fn(values.len(), m, |i, j| images[(i, j)] / values[i]);
    let error = distance(&left, svd.left_vectors());
    assert!(error < tolerance, "{error:e} at {m} x {n} over {decades} decades");
    let rebuilt = svd.recompose();
    let in_own_units = |a: &Matrix<T>| Matrix::from_fn(m, n, |i, j| a[(i, j)].to_f64() / units[j]);
    let error = distance(&in_own_units(&rebuilt), &in_own_units(&a));
    assert!(error < 10.0 * m.max(n) as f64 * T::EPSILON.to_f64(), "{error:e} in a column");
    assert_close(checked(&a.transposed().to_matrix()).singular_values(), &values, tolerance);
    assert_close(&right_singular_pairs(a.view(), Interrupt::NEVER).unwrap().0, &values, tolerance);
}

#[test]
fn correlated_columns_in_any_units_keep_their_digits_in_every_shape() {
    // From order 10 on there is a warm start, from 13 on a second block, and from 49 a second panel.
    for (m, n) in [(20, 6), (6, 20), (30, 30), (90, 55), (40, 90)] {
        [2.0, 12.0, 120.0].into_iter().for_each(|decades| check_graded::<f64>(m, n, decades));
        check_graded::<f32>(m, n, 10.0);
    }
}

#[test]
fn the_singular_values_of_kahans_triangle_multiply_to_its_determinant() {
    let (n, cos, sin) = (40, 0.28, 0.96_f64);
    let entry = |i: usize, j: usize| [0.0, 1.0, -cos][usize::from(j >= i) + usize::from(j > i)];
    let a = Matrix::from_fn(n, n, |i, j| sin.powi(i as i32) * entry(i, j));
    let logarithm: f64 = checked(&a).singular_values().iter().map(|value| value.ln()).sum();
    assert_near(&[logarithm], &[(n * (n - 1) / 2) as f64 * sin.ln()], 1e-10);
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
