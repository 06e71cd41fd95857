//! Loadings as psych and SPSS print them: what one deviation of a score adds to each column.
//!
//! Rotated models and factor analysis have these. They are no unit vectors, and for scaled columns
//! and uncorrelated scores they are correlations.

use hotelling::{Adequacy, Matrix, RotationMethod};
use hotelling_io::printable;
use serde_json::{Value, json};

use super::{Findings, Table};
use crate::error::Result;
use crate::remedy::Setting;
use crate::words::{counted, hundredths, number, table, thousands};

/// A smaller loading, in its column's deviations, is left blank. It explains under a tenth of that
/// column, and is the usual cut-off of psych and of textbooks.
const THRESHOLD: f64 = 0.3;

/// The most features in the summary's table of loadings, and the most components in any.
const MOST_FEATURES: usize = 60;
const MOST_COMPONENTS: usize = 10;

/// Scores that correlate by more than this have merged, and their loadings are large numbers that
/// cancel.
const MERGED: f64 = 0.99;

/// Kaiser's least measure of sampling adequacy.
const LEAST_KMO: f64 = 0.5;

#[derive(Debug, Clone)]
pub struct Loadings {
    /// k x d. If the scores correlate, this is the *pattern*.
    pub matrix: Matrix<f64>,
    /// The variance that each accounts for.
    pub variances: Vec<f64>,
}

impl Findings {
    /// From now on the summary, the files and the pictures show these, and not the components.
    ///
    /// `correlations` are those of the components or factors with the columns, and `among_scores`
    /// those with each other.
    pub(crate) fn set_loadings(
        &mut self,
        loadings: Loadings,
        correlations: Matrix<f64>,
        among_scores: Matrix<f64>,
    ) {
        self.set("loadings", loadings.matrix.iter_rows().collect::<Value>());
        self.set("component_correlations", among_scores.iter_rows().collect::<Value>());
        self.kept = loadings.matrix.rows();
        self.keeps_distances = false;
        self.loadings = Some(loadings);
        self.correlations = Some(correlations);
        self.score_correlations = Some(among_scores);
    }

    /// Says how the loadings were rotated.
    pub(crate) fn set_rotation(&mut self, method: RotationMethod) {
        let name = format!("{method:?}").to_lowercase();
        let pattern = format!(
            ", so the {} may correlate, and the loadings are the pattern",
            self.axes_noun()
        );
        let oblique = if method == RotationMethod::Varimax { "" } else { &pattern };
        self.is_rotated = true;
        self.note(format!("Rotated by {name}{oblique}."));
    }

    /// Refuses an oblique rotation that has turned two components into nearly the same one.
    pub(crate) fn check_rotation(&self) -> Result<()> {
        let Some(phi) = &self.score_correlations else { return Ok(()) };
        let mut pairs = (0..phi.rows()).flat_map(|i| (0..i).map(move |j| (i, j)));
        let Some((i, j)) = pairs.find(|&pair| phi[pair].abs() > MERGED) else { return Ok(()) };
        let remedy =
            if self.scaled { Setting::Rotate.to("varimax") } else { Setting::Scale.into() };
        let (first, second) = (self.component_name(j), self.component_name(i));
        let fault = format!("this rotation makes {first} and {second} nearly the same; use ");
        Err(self.naming.error(message![fault, remedy, ", or keep fewer components"]))
    }

    /// Whether the model's axes are hidden factors, which its scores only estimate.
    pub(crate) fn has_factors(&self) -> bool {
        !self.uniquenesses.is_empty()
    }

