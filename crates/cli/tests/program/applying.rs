//! A saved model finds its features in another file, or says that it cannot.

use hotelling::Matrix;
use hotelling_testkit::{assert_near, case};

use crate::{Desk, assert_says};

/// Three columns in `x.npy`, and the same after a running number in `wide.npy`.
fn desk() -> (Desk, Matrix<f64>) {
    let (desk, x) = (Desk::new(), case("base").map(|cell| cell + 100.0));
    desk.save("x.npy", &x);
    let wide = Matrix::from_fn(x.rows(), 4, |i, j| if j == 0 { i as f64 } else { x[(i, j - 1)] });
    desk.save("wide.npy", &wide);
    (desk, x)
}

/// The model as the first release saved it.
fn forget_details(desk: &Desk) {
    let mut model: serde_json::Value = serde_json::from_str(&desk.read("m.json")).unwrap();
    let first_keys = ["format", "version", "precision", "features", "model"];
    model.as_object_mut().unwrap().retain(|key, _| first_keys.contains(&key.as_str()));
    if let Some(pca) = model["model"].get_mut("pca").and_then(|pca| pca.as_object_mut()) {
        pca.retain(|key, _| key != "effective_rows" && key != "unresolved_spectrum");
    }
    model["version"] = 1.into();
    desk.write("m.json", model.to_string());
}

#[track_caller]
fn assert_scores_alike(desk: &Desk, arguments: &str) {
    desk.run(&format!("transform m.json {arguments} -o again.npy"));
    assert_near(desk.load("again.npy").as_slice(), desk.load("z.npy").as_slice(), 1e-10);
}

#[test]
fn a_file_without_names_has_the_fitted_width_or_the_models_own() {
    let (desk, _) = desk();
    desk.run("pca wide.npy --ignore X1 --model m.json --scores z.npy");
    assert_scores_alike(&desk, "wide.npy");
    assert_scores_alike(&desk, "x.npy");

    desk.run("moments x.npy -o part.json");
    for fit in ["pca x.npy", "pca part.json", "ppca x.npy -k 1"] {
        desk.run(&format!("{fit} --model m.json"));
        desk.assert_refuses(
            "transform m.json wide.npy",
            1,
            &["3 features", "4 columns", "--columns"],
        );
    }
    forget_details(&desk);
    desk.assert_refuses("transform m.json wide.npy", 1, &["without names", "--columns"]);
    assert_says(&desk.run("transform m.json wide.npy --as-is").1, &["read as it is"]);
}

#[test]
fn transform_reads_back_what_reconstruct_writes() {
    let (desk, x) = desk();
    let rows = x.iter_rows().map(|row| format!("{},{},{}\n", row[0], row[1], row[2]));
    desk.write("named.csv", format!("-log p,=x,z\n{}", String::from_iter(rows)));
    for (fit, table) in [
        ("x.npy --columns X3,X1,X2", "x.npy"),
        ("wide.npy --columns X4,X2,X3", "wide.npy"),
        ("named.csv --columns z,=x", "named.csv"),
        ("named.csv", "x.npy"),
        ("named.csv", "named.csv"),
    ] {
        desk.run(&format!("pca {fit} -k 2 --model m.json --scores z.npy"));
        for rebuilt in ["r.npy", "r.csv"] {
            desk.run(&format!("reconstruct m.json {table} -o {rebuilt}"));
            assert_scores_alike(&desk, rebuilt);
        }
    }
}

#[test]
fn gaps_get_the_fitted_means_or_an_error_but_never_zeros() {
    let (desk, mut x) = desk();
    let mean = x.iter_rows().map(|row| row[1]).sum::<f64>() / x.rows() as f64;
    x[(4, 1)] = f64::NAN;
    desk.save("gappy.npy", &x);
    desk.run("moments x.npy -o part.json");
    for fit in ["part.json", "x.npy"] {
        desk.run(&format!("pca {fit} --no-center --model m.json"));
        desk.run("reconstruct m.json gappy.npy --missing mean -o r.npy");
        assert_near(&desk.load("r.npy").row(4)[1..2], &[mean], 1e-9);
    }
    let refuses = || {
        desk.run("transform m.json x.npy --missing mean");
        let line = "transform m.json gappy.npy --missing mean -o z.npy";
        desk.assert_refuses(line, 1, &["row 5", "X2", "--missing drop"]);
    };
    forget_details(&desk);
    refuses();
    desk.write("q.csv", "2,1,0\n1,2,0\n0,0,1\n");
    desk.run("pca q.csv --covariance --model m.json");
    refuses();
}

#[test]
fn rebuilt_rows_are_in_the_tables_units_or_their_names_tell() {
    let (desk, x) = desk();
    desk.run("pca x.npy --prepare log1p,log --model m.json --scores z.npy");
    desk.run("reconstruct m.json x.npy -o r.csv");
    assert_near(desk.load("r.csv").as_slice(), x.as_slice(), 1e-9);
    assert_scores_alike(&desk, "r.csv");

    desk.run("pca x.npy --prepare log,difference,log1p --model m.json");
    desk.run("reconstruct m.json x.npy -o r.csv");
    assert!(desk.read("r.csv").starts_with("difference(log(X1)),"));
    assert_near(&desk.load("r.csv").row(0)[..1], &[(x[(1, 0)] / x[(0, 0)]).ln()], 1e-12);
    desk.assert_refuses("transform m.json r.csv", 1, &["X1"]);
}

#[test]
fn a_filled_table_keeps_every_measured_digit_and_a_split_one_adds_up() {
    let desk = Desk::new();
    let whole =
        Matrix::from_fn(12, 3, |i, j| if j == 1 { 5.0 } else { ((i + 1) * (j + 1)) as f64 });
    let mut x = whole.clone();
    x[(4, 2)] = f64::NAN;
    desk.save("gappy.npy", &x);
    desk.run("ppca gappy.npy -k 1 --prepare log --top 2 --filled f.csv");
    let mut filled = desk.load("f.csv");
    assert_near(&[std::mem::replace(&mut filled[(4, 1)], 15.0)], &[15.0], 1e-3);
    assert_eq!(filled, Matrix::from_fn(12, 2, |i, j| whole[(i, 2 * j)]));

    x[(4, 2)] = 900.0;
    desk.save("x.npy", &x);
    desk.run("robust x.npy --prepare log --low-rank l.npy --outliers s.npy");
    let (clean, outliers) = (desk.load("l.npy"), desk.load("s.npy"));
    assert_near((&clean + &outliers).as_slice(), x.as_slice(), 1e-2);
    assert!(outliers[(4, 2)] > 800.0);
}

#[test]
fn a_single_vector_is_one_row() {
    let desk = Desk::new();
    desk.write("x.csv", "1,2,3,6\n4,1,1,0\n2,7,1,8\n");
    desk.run("pca x.csv --as-is -k 2 --model m.json --scores z.csv");
    let first = String::from_iter(desk.read("z.csv").split_inclusive('\n').take(2));
    let header = "{'descr': '|u1', 'fortran_order': False, 'shape': (4,), }\n";
    let start = [&b"\x93NUMPY\x01\x00"[..], &[header.len() as u8, 0], header.as_bytes()];
    desk.write("v.npy", [&start.concat()[..], &[1, 2, 3, 6]].concat());
    desk.write("v.txt", "1\n2\n3\n6\n");
    for vector in ["v.npy", "v.txt"] {
        assert_eq!(desk.run(&format!("transform m.json {vector}")).0, first);
    }
}
