use hotelling_testkit::{assert_close, assert_near, case, exact_pca};

use crate::*;

#[test]
fn ppca_fills_gaps_on_a_line() {
    let desk = Desk::new();
    let summary = desk.run("ppca cases/noise-free-with-gaps.csv -k 1 --filled x.npy").0;
    assert_says(&summary, &["Estimated"]);
    let line = Matrix::from_fn(8, 4, |i, j| {
        (i + 1) as f64 * [1.0, 2.0, -1.0, 3.0][j] + [10.0, 0.0, 5.0, 1.0][j]
    });
    assert_near(desk.load("x.npy").as_slice(), line.as_slice(), 1e-2);
}

#[test]
fn a_row_without_a_measurement_is_a_warning() {
    let (desk, mut x) = (Desk::new(), case("spikes"));
    x.row_mut(6).fill(f64::NAN);
    desk.save("x.npy", &x);
    for line in ["ppca x.npy --model m.json", "robust x.npy", "transform m.json x.npy"] {
        assert_says(&desk.run(line).1, &["1 row has no measurement at all (at row 7)"]);
    }
}

#[test]
fn ppca_warns_when_its_noise_vanishes() {
    let desk = Desk::new();
    assert_says(&desk.run("ppca cases/noise-free-with-gaps.csv").1, &["floor", "-k"]);
    desk.write("few.csv", "a,b,c,d\n1,2,,7\n3,,5,1\n,4,9,2\n8,1,3,\n2,6,,5\n");
    desk.assert_refuses("ppca few.csv --filled f.csv", 1, &["too few cells", "-k 1 or fewer"]);
    assert!(!desk.0.path().join("f.csv").exists());
    assert_eq!(desk.run("ppca cases/base.csv").1, "");
}

#[test]
fn a_slow_robust_fit_asks_for_scaling_while_it_runs() {
    let line = "robust data/weather-greensboro.csv --max-iterations 1001";
    assert_says(&Desk::new().run(line).1, &["converges slowly", "Use --scale, or raise"]);
}

#[test]
fn reaching_the_default_cap_is_an_error_and_writes_nothing() {
    let (desk, base) = (Desk::new(), case("base"));
    desk.save("x.npy", &Matrix::from_fn(8, 3, |i, j| base[(i, j)] * [1e9, 1.0, 0.5][j]));
    let line = "autoencoder x.npy --model m.json --scores z.csv";
    desk.assert_refuses(
        line,
        1,
        &["not converged after 100,000", "Use --scale, or raise --epochs"],
    );
    assert_eq!(std::fs::read_dir(desk.0.path()).unwrap().count(), 1);
}

#[test]
fn reaching_a_chosen_cap_is_a_warning_and_shows_in_the_json() {
    let (json, errors) = Desk::new().run("ppca cases/base.csv -k 1 --em --max-iterations 2 --json");
    assert_says(&json, &["\"converged\":false", "\"iterations\":2"]);
    assert_says(&errors, &["warning", "--max-iterations"]);
}

#[test]
fn sparse_components_have_as_many_loadings_as_asked() {
    let desk = Desk::new();
    let fit = desk.json("sparse data/weather-greensboro.csv --scale --nonzeros 4,2");
    let count = |index: usize| {
        numbers(&fit["components"][index]).iter().filter(|&&loading| loading != 0.0).count()
    };
    assert_eq!((count(0), count(1)), (4, 2));
    desk.assert_refuses("sparse cases/base.csv -k 3 --nonzeros 1,2", 2, &["-k is 3"]);
    desk.assert_refuses("sparse cases/base.csv -k 1 --l1 1000", 1, &["--l1", "PC1"]);
}

#[test]
fn robust_removes_spikes_and_names_their_cells() {
    let desk = Desk::new();
    let summary = desk.run("robust cases/spikes.csv --low-rank l.csv").0;
    assert_says(&summary, &["The worst cells", "observed"]);
    assert_near(desk.load("l.csv").as_slice(), case("spikes-answer").as_slice(), 1e-3);
}

