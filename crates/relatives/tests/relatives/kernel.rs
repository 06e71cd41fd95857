//! Kernel PCA, against plain PCA of images that are written out, and Jacobi's method.

use std::ops::ControlFlow;

use hotelling_matrix::{Matrix, Random};
use hotelling_pca::{Convergence, Error, Model, Pca};
use hotelling_relatives::{Kernel, KernelOptions, KernelPca};
use hotelling_testkit::{assert_close, assert_near, jacobi, naive_product, seeded};
use proptest::prelude::*;

fn options(kernel: Kernel, k: usize) -> KernelOptions {
    KernelPca::options().kernel(kernel).components(k)
}

fn table(rows: usize, seed: u64) -> Matrix<f64> {
    let x = Random::new(seed).normal_matrix::<f64>(rows, 3);
    Matrix::from_fn(rows, 3, |i, j| x[(i, j)] * [1.5, 1.0, 0.6][j] + 0.5)
}

/// The images whose inner products a kernel gives, for γ = ½ and the degree 2.
fn images(kernel: Kernel, x: &Matrix<f64>) -> Matrix<f64> {
    let length = |i: usize| x.row(i).iter().map(|x| x * x).sum::<f64>().sqrt();
    let padded = |i: usize, j: usize| if j < 3 { x[(i, j)] * 0.5f64.sqrt() } else { 1.0 };
    match kernel {
        Kernel::Linear => x.clone(),
        Kernel::Cosine => Matrix::from_fn(x.rows(), 3, |i, j| x[(i, j)] / length(i)),
        _ => Matrix::from_fn(x.rows(), 16, |i, j| padded(i, j / 4) * padded(i, j % 4)),
    }
}

#[track_caller]
fn assert_is_pca_of_the_images(
    kernel: Kernel,
    x: &Matrix<f64>,
    new: &Matrix<f64>,
) -> KernelPca<f64> {
    let model = options(kernel, 2).gamma(0.5).degree(2).fit(x).unwrap();
    let (pca, new_images) =
        (Pca::options().components(2).fit(&images(kernel, x)).unwrap(), images(kernel, new));
    assert_close(model.explained_variance(), pca.explained_variance(), 1e-11);
    assert_close(&[model.total_variance()], &[pca.total_variance()], 1e-11);
    let scores =
        [model.transform(new), pca.transform(&new_images)].map(|y| y.unwrap().map(f64::abs));
    assert_near(scores[0].as_slice(), scores[1].as_slice(), 1e-7);
    let residuals = pca.squared_residuals(&new_images).unwrap();
    assert_near(&model.squared_residuals(new).unwrap(), &residuals, 1e-7);
    model
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn new_rows_get_the_scores_and_residuals_of_their_images(seed: u64, rows in 5_usize..30) {
        for kernel in [Kernel::Linear, Kernel::Cosine, Kernel::Polynomial] {
            assert_is_pca_of_the_images(kernel, &table(rows, seed), &table(4, !seed));
        }
    }

    #[test]
    fn the_variances_are_the_eigenvalues_of_the_centred_kernel(seed: u64, degree in 1_u32..8) {
        let x = table(12, seed);
        let sum = |i: usize, j: usize, term: fn(f64, f64) -> f64| {
            (0..3).map(|c| term(x[(i, c)], x[(j, c)])).sum::<f64>() / 3.0
        };
        let radial = Matrix::from_fn(12, 12, |i, j| (-sum(i, j, |a, b| (a - b) * (a - b))).exp());
        let polynomial = Matrix::from_fn(12, 12, |i, j| (sum(i, j, |a, b| a * b) + 1.0).powi(degree as i32));
        let centring = Matrix::identity(12) - Matrix::from_fn(12, 12, |_, _| 1.0 / 12.0);
        for (kernel, k) in [(Kernel::Rbf, radial), (Kernel::Polynomial, polynomial)] {
            let values = jacobi(&(naive_product(&naive_product(&centring, &k), &centring) * (1.0 / 11.0))).0;
            let model = options(kernel, 3).degree(degree).fit(&x)?;
            assert_close(model.explained_variance(), &values[..3], 1e-9);
            let scores = model.transform(&x)?;
            let expected = Matrix::from_fn(3, 3, |i, j| if i == j { 11.0 * values[i] } else { 0.0 });
            assert_near((scores.transposed() * &scores).as_slice(), expected.as_slice(), 1e-9 * values[0]);
        }
    }
}

/// 530 rows make three strips of tiles.
#[test]
fn lanczos_finds_the_same_in_a_matrix_of_several_tiles() {
    let x = table(530, 1);
    let model = assert_is_pca_of_the_images(Kernel::Polynomial, &x, &table(70, 2));
    assert!(model.convergence().iterations > 0);
}

/// Only eigenvectors give the fitted rows scores of the variances that the model states.
#[test]
fn a_model_has_converged_only_if_its_scores_have_its_variances() {
    let (x, rbf) = (table(220, 1), options(Kernel::Rbf, 2));
    let miss = |model: &KernelPca<f64>| {
        let scores = model.transform(&x).unwrap();
        let variance = scores.iter_rows().map(|y| y[1] * y[1]).sum::<f64>() / 219.0;
        (variance / model.explained_variance()[1] - 1.0).abs()
    };
    let whole = rbf.fit(&x).unwrap();
    let Convergence { converged, iterations, residual, .. } = whole.convergence();
    assert!(converged && iterations > 1 && residual <= 1e-9 && miss(&whole) < 1e-12);
    let stopped = rbf.fit_observed(&x, |_| ControlFlow::Break(())).unwrap();
    let Convergence { converged, iterations, residual, .. } = stopped.convergence();
    assert!(!converged && iterations == 1 && residual > 0.1 && miss(&stopped) > 0.1);
}

