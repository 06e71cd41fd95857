use hotelling_testkit::{assert_close, assert_near};

use crate::*;

/// As percentages, `a` is constant, and `b` is 20, 50, 80 and 50.
const COUNTS: &str = "n,a,b,c\nw,1,2,7\nx,2,10,8\ny,3,24,3\nz,10,50,40\n";

#[test]
fn steps_see_whole_rows_and_are_repeated_by_transform() {
    let desk = Desk::new();
    desk.write("x.csv", COUNTS);
    let fit = desk.json("pca x.csv --prepare total=100 --top 2 -k 1 --model m.json --scores z.csv");
    assert_eq!(fit["features"], serde_json::json!(["b", "c"]));
    assert_close(&variances(&fit), &[1200.0], 1e-13);
    let (scores, summary) = desk.run("transform m.json x.csv");
    assert_eq!(scores, desk.read("z.csv"));
    assert_says(&summary, &["total=100", "2 columns of largest variance, of 3"]);
    assert_says(&desk.run("reconstruct m.json x.csv -o y.csv").0, &["total=100 cannot be undone"]);
    assert!(desk.read("y.csv").starts_with("n,total=100(b),total=100(c)\n"));
    assert_near(desk.load("y.csv").row(2), &[80.0, 10.0], 1e-12);
}

#[test]
fn a_difference_keeps_the_later_rows_labels_in_every_kind_of_fit() {
    let desk = Desk::new();
    desk.write("x.csv", COUNTS);
    for fit in ["pca", "ppca", "sparse --nonzeros 1", "robust --lambda 9", "autoencoder --scale"] {
        let fit = desk.json(&format!("{fit} x.csv -k 1 --prepare log,difference --scores z.csv"));
        assert!(fit["rows"] == 3 && desk.read("z.csv").starts_with("n,PC1\nx,"), "{fit}");
    }
}

#[test]
fn a_later_gap_gets_the_mean_from_before_the_steps_and_the_centring() {
    let desk = Desk::new();
    desk.write("x.csv", "a,b\n1,2\n9,NA\n5,16\n");
    for flags in ["--prepare log", "--no-center"] {
        desk.run(&format!("pca x.csv {flags} --missing mean --model m.json --scores z.csv"));
        assert_eq!(desk.run("transform m.json x.csv --missing mean").0, desk.read("z.csv"));
    }
}

#[test]
fn what_a_step_cannot_take_is_named_with_a_way_on() {
    let desk = Desk::new();
    desk.write("x.csv", "a,mass\n1,2\n3,0\n0,0\n4,NA\n");
    let refuses = |line, status, phrases: &[&str]| desk.assert_refuses(line, status, phrases);
    refuses("ppca x.csv -k 1 --prepare unit,log", 1, &["line 3, column \"mass\"", "log1p"]);
    refuses("pca x.csv --missing drop --prepare total=1", 1, &["line 4", "sum"]);
    refuses("pca x.csv --missing drop --prepare clr", 1, &["line 3, column \"mass\"", "zero"]);
    refuses("pca x.csv --prepare savgol=3:1:0", 1, &["wider than the 2 features"]);
    refuses("pca x.csv --prepare cbrt", 2, &["log1p"]);
    refuses("pca x.csv --top-by dispersion", 2, &["--top 2000"]);
    refuses("pca x.csv --covariance --top 1", 2, &["--top", "rows"]);
}

#[test]
fn scatter_correction_saves_the_weighted_mean_of_the_rows_that_reach_it() {
    let desk = Desk::new();
    desk.write("x.csv", "w,a,b,c,d\n3,0,16,0,16\n1,0,0,16,64\n5,NA,1,1,1\n0,1,9,4,25\n");
    desk.run("pca x.csv --weights w --missing drop --prepare sqrt,msc -k 1 --model m.json");
    let model: Value = serde_json::from_str(&desk.read("m.json")).unwrap();
    assert_near(&numbers(&model["preparation"]["mean_spectra"][0]), &[0.0, 3.0, 1.0, 5.0], 1e-14);
    // The second row's roots are 1 + 2 times the first's.
    desk.write("new.csv", "a,b,c,d\n0,16,0,16\n1,81,1,81\n");
    desk.run("transform m.json new.csv -o z.npy");
    assert_close(desk.load("z.npy").row(0), desk.load("z.npy").row(1), 1e-12);
    desk.write("m.json", desk.read("m.json").replace("\"msc\"", "\"msc\",\"msc\""));
    desk.assert_refuses("transform m.json new.csv", 1, &["mean_spectra"]);
}

#[test]
fn a_dependency_that_a_step_makes_is_not_listed_and_the_table_s_own_is() {
    let (desk, random) = (Desk::new(), &mut hotelling_matrix::Random::new(1));
    let x = Matrix::from_fn(80, 5, |_, j| (0.2 * random.normal::<f64>() + j as f64 / 2.0).exp());
    desk.save("x.npy", &Matrix::from_fn(80, 6, |i, j| x[(i, j % 5)]));
    for steps in ["total=1", "total=1,sqrt", "unit", "clr", "snv", "msc", "savgol=5:2:0"] {
        let summary = desk.run(&format!("pca x.npy --prepare {steps}")).0;
        let listed = Vec::from_iter(summary.lines().filter(|line| line.contains("dependency")));
        let own = (!steps.starts_with("savgol")).then_some("Exact dependency: X6 = X1");
        assert_eq!(listed, Vec::from_iter(own), "{steps}");
    }
}

#[test]
fn a_report_on_spectra_leads_with_them_and_with_every_kept_component() {
    let desk = Desk::new();
    desk.run("pca data/simulated/spectra.csv --ignore water,fat -k 8 --report r.html --plots p");
    let page = desk.read("r.html");
    let places = ["spectra", "curves", "scree", "outliers", "biplot"]
        .map(|name| page.find(&format!("<figure id=\"{name}\"")).unwrap());
    assert!(places.is_sorted());
    assert_says(&desk.read("p/curves.svg"), &["PC1 (", "PC8 ("]);
}

#[test]
fn a_later_table_may_lack_the_columns_that_were_not_kept() {
    let desk = Desk::new();
    desk.write("x.csv", "a,d,b,c\n1,1,2,70\n1,2,60,8\n1,1,24,3\n2,1,50,40\n");
    desk.write("lacks.csv", "c,d,b\n5,1,9\n2,3,30\n");
    desk.write("zeros.csv", "c,d,b,a\n5,1,9,0\n2,3,30,0\n");
    let scores = |table: &str| desk.run(&format!("transform m.json {table}")).0;
    desk.run("pca x.csv --prepare log1p --top 2 --model m.json");
    assert_eq!(scores("lacks.csv"), scores("zeros.csv"));
    desk.run("pca x.csv --prepare total=100,log1p --top 2 --model m.json");
    desk.assert_refuses("transform m.json lacks.csv", 1, &["(a)", "1.87%", "--missing zero"]);
    assert_eq!(scores("lacks.csv --missing zero"), scores("zeros.csv"));
    desk.write("no-b.csv", "a,d,c\n1,1,5\n1,2,6\n");
    desk.assert_refuses("transform m.json no-b.csv --missing zero", 1, &["no column \"b\""]);
    desk.run("pca x.csv --prepare snv --top 2 --model m.json");
    desk.assert_refuses("transform m.json lacks.csv --missing zero", 1, &["4 features"]);
}
