use crate::*;

const TABLE: &str =
    "ID,day,Body Mass,\"size, cm\",year,code\n7,2024-01-01,1,2,3,001\n8,2024-01-02,4,5,6,002\n";

#[test]
fn identifiers_dates_and_codes_are_labels() {
    let (table, rows) = read(TABLE);
    assert_eq!(*table.schema().features, ["Body Mass", "size, cm", "year"]);
    assert_eq!(rows.labels(0).collect::<Vec<_>>(), ["7", "2024-01-01", "001"]);
}

#[test]
fn names_match_in_any_case_and_spacing_and_set_the_order() {
    let chosen = options(|o| o.columns = vec!["size, cm".into(), "YEAR, bodymass".into()]);
    assert_eq!(read_with(TABLE, &chosen).unwrap().1.values()[..3], [2.0, 3.0, 1.0]);
}

#[test]
fn a_mistyped_name_gets_the_nearest() {
    assert_refused_with(
        TABLE,
        &options(|o| o.ignore = vec!["yaer".into()]),
        &["Ignore", "did you mean Ignore = year"],
    );
}

#[test]
fn groups_and_weights_are_not_features() {
    let (table, rows) = read_with(
        TABLE,
        &options(|o| (o.group, o.weights) = (Some("year".into()), Some("body_mass".into()))),
    )
    .unwrap();
    assert_eq!((rows.values(), rows.weights()), (&[2.0, 5.0][..], Some(&[1.0, 4.0][..])));
    assert_eq!(rows.label(1, table.schema().group.unwrap()), "6");
}

#[test]
fn repeated_names_are_numbered() {
    assert_eq!(*read("a,a,a.2,a\n1,2,3,4\n").0.schema().features, ["a", "a.2", "a.2.2", "a.3"]);
}

#[test]
fn a_suggested_name_is_whole_and_a_list_may_hold_names_with_commas() {
    let long = "Think about the past fortnight, and say how well each line fits you: line";
    let text = format!("\"{long} 1\",\"{long} 2\",a,b\n1,2,3,4\n2,5,1,1\n");
    let typed = options(|o| o.ignore = vec![format!("{} 2", long.replace(",", ""))]);
    assert_refused_with(&text, &typed, &[&format!("Ignore = {long} 2 ?")]);
    let both = options(|o| o.ignore = vec![format!("{long} 1,b,{long} 2")]);
    assert_eq!(*read_with(&text, &both).unwrap().0.schema().features, ["a"]);
}

#[test]
fn a_star_stands_for_any_text_unless_a_name_has_it() {
    let text = "CALM_1,calm_2,CALM_text,calmness,a*b,ab\n1,2,x,3,4,5\n2,5,y,1,1,7\n";
    let features = |options| read_with(text, &options).unwrap().0.schema().features.join(" ");
    assert_eq!(features(options(|o| o.columns = vec!["calm_2,calm_*".into()])), "calm_2 CALM_1");
    assert_eq!(features(options(|o| o.columns = vec!["a*b".into()])), "a*b");
    assert_eq!(features(options(|o| o.ignore = vec!["*al*s,*_*".into()])), "a*b ab");
    assert_refused_with(text, &options(|o| o.columns = vec!["x*".into()]), &["no column \"x*\""]);
}

/// A table of twelve rows, whose first column has this heading and these cells.
fn led_by(heading: &str, cell: impl Fn(i32) -> f64) -> String {
    let row = |row: i32| format!("{},{},{}\n", cell(row), row * row % 7, row * 5 % 11);
    format!("{heading},a,b\n{}", String::from_iter((0..12).map(row)))
}

#[test]
fn a_column_that_counts_or_names_the_rows_is_a_label() {
    let shuffled = |row: i32| f64::from(100 + row * 7 % 5);
    let ids = ["Sample ID", "patient_id", "PassengerId", "Specimen No.", "ID_CARD", "subject"];
    let counters =
        [led_by("n", |row| f64::from(row + 1)), led_by("y", |row| f64::from(2020 - 5 * row))];
    for text in ids.map(|id| led_by(id, shuffled)).into_iter().chain(counters) {
        let (table, _) = read(&text);
        assert_eq!(*table.schema().features, ["a", "b"], "{text}");
        assert!(remarks(&table).contains("as a label"), "{text}");
    }
    let measurements =
        ["acid", "COVID", "Price index", "NO", "Atomic number"].map(|it| led_by(it, shuffled));
    for text in measurements.into_iter().chain([led_by("Pipe ID", |row| shuffled(row) / 8.0)]) {
        assert_eq!(read(&text).0.schema().features.len(), 3, "{text}");
    }
}

#[test]
fn a_counter_stays_a_feature_if_it_is_listed_or_needed_or_in_a_matrix() {
    let text = led_by("n", |row| f64::from(row + 1));
    let features = |options| read_with(&text, &options).unwrap().0.schema().features.join(" ");
    assert_eq!(features(options(|o| o.columns = vec!["n,a".into()])), "n a");
    assert_eq!(features(options(|o| o.ignore = vec!["a".into()])), "n b");
    assert_eq!(features(options(|o| o.is_matrix = true)), "n a b");
}
