//! A table is read rightly, or the reading stops with all that is in doubt.

use crate::*;

/// Twenty rows of four counts near 100, each after a label.
fn counts(label: impl Fn(usize) -> String) -> String {
    let count = |row: usize, column: usize| 80 + (row + 2) * (row + 5 * column + 3) % 41;
    let row = |i| {
        format!("{},{},{},{},{}\n", label(i), count(i, 0), count(i, 1), count(i, 2), count(i, 3))
    };
    (0..20).map(row).collect()
}

fn shops() -> String {
    counts(|row| format!("shop {}", char::from(b'A' + row as u8)))
}

/// The remedies that the stop on a file ends with, and the shape that they give.
#[track_caller]
fn followed(text: &str, options: ReadOptions) -> (Vec<String>, (usize, usize)) {
    let remedies = read_with(text, &options).expect_err("a doubt").settlement().unwrap();
    let (_, rows) = read_with(text, &settled(options, &remedies)).unwrap();
    (remedies.iter().map(Remedy::to_string).collect(), rows.view().shape())
}

#[test]
fn one_stop_has_all_the_doubts_and_what_settles_them() {
    let dated = counts(|row| format!("2024-01-{:02}", row + 1));
    let text = format!(
        "day,a,b,c,d\nTransform:,5,5,2,1\n{dated}2024-02-01,-999,90,91,92\n2024-02-02,95,1O1,9,9\n"
    );
    let (remedies, shape) = followed(&text, ReadOptions::default());
    assert_eq!(remedies, ["SkipLines = 24", "SkipLines = 2", "Gaps = -999", "Missing = drop"]);
    assert_eq!(shape, (21, 4));
}

#[test]
fn a_header_of_numbers_is_a_doubt_and_a_first_row_like_the_others_is_not() {
    for header in [
        "Species,2101,2205,2103,2310",
        "name,1,2,3,4",
        "kind of shop,5,10,20,50",
        "site,90,95,99,110",
        "Plot,104,97,101,110",
        "shop size,0.5,1.5,3,10",
        "shop dose,1,10,100,1000",
    ] {
        let text = format!("{header}\n{}", shops());
        assert_eq!(followed(&text, ReadOptions::default()), (vec!["Header = yes".into()], (20, 4)));
        assert_eq!(read_with(&text, &as_is()).unwrap().1.rows(), 21);
    }
    assert_eq!(read(format!("shop,90,130,99,75\n{}", shops())).1.rows(), 21);
    assert_eq!(read(counts(|row| format!("Site {row}"))).1.rows(), 20);
}

#[test]
fn samples_in_columns_are_a_doubt() {
    let genes = counts(|row| format!("G{row}x"));
    for text in [
        format!("Gene symbol,m1,m2,m3,m4\n{genes}"),
        format!("m/z,m1,m2,m3,m4\n{}", counts(|row| format!("{}.25", 10 + 3 * row))),
        format!("Sample,311,352,314,320\nClass,lean,lean,fed,fed\n{}", shops()),
    ] {
        assert_eq!(followed(&text, ReadOptions::default()), (vec!["Transpose".into()], (4, 20)));
    }
    let described = genes.lines().map(|line| line.replacen(',', ",0.0", 1) + "000\n");
    assert_eq!(read(format!("gene,gc,a,b,length\n{}", String::from_iter(described))).1.rows(), 20);
}

#[test]
fn what_describes_the_features_of_a_transposed_file_is_no_sample() {
    let turned = || options(|o| o.transpose = true);
    let text = format!("Geneid,Start,Length,m1,m2\n{}", counts(|row| format!("G{row}x")));
    assert_eq!(followed(&text, turned()), (vec!["Ignore = Start,Length".into()], (2, 20)));
    let text = format!("t,m1,m2,m3,m4\n{}", counts(|row| format!("{row}.5")));
    assert_eq!(followed(&text, turned()), (vec!["Id = t".into()], (4, 20)));
}

#[test]
fn percentages_beside_plain_numbers_are_a_doubt() {
    let text = "a,b\n1,50%\n2,40%\n4,50\n3,0\n";
    assert_eq!(offers(text), ["SkipLines = 4", "Ignore = b", "AsIs"]);
    assert_eq!(read_with(text, &as_is()).unwrap().1.values()[3..6], [0.4, 4.0, 50.0]);
}

#[test]
fn the_positions_in_a_sparse_arff_file_are_not_fitted() {
    assert_refused(
        "@relation r\n@data\n{0 1.5, 1 2, 3 4}\n{0 2.5, 2 1, 3 7}\n",
        &["line 3", "ARFF"],
    );
}
