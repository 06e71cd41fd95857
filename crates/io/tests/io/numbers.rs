use crate::*;

#[test]
fn numbers_are_read_as_people_write_them() {
    for (cells, expected) in [
        (["12.5%", "-7 %"], [0.125, -0.07]),
        (["12,5%", "0,1"], [0.125, 0.1]),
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
        assert_refused(text, &["line 2", "1200", "1.2", "--decimal"]);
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
    assert_refused("a,b\n1,$3\n2,$4\n", &["line 2", "$3"]);
    assert_refused("a,b\n1,3 kg\n2,4 kg\n", &["line 2", "3 kg"]);
    assert_refused("a,b\n1,2\n3,1e999\n", &["line 3", "infinite"]);
}

#[test]
fn missing_cells_follow_the_policy() {
    use hotelling_io::Missing;
    let text = "n,a,b\nw,1,2\nx,NA,\ny,5,#N/A\nz,7,8\n";
    assert_refused(text, &["line 3", "column \"a\"", "--missing"]);

    let (table, rows) = read_with(text, &options(|o| o.missing = Missing::Drop)).unwrap();
    assert_eq!(
        (rows.values(), rows.label(1, 0), rows.place(1)),
        (&[1.0, 2.0, 7.0, 8.0][..], "z", 5)
    );
    assert_eq!(table.tally().dropped_rows, 2);

    let (table, rows) =
        read_with(text, &options(|o| o.missing = Missing::Fill(vec![-1.0, -2.0]))).unwrap();
    assert_eq!(rows.values()[2..6], [-1.0, -2.0, 5.0, -2.0]);
    assert_eq!((table.tally().missing_cells, table.tally().incomplete_rows), (3, 2));
}
