//! Gradient descent ends where the eigenvectors are.

use std::ops::ControlFlow;

use hotelling_autoencoder::{Autoencoder, AutoencoderOptions, Decoder, Optimizer};
use hotelling_matrix::{Matrix, Real};
use hotelling_pca::Model;
use hotelling_testkit::{
    assert_close, assert_near, bundled, case, distance, exact_pca, orthogonality_loss, seeded,
    sine_of_largest_angle, table_with_spectrum, weather,
};
use proptest::prelude::*;

fn standardized(x: &Matrix<f64>) -> Matrix<f64> {
    let pca = hotelling_pca::Pca::options().standardize(true).fit(x).unwrap();
    Matrix::from_fn(x.rows(), x.columns(), |i, j| (x[(i, j)] - pca.mean()[j]) / pca.scale()[j])
}

fn boston() -> Matrix<f64> {
    let text = std::fs::read_to_string(bundled("boston.csv")).unwrap();
    let cells = text.lines().skip(1).flat_map(|line| line.split(',').take(13));
    Matrix::from_vec(cells.map(|cell| cell.parse().unwrap()).collect(), 506, 13).unwrap()
}

fn with_constant_column() -> Matrix<f64> {
    let base = case("base");
    Matrix::from_fn(base.rows(), 4, |i, j| if j == 0 { 7.0 } else { base[(i, j - 1)] })
}

/// The span is PCA's within `angle`, and the error is the dropped eigenvalues within `share`.
#[track_caller]
fn assert_finds_pca<T: Real>(
    options: AutoencoderOptions,
    x: &Matrix<T>,
    k: usize,
    (angle, share): (f64, f64),
) -> Autoencoder<T> {
    let model = options.components(k).ddof(0).fit(x).unwrap();
    let (values, vectors) = exact_pca(&x.cast(), 0);
    let found = model.components().unwrap();
    assert!(model.convergence().converged, "{:?}", model.convergence());
    assert!(sine_of_largest_angle(found, &vectors.select_rows(&Vec::from_iter(0..k))) < angle);
    let errors = [model.reconstruction_error(x).unwrap(), model.training_error()];
    assert_close(&errors, &[values[k..].iter().sum(); 2], share);
    let kept: T = model.explained_variance().iter().copied().sum();
    assert_close(&[kept], &[values[..k].iter().sum()], share);
    model
}

const EXACT: (f64, f64) = (1e-4, 1e-6);

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_span_is_pcas_and_the_error_is_the_dropped_eigenvalues(
        rows in 8..30usize, columns in 6..12usize, k in 1..5usize,
        decay in 0.3..0.9f64, exponent in -100..100i32, seed: u64,
    ) {
        let spectrum = Vec::from_iter((0..6).map(|j| decay.powi(j)));
        let x = table_with_spectrum(rows, columns, &spectrum, seed) * 10f64.powi(exponent);
        assert_finds_pca(Autoencoder::options().seed(seed), &x, k, EXACT);
    }
}

#[test]
fn the_weights_differ_from_the_eigenvectors_whose_span_they_find() {
    let x = standardized(&weather());
    let model = assert_finds_pca(Autoencoder::options(), &x, 3, EXACT);
    let first =
        Matrix::from_vec(model.linear_map().unwrap().decoder()[..8].to_vec(), 1, 8).unwrap();
    let vectors = exact_pca(&x, 0).1;
    assert!((0..3).all(|i| sine_of_largest_angle(&first, &vectors.select_rows(&[i])) > 0.05));
    assert!(orthogonality_loss(model.components().unwrap()) < 1e-14);
}

#[test]
fn real_tables_converge_in_their_own_units() {
    for (x, k) in [(weather(), 2), (weather(), 4), (boston(), 2), (boston(), 4)] {
        assert_finds_pca(Autoencoder::options(), &x, k, EXACT);
    }
}

#[test]
fn a_direction_too_faint_to_learn_in_time_is_reported() {
    let base = case("base");
    let x = Matrix::from_fn(base.rows(), 3, |i, j| base[(i, j)] * [1e9, 1.0, 0.5][j]);
    let convergence = Autoencoder::options().max_iterations(500).fit(&x).unwrap().convergence();
    assert_eq!((convergence.converged, convergence.iterations), (false, 500));
}

