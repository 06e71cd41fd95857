//! Samples in columns, and labels from a second file.

use hotelling_io::LabelSheet;

use crate::*;

const COUNTS: &str =
    "gene,length,m1,m2,m3\nclass,,ctl,ctl,dose\nA,900,1,2,3\nB,700,4,5,7\nbatch,0,1,2,1\n";

fn transposed(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = options(|o| (o.transpose, o.ignore) = (true, vec!["length".into()]));
    change(&mut options);
    options
}

fn sheet(text: &str) -> Option<LabelSheet> {
    Some(LabelSheet::read(Source::bytes("sheet", text), None).unwrap())
}

fn labels(rows: &Batch<f64>) -> Vec<String> {
    (0..rows.rows()).map(|row| Vec::from_iter(rows.labels(row)).join(" ")).collect()
}

#[test]
fn columns_become_points_and_rows_of_text_become_labels() {
    let (mut table, rows) =
        read_with(COUNTS, &transposed(|o| o.group = Some("batch".into()))).unwrap();
    assert_eq!(*table.schema().features, ["A", "B"]);
    assert_eq!(rows.values(), [1.0, 4.0, 2.0, 5.0, 3.0, 7.0]);
    assert_eq!(labels(&rows), ["m1 ctl 1", "m2 ctl 2", "m3 dose 1"]);
    assert_eq!(table.read::<f64>().unwrap().values(), rows.values());
}

/// The file is read in many pieces, and its points end in a short group of a second batch.
#[test]
fn every_cell_of_a_large_table_finds_its_place() {
    let (genes, samples) = (2000, 531);
    let count = |gene: usize, sample: usize| (gene * samples + sample) as f64;
    let mut text = String::from("gene");
    text.extend((0..samples).map(|sample| format!(",m{sample}")));
    for gene in 0..genes {
        text += &format!("\ng{gene}");
        text.extend((0..samples).map(|sample| format!(",{}", count(gene, sample))));
    }
    let mut table =
        Table::open(Source::bytes("counts", text), &options(|o| o.transpose = true)).unwrap();
    let (mut values, mut batches) = (Vec::new(), 0);
    let keep = |batch: &Batch<f64>, _| {
        values.extend_from_slice(batch.values());
        batches += 1;
        Ok::<_, hotelling_io::Error>(())
    };
    table.for_each_batch(keep).unwrap();
    assert_eq!(batches, 2);
    let expected = (0..samples).flat_map(|sample| (0..genes).map(move |gene| count(gene, sample)));
    assert!(values.into_iter().eq(expected));
}

#[test]
fn a_name_may_mean_a_sample_or_a_feature() {
    let (_, rows) = read_with(COUNTS, &transposed(|o| o.ignore.push("m2,batch".into()))).unwrap();
    assert_eq!(rows.values(), [1.0, 4.0, 3.0, 7.0]);
}

#[test]
fn numbered_samples_are_a_header_and_a_gap_is_located() {
    let plain = options(|o| o.transpose = true);
    assert_eq!(
        labels(&read_with("s,101,103,104\nA,5,2,3\nB,4,9,7\n", &plain).unwrap().1),
        ["101", "103", "104"]
    );
    assert_refused_with("s,a,b\nA,1,2\nB,4,\n", &plain, &["column 3, row \"B\"", "missing"]);
    let array = npy("|u1", "False", "(2, 3)", &[1, 2, 3, 4, 5, 6]);
    assert_eq!(read_with(array, &plain).unwrap().1.values(), [1.0, 4.0, 2.0, 5.0, 3.0, 6.0]);
}

