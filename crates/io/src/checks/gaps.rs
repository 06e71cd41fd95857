//! Cells that hold no usable number: the user's codes for a gap, gaps, and infinities.

use std::collections::BTreeSet;

use hotelling_matrix::Real;

use crate::batch::Batch;
use crate::cells::number::CellReader;
use crate::columns::plan::{Plan, Role};
use crate::error::Result;
use crate::message::{Remarks, counted, some_of};
use crate::names::same_name;
use crate::options::{Categories, Missing, ReadOptions};
use crate::{Doubt, Setting};

pub(super) struct Gaps<'a> {
    plan: &'a Plan,
    options: &'a ReadOptions,
    /// The numbers that stand for a gap, each in one feature or in all.
    codes: Vec<(f64, Option<usize>)>,
    /// The cells that held one, and their features.
    coded: (u64, BTreeSet<usize>),
}

impl<'a> Gaps<'a> {
    pub fn new(plan: &'a Plan, options: &'a ReadOptions) -> Self {
        let reader =
            CellReader { decimal: plan.schema.dialect.decimal, gaps: options.gaps.clone() };
        let in_one_feature = options.gaps.iter().filter_map(|gap| {
            let (name, code) = gap.rsplit_once('=')?;
            let place = |names: &[String]| names.iter().position(|it| same_name(it, name));
            let in_model =
                || place(&options.model_features).filter(|_| plan.schema.categories.is_empty());
            let feature = place(&plan.schema.features).or_else(in_model)?;
            Some((code.trim().parse().ok()?, Some(feature)))
        });
        let codes = reader.codes().map(|code| (code, None)).chain(in_one_feature).collect();
        Self { plan, options, codes, coded: Default::default() }
    }

    pub fn blank_codes<T: Real>(&mut self, batch: &mut Batch<T>) {
        for &(code, only) in &self.codes {
            batch.ranges = None;
            let (code, gap) = (T::from_f64(code), T::from_f64(f64::NAN));
            for (at, value) in batch.values.iter_mut().enumerate().filter(|it| *it.1 == code) {
                if only.is_none_or(|feature| feature == at % batch.features) {
                    (*value, self.coded.0) = (gap, self.coded.0 + 1);
                    self.coded.1.insert(at % batch.features);
                }
            }
            let weights = batch.weights.iter_mut().filter(|it| only.is_none() && **it == code);
            weights.for_each(|weight| *weight = gap);
        }
    }

    /// Refuses an infinite cell, and a missing one unless gaps are kept.
    pub fn check<T: Real>(&self, batch: &mut Batch<T>) -> Result<()> {
        if batch.ranges().is_finite && batch.is_finite() {
            return Ok(());
        }
        while let Some((row, doubt)) = self.first(batch, |value| value.abs() > T::MAX, "infinite") {
            if !self.options.keep_bad_rows {
                let doubt = doubt.or("if it marks a gap", Setting::Gaps.to("inf,-inf"));
                return Err(doubt
                    .or("to leave the row out", Setting::SkipLines.to(batch.place(row)))
                    .into());
            }
            batch.spoil(row, doubt.evidence);
        }
        let fault = "missing (empty, NA or another spelling of a gap)";
        let is_refused = self.options.missing == Missing::Refuse && batch.faults.is_empty();
        let Some((_, mut doubt)) = self.first(batch, |it| is_refused && it.is_nan(), fault) else {
            return Ok(());
        };
        if self.options.categories == Categories::OfCounts {
            let doubt = doubt.or("if a gap means none", Setting::Missing.to("zero"));
            return Err(doubt
                .or("to leave out the rows with a gap", Setting::Missing.to("drop"))
                .into());
        }
        let whole = (0..batch.rows()).filter(|&row| !batch.has_gap(row)).count();
        let drop = ("to leave out the rows with a gap", "drop");
        let mean = ("to fill in each column's mean", "mean");
        let rules = if 2 * whole >= batch.rows() { [drop, mean] } else { [mean, drop] };
        for &(when, rule) in rules.iter().take(1 + usize::from(whole > 0)) {
            doubt = doubt.or(when, Setting::Missing.to(rule));
        }
        let doubt = doubt.or("if a gap means none", Setting::Missing.to("zero"));
        Err(doubt.or("to estimate the gaps", Setting::Command.to("ppca")).into())
    }

    /// The row of the first cell that `is_bad`, and a doubt that says that it is `what`.
    fn first<T: Real>(
        &self,
        batch: &Batch<T>,
        is_bad: impl Fn(&T) -> bool + Copy,
        what: &str,
    ) -> Option<(usize, Doubt)> {
        let d = batch.features;
        let feature =
            batch.values.iter().position(is_bad).map(|at| (at / d, Role::Feature(at % d)));
        let weight = || batch.weights.iter().position(is_bad).map(|row| (row, Role::Weight));
        let (row, role) = feature.or_else(weight)?;
        let cell = self.plan.cell(batch.place(row), self.plan.column_of(role)?);
        Some((row, Doubt::new(format!("{cell}: the value is {what}")).at(batch.place(row))))
    }

    pub fn finish(self, remarks: &mut Remarks) {
        if let (cells @ 1.., features) = self.coded {
            let names = some_of(features.iter().map(|&it| &self.plan.schema.features[it]));
            remarks
                .note(format!("read {} with a code as gaps, in {names}", counted(cells, "cell")));
        }
    }
}
