use hotelling_testkit::{assert_near, case};

use crate::*;

#[test]
fn every_kind_of_model_scores_its_own_table_again_and_has_a_report() {
    for fit in [
        "pca --whiten",
        "ppca",
        "sparse --nonzeros 2",
        "robust --lambda 0.5",
        "autoencoder",
        "autoencoder --hidden 3 --epochs 5",
    ] {
        let desk = Desk::new();
        desk.run(&format!(
            "{fit} cases/base.csv --scale -k 2 --model m.json --scores z.csv --report r.html"
        ));
        assert_eq!(desk.run("transform m.json cases/base.csv").0, desk.read("z.csv"), "{fit}");
        assert_says(&desk.read("r.html"), &["<svg", "40 rows"]);
    }
}

#[test]
fn a_model_finds_its_columns_by_name_and_fills_gaps_with_its_own_mean() {
    let desk = Desk::new();
    desk.write("old.csv", "a,b\n1,10\n2,30\n6,20\n");
    desk.write("new.csv", "B;extra;id;a\n7,5;0;007;\n");
    desk.run("pca old.csv --model m.json");
    desk.assert_refuses("reconstruct m.json new.csv -o x.csv", 1, &["line 2", "missing"]);
    desk.run("reconstruct m.json new.csv --missing mean -o x.csv");
    assert!(desk.read("x.csv").starts_with("id;a;B\n007;"));
    assert_near(desk.load("x.csv").as_slice(), &[3.0, 7.5], 1e-12);
}

#[test]
fn single_precision_stays_single() {
    let desk = Desk::new();
    desk.save("x.npy", &case("base").cast::<f32>());
    desk.run("pca x.npy --model m.json");
    desk.run("reconstruct m.json x.npy -o again.npy");
    let size = |name| std::fs::metadata(desk.0.path().join(name)).unwrap().len();
    assert_eq!(size("again.npy"), size("x.npy"));
    assert_near(desk.load("again.npy").as_slice(), case("base").as_slice(), 1e-5);
}

#[test]
fn a_file_that_is_no_whole_model_is_named() {
    let desk = Desk::new();
    desk.run("pca cases/base.csv --model m.json");
    desk.write("cut.json", &desk.read("m.json")[..100]);
    desk.assert_refuses("transform cut.json cases/base.csv", 1, &["cut.json", "damaged"]);
    desk.assert_refuses("transform cases/base.csv m.json", 1, &["comes first"]);
}
