//! What the findings hold of categories and counts.

/// The places of a table's categories among its rows.
#[derive(Debug, Clone, Default)]
pub struct Map {
    /// Those of the recoded columns, which the components weigh.
    pub names: Vec<String>,
    /// One for each fitted category or column of counts, and then the supplementary ones.
    pub points: Vec<MapPoint>,
    /// Whether the table holds counts, so that a row weighs as much as its sum.
    pub has_counts: bool,
    /// Whether a category lies at the mean of its rows, and not beyond it.
    pub is_barycentric: bool,
}

/// One category, or one column of counts.
#[derive(Debug, Clone)]
pub struct MapPoint {
    /// As `colour=red`.
    pub name: String,
    /// As `red`, if that is clear by itself.
    pub short_name: String,
    /// One for each component.
    pub coordinates: Vec<f64>,
    /// Its share of each component's variance. A supplementary one has none.
    pub contributions: Vec<f64>,
}
