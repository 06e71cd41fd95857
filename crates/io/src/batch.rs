//! Rows in memory.

use std::ops::Range;

use hotelling_matrix::{Matrix, MatrixView, Real, vector};

use crate::Message;
use crate::error::{Result, reserve};
use crate::ranges::Ranges;

/// Consecutive rows of a table, or all of them.
#[derive(Debug, Clone)]
pub struct Batch<T> {
    pub(crate) features: usize,
    pub(crate) values: Vec<T>,
    /// Those of the values, once they are known. Whatever changes a value must forget them.
    pub(crate) ranges: Option<Ranges<T>>,
    pub(crate) weights: Vec<T>,
    pub(crate) places: Vec<u64>,
    /// The places of the empty rows that keep theirs in outputs, in order.
    pub(crate) blanks: Vec<u64>,
    /// What is wrong with each row that could not be read, by its place.
    pub(crate) faults: Vec<(u64, Message)>,
    /// Every label's text, row after row, and where each ends.
    label_text: String,
    label_ends: Vec<usize>,
}

impl<T: Real> Batch<T> {
    /// No rows yet, of so many features.
    pub fn new(features: usize) -> Self {
        Self {
            features,
            values: Vec::new(),
            ranges: None,
            weights: Vec::new(),
            places: Vec::new(),
            blanks: Vec::new(),
            faults: Vec::new(),
            label_text: String::new(),
            label_ends: Vec::new(),
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.places.len()
    }

    /// The features, row after row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The same, to be changed.
    pub fn values_mut(&mut self) -> &mut [T] {
        self.ranges = None;
        &mut self.values
    }

    /// The features as a matrix, borrowed.
    #[expect(clippy::missing_panics_doc, reason = "a batch always holds whole rows")]
    pub fn view(&self) -> MatrixView<'_, T> {
        MatrixView::from_row_major(&self.values, self.rows(), self.features).expect("whole rows")
    }

    /// The features as a matrix, without a copy.
    #[expect(clippy::missing_panics_doc, reason = "a batch always holds whole rows")]
    pub fn into_matrix(self) -> Matrix<T> {
        Matrix::from_vec(self.values, self.places.len(), self.features).expect("whole rows")
    }

    /// Each row's weight, if a column of weights was named.
    pub fn weights(&self) -> Option<&[T]> {
        (!self.weights.is_empty()).then_some(&self.weights)
    }

    /// Where a row is in its file, counting from 1: see [`Schema::place`](crate::Schema::place).
    pub fn place(&self, row: usize) -> u64 {
        self.places[row]
    }

    /// The text of a row in one of [`Schema::labels`](crate::Schema::labels).
    pub fn label(&self, row: usize, label: usize) -> &str {
        let index = row * self.labels_per_row() + label;
        &self.label_text[self.label_start(index)..self.label_ends[index]]
    }

    /// All the labels of a row.
    pub fn labels(&self, row: usize) -> impl Iterator<Item = &str> {
        (0..self.labels_per_row()).map(move |label| self.label(row, label))
    }

    /// How many of the empty rows that keep their places in outputs stand above a row in this batch.
    pub fn blanks_before(&self, row: usize) -> usize {
        self.blanks.partition_point(|&blank| blank < self.places[row])
    }

    /// The rows that could not be read, and why: see [`ReadOptions::keep_bad_rows`].
    ///
    /// [`ReadOptions::keep_bad_rows`]: crate::ReadOptions::keep_bad_rows
    pub fn faults(&self) -> impl Iterator<Item = (usize, &Message)> {
        self.faults.iter().filter_map(|(at, why)| Some((self.places.binary_search(at).ok()?, why)))
    }

    /// Whether a row is one of the [`faults`](Self::faults).
    pub fn is_spoiled(&self, row: usize) -> bool {
        self.faults.iter().any(|&(place, _)| place == self.places[row])
    }

    /// Whether every value and weight is a finite number. The reader has looked already.
    pub fn is_finite(&self) -> bool {
        let known = self.ranges.as_ref().map(|ranges| ranges.is_finite);
        known.unwrap_or_else(|| vector::is_finite(&self.values)) && vector::is_finite(&self.weights)
    }

    pub(crate) fn ranges(&mut self) -> &Ranges<T> {
        self.ranges.get_or_insert_with(|| {
            let mut ranges = Ranges::new(self.features);
            ranges.widen(&self.values);
            ranges
        })
    }

    /// Whether a row lacks a value or its weight.
    pub fn has_gap(&self, row: usize) -> bool {
        self.row(row).iter().chain(self.weights.get(row)).any(|value| value.is_nan())
    }

    /// Makes all of a row gaps, for this reason.
    pub fn spoil(&mut self, row: usize, why: Message) {
        let values = self.values[row * self.features..][..self.features].iter_mut();
        values.chain(self.weights.get_mut(row)).for_each(|value| *value = T::from_f64(f64::NAN));
        self.ranges = None;
        self.faults.push((self.places[row], why));
    }

