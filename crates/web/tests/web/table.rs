use hotelling_io::Source;
use hotelling_web::table::{Answer, analyse, fields};
use serde_json::{Value, json};

const FOUR: &str = "a,b\n4,2\n-4,-2\n1,-2\n-1,2\n";

fn answer(table: &str, form: &Value) -> Answer {
    analyse(Source::bytes("t.csv", table), None, &form.to_string())
}

fn file(answer: &Answer, name: &str) -> Option<String> {
    let (_, bytes) = answer.files.iter().find(|(found, _)| *found == name)?;
    String::from_utf8(bytes.clone()).ok()
}

#[test]
fn the_four_points_have_the_chapters_scores() {
    let answer = answer(FOUR, &json!({ "components": " 1 " }));
    let scores = file(&answer, "scores.csv").unwrap();
    let first: f64 = scores.lines().nth(1).unwrap().parse().unwrap();
    assert!((first - 20_f64.sqrt()).abs() < 1e-12, "{scores}");
    assert!(answer.report.unwrap().contains("80.0%"));
}

#[test]
fn each_button_under_a_missing_cell_leads_to_a_report() {
    let table = "a,b,c\n4,2,1\n-4,,0\n1,-2,3\n-1,2,2\n0,1,7\n2,2,2\n";
    let refusal = answer(table, &json!({}));
    assert!(
        refusal.message.contains("“Missing cells: leave their rows out”"),
        "{}",
        refusal.message
    );
    assert_eq!(refusal.remedies.len(), 4);
    for button in refusal.remedies {
        let next = answer(table, &json!({ button.field: button.value }));
        assert!(next.report.is_some(), "{}: {}", button.text, next.message);
    }
}

#[test]
fn a_remedy_adds_to_a_list_that_the_reader_has_begun() {
    let rows = (0..30)
        .map(|i| format!("{},{},{}\n", i * i % 7, i % 5, if i == 20 { "lost" } else { "1.5" }));
    let refusal =
        answer(&format!("a,b,c\n{}", rows.collect::<String>()), &json!({ "gaps": "-999" }));
    let button = refusal.remedies.iter().find(|button| button.field == "gaps");
    assert_eq!(button.unwrap().value.as_deref(), Some("-999,lost"));
}

