//! What every format's rows go through: the policy on missing cells, and the watch for a row of
//! totals.

use hotelling_matrix::Real;

use super::schema::{Plan, Role};
use super::{Batch, Missing};
use crate::error::{Error, Result};

/// What a pass over a table met.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Rows passed on.
    pub rows: u64,
    /// Rows left out for a missing cell.
    pub dropped_rows: u64,
    /// Missing cells that were filled or kept.
    pub missing_cells: u64,
    /// The rows that hold those.
    pub incomplete_rows: u64,
    /// Where a last row of totals was left out.
    pub totals: Option<u64>,
}

pub(super) struct Screen<'a> {
    plan: &'a Plan,
    missing: &'a Missing,
    sums: Vec<f64>,
    tally: Tally,
}

impl<'a> Screen<'a> {
    pub fn new(plan: &'a Plan, missing: &'a Missing) -> Self {
        let sums = vec![0.0; plan.schema.features.len()];
        Self { plan, missing, sums, tally: Tally::default() }
    }

    pub fn apply<T: Real>(&mut self, batch: &mut Batch<T>) -> Result<()> {
        if !self.plan.schema.labels.is_empty() {
            self.remove_totals(batch);
        }
        if !all_finite(&batch.values) || !all_finite(&batch.weights) {
            self.refuse_infinities(batch)?;
            self.handle_missing(batch)?;
        }
        self.tally.rows += batch.rows() as u64;
        Ok(())
    }

    pub fn finish(self) -> Result<Tally> {
        match self.tally {
            Tally { rows: 0, dropped_rows: 0, .. } => Err(Error::data("there are no rows of data")),
            Tally { rows: 0, .. } => Err(Error::data(
                "every row has a missing cell, so --missing drop leaves none; \
                 --ignore the emptiest columns, or use `hotelling ppca`",
            )),
            tally => Ok(tally),
        }
    }

    /// Totals are known by two signs together: the word, and numbers that are the columns' sums.
    fn remove_totals<T: Real>(&mut self, batch: &mut Batch<T>) {
        let Some(last) = batch.rows().checked_sub(1) else { return };
        (0..last).for_each(|row| self.add(batch.row(row)));
        let present = batch.row(last).iter().zip(&self.sums).filter(|(value, _)| !value.is_nan());
        let is_sum = |&(value, sum): &(&T, &f64)| {
            *sum != 0.0 && (value.to_f64() - sum).abs() <= 0.005 * sum.abs()
        };
        let (sums, others): (Vec<_>, Vec<_>) = present.partition(is_sum);
        if !sums.is_empty() && sums.len() >= others.len() && batch.labels(last).any(says_total) {
            self.tally.totals = Some(batch.place(last));
            batch.truncate(last);
        } else {
            self.add(batch.row(last));
        }
    }

    fn add<T: Real>(&mut self, row: &[T]) {
        for (sum, value) in self.sums.iter_mut().zip(row) {
            *sum += if value.is_nan() { 0.0 } else { value.to_f64() };
        }
    }

    fn refuse_infinities<T: Real>(&self, batch: &Batch<T>) -> Result<()> {
        self.refuse_first(
            batch,
            |value| value.abs() > T::MAX,
            "the value is infinite; correct it, or empty the cell",
        )
    }

    fn refuse_first<T: Real>(
        &self,
        batch: &Batch<T>,
        is_bad: fn(&T) -> bool,
        trouble: &str,
    ) -> Result<()> {
        let d = batch.features;
        let feature =
            batch.values.iter().position(is_bad).map(|at| (at / d, Role::Feature(at % d)));
        let weight = || batch.weights.iter().position(is_bad).map(|row| (row, Role::Weight));
        match feature.or_else(weight) {
            Some((row, role)) => Err(self.at(batch, row, role, trouble)),
            None => Ok(()),
        }
    }

    fn at<T: Real>(&self, batch: &Batch<T>, row: usize, role: Role, trouble: &str) -> Error {
        self.plan.at(batch.place(row), self.plan.column_of(role).unwrap_or_default(), trouble)
    }

    fn handle_missing<T: Real>(&mut self, batch: &mut Batch<T>) -> Result<()> {
        if *self.missing == Missing::Refuse {
            let trouble = "the value is missing (empty, NA or NaN); use --missing drop or --missing mean, \
                           or `hotelling ppca`, which estimates missing values";
            return self.refuse_first(batch, |value| value.is_nan(), trouble);
        }
        if *self.missing == Missing::Drop {
            let complete = |&row: &usize| {
                all_finite(batch.row(row)) && batch.weights.get(row).is_none_or(|w| !w.is_nan())
            };
            let kept = batch.select((0..batch.rows()).filter(complete));
            self.tally.dropped_rows += (batch.rows() - kept.rows()) as u64;
            *batch = kept;
            return Ok(());
        }
        if let Some(row) = batch.weights.iter().position(|weight| weight.is_nan()) {
            return Err(self.at(
                batch,
                row,
                Role::Weight,
                "the weight is missing; use --missing drop",
            ));
        }
        for row in batch.values.chunks_exact_mut(batch.features).filter(|row| !all_finite(row)) {
            self.tally.incomplete_rows += 1;
            for (feature, value) in row.iter_mut().enumerate().filter(|(_, value)| value.is_nan()) {
                self.tally.missing_cells += 1;
                if let Missing::Fill(fill) = self.missing {
                    *value = fill.get(feature).map_or(*value, |&fill| T::from_f64(fill));
                }
            }
        }
        Ok(())
    }
}

/// Looks at every value, which is faster than stopping early because it vectorises.
fn all_finite<T: Real>(values: &[T]) -> bool {
    values.iter().fold(true, |all, value| all & (value.abs() <= T::MAX))
}

fn says_total(label: &str) -> bool {
    const WORDS: [&str; 10] = [
        "total", "totals", "totale", "totaal", "sum", "summe", "somme", "suma", "gesamt", "overall",
    ];
    label.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&word))
}
