use crate::*;

#[test]
fn numbers_are_read_as_people_write_them() {
    for (cells, expected) in [
        (["12.5%", "-7 %"], [0.125, -0.07]),
        (["12,5%", "0"], [0.125, 0.0]),
        (["\u{2212}1.5", "+.5e1"], [-1.5, 5.0]),
        (["1,234.5", "2,000"], [1234.5, 2000.0]),
        (["1.234,5", "2.000"], [1234.5, 2000.0]),
        (["1\u{a0}234,5", "1,5E-3"], [1234.5, 0.0015]),
        (["1'234.5", "1.5D+02"], [1234.5, 150.0]),
        (["0,954", "1,234"], [0.954, 1.234]),
    ] {
        assert_eq!(read(format!("n;a\nx;{}\ny;{}\n", cells[0], cells[1])).1.values(), expected);
    }
}

#[test]
fn a_number_with_two_readings_gets_a_message() {
    for text in [
        "a;b\n1.200;3\n950;4\n",
        "a;b\n1,200;3,5\n950;4\n",
        "a\tb\n1.200\t3\n950\t4\n",
        "a;b\n1,200;3\n950;4\n",
        "a,b\n\"1,200\",3.5\n950,4\n",
        "a;b\n1.200;3,5\n950;4\n",
    ] {
        assert_refused(text, &["line 2", "1200", "1.2", "Decimal"]);
    }
    let (_, rows) =
        read_with("a;b\n1.200;3\n", &options(|o| o.decimal = ",".parse().ok())).unwrap();
    assert_eq!(rows.values(), [1200.0, 3.0]);
}

#[test]
fn a_bad_cell_never_turns_its_column_into_a_label() {
    for bad in ["1O.5", "#DIV/0!", "about 3", "1.2.3", "12,5", "--5"] {
        assert_refused(format!("a;b\n1.5;2.5\n3;{bad}\n"), &["line 3", "column \"b\"", bad]);
    }
    assert_refused("a,b\n1,n.d.\n2,n.d.\n3,n.d.\n4,0.5\n5,0.7\n6,n.d.\n", &["line 2", "n.d."]);
    assert_refused("a,b\n1,€4\n2,$3\n3,$5\n", &["line 2", "€4"]);
    assert_refused("a,b\n1,3 kg\n2,4 kg\n3,900\n", &["line 4", "900", "kg"]);
    assert_refused("a,b\n1,3*\n2,4**\n3,5*\n4,7\n", &["line 2", "3*"]);
    assert_refused("a,b\n1,#DIV/0!\n2,#DIV/0!\n3,#DIV/0!\n4,7\n", &["line 2", "Gaps = #DIV/0!"]);
    assert_refused("a,b\n1,2\n3,1e999\n", &["line 3", "infinite"]);
}

#[test]
fn missing_cells_follow_the_policy() {
    let text = "n,a,b\nw,1,2\nx,NA,\ny,5,#N/A\nz,7,8\n";
    assert_refused(text, &["line 3", "column \"a\"", "Missing = drop"]);
    assert_eq!(
        offers(text),
        ["Missing = drop", "Missing = mean", "Missing = zero", "Command = ppca"]
    );
    assert_eq!(offers("a,b\n1,\n,2\n3,\n")[..2], ["Missing = mean", "Missing = zero"]);
    let rows = read_with(text, &keeping_gaps()).unwrap().1;
    assert_eq!(Vec::from_iter((0..4).map(|row| rows.has_gap(row))), [false, true, true, false]);
}

#[test]
fn a_unit_that_a_column_shares_and_brackets_are_read_with_a_note() {
    for (cells, expected, note) in [
        (["$1,200.50 ", "-$3"], [1200.5, -3.0], "$ in a"),
        (["($12.50)", "$(3)"], [-12.5, -3.0], "2 cells in brackets"),
        (["12,5 €", "-3 €"], [12.5, -3.0], "€ in a"),
        (["3 kg", "0"], [3.0, 0.0], "kg in a"),
        (["3.5 lux", "12 lux"], [3.5, 12.0], "lux in a"),
        (["USD 3.5", "USD 12"], [3.5, 12.0], "USD in a"),
        (["$3.50", "$ -"], [3.5, 0.0], "dash as zero"),
        (["7", "(12)"], [7.0, -12.0], "line 3"),
    ] {
        let (table, rows) = read(format!("n;a\nx;{}\ny;{}\n", cells[0], cells[1]));
        assert_eq!(rows.values(), expected);
        assert!(remarks(&table).contains(note), "{}", remarks(&table));
    }
}

