//! Any input gives a finite model or an error that names the cause.

use hotelling_autoencoder::{Autoencoder, Optimizer};
use hotelling_matrix::Matrix;
use hotelling_pca::{Error, Model};
use hotelling_testkit::{case, seeded};
use proptest::prelude::*;
use proptest::sample::select;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_small_table_gives_a_finite_model_or_an_error(
        (m, d, k) in (0..7usize, 0..4usize, 1..4usize),
        cells in prop::collection::vec(select(vec![0.0, 0.0, 1.0, -2.5, 7.0, 1e-310, 1e30]), 28),
        unit in select(vec![1e-150, 1.0, 1.0, 1e120, 1e270]),
        hidden in select(vec![vec![], vec![1], vec![3, 2]]),
        optimizer in select(vec![Optimizer::GradientDescent, Optimizer::Momentum, Optimizer::Adam]),
        step in select(vec![1e-300, 0.1, 30.0, 1e300]),
        batch in select(vec![1, 2, usize::MAX]),
        center: bool, standardize: bool,
    ) {
        let x = Matrix::from_fn(m, d, |i, j| cells[i * d + j] * unit);
        let options = Autoencoder::options().components(k).hidden(&hidden).max_iterations(8);
        let options = options.optimizer(optimizer).step_size(step).batch_size(batch);
        if let Ok(model) = options.center(center).standardize(standardize).fit(&x) {
            let text = format!("{model:?} {:?}", model.transform(&x));
            prop_assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
        }
    }
}

#[test]
fn absurd_options_are_refused() {
    let (x, options) = (case("base"), Autoencoder::options);
    for options in [
        options().hidden(&[4, 0]),
        options().hidden(&[usize::MAX, usize::MAX]),
        options().hidden(&[1; 65]),
        options().batch_size(0),
        options().step_size(f64::NAN),
        options().tolerance(-1.0),
        options().max_iterations(0),
    ] {
        assert!(matches!(options.fit(&x), Err(Error::InvalidOption { .. })), "{options:?}");
    }
    assert!(matches!(options().components(99).fit(&x), Err(Error::ComponentCount { .. })));
}

#[test]
fn a_step_too_short_to_learn_anything_is_not_convergence() {
    let options = Autoencoder::options().hidden(&[2]).step_size(1e-12).max_iterations(450);
    for seed in 0..3 {
        assert!(!options.clone().seed(seed).fit(&case("base")).unwrap().convergence().converged);
    }
}

#[test]
fn a_single_column_gets_a_code_of_one_number() {
    let x = Matrix::from_rows(&[[1.0], [2.0], [4.0]]);
    assert_eq!(Autoencoder::options().fit(&x).unwrap().code_length(), 1);
}

#[test]
fn bad_rows_are_refused_by_both_kinds_of_model() {
    let x = Matrix::from_rows(&[[1.0, 2.0], [2.0, 1.0], [4.0, 4.0]]);
    let bad = Matrix::from_rows(&[[1.0, 2.0], [2.0, f64::INFINITY]]);
    for hidden in [&[][..], &[3]] {
        let options = Autoencoder::options().components(1).hidden(hidden).max_iterations(5);
        assert_eq!(options.fit(&bad), Err(Error::NotFinite { row: 1, column: 1 }));
        let model = options.fit(&x).unwrap();
        assert_eq!(model.transform(&bad), Err(Error::NotFinite { row: 1, column: 1 }));
        assert_eq!(model.inverse_transform(&x), Err(Error::Width { expected: 1, found: 2 }));
        assert_eq!(model.transform(&Matrix::zeros(0, 2)).unwrap().shape(), (0, 1));
    }
}
