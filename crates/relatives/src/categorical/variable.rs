//! What a column holds: numbers, or the codes of categories.

use alloc::string::String;
use alloc::vec::Vec;

/// A column of a table that may have categories.
///
/// A cell of a column of categories holds a *code*: the position of its category in the list, from
/// 0, or else [`GAP`](Self::GAP).
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Variable {
    /// Measurements, or counts.
    Number,
    /// The names of the categories, in the order of their codes.
    Categories(Vec<String>),
}

impl Variable {
    /// The code of a missing answer, as in pandas. It counts as the column's average: a little of
    /// each category, by their shares.
    pub const GAP: f64 = -1.0;

    /// The column that has these `cells`, and the code of each. Its categories are sorted.
    pub fn coded<'a>(cells: impl IntoIterator<Item = &'a str>) -> (Self, Vec<f64>) {
        let cells = Vec::from_iter(cells);
        let mut names = cells.clone();
        names.sort_unstable();
        names.dedup();
        let code = |cell: &&str| names.partition_point(|name| name < cell) as f64;
        let codes = cells.iter().map(code).collect();
        (Self::Categories(names.into_iter().map(String::from).collect()), codes)
    }

    /// The names of its categories, unless it holds numbers.
    pub fn categories(&self) -> Option<&[String]> {
        match self {
            Self::Number => None,
            Self::Categories(names) => Some(names),
        }
    }

    /// The columns that it takes in the recoded table.
    pub(super) fn width(&self) -> usize {
        self.categories().map_or(1, <[String]>::len)
    }
}
