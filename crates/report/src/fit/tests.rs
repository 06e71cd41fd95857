use hotelling::Matrix;
use hotelling_analysis::{Findings, Limits, Naming, Row, Sample, Suggestion, Table};
use hotelling_plot::Picture;

use crate::Illustrated;

/// The text of each element called `tag`. Panics unless the picture is well-formed XML.
fn elements(picture: &Picture, tag: &str) -> Vec<String> {
    let svg = picture.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let found = document.descendants().filter(|node| node.has_tag_name(tag));
    found.map(|node| node.text().unwrap_or("").to_owned()).collect()
}

fn texts(picture: &Picture) -> Vec<String> {
    elements(picture, "text")
}

fn hints(picture: &Picture) -> Vec<String> {
    elements(picture, "title")
}

fn html(findings: &Findings) -> String {
    findings.to_html(&|remedy| format!("{remedy:?}"))
}

/// Findings with everything filled in, in which only row 7 is outlying.
fn full(rows: usize, columns: usize, kept: usize) -> Findings {
    let wave = |i: usize, j: usize| ((i * 37 + j * j * 11 + 1) as f64).sin();
    let row = |number: usize| Row {
        number,
        label: None,
        group: Some(format!("group {}", number % 3)),
        date: None,
        scores: (0..kept.min(4)).map(|j| wave(number, j)).collect(),
        t2: Some(1.0 + wave(number, 2)),
        q: Some(if number == 7 { 9.0 } else { 1.0 + wave(number, 3) }),
    };
    let matrix = Matrix::from_fn(kept, columns, |i, j| 0.7 * wave(i, j));
    let limits =
        Limits { components: kept, confidence: 0.99, t2: Some(3.0), q: Some(3.0), rows_beyond: 1 };
    let features = (0..columns).map(|j| format!("column {j}")).collect();
    Findings {
        method: "PCA",
        naming: Naming { file: "table.csv".into(), features, ..Naming::default() },
        rows: Some(rows as u64),
        kept,
        variances: (1..=columns).map(|j| 0.5_f64.powi(j as i32)).collect(),
        total_variance: 1.0,
        suggestion: Some(Suggestion { components: Some(1), reason: "One stands out." }),
        thresholds: vec![0.3; columns],
        components: Some(matrix.clone()),
        correlations: Some(matrix),
        sample: Sample {
            spread: (1..=rows).map(row).collect(),
            outlying: Vec::new(),
            limits: Some(limits),
            group_name: Some("dose".into()),
            ..Sample::default()
        },
        dependencies: Some(Vec::new()),
        ..Findings::default()
    }
}

fn names(report: &Findings) -> Vec<&'static str> {
    report.plots().iter().map(|plot| plot.name).collect()
}

fn picture(report: &Findings, name: &str) -> Picture {
    report.plots().into_iter().find(|plot| plot.name == name).unwrap().picture
}

#[test]
fn each_kind_of_fit_gets_the_pictures_that_it_can_have() {
    let all = ["scree", "scores", "biplot", "correlations", "loadings", "outliers"];
    assert_eq!(names(&full(20, 4, 2)), all);
    assert_eq!(names(&full(20, 4, 1)), ["scree", "scores", "loadings", "outliers"]);
    assert_eq!(names(&full(0, 4, 2)), ["scree", "correlations", "loadings"]);
    let nonlinear = Findings { has_codes: true, correlations: None, ..full(20, 4, 2) };
    assert_eq!(names(&nonlinear), ["scores", "outliers"]);
    assert!(names(&Findings::default()).is_empty());
    assert!(html(&Findings::default()).ends_with("</html>\n"));
}

#[test]
fn more_components_dates_and_ordered_features_each_add_a_picture() {
    let mut report = full(30, 6, 3);
    report.naming.features = (0..6).map(|j| format!("{} nm", 400 + 50 * j)).collect();
    for row in &mut report.sample.spread {
        row.date = Some(format!("{}-06-30", 1990 + row.number));
    }
    assert_eq!(names(&report)[6..], ["pairs", "curves", "time"]);
    assert!(texts(&picture(&report, "curves")).contains(&"nm".to_owned()));
    assert!(texts(&picture(&report, "time")).contains(&"2005".to_owned()));
}

#[test]
fn a_group_of_quantities_gets_a_scale_and_one_of_codes_a_legend() {
    let legend = |group: fn(usize) -> String| {
        let mut report = full(40, 4, 2);
        report.sample.spread.iter_mut().for_each(|row| row.group = Some(group(row.number)));
        texts(&picture(&report, "scores"))[1..4].join("|")
    };
    assert_eq!(legend(|number| ["10", "9", "2"][number % 3].into()), "2|9|10");
    assert!(legend(|number| format!("{number}.5")).starts_with("dose: 1.5"));
}

#[test]
fn few_rows_are_named_and_the_map_has_every_item_of_a_questionnaire() {
    let named = |rows: usize| {
        let mut report = full(rows, 25, 2);
        report
            .sample
            .spread
            .iter_mut()
            .for_each(|row| row.label = Some(format!("#{}", row.number)));
        texts(&picture(&report, "scores")).iter().filter(|text| text.starts_with('#')).count()
    };
    assert_eq!([named(12), named(100)], [12, 0]);
    let map = texts(&picture(&full(10, 25, 5), "loadings"));
    assert_eq!(map.iter().filter(|text| text.starts_with("column")).count(), 25);
}

