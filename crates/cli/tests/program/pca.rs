use hotelling_testkit::{assert_close, assert_near, expected_vector, table_with_spectrum};

use crate::*;

const PENGUINS: &str = "pca data/penguins.csv --scale --ignore year";

#[test]
fn boston_gives_the_tutorials_table() {
    let (summary, errors) = Desk::new().run("pca data/boston.csv --scale --ignore X14");
    assert_says(&summary, &["506 rows, 13 features", "47.1296%", "95% takes 9 components"]);
    assert_eq!(errors, "");
}

#[test]
fn the_summary_tells_features_from_labels_and_counts_what_was_lost() {
    let desk = Desk::new();
    desk.assert_refuses(PENGUINS, 1, &["line 5", "bill_length_mm", "--missing"]);
    let dropped = desk.run(&format!("{PENGUINS} --missing drop")).0;
    assert_says(&dropped, &["342 rows", "Labels:   species, island, sex", "Dropped 2 rows"]);
    assert_says(
        &desk.run(&format!("{PENGUINS} --missing mean")).0,
        &["344 rows", "8 missing cells in 2 rows"],
    );
}

#[test]
fn gaps_are_filled_with_weighted_means() {
    let desk = Desk::new();
    desk.write("x.csv", "a,w\n0,3\n4,1\nNA,4\n");
    assert_close(
        &variances(&desk.json("pca x.csv --missing mean --weights w --ddof 0")),
        &[1.5],
        1e-14,
    );
}

#[test]
fn a_swamping_unit_and_a_constant_column_get_warnings() {
    let desk = Desk::new();
    assert_says(&desk.run("pca data/penguins.csv --missing drop").1, &["body_mass_g", "--scale"]);
    assert_says(&desk.run("pca cases/constant-column.csv --scale").1, &["Constant"]);
}

#[test]
fn the_summary_finds_the_redundant_temperature() {
    assert_says(
        &Desk::new().run("pca data/weather-greensboro.csv --scale").0,
        &["dependency: temp_mean ≈"],
    );
}

#[test]
fn a_large_fit_fits_a_screen() {
    let desk = Desk::new();
    desk.save("x.npy", &table_with_spectrum(40, 300, &[1.0; 39], 1));
    let summary = desk.run("pca x.npy").0;
    assert!(summary.lines().count() <= 24 && summary.len() < 2400, "{summary}");
}

#[test]
fn every_rule_finds_a_planted_rank() {
    let desk = Desk::new();
    let spectrum: Vec<_> = [50.0, 30.0].into_iter().chain([1.0; 8]).collect();
    desk.save("x.npy", &table_with_spectrum(100, 10, &spectrum, 2));
    for rule in [
        "--choose minka",
        "--choose parallel",
        "--choose gavish-donoho",
        "--choose kaiser",
        "--choose cv",
        "--variance 90%",
    ] {
        assert_close(&variances(&desk.json(&format!("pca x.npy {rule}"))), &[50.0, 30.0], 1e-12);
    }
}

#[test]
fn a_rule_that_finds_nothing_says_so_and_never_that_a_component_passed() {
    let desk = Desk::new();
    desk.save("x.npy", &table_with_spectrum(100, 10, &[1.0; 10], 2));
    for rule in ["minka", "parallel", "gavish-donoho", "kaiser", "cv"] {
        let (summary, warnings) = desk.run(&format!("pca x.npy --choose {rule}"));
        assert_says(&warnings, &["No component", "may be noise"]);
        assert_says(&summary, &["No component"]);
        assert!(!summary.contains("keeps the") && !summary.contains("Kept"), "{summary}");
        for output in ["--model m.json", "--scores z.csv"] {
            let line = format!("pca x.npy --choose {rule} {output}");
            desk.assert_refuses(&line, 1, &["no model to write", "-k 1"]);
        }
    }
    assert_eq!(desk.json("pca x.npy --choose cv")["components_passed"], 0);
    desk.run("pca x.npy --report r.html");
    assert_says(&desk.read("r.html"), &["Suggested: 0 components. No component passes"]);
    desk.run("moments x.npy -o m.json");
    desk.assert_refuses("pca m.json --choose cv", 2, &["needs the table", "--choose parallel"]);
    desk.assert_refuses("pca m.json --choose minka --model n.json", 1, &["no model to write"]);
}

