//! Files of every format with some bytes changed. `PROPTEST_CASES=1000000` makes this a fuzzer.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::*;

/// Each a place, a byte, and whether that replaces the one there or goes before it.
type Edits = Vec<(Index, u8, bool)>;

fn edited(bytes: impl AsRef<[u8]>, edits: &Edits) -> Vec<u8> {
    let mut bytes = bytes.as_ref().to_vec();
    for &(place, byte, replaces) in edits {
        let at = place.index(bytes.len());
        bytes.splice(at..at + usize::from(replaces), [byte]);
    }
    bytes
}

/// A checksum would stop any change, so one array is changed before it is packed.
fn sparse_archive(member: usize, edits: &Edits) -> Vec<u8> {
    let array = |values: &[u8]| npy("|i1", "False", &format!("({},)", values.len()), values);
    let mut members = [
        ("format.npy", npy("|S3", "False", "()", b"csr")),
        ("shape.npy", array(&[2, 3])),
        ("indptr.npy", array(&[0, 2, 3])),
        ("indices.npy", array(&[0, 2, 1])),
        ("data.npy", array(&[4, 5, 6])),
    ];
    members[member].1 = edited(&members[member].1, edits);
    zipped(members)
}

fn damaged(kind: usize, edits: &Edits) -> Vec<u8> {
    let tensor = r#"{"a":{"dtype":"U8","shape":[2,2],"data_offsets":[0,4]}}"#;
    let whole = match kind {
        0..5 => return sparse_archive(kind, edits),
        5 => sparse_archive(0, &Vec::new()),
        6 => "%%MatrixMarket matrix coordinate real symmetric\n3 3 3\n1 1 2\n3 1 -4e1\n3 2 5\n"
            .into(),
        7 => "%%MatrixMarket matrix array real skew-symmetric\n3 3\n1\n2\n3\n".into(),
        8 => [&(tensor.len() as u64).to_le_bytes(), tensor.as_bytes(), &[1, 2, 3, 4]].concat(),
        9 => "# é\nn;a;b\n;kg;m\n\"x\";1,5;(2)\ny;-3;4\n\nTotal;-1,5;2\nEnd;;\n".into(),
        10 => file("old.xls"),
        11 => file("snappy.parquet"),
        12 => file("times-polars.parquet"),
        13 => file("times-pandas.parquet"),
        _ => file("zstd.parquet"),
    };
    edited(whole, edits)
}

proptest! {
    #![proptest_config(cases(ProptestConfig::default().cases))]

    #[test]
    fn a_damaged_file_gives_whole_rows_or_an_error(
        kind in 0..15_usize,
        edits in prop::collection::vec(
            (any::<Index>(), prop_oneof![any::<u8>(), b'0'..=b'9', 0..4_u8], prop::bool::weighted(0.8)),
            1..4,
        ),
        transpose: bool,
    ) {
        let options = ReadOptions { transpose, ..keeping_gaps() };
        if let Ok((table, rows)) = read_with(damaged(kind, &edits), &options) {
            prop_assert_eq!(rows.values().len(), rows.rows() * table.schema().features.len());
            prop_assert_eq!(rows.labels(rows.rows() - 1).count(), table.schema().labels.len());
            prop_assert!(!rows.values().iter().any(|value| value.is_infinite()));
        }
    }
}
