//! `monitor`: new rows against a saved model.

use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use hotelling::Matrix;
use hotelling_matrix::Random;
use hotelling_testkit::assert_close;

use crate::{Desk, assert_says};

/// Six sensors that follow two causes. `noise` turns a Gaussian draw into their errors.
fn plant(rows: usize, seed: u64, noise: fn(f64) -> f64) -> Matrix<f64> {
    let mut random = Random::new(seed);
    let causes = random.normal_matrix::<f64>(rows, 2);
    Matrix::from_fn(rows, 6, |i, j| 3.0 * causes[(i, j % 2)] + 0.1 * noise(random.normal()))
}

/// The cells of one column of a CSV without quotes.
fn column(csv: &str, name: &str) -> Vec<String> {
    let place = csv.lines().next().unwrap().split(',').position(|cell| cell == name).unwrap();
    csv.lines().skip(1).map(|line| line.split(',').nth(place).unwrap().to_owned()).collect()
}

/// A model with mean 0, and the variances 8/5 along a, 2/5 along b and 1/10 along c.
fn on_the_axes() -> Desk {
    let desk = Desk::new();
    desk.write("t.csv", "a,b,c\n2,0,0\n-2,0,0\n0,1,0\n0,-1,0\n0,0,0.5\n0,0,-0.5\n");
    desk.run("pca t.csv -k 2 --model m.json");
    desk
}

#[test]
fn a_row_gets_its_t2_its_q_and_the_blame_of_its_most_unusual_feature() {
    let desk = on_the_axes();
    desk.write("new.csv", "unit,a,b,c\nusual,1,1,0.1\nextreme,1,40,0.1\nbroken,40,0,30\n");
    let answer = desk.json("monitor m.json new.csv -o out.csv");
    assert_eq!((&answer["rows"], &answer["alarms"]), (&3.into(), &2.into()));
    let out = desk.read("out.csv");
    assert_eq!(out.lines().next(), Some("unit,T2,Q,alarm,blame"));
    let numbers =
        |name| Vec::from_iter(column(&out, name).iter().map(|x| x.parse::<f64>().unwrap()));
    assert_close(&numbers("T2"), &[3.125, 4000.625, 1000.0], 1e-12);
    assert_close(&numbers("Q"), &[0.01, 0.01, 900.0], 1e-12);
    assert_eq!(column(&out, "alarm"), ["0", "1", "1"]);
    assert_eq!(column(&out, "blame"), ["b", "b", "c"]);
}

#[test]
fn the_limits_of_the_fit_and_of_normal_rows_both_allow_for_heavy_tails() {
    let desk = Desk::new();
    for (name, seed) in [("fit.npy", 1), ("normal.npy", 2), ("new.npy", 3)] {
        desk.save(name, &plant(3000, seed, |x| x * x * x));
    }
    desk.run("pca fit.npy -k 2 --model m.json");
    let share_beyond_q = |flags: &str| {
        let limit =
            desk.json(&format!("monitor m.json new.npy -o out.npy {flags}"))["q_limit"].as_f64();
        desk.load("out.npy").iter_rows().filter(|row| Some(row[1]) > limit).count() as f64 / 3000.0
    };
    assert!((0.004..0.018).contains(&share_beyond_q("")));
    assert!((0.08..0.12).contains(&share_beyond_q("--confidence 0.9")));
    assert!((0.004..0.018).contains(&share_beyond_q("--calibrate normal.npy")));
    assert!((0.08..0.12).contains(&share_beyond_q("--calibrate normal.npy --confidence 0.9")));
    desk.assert_refuses(
        "monitor m.json new.npy --calibrate normal.npy --confidence 0.9999",
        1,
        &["needs 9,999", "--confidence"],
    );
}

