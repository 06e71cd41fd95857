//! Turning rows of cells into numbers and labels, and setting aside the rows that are no data.

use crate::batch::Batch;
use crate::cells::cursor::{Cursor, Syntax};
use crate::cells::row::{Cell, Kind, Row};
use crate::columns::plan::{Plan, Role};
use crate::dialect::Quote;
use crate::error::{Error, Result};
use crate::layout::notation::{Notation, Oddity};
use crate::layout::sample::could_be_mistyped;
use crate::message::counted;
use crate::names::{are_distinct, same_name};
use crate::options::{Categories, ReadOptions};
use crate::{Doubt, Message, Setting};

/// A stretch of the file. What some of these are depends on whether data follow them.
pub(super) enum Piece {
    Data(Batch<f64>),
    /// A row with labels, whose features are all empty.
    Unmeasured(Batch<f64>),
    Empty(u64),
    /// A comment or a ruled line.
    Comment(u64),
    /// A row of text, with what is wrong with it if it is meant as data.
    Text {
        fault: Doubt,
        is_header: bool,
        /// Whether it has a single word in the place of every number.
        is_full: bool,
    },
    /// In a transposed file: the name of a row of text, and its cell for each feature.
    LabelRow {
        name: String,
        cells: Vec<String>,
    },
    /// A row with numbers that cannot be read, and whether that is for its width.
    Faults {
        faults: Vec<Doubt>,
        is_misshapen: bool,
    },
}

/// A part ends after so many bad rows.
const MOST_FAULTS: usize = 200;

pub(super) const ROW_OUT: &str = "to leave the row out";

/// Some consecutive rows, parsed.
#[derive(Default)]
pub(super) struct Part {
    pub pieces: Vec<Piece>,
    /// With the line and the column of each.
    pub oddities: Vec<(Oddity, u64, usize)>,
    faults: usize,
}

impl Part {
    /// The batch to which the next row of data belongs.
    fn data(&mut self, features: usize) -> &mut Batch<f64> {
        if !matches!(self.pieces.last(), Some(Piece::Data(_))) {
            self.pieces.push(Piece::Data(Batch::new(features)));
        }
        let Some(Piece::Data(batch)) = self.pieces.last_mut() else { unreachable!() };
        batch
    }
}

pub(super) struct Parser<'a> {
    notation: &'a Notation,
    plan: &'a Plan,
    options: &'a ReadOptions,
    /// For each column, the length of the run of consecutive features that starts there.
    runs: Vec<usize>,
}

impl<'a> Parser<'a> {
    pub fn new(notation: &'a Notation, plan: &'a Plan, options: &'a ReadOptions) -> Self {
        let mut runs = vec![1; plan.roles.len()];
        for (column, pair) in plan.roles.windows(2).enumerate().rev() {
            if matches!(*pair, [Role::Feature(this), Role::Feature(next)] if next == this + 1) {
                runs[column] += runs[column + 1];
            }
        }
        Self { notation, plan, options, runs }
    }

    /// Parses whole rows of text. Ordinary ones are read in place, and the others by [`Self::row`].
    pub fn text(&self, text: &str, syntax: Syntax, line: u64) -> Part {
        let (mut cursor, mut part) = (Cursor::new(text, syntax, line), Part::default());
        let features = self.plan.schema.features.len();
        part.data(features).values.reserve(text.len() / 8);
        while !cursor.at_end() && part.faults < MOST_FAULTS {
            let (start, batch) = (cursor.clone(), part.data(features));
            let rows = batch.rows();
            if self.notation.is_uniform() && self.ordinary_row(&mut cursor, batch).is_some() {
                continue;
            }
            batch.truncate(rows, self.plan.own_labels());
            cursor = start.clone();
            let row = cursor.row(&self.options.gaps).and_then(|row| {
                refuse_swallowed_rows(&text[row.offset..cursor.offset], &row, syntax).and(Ok(row))
            });
            // Where bad rows are kept, a stray quote spoils no more than its own line.
            let row = row.or_else(|error| {
                let mut plain =
                    Cursor::new(text, Syntax { quote: Quote::None, ..syntax }, start.line);
                plain.offset = start.offset;
                let row = plain.row(&self.options.gaps).ok().filter(|_| self.options.keep_bad_rows);
                (cursor.offset, cursor.line) = (plain.offset, plain.line);
                row.ok_or(error)
            });
            match row {
                Ok(row) => self.row(&row, &mut part),
                Err(error) => {
                    part.pieces.push(Piece::Faults { faults: error.doubts, is_misshapen: false });
                    break;
                }
            }
        }
        part
    }

