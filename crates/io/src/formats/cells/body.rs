//! Joining parsed rows in the file's order, and deciding about those that are no data.
//!
//! A row without numbers waits. If the file ends first, it was a footnote. If data follow, it was a
//! row of gaps, an empty row to be counted, or the start of a second table.

use hotelling_matrix::Real;

use super::faults::Faults;
use super::parser::{Part, Piece, ROW_OUT};
use crate::batch::Batch;
use crate::columns::plan::{Plan, Role};
use crate::error::Result;
use crate::layout::notation::Oddity;
use crate::layout::series::{are_years, is_year};
use crate::lines::Lines;
use crate::message::{Remarks, counted};
use crate::{Doubt, Remedy, Setting};

/// A mark on more rows than this is how the table writes its labels.
const MOST_MARKED: usize = 100;

/// A row of text in a transposed file.
pub(crate) struct LabelRow {
    pub name: String,
    pub cells: Vec<String>,
}

/// How often something was met, and on which line first.
#[derive(Clone, Copy, Default)]
struct Seen {
    count: u64,
    first: u64,
}

impl Seen {
    fn at(line: u64) -> Self {
        Self { count: 1, first: line }
    }

    fn add(&mut self, later: Self) {
        self.first = if self.count == 0 { later.first } else { self.first };
        self.count += later.count;
    }
}

/// The rows since the last that had numbers.
#[derive(Default)]
struct Waiting {
    empty: Vec<u64>,
    /// Rows of text, and those whose features are all empty.
    filled: Seen,
    unmeasured: Option<Batch<f64>>,
    /// What is wrong with the first row of text, if that is meant as data.
    fault: Option<Doubt>,
    /// Whether that follows the data at once and fills every column, so that it is no footnote.
    is_row: bool,
    /// The last row of text, and whether it is like a header.
    last_text: (u64, bool),
}

#[derive(Default)]
pub(crate) struct Body {
    skipped: Lines,
    /// Whether rows are wanted at once, so that none can wait.
    eager: bool,
    rows: usize,
    waiting: Waiting,
    empty: Seen,
    comments: Seen,
    /// Rows within the table that have labels and nothing else.
    unmeasured: Seen,
    /// Whether the first row of data has a year in it.
    has_years: Option<bool>,
    /// For each kind of odd cell that was met, where the first is, and their number.
    oddities: Vec<(Oddity, String, u64)>,
    /// The rows of data that start as a comment does.
    marked: Vec<u64>,
    faults: Faults,
    pub label_rows: Vec<LabelRow>,
}

impl Body {
    pub(super) fn new(skipped: Lines, eager: bool) -> Self {
        Self { skipped, eager, ..Self::default() }
    }

    /// Adds the data of some parts to a batch, unless they have faults.
    pub(super) fn add<T: Real>(
        &mut self,
        parts: impl IntoIterator<Item = Result<Part>>,
        plan: &Plan,
        batch: &mut Batch<T>,
    ) -> Result<()> {
        let added = parts.into_iter().try_for_each(|part| self.add_part(part?, plan, batch));
        self.faults.check(self.rows).and(added)
    }

    fn add_part<T: Real>(&mut self, part: Part, plan: &Plan, batch: &mut Batch<T>) -> Result<()> {
        for (oddity, line, column) in part.oddities {
            match self.oddities.iter_mut().find(|(kind, ..)| *kind == oddity) {
                Some((_, _, count)) => *count += 1,
                None => self.oddities.push((oddity, plan.cell(line, column), 1)),
            }
        }
        for piece in part.pieces {
            let Some(rows) = self.take(piece, plan.schema.place)? else { continue };
            self.refuse_second_years(&rows, plan)?;
            let Waiting { empty, filled, unmeasured, .. } = std::mem::take(&mut self.waiting);
            unmeasured.map_or(Ok(()), |earlier| batch.append(&earlier))?;
            self.unmeasured.add(filled);
            empty.iter().for_each(|&line| self.empty.add(Seen::at(line)));
            batch.blanks.extend(empty);
            // `#` alone is a word, and `#1` a rank unless the other labels are numbers.
            let is_marked = |&row: &usize| {
                let rest = rows.label(row, 0).strip_prefix('#').filter(|rest| !rest.is_empty());
                let is_numbered = |row| rows.label(row, 0).starts_with(char::is_numeric);
                let among_numbers = || is_numbered(0) || is_numbered(rows.rows() - 1);
                rest.is_some_and(|rest| !rest.starts_with(char::is_numeric) || among_numbers())
            };
            if plan.roles[0] == Role::Label && self.marked.len() <= MOST_MARKED {
                self.marked.extend((0..rows.rows()).filter(is_marked).map(|row| rows.place(row)));
            }
            self.rows += rows.rows();
            batch.append(&rows)?;
        }
        Ok(())
    }