#[test]
fn the_summary_states_the_shares_the_suggestion_and_the_outliers() {
    let page = html(&full(1000, 4, 3));
    for expected in [
        "PCA of 1,000 rows and 4 columns",
        "keeps 3 components, with 87.5% of the variance. The first two carry 75.0%.",
        "Suggested: 1 component. One stands out.",
        "1 row lies beyond a 99% control limit",
        "about 20 there",
    ] {
        assert!(page.contains(expected), "{expected}");
    }
    assert!(!page.contains("sample"));
}

#[test]
fn only_rows_beyond_a_limit_are_named() {
    let mut texts = texts(&picture(&full(50, 4, 2), "outliers"));
    texts.retain(|text| text.starts_with("row "));
    assert_eq!(texts, ["row 7"]);
}

#[test]
fn a_row_given_twice_is_drawn_once_with_its_name_and_group() {
    let mut report = full(10, 4, 2);
    report.sample.spread.push(report.sample.spread[6].clone());
    let hints = hints(&picture(&report, "scores"));
    assert_eq!(hints.len(), 10);
    assert!(hints.contains(&"row 7 (group 1)".to_owned()));
}

#[test]
fn rows_added_for_being_outlying_stay_out_of_the_scores() {
    let mut report = Findings { rows: Some(9000), ..full(100, 4, 2) };
    report.sample.outlying = vec![report.sample.spread.remove(6)];
    let has_it = |name| hints(&picture(&report, name)).contains(&"row 7 (group 1)".to_owned());
    assert_eq!(["scores", "biplot", "outliers"].map(has_it), [false, false, true]);
}

#[test]
fn a_huge_table_with_the_longest_names_stays_under_five_megabytes() {
    let mut report = Findings { rows: Some(1_000_000), ..full(Sample::MOST_ROWS, 2000, 50) };
    // No character takes more room once it is escaped.
    let long = "\"".repeat(500);
    report.naming.features = vec![long.clone(); report.naming.features.len()].into();
    report.notes = vec![long.clone().into(); 2000];
    for row in &mut report.sample.spread {
        (row.label, row.group) =
            (Some(long.clone()), Some(format!("{long}{}{long}", row.number % 40)));
    }
    let page = html(&report);
    assert!(page.len() < 5_000_000, "{} bytes", page.len());
    assert!(page.contains("of the 1,000,000 rows") && page.contains("29 other groups"));
}

#[test]
fn markup_stays_text_wherever_it_is_given() {
    let markup = || "<img src=x>\u{0}".to_owned();
    let mut report = Findings {
        naming: Naming { file: markup(), features: vec![markup(); 3].into(), ..Naming::default() },
        notes: vec![markup().into()],
        warnings: vec![markup().into()],
        tables: vec![Table { title: markup(), header: vec![markup()], rows: vec![vec![markup()]] }],
        ..full(10, 3, 2)
    };
    for row in &mut report.sample.spread {
        (row.label, row.group) = (Some(markup()), Some(markup()));
    }
    let page = html(&report);
    assert!(
        page.contains("&lt;img src=x&gt;") && !page.contains("<img") && !page.contains('\u{0}')
    );
}

#[test]
fn numbers_that_are_not_finite_are_left_out_of_the_pictures() {
    let mut report = full(10, 3, 2);
    report.sample.spread[0].scores[0] = f64::NAN;
    report.sample.spread[1].q = Some(f64::INFINITY);
    report.correlations = Some(Matrix::from_fn(2, 3, |_, j| [0.5, f64::NAN, 0.0][j]));
    assert_eq!(hints(&picture(&report, "scores")).len(), 9);
    assert_eq!(hints(&picture(&report, "correlations")), ["column 0"]);
    assert!(!html(&report).contains("NaN"));
}

#[test]
fn long_names_keep_the_part_that_tells_them_apart() {
    let mut report = full(10, 3, 2);
    report.naming.features =
        (0..3).map(|j| format!("measured_level_of_G{j}_in_the_first_sample")).collect();
    for name in ["biplot", "correlations", "loadings"] {
        let texts = texts(&picture(&report, name));
        assert!(
            (0..3).all(|j| texts.iter().any(|text| text.contains(&format!("G{j}")))),
            "{texts:?}"
        );
    }
}

#[test]
fn fewer_outlying_rows_are_named_if_their_names_are_long() {
    let mut report = full(10, 4, 2);
    for row in &mut report.sample.spread {
        (row.label, row.t2) =
            (Some(format!("specimen-{:06}", row.number)), Some(1e3 * row.number as f64));
    }
    let mut texts = texts(&picture(&report, "outliers"));
    texts.retain(|text| text.starts_with("specimen"));
    assert!(texts.len() == 4 && texts.contains(&"specimen-000010".to_owned()), "{texts:?}");
}
