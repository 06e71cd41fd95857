//! Parquet files from pyarrow, which `files/make.py` writes, and from Polars.

use hotelling_io::Precision;

use crate::*;

#[test]
fn every_packing_gives_decimals_lists_nulls_dates_and_the_index() {
    for packing in ["snappy", "gzip", "lz4", "zstd"] {
        let (table, rows) =
            read_with(file(&format!("{packing}.parquet")), &keeping_gaps()).unwrap();
        assert_eq!(*table.schema().features, ["price", "v[1]", "v[2]"]);
        assert_eq!(
            format!("{:?}", rows.values()),
            "[-1.25, 1.5, NaN, NaN, NaN, NaN, 3.1, 3.0, 4.0]"
        );
        let labels = Vec::from_iter((0..3).flat_map(|row| rows.labels(row))).join("|");
        assert_eq!(
            labels,
            "1152921504606846977|2024-01-31|2024-01-31 12:00:00|5||2024-02-01|6|1969-12-31|"
        );
        assert!(remarks(&table).contains("tokens"));
    }
}

#[test]
fn a_file_from_polars_has_the_values_of_its_csv() {
    assert_eq!(read(file("polars.parquet")).1.values(), read(file("values.csv")).1.values());
}

#[test]
fn a_list_is_chosen_by_its_name_and_keeps_its_precision() {
    let list = ReadOptions { columns: vec!["v".into()], ..keeping_gaps() };
    let (table, rows) = read_with(gzip(&file("zstd.parquet")), &list).unwrap();
    assert_eq!(
        (table.schema().precision, &rows.values()[4..]),
        (Precision::Single, &[3.0, 4.0][..])
    );
    assert_eq!(offers(file("ragged.parquet")), ["Ignore = v"]);
}

fn labels(rows: &Batch<f64>) -> Vec<String> {
    (0..rows.rows()).map(|row| Vec::from_iter(rows.labels(row)).join("|")).collect()
}

#[test]
fn durations_periods_and_a_range_index_are_labels_as_pandas_prints_them() {
    let (table, rows) = read(file("times-pandas.parquet"));
    assert_eq!(table.schema().labels, ["wait", "month", "quarter", "year"]);
    let expected = [
        "0 days 03:00:00|1969-12|2024Q3|2000",
        "|1970-01|2024Q4|2005",
        "-1 days 00:00:01.500|1970-02|2025Q1|2010",
    ];
    assert_eq!(labels(&rows), expected);
    assert_eq!(labels(&read(file("times-arrow.parquet")).1)[1], "|1970-01|2024Q4");
    let asked = options(|o| o.columns = vec!["year".into()]);
    let (_, years) = read_with(file("times-pandas.parquet"), &asked).unwrap();
    assert_eq!(years.values(), [2000.0, 2005.0, 2010.0]);
}

#[test]
fn arrow_tells_durations_at_any_depth() {
    let (table, rows) = read(file("times-polars.parquet"));
    assert_eq!(*table.schema().features, ["a", "trip.km"]);
    assert_eq!(labels(&rows)[0], "0 days 03:00:00|0 days 03:00:00");
    assert!(remarks(&table).ends_with("laps, pairs.key, pairs.value"), "{}", remarks(&table));
}

#[test]
fn sparks_vectors_are_refused_and_its_maps_and_intervals_are_no_features() {
    assert_refused(file("spark.parquet"), &["column \"v\"", "vector_to_array", "Ignore = v"]);
    let without = options(|o| o.ignore = vec!["v".into()]);
    let (table, rows) = read_with(file("spark.parquet"), &without).unwrap();
    assert_eq!((rows.values(), rows.label(0, 0)), (&[1.0, 2.0][..], "0 days 00:01:00"));
    assert!(remarks(&table).contains("counts"));
}

/// A folder with copies of test files under these paths.
fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, name) in files {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, file(name)).unwrap();
    }
    folder
}

fn read_folder(path: impl AsRef<std::path::Path>) -> Result<(Table, Batch<f64>), Error> {
    let mut table = Table::open(Source::open(path)?, &keeping_gaps())?;
    table.read().map(|rows| (table, rows))
}

