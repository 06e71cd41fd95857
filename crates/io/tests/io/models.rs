//! Finding a saved model's features in a table.

use crate::*;

fn model(features: &str, fitted: &str) -> ReadOptions {
    let names = |list: &str| list.split_whitespace().map(str::to_owned).collect();
    options(|o| (o.model_features, o.model_columns) = (names(features), names(fitted)))
}

#[track_caller]
fn values(text: &str, model: &ReadOptions) -> Vec<f64> {
    read_with(text, model).unwrap().1.values().to_vec()
}

#[test]
fn a_file_with_names_is_matched_by_name() {
    assert_eq!(values("a,c,B\n1,2,3\n", &model("b a", "a b")), [3.0, 1.0]);
    assert_refused_with("a,c\n1,2\n", &model("b a", "a b"), &["no column \"b\""]);
}

#[test]
fn a_file_without_names_has_the_fitted_width_or_the_models_own() {
    for model in [model("X4 X2", "X1 X2 X3 X4"), model("d b", "a b c d")] {
        assert_eq!(values("5,7,1,8\n", &model), [8.0, 7.0]);
        assert_eq!(values("5,7\n", &model), [5.0, 7.0]);
        assert_eq!(values("x,5,7\n", &model), [5.0, 7.0]);
        assert_refused_with(
            "5,7,1,8,3\n",
            &model,
            &["2 features", "4 columns", "5 columns", "Columns"],
        );
    }
}

#[test]
fn a_model_of_unknown_width_is_in_doubt_about_a_wider_file() {
    let old = model("X1 X2", "");
    assert_refused_with("5,7,1\n", &old, &["3 columns without names", "Columns", "AsIs"]);
    assert_eq!(values("5,7,1\n", &ReadOptions { as_is: true, ..old }), [5.0, 7.0]);
    assert_eq!(values("5,7\n", &model("X2 X1", "")), [7.0, 5.0]);
    assert_eq!(values("5,7\n", &model("b a", "")), [5.0, 7.0]);
    assert_refused_with("5,7,1\n", &model("b a", ""), &["2 features", "3 columns"]);
}

#[test]
fn a_model_refuses_another_unit_than_its_own() {
    let units = read("a,b,c\n12%,3 kg,4\n15%,5 kg,2\n").0.schema().units.clone().unwrap();
    assert_eq!(*units, ["%", "kg", ""]);
    let fitted = ReadOptions { model_units: units.to_vec(), ..model("a b c", "a b c") };
    assert_eq!(values("c,b,a\n1,2 kg,50%\n", &fitted), [0.5, 2.0, 1.0]);
    assert_eq!(values("a,b,c\n0,0,1\n", &fitted), [0.0, 0.0, 1.0]);
    assert_refused_with(
        "a,b,c\n50,2 g,1\n",
        &fitted,
        &["\"a\" has no unit", "had %", "of b differ"],
    );
}