#[test]
fn labels_are_joined_by_name() {
    let with = |text| transposed(|o| (o.labels, o.group) = (sheet(text), Some("diet".into())));
    let (table, rows) = read_with(COUNTS, &with("sample;diet\nm3;c\nm9;z\nm1;a\nm2;b\n")).unwrap();
    assert_eq!(labels(&rows), ["m1 ctl a", "m2 ctl b", "m3 dose c"]);
    assert_eq!(table.schema().group, Some(2));
    assert_refused_with(COUNTS, &with("sample,diet\nm1,a\nm3,c\n"), &["\"m2\"", "sheet"]);
    assert_refused_with(COUNTS, &with("sample,diet\nm1,a\nm1,c\n"), &["\"m1\"", "two rows"]);
}

#[test]
fn rows_without_names_are_joined_in_order() {
    let array = npy("<f2", "False", "(3,)", &[0, 0x3c, 0, 0x7e, 0, 0x40]);
    let with = |text| options(|o| (o.labels, o.missing) = (sheet(text), Missing::Keep));
    for text in ["the\n,\n\"We\n", "word\nthe\n,\n\"We\n"] {
        let (table, rows) = read_with(&array, &with(text)).unwrap();
        assert_eq!(
            (labels(&rows), table.schema().id),
            (vec!["the".into(), ",".into(), "\"We".into()], Some(0))
        );
    }
    assert_refused_with(&array, &with("a\nb\n"), &["no row", "sheet"]);
    assert_refused_with(&array, &with("a\nb\nc\nd\ne\n"), &["3 rows", "4 under"]);
}

#[test]
fn labels_are_joined_by_any_key_that_both_files_have() {
    let table = |heading: &str| {
        let row = |row: u32| format!("{},{},{}\n", row + 1, row * row % 7, row * 5 % 11);
        format!("{heading},a,b\n{}", String::from_iter((0..12).map(row)))
    };
    let backwards = |line: fn(u32) -> String| String::from_iter((1..=12).rev().map(line));
    for (heading, header, rows) in [
        ("\"\"", "\"\",site", backwards(|key| format!("\"{key}\",s{key}\n"))),
        ("sample", "SampleID,site", backwards(|key| format!("{key:03},s{key}\n"))),
        ("n", "site,patient_id", backwards(|key| format!("s{key},{key}.0\n"))),
        ("subject", ",Subject,site", backwards(|key| format!("{},{key},s{key}\n", 13 - key))),
    ] {
        let with = options(|o| o.labels = sheet(&format!("{header}\n{rows}")));
        let (table, rows) = read_with(table(heading), &with).unwrap();
        assert_eq!(rows.labels(2).last(), Some("s3"), "{header}");
        assert!(remarks(&table).contains("by key"), "{header}");
    }
    let tagged = options(|o| o.labels = sheet("tag,site\n74,c\n10,a\n37,b\n"));
    let (_, rows) = read_with("animal,a,b\n10,1,2\n74,5,1\n37,3,3\n", &tagged).unwrap();
    assert_eq!(labels(&rows), ["10 a", "74 c", "37 b"]);
    let keyless =
        options(|o| o.labels = sheet(&format!("site\n{}", backwards(|it| format!("s{it}\n")))));
    let (in_order, rows) = read_with(table("Year"), &keyless).unwrap();
    assert!(rows.label(2, 1) == "s10" && remarks(&in_order).contains("in order"));
    let others = format!("SampleID,site\n{}", backwards(|key| format!("{},s\n", key + 100)));
    assert_refused_with(
        table("sample"),
        &options(|o| o.labels = sheet(&others)),
        &["\"1\" has no row"],
    );
}

#[test]
fn an_ignored_key_joins_the_rows_and_is_no_label() {
    let with =
        options(|o| (o.labels, o.ignore) = (sheet("name,arm\nBo,b\nAl,a\n"), vec!["name".into()]));
    let (table, rows) = read_with("name,sex,x,y\nAl,m,1,2\nBo,m,3,5\n", &with).unwrap();
    assert_eq!(
        (labels(&rows), &table.schema().labels[..]),
        (vec!["m a".into(), "m b".into()], &["sex".to_owned(), "arm".to_owned()][..])
    );
}
