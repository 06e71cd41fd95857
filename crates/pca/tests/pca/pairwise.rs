//! Pairwise moments, against each pair's own rows.

use hotelling_matrix::{Matrix, Random};
use hotelling_pca::{Error, Moments};
use hotelling_testkit::*;
use proptest::prelude::*;

const GAP: f64 = f64::NAN;

fn correlation(moments: &Moments, i: usize, j: usize) -> f64 {
    let c = moments.covariance(0).unwrap();
    c[(i, j)] / (c[(i, i)] * c[(j, j)]).sqrt()
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_correlation_is_that_of_the_rows_with_both_cells(seed: u64) {
        let whole = Random::new(seed).normal_matrix::<f64>(40, 3).map(|x| x + 1e6);
        let x = Matrix::from_fn(40, 3, |i, j| if i % 7 == j { GAP } else { whole[(i, j)] });
        let weights = Vec::from_iter((0..40).map(|i| f64::from(i % 3)));
        let mut pair = Moments::new(2);
        for i in (0..40).filter(|i| i % 7 > 1) {
            pair.push_weighted(&[[x[(i, 0)], x[(i, 1)]]], &weights[i..=i]).unwrap();
        }
        let found = correlation(&Moments::pairwise(&x, Some(&weights)).unwrap(), 0, 1);
        assert_near(&[found], &[correlation(&pair, 0, 1)], 1e-9);
    }
}

#[test]
fn correlations_that_contradict_each_other_are_refused() {
    // The first column goes with the second and with the third, which go against each other.
    let rows = |t: f64| [[t, t, GAP], [t, GAP, t], [GAP, t, -t]];
    let x = [-1.0, 0.0, 1.0].map(rows).concat();
    let Err(Error::Indefinite { least }) = Moments::pairwise(&x, None) else { panic!() };
    assert_near(&[least], &[-1.0], 1e-12);
    assert_eq!(Moments::pairwise(&x[..8].to_vec(), None), Err(Error::NoPairs { columns: [1, 2] }));
}

#[test]
fn a_matrix_with_its_rows_gives_its_own_moments() {
    let c = Matrix::from_rows(&[[4.0, 1.0], [1.0, 2.0]]);
    let moments = Moments::from_covariance(&c, 50).unwrap();
    assert!(moments.rows() == 50 && distance(&moments.covariance(1).unwrap(), &c) < 1e-14);
}
