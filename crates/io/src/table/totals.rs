//! Rows that sum up other rows, which a spreadsheet often has and a fit must not.
//!
//! Totals are left out on two signs together: the word, and numbers that are the sums of the rows
//! above. One sign alone is only reported, since Total is also a firm and Average also a grade.

use hotelling_matrix::Real;

use super::{Batch, Tally};

const TOTALS: [&str; 11] = [
    "total", "totals", "subtotal", "totale", "totaal", "sum", "summe", "somme", "suma", "gesamt",
    "overall",
];
const STATISTICS: [&str; 9] =
    ["mean", "average", "avg", "median", "sd", "std", "stdev", "mittelwert", "moyenne"];

/// A word on more rows than this names a category.
const MOST_SUMMARIES: usize = 6;

/// A total is often the rounded sum of numbers that were then rounded themselves.
const ROUNDING: f64 = 0.005;

#[derive(Clone)]
struct Sums {
    columns: Vec<f64>,
    rows: u64,
}

impl Sums {
    fn new(features: usize) -> Self {
        Self { columns: vec![0.0; features], rows: 0 }
    }

    fn add<T: Real>(&mut self, row: &[T]) {
        for (sum, value) in self.columns.iter_mut().zip(row) {
            *sum += if value.is_nan() { 0.0 } else { value.to_f64() };
        }
        self.rows += 1;
    }

    /// How many of a row's values are these sums, and how many are something else.
    fn compare<T: Real>(&self, row: &[T]) -> (usize, usize) {
        let present = row.iter().zip(&self.columns).filter(|(value, _)| !value.is_nan());
        let is_sum = |&(value, sum): &(&T, &f64)| {
            *sum != 0.0 && (value.to_f64() - sum).abs() <= ROUNDING * sum.abs()
        };
        let equal = present.clone().filter(is_sum).count();
        (equal, present.count() - equal)
    }

    /// Some columns may be rates, which nobody adds up.
    fn are_mostly<T: Real>(&self, row: &[T]) -> bool {
        let (equal, other) = self.compare(row);
        equal >= other.max(if self.rows > 1 { 1 } else { 2 })
    }
}

pub(super) struct Totals {
    all: Sums,
    /// Of the rows since the last total.
    section: Sums,
    left_out: Vec<u64>,
    /// The rows with only the word.
    named: Vec<u64>,
    /// The latest row, if it has only the numbers.
    unnamed: Option<u64>,
}

impl Totals {
    pub fn new(features: usize) -> Self {
        let sums = Sums::new(features);
        Self { all: sums.clone(), section: sums, left_out: vec![], named: vec![], unnamed: None }
    }

    pub fn remove<T: Real>(&mut self, batch: &mut Batch<T>) {
        let Some(last) = batch.rows().checked_sub(1) else { return };
        self.unnamed = None;
        // Bare numbers beyond one batch come from a program, and are not worth the additions.
        if self.all.rows > 0 && batch.labels(0).next().is_none() {
            return;
        }
        let earlier = self.left_out.len();
        for row in 0..=last {
            let (values, place) = (batch.row(row), batch.place(row));
            if batch.labels(row).any(says_total)
                && (self.section.are_mostly(values) || self.all.are_mostly(values))
            {
                self.left_out.push(place);
                self.section = Sums::new(values.len());
            } else if self.named.len() <= MOST_SUMMARIES && batch.labels(row).any(is_summary) {
                self.named.push(place);
            } else {
                if row == last && self.all.rows > 2 && matches!(self.all.compare(values), (2.., 0))
                {
                    self.unnamed = Some(place);
                }
                self.all.add(values);
                self.section.add(values);
            }
        }
        let totals = &self.left_out[earlier..];
        if !totals.is_empty() {
            let is_data = |&row: &usize| totals.binary_search(&batch.place(row)).is_err();
            *batch = batch.select((0..=last).filter(is_data));
        }
    }

    pub fn finish(mut self, tally: &mut Tally) {
        if self.named.len() > MOST_SUMMARIES {
            self.named.clear();
        }
        self.named.extend(self.unnamed);
        (tally.totals, tally.possible_summaries) = (self.left_out, self.named);
    }
}

fn is_one_of(words: &[&str], text: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn says_total(label: &str) -> bool {
    label.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2 && is_one_of(&TOTALS, word))
}

fn is_summary(label: &str) -> bool {
    let label = label.trim_end_matches([':', '.']);
    is_one_of(&TOTALS, label) || is_one_of(&STATISTICS, label)
}