#[test]
fn every_kind_of_model_blames_the_sensor_that_drifts() {
    let desk = Desk::new();
    let mut faulty = plant(60, 3, |x| x);
    (40..60).for_each(|i| faulty[(i, 4)] += 2.0);
    desk.save("normal.csv", &plant(150, 1, |x| x));
    desk.save("faulty.csv", &faulty);
    for fit in ["pca --rotate promax", "ppca", "sparse --nonzeros 3", "robust", "autoencoder"] {
        desk.run(&format!("{fit} normal.csv -k 2 --model m.json"));
        let (out, summary) =
            desk.run("monitor m.json faulty.csv --calibrate normal.csv --report r.html");
        assert!(column(&out, "blame")[40..].iter().all(|blame| blame == "X5"), "{fit}");
        assert_says(&summary, &["has 20 rows, from line 42", "Most often blamed: X5"]);
        assert_says(&desk.read("r.html"), &["Control charts", "What makes Q large"]);
    }
    desk.assert_refuses("monitor m.json faulty.csv", 1, &["--calibrate"]);
}

#[test]
fn calibrated_limits_are_saved_with_a_model_of_any_kind() {
    let desk = Desk::new();
    desk.save("normal.csv", &plant(150, 1, |x| x));
    desk.save("new.csv", &plant(20, 2, |x| x));
    for fit in ["pca --rotate varimax", "ppca", "kernel --kernel linear --save-rows"] {
        desk.run(&format!("{fit} normal.csv -k 2 --model m.json"));
        let first =
            desk.json("monitor m.json new.csv --calibrate normal.csv --model c.json -o a.csv");
        assert_eq!(desk.json("monitor c.json new.csv -o b.csv"), first);
        assert_eq!(desk.read("a.csv"), desk.read("b.csv"));
    }
    desk.assert_refuses("monitor m.json new.csv --model d.json", 2, &["--calibrate"]);
}

#[test]
fn a_model_that_has_no_limits_says_why_and_takes_normal_rows() {
    let (desk, x) = (Desk::new(), plant(200, 1, |x| x));
    desk.save("normal.csv", &x);
    desk.save("drift.csv", &Matrix::from_fn(200, 6, |i, j| x[(i, j)] + 0.3 * i as f64));
    desk.save("q.csv", &(x.transposed() * &x * 0.005));
    desk.run("moments normal.csv -o part.json");
    let fits =
        [("drift.csv", "drift"), ("part.json", "moments"), ("q.csv --covariance", "covariance")];
    for (input, why) in fits {
        desk.run(&format!("pca {input} -k 2 --model m.json"));
        desk.assert_refuses("monitor m.json normal.csv", 1, &[why, "--calibrate"]);
        let answer = desk.json("monitor m.json normal.csv --calibrate normal.csv");
        assert!(answer["alarms"].as_u64().is_some_and(|alarms| (1..=2).contains(&alarms)));
    }
}

#[test]
fn a_streamed_fit_saves_limits_and_the_same_components() {
    let desk = Desk::new();
    let x = Random::new(1).normal_matrix::<f64>(18_000, 60).map(|x| x * x * x);
    desk.save("large.npy", &x);
    desk.save("new.npy", &Random::new(2).normal_matrix::<f64>(1500, 60).map(|x| x * x * x));
    let variances = |flags: &str| -> Vec<f64> {
        let answer = desk.json(&format!("pca large.npy -k 3 {flags}"));
        serde_json::from_value(answer["explained_variance"].clone()).unwrap()
    };
    assert_close(&variances("--model m.json"), &variances(""), 1e-12);
    let alarms = desk.json("monitor m.json new.npy")["alarms"].as_u64().unwrap();
    assert!((15..50).contains(&alarms), "{alarms} of 1500");
}

#[test]
fn a_model_that_overlooks_its_small_units_stops() {
    let (desk, x) = (Desk::new(), plant(200, 1, |x| x));
    desk.save("t.csv", &Matrix::from_fn(200, 6, |i, j| x[(i, j)] * if j < 3 { 1e3 } else { 1.0 }));
    desk.run("pca t.csv -k 2 --model m.json");
    desk.assert_refuses("monitor m.json t.csv", 1, &["X4, X5", "--scale"]);
    assert_eq!(desk.json("monitor m.json t.csv --as-is")["rows"], 200);
    desk.run("pca t.csv -k 2 --scale --model m.json");
    assert_eq!(desk.json("monitor m.json t.csv")["rows"], 200);
}

