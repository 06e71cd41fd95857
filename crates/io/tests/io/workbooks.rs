use crate::*;

/// The smallest workbook that has these sheets. Cell style 1 is a date, and 2 a percentage.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    workbook_with(sheets, "", "")
}

/// The same, with more tags before each sheet's rows and after the list of sheets.
fn workbook_with(sheets: &[(&str, &str)], columns: &str, more: &str) -> Vec<u8> {
    let relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (index, (name, rows)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" r:id="s{index}"/>"#);
        links += &format!(
            r#"<Relationship Id="s{index}" Type="{relation}/worksheet" Target="worksheets/{index}.xml"/>"#
        );
        parts.push((
            format!("xl/worksheets/{index}.xml"),
            format!("<worksheet>{columns}<sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let root = format!(
        r#"<Relationship Id="w" Type="{relation}/officeDocument" Target="xl/workbook.xml"/>"#
    );
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{relation}"><sheets>{listed}</sheets>{more}</workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        (
            "xl/styles.xml".into(),
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="9"/></cellXfs></styleSheet>"#
                .into(),
        ),
    ]);
    zipped(parts)
}

const NOTES: &str = r#"<row r="1"><c r="A1" t="str"><v>Read me</v></c></row>"#;
const DATA: &str = r#"<row r="2"><c r="B2" t="str"><v>day</v></c><c r="C2" t="str"><v>a, "b"</v></c></row>
    <row r="3"><c r="B3" s="1"><v>45292</v></c><c r="C3"><v>1.234</v></c></row>
    <row r="5"><c r="B5" s="1"><v>45293.5</v></c><c r="C5"><v>-2</v></c></row>"#;

#[test]
fn the_first_sheet_with_numbers_is_read_and_its_dates_are_labels() {
    let (table, rows) = read(workbook(&[("Notes", NOTES), ("Data", DATA)]));
    assert_eq!(*table.schema().features, ["a, \"b\""]);
    assert_eq!(rows.values(), [1.234, -2.0]);
    assert_eq!(
        (rows.label(0, 0), rows.label(1, 0), rows.place(1)),
        ("2024-01-01", "2024-01-02 12:00:00", 5)
    );
    assert!(remarks(&table).contains("\"Data\""));
}

#[test]
fn a_sheet_is_chosen_by_name_or_number() {
    let file = workbook(&[("Old", DATA), ("New", &DATA.replace("-2", "9"))]);
    for sheet in ["new", "2"] {
        assert_eq!(
            read_with(&file, &options(|o| o.sheet = Some(sheet.into()))).unwrap().1.values(),
            [1.234, 9.0]
        );
    }
    assert_refused_with(&file, &options(|o| o.sheet = Some("x".into())), &["Old, New"]);
}

#[test]
fn a_workbook_that_claims_to_unpack_past_the_limit_is_refused() {
    let mut file = workbook(&[("Data", DATA)]);
    let entry = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[entry + 24..entry + 28].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    assert_refused(file, &["limit"]);
}

#[test]
fn a_row_of_formulas_without_values_is_not_dropped() {
    let row = r#"<row r="6"><c r="B6"><f>B5+1</f></c><c r="C6"><f>2*C5</f><v></v></c></row>"#;
    assert_refused(workbook(&[("Data", &format!("{DATA}{row}"))]), &["row 6", "no saved value"]);
}

#[test]
fn a_sheets_numbers_need_no_decimal_mark() {
    let text =
        r#"<row r="6"><c r="B6" s="1"><v>45295</v></c><c r="C6" t="str"><v>0,5</v></c></row>"#;
    assert_eq!(
        read(workbook(&[("Data", &format!("{DATA}{text}"))])).1.values(),
        [1.234, -2.0, 0.5]
    );
}

