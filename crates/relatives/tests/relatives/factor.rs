//! Factor analysis, against planted models and the definitions written out with d × d matrices.

use std::ops::ControlFlow;

use hotelling_interpret::RotationMethod;
use hotelling_matrix::{Cholesky, Matrix, Random};
use hotelling_pca::{Error, Model};
use hotelling_relatives::{FactorAnalysis, FactorOptions};
use hotelling_testkit::{
    assert_close, assert_near, condition, correlated_blocks, distance, naive_product, seeded,
    weather,
};
use proptest::prelude::*;

fn options(k: usize) -> FactorOptions {
    FactorAnalysis::options().components(k)
}

/// Two factors on four features each, with a little of the other.
fn table(seed: u64) -> Matrix<f64> {
    let mut random = Random::new(seed);
    let loadings =
        Matrix::from_fn(2, 8, |i, j| if j / 4 == i { 2.0 - 0.1 * j as f64 } else { 0.4 });
    (random.normal_matrix(80, 2) * loadings + random.normal_matrix(80, 8)).map(|x| x + 5.0)
}

/// LᵀΦL + Ψ, in the model's units.
fn covariance(model: &FactorAnalysis<f64>) -> Matrix<f64> {
    let (common, s) = (
        naive_product(&model.loadings().transposed(), &model.correlations()),
        model.feature_deviations(),
    );
    let unique = |i: usize, j: usize| if i == j { model.uniquenesses()[i] } else { 0.0 };
    Matrix::from_fn(s.len(), s.len(), |i, j| (common[(i, j)] + unique(i, j)) * s[i] * s[j])
}

