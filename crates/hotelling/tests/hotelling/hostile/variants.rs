//! The models other than plain PCA.

use hotelling::prelude::*;
use hotelling::{Decoder, Kernel, Optimizer, Real, SparseSolver};
use proptest::sample::select;

use super::inputs::{Accepted, Nasty, Settings, small, try_on};
use super::outputs::{assert_finite, assert_outputs, check_model, check_variances};

const MODELS: [&str; 5] = ["probabilistic", "sparse", "robust", "autoencoder", "kernel"];

/// Sets the options that the four iterative models share.
macro_rules! options {
    ($model:ident, $settings:expr) => {
        $model::options()
            .components($settings.count)
            .center($settings.flags[0])
            .standardize($settings.flags[1])
            .max_iterations($settings.choice)
    };
}

fn check_variants<T: Real>(table: &Nasty, other: &Nasty, settings: &Settings, accepted: &Accepted) {
    let (x, other, &Settings { count, number, flags, choice }) =
        (table.build::<T>(), other.build::<T>(), settings);
    if let Ok(model) = options!(ProbabilisticPca, settings).em(flags[2]).tolerance(number).fit(&x) {
        accepted.note("probabilistic");
        check_variances(
            model.components(),
            model.explained_variance(),
            &model.explained_variance_ratio(),
        );
        assert_finite(&[model.noise_variance().to_f64(), model.log_likelihood()]);
        assert_finite(&model.log_likelihoods(&x).unwrap_or_default());
        [model.fill(&x), model.sample(3, 0)]
            .iter()
            .flatten()
            .for_each(|rows| assert_finite(rows.as_slice()));
        check_model(&model, [&x, &other], accepted);
    }
    let sparse = options!(SparsePca, settings).solver(if flags[2] {
        SparseSolver::SoftThreshold
    } else {
        SparseSolver::default()
    });
    if let Ok(model) =
        if flags[3] { sparse.l1(&[number]) } else { sparse.nonzeros(&[count]).ridge(number) }
            .fit(&x)
    {
        accepted.note("sparse");
        check_variances(
            model.components(),
            model.explained_variance(),
            &model.explained_variance_ratio(),
        );
        check_model(&model, [&x, &other], accepted);
    }
    if let Ok(parts) = options!(RobustPca, settings).lambda(number).fit(&x) {
        accepted.note("robust");
        [parts.low_rank(), parts.outliers()].iter().for_each(|part| assert_finite(part.as_slice()));
        assert_finite(&[parts.objective()]);
        parts.model().into_iter().for_each(|model| check_model(model, [&x, &other], accepted));
    }
    if let Some(model) = accepted.of("factor", options!(FactorAnalysis, settings).fit(&x)) {
        assert_finite(model.loadings().as_slice());
        assert_finite(model.uniquenesses());
        check_model(&model, [&x, &other], accepted);
    }
    let kernel = [Kernel::Rbf, Kernel::Polynomial, Kernel::Linear, Kernel::Cosine][choice % 4];
    let options = KernelPca::options().components(count).standardize(flags[1]).kernel(kernel);
    // The kernel matrix of a long table would take most of the test's time.
    if x.rows() < 100
        && let Some(model) = accepted.of("kernel", options.gamma(number).fit(&x))
    {
        assert_finite(model.explained_variance());
        model.transform(&other).iter().for_each(|scores| assert_finite(scores.as_slice()));
    }
    let optimizer = [Optimizer::GradientDescent, Optimizer::Momentum, Optimizer::Adam][choice % 3];
    let mut network = options!(Autoencoder, settings)
        .hidden(&[count][..usize::from(flags[2])])
        .optimizer(optimizer);
    if flags[3] {
        network = network.step_size(number).batch_size(count);
    }
    if let Ok(model) = if flags[4] { network.decoder(Decoder::Linear) } else { network }.fit(&x) {
        accepted.note("autoencoder");
        assert_finite(&[model.training_error()]);
        check_model(&model, [&x, &other], accepted);
    }
}

#[test]
fn the_variants_of_small_tables_are_finite_or_refuse() {
    let accepted = try_on(small(), 500, [check_variants::<f32>, check_variants::<f64>]);
    accepted.assert_at_least(40, &MODELS);
    accepted.assert_at_least(3, &["factor"]);
    assert_outputs(&accepted);
}

#[test]
fn the_variants_of_large_tables_are_finite_or_refuse() {
    fn check<T: Real>(table: &Nasty, other: &Nasty, settings: &Settings, accepted: &Accepted) {
        check_variants::<T>(
            table,
            other,
            &Settings { choice: 1 + settings.choice % 3, ..*settings },
            accepted,
        );
    }
    try_on(select(vec![(300, 3), (9, 120), (30, 26)]), 12, [check::<f32>, check::<f64>])
        .assert_at_least(2, &MODELS);
}
