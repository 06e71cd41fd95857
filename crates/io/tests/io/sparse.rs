//! Matrix Market, scipy's archives and 10x folders.

use proptest::prelude::*;

use crate::*;

const DENSE: [f64; 6] = [1.0, 0.0, 2.0, 0.0, 0.0, 7.0];
const ENTRIES: &str = "% a comment\n\n2 3 4\n2 3 3\n1 1 1\n1 3 2.0\r\n 2\t3 4e0\n";

fn market(kind: &str, body: &str) -> String {
    format!("%%MatrixMarket matrix {kind}\n{body}")
}

fn scipy(format: &str, arrays: &[(&str, &[i8])]) -> Vec<u8> {
    let member = |&(name, values): &(&str, &[i8])| {
        let bytes: Vec<_> = values.iter().map(|&value| value as u8).collect();
        (format!("{name}.npy"), npy("|i1", "False", &format!("({},)", values.len()), &bytes))
    };
    let format = ("format.npy".to_owned(), npy("|S3", "False", "()", format.as_bytes()));
    zipped(arrays.iter().map(member).chain([format]))
}

fn csr(indptr: &[i8], indices: &[i8], data: &[i8]) -> Vec<u8> {
    scipy("csr", &[("shape", &[2, 3]), ("indptr", indptr), ("indices", indices), ("data", data)])
}

/// The values, which must be the same whether they are read as stored or as dense batches.
#[track_caller]
fn values(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<f64> {
    let (mut table, dense) = read_with(bytes, options).unwrap();
    let stored = table.read_sparse::<f64>().unwrap().unwrap();
    assert_eq!(stored.view().to_matrix().as_slice(), dense.values());
    assert_eq!(stored.labels().weights(), dense.weights());
    assert!(stored.labels().labels(0).eq(dense.labels(0)));
    dense.values().to_vec()
}

#[test]
fn every_format_gives_the_same_table_and_repeated_entries_add_up() {
    for file in [
        market("coordinate real general", ENTRIES).into_bytes(),
        gzip(market("array integer general", "2 3\n1\n0\n0\n0\n2\n7").as_bytes()),
        csr(&[0, 2, 4], &[2, 0, 2, 2], &[2, 1, 3, 4]),
        scipy(
            "csc",
            &[
                ("shape", &[2, 3]),
                ("indptr", &[0, 1, 1, 3]),
                ("indices", &[0, 0, 1]),
                ("data", &[1, 2, 7]),
            ],
        ),
        scipy(
            "coo",
            &[("shape", &[2, 3]), ("row", &[1, 0, 0]), ("col", &[2, 0, 2]), ("data", &[7, 1, 2])],
        ),
    ] {
        assert_eq!(values(&file, &ReadOptions::default()), DENSE);
        assert_eq!(values(&file, &options(|o| o.transpose = true)), [1.0, 0.0, 0.0, 0.0, 2.0, 7.0]);
        let chosen = options(|o| {
            (o.columns, o.weights, o.id) =
                (vec!["X3".into()], Some("X1".into()), Some("X2".into()));
        });
        assert_eq!(values(&file, &chosen), [2.0, 7.0]);
    }
}

#[test]
fn one_triangle_is_mirrored() {
    for (kind, body, expected) in [
        ("coordinate real symmetric", "2 2 2\n1 1 5\n2 1 3\n", [5.0, 3.0, 3.0, 0.0]),
        ("coordinate pattern symmetric", "2 2 1\n2 1\n", [0.0, 1.0, 1.0, 0.0]),
        ("array real symmetric", "2 2\n5\n3\n4\n", [5.0, 3.0, 3.0, 4.0]),
        ("array real skew-symmetric", "2 2\n3\n", [0.0, -3.0, 3.0, 0.0]),
    ] {
        assert_eq!(values(market(kind, body), &ReadOptions::default()), expected, "{kind}");
    }
}

#[test]
fn bad_input_is_refused_with_its_place() {
    for (body, phrases) in [
        ("3 3 2\n1 1 1\n", ["promises 2", "only 1"]),
        ("3 3 1\n1 1 1\n2 2 2\n", ["promises 1", "more"]),
        ("3 3 2\n1 1 1\n4 1 1\n", ["line 4", "from 1 to 3"]),
        ("3 3 1\n1 0 1\n", ["line 3", "column \"0\""]),
        ("3 3 1\n2 2 nan\n", ["line 3", "finite"]),
        ("3 3 9999999999999\n1 1 1\n", ["promises", "limit"]),
        ("4000000000 3 4000000000\n1 1 1\n", ["promises", "only 1"]),
        ("4000000000 3 1\n1 1 1\n", ["4000000000 x 3", "limit"]),
        ("3 3 2\n1 1 1e308\n1 1 1e308\n", ["repeated", "add up"]),
        ("3 3\n", ["line 2", "entries"]),
    ] {
        assert_refused(market("coordinate real general", body), &phrases);
    }
    assert_refused(market("coordinate real symmetric", "2 2 2\n1 2 1\n2 1 1\n"), &["both sides"]);
    assert_refused(market("coordinate complex general", "1 1 0\n"), &["complex"]);
    assert_refused(csr(&[0, 1, 2], &[0, 3], &[1, 1]), &["\"indices\" has 3 at position 1"]);
    assert_refused(csr(&[0, 1, 2], &[-1, 0], &[1, 1]), &["\"indices\" has -1"]);
    assert_refused(csr(&[0, 2, 1], &[0, 1], &[1, 1]), &["\"indptr\" falls"]);
    assert_refused(csr(&[0, 1, 2], &[0], &[1, 1]), &["1 values and not 2"]);
    assert_refused(scipy("dia", &[("shape", &[1, 1]), ("data", &[1])]), &["tocsr"]);
}

#[test]
fn a_table_too_large_to_be_dense_is_read_as_it_is_stored() {
    let file = market("coordinate real general", "20000 6000 1\n7 9 2\n");
    let mut table = Table::open(Source::bytes("x", file), &ReadOptions::default()).unwrap();
    assert_eq!(
        Vec::from_iter(table.read_sparse::<f32>().unwrap().unwrap().view().entries()),
        [(6, 8, 2.0)]
    );
}

#[test]
fn a_folder_has_its_cells_as_rows_and_its_genes_by_symbol() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let open = || Table::open(Source::open(&folder)?, &ReadOptions::default());
    write("matrix.mtx.gz", &gzip(market("coordinate real general", ENTRIES).as_bytes()));
    write("barcodes.tsv", b"AC-1\nAG-1\nAT-1\n");
    assert!(open().unwrap_err().to_string().contains("no features.tsv"));
    write("genes.tsv", b"E1\tCD4\tGene Expression\nE2\tID\tGene Expression\n");
    let mut table = open().unwrap();
    let rows = table.read::<f64>().unwrap();
    assert_eq!(*table.schema().features, ["CD4", "ID"]);
    assert_eq!((rows.values(), rows.label(2, 0)), (&[1.0, 0.0, 0.0, 0.0, 2.0, 7.0][..], "AT-1"));
    write("barcodes.tsv", b"AC-1\n");
    assert!(open().unwrap_err().to_string().contains("barcodes.tsv: it has 1 names"));
}

