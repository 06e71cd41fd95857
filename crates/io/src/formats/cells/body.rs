//! Joining parsed rows in the file's order, and deciding about those that are no data.
//!
//! A row without numbers waits. If the file ends first, it was a footnote. If data follow, it was a
//! row of gaps, an empty row to be counted, or the start of a second table.

use hotelling_matrix::Real;

use super::parser::{Part, Piece};
use crate::batch::Batch;
use crate::columns::plan::Plan;
use crate::error::{Error, Result};
use crate::layout::notation::Oddity;
use crate::layout::series::{are_years, is_year};
use crate::lines::Lines;
use crate::message::{Remarks, counted};
use crate::options::ReadOptions;
use crate::{Remedy, Setting};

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
    empty: Seen,
    /// Rows of text, and those whose features are all empty.
    filled: Seen,
    unmeasured: Option<Batch<f64>>,
    /// What is wrong with the first row of text, if that is meant as data.
    error: Option<Error>,
    /// The last row of text, and whether it is like a header.
    last_text: (u64, bool),
}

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
    pub label_rows: Vec<LabelRow>,
}

impl Body {
    pub(super) fn new(options: &ReadOptions, eager: bool) -> Self {
        let (waiting, empty, comments, oddities, label_rows) = Default::default();
        Self {
            skipped: options.skipped(),
            eager,
            rows: 0,
            waiting,
            empty,
            comments,
            unmeasured: Seen::default(),
            has_years: None,
            oddities,
            label_rows,
        }
    }

    pub(super) fn add<T: Real>(
        &mut self,
        part: Part,
        plan: &Plan,
        batch: &mut Batch<T>,
    ) -> Result<()> {
        for (oddity, line, column) in part.oddities {
            match self.oddities.iter_mut().find(|(kind, ..)| *kind == oddity) {
                Some((_, _, count)) => *count += 1,
                None => self.oddities.push((oddity, plan.cell(line, column), 1)),
            }
        }
        for piece in part.pieces {
            if let Some(rows) = self.take(piece, plan.schema.place)? {
                self.refuse_second_years(&rows, plan)?;
                self.waiting.unmeasured.take().map_or(Ok(()), |earlier| batch.append(&earlier))?;
                self.unmeasured.add(self.waiting.filled);
                self.empty.add(std::mem::take(&mut self.waiting).empty);
                self.rows += rows.rows();
                batch.append(&rows)?;
            }
        }
        Ok(())
    }

    /// The rows of a piece, if they are data for certain.
    fn take(&mut self, piece: Piece, place: &str) -> Result<Option<Batch<f64>>> {
        let waiting = &mut self.waiting;
        match piece {
            Piece::Data(rows) if rows.rows() == 0 => {}
            Piece::Data(rows) => return self.text_among_data(place).map_or(Ok(Some(rows)), Err),
            Piece::Unmeasured(row) if self.eager => return Ok(Some(row)),
            Piece::Unmeasured(row) => {
                waiting.filled.add(Seen::at(row.place(0)));
                waiting.unmeasured.get_or_insert_with(|| Batch::new(row.features)).append(&row)?;
            }
            Piece::Empty(line) if self.skipped.contains(line) => {}
            Piece::Empty(line) => waiting.empty.add(Seen::at(line)),
            Piece::Comment(line) => self.comments.add(Seen::at(line)),
            Piece::LabelRow { name, cells } => self.label_rows.push(LabelRow { name, cells }),
            Piece::Text { error, is_header } => {
                let line = error.line().unwrap_or_default();
                waiting.filled.add(Seen::at(line));
                waiting.last_text = (line, is_header);
                waiting.error.get_or_insert(error);
            }
            Piece::Fault { error, is_misshapen } => {
                return Err(self
                    .text_among_data(place)
                    .unwrap_or_else(|| self.fault(error, is_misshapen)));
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
        if *self.has_years.get_or_insert_with(|| rows.row(0).iter().any(is_year)) {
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
        Err(second_table(place, [end, line, line], Setting::Skip.to(line - 1)))
    }

    /// The first line after the last row with numbers, if any line waits.
    fn end_of_data(&self) -> Option<u64> {
        let seen = [self.waiting.empty, self.waiting.filled];
        seen.iter().filter(|seen| seen.count > 0).map(|seen| seen.first).min()
    }

    /// The error for the waiting rows of text, if there are any, now that numbers follow them.
    fn text_among_data(&self, place: &str) -> Option<Error> {
        let (error, (last, is_header)) = (self.waiting.error.clone()?, self.waiting.last_text);
        let (first, end) = (error.line()?, self.end_of_data()?);
        let these_lines = Setting::SkipLines.to(Lines::between(first, last));
        if !is_header && self.waiting.empty.count == 0 {
            return Some(error.offer("; to leave the row out, use ", these_lines));
        }
        let second = Setting::Skip.to(last - u64::from(is_header));
        // One or two rows are no table, but more of what stands above one.
        if self.rows < 3 {
            let error = Error::data(format!("the table seems to start only on {place} {last}"));
            return Some(error.offer("; use ", second).on_line(first));
        }
        Some(second_table(place, [end, first, last], second))
    }

    fn fault(&self, error: Error, is_misshapen: bool) -> Error {
        let is_of_quotes = error.message.remedies().any(|it| it.setting == Setting::Quote);
        match (error.line(), self.end_of_data()) {
            _ if is_of_quotes => error,
            (_, Some(end)) if self.rows > 0 && is_misshapen => {
                let rest = Setting::SkipLines.to(Lines::starting_at(end));
                error.offer("; if the table ends above it, use ", rest)
            }
            (Some(line), _) => {
                error.offer("; to leave the row out, use ", Setting::SkipLines.to(line))
            }
            (None, _) => error,
        }
    }

    /// What was left out or read in a way of its own, once the file has ended.
    pub fn remarks(&self, place: &str) -> Remarks {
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
            match oddity {
                Oddity::Bracketed => {
                    remarks
                        .note(format!("read {cells} in brackets as negative, starting at {first}"));
                }
                Oddity::Dash => {
                    remarks.note(format!("read {cells} with a dash as zero, starting at {first}"));
                }
                Oddity::Flagged => remarks.warn(format!(
                    "Read {cells} without the letters after the number, starting at {first}. \
                     They are taken for flags, such as p for provisional."
                )),
                Oddity::Mixed => remarks.warn(format!(
                    "Percentages and plain numbers are mixed in {cells}, starting at {first}. \
                     12% is read as 0.12, and 12 as 12."
                )),
            }
        }
        remarks
    }
}

/// The first table stops before line `end`, and what heads the second runs from `first` to `last`.
fn second_table(place: &str, [end, first, last]: [u64; 3], second: Remedy) -> Error {
    Error::data(format!("a second table seems to start on {place} {first}"))
        .offer("; to read the first, use ", Setting::SkipLines.to(Lines::starting_at(end)))
        .offer("; to read the second, use ", second)
        .offer("; to join them, use ", Setting::SkipLines.to(Lines::between(end, last)))
        .on_line(first)
}
