//! The advice on k, measured on planted ranks. `docs/diagnostics.md` has the figures of the long run.

use hotelling_matrix::{Matrix, Random};
use hotelling_pca::Pca;
use hotelling_testkit::table_with_spectrum;

/// Noise of about variance one.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Noise {
    White,
    /// The columns' variances run evenly from 0.2 to 1.8.
    Uneven,
    /// Each cell correlates by 0.6 with its neighbour in the row.
    AlongRows,
    /// The same down each column.
    DownColumns,
}

const NOISES: [Noise; 4] = [Noise::White, Noise::Uneven, Noise::AlongRows, Noise::DownColumns];

/// The planted variances, in units of the largest eigenvalue of white noise.
const SIGNALS: [&[f64]; 3] = [&[], &[30.0, 18.0, 10.0], &[300.0, 60.0, 30.0, 20.0, 10.0]];

fn table((m, d): (usize, usize), noise: Noise, signal: &[f64], seed: u64) -> Matrix<f64> {
    let mut x: Matrix<f64> = Random::new(!seed).normal_matrix(m, d);
    for (i, j) in (0..m).flat_map(|i| (0..d).map(move |j| (i, j))) {
        x[(i, j)] = match noise {
            Noise::Uneven => x[(i, j)] * (0.2 + 1.6 * j as f64 / (d - 1) as f64).sqrt(),
            Noise::AlongRows if j > 0 => 0.6 * x[(i, j - 1)] + 0.8 * x[(i, j)],
            Noise::DownColumns if i > 0 => 0.6 * x[(i - 1, j)] + 0.8 * x[(i, j)],
            _ => x[(i, j)],
        };
    }
    let edge = (1.0 + (d as f64 / m as f64).sqrt()).powi(2);
    let variances = Vec::from_iter(signal.iter().map(|multiple| multiple * edge));
    if signal.is_empty() { x } else { x + table_with_spectrum(m, d, &variances, seed) }
}

/// How often the advice is right, absent and wrong, over every signal, scaled and not.
fn outcomes(shape: (usize, usize), noise: Noise, seeds: u64) -> [usize; 3] {
    let mut counts = [0; 3];
    for (signal, seed) in SIGNALS.iter().flat_map(|s| (0..seeds).map(move |seed| (s, seed))) {
        let x = table(shape, noise, signal, 10 * seed + signal.len() as u64);
        for is_scaled in [false, true] {
            let pca = Pca::options().standardize(is_scaled).fit(&x).unwrap();
            counts[match pca.choose_automatically() {
                Some(choice) if choice.components == signal.len() => 0,
                None => 1,
                Some(_) => 2,
            }] += 1;
        }
    }
    counts
}

#[test]
fn the_advice_is_mostly_right_and_otherwise_mostly_absent() {
    let all = NOISES
        .iter()
        .flat_map(|&noise| [(40, 120), (100, 10)].map(|shape| outcomes(shape, noise, 1)));
    let [right, absent, wrong] = all.fold([0; 3], |sum, one| [0, 1, 2].map(|i| sum[i] + one[i]));
    assert!(right > absent + wrong && wrong <= 3, "{right} right, {absent} absent, {wrong} wrong");
}

#[test]
fn correlated_noise_is_not_counted() {
    let x = table((160, 64), Noise::AlongRows, SIGNALS[1], 1);
    let choice = Pca::options().fit(&x).unwrap().choose_automatically().unwrap();
    assert_eq!((choice.rule, choice.components), (hotelling_pca::Keep::ScreeNot, 3));
}

#[test]
fn a_table_that_is_mostly_signal_is_not_called_noise() {
    let x = table((120, 48), Noise::Uneven, &[30.0; 30], 1);
    let choice = Pca::options().fit(&x).unwrap().choose_automatically();
    assert!(choice.is_none_or(|choice| choice.components == 30));
}

#[test]
fn smooth_curves_get_no_number_in_either_precision() {
    for width in [1.5, 6.0] {
        let bell = |i: usize, j: usize| (-0.5 * (i.abs_diff(j) as f64 / width).powi(2)).exp();
        let x = Random::new(1).normal_matrix::<f64>(40, 100) * Matrix::from_fn(100, 100, bell);
        assert_eq!(Pca::options().fit(&x).unwrap().choose_automatically(), None);
        assert_eq!(Pca::options().fit(&x.cast::<f32>()).unwrap().choose_automatically(), None);
    }
}

#[test]
fn a_table_without_noise_gets_its_rank() {
    let x = table_with_spectrum(40, 20, &[9.0, 1.0, 0.01], 1).cast::<f32>();
    assert_eq!(Pca::options().fit(&x).unwrap().choose_automatically().unwrap().components, 3);
}

#[test]
#[ignore = "remakes the table of docs/diagnostics.md, which takes a minute"]
fn with_many_columns_the_advice_is_seldom_wrong() {
    for noise in NOISES {
        let shapes = [(300, 10), (300, 40), (400, 120), (40, 300)];
        let counts = shapes.map(|shape| outcomes(shape, noise, 10));
        println!("{noise:?}: {counts:?}");
        assert!(counts[1..].iter().all(|[.., wrong]| *wrong <= 6));
    }
}
