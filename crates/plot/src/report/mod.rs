//! One self-contained page about a fit, and its pictures.

mod columns;
mod diagnostics;
mod page;
mod rows;
mod scores;
mod scree;
mod summary;

use hotelling_matrix::Matrix;

use crate::{Picture, text};
use rows::Shown;

/// The size of the report's charts, in pixels: two fit a laptop, and one stays legible on a phone.
const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 360.0;
/// The most characters of a name that are shown.
const NAME_LENGTH: usize = 40;

/// What is known about a fit. Fill in what the model has and leave the rest at its default: the
/// page shows whatever can be drawn from it.
///
/// ```
/// use hotelling_matrix::Matrix;
/// use hotelling_plot::{Report, Row};
///
/// let row = |number, scores: [f64; 2]| Row { number, scores: scores.into(), ..Row::default() };
/// let report = Report {
///     title: "people.csv".into(),
///     method: "Principal component analysis".into(),
///     row_count: Some(3),
///     features: vec!["height".into(), "weight".into()],
///     kept: 2,
///     shares: vec![0.9, 0.1],
///     loadings: Some(Matrix::from_vec(vec![0.6, 0.8, 0.8, -0.6], 2, 2)?),
///     rows: vec![row(1, [-3.0, 0.5]), row(2, [0.0, -1.0]), row(3, [3.0, 0.5])],
///     ..Report::default()
/// };
///
/// assert!(report.to_html().contains("people.csv"));
/// for plot in report.plots() {
///     let (file, contents) = (format!("{}.svg", plot.name), plot.picture.to_svg());
///     assert!(contents.starts_with("<svg"), "{file}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The heading, such as the name of the input file.
    pub title: String,
    /// The kind of model in words, such as "Sparse PCA".
    pub method: String,
    /// How many rows were fitted, if that is known.
    pub row_count: Option<usize>,
    /// The names of the d columns that were fitted.
    pub features: Vec<String>,
    /// Sentences for the summary: how the table was prepared, what was dropped, how the fit ended.
    pub notes: Vec<String>,
    /// Sentences that the reader must not miss.
    pub warnings: Vec<String>,
    /// The number k of components, or of numbers in a code, that the model keeps.
    pub kept: usize,
    /// The leading components' fractions of the whole variance. Give more than k where they are
    /// known, so that the scree plot shows what was dropped; give none for an autoencoder.
    pub shares: Vec<f64>,
    /// How many components a rule would keep.
    pub suggestion: Option<Suggestion>,
    /// The components, k x d. A nonlinear model has none.
    pub loadings: Option<Matrix<f64>>,
    /// The correlation of each component's scores with each column, k x d; only the first two
    /// rows are drawn.
    pub correlations: Option<Matrix<f64>>,
    /// All the rows, or an even sample, in any order; a row given twice counts once. Beyond
    /// [`Report::MOST_ROWS`] the report thins them itself.
    pub rows: Vec<Row>,
    /// If `rows` is a sample, the most outlying of all the rows.
    pub outlying: Vec<Row>,
    /// The control limits of the rows' T² and Q.
    pub limits: Option<Limits>,
    /// The near-exact dependencies among the columns as formulas, or `None` if nobody looked.
    pub dependencies: Option<Vec<String>>,
    /// Further tables for the end of the page, such as the worst cells of a robust fit.
    pub tables: Vec<Table>,
}

/// One row of the table, as the model sees it.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Its place in the input, from 1.
    pub number: usize,
    /// Its name. Without one it is called by its number.
    pub label: Option<String>,
    /// Its group, which chooses its colour.
    pub group: Option<String>,
    /// Its scores; only the first two are drawn.
    pub scores: Vec<f64>,
    /// Hotelling's T², if the model has one.
    pub t2: Option<f64>,
    /// The squared residual Q. Give `None` if the model drops nothing, where Q is only rounding.
    pub q: Option<f64>,
}

/// How many components a rule would keep.
#[derive(Clone, Debug)]
pub struct Suggestion {
    /// The number of components.
    pub components: usize,
    /// Why, as a whole sentence.
    pub reason: String,
}

/// The values of T² and Q that an ordinary row stays under.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The number of components that T² and Q were computed with.
    pub components: usize,
    /// The chance that an ordinary row stays under one limit, such as 0.99.
    pub confidence: f64,
    /// The limit of T².
    pub t2: Option<f64>,
    /// The limit of Q.
    pub q: Option<f64>,
    /// How many of all the rows, not only of the sample, exceed either limit.
    pub rows_beyond: usize,
}

/// A table of text. The page shows its first 20 rows.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The heading above it.
    pub title: String,
    /// The names of its columns.
    pub header: Vec<String>,
    /// Its cells, row by row.
    pub rows: Vec<Vec<String>>,
}

/// One picture of a report.
#[derive(Debug)]
pub struct Plot {
    /// A name for its file: `scree`, `scores`, `biplot`, `correlations`, `loadings` or `outliers`.
    pub name: &'static str,
    /// How to read it.
    pub caption: String,
    /// The picture.
    pub picture: Picture,
}

impl Report {
    /// The most rows that a picture shows, which keeps the page under 5 MB whatever their names.
    pub const MOST_ROWS: usize = 2000;

    /// The report as one HTML page, with no script and nothing to fetch.
    pub fn to_html(&self) -> String {
        page::write(self, &Shown::with_outlying(self))
    }

    /// The pictures of the page, for files of their own.
    pub fn plots(&self) -> Vec<Plot> {
        self.plots_of(&Shown::with_outlying(self))
    }

    fn plots_of(&self, shown: &Shown<'_>) -> Vec<Plot> {
        let even = Shown::evenly(self);
        let plots = [
            scree::plot(self),
            scores::plot(self, &even),
            scores::biplot(self, &even),
            columns::correlation_circle(self),
            columns::heat_map(self),
            diagnostics::plot(self, shown),
        ];
        plots.into_iter().flatten().collect()
    }

    /// "PC1", or "code 1" for a model without components.
    fn component_name(&self, index: usize) -> String {
        let is_linear = self.loadings.is_some() || !self.shares.is_empty();
        format!("{}{}", if is_linear { "PC" } else { "code " }, index + 1)
    }

    /// The component's name, with its share where that is known.
    fn axis_label(&self, index: usize) -> String {
        let name = self.component_name(index);
        match self.shares.get(index) {
            Some(&share) => format!("{name} ({} of the variance)", text::percent(share)),
            None => name,
        }
    }

    fn feature_name(&self, index: usize) -> String {
        let name = self.features.get(index);
        name.map_or_else(|| format!("X{}", index + 1), |name| text::shorten(name, NAME_LENGTH))
    }
}

/// The indices below `count`, from the largest `size` to the smallest. NaN counts as least.
fn largest_first(count: usize, size: impl Fn(usize) -> f64) -> Vec<usize> {
    let sizes: Vec<f64> = (0..count).map(|index| size(index).max(f64::NEG_INFINITY)).collect();
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&a, &b| sizes[b].total_cmp(&sizes[a]));
    order
}
