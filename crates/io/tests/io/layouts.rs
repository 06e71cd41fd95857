use crate::*;

const CLEAN: &str = "name,a,b\nx,1.5,2\ny,-3,4.25\nz,5,6\n";
const VALUES: [f64; 6] = [1.5, 2.0, -3.0, 4.25, 5.0, 6.0];

#[track_caller]
fn assert_reads_as_clean(bytes: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    let (table, rows) = read_with(bytes, &ReadOptions::default()).expect(&shown);
    assert_eq!(*table.schema().features, ["a", "b"], "{shown}");
    assert_eq!(rows.values(), VALUES, "{shown}");
    assert_eq!(rows.label(1, 0), "y", "{shown}");
}

#[test]
fn delimiters_line_ends_and_decorations_combine_freely() {
    let titles = [
        "",
        "My report\n\n",
        "My report,,\n,,\n",
        "# Source: here\n# Day: 3\n",
        "Details,Values,\n",
    ];
    for delimiter in [",", ";", "\t", "|", ", ", " ; "] {
        for end in ["\n", "\r\n", "\r", ",\n", "\n\n", "\n,,\n", "\n  \n"] {
            for (title, mark) in titles.iter().zip([".", ",", ".", ",", "."]) {
                let mark = if delimiter.contains(',') { "." } else { mark };
                let text = format!("{title}{}", CLEAN.replace('\n', end));
                assert_reads_as_clean(text.replace(',', delimiter).replace('.', mark));
            }
        }
    }
}

#[test]
fn files_from_other_programs_read_as_the_clean_one() {
    for text in [
        "name a   b\n  x 1.5 2\n y\t-3  4.25  \nz 5 6",
        "name a b\nx 1,5 2\ny -3 4,25\nz 5 6\n",
        "\"a\" \"b\"\n\"x\" 1.5 2\n\"y\" -3 4.25\n\"z\" 5 6\n",
        "\"\",\"a\",\"b\"\n\"x\",1.5,2\n\"y\",-3,4.25\n\"z\",5,6\n",
        "name, \"a\", \"b\"\nx, \"1,5\", \"2\"\ny, \"-3\", \"4,25\"\nz, 5, 6\n",
        "# name a b\nx 1.5 2\ny -3 4.25\nz 5 6\n",
        "# name,a,b\nx,1.5,2\ny,-3,4.25\nz,5,6\n",
        "sep=:\nname:a:b\nx:1.5:2\ny:-3:4.25\nz:5:6\n",
        "Rows,3\n\nname,a,b\nx,1.5,2\ny,-3,4.25\nz,5,6\n",
        "name,a,b\n,kg,m/s\nx,1.5,2\ny,-3,4.25\nz,5,6\n",
        ",name,a,b\n,x,1.5,2\n,y,-3,4.25\n,z,5,6\n",
        "name,a,b,notes\nx,1.5,2,\ny,-3,4.25,\nz,5,6,\n",
        "name,a,b\nx,1.5,2,\ny,-3,4.25,\nz,5,6,\n",
        "name,a,b\nx,1.5,2\ny,-3,4.25\nz,5,6\nTotal,3.5,12.25\n",
        "name,a,b\nx,1.5,2\ny,-3,4.25\nNorth total,-1.5,6.25\nz,5,6\nSouth total,5,6\nTotal,3.5,12.25\n",
        "\"name,a,\"\"b\"\"\"\r\n\"x,1.5,2\"\r\n\"\"\"y\"\",-3,4.25\"\r\n\"z,5,6\"",
        "name,a,b\n#1,1.5,2\ny,-3,4.25\nz,5,6\n",
    ] {
        assert_reads_as_clean(text);
    }
}

