use hotelling_testkit::assert_near;

use crate::*;

#[test]
fn the_table_of_variables_is_that_worked_out_by_hand() {
    let desk = Desk::new();
    // The covariances are 5 and 3, so λ₁ = 8 and each column has 4 of its 5 along PC1.
    desk.write("x.csv", "a,b\n3,1\n1,3\n-3,-1\n-1,-3\n");
    for fit in ["pca", "ppca", "sparse --nonzeros 2"] {
        desk.run(&format!("{fit} x.csv -k 1 --variables v.csv"));
        assert!(
            desk.read("v.csv").starts_with("feature,PC1,communality,cos2_PC1,contribution_PC1\n")
        );
        assert_near(desk.load("v.csv").row(1), &[0.8_f64.sqrt(), 0.8, 0.8, 0.5], 1e-9);
    }
}

#[test]
fn correlated_scores_explain_a_column_only_once() {
    let desk = Desk::new();
    desk.write("x.csv", "a,b\n3,1\n1,3\n-3,-1\n-1,-3\n0,1\n");
    desk.run("sparse x.csv -k 2 --nonzeros 1 --variables v.csv");
    for row in desk.load("v.csv").iter_rows() {
        assert!((row[2] - 1.0).abs() < 1e-12 && row[3] + row[4] > 1.3, "{row:?}");
    }
}

/// Two pairs of features, which correlate by 0.8 and 0.6 within and by 0.2 between.
const PAIRS: &str = "c,a,d,b\n1,.2,.6,.2\n.2,1,.2,.8\n.6,.2,1,.2\n.2,.8,.2,1\n";

#[test]
fn rotated_loadings_are_sorted_and_the_old_keys_stay_unrotated() {
    let desk = Desk::new();
    desk.write("r.csv", PAIRS);
    let (line, plain) =
        ("pca r.csv --covariance --scale -k 2", desk.json("pca r.csv --covariance -k 2"));
    let summary =
        desk.run(&format!("{line} --rotate oblimin --variables v.csv --loadings l.csv")).0;
    // With one component for each pair, a loading is √((1 + r)/2), and the scores correlate by
    // 0.2 over the product of those.
    let (first, second) = (0.9_f64.sqrt(), 0.8_f64.sqrt());
    assert_says(
        &summary,
        &["\na  0.95\nb  0.95\nc        0.89\nd        0.89\n", "PC2  0.24  1.00"],
    );
    assert_says(&summary, &["oblimin", "Kaiser-Meyer-Olkin"]);
    assert_near(desk.load("l.csv").row(0), &[0.0, second], 1e-5);
    assert_near(&desk.load("v.csv").row(1)[..3], &[first, 0.2 / second, 0.9], 1e-5);

    let fit = desk.json(&format!("{line} --rotate oblimin"));
    assert_near(&variances(&fit), &variances(&plain), 1e-14);
    assert_near(&numbers(&fit["components"][1]), &numbers(&plain["components"][1]), 1e-14);
    assert_near(&numbers(&fit["component_correlations"][0]), &[1.0, 0.2 / first / second], 1e-5);
}

#[test]
fn a_rotated_model_gives_its_scores_again_and_leaves_the_diagnostics_as_they_were() {
    let (desk, line) = (Desk::new(), "pca data/weather-greensboro.csv --scale -k 3");
    desk.run(&format!("{line} --diagnostics plain.csv"));
    let outputs = "--model m.json --scores z.csv --diagnostics d.csv --report r.html";
    assert_says(&desk.run(&format!("{line} --rotate promax {outputs}")).0, &["Bartlett's test"]);
    assert_eq!(desk.run("transform m.json data/weather-greensboro.csv").0, desk.read("z.csv"));
    assert_eq!(desk.read("d.csv"), desk.read("plain.csv"));
    assert_says(&desk.read("r.html"), &["are the pattern", "Correlations of the scores"]);
}

