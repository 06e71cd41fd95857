use hotelling_testkit::{assert_close, assert_near, table_with_spectrum};

use crate::*;

/// Copies of 64 rows, enough to be streamed in several batches. Their variances with divisor m are
/// 63/64 of `spectrum`.
fn tall(spectrum: &[f64]) -> Matrix<f64> {
    let block = table_with_spectrum(64, 32, spectrum, 3);
    Matrix::from_vec(block.as_slice().repeat(520), 64 * 520, 32).unwrap()
}

#[test]
fn a_streamed_fit_goes_back_for_a_tiny_variance_and_scores_every_row() {
    let desk = Desk::new();
    desk.save("x.npy", &tall(&[64.0, 64e-18]));
    let fit = desk.json("pca x.npy -k 2 --ddof 0 --whiten --scores z.npy");
    assert_close(&variances(&fit), &[63.0, 63e-18], 1e-6);
    let scores = desk.load("z.npy");
    assert_eq!(scores.rows(), 64 * 520);
    assert_near(scores.row(64 * 519 + 5), scores.row(5), 1e-6);
}

/// Batches without a gap have their moments taken as they are read, and the other one later.
#[test]
fn a_streamed_array_with_a_gap_has_the_fit_of_the_whole_on_any_threads() {
    let (desk, mut x) = (Desk::new(), tall(&[64.0, 16.0]));
    x[(20_000, 3)] = f64::NAN;
    desk.save("x.npy", &x);
    x[(20_000, 3)] = 0.0;
    let whole = hotelling::Pca::options().components(3).fit(&x).unwrap();
    let fits = [1, 3].map(|n| desk.json(&format!("pca x.npy -k 3 --missing zero --threads {n}")));
    assert_close(&variances(&fits[0]), whole.explained_variance(), 1e-8);
    assert_eq!(fits[0], fits[1]);
}

#[test]
fn merged_shards_equal_one_fit() {
    let desk = Desk::new();
    let table = std::fs::read_to_string(bundled("weather-greensboro.csv")).unwrap();
    let lines: Vec<_> = table.lines().collect();
    let shards = [1..2, 2..100, 100..366].map(|rows| {
        text(&desk.pipe(&format!("{}\n{}", lines[0], lines[rows].join("\n")), "moments -").stdout)
    });
    desk.write("first.json", &shards[0]);
    desk.write("rest.json", shards[1..].concat());
    let (merged, whole) = (
        desk.json("pca first.json rest.json --scale"),
        desk.json("pca data/weather-greensboro.csv --scale"),
    );
    assert_close(&variances(&merged), &variances(&whole), 1e-11);
    assert_eq!((&merged["rows"], &merged["features"]), (&whole["rows"], &whole["features"]));
}

#[test]
fn shards_may_spell_their_columns_differently() {
    let desk = Desk::new();
    desk.pipe("top_speed\n1\n2\n", "moments - -o one.json");
    desk.pipe("Top Speed\n3\n", "moments - -o two.json");
    assert_close(&variances(&desk.json("pca one.json two.json")), &[1.0], 1e-14);
}

#[test]
fn shards_that_do_not_belong_together_are_refused() {
    let desk = Desk::new();
    desk.pipe("a,b\n1,2\n3,5\n", "moments - -o one.json");
    desk.pipe("a,c\n1,2\n3,5\n", "moments - -o two.json");
    desk.assert_refuses(
        "pca one.json two.json",
        1,
        &["two.json", "\"c\" stands in place of \"b\""],
    );
    desk.assert_refuses("pca one.json ./one.json", 2, &["twice"]);
    desk.assert_refuses("pca one.json --scores z.csv", 2, &["transform"]);
    desk.assert_refuses("pca one.json cases/base.csv", 1, &["hotelling moments"]);
}

#[test]
fn standard_input_can_be_read_twice() {
    let output = Desk::new().pipe("n,a\nx,1\ny,NA\nz,3\n", "pca - --missing mean --scores -");
    assert_eq!(text(&output.stdout), "n,PC1\nx,-1.0\ny,0.0\nz,1.0\n");
}

#[test]
fn a_prepared_table_is_streamed_with_its_differences_reaching_across_batches() {
    let (desk, x) = (Desk::new(), tall(&[64.0, 16.0]));
    desk.save("x.npy", &x);
    let differences = Matrix::from_fn(x.rows() - 1, 32, |i, j| x[(i + 1, j)] - x[(i, j)]);
    let whole = hotelling::Pca::options().components(2).fit(&differences).unwrap();
    let fit = desk.json("pca x.npy -k 2 --prepare difference");
    assert_close(&variances(&fit), whole.explained_variance(), 1e-11);
    assert_eq!(fit["rows"], x.rows() - 1);
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_an_error_that_says_how_much_was_needed() {
    let desk = Desk::new();
    desk.save("wide.npy", &Matrix::from_fn(3, 15_000, |i, j| ((i + 1) * j % 7) as f64));
    for job in ["moments wide.npy -o out", "pca wide.npy --solver covariance --model out"] {
        let line = format!("ulimit -v 1000000; exec \"$0\" {job} --threads 1");
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_hotelling")]).current_dir(&desk.0);
        let output = shell.output().unwrap();
        assert_says(&text(&output.stderr), &["needs 3.4 GiB of memory", "fewer columns"]);
        assert_eq!((output.status.code(), desk.files()), (Some(1), 1));
    }
}

#[cfg(unix)]
#[test]
fn a_folder_may_have_more_parts_than_files_may_be_open() {
    let desk = Desk::new();
    let part = include_bytes!("../../../io/tests/files/times-pandas.parquet");
    (0..60).for_each(|number| desk.write(&format!("{number}.parquet"), part));
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "ulimit -n 20; exec \"$0\" pca . --scores -",
        env!("CARGO_BIN_EXE_hotelling"),
    ]);
    let output = shell.current_dir(&desk.0).output().unwrap();
    assert_eq!(text(&output.stdout).lines().count(), 181, "{}", text(&output.stderr));
}

/// A script needs these to see that no line of a shard was passed over.
#[test]
fn moments_count_the_rows_that_they_took_and_those_that_were_dropped() {
    let desk = Desk::new();
    desk.write("x.csv", "a,b,w\n1,2,0\n3,NA,1\n4,7,2.5\n2,2,1\nSource: us,,\n");
    let counts = desk.json("moments x.csv --weights w --missing drop -o m.json");
    assert_eq!([&counts["rows"], &counts["dropped_rows"]], [3, 1]);
}