    /// Reads one line of the right width that has a number or a category, and no cell that needs a remark.
    fn ordinary_row(&self, cursor: &mut Cursor<'_>, batch: &mut Batch<f64>) -> Option<()> {
        let (line, start, mut column) = (cursor.line, batch.values.len(), 0);
        let mut has_answer = false;
        batch.values.resize(start + batch.features, 0.0);
        batch.places.push(line);
        loop {
            match self.plan.roles.get(column) {
                Some(&Role::Feature(feature)) => {
                    let run = &mut batch.values[start + feature..][..self.runs[column]];
                    let plain = self.notation.has_plain_points().then(|| cursor.plain_numbers(run));
                    match plain {
                        Some(count @ 1..) => column += count - 1,
                        _ => run[0] = self.notation.read_plain(&cursor.cell().ok()?)?,
                    }
                }
                Some(Role::Weight) => {
                    batch.weights.push(self.notation.read_plain(&cursor.cell().ok()?)?);
                }
                Some(Role::Label) => {
                    let text = cursor.cell().ok()?;
                    has_answer |= column > 0 && self.plan.is_category[column] && !text.is_empty();
                    batch.push_label(&text);
                }
                Some(Role::Unused) => drop(cursor.cell().ok()?),
                None => cursor.cell().ok().filter(|cell| cell.is_empty()).map(drop)?,
            }
            column += 1;
            if cursor.line != line {
                return None;
            }
            if !cursor.next_cell() {
                let has_number = batch.values[start..].iter().any(|value| !value.is_nan());
                return ((has_number || has_answer) && column >= self.plan.roles.len())
                    .then_some(());
            }
        }
    }

    /// Adds any row to the part.
    pub fn row(&self, row: &Row<'_>, part: &mut Part) {
        let mut batch = Batch::new(self.plan.schema.features.len());
        let (oddities, faults) = self.read(row, &mut batch);
        let piece = match faults.first().map(|fault| fault.evidence.clone()) {
            _ if row.filled().next().is_none() => Piece::Empty(row.line),
            _ if row.is_ruled() => Piece::Comment(row.line),
            None if self.is_unmeasured(row) && row.is_marked() => Piece::Comment(row.line),
            None if self.is_unmeasured(row) => Piece::Unmeasured(batch),
            None => {
                part.oddities.extend(oddities);
                Piece::Data(batch)
            }
            Some(why) => match self.unreadable(row, faults) {
                Piece::Text { .. } | Piece::Faults { .. } if self.options.keep_bad_rows => {
                    batch.spoil(0, why);
                    Piece::Data(batch)
                }
                piece => piece,
            },
        };
        part.faults += usize::from(matches!(piece, Piece::Faults { .. }));
        part.pieces.push(piece);
    }

    /// Puts a row into an empty batch as well as it can, and tells what is odd and what is wrong.
    fn read(
        &self,
        row: &Row<'_>,
        batch: &mut Batch<f64>,
    ) -> (Vec<(Oddity, u64, usize)>, Vec<Doubt>) {
        let (line, mut oddities, mut faults) = (row.line, Vec::new(), Vec::new());
        batch.values.resize(batch.features, 0.0);
        batch.places.push(line);
        for (column, role) in self.plan.roles.iter().enumerate() {
            let mut number = || match self.notation.read(row.cell(column), column) {
                Ok((value, oddity)) => {
                    oddities.extend(oddity.map(|oddity| (oddity, line, column)));
                    value
                }
                Err(mut doubt) if faults.len() < MOST_FAULTS => {
                    doubt.evidence =
                        Message::from(self.plan.cell(line, column)) + ": " + doubt.evidence;
                    let ignore = Setting::Ignore.to(&self.plan.schema.columns[column]);
                    if self.options.categories == Categories::Text && *role != Role::Weight {
                        let coded = Setting::Categories.to(&self.plan.schema.columns[column]);
                        doubt = doubt.or("if the column holds categories", coded);
                    }
                    let doubt = doubt.at(line).or(ROW_OUT, Setting::SkipLines.to(line));
                    faults.push(doubt.or("to leave the column out", ignore));
                    f64::NAN
                }
                Err(_) => f64::NAN,
            };
            match *role {
                Role::Feature(feature) => batch.values[feature] = number(),
                Role::Weight => batch.weights.push(number()),
                Role::Label => batch.push_label(&row.cell(column).text()),
                Role::Unused => {}
            }
        }
        (oddities, if self.is_misshapen(row) { vec![self.wrong_width(row)] } else { faults })
    }

