//! What a caller is told of a table's columns.

use std::sync::Arc;

use crate::dialect::Dialect;
use crate::survey::Precision;

/// What a table's columns are. Copies share the names, of which there may be millions.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Schema {
    /// The names of all the file's columns. Those that it does not name are X1, X2, ….
    pub columns: Arc<[String]>,
    /// Whether the file names its columns. If not, all the names are invented.
    pub named: bool,
    /// The names of the numeric columns that are read.
    pub features: Arc<[String]>,
    /// Each feature's unit or percent sign, or nothing. A format without such signs has none.
    /// Any `categories` are listed too, each at its position.
    pub units: Option<Arc<[String]>>,
    /// Where each feature stands among `columns`.
    pub feature_columns: Vec<usize>,
    /// Those of [`ReadOptions::model_spares`](crate::ReadOptions::model_spares) that the file lacks.
    pub absent_features: Vec<usize>,
    /// The names of the columns that are kept as text, in the file's order. One may be empty.
    pub labels: Vec<String>,
    /// The labels that a model is to take as categories, by their positions.
    pub categories: Vec<CategoryColumn>,
    /// The label that names each row: the one asked for, or else the first that differs on every
    /// sampled row.
    pub id: Option<usize>,
    /// The label that groups the rows.
    pub group: Option<usize>,
    /// The labels that were asked for as supplementary, in that order.
    pub supplementary: Vec<usize>,
    /// The precision in which the file holds its features.
    pub precision: Precision,
    /// How the file is written.
    pub dialect: Dialect,
    /// What [`Batch::place`](crate::Batch::place) counts: "line" in text, "column" in a transposed
    /// file, or else "row".
    pub place: &'static str,
    /// The number of entries that the file stores, if its format is sparse.
    pub stored_entries: Option<u64>,
}

/// A column that is read as a label, and that a model is to take as categories.
#[derive(Debug, Clone, PartialEq)]
pub struct CategoryColumn {
    /// As in [`Schema::columns`].
    pub name: String,
    /// Where it stands among the features and the categories together.
    pub position: usize,
    /// Where it stands among the labels.
    pub label: usize,
    /// Whether the user or a model has named it, and no rule has chosen it.
    pub is_listed: bool,
    /// Whether it was also asked for as a label, such as the group.
    pub is_carried: bool,
    /// Whether it is text that differs on every sampled row.
    pub could_name_rows: bool,
}
