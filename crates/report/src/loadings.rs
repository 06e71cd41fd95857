//! Loadings as psych and SPSS print them: sorted, with the small ones blank.

use hotelling::Matrix;
use hotelling_analysis::words::{counted, hundredths, table};
use hotelling_analysis::{Findings, Loadings, Table};
use hotelling_io::printable;

use crate::components::count_of;

/// A smaller loading, in its column's deviations, is left blank. It explains under a tenth of that
/// column, and is the usual cut-off of psych and of textbooks.
const THRESHOLD: f64 = 0.3;

/// The most features in the summary's table of loadings, and the most components in any.
const MOST_FEATURES: usize = 60;
const MOST_COMPONENTS: usize = 10;

/// What the numbers of [`shown_loadings`](Findings::shown_loadings) are, as a sentence.
pub fn meaning_of_loadings(findings: &Findings) -> String {
    let noun = findings.noun();
    match (findings.loadings.is_some(), findings.is_oblique(), findings.scaled) {
        (false, ..) => "The loadings are the entries of unit vectors, not correlations.".into(),
        (true, false, true) => {
            format!("A loading is the correlation of a column with a {noun}.")
        }
        (true, false, false) => {
            format!("A loading is what one deviation of a {noun} adds to a column, in its unit.")
        }
        (true, true, _) => format!(
            "The loadings are the pattern: what one deviation of a {noun} adds to a column while \
             the others stay fixed."
        ),
    }
}

/// The columns, grouped by the component on which each loads most, and the heaviest first.
pub fn sorted_features(findings: &Findings, loadings: &Matrix<f64>) -> Vec<usize> {
    // Loadings that differ only by rounding stay in the table's order.
    let size = |i: usize, j: usize| (1e4 * relative(findings, loadings[(i, j)], j)).round() as i64;
    let mut order = Vec::from_iter(0..loadings.columns());
    order.sort_by_cached_key(|&j| {
        let home = (0..loadings.rows()).min_by_key(|&i| -size(i, j));
        home.map(|i| (i, -size(i, j)))
    });
    order
}

/// The size of a loading in its column's deviations.
fn relative(findings: &Findings, loading: f64, column: usize) -> f64 {
    (loading / findings.deviations[column]).abs().max(0.0)
}

/// The sorted loadings with the small ones blank, and the correlations of oblique axes.
pub fn loading_tables(findings: &Findings, most_features: usize) -> Vec<Table> {
    loading_table(findings, most_features).into_iter().chain(correlation_table(findings)).collect()
}

pub fn loadings_as_text(findings: &Findings) -> Option<String> {
    let text = |Table { title, header, rows }| {
        let header = Vec::from_iter(header.iter().map(String::as_str));
        format!("{title}:\n{}", table(&header, 1..header.len(), rows))
    };
    loading_tables(findings, MOST_FEATURES)
        .into_iter()
        .map(text)
        .reduce(|all, next| format!("{all}\n\n{next}"))
}

fn loading_table(findings: &Findings, most_features: usize) -> Option<Table> {
    let Loadings { matrix, .. } = findings.loadings.as_ref()?;
    let shown = findings.kept.min(MOST_COMPONENTS);
    let is_large = |i: usize, j: usize| relative(findings, matrix[(i, j)], j) >= THRESHOLD;
    let cell = |i, j| match matrix[(i, j)] {
        _ if !is_large(i, j) => String::new(),
        loading if findings.scaled => format!("{loading:.2}"),
        loading => hotelling_plot::number(loading).replace('−', "-"),
    };
    let row = |&j: &usize| {
        let cells = (0..shown).map(|i| cell(i, j));
        let shares =
            findings.uniquenesses.get(j).into_iter().flat_map(|&own| [Some(1.0 - own), Some(own)]);
        let shares =
            shares.chain(findings.feature_kmo.get(j).copied().filter(|_| findings.has_factors()));
        let shares = shares.map(|share| share.map_or_else(String::new, hundredths));
        [printable(&findings.features()[j])].into_iter().chain(cells).chain(shares).collect()
    };
    let order = sorted_features(findings, matrix);
    let rows = order.iter().take(most_features).map(row).collect();
    let unit = if findings.scaled { "" } else { " of their column's deviation" };
    let mut title = format!("Loadings, without those under {THRESHOLD}{unit}");
    if order.len() > most_features || findings.kept > shown {
        let features = counted(order.len(), "feature");
        title += &format!(" (the start of {features} and {})", count_of(findings, findings.kept));
    }
    let last: &[&str] = match (findings.has_factors(), findings.feature_kmo.is_empty()) {
        (false, _) => &[],
        (true, true) => &["communality", "uniqueness"],
        (true, false) => &["communality", "uniqueness", "KMO"],
    };
    Some(grid(findings, title, rows, last))
}

/// The lower triangle, unless it would print as zeros.
fn correlation_table(findings: &Findings) -> Option<Table> {
    let phi = findings.score_correlations.as_ref().filter(|_| findings.is_oblique())?;
    let (names, shown) = (findings.component_names(), findings.kept.min(MOST_COMPONENTS));
    let row = |i: usize| {
        let cell = |j| if j <= i { hundredths(phi[(i, j)]) } else { String::new() };
        [names[i].clone()].into_iter().chain((0..shown).map(cell)).collect()
    };
    let title = format!("Correlations of the {}", findings.axes_noun());
    Some(grid(findings, title, (0..shown).map(row).collect(), &[]))
}

/// Named rows under the components' names, and those of any `last` columns.
fn grid(findings: &Findings, title: String, rows: Vec<Vec<String>>, last: &[&str]) -> Table {
    let names = findings.component_names().into_iter().take(MOST_COMPONENTS);
    let header =
        [String::new()].into_iter().chain(names).chain(last.iter().map(|&name| name.into()));
    Table { title, header: header.collect(), rows }
}