    fn wrong_width(&self, row: &Row<'_>) -> Doubt {
        let (cells, width) = (counted(row.cells.len() as u64, "cell"), self.plan.roles.len());
        let (place, line) = (self.plan.schema.place, row.line);
        let trouble = format!("{place} {line} has {cells} where the table has {width} columns");
        let (mut doubt, lacking) =
            (Doubt::new(trouble).at(line), row.cells.len().min(width)..width);
        let is_label = |it: usize| self.plan.roles[it] == Role::Label && !self.plan.is_category[it];
        if !lacking.is_empty() && lacking.clone().all(is_label) {
            let names = self.plan.schema.columns[lacking].join(",");
            doubt = doubt.or("if only labels are missing", Setting::Ignore.to(names));
        }
        doubt.or(ROW_OUT, Setting::SkipLines.to(line))
    }

    /// Trailing delimiters are harmless, but more text is not.
    fn is_misshapen(&self, row: &Row<'_>) -> bool {
        let mut more = row.cells.iter().skip(self.plan.roles.len());
        row.cells.len() < self.plan.least_width || !more.all(Cell::is_empty)
    }

    /// Whether the features and categories are all empty, and no number stands outside the labels.
    /// Text in the first of several columns, and nothing else, is more like a footnote.
    fn is_unmeasured(&self, row: &Row<'_>) -> bool {
        let mut cells = row.cells.iter().zip(&self.plan.roles);
        let answers = row.cells.iter().zip(&self.plan.is_category);
        let mut answers = answers.skip(usize::from(self.plan.roles.len() > 2));
        self.features(row).all(Cell::is_empty)
            && answers.all(|(cell, &is_category)| !is_category || cell.is_empty())
            && cells.all(|(cell, &role)| role == Role::Label || cell.kind() != Kind::Number)
    }

    fn features<'r>(&self, row: &'r Row<'r>) -> impl Iterator<Item = &'r Cell<'r>> + Clone {
        self.plan.schema.feature_columns.iter().map(|&column| row.cell(column))
    }

    /// Tells prose from a row of data with a fault in it.
    fn unreadable(&self, row: &Row<'_>, mut faults: Vec<Doubt>) -> Piece {
        let (features, is_misshapen) = (self.features(row), self.is_misshapen(row));
        let count = |kind| features.clone().filter(|cell| cell.kind() == kind).count();
        let (numbers, texts, all) =
            (count(Kind::Number), count(Kind::Text), features.clone().count());
        let name = row.cell(self.plan.column_of(Role::Label).unwrap_or(0)).text();
        let is_asked_for = [&self.options.group, &self.options.id]
            .into_iter()
            .flatten()
            .any(|it| same_name(it, &name));
        if self.options.transpose
            && !is_misshapen
            && (texts > numbers || is_asked_for)
            && self.plan.own_labels() > 0
        {
            let cells = features.map(|cell| cell.text().into_owned()).collect();
            return Piece::LabelRow { name: name.into_owned(), cells };
        }
        let is_prose = is_misshapen || 2 * numbers < all || row.cell(0).written().starts_with("# ");
        if (row.is_marked() && is_prose)
            || (row.is_commented_out() && self.plan.roles[0] != Role::Label)
        {
            return Piece::Comment(row.line);
        }
        let has_sentence = row.filled().any(|cell| cell.written().contains(' '));
        let is_prose = numbers == 0
            && !features.clone().any(could_be_mistyped)
            && (all > 1 || is_misshapen || has_sentence);
        if !is_prose {
            return Piece::Faults { faults, is_misshapen };
        }
        let names = row.filled().map(Cell::written);
        Piece::Text {
            fault: faults.swap_remove(0),
            is_full: !is_misshapen
                && texts == all
                && !features.clone().any(|it| it.written().contains(' ')),
            is_header: names.count() > 1
                && self.plan.schema.categories.is_empty()
                && are_distinct(row.filled().map(Cell::written))
                && (texts > 1 || is_misshapen),
        }
    }
}

/// Two stray quotes make one cell of all that is between them. The lines of such a `row`, read
/// without quotes, are each like a row of the table.
pub(super) fn refuse_swallowed_rows(text: &str, row: &Row<'_>, syntax: Syntax) -> Result<()> {
    if !text.trim_end().contains(['\n', '\r']) {
        return Ok(());
    }
    let lines = Cursor::new(text, Syntax { quote: Quote::None, ..syntax }, row.line).rows(&[]);
    let is_full = |line: &Row<'_>| line.cells.len() >= row.cells.len().max(2);
    let widths: Vec<_> = (lines.flatten().filter(|line| is_full(line) && line.has(Kind::Number)))
        .map(|line| line.cells.len())
        .collect();
    if !widths.windows(2).any(|pair| pair[0] == pair[1]) {
        return Ok(());
    }
    let line = row.line;
    Err(Error::data(format!("line {line}: a quote opens a cell that holds whole rows"))
        .or("if quotes are ordinary characters", Setting::Quote.to("none"))
        .on_line(line))
}