    /// "component" or "factor".
    pub(crate) fn noun(&self) -> &'static str {
        if self.has_factors() { "factor" } else { "component" }
    }

    /// "3 components" or "1 factor".
    pub(crate) fn count_of(&self, count: usize) -> String {
        counted(count, self.noun())
    }

    /// What an oblique rotation lets correlate.
    fn axes_noun(&self) -> &'static str {
        if self.has_factors() { "factors" } else { "scores" }
    }

    /// Whether any two components or factors correlate by enough to print.
    pub(crate) fn is_oblique(&self) -> bool {
        let Some(phi) = &self.score_correlations else { return false };
        (0..phi.rows()).any(|i| (0..i).any(|j| phi[(i, j)].abs() >= 0.005))
    }

    /// What the numbers of [`shown_loadings`](Self::shown_loadings) are, as a sentence.
    pub(crate) fn meaning_of_loadings(&self) -> String {
        let noun = self.noun();
        match (self.loadings.is_some(), self.is_oblique(), self.scaled) {
            (false, ..) => "The loadings are the entries of unit vectors, not correlations.".into(),
            (true, false, true) => {
                format!("A loading is the correlation of a column with a {noun}.")
            }
            (true, false, false) => {
                format!(
                    "A loading is what one deviation of a {noun} adds to a column, in its unit."
                )
            }
            (true, true, _) => format!(
                "The loadings are the pattern: what one deviation of a {noun} adds to a column while \
                 the others stay fixed."
            ),
        }
    }

    /// Says whether the columns have enough in common to look for factors behind them.
    pub(crate) fn set_adequacy(&mut self, adequacy: &Adequacy) {
        let test = adequacy.bartlett.map_or_else(String::new, |test| {
            let (statistic, p) = (test.chi_squared, test.p_value);
            let degrees = test.degrees_of_freedom;
            let keys =
                json!({ "chi_squared": statistic, "degrees_of_freedom": degrees, "p_value": p });
            self.set("bartlett", keys);
            let p = if p < 0.001 { "< 0.001".to_owned() } else { format!("= {p:.3}") };
            format!(" Bartlett's test: χ²({}) = {}, p {p}.", thousands(degrees), number(statistic))
        });
        self.set("kmo", adequacy.kmo);
        self.note(format!("Kaiser-Meyer-Olkin measure: {:.2}.{test}", adequacy.kmo));
        if adequacy.kmo < LEAST_KMO {
            self.warn(format!(
                "The Kaiser-Meyer-Olkin measure is under {LEAST_KMO}: the columns have too little \
                 in common for the loadings to mean much."
            ));
        }
    }

    /// The columns, grouped by the component on which each loads most, and the heaviest first.
    pub(crate) fn sorted_features(&self, loadings: &Matrix<f64>) -> Vec<usize> {
        // Loadings that differ only by rounding stay in the table's order.
        let size = |i: usize, j: usize| (1e4 * self.relative(loadings[(i, j)], j)).round() as i64;
        let mut order = Vec::from_iter(0..loadings.columns());
        order.sort_by_cached_key(|&j| {
            let home = (0..loadings.rows()).min_by_key(|&i| -size(i, j));
            home.map(|i| (i, -size(i, j)))
        });
        order
    }

    /// The size of a loading in its column's deviations.
    fn relative(&self, loading: f64, column: usize) -> f64 {
        (loading / self.deviations[column]).abs().max(0.0)
    }

    /// The sorted loadings with the small ones blank, and the correlations of oblique axes.
    pub(crate) fn loading_tables(&self, most_features: usize) -> Vec<Table> {
        self.loading_table(most_features).into_iter().chain(self.correlation_table()).collect()
    }

    pub(super) fn loadings_as_text(&self) -> Option<String> {
        let text = |Table { title, header, rows }| {
            let header = Vec::from_iter(header.iter().map(String::as_str));
            format!("{title}:\n{}", table(&header, 1..header.len(), rows))
        };
        self.loading_tables(MOST_FEATURES)
            .into_iter()
            .map(text)
            .reduce(|all, next| format!("{all}\n\n{next}"))
    }

    fn loading_table(&self, most_features: usize) -> Option<Table> {
        let Loadings { matrix, .. } = self.loadings.as_ref()?;
        let shown = self.kept.min(MOST_COMPONENTS);
        let is_large = |i: usize, j: usize| self.relative(matrix[(i, j)], j) >= THRESHOLD;
        let cell = |i, j| match matrix[(i, j)] {
            _ if !is_large(i, j) => String::new(),
            loading if self.scaled => format!("{loading:.2}"),
            loading => hotelling_plot::number(loading).replace('−', "-"),
        };
        let row = |&j: &usize| {
            let cells = (0..shown).map(|i| cell(i, j));
            let uniqueness = self.uniquenesses.get(j).map(|share| format!("{share:.2}"));
            [printable(&self.features()[j])].into_iter().chain(cells).chain(uniqueness).collect()
        };
        let order = self.sorted_features(matrix);
        let rows = order.iter().take(most_features).map(row).collect();
        let unit = if self.scaled { "" } else { " of their column's deviation" };
        let mut title = format!("Loadings, without those under {THRESHOLD}{unit}");
        if order.len() > most_features || self.kept > shown {
            let features = counted(order.len(), "feature");
            title += &format!(" (the start of {features} and {})", self.count_of(self.kept));
        }
        Some(self.grid(title, rows, self.has_factors().then_some("uniqueness")))
    }

    /// The lower triangle, unless it would print as zeros.
    fn correlation_table(&self) -> Option<Table> {
        let phi = self.score_correlations.as_ref().filter(|_| self.is_oblique())?;
        let (names, shown) = (self.score_names(), self.kept.min(MOST_COMPONENTS));
        let row = |i: usize| {
            let cell = |j| if j <= i { hundredths(phi[(i, j)]) } else { String::new() };
            [names[i].clone()].into_iter().chain((0..shown).map(cell)).collect()
        };
        let title = format!("Correlations of the {}", self.axes_noun());
        Some(self.grid(title, (0..shown).map(row).collect(), None))
    }

    /// Named rows under the components' names, and that of any `last` column.
    fn grid(&self, title: String, rows: Vec<Vec<String>>, last: Option<&str>) -> Table {
        let names = self.score_names().into_iter().take(MOST_COMPONENTS);
        let header = [String::new()].into_iter().chain(names).chain(last.map(String::from));
        Table { title, header: header.collect(), rows }
    }
}