#[test]
fn a_bad_field_is_refused_by_its_label() {
    for (form, words) in [
        (json!({ "components": "0" }), "“Components” must be a whole number"),
        (json!({ "variance": "95" }), "“Share of variance to keep” must be"),
        (json!({ "axes": "2,2" }), "“Components to draw” must be"),
        (json!({ "delimiter": "??" }), "“Delimiter”: expected"),
        (json!({ "components": "1", "choose": "kaiser" }), "cannot be used with “Rule"),
        (json!({ "method": "sparse" }), "needs “Columns in a component” or “Lasso penalty”"),
    ] {
        let message = answer(FOUR, &form).message;
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn every_choice_of_the_form_is_one_that_the_settings_know() {
    let fields: Vec<Value> = serde_json::from_str(&fields()).unwrap();
    for field in fields.iter().filter(|field| field["kind"] == "choice") {
        for option in field["options"].as_array().unwrap() {
            let name = field["name"].as_str().unwrap();
            let top = if name == "top-by" { "1" } else { "" };
            let mut form = json!({ name: option[0], "nonzeros": "1", "top": top });
            if option[0] == "pairwise" {
                form["scale"] = "on".into();
            }
            // An empty file is refused after the form has been read, and before any fit.
            let message = answer("", &form).message;
            assert!(message.starts_with("t.csv"), "{form}: {message}");
        }
    }
}

#[test]
fn cross_validation_is_a_control_and_its_refusal_offers_another_rule() {
    let refusal = answer("a,b\n8.5,3\n3,4\n", &json!({ "covariance": "on", "choose": "cv" }));
    let start = "“Rule for the components: cross-validation” holds out cells";
    assert!(refusal.message.starts_with(start), "{}", refusal.message);
    assert!(refusal.remedies.iter().any(|button| button.value.as_deref() == Some("kaiser")));
}

#[test]
fn a_factor_has_the_chapters_loadings() {
    let form = json!({ "method": "factor", "covariance": "on", "components": "1" });
    let answer = answer("a,b,c\n1,0.72,0.63\n0.72,1,0.56\n0.63,0.56,1\n", &form);
    let loadings = file(&answer, "loadings.csv").expect(&answer.message);
    let found =
        Vec::from_iter(loadings.split([',', '\n']).filter_map(|cell| cell.parse::<f64>().ok()));
    assert_eq!(format!("{found:.3?}"), "[0.900, 0.800, 0.700]");
}

#[test]
fn a_kernel_has_the_chapters_scores_and_no_loadings() {
    let form = json!({ "method": "kernel", "kernel": "polynomial", "gamma": "1", "degree": "2" });
    let answer = answer("x\n-1\n0\n1\n", &form);
    let scores = file(&answer, "scores.csv").expect(&answer.message);
    let first =
        scores.lines().nth(1).unwrap().split(',').map(|cell| cell.parse::<f64>().unwrap().abs());
    assert_eq!(format!("{:.3?}", Vec::from_iter(first)), "[1.414, 0.333]");
    assert_eq!(file(&answer, "loadings.csv"), None);
}

#[test]
fn a_covariance_matrix_gives_a_model_and_no_scores() {
    let answer = answer("a,b\n8.5,3\n3,4\n", &json!({ "covariance": "on" }));
    assert!(file(&answer, "model.json").is_some(), "{}", answer.message);
    assert_eq!(file(&answer, "scores.csv"), None);
}

#[test]
fn one_button_settles_all_doubts_and_the_report_has_the_notes() {
    let rows = (0..30)
        .map(|i| format!("{},{},{}\n", i + 1, i * i % 7, if i == 20 { -999 } else { i % 5 }));
    let table = format!("A title\nn,a,b\n{}", String::from_iter(rows));
    let refusal = answer(&table, &json!({}));
    assert!(refusal.remedies.iter().any(|button| button.field == "as-is"), "{}", refusal.message);
    let form = refusal.settlement.iter().map(|it| (it.field.to_owned(), json!(it.value))).collect();
    let form = Value::Object(form);
    assert_eq!(form, json!({ "gaps": "-999", "missing": "drop" }));
    let report = answer(&table, &form).report.unwrap();
    assert!(report.contains("starts on line 2") && report.contains("as a label"));
}

#[test]
fn a_rule_that_finds_nothing_gives_a_report_and_a_button_that_takes_its_place() {
    // The columns are orthogonal and vary alike.
    let table = "a,b,c\n1,1,1\n1,-1,-1\n-1,1,-1\n-1,-1,1\n2,2,2\n2,-2,-2\n-2,2,-2\n-2,-2,2\n";
    let noise = answer(table, &json!({ "choose": "parallel" }));
    assert!(noise.report.as_ref().expect(&noise.message).contains("No component passes"));
    assert_eq!(Vec::from_iter(noise.files.iter().map(|(name, _)| *name)), ["report.html"]);

    let button = noise.remedies.iter().find(|button| button.field == "components").unwrap();
    assert_eq!((button.value.as_deref(), &button.clears[..]), (Some("1"), &["choose"][..]));
    let one = answer(table, &json!({ "components": "1", "choose": "" }));
    assert!(file(&one, "model.json").is_some(), "{}", one.message);
}

#[test]
fn the_steps_and_the_ranking_reach_the_model() {
    let form = json!({ "prepare": "msc, sqrt", "top": "2", "top-by": "dispersion" });
    let answer = answer("a,b,c,d\n1,4,9,3\n2,7,11,3\n1,3,12,5\n3,4,10,4\n", &form);
    let model = file(&answer, "model.json").expect(&answer.message);
    assert!(model.contains(r#""ranking":"dispersion","mean_spectra":[[1.75,4.5,10.5,3.75]]"#));
}

#[test]
fn a_table_of_categories_has_buttons_that_lead_to_its_map() {
    let rows = (0..30)
        .map(|i| format!("{},{}\n", ["tea", "coffee"][i % 2], ["S", "M", "m"][i * i % 7 % 3]));
    let table = format!("drink,size\n{}", rows.collect::<String>());
    let button = answer(&table, &json!({})).remedies.remove(0);
    assert_eq!((button.field, button.value.as_deref()), ("method", Some("mca")));
    let button = answer(&table, &json!({ "method": "mca" })).remedies.remove(0);
    let found = answer(&table, &json!({ "method": "mca", button.field: button.value }));
    assert_eq!(file(&found, "categories.csv").unwrap().lines().count(), 1 + 4);
    assert!(file(&found, "model.json").is_some());
    assert!(found.report.unwrap().contains("Map of the rows and categories"));
}
