//! What the findings hold of the rows.

/// The rows that the pictures show.
#[derive(Debug, Clone, Default)]
pub struct Sample {
    /// All the rows, or an even sample of them, in the table's order.
    pub spread: Vec<Row>,
    /// The rows that lie furthest beyond a limit, whether or not they are in the spread.
    pub outlying: Vec<Row>,
    /// If the features are many, the cells of a few rows of the spread, each after its number.
    pub curves: Vec<(usize, Vec<f64>)>,
    /// What the rows are judged by.
    pub limits: Option<Limits>,
    /// The name of the column that groups the rows.
    pub group_name: Option<String>,
    /// Whether the rows' names were asked for. If not, a page holds only those that it prints.
    pub names_every_row: bool,
}

impl Sample {
    /// The most rows of the spread, which keeps the page under 5 MB whatever their names.
    pub const MOST_ROWS: usize = 2000;
    /// The fewest features of a row that is taken for a curve, whatever their names.
    pub const FEWEST_IN_CURVE: usize = 20;
    /// The scores that the grid of pictures shows, of which each row keeps at least as many.
    pub const LEADING_SCORES: usize = 4;
}

/// One row of the table, as the model sees it.
#[derive(Debug, Clone, Default)]
pub struct Row {
    /// Its place in the input, from 1.
    pub number: usize,
    /// Its name. Without one it is called by its number.
    pub label: Option<String>,
    /// Its group, which chooses its colour.
    pub group: Option<String>,
    /// Its label that is a date, as it was written.
    pub date: Option<String>,
    /// Its leading scores, as far as the pictures need them.
    pub scores: Vec<f64>,
    /// Its distance within the model.
    pub t2: Option<f64>,
    /// `None` if the model drops nothing, where Q is only rounding.
    pub q: Option<f64>,
}

/// The values of T² and Q that an ordinary row stays under.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// The number of components that T² and Q were computed with.
    pub components: usize,
    /// The chance that an ordinary row stays under one limit, such as 0.99.
    pub confidence: f64,
    /// `None` if the rows are too few.
    pub t2: Option<f64>,
    /// `None` if the model drops nothing.
    pub q: Option<f64>,
    /// How many of all the rows, not only of the sample, exceed either limit.
    pub rows_beyond: usize,
}

impl Limits {
    /// The larger of T² and Q as a multiple of its limit, if either has one.
    pub fn excess(&self, t2: Option<f64>, q: Option<f64>) -> Option<f64> {
        let pairs = [t2.zip(self.t2), q.zip(self.q)].into_iter().flatten();
        pairs.map(|(value, limit)| value / limit).reduce(f64::max)
    }
}
