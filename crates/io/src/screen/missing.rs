//! Missing and infinite cells.

use hotelling_matrix::Real;

use crate::Setting;
use crate::batch::Batch;
use crate::cells::number::CellReader;
use crate::columns::plan::{Plan, Role};
use crate::error::{Error, Result};
use crate::message::Message;
use crate::options::{Missing, ReadOptions};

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
}

pub(super) struct Gaps<'a> {
    plan: &'a Plan,
    policy: &'a Missing,
    /// The numbers that stand for a gap.
    codes: Vec<f64>,
    tally: Tally,
    /// The features without a value in the first batch.
    empty: Option<String>,
}

impl<'a> Gaps<'a> {
    pub fn new(plan: &'a Plan, options: &'a ReadOptions) -> Self {
        let decimal = plan.schema.dialect.decimal;
        let codes = CellReader { decimal, gaps: options.gaps.clone() }.codes().collect();
        Self { plan, policy: &options.missing, codes, tally: Tally::default(), empty: None }
    }

    pub fn blank_codes<T: Real>(&self, batch: &mut Batch<T>) {
        for code in self.codes.iter().map(|&code| T::from_f64(code)) {
            let values = batch.values.iter_mut().chain(&mut batch.weights);
            values.filter(|value| **value == code).for_each(|value| *value = T::from_f64(f64::NAN));
        }
    }

    pub fn apply<T: Real>(&mut self, batch: &mut Batch<T>) -> Result<()> {
        if !all_finite(&batch.values) || !all_finite(&batch.weights) {
            let trouble = "the value is infinite; correct it, or empty the cell".into();
            self.refuse_first(batch, |value| value.abs() > T::MAX, trouble)?;
            if self.tally == Tally::default() {
                self.empty = self.empty_columns(batch);
            }
            match self.policy {
                Missing::Refuse => {
                    let refused = self.refuse_first(batch, |value| value.is_nan(), refusal());
                    refused.map_err(|error| self.offer_empty_columns(error))?;
                }
                Missing::Drop => self.drop_rows(batch),
                Missing::Keep | Missing::Fill(_) => self.keep_rows(batch)?,
            }
        }
        self.tally.rows += batch.rows() as u64;
        Ok(())
    }

    pub fn finish(self) -> Result<Tally> {
        match self.tally {
            Tally { rows: 0, dropped_rows: 0, .. } => Err(Error::data("there are no rows of data")),
            Tally { rows: 0, .. } => {
                let error =
                    Error::data("every row has a missing cell, so dropping them leaves none")
                        .offer("; use ", Setting::Missing.to("mean"))
                        .offer(" or ", Setting::Command.to("ppca"));
                Err(self.offer_empty_columns(error))
            }
            tally => Ok(tally),
        }
    }

    /// The names of the few features that have no value in a batch.
    fn empty_columns<T: Real>(&self, batch: &Batch<T>) -> Option<String> {
        let is_empty = |&(feature, _): &(usize, _)| {
            batch.values[feature..].iter().step_by(batch.features).all(|value| value.is_nan())
        };
        let features = self.plan.schema.features.iter().map(String::as_str).enumerate();
        let names: Vec<_> = features.filter(is_empty).map(|(_, name)| name).collect();
        (batch.rows() > 1 && (1..batch.features.min(50)).contains(&names.len()))
            .then(|| names.join(","))
    }

    fn offer_empty_columns(&self, error: Error) -> Error {
        let Some(names) = &self.empty else { return error };
        error.offer("; to leave out the columns that start empty, use ", Setting::Ignore.to(names))
    }

    fn refuse_first<T: Real>(
        &self,
        batch: &Batch<T>,
        is_bad: fn(&T) -> bool,
        trouble: Message,
    ) -> Result<()> {
        let d = batch.features;
        let feature =
            batch.values.iter().position(is_bad).map(|at| (at / d, Role::Feature(at % d)));
        let weight = || batch.weights.iter().position(is_bad).map(|row| (row, Role::Weight));
        feature
            .or_else(weight)
            .map_or(Ok(()), |(row, role)| Err(self.at(batch, row, role, trouble)))
    }

    fn at<T: Real>(&self, batch: &Batch<T>, row: usize, role: Role, trouble: Message) -> Error {
        self.plan.at(batch.place(row), self.plan.column_of(role).unwrap_or_default(), trouble)
    }

    fn drop_rows<T: Real>(&mut self, batch: &mut Batch<T>) {
        let before = batch.rows();
        batch.retain(|batch, row| {
            all_finite(batch.row(row))
                && batch.weights.get(row).is_none_or(|weight| !weight.is_nan())
        });
        self.tally.dropped_rows += (before - batch.rows()) as u64;
    }

    fn keep_rows<T: Real>(&mut self, batch: &mut Batch<T>) -> Result<()> {
        if let Some(row) = batch.weights.iter().position(|weight| weight.is_nan()) {
            let trouble =
                Message::from("the weight is missing").offer("; use ", Setting::Missing.to("drop"));
            return Err(self.at(batch, row, Role::Weight, trouble));
        }
        for row in batch.values.chunks_exact_mut(batch.features).filter(|row| !all_finite(row)) {
            self.tally.incomplete_rows += 1;
            for (feature, value) in row.iter_mut().enumerate().filter(|(_, value)| value.is_nan()) {
                self.tally.missing_cells += 1;
                if let Missing::Fill(fill) = self.policy {
                    *value = fill.get(feature).map_or(*value, |&fill| T::from_f64(fill));
                }
            }
        }
        Ok(())
    }
}

fn refusal() -> Message {
    let offers = Message::from("the value is missing (empty, NA or another spelling of a gap)")
        .offer("; use ", Setting::Missing.to("drop"))
        .offer(" or ", Setting::Missing.to("mean"))
        .offer(", or ", Setting::Command.to("ppca"));
    offers + ", which estimates missing values"
}

/// Looks at every value, which is faster than stopping early because it vectorises.
fn all_finite<T: Real>(values: &[T]) -> bool {
    values.iter().fold(true, |all, value| all & (value.abs() <= T::MAX))
}