#[test]
fn a_large_mean_and_a_small_gamma_cost_no_digits() {
    let x = table(20, 3).map(|cell| (64.0 * cell).round() / 64.0);
    let variances =
        |options: KernelOptions, x| options.fit(x).unwrap().explained_variance().to_vec();
    let far = x.map(|cell| cell + 1e12);
    for kernel in [Kernel::Rbf, Kernel::Linear] {
        assert_close(
            &variances(options(kernel, 3), &far),
            &variances(options(kernel, 3), &x),
            1e-12,
        );
    }
    // For a small γ, exp(−γ‖x − y‖²) is 2γ·xᵀy once it is centred, and (1 + γ·xᵀy)² is so too.
    let linear =
        Vec::from_iter(variances(options(Kernel::Linear, 3), &x).iter().map(|v| 2e-14 * v));
    for kernel in [Kernel::Rbf, Kernel::Polynomial] {
        assert_close(&variances(options(kernel, 3).gamma(1e-14).degree(2), &x), &linear, 1e-11);
    }
}

#[test]
fn a_kernel_that_sees_no_neighbours_is_too_narrow() {
    let (x, rbf) = (table(20, 4) * 1e9, options(Kernel::Rbf, 2));
    assert_eq!(rbf.fit(&x), Err(Error::NarrowKernel));
    // A few rows that repeat each other are no neighbours of the rest.
    let repeats = Matrix::from_fn(20, 3, |i, j| x[(i.max(7), j)]);
    assert_eq!(rbf.fit(&repeats), Err(Error::NarrowKernel));
    let narrow = rbf.clone().gamma(1.0).fit(&x).unwrap();
    assert_close(narrow.explained_variance(), &[1.0 / 19.0; 2], 1e-12);
    assert!(narrow.is_too_narrow() && !rbf.standardize(true).fit(&x).unwrap().is_too_narrow());
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn the_default_gamma_suits_any_standardised_table(seed: u64, m in 2_usize..12, d in 1_usize..40) {
        let x = Random::new(seed).normal_matrix::<f64>(m, d).map(|cell| cell.powi(3));
        prop_assert!(!KernelPca::options().standardize(true).fit(&x)?.is_too_narrow());
    }
}

#[test]
fn what_a_kernel_cannot_do_is_refused_by_name() {
    let (x, linear) = (table(10, 5), |k| options(Kernel::Linear, k));
    let model = linear(2).fit(&x).unwrap();
    assert_eq!(model.inverse_transform(&model.transform(&x).unwrap()), Err(Error::NoInverse));
    let infinite = Matrix::from_rows(&[[0.0, f64::INFINITY, 0.0]]);
    assert_eq!(model.transform(&infinite), Err(Error::NotFinite { row: 0, column: 1 }));
    assert_eq!(linear(4).fit(&x), Err(Error::Rank { rank: 3, requested: 4 }));
    assert_eq!(linear(10).fit(&x), Err(Error::ComponentCount { requested: 10, limit: 9 }));
    assert_eq!(options(Kernel::Polynomial, 2).degree(5000).fit(&x), Err(Error::KernelOverflow));
    let one_ray = Matrix::from_rows(&[[1.0], [2.0], [5.0]]);
    assert_eq!(options(Kernel::Cosine, 1).fit(&one_ray), Err(Error::FlatKernel));
    assert_eq!(KernelPca::options().kernel(Kernel::Linear).fit(&one_ray).unwrap().code_length(), 1);
    let (rows, limit) = (KernelPca::MAX_ROWS + 1, KernelPca::MAX_ROWS);
    assert_eq!(
        linear(1).fit(&Matrix::zeros(rows, 1)),
        Err::<KernelPca<f64>, _>(Error::TooManyRows { rows, limit })
    );
    for absurd in [linear(1).gamma(0.0), linear(1).gamma(f64::NAN), linear(1).degree(0)] {
        assert!(matches!(absurd.fit(&x), Err(Error::InvalidOption { .. })));
    }
}

#[test]
fn a_kernel_with_a_constant_is_that_of_its_matrix() {
    let (x, new) = (table(20, 1), table(5, 2));
    type Function = fn(f64) -> f64;
    let kernels: [(Kernel, Function); 2] = [
        (Kernel::Polynomial, |xy| (0.1 * xy + 0.3).powi(3)),
        (Kernel::Sigmoid, |xy| (0.1 * xy + 0.3).tanh()),
    ];
    for (kernel, function) in kernels {
        let with_fitted = |rows: &Matrix<f64>| naive_product(rows, &x.transposed()).map(function);
        let given = options(Kernel::Precomputed, 2).fit(&with_fitted(&x)).unwrap();
        let computed = options(kernel, 2).gamma(0.1).constant(0.3).fit(&x).unwrap();
        let (a, b) = (computed.transform(&new), given.transform(&with_fitted(&new)));
        assert!((a.unwrap() - b.unwrap()).norm() < 1e-12);
        assert!(given.squared_residuals(&with_fitted(&new)).is_err());
    }
}

#[test]
fn a_small_ridge_leads_the_fitted_scores_back_to_their_rows() {
    let x = table(15, 3);
    let model = KernelPca::options().at_most(99).standardize(true).fit(&x).unwrap();
    assert_eq!(model.code_length(), 14);
    assert!((model.fitted_scores() - model.transform(&x).unwrap()).norm() < 1e-9);
    let weights = model.preimage_weights(1e-12).unwrap();
    assert!((model.preimages(&model.fitted_scores(), &weights).unwrap() - x).norm() < 1e-6);
}
