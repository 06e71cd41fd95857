//! What the findings hold of the supplementary columns, for the pictures.

/// A column that had no part in the fit, and where it stands among the components.
#[derive(Debug, Clone)]
pub struct Supplement {
    /// The column's name.
    pub name: String,
    /// What it says of each kept component, over all the rows.
    pub standing: Standing,
}

/// Where a [`Supplement`] stands.
#[derive(Debug, Clone)]
pub enum Standing {
    /// A column of numbers has a correlation with each score.
    Correlations(Vec<f64>),
    /// Any other has groups, each with its name and its mean scores. The largest comes first.
    Centroids(Vec<(String, Vec<f64>)>),
}
