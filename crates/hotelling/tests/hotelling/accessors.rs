//! Every model answers the same questions under the same names and types, and truthfully.

use hotelling::prelude::*;
use hotelling::{AnyModel, Error, RotationMethod};
use hotelling_testkit::{assert_close, distance, weather};

/// The model as an [`AnyModel`], which must answer as the model itself does.
macro_rules! regular {
    ($model:expr) => {{
        let model = $model.unwrap();
        let any = AnyModel::from(model.clone());
        let answers: (Option<&Matrix<f64>>, &[f64], Vec<f64>, f64, Matrix<f64>, Option<u64>) = (
            model.components().into(),
            model.explained_variance(),
            model.explained_variance_ratio(),
            model.total_variance(),
            model.loadings(),
            model.rows(),
        );
        let (variances, shares) = (any.explained_variance(), any.explained_variance_ratio());
        let (components, total) = (any.components(), any.total_variance());
        assert_eq!(answers, (components, variances, shares, total, any.loadings(), any.rows()));
        any
    }};
}

fn table() -> Matrix<f64> {
    weather().view().block(0..40, 0..6).to_matrix()
}

/// One of each kind, with two components.
fn models(x: &Matrix<f64>) -> [AnyModel<f64>; 10] {
    let pca = Pca::options().components(2).standardize(true).fit(x);
    let factors = FactorAnalysis::options().standardize(true).fit(x);
    let network = Autoencoder::options().standardize(true).max_iterations(5);
    let robust = RobustPca::options().components(2).standardize(true).max_iterations(20).fit(x);
    [
        regular!(pca.as_ref().unwrap().rotated(RotationMethod::Promax)),
        regular!(pca),
        regular!(ProbabilisticPca::options().standardize(true).fit(x)),
        regular!(SparsePca::options().standardize(true).max_iterations(5).fit(x)),
        regular!(robust.unwrap().model().cloned()),
        regular!(network.fit(x)),
        regular!(network.hidden(&[3]).fit(x)),
        regular!(factors.as_ref().unwrap().rotated(RotationMethod::Varimax)),
        regular!(factors),
        regular!(KernelPca::options().standardize(true).fit(x)),
    ]
}

fn length(row: &[f64]) -> f64 {
    row.iter().fold(0.0, |length, entry| entry.hypot(length))
}

#[test]
fn components_variances_shares_and_loadings_agree_in_every_model() {
    for model in models(&table()) {
        let (variances, loadings) = (model.explained_variance(), model.loadings());
        assert_eq!((model.rows(), model.code_length()), (Some(40), 2));
        assert_eq!(variances.len(), model.components().map_or(0, Matrix::rows));
        let shares = Vec::from_iter(variances.iter().map(|part| part / model.total_variance()));
        assert_eq!(model.explained_variance_ratio(), shares);
        assert!(shares.iter().all(|&share| share > 0.0) && shares.iter().sum::<f64>() <= 1.0);

        assert_eq!(loadings.shape(), (if model.has_loadings() { 2 } else { 0 }, 6));
        if model.has_loadings() {
            let unit = Matrix::from_fn(2, 6, |i, j| loadings[(i, j)] / length(loadings.row(i)));
            assert!(distance(model.components().unwrap(), &unit) < 1e-12, "{model:?}");
        }
    }
}

#[test]
fn a_model_can_do_just_what_it_says() {
    let x = table();
    let mut gappy = x.clone();
    gappy[(3, 1)] = f64::NAN;
    let models = models(&x);
    for model in &models {
        let rebuilt = model.inverse_transform(&model.transform(&x).unwrap());
        assert_eq!(rebuilt.err(), (!model.rebuilds_rows()).then_some(Error::NoInverse));
        let refusal = Error::NotFinite { row: 3, column: 1 };
        assert_eq!(model.transform(&gappy).err(), (!model.takes_gaps()).then_some(refusal));
        // Only the rows themselves would show a standardised cell to nine digits.
        let cell = (x[(7, 2)] - model.mean()[2]) / model.scale()[2];
        assert_eq!(format!("{model:?}").contains(&cell.to_string()[..11]), model.holds_rows());
    }
    let with_limits = (0..models.len()).filter(|&i| models[i].has_limits());
    assert_eq!(Vec::from_iter(with_limits), [0, 1]);
}

/// Under the linear kernel, the image of a row is the row.
#[test]
fn the_components_of_a_linear_kernel_mix_the_rows_into_those_of_pca() {
    let x = table();
    let pca = Pca::options().components(2).fit(&x).unwrap();
    let kernel = KernelPca::options().kernel(hotelling::Kernel::Linear).fit(&x).unwrap();
    let centered = Matrix::from_fn(40, 6, |i, j| x[(i, j)] - pca.mean()[j]);
    let cosines = kernel.components() * centered * pca.components().transposed();
    assert_close(&cosines.map(f64::abs).diagonal(), &[1.0; 2], 1e-9);
}
