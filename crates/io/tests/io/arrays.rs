use hotelling_io::Precision;

use crate::*;

#[test]
fn every_element_type_gives_its_values() {
    for (element, data, expected) in [
        ("<f8", (-1.5_f64).to_le_bytes().to_vec(), -1.5),
        (">f4", 2.5_f32.to_be_bytes().to_vec(), 2.5),
        ("<f2", vec![0x00, 0xc1], -2.5),
        ("<f2", vec![0x01, 0x00], 5.960464477539063e-8),
        (">i2", vec![0xff, 0xfe], -2.0),
        ("<i8", (-7_i64).to_le_bytes().to_vec(), -7.0),
        ("<u4", vec![0xff; 4], 4_294_967_295.0),
        ("|u1", vec![200], 200.0),
        ("|b1", vec![1], 1.0),
    ] {
        let (table, rows) = read(npy(element, "False", "(1,)", &data));
        assert_eq!(rows.values(), [expected]);
        assert_eq!(
            table.schema().precision == Precision::Single,
            matches!(&element[1..], "f4" | "f2")
        );
    }
}

#[test]
fn either_order_gives_rows_and_columns_can_be_chosen() {
    let chosen = options(|o| o.columns = vec!["X3,X1".into()]);
    for file in [
        npy("|u1", "False", "(2, 3)", &[1, 2, 3, 4, 5, 6]),
        npy("|u1", "True", "(2, 3)", &[1, 4, 2, 5, 3, 6]),
    ] {
        assert_eq!(read(gzip(&file)).1.values(), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
        assert_eq!(read_with(&file, &chosen).unwrap().1.values(), [3.0, 1.0, 6.0, 4.0]);
    }
}

#[test]
fn a_header_that_promises_too_much_is_refused() {
    for order in ["False", "True"] {
        for shape in ["(3, 2)", "(1000000000000, 1000)", "(18446744073709551615, 9)"] {
            let file = npy("<f8", order, shape, &[0; 40]);
            assert_refused(gzip(&file), &["cut short"]);
            assert_refused(file, &["cut short"]);
        }
    }
}

#[test]
fn arrays_that_are_not_tables_are_refused() {
    assert_refused(npy("<c16", "False", "(1, 1)", &[0; 16]), &["<c16"]);
    assert_refused(npy("|u1", "False", "(1, 1, 1)", &[0]), &["3 dimensions"]);
    assert_refused(npy("|u1", "False", "(0, 4)", &[]), &["empty"]);
    assert_refused(npy("<f2", "False", "(1, 2)", &[0, 0, 0, 0x7c]), &["row 1", "X2", "infinite"]);
}

#[test]
fn no_flipped_bit_of_a_packed_array_changes_its_values() {
    let data: Vec<u8> = (0..200_u32).map(|at| (at * at % 251) as u8).collect();
    let expected: Vec<_> = data.iter().map(|&byte| f64::from(byte)).collect();
    let [by_rows, by_columns] = [("False", "(100, 2)"), ("True", "(1, 200)")]
        .map(|(order, shape)| npy("|u1", order, shape, &data));
    for packed in [gzip(&by_rows), gzip(&by_columns), zipped([("x.npy", &by_rows)])] {
        let mut refused = 0;
        for at in 0..packed.len() {
            let mut damaged = packed.clone();
            damaged[at] ^= 4;
            match read_with(damaged, &ReadOptions::default()) {
                Ok((_, rows)) => assert_eq!(rows.values(), expected, "byte {at}"),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 200);
    }
}

fn safetensors(header: &str, data: &[u8]) -> Vec<u8> {
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), data].concat()
}

#[test]
fn one_of_several_arrays_is_chosen_by_name() {
    let npz = zipped([
        ("a.npy", npy("|u1", "False", "(2,)", &[1, 2])),
        ("b.npy", npy("<f2", "False", "(1, 1)", &[0, 0xc1])),
    ]);
    let tensors = safetensors(
        r#"{"a":{"dtype":"U8","shape":[2],"data_offsets":[0,2]},"b":{"dtype":"BF16","shape":[1,1],"data_offsets":[2,4]}}"#,
        &[1, 2, 0x20, 0xc0],
    );
    for file in [npz, tensors] {
        let named = |name: &str| options(|o| o.array = Some(name.into()));
        assert_eq!(read_with(&file, &named("a")).unwrap().1.values(), [1.0, 2.0]);
        assert_eq!(read_with(gzip(&file), &named("b")).unwrap().1.values(), [-2.5]);
        assert_refused(&file, &["a, b", "Array"]);
        assert_refused_with(&file, &named("c"), &["no array \"c\""]);
    }
    let cut =
        safetensors(r#"{"a":{"dtype":"F32","shape":[9000,9],"data_offsets":[0,324000]}}"#, &[0; 8]);
    assert_refused(cut, &["cut short"]);
}

#[test]
fn a_format_that_is_not_read_is_named_with_a_way_out() {
    for (start, phrases) in [
        (&b"\x89HDF\r\n\x1a\n\0\0"[..], ["HDF5", "h5py"]),
        (b"$FL2@(#) SPSS DATA FILE", ["SPSS", "read_spss"]),
        (b"MATLAB 5.0 MAT-file", ["MATLAB", "docs/python.md"]),
        (b"{\"a\": 1}\n{\"a\": 2}\n", ["JSON lines", "lines=True"]),
        (&zipped([("table.csv", "a,b\n1,2\n")]), ["table.csv", "unzip"]),
        (&gzip(b"X\n\0\0\0\x03"), ["R data", "write.csv"]),
        (b"\x93NUMPY\x01\0\x40\0{'descr':[('a','<f8')],'fortran_order':False,'shape':(1,),}     \n", ["records", "to_csv"]),
    ] {
        assert_refused(start, &phrases);
    }
}

/// The first 2 MiB come as one batch, and then a batch has 1,024 rows.
fn long(change: impl FnOnce(&mut [f64])) -> Vec<u8> {
    let mut values = Vec::from_iter((0..3075 * 128).map(|at| f64::from(at % 7)));
    change(&mut values);
    npy(
        "<f8",
        "False",
        "(3075, 128)",
        &Vec::from_iter(values.iter().flat_map(|it| it.to_le_bytes())),
    )
}

#[test]
fn the_last_cell_of_a_long_array_is_checked_like_the_first() {
    for (value, phrase) in
        [(f64::NAN, "missing"), (f64::NEG_INFINITY, "infinite"), (-999.0, "-999 lies far")]
    {
        assert_refused(long(|values| values[values.len() - 1] = value), &[phrase, "X128"]);
    }
}

#[test]
fn each_batch_of_a_long_array_comes_in_order_with_its_own_digest_and_knows_its_gaps() {
    // The squares of the first overflow, and the second is made a gap only after it has been read.
    let file = long(|values| (values[5], values[2500 * 128]) = (1e200, -5.0));
    let coded = ReadOptions { gaps: vec!["-5".into()], as_is: true, ..keeping_gaps() };
    let mut table = Table::open(Source::bytes("table", file), &coded).unwrap();
    assert_eq!(table.promised_rows(), Some(3075));
    let (first_place, mut seen) = (|batch: &Batch<f64>| Some(batch.place(0)), Vec::new());
    let visit = |batch: &Batch<f64>, digest, _| {
        seen.push((batch.place(0), digest, batch.is_finite()));
        Ok::<(), Error>(())
    };
    table.for_each_digested(Some(&first_place), visit).unwrap();
    assert_eq!(seen, [(1, Some(1), true), (2049, Some(2049), false), (3073, Some(3073), true)]);
}
