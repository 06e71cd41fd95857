//! What stands above, under and among the rows of a table.

use crate::*;

const ROWS: &str = "x,1.5,2\ny,-3,4.25\nz,5,6\n";
const VALUES: [f64; 6] = [1.5, 2.0, -3.0, 4.25, 5.0, 6.0];

#[test]
fn what_is_around_a_table_is_skipped_with_a_note() {
    let above = ["% a, b, c\n% \"open\n", "!title,1,2\n!more,8,8\n", "@relation r\n", "=====\n"];
    let under_header = ["Name,\"How old, in years?\",Size\n", "---,---,---\n", "kind,u,v\nDay,,\n"];
    let below =
        ["\n,,\nSource: here,,\n", "!end\n", "# 3 rows, 2 columns\n", "(3 rows)\n", "-----\n"];
    let texts = (above.map(|text| format!("{text}n,a,b\n{ROWS}")).into_iter())
        .chain(under_header.map(|text| format!("n,a,b\n{text}{ROWS}")))
        .chain(below.map(|text| format!("n,a,b\n{ROWS}{text}")));
    for text in texts {
        let (table, rows) = read_with(&text, &keeping_gaps()).expect(&text);
        assert_eq!(rows.values(), VALUES, "{text}");
        assert_eq!(*table.schema().features, ["a", "b"], "{text}");
        assert!(remarks(&table).contains("skipped"), "{text}");
    }
}

#[test]
fn a_table_drawn_with_bars_is_read() {
    let (table, rows) =
        read("| n | a | b |\n|:--|--:|---|\n| x | 1.5 | 2 |\n| y | -3 | 4.25 |\n| z | 5 | 6 |\n");
    assert_eq!((rows.values(), table.schema().features.concat()), (&VALUES[..], "ab".into()));
}

#[test]
fn a_row_that_may_be_data_is_never_taken_for_a_margin() {
    for (text, count) in [
        (format!("n,a,b\n% fat,1,2\n{ROWS}@home,3,4\n"), 5),
        (format!("n,a,b\nw,,\n{ROWS}v,NA,NA\n"), 5),
        (format!("n,a,b\n{ROWS}w,,\nv,1,\n"), 5),
    ] {
        assert_eq!(read_with(&text, &keeping_gaps()).unwrap().1.rows(), count, "{text}");
    }
    assert_refused(format!("n,a,b\n{ROWS}w,1O,2O\n"), &["line 5", "1O"]);
    assert_refused(format!("n,a,b\nw,lost,lost\nv,1,lost\n{ROWS}"), &["line 2", "Gaps = lost"]);
    assert_eq!(read(format!("% cover,a,b\n{ROWS}")).0.schema().labels, ["% cover"]);
}

#[test]
fn a_second_header_row_tells_repeated_names_apart() {
    let (table, _) = read(format!("Price,Close,Close\nTicker,A,B\n{ROWS}"));
    assert_eq!(*table.schema().features, ["Close A", "Close B"]);
    let (table, _) = read("Q,Q,CALM\nDo you agree?,Your age,How calm are you?\n1,2,3\n4,6,5\n");
    assert_eq!(*table.schema().features, ["Q Do you agree?", "Q Your age", "CALM"]);
}

#[test]
fn empty_rows_among_the_data_are_counted() {
    assert_eq!(
        remarks(&read("a,b\n1,2\n\n,\n4,4\n\n").0),
        "skipped 2 empty rows within the table, from line 3"
    );
}

#[test]
fn an_empty_row_keeps_its_place_unless_rows_have_names_or_the_file_is_double_spaced() {
    let blanks = |text: &str| {
        let rows = read(text).1;
        Vec::from_iter((0..rows.rows()).map(|row| rows.blanks_before(row)))
    };
    assert_eq!(blanks("a,b\n,\n1,2\n3,1\n\n4,4\n0,5\n,\n"), [1, 1, 2, 2]);
    assert_eq!(blanks("a,b\n\n1,2\n\n3,1\n\n4,4\n\n0,5\n"), [0; 4]);
    assert_eq!(blanks(&format!("n,a,b\nw,0,0\n,,\n{ROWS}")), [0; 4]);
}