#[test]
fn the_advice_is_the_same_under_every_solver() {
    let desk = Desk::new();
    let spectrum: Vec<_> = [50.0, 30.0, 20.0].into_iter().chain([1.0; 27]).collect();
    desk.save("x.npy", &table_with_spectrum(60, 30, &spectrum, 2));
    assert_says(&desk.run("pca x.npy").0, &["Suggested: 3 components."]);
    for solver in ["covariance", "randomized"] {
        let found = desk.json(&format!("pca x.npy -k 2 --solver {solver} --report r.html"));
        assert!(found["solver"] == solver && found["components_suggested"] == 3, "{found}");
        let found = desk.json(&format!("pca x.npy --choose screenot --solver {solver}"));
        assert_eq!(found["components_passed"], 3);
    }
}

#[test]
fn eigenvalues_that_never_level_off_get_no_number() {
    let desk = Desk::new();
    let spectrum = Vec::from_iter((1..20).map(|j| f64::from(j).powi(-5)));
    desk.save("x.npy", &table_with_spectrum(20, 60, &spectrum, 1));
    let summary = desk.run("pca x.npy --report r.html").0;
    for text in [summary, desk.read("r.html")] {
        assert_says(&text, &["No number of components is suggested."]);
        assert!(!text.to_lowercase().contains("suggested:"), "{text}");
    }
    assert!(desk.json("pca x.npy").get("components_suggested").unwrap().is_null());
    desk.assert_refuses("pca x.npy --choose screenot", 1, &["do not level off", "--variance"]);
    desk.assert_refuses("pca x.npy --choose cv", 1, &["still falling", "--variance"]);
}

#[test]
fn the_summary_gives_the_limits_that_the_report_draws() {
    let desk = Desk::new();
    let line = "pca data/weather-greensboro.csv --scale --confidence 95% --diagnostics d.csv";
    let two = desk.json(&format!("{line} -k 2"));
    // scipy's beta quantile, and Imhof's integral over the six dropped eigenvalues, which three
    // moments match to about 1%.
    let limits = ["t2_limit", "q_limit"].map(|key| two[key].as_f64().unwrap());
    assert_close(&limits[..1], &[5.958614342866797], 1e-12);
    assert_close(&limits[1..], &[6.1562], 0.015);
    let [t2, q] = limits.map(|limit| format!("{limit:.5}"));
    let summary = desk.run(&format!("{line} --report r.html")).0;
    assert_says(&summary, &["95% in the pictures", "by 2 components", &t2, &q, "-k 2"]);
    assert_says(&desk.read("r.html"), &["the 95% limits with 2 components"]);
    desk.assert_refuses("pca x.npy --confidence 1", 2, &["below 1"]);
}

#[test]
fn weighted_contributions_sum_to_one_and_shares_name_their_divisor() {
    let desk = Desk::new();
    desk.run("pca cases/weights-in-last-column.csv --weights X4 -k 1 --diagnostics d.npy");
    let sum: f64 = desk.load("d.npy").iter_rows().map(|row| row[3]).sum();
    assert_close(&[sum], &[1.0], 1e-12);
    desk.write("x.csv", "a,b,w\n1,2,0.3334\n2,1,0.3334\n4,4,0.3334\n");
    desk.run("moments x.csv --weights w -o m.json");
    for line in ["pca x.csv --weights w", "pca m.json"] {
        desk.assert_refuses(line, 1, &["shares", "--ddof 0"]);
    }
}