fn log_likelihood(x: &Matrix<f64>, mean: &[f64], c: &Matrix<f64>) -> f64 {
    x.iter_rows().map(|row| condition(row, mean, c).0).sum()
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn an_exact_model_is_recovered_from_its_covariance(seed: u64, k in 1_usize..4) {
        let mut random = Random::new(seed);
        let (l, psi) = (random.normal_matrix::<f64>(k, 12), [(); 12].map(|()| 0.1 + random.uniform()));
        let mut sigma = naive_product(&l.transposed(), &l);
        (0..12).for_each(|j| sigma[(j, j)] += psi[j]);
        let model = options(k).fit_covariance(&sigma)?;
        prop_assert!(model.convergence().converged && model.heywood_cases().is_empty());
        prop_assert_eq!((model.rows(), model.log_likelihood()), (None, None));
        assert_close(model.uniquenesses(), &Vec::from_iter((0..12).map(|j| psi[j] / sigma[(j, j)])), 1e-7);
        prop_assert!(distance(&covariance(&model), &sigma) < 1e-6);
    }

    #[test]
    fn the_likelihood_rises_to_a_peak_of_the_gaussians(seed: u64) {
        let (x, mut last) = (table(seed), f64::MIN);
        let model = options(2).fit_observed(&x, |step| {
            assert!(step.iteration == 1 || step.objective >= last - 1e-8);
            last = step.objective;
            ControlFlow::Continue(())
        })?;
        let (sigma, reported) = (covariance(&model), model.log_likelihood().unwrap());
        assert_close(&[log_likelihood(&x, model.mean(), &sigma)], &[reported], 1e-10);
        // Another model nearby has other loadings and other uniquenesses.
        let l = Matrix::from_vec(model.linear_map().decoder().to_vec(), 2, 8).unwrap();
        let (psi, step) = (&sigma - l.transposed() * &l, Random::new(!seed).normal_matrix::<f64>(3, 8));
        for t in [1e-4, -1e-4] {
            let l = &l + step.select_rows(&[0, 1]) * t;
            let psi = Matrix::from_fn(8, 8, |i, j| psi[(i, j)] * (1.0 + t * step[(2, j)]));
            prop_assert!(log_likelihood(&x, model.mean(), &(l.transposed() * &l + psi)) < reported);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// A factor that the table lacks sits on a feature or two, where the likelihood is nearly flat.
    #[test]
    fn a_fit_of_too_many_factors_converges(seed: u64, present in 0_usize..3, k in 2_usize..6) {
        let mut random = Random::new(seed);
        let common = random.normal_matrix::<f64>(2000, present) * random.normal_matrix(present, 10);
        let x = common + random.normal_matrix(2000, 10);
        prop_assert!(options(k).max_iterations(100).fit(&x)?.convergence().converged);
    }
}

#[test]
fn scores_and_likelihoods_are_those_of_the_gaussian_under_every_rotation() {
    let (x, mut gappy) = (table(1), table(2).select_rows(&[0, 1, 2]));
    (gappy[(0, 3)], gappy[(2, 0)], gappy[(2, 7)]) = (f64::NAN, f64::NAN, f64::NAN);
    let plain = options(2).fit(&x).unwrap();
    let sigma = covariance(&plain);
    let methods = [RotationMethod::Varimax, RotationMethod::Promax, RotationMethod::Oblimin];
    for model in methods.map(|method| plain.rotated(method).unwrap()).iter().chain([&plain]) {
        assert!(distance(&covariance(model), &sigma) < 1e-12);
        // Thomson's scores are the covariance of the factors with the features, times Σ⁻¹(x − μ).
        let (structure, s) = (model.correlations(), model.feature_deviations());
        let with_features = Matrix::from_fn(2, 8, |i, j| structure[(i, j)] * s[j]);
        let weights = with_features * Cholesky::new(&sigma).unwrap().inverse();
        assert_near(model.linear_map().encoder(), weights.as_slice(), 1e-12);
        let map = model.linear_map();
        assert!(distance(&model.transform(&x).unwrap(), &map.transform(&x).unwrap()) < 1e-12);
        assert_close(
            &model.squared_residuals(&x).unwrap(),
            &map.squared_residuals(&x).unwrap(),
            1e-11,
        );

        let rebuilt = model.inverse_transform(&model.transform(&gappy).unwrap()).unwrap();
        let expected =
            Vec::from_iter(gappy.iter_rows().map(|row| condition(row, model.mean(), &sigma)));
        let likelihoods = Vec::from_iter(expected.iter().map(|(likelihood, _)| *likelihood));
        assert_near(&model.log_likelihoods(&gappy).unwrap(), &likelihoods, 1e-10);
        assert_near(
            &[rebuilt[(0, 3)], rebuilt[(2, 7)]],
            &[expected[0].1[3], expected[2].1[7]],
            1e-10,
        );
    }
    let oblique = plain.rotated(RotationMethod::Oblimin).unwrap();
    assert!(oblique.component_correlations()[(0, 1)] > 0.2);
    assert!(
        (0..8)
            .all(|j| oblique.loadings()[(0, j)].abs().min(oblique.loadings()[(1, j)].abs()) < 0.25)
    );
}

#[test]
fn the_answer_is_the_same_in_any_units_and_in_single_precision() {
    let (x, units) = (table(3), [1e-100, 1.0, 7.0, 1e6, 1e100, 1.0, 1e-3, 2.0]);
    let moved = Matrix::from_fn(80, 8, |i, j| x[(i, j)] * units[j]);
    let model = options(2).fit(&x).unwrap();
    for other in [false, true].map(|s| options(2).standardize(s).fit(&moved).unwrap()) {
        assert!(distance(&other.loadings(), &model.loadings()) < 1e-9);
        assert!(distance(&other.transform(&moved).unwrap(), &model.transform(&x).unwrap()) < 1e-8);
    }
    let single = options(2).fit(&x.cast::<f32>()).unwrap();
    assert!(
        single.convergence().converged && distance(&single.loadings(), &model.loadings()) < 1e-4
    );
}

/// An exact fit would need the first loading to be √(0.8·0.7/0.4), which is over 1.
#[test]
fn a_uniqueness_that_reaches_zero_is_reported() {
    let r = Matrix::from_rows(&[[1.0, 0.8, 0.7], [0.8, 1.0, 0.4], [0.7, 0.4, 1.0]]);
    let model = options(1).fit_covariance(&r).unwrap();
    assert_eq!((model.convergence().converged, model.heywood_cases()), (true, vec![0]));
    assert_near(model.loadings().as_slice(), &[1.0, 0.8, 0.7], 1e-5);
}

#[test]
fn singular_wide_and_unrelated_tables_converge() {
    let base = table(4);
    let repeated = Matrix::from_fn(80, 9, |i, j| base[(i, j % 8)]);
    assert_eq!(options(2).fit(&repeated).unwrap().heywood_cases(), [0, 8]);
    for x in [repeated, base.select_rows(&[0, 1, 2, 3, 4, 5]), weather()] {
        assert!(options(2).fit(&x).unwrap().convergence().converged);
    }
    let unrelated = options(1).fit_covariance(&Matrix::<f64>::identity(5)).unwrap();
    assert!(unrelated.convergence().converged);
    assert!(distance(&covariance(&unrelated), &Matrix::<f64>::identity(5)) < 1e-6);
}

#[test]
fn the_cap_and_the_observer_leave_the_model_unconverged() {
    let capped = options(2).max_iterations(2).fit(&table(5)).unwrap().convergence();
    let stopped =
        options(2).fit_observed(&table(5), |_| ControlFlow::Break(())).unwrap().convergence();
    assert_eq!([capped, stopped].map(|c| (c.converged, c.iterations)), [(false, 2), (false, 1)]);
}

#[test]
fn more_factors_than_the_columns_identify_are_refused() {
    let x = table(6);
    let first = |d: usize| x.view().block(0..80, 0..d);
    for (d, limit) in [(2, 0), (3, 1), (4, 1), (5, 2), (6, 3), (8, 4)] {
        let requested = limit + 1;
        assert_eq!(
            options(requested).fit(&first(d)),
            Err(Error::Unidentified { requested, limit })
        );
    }
    assert_eq!(FactorAnalysis::options().fit(&first(4)).unwrap().code_length(), 1);
    let flat = Matrix::from_fn(80, 8, |i, j| if j == 2 { 0.1 } else { x[(i, j)] });
    assert_eq!(options(2).fit(&flat), Err(Error::ConstantColumn { column: 2 }));
    let indefinite = Matrix::from_fn(3, 3, |i, j| if i == j { 1.0 } else { -0.9 });
    assert_eq!(options(1).fit_covariance(&indefinite), Err(Error::NotCovariance));
}

/// Of one factor, a block is left the misfit that its determinant says: (1 + (n − 1)ρ)(1 − ρ)ⁿ⁻¹.
/// The regressions start under the first block, PCA under the last, and the second is the best.
#[test]
fn the_factor_is_the_most_likely_block() {
    let r = correlated_blocks(&[(2, 0.9), (5, 0.65), (9, 0.35)]);
    let model = FactorAnalysis::options().components(1).fit_covariance(&r).unwrap();
    let expected = Vec::from_iter((0..16).map(|j| if (2..7).contains(&j) { 0.35 } else { 1.0 }));
    assert_near(model.uniquenesses(), &expected, 1e-6);
}

#[test]
fn more_factors_than_are_identified_give_every_covariance() {
    let (x, mut moments) = (table(1), hotelling_pca::Moments::new(8));
    moments.push(&x).unwrap();
    let model = options(7).allow_unidentified(true).standardize(true).fit(&x).unwrap();
    assert!(distance(&model.covariance().unwrap(), &moments.covariance(0).unwrap()) < 1e-6);
}

#[test]
fn the_test_of_a_true_model_has_its_distribution() {
    let trials = (0..40).map(|seed| {
        let mut moments = hotelling_pca::Moments::new(8);
        moments.push(&table(seed)).unwrap();
        let test = |k| options(k).fit_moments::<f64>(&moments).unwrap().goodness(&moments);
        let [too_few, enough] = [1, 2].map(|k| test(k).unwrap().unwrap());
        assert!(too_few.p_value < 1e-3 && too_few.tli < enough.tli && too_few.bic > enough.bic);
        assert_eq!(enough.degrees_of_freedom, 13);
        enough.chi_squared
    });
    // The mean of 40 has the standard error √(2·13/40) = 0.8.
    assert!((trials.sum::<f64>() / 40.0 - 13.0).abs() < 2.0);
}

#[test]
fn resampled_factors_stay_with_their_features() {
    let (x, varimax) = (table(1), RotationMethod::Varimax);
    let model = options(2).fit(&x).unwrap();
    let bootstrap = hotelling_interpret::Bootstrap::new(40).rotation(varimax);
    let [low, _] = bootstrap.intervals(&model, &x, None).unwrap().loadings;
    let own = model.rotated(varimax).unwrap().loadings();
    let is_main = |(own, _): &(&f64, &f64)| **own > 0.6;
    let main = Vec::from_iter(own.as_slice().iter().zip(low.vectors.as_slice()).filter(is_main));
    assert!(main.len() == 8 && main.iter().all(|(_, low)| **low > 0.4), "{main:?}");
}