#[test]
fn a_faint_difference_between_columns_is_not_taken_for_a_dependency() {
    for faint in [1e-12, 1e-16, 1e-24] {
        let x = table_with_spectrum(12, 4, &[1.0, faint, 0.01 * faint], 2);
        let model = Autoencoder::options().max_iterations(300).fit(&x).unwrap();
        assert!(!model.convergence().converged, "{faint}");
        let hidden = Autoencoder::options().hidden(&[3]).decoder(Decoder::Linear).tolerance(1e-2);
        assert!(!hidden.max_iterations(600).fit(&x).unwrap().convergence().converged, "{faint}");
    }
}

#[test]
fn every_optimiser_finds_it_and_momentum_is_quicker_than_plain_descent() {
    let x = standardized(&weather());
    let [plain, momentum, _] = [Optimizer::GradientDescent, Optimizer::Momentum, Optimizer::Adam]
        .map(|optimizer| {
            assert_finds_pca(Autoencoder::options().optimizer(optimizer), &x, 2, EXACT)
                .convergence()
                .iterations
        });
    assert!(3 * momentum < plain, "{momentum} against {plain}");
}

#[test]
fn mini_batches_find_it_less_exactly() {
    let x = table_with_spectrum(40, 4, &[4.0, 2.0, 0.5, 0.2], 1);
    for optimizer in [Optimizer::GradientDescent, Optimizer::Momentum, Optimizer::Adam] {
        let options = Autoencoder::options().optimizer(optimizer).batch_size(16).tolerance(1e-4);
        assert_finds_pca(options, &x, 2, (1e-3, 2e-4));
    }
}

#[test]
fn single_precision_finds_it() {
    assert_finds_pca(Autoencoder::options(), &weather().cast::<f32>(), 2, (1e-4, 1e-4));
}

#[test]
fn a_step_that_is_far_too_long_is_shortened() {
    assert_finds_pca(Autoencoder::options().step_size(1e300), &case("base"), 1, EXACT);
}

#[test]
fn the_codes_are_the_same_in_any_unit() {
    let x = case("base");
    let codes = |x: &Matrix<f64>| Autoencoder::options().fit(x).unwrap().transform(x).unwrap();
    assert!(distance(&(codes(&(&x * 3e-7)) * (1.0 / 3e-7)), &codes(&x)) < 1e-6);
}

#[test]
fn a_code_as_long_as_the_rank_or_longer_rebuilds_the_table() {
    for x in [case("base"), with_constant_column(), case("dependent-column"), case("wide")] {
        let k = x.columns().min(x.rows() - 1);
        let model = Autoencoder::options().components(k).max_iterations(5000).fit(&x).unwrap();
        assert!(model.convergence().converged, "{:?}", x.shape());
        let rebuilt = model.inverse_transform(&model.transform(&x).unwrap()).unwrap();
        assert_near(rebuilt.as_slice(), x.as_slice(), 1e-4);
        assert!(orthogonality_loss(model.components().unwrap()) < 1e-13);
    }
}

#[test]
fn a_constant_column_has_no_loadings() {
    let x = with_constant_column();
    let model = assert_finds_pca(Autoencoder::options(), &x, 2, EXACT);
    assert_eq!(model.constant_features(), [0]);
    assert!(model.components().unwrap().iter_rows().all(|row| row[0] == 0.0));
}

#[test]
fn the_observer_sees_the_decoder_and_can_stop_training() {
    let (x, mut last) = (case("base"), None);
    let model = Autoencoder::options().fit_observed(&x, |step| {
        last = Some((step.components.unwrap().to_matrix(), step.objective));
        if step.iteration == 5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let (model, (decoder, objective)) = (model.unwrap(), last.unwrap());
    assert_eq!((model.convergence().converged, model.convergence().iterations), (false, 5));
    assert_eq!(decoder.as_slice(), model.linear_map().unwrap().decoder());
    assert_close(&[objective], &[model.reconstruction_error(&x).unwrap()], 1e-12);
}