#[test]
fn byte_order_marks_and_gzip_are_seen_through() {
    let marked = format!("\u{feff}{CLEAN}");
    assert_reads_as_clean(&marked);
    assert_reads_as_clean(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_reads_as_clean(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    assert_reads_as_clean(gzip(marked.as_bytes()));
    let packed = gzip(CLEAN.as_bytes());
    assert_refused(&packed[..packed.len() - 9], &["table: "]);
}

#[test]
fn another_encoding_needs_its_name() {
    let latin = b"Ao\xfbt,b\n1,2\n";
    assert_refused(latin, &["line 1", "windows-1250", "use Encoding"]);
    let (table, _) = read_with(latin, &options(|o| o.encoding = "Latin-1".parse().ok())).unwrap();
    assert_eq!(*table.schema().features, ["Août", "b"]);
}

#[test]
fn a_first_row_of_data_is_never_taken_for_a_header() {
    for (text, count) in [
        ("1,2,3\n4,5,6\n", 2),
        ("x,1,2\ny,3,4\n", 2),
        ("7\n8\n9\n", 3),
        ("Site 1,5\nSite 2,6\n", 2),
    ] {
        let (table, rows) = read(text);
        assert_eq!((table.schema().named, rows.rows()), (false, count), "{text}");
    }
    assert_refused("1O.5,2,3\n4,5,6\n7,8,9\n", &["line 1", "1O.5"]);
    assert_refused(",2,3\n4,5,6\n7,8,9\n", &["line 1", "missing"]);
    assert_refused("x,NA,NA\ny,5,6\nz,8,9\n", &["line 1", "missing"]);
    assert_refused("oops,2,7\n4,5,6\n7,8,9\n", &["line 1", "Header"]);
}

#[test]
fn years_and_pandas_numbers_are_column_names() {
    assert_eq!(*read("land,2019,2020\nx,1,2\ny,3,4\n").0.schema().features, ["2019", "2020"]);
    let (table, rows) = read(",0,1\n0,1.5,2\n1,3,4\n");
    assert_eq!(*table.schema().features, ["0", "1"]);
    assert_eq!(rows.values(), [1.5, 2.0, 3.0, 4.0]);
}

#[test]
fn wavelengths_above_spectra_need_a_word_from_the_user() {
    let text = format!("400,402,404\n{}", "0.1,0.7,0.3\n".repeat(6));
    assert_refused(&text, &["Header = yes"]);
    assert_eq!(read_with(&text, &options(|o| o.header = Some(true))).unwrap().1.rows(), 6);
    assert_eq!(read_with(&text, &options(|o| o.header = Some(false))).unwrap().1.rows(), 7);
}

#[test]
fn numbered_columns_are_never_taken_for_a_row() {
    for text in [
        "0,1\n0.5,0.7\n0.2,0.9\n",
        "0,1,2,3\n5,7,1,9\n2,9,4,3\n",
        "sample,400,410,425\nx,0.5,0.7,0.1\ny,0.2,0.9,0.4\nz,0.3,0.1,0.8\n",
    ] {
        assert_refused(text, &["line 1", "Header = yes"]);
    }
    for text in ["0,1,2,3\n4,5,6,7\n8,9,10,11\n", "0.0,1.0\n0.1,0.995\n0.2,0.98\n"] {
        assert_eq!(read(text).1.rows(), 3, "{text}");
    }
}

#[test]
fn a_printed_list_does_not_lose_its_outer_columns() {
    assert_refused("[[1. 2. 3.]\n [3. 4. 1.]\n [5. 7. 9.]]", &["line 1", "[[1."]);
    assert_refused("[1.5, 2, 3]\n[3, 4, 1]\n[5, 7, 9]\n", &["line 1", "[1.5"]);
    assert_eq!(read("bin;a\n[0,5);1\n[5,9];2\n").0.schema().labels, ["bin"]);
}

#[test]
fn other_compressed_files_are_not_blamed_on_the_encoding() {
    for start in [&b"\x28\xb5\x2f\xfd\x04"[..], b"\xfd7zXZ\0", b"BZh91AY&SY\x99"] {
        assert_refused(start, &["unpack"]);
    }
}

#[test]
fn one_column_of_decimal_commas_is_not_split_in_two() {
    let text = "value\n1,5\n7,25\n3,5\n";
    assert_refused(text, &["Decimal = comma"]);
    let (_, rows) = read_with(text, &options(|o| o.decimal = "comma".parse().ok())).unwrap();
    assert_eq!(rows.values(), [1.5, 7.25, 3.5]);
}

#[test]
fn broken_structure_is_located() {
    assert_refused("", &["empty"]);
    assert_refused("a,b\n", &["no rows"]);
    assert_refused("a,b\nx,y\n", &["no column of numbers"]);
    assert_refused("1,2\n3,4,5\n6,7,8\n", &["line 1 has 2 cells"]);
    assert_refused("a,b\n1,2\n\n3\n4,5\n", &["line 4 has 1 cell"]);
    assert_refused("a,b\n1,2\n3,4,5\n6,7\n", &["line 3 has 3 cells"]);
    assert_refused("n,a\nx,1\n\"y,2\nz,3\n", &["line 3", "quote"]);
    assert_refused("n,a\n\"x\ny\",1\nw,2\nz,!\nv,3\n", &["line 5", "\"!\""]);
}

#[test]
fn skipped_lines_still_count_in_messages() {
    assert_refused_with(
        "\"odd\r\n9,9\r\na,b\r\n1,2\r\n3,x\r\n",
        &options(|o| o.skip = 2),
        &["line 5", "\"b\""],
    );
}

#[test]
fn distances_can_be_column_names() {
    assert_eq!(*read("100m,400m\n10.9,48.4\n10.4,49.2\n").0.schema().features, ["100m", "400m"]);
}

#[test]
fn the_falling_first_row_of_a_correlation_matrix_is_data() {
    let row = |i: i32| {
        (0..30).map(|j| format!("{} ", 0.9_f64.powi((i - j).abs()))).collect::<String>() + "\n"
    };
    assert_eq!(read((0..30).map(row).collect::<String>()).1.rows(), 30);
}
