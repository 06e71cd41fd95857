use hotelling_io::Precision;

use crate::*;

fn npy(element: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{element}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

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
