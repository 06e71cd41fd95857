//! A sheet of a workbook, whose rows follow the same rules as those of a text.

use hotelling_matrix::Real;

use super::body::Body;
use super::parser::{Parser, Part};
use crate::batch::Batch;
use crate::cells::row::{Kind, Row};
use crate::cells::workbook::{Sheet, Workbook};
use crate::columns::plan::Plan;
use crate::dialect::Delimiter;
use crate::error::Result;
use crate::layout::Layout;
use crate::layout::notation::Notation;
use crate::lines::Lines;
use crate::message::{Remarks, counted};
use crate::options::ReadOptions;
use crate::survey::Survey;
use crate::{Doubt, Setting};

/// The sample and each batch have about as many cells as a text has in 256 KiB, and at least so
/// many rows.
const PART_CELLS: usize = 1 << 16;
const PART_ROWS: usize = 12;

pub(crate) struct SheetReader {
    sheet: Sheet,
    notation: Notation,
    /// The user's, and perhaps the hidden rows.
    skipped: Lines,
    first_line: u64,
    next_line: u64,
    pub body: Body,
}

impl SheetReader {
    pub fn open(workbook: Workbook, options: &ReadOptions) -> Result<(Self, Survey)> {
        let mut remarks = Remarks::default();
        let mut sheet = workbook.choose_sheet(options, &mut remarks)?;
        let skipped = leave_out_hidden(&mut sheet, options, &mut remarks);
        let is_read = |row: &Row<'_>| row.filled().next().is_some() && !skipped.contains(row.line);
        let mut rows = sheet.rows_from(1).filter(is_read);
        let sample = some_rows(&mut rows);
        let is_whole = rows.next().is_none();
        drop(rows);
        // Numbers that a sheet holds as text are read as they would be between commas.
        let Layout { body, notation, mut survey } =
            Layout::of(&sample, is_whole, Delimiter::COMMA, options)?;
        remarks.append(survey.remarks);
        (survey.remarks, survey.hidden) = (remarks, sheet.hidden.columns.clone());
        survey.dialect.delimiter = options.delimiter.unwrap_or(Delimiter::Whitespace);
        let first_line = if survey.named { sample[body - 1].line + 1 } else { sample[body].line };
        let body = Body::new(skipped.clone(), false);
        Ok((Self { sheet, notation, skipped, first_line, next_line: first_line, body }, survey))
    }

    pub fn fill<T: Real>(
        &mut self,
        plan: &Plan,
        options: &ReadOptions,
        batch: &mut Batch<T>,
    ) -> Result<bool> {
        let parser = Parser::new(&self.notation, plan, options);
        let rows = some_rows(&mut self.sheet.rows_from(self.next_line));
        let mut part = Part::default();
        rows.iter()
            .filter(|row| !self.skipped.contains(row.line))
            .for_each(|row| parser.row(row, &mut part));
        self.next_line += rows.len() as u64;
        self.body.add([Ok(part)], plan, batch).and(Ok(!rows.is_empty()))
    }

    pub fn restart(&mut self) {
        (self.next_line, self.body) = (self.first_line, Body::new(self.skipped.clone(), false));
    }
}

/// The lines to skip. What a sheet hides is left out if the user says so, and is a doubt otherwise.
fn leave_out_hidden(sheet: &mut Sheet, options: &ReadOptions, remarks: &mut Remarks) -> Lines {
    let (skipped, hidden) = (options.skipped(), sheet.hidden.rows.clone());
    let is_lost = |row: &Row<'_>| {
        hidden.contains(row.line) && !skipped.contains(row.line) && row.has(Kind::Number)
    };
    let rows = sheet.rows_from(1).take_while(|row| hidden.run_from(row.line).is_some());
    let rows = Vec::from_iter(rows.filter(is_lost).map(|row| row.line));
    let which = counted(rows.len() as u64, "hidden row");
    if options.visible {
        let columns = counted(sheet.drop_hidden_columns() as u64, "hidden column");
        remarks.note(format!("left out {which} and {columns}"));
        return Lines::from_iter([skipped, hidden]);
    }
    if let Some(&first) = rows.first() {
        let doubt = Doubt::new(format!("the sheet has {which}, from row {first}")).at(first);
        let doubt = doubt.or("to analyse what the sheet shows", Setting::Visible);
        remarks.doubt(doubt.or_as_is("to analyse all that it holds"));
    }
    skipped
}

fn some_rows<'a>(rows: &mut impl Iterator<Item = Row<'a>>) -> Vec<Row<'a>> {
    let Some(first) = rows.next() else { return Vec::new() };
    let count = PART_ROWS.max(PART_CELLS / first.cells.len().max(1));
    std::iter::once(first).chain(rows.take(count - 1)).collect()
}