#[test]
fn a_row_with_gaps_is_judged_on_its_other_cells_and_an_empty_one_is_not() {
    let desk = Desk::new();
    desk.save("normal.csv", &plant(200, 1, |x| x));
    desk.run("pca normal.csv -k 2 --model m.json");
    desk.write(
        "new.csv",
        "X1,X2,X3,X4,X5,X6\nNA,-4,4,-4,4,-4\nNA,NA,NA,NA,NA,NA\nNA,-4,4,-2,4,-4\n",
    );
    let answer = desk.json("monitor m.json new.csv -o out.csv");
    assert_eq!((&answer["rows"], &answer["unjudged"]), (&3.into(), &1.into()));
    let out = desk.read("out.csv");
    assert_eq!(
        (column(&out, "alarm"), &*column(&out, "blame")[2]),
        (vec!["0".into(), "".into(), "1".into()], "X4")
    );
    assert_eq!(out.lines().nth(2), Some(",,,"));
    assert_eq!(desk.json("monitor m.json new.csv --missing mean")["alarms"], 2);
}

#[test]
fn the_first_sustained_run_is_told_apart_from_a_lone_alarm_and_from_a_longer_run() {
    let (desk, mut x) = (Desk::new(), plant(200, 2, |x| 0.5 * x) * 0.5);
    [10..11, 50..58, 100..130].into_iter().flatten().for_each(|i| x[(i, 1 + i / 100)] += 2.0);
    desk.save("normal.csv", &plant(300, 1, |x| x));
    desk.save("new.csv", &x);
    desk.run("pca normal.csv -k 2 --model m.json");
    let run = &desk.json("monitor m.json new.csv --report r.html")["first_sustained_run"];
    assert_eq!((&run["start"], &run["rows"], &run["blame"]), (&52.into(), &8.into(), &"X2".into()));
    let told =
        ["first sustained run of alarms has 8 rows, from line 52", "under 0.1%", "has 30 rows"];
    assert_says(&desk.read("r.html"), &told);
    assert!(desk.json("monitor m.json normal.csv")["first_sustained_run"].is_null());
}

#[test]
fn a_pipe_outlives_rows_that_cannot_be_read_prepared_or_judged() {
    let desk = Desk::new();
    desk.save("normal.csv", &plant(200, 1, |x| x).map(|cell| cell + 20.0));
    let good = "a,20,21,20,21,20,21";
    let bad =
        ["b,20,Bad Input,20,21,20,21", "c,20,21", "d,20,-21,20,21,20,21", "e,1e300,1,1,1,1,1"];
    let table = format!("id,X1,X2,X3,X4,X5,X6\n{good}\n{}\n{good}\n", bad.join("\n"));
    let cases = [
        ("", "", ["0", "", "", "1", "", "0"], "line 6"),
        ("", "--missing mean", ["0", "", "", "1", "", "0"], "line 4"),
        ("--prepare total=123,log", "--missing drop", ["0", "", "", "", "1", "0"], "line 5"),
    ];
    for (steps, rule, alarms, told) in cases {
        desk.run(&format!("pca normal.csv -k 2 {steps} --model m.json"));
        let done = desk.pipe(&table, &format!("monitor m.json - {rule}"));
        let [out, said] = [&done.stdout, &done.stderr].map(|text| String::from_utf8_lossy(text));
        assert!(done.status.success(), "{said}");
        assert_eq!(column(&out, "alarm"), alarms, "{steps} {rule}");
        assert_eq!(column(&out, "id"), ["a", "b", "c", "d", "e", "a"]);
        assert_says(&said, &["Bad Input", told, "no verdict on 3 rows"]);
        assert_eq!(said.matches("this row gets no verdict").count(), 3);
    }
    desk.write("bad.csv", &table);
    assert!(!desk.command("monitor m.json bad.csv").output().unwrap().status.success());
}

#[test]
fn each_row_of_a_pipe_is_answered_before_the_next_is_sent() {
    let desk = on_the_axes();
    let mut child = desk.command("monitor m.json -").spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    // Only a program that waits for more input ever comes near this.
    let answer = || answers.recv_timeout(Duration::from_secs(60)).unwrap();

    input.write_all(b"a,b,c\n1,1,0.1\n").unwrap();
    assert_eq!(answer(), "T2,Q,alarm,blame");
    assert!(answer().ends_with(",0,b"));
    input.write_all(b"1,40,0.1\n").unwrap();
    assert!(answer().ends_with(",1,b"));
    drop(input);
    assert!(child.wait().unwrap().success());
}
