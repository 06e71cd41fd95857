//! The bootstrap, the test of a factor model, and pairwise correlations.

use hotelling_testkit::assert_near;

use crate::*;

const SURVEY: &str = "SURVEY --na -9 --ignore age";

fn on_survey(desk: &Desk, command: &str, flags: &str) -> String {
    desk.write("SURVEY", std::fs::read_to_string(bundled("simulated/survey.csv")).unwrap());
    format!("{command} {SURVEY} {flags}")
}

#[test]
fn a_matrix_with_its_rows_has_the_test_worked_out_by_hand() {
    let desk = Desk::new();
    // One factor fits these exactly, so χ² is 0, and BIC is −2·ln 100.
    desk.write("r.csv", "a,b,c,d\n1,.5,.5,.5\n.5,1,.5,.5\n.5,.5,1,.5\n.5,.5,.5,1\n");
    let answer = desk.json("factor r.csv --covariance --rows 100 --choose parallel");
    let keys = ["chi_squared", "degrees_of_freedom", "p_value", "rmsea", "bic"];
    let found = keys.map(|key| answer["fit"][key].as_f64().unwrap());
    assert_near(&found, &[0.0, 2.0, 1.0, 0.0, -2.0 * 100f64.ln()], 1e-8);
    assert_eq!(answer["bartlett"]["degrees_of_freedom"], 6);
    assert_says(&desk.run("factor r.csv --covariance -k 1").0, &["--rows", "F1", "communality"]);
}

#[test]
fn pairwise_scores_are_those_that_the_saved_model_gives() {
    for command in ["pca --scale", "factor"] {
        let desk = Desk::new();
        let flags = "-k 3 --rotate varimax --missing pairwise --scores z.npy --model m.json";
        let answer = desk.json(&on_survey(&desk, command, flags));
        desk.run("transform m.json SURVEY --missing pairwise -o again.npy");
        let (scores, again) = (desk.load("z.npy"), desk.load("again.npy"));
        assert_eq!(answer["rows"], scores.rows());
        assert_near(again.as_slice(), scores.as_slice(), 1e-10);
    }
}

#[test]
fn intervals_reach_the_json_the_page_and_the_model() {
    let desk = Desk::new();
    let flags =
        "--missing drop -k 3 --rotate oblimin --bootstrap 40 --model m.json --report r.html";
    let answer = desk.json(&on_survey(&desk, "factor", flags));
    let ends = ["low", "high"].map(|end| numbers(&answer["intervals"]["loadings"][end][0]));
    let own = numbers(&answer["loadings"][0]);
    assert!((0..12).all(|j| ends[0][j] <= own[j] && own[j] <= ends[1][j]));
    assert!((0..12).all(|j| (0.01..0.5).contains(&(ends[1][j] - ends[0][j]))), "{ends:?}");
    assert_says(&desk.read("r.html"), &["Loadings, with their 95% intervals", "RMSEA"]);
    assert_says(&desk.read("m.json"), &["\"resamples\":40", "\"rmsea\":"]);
}
