//! Saving and loading models and moments, whole or damaged.

use hotelling::monitor::{Calibrator, Monitor};
use hotelling::prelude::*;
use hotelling::saved::{AnyModel, SavedError, SavedModel, SavedMoments};
use hotelling::{Autoencoder, Decoder, ProbabilisticPca, Real, RobustPca, SparsePca};
use hotelling::{Preparation, RowStep};
use hotelling_testkit::{case, seeded, weather};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::released::{KINDS, file};

fn names(count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(|j| format!("\"Größe\"\n{j}"))
}

/// Every kind of model that the table allows, under several options.
fn models<T: Real>(x: &Matrix<T>, standardize: bool) -> Vec<AnyModel<T>> {
    let pca = || Pca::options().standardize(standardize);
    let two = || pca().keep(Keep::Components(2));
    let network = || Autoencoder::options().standardize(standardize).max_iterations(3);
    let robust = RobustPca::options().standardize(standardize).max_iterations(20).fit(x);
    let fits = [
        pca().fit(x).map(Into::into),
        pca().center(false).ddof(0).solver(Solver::Gram).fit(x).map(Into::into),
        two().whiten(true).fit_weighted(x, &vec![T::from_f64(0.7); x.rows()]).map(Into::into),
        two().solver(Solver::Randomized).fit(x).map(Into::into),
        two().fit_covariance(&(x.transposed() * x)).map(Into::into),
        ProbabilisticPca::options().standardize(standardize).fit(x).map(Into::into),
        SparsePca::options().standardize(standardize).fit(x).map(Into::into),
        robust.and_then(|parts| parts.into_model()).map(Into::into),
        network().fit(x).map(Into::into),
        network().hidden(&[3]).fit(x).map(Into::into),
        network().hidden(&[3, 4]).decoder(Decoder::Linear).fit(x).map(Into::into),
    ];
    fits.into_iter().flatten().collect()
}

fn round_trips<T: Real>(x: &Matrix<T>, standardize: bool) -> usize {
    let models = models(x, standardize);
    for model in &models {
        let saved = SavedModel::new(model.clone(), names(x.columns())).unwrap();
        assert_eq!(SavedModel::from_json(saved.to_json()), Ok(saved));
    }
    models.len()
}

#[test]
fn every_kind_of_model_round_trips_every_bit_in_either_precision() {
    let x = case("base");
    assert_eq!([round_trips(&x, false), round_trips(&x.cast::<f32>(), true)], [11; 2]);
}

