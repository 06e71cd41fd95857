//! What the rows of every format go through: summaries are left out, more labels are joined, and
//! whatever held for the sample is checked to the end.

mod codes;
mod first_rows;
mod gaps;
pub(crate) mod join;
mod late;
pub(crate) mod summaries;
mod suspect;

use hotelling_matrix::Real;

use crate::batch::Batch;
use crate::columns::plan::Plan;
use crate::error::{Error, Result};
use crate::message::Remarks;
use crate::options::{Missing, ReadOptions, Totals};
use crate::{Doubt, Setting};
use codes::CodeWatch;
use gaps::Gaps;
use join::{Join, Joining};
use late::LateNumbers;
use summaries::Summaries;

pub(crate) struct Checks<'a, T> {
    plan: &'a Plan,
    options: &'a ReadOptions,
    gaps: Gaps<'a>,
    summaries: Option<Summaries<T>>,
    join: Option<Joining<'a>>,
    watches: Option<(CodeWatch, LateNumbers)>,
    remarks: Remarks,
    rows: u64,
}

impl<'a, T: Real> Checks<'a, T> {
    /// Only the first pass `watches` for doubts.
    pub fn new(
        plan: &'a Plan,
        options: &'a ReadOptions,
        join: Option<&'a Join>,
        watches: bool,
    ) -> Self {
        let has_numbers = !plan.schema.features.is_empty() && plan.schema.stored_entries.is_none();
        let is_judged = !options.is_matrix && !options.eager && has_numbers;
        let drops_totals = is_judged && options.totals == Totals::Drop;
        Self {
            plan,
            options,
            gaps: Gaps::new(plan, options),
            summaries: drops_totals.then(|| Summaries::new(plan.schema.features.len())),
            join: join.map(Join::start),
            watches: (watches && is_judged).then(|| (CodeWatch::default(), LateNumbers::new(plan))),
            remarks: Remarks::default(),
            rows: 0,
        }
    }

    /// `is_whole` tells whether the batch is all of the table.
    pub fn apply(&mut self, batch: &mut Batch<T>, is_whole: bool) -> Result<()> {
        let Self { plan, options, .. } = *self;
        self.gaps.blank_codes(batch);
        // A long array comes from a program, and is not worth the additions.
        let is_array = !is_whole && plan.own_labels() == 0 && plan.schema.place == "row";
        if let Some(summaries) = self.summaries.as_mut().filter(|_| !is_array) {
            summaries.remove(batch, is_whole, options.as_is);
        }
        // Rows with names need no places kept, and nor does a file with a blank line after each.
        if plan.has_row_names || (batch.rows() > 1 && 4 * batch.blanks.len() >= 3 * batch.rows()) {
            batch.blanks.clear();
        }
        if let Some((codes, late)) = &mut self.watches {
            codes.see(batch);
            late.see(batch);
            if self.rows == 0 && plan.schema.named && plan.schema.place != "column" {
                let is_new = options.model_features.is_empty();
                let turned = is_new.then(|| first_rows::samples_in_columns(batch, plan)).flatten();
                self.remarks.doubts.extend(turned.or(first_rows::codes_above_dates(batch, plan)));
                self.remarks.settle(options.as_is)?;
            }
        }
        self.join.iter_mut().try_for_each(|join| join.extend(batch, is_whole, plan))?;
        self.rows += batch.rows() as u64;
        self.gaps.check(batch)
    }

    /// The number of rows and the notes of a whole pass, unless it has raised a doubt.
    pub fn finish(mut self, of_reader: Remarks) -> Result<(u64, Remarks)> {
        if self.rows == 0 {
            return Err(Error::data("there are no rows of data"));
        }
        self.remarks.append(of_reader);
        self.gaps.finish(&mut self.remarks);
        self.summaries.into_iter().for_each(|it| it.finish(&self.plan.schema, &mut self.remarks));
        if let Some((codes, late)) = self.watches {
            let codes = codes.doubt(&self.plan.schema.features);
            let needs_rule = self.options.missing == Missing::Refuse && !self.options.as_is;
            let rule = Doubt::new("gaps need a rule")
                .or("to drop their rows", Setting::Missing.to("drop"));
            let rule = (needs_rule && codes.is_some()).then_some(rule);
            self.remarks.doubts.extend(codes.into_iter().chain(rule));
            self.remarks.doubts.extend(late.doubts(self.plan));
        }
        self.remarks.settle(self.options.as_is)?;
        self.join.map_or(Ok(()), Joining::finish).and(Ok((self.rows, self.remarks)))
    }
}