#[test]
fn after_a_rotation_the_scree_plot_and_the_table_have_the_same_shares() {
    let desk = Desk::new();
    for fit in ["pca", "factor"] {
        let line = "data/weather-greensboro.csv --scale -k 3 --rotate varimax --report r.html";
        let share =
            desk.json(&format!("{fit} {line}"))["rotated_variance"][0].as_f64().unwrap() / 8.0;
        let [curve, cell] = ["first 1: ", "<td>"].map(|at| format!("{at}{:.1}%", 100.0 * share));
        assert_says(&desk.read("r.html"), &[&curve, &cell, "before rotation"]);
    }
}

#[test]
fn the_page_of_factors_has_their_correlations_and_every_uniqueness() {
    let (desk, mut random) = (Desk::new(), hotelling_matrix::Random::new(1));
    let [factors, noise] = [3, 24].map(|columns| random.normal_matrix::<f64>(200, columns));
    let cell = |i, j| factors[(i, j % 2)] + factors[(i, 2)] + noise[(i, j)];
    desk.save("x.npy", &hotelling::Matrix::from_fn(200, 24, cell));
    let line = "factor x.npy -k 2 --rotate promax --report r.html";
    let (found, summary, page) = (desk.json(line), desk.run(line).0, desk.read("r.html"));
    for text in [&summary, &page] {
        assert!(text.contains("Correlations of the factors") && !text.contains("of the scores"));
    }
    let uniquenesses = found["uniquenesses"].as_array().unwrap();
    for value in uniquenesses.iter().chain([&found["component_correlations"][1][0]]) {
        assert_says(&page, &[&format!("<td>{:.2}</td>", value.as_f64().unwrap())]);
    }
    assert!((1..=24).all(|j| page.contains(&format!("<td>X{j}</td>"))));
}

/// `a` is PC1 and `b` is PC2. `dose` rises with `a`, and `arm` is the sign of `b`.
fn trial() -> Desk {
    let row = |i: i32| {
        let (a, b) = (2 * (i / 2) - 7, 2 * (i % 2) - 1);
        format!("{a};{b};{},5;{}\n", 10 - a, if b > 0 { "drug" } else { "placebo" })
    };
    let desk = Desk::new();
    desk.write(
        "x.csv",
        "a;b;dose;arm\n".to_owned() + &(0..16).map(row).collect::<String>() + "0;0;NA;\n",
    );
    desk
}

#[test]
fn supplementary_columns_stay_out_of_the_fit_and_are_related_to_each_component() {
    let desk = trial();
    let fit = desk.json("pca x.csv --supplementary arm,dose --scores z.csv");
    assert_eq!(fit["features"], serde_json::json!(["a", "b"]));
    assert_near(&numbers(&fit["supplementary"]["dose"]), &[-1.0, 0.0], 1e-12);
    assert_near(&numbers(&fit["supplementary"]["arm"]), &[0.0, 1.0], 1e-12);
    assert!(desk.read("z.csv").starts_with("dose;arm;PC1;PC2\n17,5;placebo;"));
    let summary = desk.run("ppca x.csv -k 1 --supplementary dose").0;
    assert_says(
        &summary,
        &["without its 1 gap", "correlation  -1.00", "\"dose\" goes most with PC1"],
    );
}

#[test]
fn the_report_finds_the_component_that_goes_with_a_label_unasked() {
    let desk = trial();
    desk.run("pca x.csv --ignore dose --report r.html");
    assert_says(&desk.read("r.html"), &["&quot;arm&quot; goes most with PC2, and explains 100%"]);
}

#[test]
fn a_supplementary_number_with_a_typo_does_not_pass_for_a_category() {
    let desk = Desk::new();
    desk.write("x.csv", "a,age\n1,20\n2,3O\n4,41\n5,55\n");
    assert_says(&desk.run("pca x.csv --supplementary age").1, &["warning", "\"3O\""]);
}

#[test]
fn a_rotation_that_merges_two_components_is_refused() {
    let line = "pca data/penguins.csv --missing drop --ignore year -k 2 --rotate promax --scores -";
    Desk::new().assert_refuses(line, 1, &["PC1 and PC2 nearly the same", "--scale"]);
}