#[test]
fn weights_count_as_repeated_rows() {
    let fit = Desk::new().json("pca cases/weights-in-last-column.csv --weights X4");
    assert_close(
        &variances(&fit),
        &expected_vector("weights-in-last-column", "eigenvalues"),
        1e-12,
    );
}

#[test]
fn ignoring_a_column_of_a_covariance_matrix_drops_its_row_too() {
    let desk = Desk::new();
    desk.write("q.csv", ",a,b,c\na,5,1,2\nb,1,9,0\nc,2,0,2\n");
    let fit = desk.json("pca q.csv --covariance --ignore b");
    assert_close(&variances(&fit), &[6.0, 1.0], 1e-14);
    assert_eq!(fit["features"], serde_json::json!(["a", "c"]));
}

#[test]
fn diagnostics_are_those_worked_out_by_hand() {
    let desk = Desk::new();
    desk.write("x.csv", "2,1\n2,-1\n-2,1\n-2,-1\n");
    desk.run("pca x.csv -k 1 --ddof 0 --diagnostics d.csv --loadings l.csv");
    assert!(desk.read("d.csv").starts_with("T2,Q,cos2_PC1,contribution_PC1\n"));
    assert_near(desk.load("d.csv").row(3), &[1.0, 1.0, 0.8, 0.25], 1e-14);
    assert_near(desk.load("l.csv").as_slice(), &[1.0, 0.0], 1e-14);
}

#[test]
fn the_librarys_errors_speak_of_lines_names_and_flags() {
    let desk = Desk::new();
    for (table, flags, phrase) in [
        ("a,b\n1,2\n", "", "only 1 row"),
        ("a,b\n1,2\n1,2\n", "", "constant"),
        ("a,b\n1,1e200\n2,-1e200\n", "", "column \"b\" overflows"),
        ("a,b\n1,2\n3,1\n4,4\n", "-k 7", "-k can be at most 2"),
        ("a,b\n1,2\n2,4\n4,8\n", "--whiten", "rank 1"),
        ("a,w\n1,1\n\n2,-1\n3,5\n", "--weights w", "line 4: the weight is negative"),
    ] {
        desk.write("x.csv", table);
        desk.assert_refuses(&format!("pca x.csv {flags}"), 1, &["x.csv: ", phrase]);
    }
}

#[test]
fn bad_usage_exits_with_two() {
    let desk = Desk::new();
    desk.assert_refuses("pca cases/base.csv -k 2 --variance 0.9", 2, &["--variance"]);
    desk.assert_refuses("pca cases/base.csv --variance 95", 2, &["95%"]);
    desk.assert_refuses(
        "pca data/penguins.csv --group Speceis",
        2,
        &["did you mean --group species"],
    );
    desk.assert_refuses("pca cases/base.csv --json --scores -", 2, &["standard output"]);
}

#[test]
fn completions_know_the_flags() {
    assert_says(&Desk::new().run("completions bash").0, &["--low-rank", "gavish-donoho"]);
}

#[test]
fn totals_are_left_out_with_a_note() {
    let desk = Desk::new();
    desk.write("x.csv", "n,a\nx,1\ny,3\nTotal,4\n");
    let fit = desk.json("pca x.csv");
    assert_close(&variances(&fit), &[2.0], 1e-14);
    assert_eq!(
        fit["notes"][0],
        "Left out line 4, for holding sums or means of others; to keep such rows, use --totals keep."
    );
}

#[test]
fn the_first_screen_of_help_is_short_and_the_whole_has_the_rest() {
    let desk = Desk::new();
    let (brief, whole) = (desk.run("pca -h").0, desk.run("pca --help").0);
    assert!(brief.lines().count() <= 40 && !brief.contains("--ddof"), "{brief}");
    assert_says(&brief, &["Examples:", "--scale", "--rotate", "--help lists all"]);
    assert_says(&whole, &["Tuning:", "--ddof", "--encoding"]);
}
