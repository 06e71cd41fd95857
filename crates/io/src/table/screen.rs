//! What every format's rows go through: the policy on missing cells, and the watch for totals.

use hotelling_matrix::Real;

use super::schema::{Plan, Role};
use super::totals::Totals;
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
    /// Where rows of totals were left out.
    pub totals: Vec<u64>,
    /// Where rows were read as data although they may be totals or means.
    pub possible_summaries: Vec<u64>,
}

pub(super) struct Screen<'a> {
    plan: &'a Plan,
    missing: &'a Missing,
    totals: Totals,
    tally: Tally,
}

impl<'a> Screen<'a> {
    pub fn new(plan: &'a Plan, missing: &'a Missing) -> Self {
        let totals = Totals::new(plan.schema.features.len());
        Self { plan, missing, totals, tally: Tally::default() }
    }

    pub fn apply<T: Real>(&mut self, batch: &mut Batch<T>) -> Result<()> {
        self.totals.remove(batch);
        if !all_finite(&batch.values) || !all_finite(&batch.weights) {
            self.refuse_infinities(batch)?;
            self.handle_missing(batch)?;
        }
        self.tally.rows += batch.rows() as u64;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Tally> {
        self.totals.finish(&mut self.tally);
        match self.tally {
            Tally { rows: 0, dropped_rows: 0, .. } => Err(Error::data("there are no rows of data")),
            Tally { rows: 0, .. } => Err(Error::data(
                "every row has a missing cell, so --missing drop leaves none; \
                 --ignore the emptiest columns, or use `hotelling ppca`",
            )),
            tally => Ok(tally),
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