    /// The features of a row.
    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.features..][..self.features]
    }

    fn labels_per_row(&self) -> usize {
        self.label_ends.len().checked_div(self.rows()).unwrap_or(0)
    }

    fn label_start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.label_ends[before])
    }

    pub(crate) fn push_label(&mut self, text: &str) {
        self.label_text.push_str(text);
        self.label_ends.push(self.label_text.len());
    }

    /// Adds the rows of a later batch of the same table.
    ///
    /// # Errors
    /// If the system refuses the memory.
    pub fn append<U: Real>(&mut self, other: &Batch<U>) -> Result<()> {
        reserve(&mut self.values, other.values.len())?;
        reserve(&mut self.places, other.rows())?;
        reserve(&mut self.label_ends, other.label_ends.len())?;
        self.ranges = None;
        let convert = |value: &U| T::from_f64(value.to_f64());
        self.values.extend(other.values.iter().map(convert));
        self.weights.extend(other.weights.iter().map(convert));
        self.places.extend_from_slice(&other.places);
        self.blanks.extend_from_slice(&other.blanks);
        self.faults.extend_from_slice(&other.faults);
        let offset = self.label_text.len();
        self.label_ends.extend(other.label_ends.iter().map(|end| end + offset));
        self.label_text.push_str(&other.label_text);
        Ok(())
    }

    /// The labels, places and weights of some rows, with other features.
    ///
    /// # Panics
    /// Unless `values` has a row for each of `rows`.
    pub fn with_values<U: Real>(&self, rows: Range<usize>, values: Matrix<U>) -> Batch<U> {
        assert_eq!(values.rows(), rows.len(), "a row of values for each row");
        let (blanks, mut faults) = (self.blanks.clone(), self.faults.clone());
        faults.retain(|(place, _)| self.places[rows.clone()].binary_search(place).is_ok());
        let mut batch = Batch { blanks, faults, ..Batch::new(values.columns()) };
        rows.for_each(|row| batch.push_all_but_values(self, row));
        batch.values = values.into_vec();
        batch
    }

    /// The same rows with other features, and with only some of their `labels`.
    ///
    /// # Panics
    /// Unless `values` has a row for each row.
    #[must_use]
    pub fn recoded(&self, values: Matrix<T>, labels: &[usize]) -> Self {
        assert_eq!(values.rows(), self.rows(), "a row of values for each row");
        let (weights, places) = (self.weights.clone(), self.places.clone());
        let mut batch =
            Self { weights, places, ..self.with_values(0..0, Matrix::zeros(0, values.columns())) };
        for row in 0..self.rows() {
            labels.iter().for_each(|&label| batch.push_label(self.label(row, label)));
        }
        Self { values: values.into_vec(), faults: self.faults.clone(), ..batch }
    }

    /// The same rows, each with its weight multiplied by the sum of its features.
    #[must_use]
    pub fn weighted_by_sums(&self) -> Self {
        let sum = |row| self.row(row).iter().fold(T::ZERO, |sum, &value| sum + value);
        let weight = |row| sum(row) * self.weights.get(row).copied().unwrap_or(T::ONE);
        Self { weights: (0..self.rows()).map(weight).collect(), ..self.clone() }
    }

    fn push_all_but_values<U: Real>(&mut self, other: &Batch<U>, row: usize) {
        self.weights.extend(other.weights.get(row).map(|weight| T::from_f64(weight.to_f64())));
        self.places.push(other.places[row]);
        other.labels(row).for_each(|label| self.push_label(label));
    }

    /// The rows that `keep` accepts, unless that is all of them.
    pub fn filtered(&self, mut keep: impl FnMut(usize) -> bool) -> Option<Self> {
        let kept = Vec::from_iter((0..self.rows()).filter(|&row| keep(row)));
        (kept.len() < self.rows()).then(|| {
            let mut some = self.with_values(0..0, Matrix::zeros(0, self.features));
            for row in kept {
                some.values.extend_from_slice(self.row(row));
                some.push_all_but_values(self, row);
            }
            some
        })
    }

    /// Keeps the rows that `keep` accepts.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&Self, usize) -> bool) {
        if let Some(some) = self.filtered(|row| keep(self, row)) {
            *self = some;
        }
    }

    /// The bytes of its numbers and labels.
    pub(crate) fn size(&self) -> usize {
        size_of_val(&self.values[..]) + self.label_text.len()
    }

    /// Gives every row the further labels that `more` finds for it, and takes away a `hidden` one.
    pub(crate) fn extend_labels<'a, L: Iterator<Item = &'a str>>(
        &mut self,
        hidden: Option<usize>,
        mut more: impl FnMut(&Self, usize) -> Result<L>,
    ) -> Result<()> {
        let mut wider = Self::new(0);
        for row in 0..self.rows() {
            let shown = self.labels(row).enumerate().filter(|&(index, _)| Some(index) != hidden);
            shown.for_each(|(_, label)| wider.push_label(label));
            more(self, row)?.for_each(|label| wider.push_label(label));
        }
        (self.label_text, self.label_ends) = (wider.label_text, wider.label_ends);
        Ok(())
    }

    /// Keeps the first `rows`, each of which has so many `labels`. A later one may be unfinished.
    pub(crate) fn truncate(&mut self, rows: usize, labels: usize) {
        self.label_text.truncate(self.label_start(rows * labels));
        self.label_ends.truncate(rows * labels);
        self.values.truncate(rows * self.features);
        self.ranges = None;
        self.weights.truncate(rows);
        self.places.truncate(rows);
    }

    pub(crate) fn clear(&mut self) {
        self.truncate(0, 0);
        (self.blanks, self.faults) = Default::default();
    }
}