#[test]
fn whatever_a_hard_table_fits_can_be_loaded() {
    let tables =
        ["constant-column", "dependent-column", "graded", "large-mean", "small-units", "wide"];
    for (i, x) in tables.map(case).iter().enumerate() {
        assert!(round_trips(x, i % 2 == 0) + round_trips(&x.cast::<f32>(), i % 2 == 1) > 11);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn moments_round_trip_every_bit(rows in 0..40_usize, exponent in -30..30, is_single: bool) {
        let x = weather().view().block(0..rows, 0..8).to_matrix() * 10_f64.powi(exponent);
        let mut moments = Moments::new(8);
        if is_single { moments.push(&x.cast::<f32>()) } else { moments.push(&x) }.unwrap();
        let saved = SavedMoments::new(moments, names(8)).unwrap();
        prop_assert_eq!(SavedMoments::from_json(saved.to_json()), Ok(saved));
    }
}

/// Copies of a file with one part removed, doubled or replaced. The flag marks a missing key.
fn damaged(value: &Value) -> Vec<(Value, bool)> {
    let others = [json!(null), json!(0), json!(-1), json!(1e-320), json!(1e308), json!(u64::MAX)];
    let mut copies = Vec::from_iter(others.into_iter().chain([json!([])]).map(|v| (v, false)));
    let mut edit = |change: &dyn Fn(&mut Value), lacks_key| {
        let mut copy = value.clone();
        change(&mut copy);
        copies.push((copy, lacks_key));
    };
    for (key, inner) in value.as_object().into_iter().flatten() {
        edit(&|copy| _ = copy.as_object_mut().unwrap().remove(key), true);
        damaged(inner).iter().for_each(|(v, lacks)| edit(&|copy| copy[key] = v.clone(), *lacks));
    }
    if let Some(first) = value.get(0) {
        edit(&|copy| _ = copy.as_array_mut().unwrap().pop(), false);
        edit(&|copy| copy.as_array_mut().unwrap().push(first.clone()), false);
        damaged(first).iter().for_each(|(v, lacks)| edit(&|copy| copy[0] = v.clone(), *lacks));
    }
    copies
}

fn assert_finite_or_refused(result: Result<Matrix<f64>, hotelling::Error>) {
    assert!(result.iter().flat_map(Matrix::as_slice).all(|cell| cell.is_finite()), "{result:?}");
}

#[test]
fn a_damaged_model_is_refused_or_still_safe_to_use() {
    let rows = Matrix::from_rows(&[[1.0, 2.0, 3.0], [0.0, -1.0, 0.5]]);
    for (copy, lacks_key) in KINDS.iter().flat_map(|kind| damaged(&file(&format!("v1/{kind}")))) {
        let Ok(saved) = SavedModel::<f64>::from_json(copy.to_string()) else { continue };
        assert!(!lacks_key, "{copy}");
        let model = saved.model();
        let squares = model.squared_residuals(&rows);
        assert_finite_or_refused(squares.map(|q| Matrix::from_vec(q, 2, 1).unwrap()));
        assert_finite_or_refused(model.transform(&rows).and_then(|t| model.inverse_transform(&t)));
        if let AnyModel::Probabilistic(model) = model {
            assert_finite_or_refused(model.fill(&Matrix::from_rows(&[[1.0, f64::NAN, 3.0]])));
        }
        if let AnyModel::Pca(pca) = model {
            let counts = [Keep::Minka, Keep::GavishDonoho].map(|rule| pca.choose(rule, 0).ok());
            let mut choices = counts.into_iter().flatten().chain(pca.choose_automatically());
            assert!(choices.all(|choice| choice.components <= 3));
            let limits = [pca.baseline().t2_limit(0.99), pca.baseline().q_limit(0.99)];
            assert!(limits.iter().flatten().flatten().all(|limit| limit.is_finite()), "{copy}");
            assert_finite_or_refused(pca.t2_contributions(&rows));
        }
    }
}

#[test]
fn a_model_of_categories_loads_as_it_was_and_a_damaged_one_is_refused_or_still_safe_to_use() {
    let (kind, codes) = hotelling::Variable::coded(["a", "b", "c", "a", "b", "a"]);
    let x = Matrix::from_fn(6, 2, |i, j| [codes[i], (1 + i * i) as f64][j]);
    for options in
        [CategoricalPca::famd([kind, hotelling::Variable::Number]), CategoricalPca::ca(2)]
    {
        let saved = SavedModel::unnamed(options.fit(&x).unwrap());
        assert_eq!(SavedModel::from_json(saved.to_json()).as_ref(), Ok(&saved));
        let whole: Value = serde_json::from_str(&saved.to_json()).unwrap();
        for (record, lacks_key) in damaged(&whole["model"]) {
            let mut copy = whole.clone();
            copy["model"] = record;
            let Ok(saved) = SavedModel::<f64>::from_json(copy.to_string()) else { continue };
            assert!(!lacks_key, "{copy}");
            assert_finite_or_refused(saved.model().transform(&x));
        }
    }
}

#[test]
fn a_damaged_factor_or_kernel_model_is_refused_or_still_safe_to_use() {
    let x = weather().view().block(0..8, 2..7).to_matrix();
    let factors = FactorAnalysis::options().center(false).max_iterations(3).fit(&x).unwrap();
    for model in [AnyModel::from(factors), KernelPca::options().gamma(0.5).fit(&x).unwrap().into()]
    {
        let whole: Value = serde_json::from_str(&SavedModel::unnamed(model).to_json()).unwrap();
        for (record, lacks_key) in damaged(&whole["model"]) {
            let mut copy = whole.clone();
            copy["model"] = record;
            let Ok(saved) = SavedModel::<f64>::from_json(copy.to_string()) else { continue };
            assert!(!lacks_key, "{copy}");
            let squares = saved.model().squared_residuals(&x);
            assert_finite_or_refused(squares.map(|q| Matrix::from_vec(q, 8, 1).unwrap()));
            assert_finite_or_refused(saved.model().transform(&x));
        }
    }
}

#[test]
fn a_rotated_weighted_iterative_model_keeps_its_limits_and_is_refused_or_safe_if_damaged() {
    let x = weather().view().block(0..9, 2..7).to_matrix();
    let options = Pca::options().components(2).standardize(true).solver(Solver::Randomized);
    let pca = options.fit_weighted(&x, &[1.0, 2.0, 3.0, 1.0, 2.0, 3.0, 1.0, 2.0, 3.0]).unwrap();
    let rotated = pca.rotated(hotelling::RotationMethod::Promax).unwrap();
    let whole: Value = serde_json::from_str(&SavedModel::unnamed(rotated).to_json()).unwrap();
    let limit = |pca: &Pca<f64>| pca.baseline().q_limit_for_new_rows(0.9).unwrap();
    let loaded = SavedModel::from_json(whole.to_string()).unwrap();
    assert_eq!(limit(loaded.model().pca().unwrap()), Some(limit(&pca).unwrap()));

    for key in ["pca/effective_rows", "pca/unresolved_spectrum", "score_map", "decoder"] {
        let place = &format!("/model/rotated/{key}");
        for (part, lacks_key) in damaged(whole.pointer(place).unwrap()) {
            let mut copy = whole.clone();
            *copy.pointer_mut(place).unwrap() = part;
            let Ok(saved) = SavedModel::<f64>::from_json(copy.to_string()) else { continue };
            assert!(!lacks_key, "{copy}");
            assert_finite_or_refused(saved.model().transform(&x));
            assert!(limit(saved.model().pca().unwrap()).is_none_or(f64::is_finite), "{copy}");
        }
    }
}

#[test]
fn a_damaged_calibration_is_refused_or_still_safe_to_use() {
    let x = weather().view().block(0..120, 2..6).to_matrix();
    let model = ProbabilisticPca::options().components(2).fit(&x).unwrap();
    let mut calibrator = Calibrator::new(&model);
    calibrator.push(&x).unwrap();
    let calibration = calibrator.finish().unwrap();
    let json = SavedModel::unnamed(model).with_calibration(&calibration).unwrap().to_json();
    let (whole, mut judged): (Value, _) = (serde_json::from_str(&json).unwrap(), 0);
    for (record, lacks_key) in damaged(&whole["calibration"]) {
        let mut copy = whole.clone();
        copy["calibration"] = record;
        let Ok(saved) = SavedModel::<f64>::from_json(copy.to_string()) else { continue };
        assert!(!lacks_key, "{copy}");
        let monitor = Monitor::new(saved.model(), saved.calibration(), 0.97);
        let verdicts = monitor.and_then(|it| it.judge(&x.view().block(0..2, 0..4)));
        for verdict in verdicts.into_iter().flatten() {
            assert!(verdict.unwrap().statistics.iter().all(|value| value.is_finite()), "{copy}");
            judged += 1;
        }
    }
    assert!(judged > 10);
}

#[test]
fn moments_that_forget_go_on_alike_after_loading() {
    let mut moments = Moments::new(8);
    for row in weather().iter_rows() {
        moments.forget(0.9).and_then(|()| moments.push_row(row)).unwrap();
    }
    let saved = SavedMoments::new(moments, names(8)).unwrap();
    assert_eq!(SavedMoments::from_json(saved.to_json()), Ok(saved));
}

#[test]
fn damaged_moments_are_refused_or_still_safe_to_use() {
    let whole = SavedMoments::from_json(file("v1/moments").to_string()).unwrap().into_moments();
    for (copy, lacks_key) in damaged(&file("v1/moments")) {
        let Ok(saved) = SavedMoments::from_json(copy.to_string()) else { continue };
        assert!(!lacks_key, "{copy}");
        let mut merged = whole.clone();
        assert_finite_or_refused(merged.merge(saved.moments()).and_then(|()| merged.covariance(1)));
        let fit = Pca::options().fit_moments(saved.moments());
        assert_finite_or_refused(fit.map(|pca| pca.components().clone()));
    }
}

#[test]
fn an_inconsistent_file_names_its_field() {
    let edits = [
        ("pca", "/pca/components/0/0", json!(0.3), "components"),
        ("pca", "/pca/columns/scale/1", json!(0), "scale"),
        ("pca", "/pca/columns/scale", json!([1]), "scale"),
        ("pca", "/pca/spectrum/0", json!(1e-3), "spectrum"),
        ("pca", "/pca/encoder/1/1", json!(7), "encoder"),
        ("pca", "/pca/rank", json!(3), "rank"),
        ("ppca", "/ppca/noise_variance", json!(1e9), "noise_variance"),
        ("sparse", "/sparse/decoder", json!([[1, 2, 3]]), "decoder"),
        ("autoencoder", "/autoencoder/decoder/1/biases", json!([1]), "biases"),
    ];
    for (kind, place, value, blamed) in edits {
        let mut copy = file(&format!("v1/{kind}"));
        *copy["model"].pointer_mut(place).unwrap() = value;
        let error = SavedModel::<f64>::from_json(copy.to_string()).unwrap_err();
        assert!(
            matches!(error, SavedError::Inconsistent { field, .. } if field == blamed),
            "{error}"
        );
        assert!(serde_json::from_value::<SavedModel<f64>>(copy).is_err());
    }
}

#[test]
fn a_newer_cut_or_other_file_says_which_it_is() {
    let load = |json: &str| SavedModel::<f64>::from_json(json).unwrap_err();
    let newer = r#"{"model": {"kernel": 1}, "version": 99, "format": "hotelling-model"}"#;
    assert!(matches!(load(newer), SavedError::Version { found: 99, .. }));
    assert!(load(&file("v1/pca").to_string()[..200]).to_string().contains("line 1 column 200"));
    assert!(matches!(load(&file("v1/moments").to_string()), SavedError::Format { .. }));
}

#[test]
fn a_model_keeps_what_it_was_told_of_its_table_with_or_without_keys() {
    let released = SavedModel::<f64>::from_json(file("v1/pca").to_string()).unwrap();
    assert_eq!((released.table_columns(), released.units()), (None, None));
    assert!(released.gap_codes().is_empty() && released.clone().with_units(["%"]).is_err());
    let described = released.clone().with_table_columns(["id", "c", "a", "b"]).unwrap();
    let described = described.with_table_means(vec![1.0, 2.0, 3.0]).unwrap();
    let described = described.with_gap_codes(["-999"]).with_units(["%", "", "kg"]).unwrap();

    let json = described.to_json();
    assert!(json.starts_with(r#"{"format":"hotelling-model","version":4,"#));
    let loaded = SavedModel::from_json(&json).unwrap();
    assert!(loaded.gap_codes() == ["-999"] && loaded.units().unwrap() == ["%", "", "kg"]);
    assert_eq!(loaded, described);
    let both = [released, described];
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&both).unwrap()), Ok(both));

    let whole: Value = serde_json::from_str(&json).unwrap();
    for (copy, _) in damaged(&whole).into_iter().filter(|&(_, lacks_key)| lacks_key) {
        assert!(SavedModel::<f64>::from_json(copy.to_string()).is_err(), "{copy}");
    }
    for (old, new) in [("sion\":4", "sion\":3"), ("sion\":4", "sion\":0"), (",\"kg\"", "")] {
        assert!(SavedModel::<f64>::from_json(json.replace(old, new)).is_err(), "{new}");
    }
}

