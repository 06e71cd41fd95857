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
    refuses("pca x.csv --prepare sqrt", 2, &["log1p"]);
    refuses("pca x.csv --covariance --top 1", 2, &["--top", "rows"]);
}