#[test]
fn an_open_document_is_read_as_a_workbook() {
    let cell =
        |value| format!(r#"<table:table-cell office:value-type="float" office:value="{value}"/>"#);
    let row = |a, b| format!("<table:table-row>{}{}</table:table-row>", cell(a), cell(b));
    let content =
        format!(r#"<table:table table:name="S">{}{}</table:table>"#, row(1.5, 2.0), row(7.0, 4.0));
    let file = zipped([
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest/>"),
        ("content.xml", &content),
    ]);
    assert_eq!(read(file).1.values(), [1.5, 2.0, 7.0, 4.0]);
}

#[test]
fn an_old_workbook_has_the_values_of_its_csv() {
    assert_eq!(read(file("old.xls")).1.values(), read(file("values.csv")).1.values());
}

/// Rows of three numbers, of which the last cell of each is given, as are the row's attributes.
fn rows_ending_in(ends: &[(&str, &str)]) -> String {
    let row = |(row, (attributes, end)): (usize, &(&str, &str))| {
        format!("<row {attributes}><c><v>{}</v></c><c><v>{}</v></c>{end}</row>", row * row, 7 - row)
    };
    ends.iter().enumerate().map(row).collect()
}

#[test]
fn hidden_rows_and_columns_are_a_doubt() {
    let (shown, visible) = (("", "<c><v>2.5</v></c>"), options(|o| o.visible = true));
    let rows = rows_ending_in(&[shown, ("hidden=\"1\"", shown.1), shown]);
    let columns = r#"<cols><col min="2" max="2" hidden="true"/></cols>"#;
    let file = workbook_with(&[("Notes", NOTES), ("Data", &rows)], columns, "");
    assert_eq!(offers(&file), ["Visible", "AsIs"]);
    let (table, rows) = read_with(&file, &visible).unwrap();
    assert_eq!((rows.values(), rows.blanks_before(1)), (&[0.0, 2.5, 4.0, 2.5][..], 0));
    assert!(remarks(&table).contains("left out 1 hidden row and 1 hidden column"));
    assert_eq!(read_with(&file, &as_is()).unwrap().1.values().len(), 9);
    let skipping = options(|o| o.skip_lines = "2".parse().unwrap());
    assert_refused_with(&file, &skipping, &["hidden columns: X2"]);
    for name in ["hidden.ods", "hidden.xls"] {
        assert_eq!(offers(crate::file(name)), ["Visible", "AsIs"], "{name}");
        assert_eq!(
            read_with(crate::file(name), &visible).unwrap().1.values(),
            [1.0, 3.0, 7.0, 2.0]
        );
    }
}

#[test]
fn formulas_that_hold_zero_for_want_of_a_calculation_are_a_doubt() {
    let formula = |value| format!("<c><f>A1*B1</f><v>{value}</v></c>");
    let file = |last: u8, calculation| {
        let rows =
            rows_ending_in(&[("", "<c><v>3</v></c>"), ("", &formula(0)), ("", &formula(last))]);
        workbook_with(&[("Data", &rows)], "", calculation)
    };
    let stale = r#"<calcPr fullCalcOnLoad="1"/>"#;
    assert_refused(file(0, stale), &["row 2", "never calculated", "AsIs"]);
    assert_eq!(read_with(file(0, stale), &as_is()).unwrap().1.row(1)[2], 0.0);
    assert_eq!((read(file(5, stale)).1.rows(), read(file(0, "")).1.rows()), (3, 3));
}

#[test]
fn a_cell_shown_as_a_percentage_beside_a_larger_plain_one_is_a_doubt() {
    let share = ("", r#"<c s="2"><v>0.5</v></c>"#);
    let file = |other| workbook(&[("Data", &rows_ending_in(&[share, share, ("", other)]))]);
    assert_refused(file("<c><v>45</v></c>"), &["row 3", "\"45\" stands among percentages"]);
    assert_refused(file(r#"<c t="str"><v>45</v></c>"#), &["row 3", "among percentages"]);
    assert_eq!(read(file("<c><v>0.45</v></c>")).1.row(2)[2], 0.45);
}