#[test]
fn the_linear_autoencoder_leaves_the_dropped_eigenvalues() {
    let fit = Desk::new().json("autoencoder cases/base.csv -k 1");
    let dropped = exact_pca(&case("base"), 0).0[1..].iter().sum();
    assert_close(&[fit["reconstruction_error"].as_f64().unwrap()], &[dropped], 1e-6);
}

#[test]
fn a_nonlinear_decoder_has_no_components() {
    let has = |flags: &str| {
        Desk::new()
            .json(&format!("autoencoder cases/base.csv --hidden 3 --epochs 2 {flags}"))
            .get("components")
            .is_some()
    };
    assert_eq!((has(""), has("--linear-decoder")), (false, true));
}

#[test]
fn robust_does_not_call_a_column_of_the_input_constant() {
    let desk = Desk::new();
    let row = |i: i32| format!("{i},{},{},{}\n", 2 * i, -i, if i == 7 { 50 } else { 0 });
    desk.write("x.csv", "a,b,c,rain\n".to_owned() + &(1..40).map(row).collect::<String>());
    assert_says(&desk.run("robust x.csv --lambda 0.5").1, &["Constant once cleaned", "rain"]);
}

#[test]
fn factor_finds_the_loadings_of_a_correlation_matrix() {
    let desk = Desk::new();
    desk.write("r.csv", "a,b,c\n1,0.72,0.63\n0.72,1,0.56\n0.63,0.56,1\n");
    let fit = desk.json("factor r.csv --covariance");
    assert_near(&numbers(&fit["loadings"][0]), &[0.9, 0.8, 0.7], 1e-7);
    assert_near(&numbers(&fit["uniquenesses"]), &[0.19, 0.36, 0.51], 1e-7);
    assert!(fit["log_likelihood"].is_null() && fit["converged"] == true);
    assert_says(&desk.run("factor r.csv --covariance").0, &["uniqueness", "0.36", "Kaiser"]);
    desk.assert_refuses("factor r.csv --covariance -k 2", 1, &["identify", "-k can be at most 1"]);
    desk.write("r.csv", "a,b,c\n1,0.8,0.7\n0.8,1,0.4\n0.7,0.4,1\n");
    assert_says(
        &desk.run("factor r.csv --covariance").1,
        &["Heywood case) for: a.", "determine. Leave it out"],
    );
    desk.assert_refuses("factor cases/constant-column.csv", 1, &["constant", "--ignore"]);
}

#[test]
fn factor_and_kernel_models_are_saved_applied_and_reported() {
    let (desk, table) = (Desk::new(), "data/penguins.csv --missing mean");
    for fit in [
        "factor -k 2 --rotate promax",
        "kernel --gamma 1e-6 --save-rows",
        "kernel --scale --kernel poly --save-rows",
    ] {
        desk.run(&format!("{fit} {table} --model m.json --scores y.npy --report r.html"));
        desk.run(&format!("transform m.json {table} -o again.npy"));
        assert_near(desk.load("again.npy").as_slice(), desk.load("y.npy").as_slice(), 1e-9);
        assert_says(&desk.read("r.html"), &["Variance by", "Outlying rows"]);
    }
    desk.assert_refuses(&format!("reconstruct m.json {table}"), 1, &["no inverse"]);
}

#[test]
fn the_linear_kernel_gives_pca_and_idle_options_are_refused() {
    let desk = Desk::new();
    let fit = desk.json("kernel cases/base.csv --kernel linear");
    assert_close(&variances(&fit), &exact_pca(&case("base"), 1).0[..2], 1e-12);
    desk.assert_refuses("kernel cases/base.csv --gamma 1e6", 1, &["narrow", "--gamma"]);
    desk.assert_refuses("kernel data/penguins.csv --missing drop", 1, &["narrow", "--scale"]);
    for (flags, phrase) in [
        ("--degree 2", "--kernel polynomial"),
        ("--kernel cosine --gamma 2", "--gamma is only"),
        ("--loadings l.csv", "--variables"),
        ("--no-center", "always centres"),
    ] {
        desk.assert_refuses(&format!("kernel cases/base.csv {flags}"), 2, &[phrase]);
    }
}