#[test]
fn a_folder_gives_only_its_genes_if_it_has_any() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("matrix.mtx", &market("coordinate real general", ENTRIES));
    write("barcodes.tsv", "AC-1\nAG-1\nAT-1\n");
    for (second, expected, note) in [
        ("Gene Expression", &[0.0, 0.0, 7.0][..], "the 1 of type Antibody Capture"),
        ("Antibody Capture", &[1.0, 0.0, 0.0, 0.0, 2.0, 7.0], ""),
    ] {
        write("features.tsv", &format!("A\tCD4\tAntibody Capture\nE\tCD8\t{second}\n"));
        let source = Source::open(&folder).unwrap();
        let mut table = Table::open(source, &ReadOptions::default()).unwrap();
        assert_eq!(table.read::<f64>().unwrap().values(), expected);
        assert_eq!(table.schema().features.last().unwrap(), "CD8");
        assert!(remarks(&table).ends_with(note));
    }
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn any_matrix_market_file_gives_finite_rows_or_an_error(
        kind in "(coordinate|array) (real|pattern) (general|symmetric|skew-symmetric)",
        body in "[0-3] [0-3]( [0-3])?\n(([0-3] [0-3] )?(-?[0-9]|nan|1e308|%)?\n){0,4}",
    ) {
        if let Ok((table, rows)) = read_with(market(&kind, &body), &ReadOptions::default()) {
            prop_assert_eq!(rows.values().len(), rows.rows() * table.schema().features.len());
            prop_assert!(rows.values().iter().all(|value| value.is_finite()));
        }
    }
}

#[test]
fn a_blank_line_or_a_lost_mark_does_not_turn_a_matrix_into_its_indices() {
    let text = market("coordinate real general", ENTRIES);
    assert_eq!(read(format!("\n{text}")).1.values(), DENSE);
    assert_eq!(read(&text[1..]).1.values(), DENSE);
}
