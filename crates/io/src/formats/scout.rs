//! Reading ahead for what the sample cannot show: whether a column ever has values, and what keys
//! the rows have.

use super::reader::Reader;
use crate::batch::Batch;
use crate::bytes::source::Source;
use crate::cells::number::is_gap;
use crate::cells::row::{Cell, Kind};
use crate::columns::plan::Plan;
use crate::error::Result;
use crate::options::{Categories, ReadOptions};
use crate::survey::{Content, Survey};

/// The cells of a column that are enough to judge it by.
const ENOUGH_CELLS: usize = 100;

impl Reader {
    /// The first cells of some `columns` that are no gaps, unless the file has a fault before any.
    /// The reader is then at its first row again.
    pub fn scout(
        &mut self,
        source: &mut Source,
        survey: &Survey,
        columns: &[usize],
        options: &ReadOptions,
    ) -> Result<Option<Vec<Vec<String>>>> {
        let mut survey = survey.clone();
        columns.iter().for_each(|&column| survey.columns[column].content = Content::Codes);
        let categories =
            if options.categories.are_read() { Categories::All } else { Categories::None };
        let plain =
            ReadOptions { is_matrix: true, as_is: true, categories, ..ReadOptions::default() };
        let Ok(plan) = Plan::new(&mut survey, &[], None, &plain) else { return Ok(None) };
        // The pass that follows reports any fault.
        let lenient = ReadOptions { keep_bad_rows: true, ..options.clone() };
        let (mut found, mut filled) = (vec![Vec::new(); columns.len()], Ok(true));
        while matches!(filled, Ok(true)) && found.iter().any(Vec::is_empty) {
            let mut batch = Batch::<f64>::new(plan.schema.features.len());
            filled = self.fill(&plan, &lenient, &mut batch);
            for (cells, label) in found.iter_mut().zip(columns.iter().map(|&it| plan.label_of(it)))
            {
                let is_read = |row: &usize| {
                    batch.faults.binary_search_by_key(&batch.place(*row), |it| it.0).is_err()
                };
                let rows = (0..batch.rows())
                    .filter(|&row| !is_gap(batch.label(row, label), &options.gaps));
                let more = rows.filter(is_read).take(ENOUGH_CELLS - cells.len());
                cells.extend(more.map(|row| batch.label(row, label).to_owned()));
            }
        }
        if !columns.is_empty() && !self.restart() {
            *self = Self::open_as_stored(source, options)?.0;
        }
        Ok(filled.ok().map(|_| found))
    }

    /// Finds out what the columns hold that begin with gaps. Those of a pipe count as numbers.
    pub(super) fn classify_unknown(
        &mut self,
        source: &mut Source,
        survey: &mut Survey,
        options: &ReadOptions,
    ) -> Result<()> {
        let is_unknown = |&column: &usize| survey.columns[column].content == Content::Unknown;
        let unknown = Vec::from_iter((0..survey.columns.len()).filter(is_unknown));
        let can_look = !unknown.is_empty() && source.can_rewind() && !options.eager;
        let found = if can_look { self.scout(source, survey, &unknown, options)? } else { None };
        for (index, column) in unknown.into_iter().enumerate() {
            let is_number =
                |text: &&String| Cell::new(text.as_str().into(), &[]).kind() == Kind::Number;
            survey.columns[column].content = match found.as_ref().map(|found| &found[index][..]) {
                Some([]) => Content::Empty,
                Some(cells) if 2 * cells.iter().filter(is_number).count() < cells.len() => {
                    Content::Text
                }
                _ => Content::Numbers,
            };
        }
        Ok(())
    }
}