#[test]
fn moments_keep_what_they_were_told_of_their_table_with_or_without_keys() {
    let released = SavedMoments::from_json(file("v1/moments").to_string()).unwrap();
    assert!(released.gap_codes().is_empty() && released.units().is_none());
    assert!(released.clone().with_table_columns(["a", "b"]).is_err());
    assert!(released.clone().with_units(["%"]).is_err());
    let described = released.with_table_columns(["a", "b", "c", "weight"]).unwrap();
    let described = described.with_gap_codes(["-999"]).with_units(["%", "", "kg"]).unwrap();

    let json = described.to_json();
    assert!(json.starts_with(r#"{"format":"hotelling-moments","version":3,"#));
    let loaded = SavedMoments::from_json(&json).unwrap();
    assert!(loaded.gap_codes() == ["-999"] && loaded.units().unwrap() == ["%", "", "kg"]);
    assert_eq!(loaded, described);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&described).unwrap()), Ok(described));
}

#[test]
fn a_truncated_iterative_model_loads_with_every_variance_that_was_found() {
    let variances = Vec::from_iter((0..6).map(|j| 0.5_f64.powi(j)));
    let x = hotelling_testkit::table_with_spectrum(300, 200, &variances, 1);
    for solver in [Solver::Krylov, Solver::Randomized] {
        let pca = Pca::options().keep(Keep::Components(4)).solver(solver).fit(&x).unwrap();
        assert_eq!(pca.solver(), solver);
        let saved = SavedModel::new(pca.truncated(2).unwrap(), names(200)).unwrap();
        assert_eq!(SavedModel::from_json(saved.to_json()), Ok(saved));
    }
}

