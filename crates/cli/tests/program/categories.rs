//! `famd`, `mca` and `ca`, on tables as people keep them.

use crate::*;

const HEADER: &str = "colour,pet,size";

/// Forty rows in which no column follows from another.
fn rows() -> Vec<String> {
    let row = |i: usize| {
        let colour = ["red", "green", "dark blue"][i * i % 7 % 3];
        format!("{colour},{},{}", ["cat", "dog"][i % 5 % 2], ["S", "M", "L"][i * i % 11 % 3])
    };
    (0..40).map(row).collect()
}

fn table(header: &str, row: impl Fn(usize, &str) -> String) -> String {
    let rows = Vec::from_iter(rows().iter().enumerate().map(|(i, cells)| row(i, cells)));
    format!("{header}\n{}\n", rows.join("\n"))
}

fn plain() -> String {
    table(HEADER, |_, cells| cells.to_owned())
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let agree = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(agree && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

/// The answers are those of FactoMineR 2.13.
#[test]
fn famd_of_the_penguins_is_factominer_s_and_its_model_gives_the_same_scores() {
    let desk = Desk::new();
    let fit = desk.json(
        "famd data/penguins.csv --missing drop --ignore year -k 2 --scores z.npy --model m.json",
    );
    assert_near(&variances(&fit), &[4.201_003_284, 1.997_789_702], 1e-8);
    let scores = desk.load("z.npy");
    assert_near(scores.map(f64::abs).row(0), &[2.259_892_291, 1.080_453_882], 1e-8);
    desk.run("transform m.json data/penguins.csv --missing drop -o again.npy");
    assert_eq!(desk.load("again.npy"), scores);
    desk.assert_refuses("reconstruct m.json data/penguins.csv", 1, &["cannot rebuild"]);
    desk.assert_refuses("monitor m.json data/penguins.csv", 1, &["no control limits"]);
    desk.write("m.json", desk.read("m.json").replace("\"Gentoo\"", "\"Adelie\""));
    desk.assert_refuses("transform m.json data/penguins.csv", 1, &["categories", "all different"]);
}

#[test]
fn the_same_answers_give_the_same_fit_however_they_are_kept() {
    let desk = Desk::new();
    desk.write("t.csv", plain());
    let expected = variances(&desk.json("mca t.csv"));
    let untidy = |i: usize, cells: &str| match i % 4 {
        0 => cells.replace("red", "Red ").replace("dark blue", "DARK  BLUE"),
        _ => cells.to_owned(),
    };
    let coded =
        |i: usize, cells: &str| cells.replace("cat", ["1", "1.0"][i % 2]).replace("dog", "2");
    for (text, flags) in [
        (table(&format!(",{HEADER}"), |i, cells| format!("{i},{cells}")), ""),
        (table(&format!(",{HEADER}"), |i, cells| format!("p{i},{cells}")), ""),
        (
            table(&format!("when,who,{HEADER}"), |i, it| {
                format!("2020-01-0{},p{i},{it}", 1 + i % 2)
            }),
            "",
        ),
        (table(&format!("{HEADER},n"), |_, cells| format!("{cells},2.5")), "--weights n"),
        (format!("A survey\n\n{}Source: us,,\n", plain()), ""),
        (table(HEADER, untidy), ""),
        (table(HEADER, coded), "--group pet"),
        (plain(), "--group pet"),
        (
            table(HEADER, |i, it| if i % 3 == 0 { it.to_lowercase() } else { it.into() }),
            "--ignore-case",
        ),
        (plain() + "mauve,NA,S\nred,cat,9\n", "--missing drop --na size=9"),
    ] {
        desk.write("t.csv", &text);
        let fit = desk.json(&format!("mca t.csv {flags} --scores z.npy --model m.json"));
        assert_near(&variances(&fit), &expected, 1e-12);
        let rule = if flags.contains("drop") { "--missing drop" } else { "" };
        desk.run(&format!("transform m.json t.csv {rule} -o again.npy"));
        assert_eq!(desk.load("again.npy"), desk.load("z.npy"), "{text}");
        assert!(!desk.read("m.json").contains("mauve"));
    }
    desk.write("t.csv", table(HEADER, coded));
    let famd = variances(&desk.json("famd t.csv --categories pet"));
    assert_near(&Vec::from_iter(famd.iter().map(|it| it / 3.0)), &expected, 1e-12);
}

#[test]
fn a_missing_answer_is_a_category_or_the_average_as_asked() {
    let desk = Desk::new();
    desk.write("gap.csv", plain() + "red,,S\n");
    desk.write("named.csv", plain() + "red,none,S\n");
    let fit = desk.json("mca gap.csv --missing zero");
    assert_near(&variances(&fit), &variances(&desk.json("mca named.csv")), 1e-12);
    assert_says(&fit["notes"].to_string(), &["1 missing answer", "(none)"]);
    desk.run("mca gap.csv --missing mean --model m.json -k 2");
    desk.write("new.csv", "size,pet,colour\nNA,?,NA\nS,cat,red\n");
    desk.run("transform m.json new.csv --missing mean -o z.npy");
    assert_eq!(desk.load("z.npy").row(0), [0.0, 0.0]);
}

#[test]
fn what_cannot_be_analysed_is_named() {
    let desk = Desk::new();
    let notes = table(&format!("{HEADER},note"), |i, cells| format!("{cells},n{}", i.min(37)));
    let ages = table(&format!("{HEADER},age"), |i, cells| format!("{cells},{}", 20 + i * i % 31));
    let answers =
        table("a,b", |i, _| ["1,never", "2,1", "3 or more,2", "never,1", "1,2"][i % 5].into());
    for (text, command, phrases) in [
        (plain() + "red,,S\n", "mca", &["line 42, column \"pet\"", "--missing zero"][..]),
        (plain() + "red,cat,m\n", "mca", &["\"M\" and \"m\"", "--ignore-case", "--as-is"]),
        (
            plain() + "red,cat\nred,cat,S\n",
            "mca",
            &["line 42 has 2 cells", "t.csv --skip-lines 42"],
        ),
        (plain() + &plain(), "mca", &["repeats the header", "--skip-lines 42"]),
        (rows().join("\n"), "mca", &["--header no"]),
        (notes, "famd", &["column \"note\" has 38 categories in 40 rows"]),
        (plain(), "pca", &["hotelling mca"]),
        (plain(), "pca --columns colour,pet", &["hotelling mca"]),
        (ages, "pca", &["hotelling mca", "hotelling famd", "--as-is"]),
        (answers, "pca", &["hotelling mca"]),
        ("s,a,b\nx,1,2\ny,3,-1\n".into(), "ca", &["line 3, column \"b\"", "negative"]),
        ("s,a,b\nx,1,2\ny,0,0\nz,4,1\n".into(), "ca", &["line 3: every count is 0"]),
        ("s,a,b,c\nx,1,0,5\ny,3,0,1\n".into(), "ca", &["column \"b\" is 0"]),
        ("s,a,b\nw,0,0\nx,1,2\ny,0,0\nz,4,1\n".into(), "ca", &["t.csv --skip-lines 2,4"]),
        ("s,a,b,c,d\nx,1,0,5,0\ny,3,0,1,0\n".into(), "ca", &["t.csv --ignore b,d"]),
        ("class,a,b\n1,5,4\n2,7,2\n3,1,9\n".into(), "ca", &["t.csv --id class"]),
        (",1,2,3\n0,5,4,1\n1,7,2,3\n2,1,1,9\n".into(), "ca", &["t.csv --header yes"]),
        ("s,a,b\nx,1,\ny,3,1\n".into(), "ca", &["t.csv --missing zero"]),
        ("s,a,b,Total\nx,1,2,9\ny,3,1,8\n".into(), "ca", &["--ignore Total"]),
    ] {
        desk.write("t.csv", text);
        let (command, flags) = command.split_once(' ').unwrap_or((command, ""));
        desk.assert_refuses(&format!("{command} t.csv {flags}"), 1, phrases);
    }
    desk.write("t.csv", plain());
    desk.run("mca t.csv --model m.json");
    desk.write("t.csv", plain() + "mauve,cat,S\n");
    desk.assert_refuses(
        "transform m.json t.csv -o z.csv",
        1,
        &["line 42, column \"colour\"", "\"mauve\""],
    );
}

#[test]
fn the_margins_of_a_table_of_counts_are_left_out_and_a_further_column_has_its_place() {
    let desk = Desk::new();
    desk.write(
        "t.csv",
        "site,a,b,c,Total\nx,30,10,5,45\ny,10,30,5,45\nz,20,20,21,61\nTotal,60,60,31,151\n",
    );
    desk.write("more.csv", "site,a,b,c,twin\nx,30,10,5,60\ny,10,30,5,20\nz,20,20,21,40\n");
    let (fit, more) =
        (desk.json("ca t.csv"), desk.json("ca more.csv --supplementary twin --variables v.csv"));
    assert_near(&variances(&fit), &variances(&more), 1e-14);
    assert_eq!(fit["features"], serde_json::json!(["a", "b", "c"]));
    let of_a = [0, 1].map(|axis| more["categories"]["coordinates"][axis][0].as_f64().unwrap());
    assert_near(&numbers(&more["categories"]["supplementary"]["twin"]), &of_a, 1e-12);
    assert_says(&desk.read("v.csv"), &["feature,PC1,PC2,cos2_PC1", "\ntwin,"]);
}

#[test]
fn the_report_maps_the_categories_and_warns_of_a_rare_one_that_takes_an_axis() {
    let desk = Desk::new();
    desk.write("t.csv", plain() + &rows().join("\n") + "\n<b>gren,dgo,S\n");
    let (_, warnings) = desk.run("mca t.csv --report r.html");
    assert_says(&warnings, &["of PC1 comes from", "pet=dgo"]);
    assert_says(
        &desk.read("r.html"),
        &["Map of the rows and categories", "dark blue", "&lt;b&gt;gren"],
    );
    // One component has a map too.
    desk.run("mca t.csv -k 1 --supplementary size --report r.html");
    assert_says(&desk.read("r.html"), &["Map of the rows and categories", "size=M"]);
}

#[test]
fn labels_are_joined_by_their_key_to_a_table_without_numbers() {
    let desk = Desk::new();
    desk.write("t.csv", table(&format!("who,{HEADER}"), |i, cells| format!("p{i},{cells}")));
    desk.write("l.csv", table("who,town", |i, _| format!("p{0},town of p{0}", 39 - i)));
    desk.run("mca t.csv --labels l.csv --scores z.csv");
    assert_says(&desk.read("z.csv"), &["\np3,town of p3,"]);
}
