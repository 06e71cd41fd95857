use std::io::Read;

use hotelling_io::{Decimal, Delimiter, Dialect, OutputFile, TableWriter};
use proptest::prelude::*;

use crate::*;

fn written(name: &str, dialect: Dialect, labels: &[&str], values: &[f64]) -> Vec<u8> {
    let (file, buffer) = OutputFile::in_memory(name);
    let mut writer =
        TableWriter::new(file, dialect, &["name".into()], &["PC1".into()], &[]).unwrap();
    writer.write(values, |row| std::iter::once(labels[row])).unwrap();
    writer.finish().unwrap();
    buffer.take()
}

#[test]
fn csv_keeps_the_dialect_and_defuses_only_formulas() {
    let german = Dialect {
        delimiter: Delimiter::Byte(b';'),
        decimal: Decimal::Comma,
        byte_order_mark: true,
    };
    let text = written(
        "z.csv",
        german,
        &["001", "=1+1", "a;b", "-5", "@x"],
        &[1.5, -2.0, 0.25, 1e-30, f64::NAN],
    );
    assert_eq!(
        String::from_utf8(text).unwrap(),
        "\u{feff}name;PC1\n001;1,5\n'=1+1;-2,0\n\"a;b\";0,25\n-5;1e-30\n'@x;\n"
    );
}

#[test]
fn every_bit_survives_writing_and_reading() {
    let values = [0.1 + 0.2, f64::MAX, -5e-324, 1.0 / 3.0];
    for name in ["z.csv", "z.NPY"] {
        assert_eq!(read(written(name, Dialect::default(), &["x"; 4], &values)).1.values(), values);
    }
}

#[test]
fn the_delimiter_is_the_inputs_unless_the_name_says_otherwise() {
    for (name, input, decimal, header) in [
        ("z.TSV", b',', Decimal::Point, "name\tPC1"),
        ("z.csv", b'\t', Decimal::Point, "name,PC1"),
        ("z.csv", b'|', Decimal::Comma, "name;PC1"),
        ("z.txt", b'|', Decimal::Point, "name|PC1"),
    ] {
        let dialect = Dialect { delimiter: Delimiter::Byte(input), decimal, ..Dialect::default() };
        assert!(written(name, dialect, &["x"], &[1.0]).starts_with(header.as_bytes()), "{name}");
    }
}

#[test]
fn published_rows_can_be_read_although_the_table_is_never_finished() {
    for name in ["z.csv", "z.csv.gz", "z.npy", "z.npy.gz"] {
        let disk = tempfile::NamedTempFile::new().unwrap();
        let file = OutputFile::new(name.into(), disk.reopen().unwrap());
        let mut writer =
            TableWriter::new(file, Dialect::default(), &[], &["Q".into()], &[]).unwrap();
        for (value, all) in [(1.5, &[1.5][..]), (2.5, &[1.5, 2.5])] {
            writer.write(&[value], |_| std::iter::empty()).unwrap();
            writer.publish().unwrap();
            assert_eq!(read(std::fs::read(&disk).unwrap()).1.values(), all, "{name}");
        }
    }
}

fn in_memory(name: &str, dialect: Dialect, names: &[String], values: &[f64]) -> Vec<u8> {
    let (file, buffer) = OutputFile::in_memory(name);
    let mut writer = TableWriter::new(file, dialect, &[], names, &[]).unwrap();
    writer.write(values, |_| std::iter::empty()).unwrap();
    writer.finish().unwrap();
    buffer.take()
}

#[test]
fn a_gzipped_output_unpacks_to_the_plain_one() {
    for name in ["z.csv", "z.npy"] {
        let write = |name: &str| in_memory(name, Dialect::default(), &["a".into()], &[1.5, 2.5]);
        let (packed, mut unpacked) = (write(&format!("{name}.gz")), Vec::new());
        flate2::read::MultiGzDecoder::new(&packed[..]).read_to_end(&mut unpacked).unwrap();
        assert_eq!(unpacked, write(name));
        assert_eq!(read(unpacked).1.values(), [1.5, 2.5]);
    }
}

#[test]
fn text_can_follow_the_numbers() {
    let (file, buffer) = OutputFile::in_memory("z.csv");
    let [name, q, blame] = ["name", "Q", "blame"].map(|name| [name.to_owned()]);
    let mut writer = TableWriter::new(file, Dialect::default(), &name, &q, &blame).unwrap();
    writer.write(&[1.5], |_| ["x", "a,b"].into_iter()).unwrap();
    writer.publish().unwrap();
    assert_eq!(buffer.take(), b"name,Q,blame\nx,1.5,\"a,b\"\n");
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_written_header_is_read_back_as_the_same_names(
        names in prop::collection::hash_set("([-=+@#%!'\"?.,;|]|[0-9]{1,3}|NA|a|log p|kg){1,3}", 1..4),
        delimiter in prop::sample::select(&b",;\t"[..]),
    ) {
        let names = Vec::from_iter(std::collections::BTreeSet::from_iter(names));
        let values: Vec<_> = (0..3 * names.len()).map(|at| (at * at % 7) as f64 + 0.25).collect();
        let dialect = Dialect { delimiter: Delimiter::Byte(delimiter), ..Dialect::default() };
        let text = String::from_utf8(in_memory("z.csv", dialect, &names, &values)).unwrap();
        let model = options(|o| o.model_features = names.clone());
        let (table, rows) = read_with(&text, &model).expect(&text);
        prop_assert_eq!(&*table.schema().columns, &*names, "{}", text);
        prop_assert_eq!(rows.values(), values);
    }
}