#[test]
fn a_model_narrows_to_f32_unless_it_is_out_of_range() {
    let narrowed = |unit: f64| {
        let pca = Pca::options().fit(&(case("base") * unit)).unwrap();
        SavedModel::<f32>::from_json(SavedModel::new(pca, names(3)).unwrap().to_json())
    };
    assert_eq!(narrowed(1.0).unwrap().model().code_length(), 3);
    assert!(matches!(narrowed(1e30), Err(SavedError::Inconsistent { .. })));
}

#[test]
fn names_must_tell_the_features_apart() {
    let named = |names: &[&str]| SavedMoments::new(Moments::new(2), names.iter().copied());
    assert_eq!(named(&["a"]), Err(SavedError::NameCount { names: 1, features: 2 }));
    assert_eq!(named(&["a", "a"]), Err(SavedError::RepeatedName { name: "a".into() }));
}

#[test]
fn a_model_saves_without_names_and_a_saving_error_passes_as_an_error() {
    let pca = Pca::options().components(1).fit(&case("wide")).unwrap();
    let saved = SavedModel::unnamed(pca.clone());
    assert_eq!(saved.features()[..2], ["X1", "X2"]);
    assert_eq!(SavedModel::from_json(saved.to_json()), Ok(saved));
    let save = || Ok::<_, hotelling::Error>(SavedModel::new(pca, ["one"])?);
    assert!(save().unwrap_err().to_string().starts_with("there are 1 names"));
}