#[test]
fn a_last_row_with_a_word_for_every_number_is_no_footnote() {
    assert_refused(format!("n,a,b\n{ROWS}w,lost,gone\n"), &["line 5", "lost"]);
}

#[test]
fn a_second_table_stops_the_reading() {
    assert_eq!(
        offers(format!("n,a,b\n{ROWS}\nLater\nn,a,b\n{ROWS}"))[..2],
        ["SkipLines = 5-", "Skip = 6"]
    );
    let wider = "w,1,2,3\n".repeat(5);
    assert_eq!(offers(format!("n,a,b\n{ROWS}\nn,a,b,c\n{wider}")), ["SkipLines = 5-", "Skip = 5"]);
    assert_eq!(offers(format!("n,a,b\nFactor,1,1\nn,c,d\n{ROWS}")), ["Skip = 2"]);
}

#[test]
fn skipped_lines_are_neither_read_nor_counted() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "n,a,b\n\"odd\nx,1.5,2\ny,-3,4.25\n9\n9\nz,5,6\nw,7,7\n\0".replace('\n', end);
        let (table, rows) =
            read_with(text, &options(|o| o.skip_lines = "8-,2,5-6".parse().unwrap())).unwrap();
        assert_eq!(
            (rows.values(), rows.place(2), remarks(&table)),
            (&VALUES[..], 7, String::new())
        );
    }
}

#[test]
fn two_stray_quotes_do_not_swallow_the_rows_between_them() {
    let text = "the 1 7\n\"We 3 4\nof 5 2\nhere\" 7 1\nto 9 3\n";
    assert_eq!(offers(text), ["Quote = none"]);
    let (_, rows) = read_with(text, &options(|o| o.quote = "none".parse().unwrap())).unwrap();
    assert_eq!((rows.rows(), rows.label(1, 0)), (5, "\"We"));
    assert_eq!(read("a,b,note\n1,2,\"one,\ntwo, three, four\"\n3,4,x\n").1.rows(), 2);
}

#[test]
fn tabs_beat_the_semicolons_inside_their_cells() {
    let (table, _) = read("gene\tstart\tn\nA\t1000;2000;3000;4000\t5\nB\t1000;2000;3000;4000\t7\n");
    assert_eq!(*table.schema().features, ["n"]);
}

#[test]
fn years_under_a_title_name_the_columns_and_years_further_down_start_a_second_table() {
    let text = "Source,WDI,,\nland,2001,2002,2003\nx,1,2,3\ny,4,5,7\n";
    assert_eq!(*read(text).0.schema().features, ["2001", "2002", "2003"]);
    assert_refused(format!("{text}\nland,2001,2002,2003\nx,8,9,9\n"), &["second table", "line 6"]);
}

#[test]
fn a_row_that_is_commented_out_is_skipped_unless_its_mark_may_be_a_label() {
    assert_eq!(read("a,b\n1,2\n#9,9\n3,4\n5,7\n").1.values(), [1.0, 2.0, 3.0, 4.0, 5.0, 7.0]);
    assert_eq!(offers(format!("n,a,b\n{ROWS}# w,8,9\n")), ["SkipLines = 5", "AsIs"]);
    assert_eq!(offers("id,a,b\n1,5,2\n#2,9,9\n3,3,4\n4,5,7\n"), ["SkipLines = 3", "AsIs"]);
    assert_eq!(read(format!("n,a,b\n{ROWS}#4,8,9\n")).1.rows(), 4);
}

#[test]
fn rows_that_lack_only_their_last_labels_are_read_once_those_are_ignored() {
    let text = "a,b,note\n1,2,fine\n3,4,odd\n5,7\n8,9,fine\n";
    assert!(offers(text).contains(&"Ignore = note".to_owned()));
    assert_eq!(read_with(text, &options(|o| o.ignore = vec!["note".into()])).unwrap().1.rows(), 4);
}
