//! A PCA as a distribution, against the density written out with d × d matrices.

use std::f64::consts::TAU;

use hotelling_interpret::{Interpret, RotationMethod};
use hotelling_matrix::{Cholesky, Matrix, Random};
use hotelling_pca::{Model, Pca};
use hotelling_testkit::*;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_row_s_likelihood_is_its_density(count in 0..4_usize, scales: bool, whitens: bool, seed: u64) {
        let mut random = Random::new(seed);
        let x = random.normal_matrix::<f64>(30, 5) * random.normal_matrix(5, 5);
        let pca = Pca::options().components(3).standardize(scales).whiten(whitens).fit(&x).unwrap();
        let gaussian = pca.gaussian(count);
        let found = gaussian.log_likelihoods(&pca.transform(&x).unwrap(), &pca.squared_residuals(&x).unwrap());

        let sigma = Cholesky::new(&gaussian.covariance().unwrap()).unwrap();
        let z = Vec::from_iter(x.row(0).iter().zip(pca.mean()).map(|(x, mean)| x - mean));
        let distance: f64 = (&sigma.inverse() * &z).iter().zip(&z).map(|(a, b)| a * b).sum();
        assert_near(&found[..1], &[-0.5 * (5.0 * TAU.ln() + sigma.log_determinant() + distance)], 1e-9);
        let dropped: f64 = pca.spectrum()[count..].iter().sum();
        assert_near(&[gaussian.noise_variance], &[dropped / (5 - count) as f64], 1e-12);
    }

    #[test]
    fn no_turn_of_two_components_improves_on_quartimax(seed: u64) {
        let x = Random::new(seed).normal_matrix::<f64>(20, 6);
        let pca = Pca::options().components(2).fit(&x).unwrap();
        let p = pca.rotated(RotationMethod::Quartimax).unwrap().loadings();
        let fourth_powers = |turn: f64| -> f64 {
            let angles = (0..6).map(|j| p[(1, j)].atan2(p[(0, j)]) + turn);
            angles.map(|angle| angle.cos().powi(4) + angle.sin().powi(4)).sum()
        };
        prop_assert!((1..90).all(|degrees| fourth_powers(f64::from(degrees).to_radians()) < fourth_powers(0.0)));
    }
}

#[test]
fn gaps_in_rows_of_the_span_are_filled_exactly() {
    let mut random = Random::new(0);
    let x = (random.normal_matrix::<f64>(9, 2) * random.normal_matrix(2, 6)).map(|x| x + 3.0);
    let pca = Pca::options().components(2).standardize(true).fit(&x).unwrap();
    let gappy = Matrix::from_fn(9, 6, |i, j| if (i + j) % 3 == 0 { f64::NAN } else { x[(i, j)] });
    assert!(distance(&pca.fill(&gappy).unwrap(), &x) < 1e-12);
    assert_eq!(pca.fill(&[[f64::NAN; 6]]).unwrap().row(0), pca.mean());
}
