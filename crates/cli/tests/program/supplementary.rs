//! Columns that have no part in the fit.

use crate::*;

#[test]
fn every_model_draws_numbers_as_arrows_and_categories_as_centroids() {
    let desk = Desk::new();
    let row = |i: usize| {
        let (wave, kind) = (|j: usize| (i * i * j % 17 + i) as f64, ["ant", "bee"][i / 10]);
        format!("{},{},{},{},{},{},{kind}\n", wave(1), wave(2), wave(3), wave(5), wave(7), wave(11))
    };
    desk.write("x.csv", format!("a,b,c,d,e,age,kind\n{}", String::from_iter((0..20).map(row))));
    for fit in ["pca", "pca --rotate promax", "ppca", "sparse --nonzeros 2", "kernel --scale"] {
        desk.run(&format!("{fit} x.csv -k 2 --supplementary age,kind --plots p"));
        assert_says(&desk.read("p/scores.svg"), &[">ant<", ">kind: bee<"]);
        assert_says(&desk.read("p/correlations.svg"), &[">age<", ">supplementary<"]);
    }
    desk.run("pca x.csv -k 1 --supplementary age,kind --plots p");
    assert_says(&desk.read("p/scores.svg"), &[">ant<", ">bee<"]);
}

#[test]
fn transform_carries_them_as_the_scores_do_if_the_table_has_them() {
    let desk = Desk::new();
    desk.write("x.csv", "a,age,b\n1,30,2\n4,25,3\n2,61,9\n");
    desk.save("x.npy", &desk.load("x.csv"));
    for (table, name) in [("x.npy", "X2"), ("x.csv", "age")] {
        desk.run(&format!("pca {table} -k 1 --supplementary {name} --model m.json --scores z.csv"));
        assert!(desk.read("z.csv").starts_with(&format!("{name},PC1\n30,")));
        assert_eq!(desk.run(&format!("transform m.json {table}")).0, desk.read("z.csv"));
    }
    desk.write("bare.csv", "b,a\n2,1\n");
    for rest in ["bare.csv", "x.csv --ignore age"] {
        assert!(desk.run(&format!("transform m.json {rest}")).0.starts_with("PC1\n"));
    }
}
