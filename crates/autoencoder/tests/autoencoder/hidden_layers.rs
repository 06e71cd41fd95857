//! What tanh layers add, and what a linear decoder takes away again.

use hotelling_autoencoder::{Autoencoder, Decoder};
use hotelling_matrix::{Matrix, Random};
use hotelling_pca::Model;
use hotelling_testkit::{assert_close, distance, exact_pca, sine_of_largest_angle};

fn parabola(rows: usize, seed: u64) -> Matrix<f64> {
    let mut random = Random::new(seed);
    let mut point = |_| {
        let t = 3.0 * random.uniform() - 1.5;
        [t, t * t].map(|cell| cell + 0.03 * random.normal::<f64>())
    };
    Matrix::from_rows(&Vec::from_iter((0..rows).map(&mut point)))
}

#[test]
fn hidden_layers_beat_pca_tenfold_on_a_curve_and_on_new_points_of_it() {
    let (x, new) = (parabola(128, 1), parabola(100, 2));
    let options = Autoencoder::options().components(1).hidden(&[12]).max_iterations(400);
    let model = options.fit(&x).unwrap();
    let pca_error = exact_pca(&x, 0).0[1];
    assert_close(&[model.training_error()], &[model.reconstruction_error(&x).unwrap()], 1e-10);
    assert!(model.training_error() < pca_error / 10.0);
    let rebuilt = model.inverse_transform(&model.transform(&new).unwrap()).unwrap();
    assert!(distance(&rebuilt, &new).powi(2) / 100.0 < pca_error / 10.0);
    assert!(model.components().is_none() && model.linear_map().is_none());
    assert_eq!((model.hidden(), model.code_length()), (vec![12], 1));
}

#[test]
fn a_linear_decoder_finds_pcas_subspace_again() {
    let x = parabola(64, 3);
    let options = Autoencoder::options().components(1).hidden(&[8]).decoder(Decoder::Linear);
    let model = options.fit(&x).unwrap();
    let (values, vectors) = exact_pca(&x, 0);
    assert!(model.convergence().converged);
    assert!(sine_of_largest_angle(model.components().unwrap(), &vectors.select_rows(&[0])) < 2e-3);
    assert!((1.0..1.002).contains(&(model.training_error() / values[1])));
}

#[test]
fn training_is_the_same_in_any_unit_and_precision() {
    let x = parabola(100, 4);
    let options = Autoencoder::options().components(1).hidden(&[5, 3]).max_iterations(20);
    let codes = options.fit(&x).unwrap().transform(&x).unwrap();
    for unit in [1e-100, 3e7] {
        let x = x.map(|cell| (cell + 5.0) * unit);
        assert!(distance(&options.fit(&x).unwrap().transform(&x).unwrap(), &codes) < 1e-8);
    }
    let x = x.cast::<f32>();
    assert!(distance(&options.fit(&x).unwrap().transform(&x).unwrap(), &codes) < 1e-3);
}
