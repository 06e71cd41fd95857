//! The files in `tests/files/` must stay readable for good: never edit them.

use std::path::Path;

use hotelling::monitor::Monitor;
use hotelling::prelude::*;
use hotelling::saved::{SavedModel, SavedMoments};
use hotelling_testkit::assert_near;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The models of version 1.
pub const KINDS: [&str; 7] =
    ["pca", "pca-f32", "ppca", "sparse", "robust", "autoencoder-linear", "autoencoder"];

/// The models of versions 2 and 3.
const LATER: [&str; 5] = ["v2/pca", "v3/prepared", "v3/rotated", "v3/factor", "v3/kernel"];

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(name)).unwrap()
}

pub fn file(name: &str) -> Value {
    serde_json::from_slice(&bytes(&format!("{name}.json"))).unwrap()
}

/// Whether each value of an earlier file is in the `current` one, under the same keys.
fn is_within(earlier: &Value, current: &Value) -> bool {
    match earlier {
        Value::Object(keys) => keys.iter().all(|(key, value)| is_within(value, &current[key])),
        _ => earlier == current,
    }
}

/// The keys that were under `details.<side>` are now in the `record`, and the rest have not moved.
fn assert_nothing_lost(name: &str, saved_again: &str, side: &str, record: &str) {
    let (mut earlier, current) = (file(name), serde_json::from_str::<Value>(saved_again).unwrap());
    earlier["version"] = current["version"].clone();
    let moved = earlier["details"].as_object_mut().unwrap().remove(side).unwrap();
    assert!(is_within(&earlier, &current), "{name}");
    assert!(moved.is_null() || is_within(&moved, current.pointer(record).unwrap()), "{name}");
}

fn numbers(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn files_of_version_one_give_the_scores_and_rows_that_numpy_gets_from_them() {
    let expected = file("v1/expected");
    let row = Matrix::from_vec(numbers(&expected["row"]), 1, 3).unwrap();
    for kind in KINDS {
        let saved = SavedModel::<f64>::from_json(file(&format!("v1/{kind}")).to_string()).unwrap();
        let scores = saved.model().transform(&row).unwrap();
        let rebuilt = saved.model().inverse_transform(&scores).unwrap();
        assert_eq!(saved.features(), ["a", "b", "c"]);
        assert_near(scores.as_slice(), &numbers(&expected[kind]["scores"]), 1e-12);
        assert_near(rebuilt.as_slice(), &numbers(&expected[kind]["rebuilt"]), 1e-12);
    }
    let saved = SavedMoments::from_json(file("v1/moments").to_string()).unwrap();
    let covariance = saved.moments().covariance(1).unwrap();
    assert_near(covariance.as_slice(), &numbers(&expected["covariance"]), 1e-12);
}

#[test]
fn models_of_later_versions_lose_nothing_and_give_the_scores_that_numpy_gets_from_them() {
    for name in LATER {
        let (version, kind) = name.split_once('/').unwrap();
        let (whole, expected) = (file(name), file(&format!("{version}/expected")));
        let saved = SavedModel::<f64>::from_json(whole.to_string()).unwrap();
        let scores = saved.transform(&Matrix::from_vec(numbers(&expected["row"]), 1, 5).unwrap());
        assert_near(scores.unwrap().as_slice(), &numbers(&expected[kind]["scores"]), 1e-12);
        let record = if kind == "rotated" { "/model/rotated/pca" } else { "/model/pca" };
        assert_nothing_lost(name, &saved.to_json(), "limits", record);
    }
}

#[test]
fn an_earlier_model_of_many_rows_keeps_its_limits_also_when_it_is_saved_again() {
    let mut earlier = file("v1/pca");
    earlier["model"]["pca"]["rows"] = json!(500);
    earlier["model"]["pca"]["weight"] = json!(500.0);
    let opened = SavedModel::<f64>::from_json(earlier.to_string()).unwrap();
    for saved in [SavedModel::from_json(opened.to_json()).unwrap(), opened] {
        let [t2, _] = Monitor::new(saved.model(), saved.calibration(), 0.99).unwrap().limits();
        // 2·501·499/(500·498) times the 99% point of F(2, 498), from SciPy.
        assert_near(&[t2.unwrap()], &[9.333_335_088_792], 1e-9);
    }
}

#[test]
fn moments_of_version_two_lose_nothing_and_give_the_weighted_covariance_of_numpy() {
    let whole = file("v2/moments");
    let saved = SavedMoments::from_json(whole.to_string()).unwrap();
    let covariance = saved.moments().covariance(1).unwrap();
    assert_near(covariance.as_slice(), &numbers(&file("v2/expected")["covariance"]), 1e-12);
    assert_nothing_lost("v2/moments", &saved.to_json(), "weights", "/moments");
}

#[test]
fn the_effective_rows_of_an_earlier_file_reach_the_pca_inside_another_model() {
    for (name, kind) in [("v1/robust", "robust"), ("v3/rotated", "rotated")] {
        let mut earlier = file(name);
        earlier["version"] = json!(3);
        earlier["details"] = json!({"limits": {"effective_rows": 2.5, "unresolved_spectrum": []}});
        let json = SavedModel::<f64>::from_json(earlier.to_string()).unwrap().to_json();
        let current: Value = serde_json::from_str(&json).unwrap();
        assert_eq!(current["model"][kind]["pca"]["effective_rows"], 2.5);
    }
}

/// The file as it was written, with its keys sorted, and as postcard with a value after it.
fn assert_alike_in_every_format<Saved: DeserializeOwned + PartialEq>(name: &str) {
    let written: Saved = serde_json::from_slice(&bytes(&format!("{name}.json"))).unwrap();
    assert!(serde_json::from_value::<Saved>(file(name)).unwrap() == written, "{name}");
    let followed = [bytes(&format!("postcard/{}.bin", name.replace('/', "-"))), vec![7]].concat();
    assert!(postcard::from_bytes::<(Saved, u8)>(&followed).unwrap() == (written, 7), "{name}");
}

#[test]
fn every_released_file_opens_alike_with_keys_in_any_order_and_without_keys() {
    for name in KINDS.map(|kind| format!("v1/{kind}")).iter().map(String::as_str).chain(LATER) {
        assert_alike_in_every_format::<SavedModel<f64>>(name);
    }
    for name in ["v1/moments", "v2/moments"] {
        assert_alike_in_every_format::<SavedMoments>(name);
    }
}
