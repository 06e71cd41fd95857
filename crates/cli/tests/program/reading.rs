//! The flags for reading, and how messages word them.

use hotelling_testkit::assert_close;

use crate::*;

#[test]
fn a_remedy_is_worded_so_that_it_can_be_pasted() {
    let desk = Desk::new();
    desk.write("x.csv", "a,Body Mass\n1,2\n3,#DIV/0!\n-999,7\n4,1\n2,2\n");
    desk.assert_refuses(
        "pca x.csv",
        1,
        &["--na '#DIV/0!'", "--ignore 'Body Mass'", "--skip-lines 3"],
    );
    let command = "\n  hotelling pca x.csv --skip-lines 3 --na=-999 --missing drop\n";
    desk.assert_refuses("pca x.csv --missing refuse --skip-lines 3", 1, &["--as-is", command]);
    assert_eq!(desk.json("pca x.csv --na -999,#DIV/0! --missing drop")["rows"], 3);
}

#[test]
fn samples_in_columns_get_their_labels_from_a_sheet_that_is_never_overwritten() {
    let desk = Desk::new();
    desk.write("x.csv", "gene,s1,s2,s3\nA,1,2,6\nB,4,4,4\n");
    desk.write("sheet.csv", "sample,diet\ns3,b\ns1,a\ns2,a\n");
    let table = "pca x.csv --transpose --labels sheet.csv --group diet";
    assert_close(&variances(&desk.json(&format!("{table} -k 1"))), &[7.0], 1e-14);
    assert_says(&desk.run(&format!("{table} -k 1 --scores -")).0, &["s1,a,-2", "s3,b,3"]);
    desk.assert_refuses(&format!("{table} --scores sheet.csv"), 2, &["is an input"]);
}

/// Three correlations of r have the eigenvalue 1 + 2r.
#[test]
fn an_indefinite_matrix_has_its_negative_eigenvalue_named() {
    let desk = Desk::new();
    desk.write("r.csv", "1,-0.6,-0.6\n-0.6,1,-0.6\n-0.6,-0.6,1\n");
    desk.assert_refuses("pca r.csv --covariance", 1, &["-0.2.", "pairwise", "hotelling eigen"]);
}

/// Twelve rows of three columns, each after what `label` gives it.
fn twelve_rows(label: impl Fn(u32) -> String) -> Vec<String> {
    (0..12)
        .map(|i| format!("{}{},{},{}\n", label(i), 10 + i * i % 7, 20 + i * 5 % 11, 30 + i % 4))
        .collect()
}

#[test]
fn a_stop_writes_nothing_and_notes_reach_the_json_and_the_page() {
    let (desk, mut rows) = (Desk::new(), twelve_rows(|i| format!("{},", 1990 + i)));
    rows[3] = "1993,-999,21,31\n".into();
    desk.write("x.csv", format!("Harvests\nYear,a,b,c\n{}", rows.concat()));
    for command in ["pca x.csv --scores z.csv", "moments x.csv -o z.json"] {
        desk.assert_refuses(command, 1, &["--na=-999", "--as-is"]);
    }
    assert_eq!(desk.files(), 1);
    let notes =
        desk.json("pca x.csv --na=-999 --missing zero --report r.html")["notes"].to_string();
    let said =
        ["starts on line 2", "Year", "1 cell with a code", "Filled 1 missing cell in 1 row with 0"];
    assert_says(&notes, &said);
    assert_says(&desk.read("r.html"), &said);
}

