//! Plain PCA, by every solver and from every kind of input.

use hotelling::prelude::*;
use hotelling::{Adequacy, Baseline, Real, RotationMethod};
use hotelling_testkit::*;
use proptest::sample::select;

use super::inputs::{Accepted, Nasty, Settings, small, try_on};
use super::outputs::{assert_finite, assert_outputs, check_model, check_variances, stored};

/// The shares of variance are those that Jacobi's method finds in the model's own units.
fn check_shares<T: Real>(pca: &Pca<T>, x: &Matrix<T>, ddof: usize) {
    let unit = pca.total_variance().to_f64().sqrt() * ((x.rows() - ddof) as f64).sqrt();
    let z = Matrix::from_fn(x.rows(), x.columns(), |i, j| {
        (x[(i, j)].to_f64() - pca.mean()[j].to_f64()) / pca.scale()[j].to_f64() / unit
    });
    let short = if z.rows() < z.columns() { z.view() } else { z.transposed() };
    let (shares, found) =
        (jacobi(&naive_product(&short, &short.transposed())).0, pca.explained_variance_ratio());
    assert_near(&found, &shares[..found.len()], 1e3 * T::EPSILON.to_f64());
}

fn check_pca<T: Real>(
    table: &Nasty,
    other: &Nasty,
    &Settings { count, number, flags, choice }: &Settings,
    accepted: &Accepted,
) {
    let (x, other) = (table.build::<T>(), other.build::<T>());
    let keeps = [
        Keep::All,
        Keep::Components(count),
        Keep::Variance(number),
        Keep::Minka,
        Keep::Parallel,
        Keep::GavishDonoho,
        Keep::Kaiser,
    ];
    let solvers = [
        Solver::Auto,
        Solver::Covariance,
        Solver::Gram,
        Solver::Svd,
        Solver::Krylov,
        Solver::Randomized,
    ];
    let options = Pca::options()
        .keep(keeps[choice % 7])
        .solver(solvers[choice / 7])
        .center(flags[0])
        .standardize(flags[1]);
    let options = options.whiten(flags[2]).ddof(usize::from(flags[3]));
    let weights =
        Vec::from_iter(other.as_slice().iter().cycle().take(x.rows()).map(|weight| weight.abs()));
    let mut moments = Moments::new(x.columns());
    let is_narrow = x.columns() < 20;
    if is_narrow {
        let _ = (moments.push(&x), moments.push(&other), moments.push_weighted(&x, &weights));
    }
    assert_finite(moments.covariance(1).as_ref().map_or(&[], Matrix::as_slice));
    for dependency in moments.dependencies().unwrap_or_default() {
        assert_finite(&Vec::from_iter(
            dependency.terms().iter().map(|term| term.1).chain([dependency.intercept()]),
        ));
    }
    let of_rows = [
        accepted.of("dense", options.fit(&x)),
        stored(&x).and_then(|x| accepted.of("sparse", options.fit_sparse(&x.view()))),
    ];
    for pca in of_rows.iter().flatten() {
        accepted.note(format!("{:?}", pca.solver()));
        if pca.solver() != Solver::Randomized {
            check_shares(pca, &x, usize::from(flags[3]));
        }
    }
    let others = [
        accepted.of("weighted", options.fit_weighted(&x, &weights)),
        accepted.of("moments", options.fit_moments(&moments)),
        is_narrow
            .then(|| accepted.of("covariance", options.fit_covariance(&(x.transposed() * &x))))
            .flatten(),
    ];
    for pca in of_rows.iter().chain(&others).flatten() {
        check_variances(
            pca.components(),
            pca.explained_variance(),
            &pca.explained_variance_ratio(),
        );
        assert!(orthogonality_loss(pca.components()) < 1e3 * T::EPSILON.to_f64());
        assert_finite(&pca.error_by_code_length());
        if !matches!(pca.solver(), Solver::Randomized | Solver::Krylov) {
            assert_close(
                &[pca.spectrum().iter().copied().sum::<T>()],
                &[pca.total_variance().to_f64()],
                1e3 * T::EPSILON.to_f64(),
            );
        }
        for output in [
            Ok(pca.correlations()),
            pca.row_squared_cosines(&x),
            pca.row_contributions(&x),
            pca.t2_contributions(&x),
        ] {
            assert_finite(output.as_ref().map_or(&[], Matrix::as_slice));
        }
        check_model(pca, [&x, &other], accepted);
        if flags[4] {
            check_interpretation(pca, &x, choice);
        }
    }
    if !is_narrow {
        return;
    }
    for row in x.iter_rows().chain(other.iter_rows()) {
        let _ = (moments.forget(number), moments.push_row(row));
    }
    assert_finite(moments.covariance(1).as_ref().map_or(&[], Matrix::as_slice));
    if let Ok(Some(Adequacy { kmo, bartlett, .. })) = Adequacy::of(&moments) {
        assert!([kmo, bartlett.unwrap().p_value].iter().all(|share| (0.0..=1.0).contains(share)));
    }
    if let Some(Ok(validation)) = flags[4].then(|| options.cross_validate(&x)) {
        assert_finite(&validation.errors);
    }
}

fn check_interpretation<T: Real>(pca: &Pca<T>, x: &Matrix<T>, choice: usize) {
    let baseline = pca.baseline();
    let limit = [
        Baseline::t2_limit,
        Baseline::t2_limit_for_new_rows,
        Baseline::q_limit,
        Baseline::q_limit_for_new_rows,
    ][choice % 4];
    assert_finite(limit(&baseline, 0.99).unwrap().as_slice());
    assert!(pca.choose_automatically().is_none_or(|found| found.components <= x.columns()));
    let methods = [RotationMethod::Varimax, RotationMethod::Promax, RotationMethod::Oblimin];
    if let Ok(rotated) = pca.rotated(methods[choice % 3]) {
        assert_finite(rotated.loadings().as_slice());
        assert_finite(rotated.explained_variance());
        assert_finite(rotated.transform(x).as_ref().map_or(&[], Matrix::as_slice));
    }
}

#[test]
fn pca_of_small_tables_is_right_or_refuses() {
    let accepted = try_on(small(), 700, [check_pca::<f32>, check_pca::<f64>]);
    accepted.assert_at_least(60, &["dense", "sparse", "weighted", "moments", "covariance"]);
    accepted.assert_at_least(5, &["Covariance", "Gram", "Svd", "Randomized"]);
    assert_outputs(&accepted);
}

/// These reach the moments in one pass, sums in runs, the packed product, Lanczos and deflation.
#[test]
fn pca_of_large_tables_is_right_or_refuses() {
    fn check<T: Real>(table: &Nasty, other: &Nasty, settings: &Settings, accepted: &Accepted) {
        // A few components, by a solver that suits the shape.
        let choice = 1 + 7 * [0, 3, 4, 4, 4, 5][settings.choice % 6];
        check_pca::<T>(table, other, &Settings { choice, ..*settings }, accepted);
    }
    let accepted = try_on(
        select(vec![(2100, 2), (3, 1100), (20, 62), (64, 60)]),
        24,
        [check::<f32>, check::<f64>],
    );
    accepted.assert_at_least(2, &["sparse", "Covariance", "Gram", "Svd", "Krylov", "Randomized"]);
}