    /// The rows of a piece, if they are data for certain.
    fn take(&mut self, piece: Piece, place: &str) -> Result<Option<Batch<f64>>> {
        let (follows_data, waiting) = (self.end_of_data().is_none(), &mut self.waiting);
        match piece {
            Piece::Data(rows) if rows.rows() == 0 => {}
            Piece::Data(rows) => return self.refuse_text_among_data(place).and(Ok(Some(rows))),
            Piece::Unmeasured(row) if self.eager => return Ok(Some(row)),
            Piece::Unmeasured(row) => {
                waiting.filled.add(Seen::at(row.place(0)));
                waiting.unmeasured.get_or_insert_with(|| Batch::new(row.features)).append(&row)?;
            }
            Piece::Empty(line) if self.skipped.contains(line) => {}
            Piece::Empty(line) => waiting.empty.push(line),
            Piece::Comment(line) => self.comments.add(Seen::at(line)),
            Piece::LabelRow { name, cells } => self.label_rows.push(LabelRow { name, cells }),
            Piece::Text { fault, is_header, is_full } => {
                let line = fault.place.unwrap_or_default();
                waiting.is_row |= is_full && follows_data;
                waiting.filled.add(Seen::at(line));
                waiting.last_text = (line, is_header);
                waiting.fault.get_or_insert(fault);
            }
            Piece::Faults { faults, is_misshapen } => {
                self.refuse_text_among_data(place)?;
                let end = self.end_of_data().filter(|_| self.rows > 0 && is_misshapen);
                for mut fault in faults {
                    if let Some(end) = end {
                        fault.readings.retain(|reading| reading.when != ROW_OUT);
                        let rest = Setting::SkipLines.to(Lines::starting_at(end));
                        fault = fault.or("if the table ends above it", rest);
                    }
                    self.faults.add(fault);
                }
            }
        }
        Ok(None)
    }

    /// In a table whose first row has no years, a row of them heads a second table if it follows a
    /// break or repeats the header.
    fn refuse_second_years(&mut self, rows: &Batch<f64>, plan: &Plan) -> Result<()> {
        let (place, names) = (plan.schema.place, &plan.schema.features);
        let is_named =
            |row: &[f64]| row.iter().zip(names.iter()).all(|(it, name)| name.parse() == Ok(*it));
        if names.is_empty()
            || *self.has_years.get_or_insert_with(|| rows.row(0).iter().any(is_year))
        {
            return Ok(());
        }
        let is_header = |&row: &usize| {
            let follows_break = row == 0 && self.end_of_data().is_some();
            are_years(rows.row(row)) && (follows_break || is_named(rows.row(row)))
        };
        let Some(line) = (0..rows.rows()).find(is_header).map(|row| rows.place(row)) else {
            return Ok(());
        };
        let end = self.end_of_data().filter(|_| line == rows.place(0)).unwrap_or(line);
        Err(second_table(place, [end, line, line], Setting::Skip.to(line - 1)).into())
    }

    /// The first line after the last row with numbers, if any line waits.
    fn end_of_data(&self) -> Option<u64> {
        let filled = Some(self.waiting.filled).filter(|seen| seen.count > 0).map(|seen| seen.first);
        filled.into_iter().chain(self.waiting.empty.first().copied()).min()
    }

    /// Judges the waiting rows of text, if there are any, now that numbers follow them.
    fn refuse_text_among_data(&mut self, place: &str) -> Result<()> {
        let (end, (last, is_header)) = (self.end_of_data(), self.waiting.last_text);
        let Some((mut fault, end)) = self.waiting.fault.take().zip(end) else { return Ok(()) };
        let first = fault.place.unwrap_or(last);
        if !is_header && self.waiting.empty.is_empty() {
            let rows = fault.readings.iter_mut().filter(|reading| reading.when == ROW_OUT);
            rows.for_each(|it| it.remedy = Setting::SkipLines.to(Lines::between(first, last)));
            self.faults.add(fault);
            return Ok(());
        }
        let second = Setting::Skip.to(last - u64::from(is_header));
        // One or two rows are no table, but more of what stands above one.
        if self.rows < 3 {
            let doubt = Doubt::new(format!("the table seems to start only on {place} {last}"));
            return Err(doubt.at(first).or("if so", second).into());
        }
        Err(second_table(place, [end, first, last], second).into())
    }

    /// What was left out or read in a way of its own, once the file has ended.
    pub fn finish(&mut self, place: &str) -> Result<Remarks> {
        if let Some(fault) = self.waiting.fault.take().filter(|_| self.waiting.is_row) {
            return Err(fault.into());
        }
        let mut remarks = Remarks::default();
        let mut note = |seen: Seen, noun: &str, rest: &str| {
            let from = if seen.count == 1 { "on" } else { "from" };
            let rows = counted(seen.count, noun);
            let note = format!("skipped {rows}{rest}, {from} {place} {}", seen.first);
            remarks.notes.extend((seen.count > 0).then(|| note.into()));
        };
        note(self.empty, "empty row", " within the table");
        note(self.comments, place, " of comment or ruling");
        note(self.waiting.filled, "row", " without numbers under the table");
        if let Seen { count: count @ 1.., first } = self.unmeasured {
            let rows = counted(count, "row");
            remarks
                .note(format!("read {rows} with only labels as gaps, starting on {place} {first}"));
        }
        for (oddity, first, count) in &self.oddities {
            let cells = counted(*count, "cell");
            remarks.note(format!("read {cells} {}, starting at {first}", oddity.reading()));
        }
        if (1..=MOST_MARKED).contains(&self.marked.len()) && 2 * self.marked.len() < self.rows {
            let lines = Lines::of(self.marked.iter().copied());
            let doubt = Doubt::new(format!("the mark of a comment starts {}", lines.named(place)));
            let doubt =
                doubt.at(self.marked[0]).or("to leave out comments", Setting::SkipLines.to(lines));
            remarks.doubt(doubt.or_as_is("if it is part of a name"));
        }
        Ok(remarks)
    }
}

/// The first table stops before line `end`, and what heads the second runs from `first` to `last`.
fn second_table(place: &str, [end, first, last]: [u64; 3], second: Remedy) -> Doubt {
    Doubt::new(format!("a second table seems to start on {place} {first}"))
        .at(first)
        .or("to read the first", Setting::SkipLines.to(Lines::starting_at(end)))
        .or("to read the second", second)
        .or("to join them", Setting::SkipLines.to(Lines::between(end, last)))
}