#[test]
fn parts_are_matched_by_name_whatever_their_types_and_endings() {
    let folder = folder(&[
        ("0.parquet", "part-null.parquet"),
        ("1/deep/000000_0", "part-required.parquet"),
        ("2.pq", "part-polars.parquet"),
        ("_temporary/3.parquet", "ragged.parquet"),
        ("notes.csv", "values.csv"),
    ]);
    let (table, rows) = read_folder(&folder).unwrap();
    assert_eq!(*table.schema().features, ["a", "v[1]", "v[2]"]);
    let values = "[NaN, NaN, NaN, 1.5, 2.0, 3.0, 16777217.0, 4.0, 5.0]";
    assert_eq!(format!("{:?}", rows.values()), values);
    assert_eq!(table.schema().precision, Precision::Double);
    assert_eq!(labels(&rows), ["|x", "y|", "z|"]);
    assert!(remarks(&table).contains("not being Parquet files: notes.csv"));
}

#[test]
fn a_part_that_does_not_fit_is_named() {
    for (other, trouble) in [
        ("part-text.parquet", "column \"a\": this is text"),
        ("ragged.parquet", "column \"s\": only other parts have it"),
        ("values.csv", "this Parquet file cannot be read"),
    ] {
        let folder = folder(&[("0.parquet", "part-polars.parquet"), ("1_0", other)]);
        let error = read_folder(&folder).unwrap_err().to_string();
        assert!(error.contains(&format!("1_0: {trouble}")), "{error}");
    }
}

#[test]
fn partitions_are_read_in_counting_order_and_label_their_rows() {
    let part = "part-polars.parquet";
    let folder = folder(&[("day=10/0.parquet", part), ("day=9/x/0.parquet", part), ("z", part)]);
    assert_eq!(labels(&read_folder(&folder).unwrap().1), ["z|day=9", "z|day=10", "z|"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_a_circle_or_to_nowhere() {
    let [table, far] = [(); 2].map(|()| folder(&[("0.parquet", "part-polars.parquet")]));
    let link = |target: &std::path::Path, name| {
        std::os::unix::fs::symlink(target, table.path().join(name))
    };
    link(far.path(), "folder").and(link(&far.path().join("0.parquet"), "file")).unwrap();
    assert_eq!(read_folder(&table).unwrap().1.rows(), 3);
    for (target, name) in [("gone", "b"), (".", "a")] {
        link(target.as_ref(), name).unwrap();
        assert!(read_folder(&table).unwrap_err().to_string().contains(&format!("/{name}: ")));
    }
}

#[test]
fn a_table_with_a_log_of_deletions_is_refused_from_above_and_from_within() {
    for (log, kind) in [
        ("t/_delta_log/0.json", "Delta"),
        ("t/.hoodie/x", "Hudi"),
        ("t/metadata/v1.metadata.json", "Iceberg"),
    ] {
        let files = ["t/day=1/0.parquet", "t/metadata/snap.avro", log];
        let folder = folder(&files.map(|path| (path, "part-polars.parquet")));
        for start in ["", "t", "t/day=1"] {
            assert!(read_folder(folder.path().join(start)).unwrap_err().to_string().contains(kind));
        }
    }
}

#[test]
fn a_part_that_is_replaced_after_its_footer_was_read_is_refused() {
    let folder = folder(&[("0.parquet", "lz4.parquet"), ("1.parquet", "lz4.parquet")]);
    let mut table = Table::open(Source::open(&folder).unwrap(), &keeping_gaps()).unwrap();
    std::fs::write(folder.path().join("1.parquet"), file("zstd.parquet")).unwrap();
    assert!(table.read::<f64>().unwrap_err().to_string().contains("changed"));
}

#[test]
fn a_file_that_is_cut_short_or_claims_a_huge_page_is_refused() {
    let mut bytes = file("snappy.parquet");
    assert_refused(&bytes[..bytes.len() / 2], &["Parquet", "again"]);
    let page = (5..).find(|&at| matches!(bytes[at..], [0x15, 0, 0x15, ..])).unwrap();
    bytes[page + 3..][..5].copy_from_slice(&[0xfe, 0xff, 0xff, 0xff, 0x0f]);
    let with_key = ReadOptions { columns: vec!["key".into()], ..keeping_gaps() };
    assert_refused_with(bytes, &with_key, &["limit of 512 MiB"]);
}

#[test]
fn categories_need_no_column_of_numbers_beside_their_weights() {
    let (columns, weights) = (vec!["v[1]".into(), "v[2]".into()], Some("price".into()));
    let categories = hotelling_io::Categories::All;
    let options = ReadOptions { columns, weights, categories, ..keeping_gaps() };
    let (table, rows) = read_with(file("zstd.parquet"), &options).unwrap();
    let cells = table.schema().categories.iter().map(|column| rows.label(2, column.label));
    assert_eq!(Vec::from_iter(cells), ["3", "4"]);
    assert_eq!((rows.values().len(), rows.weights().unwrap()[2]), (0, 3.1));
}