#[test]
fn gaps_have_many_spellings_and_a_user_can_add_more() {
    let given =
        options(|o| (o.missing, o.gaps) = (Missing::Keep, vec!["-999".into(), "lost".into()]));
    for gap in ["?", ".", "..", ":", "-", "ND", "lost", "-999", "-999.00"] {
        let (table, rows) =
            read_with(format!("n,a,b\nND,1,{gap}\ny,{gap},4\nz,5,6\n"), &given).unwrap();
        assert_eq!(
            (
                rows.values().iter().filter(|it| it.is_nan()).count(),
                rows.label(0, 0),
                rows.values()[3]
            ),
            (2, "ND", 4.0)
        );
        assert!(table.cell_reader().is_gap(gap) && table.cell_reader().number("1.5") == Some(1.5));
    }
}

#[test]
fn an_extreme_that_looks_like_a_code_is_a_doubt() {
    let column = |cells: &str| format!("a\n{}\n", cells.replace(' ', "\n"));
    for (cells, code) in [
        ("3 -999 5 4", "-999"),
        ("1 5 99 2 99", "99"),
        ("600 -200 2000 -200 900", "-200"),
        ("-3.5 -99.9 2 -99.9", "-99.9"),
        ("1 5 98 2 99 98 99", "98,99"),
        ("3 -999.25 5 -999.25", "-999.25"),
        ("3 -999 5 9999 -999", "-999,9999"),
    ] {
        assert_eq!(offers(column(cells))[..2], [&format!("Gaps = {code}"), "AsIs"], "{cells}");
        let literal = read_with(column(cells), &as_is()).unwrap();
        assert!(literal.1.is_finite() && remarks(&literal.0).contains("read as it is"));
    }
    let prices = ["120 349 999 80", "199 499 299 999 999"];
    let others =
        ["97 99 99 90", "-1 -1 0 1", "-1 1 -1 1", "-200 -200 -150 30", "0 0 50 51", "1 5 1e6 1e6"];
    let (years, ranks) = ("92 95 99 99", "30 9 9 41");
    for cells in others.into_iter().chain(prices).chain([years, ranks]) {
        assert_eq!(remarks(&read(column(cells)).0), "", "{cells}");
    }
}

#[test]
fn a_repeated_value_off_a_surveys_scale_is_a_doubt_and_one_odd_count_among_many_is_not() {
    for code in ["9", "-1"] {
        let text = format!("a,b,c\n1,5,1\n5,1,{code}\n2,4,5\n3,3,{code}\n");
        assert_eq!(offers(text)[0], format!("Gaps = {code}"));
    }
    let others = ",10,150,2,3,4,5,6,7,8,1";
    assert_eq!(
        read(format!("0{others}\n2{}\n99{others}\n", others.replace("150", "50"))).1.rows(),
        3
    );
}

#[test]
fn a_few_rows_of_random_digits_are_no_doubt_in_any_number_of_columns() {
    let mut random = hotelling_matrix::Random::new(1);
    for (rows, columns) in [(4, 300), (4, 60), (6, 1000), (5, 3000)] {
        let mut row =
            || Vec::from_iter((0..columns).map(|_| (random.uniform() * 19.0).floor() - 9.0));
        let cells = Vec::from_iter((0..rows).map(|_| row()));
        let line = |row: &Vec<f64>| Vec::from_iter(row.iter().map(f64::to_string)).join(",") + "\n";
        assert_eq!(read(cells.iter().map(line).collect::<String>()).1.values(), cells.concat());
    }
}

#[test]
fn a_code_that_is_an_ordinary_value_elsewhere_is_offered_for_its_column_alone() {
    let text = "mood,age\n1,99\n99,35\n5,101\n99,60\n2,40\n";
    assert_eq!(offers(text)[0], "Gaps = mood=99");
    let given = options(|o| (o.missing, o.gaps) = (Missing::Keep, vec!["mood=99".into()]));
    let (table, rows) = read_with(text, &given).unwrap();
    assert!(rows.row(0) == [1.0, 99.0] && rows.row(1)[0].is_nan());
    assert_eq!(remarks(&table), "read 2 cells with a code as gaps, in mood");
}

#[test]
fn numbers_that_all_have_a_mark_do_not_vanish() {
    let (table, rows) = read("a,b\n1,125 b\n2,117 ep\n");
    assert_eq!(rows.values(), [1.0, 125.0, 2.0, 117.0]);
    assert!(remarks(&table).contains("2 cells without their flags"));
    for cells in [["239M", "1.15B"], ["239M", "15K"], ["$1.15B", "$239.5M"]] {
        assert_refused(format!("a,b\n1,{}\n2,{}\n", cells[0], cells[1]), &["Ignore = b"]);
    }
    assert_eq!(offers("a,b\n1,1.5a\n2,2.5b\n"), ["Ignore = b", "AsIs"]);
    for cells in [["1998 Q1", "1998 Q2"], ["<25", "25-29"]] {
        assert_eq!(read(format!("a,b\n1,{}\n2,{}\n", cells[0], cells[1])).0.schema().labels, ["b"]);
    }
    assert_eq!(remarks(&read("a,street\n1,12 Elm St\n2,7 Oak Rd\n").0), "");
}
