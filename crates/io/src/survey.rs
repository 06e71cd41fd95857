//! What the reader of a format knows about a table before its first row is read.

use crate::dialect::Dialect;
use crate::lines::Lines;
use crate::message::Remarks;

/// The floating-point type that holds a file's numbers without loss or waste.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    /// `f32`
    Single,
    /// `f64`
    Double,
}

/// What the sampled cells of a column are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    Numbers,
    Text,
    /// Text such as `125 b` or `3 lux`, which may be meant as numbers.
    Annotated,
    /// What names things even if it is made of digits: 001, 002, or a data frame's index.
    Codes,
    Empty,
    /// The sample has only gaps, and the file goes on.
    Unknown,
}

/// How the sampled cells of a column differ from each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variety {
    /// Some are equal, or it is not known.
    Repeats,
    Distinct,
    /// They are numbers that rise or fall throughout.
    Sorted,
    /// They count the rows: 1, 2, 3, and so on.
    Running,
}

#[derive(Debug, Clone)]
pub(crate) struct Column {
    /// As in the header, so perhaps empty.
    pub name: String,
    pub content: Content,
    pub variety: Variety,
    pub precision: Precision,
    pub has_fractions: bool,
    /// Whether its few values are partly numbers and partly words, as `1`, `2` and `3 or more` are.
    pub has_answers: bool,
    /// Its unit or percent sign, or nothing, if the sample shows how its numbers are written.
    pub unit: Option<String>,
}

impl Column {
    pub fn new(name: String, content: Content, variety: Variety) -> Self {
        Self {
            name,
            content,
            variety,
            precision: Precision::Double,
            has_fractions: false,
            has_answers: false,
            unit: None,
        }
    }

    pub fn numbers(name: String, precision: Precision) -> Self {
        Self { precision, ..Self::new(name, Content::Numbers, Variety::Repeats) }
    }

    /// A column that names the rows.
    pub fn row_names(name: String) -> Self {
        Self::new(name, Content::Codes, Variety::Distinct)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Survey {
    pub columns: Vec<Column>,
    pub named: bool,
    pub dialect: Dialect,
    /// What messages call the place of a row.
    pub place: &'static str,
    /// The number of rows, if the format tells it.
    pub rows: Option<u64>,
    /// The number of entries, if the format is sparse.
    pub stored_entries: Option<u64>,
    /// The columns that a workbook hides, counted from 1.
    pub hidden: Lines,
    pub remarks: Remarks,
}

impl Survey {
    /// A table that is not text.
    pub fn new(columns: Vec<Column>, rows: Option<u64>) -> Self {
        Self {
            named: columns.iter().any(|column| !column.name.is_empty()),
            columns,
            dialect: Dialect::default(),
            place: "row",
            rows,
            stored_entries: None,
            hidden: Lines::default(),
            remarks: Remarks::default(),
        }
    }
}

/// Whether a column's values count its rows, by ones or by years. Fewer than ten may do so by
/// chance. Some rows may have been deleted, and a few, such as totals, may have no number.
pub(crate) fn is_running(values: impl Iterator<Item = Option<f64>>) -> bool {
    let (mut numbers, mut others) = (Vec::<f64>::new(), 0);
    for value in values {
        numbers.extend(value);
        others += usize::from(value.is_none());
        let turns = numbers.last_chunk().is_some_and(|[a, b, c]| (b - a) * (c - b) <= 0.0);
        if turns || others > 3 || value.is_some_and(|value| value.fract() != 0.0) {
            return false;
        }
    }
    let are_years = numbers.iter().all(|year| (1700.0..=2100.0).contains(year));
    let by = |step: f64| numbers.windows(2).filter(|it| (it[1] - it[0]).abs() == step).count();
    let is_usual = |step: f64| 4 * by(step) >= 3 * numbers.len();
    numbers.len() >= 10
        && (is_usual(1.0) || (are_years && [2.0, 4.0, 5.0, 10.0].into_iter().any(is_usual)))
}