#[test]
fn a_preparation_is_saved_with_its_model() {
    let x = Matrix::from_rows(&[[1.0, 2.0, 7.0], [2.0, 12.0, 6.0], [1.0, 8.0, 1.0]]);
    let steps = [RowStep::Total(0.1), RowStep::Log];
    let preparation = Preparation::new(&steps, 3).unwrap().keep(&[1, 2]).unwrap();
    let pca = Pca::options().fit(&preparation.apply(&x).unwrap()).unwrap();
    let scores = pca.transform(&preparation.apply(&x).unwrap()).unwrap();
    let bare = SavedModel::new(pca, ["b", "c"]).unwrap();
    assert!(bare.clone().with_preparation(preparation.clone(), ["b", "c", "a"]).is_err());
    let saved = bare.with_preparation(preparation, ["a", "b", "c"]).unwrap();

    let json = saved.to_json();
    assert!(json.contains(r#"["total=0.1","log"]"#));
    assert_eq!(SavedModel::from_json(&json).unwrap().transform(&x), Ok(scores));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()), Ok(saved));
    for (old, new) in [("\"log\"", "\"exp\""), ("\"a\",\"b\"", "\"a\"")] {
        let edited = SavedModel::<f64>::from_json(json.replace(old, new));
        assert!(matches!(edited, Err(SavedError::Inconsistent { .. })), "{new}");
    }
}