#[test]
fn a_model_remembers_its_gap_codes_and_units_also_through_moments() {
    let (desk, mut rows) = (Desk::new(), twelve_rows(|i| format!("{} kg,", 1 + i % 5)));
    rows[3] = "2 kg,7777,21,31\n".into();
    let text = format!("w,a,b,c\n{}", rows.concat());
    desk.write("x.csv", &text);
    desk.write("grams.csv", text.replace("kg", "g"));
    desk.run("moments x.csv --na 7777 --missing drop -o part.json");
    for fit in ["x.csv --na 7777 --missing drop", "part.json"] {
        desk.run(&format!("pca {fit} --model m.json"));
        desk.run("transform m.json x.csv --missing drop -o z.npy");
        assert_eq!(desk.load("z.npy").rows(), 11);
        desk.assert_refuses("transform m.json grams.csv", 1, &["\"w\" has g", "had kg"]);
    }
    desk.run("moments grams.csv --na 7777 --missing drop -o other.json");
    desk.assert_refuses("pca part.json other.json", 1, &["\"w\" has another unit"]);
}

#[test]
fn an_empty_row_keeps_its_place_in_every_output() {
    let (desk, mut rows) = (Desk::new(), twelve_rows(|_| String::new()));
    desk.write("clean.csv", format!("a,b,c\n{}", rows.concat()));
    rows.insert(3, ",,\n".into());
    desk.write("x.csv", format!("a,b,c\n{}", rows.concat()));
    for command in [
        "pca {} -k 2 --model m.json --scores -",
        "pca {} -k 2 --diagnostics -",
        "transform m.json {}",
        "reconstruct m.json {}",
        "ppca {} -k 1 --filled -",
        "robust {} --low-rank -",
    ] {
        let [clean, holed] =
            ["clean.csv", "x.csv"].map(|file| desk.run(&command.replace("{}", file)).0);
        let mut lines = Vec::from_iter(holed.lines());
        assert_eq!(lines.remove(4).trim_matches([',', '"']), "", "{command}");
        assert_eq!(lines, Vec::from_iter(clean.lines()), "{command}");
    }
}

#[test]
fn a_difference_across_a_gap_is_itself_missing() {
    let desk = Desk::new();
    desk.write("x.csv", "a\n1\n2\nNA\n100\n103\n108\n");
    // The differences are 1, two gaps, 3 and 5.
    for (rule, rows, variance) in [("drop", 3, 4.0), ("mean", 5, 2.0), ("zero", 5, 4.7)] {
        let fit =
            desk.json(&format!("pca x.csv --prepare difference --missing {rule} --model m.json"));
        assert_eq!(fit["rows"], rows);
        assert_close(&variances(&fit), &[variance], 1e-14);
    }
    desk.run("pca x.csv --prepare difference --missing drop --model m.json");
    desk.run("transform m.json x.csv --missing mean -o z.npy");
    assert_close(desk.load("z.npy").as_slice(), &[-2.0, 0.0, 0.0, 0.0, 2.0], 1e-14);
}

#[test]
fn differences_stop_where_the_dates_repeat_or_fall() {
    type Label = fn(u32) -> String;
    let cases: [(&str, Label, Option<&str>); 7] = [
        ("day", |i| format!("2024-01-{:02},", 1 + i % 6), Some("repeat on line 8")),
        ("day", |i| format!("{}/1/2024,", 12 - i), Some("mostly fall")),
        ("Year", |i| format!("{},", 2020 - i), Some("mostly fall")),
        ("year", |i| format!("{},", 2020 + i % 4), Some("repeat on line 6")),
        ("Quarter", |i| format!("{}Q{},", 2020 + i / 4, 1 + i % 4), None),
        ("year", |i| format!("{},", 2020 + i / 4), None),
        ("day,hour", |i| format!("2024-01-{:02},{:02}:00,", 1 + i / 4, i % 4), None),
    ];
    let desk = Desk::new();
    for (heading, label, fault) in cases {
        desk.write("x.csv", format!("{heading},a,b,c\n{}", twelve_rows(label).concat()));
        let line = "pca x.csv --prepare difference";
        fault.into_iter().for_each(|fault| desk.assert_refuses(line, 1, &[fault, "--as-is"]));
        assert_eq!(desk.json(&format!("{line} {}", fault.map_or("", |_| "--as-is")))["rows"], 11);
    }
}
