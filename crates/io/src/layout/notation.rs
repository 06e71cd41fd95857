//! How a table writes its numbers: the decimal mark, and each column's unit or percent sign.

use std::collections::HashMap;

use super::content::{cells, shared_unit};
use crate::cells::dress::{
    CURRENCIES, UNSAVED_FORMULA, ZERO_FORMULA, is_annotated, split_unit, undress, unflagged,
};
use crate::cells::number::{is_gap, parse, readings};
use crate::cells::row::{Cell, Kind, Row};
use crate::dialect::{Decimal, Delimiter};
use crate::message::{Message, Remarks, printable, some_of};
use crate::options::ReadOptions;
use crate::survey::{Column, Content};
use crate::{Doubt, Setting};

#[derive(Debug, Clone)]
pub(crate) struct Notation {
    pub decimal: Decimal,
    /// Whether `decimal` is known, so that with a point 1.234 is less than two.
    settled: bool,
    /// Whether thousands are known to be marked, so that with a point 1,234 is over a thousand.
    grouped: bool,
    /// The unit, currency sign or percent sign of each column that has one.
    units: HashMap<usize, String>,
    gaps: Vec<String>,
    as_is: bool,
}

/// What is worth a word about a cell that could be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Oddity {
    /// It is in accountants' brackets.
    Bracketed,
    /// It is a percentage among plain numbers, or the other way round.
    Mixed,
    /// It is accountants' zero, a currency sign and a dash.
    Dash,
    /// It has a statistical office's flag after it.
    Flagged,
}

impl Oddity {
    /// How such cells are read.
    pub fn reading(self) -> &'static str {
        match self {
            Self::Bracketed => "in brackets as negative",
            Self::Mixed => "as written, though percentages and plain numbers are mixed",
            Self::Dash => "with a dash as zero",
            Self::Flagged => "without their flags, such as p for provisional",
        }
    }
}

impl Notation {
    pub(super) fn of(
        body: &[&Row<'_>],
        columns: &mut [Column],
        delimiter: Delimiter,
        options: &ReadOptions,
        remarks: &mut Remarks,
    ) -> Self {
        let is_numeric = |&column: &usize| columns[column].content == Content::Numbers;
        let numeric = Vec::from_iter((0..columns.len()).filter(is_numeric));
        let numeric = numeric.iter().copied();
        let units = numeric.clone().filter_map(|column| Some((column, unit(body, column)?)));
        let mut notation = Self {
            decimal: options.decimal.unwrap_or(Decimal::Point),
            settled: true,
            grouped: true,
            units: units.collect(),
            gaps: options.gaps.clone(),
            as_is: options.as_is,
        };
        if options.decimal.is_none() {
            let all = numeric.clone().flat_map(|column| numerals(body, column));
            notation.find_decimal(all, delimiter, remarks);
            if (delimiter, notation.decimal) != (Delimiter::COMMA, Decimal::Point) {
                let decimal = notation.decimal;
                notation.settled &=
                    !numeric.clone().any(|column| looks_grouped(body, column, decimal));
            }
        }
        let mut dressed = Vec::new();
        for index in numeric {
            let (column, unit) = (&mut columns[index], notation.units.get(&index));
            let name = Some(&column.name).filter(|name| !name.is_empty());
            dressed.extend(unit.map(|unit| {
                format!("{unit} in {}", name.map_or(format!("X{}", index + 1), String::clone))
            }));
            // Zero is the same in any unit, and so shows none.
            let is_plain =
                || cells(body, index).any(|cell| cell.value().is_some_and(|it| it != 0.0));
            column.unit = unit.cloned().or_else(|| is_plain().then(String::new));
        }
        if !dressed.is_empty() {
            let percent =
                if notation.units.values().any(|it| it == "%") { ", and 12% as 0.12" } else { "" };
            remarks.note(format!(
                "numbers are read without their unit{percent}: {}",
                some_of(dressed)
            ));
        }
        notation
    }

    /// Chooses the decimal mark under which more of the `numerals` can be read.
    fn find_decimal<'a>(
        &mut self,
        numerals: impl Iterator<Item = &'a str>,
        delimiter: Delimiter,
        remarks: &mut Remarks,
    ) {
        // For the point and the comma: the cells that only it can read, and whether one has thousands.
        let mut only = [(0_usize, false); 2];
        let mut two_ways = None;
        for text in numerals.filter(|text| text.contains(['.', ','])) {
            match readings(text) {
                [true, false] => only[0] = (only[0].0 + 1, only[0].1 || text.contains(',')),
                [false, true] => only[1] = (only[1].0 + 1, only[1].1 || text.contains('.')),
                [true, true] => two_ways = two_ways.or(Some(text)),
                [false, false] => {}
            }
        }
        let [(points, point_grouped), (commas, comma_grouped)] = only;
        if commas > points {
            (self.decimal, self.grouped) = (Decimal::Comma, comma_grouped);
            return;
        }
        // Programs that write decimal commas also write semicolons, or sometimes tabs.
        (self.settled, self.grouped) =
            (points > 0 || delimiter != Delimiter::SEMICOLON, point_grouped);
        let is_doubtful = points == 0 && self.settled && delimiter != Delimiter::COMMA;
        if let Some(text) = two_ways.filter(|text| is_doubtful && text.contains('.')) {
            let note = Message::from(format!("{text} is read with a decimal point"));
            let lead = "; if the point marks thousands, use ";
            remarks.note(note.offer(lead, Setting::Decimal.to("comma")));
        }
    }

    /// Whether no column has a unit, so that a cell can be read without knowing its column.
    pub fn is_uniform(&self) -> bool {
        self.units.is_empty()
    }

    /// Whether `1.5` and its like mean what they do in a program.
    pub fn has_plain_points(&self) -> bool {
        self.settled && self.decimal == Decimal::Point
    }

    /// The value of a cell that needs no remark and no unit, and NaN for a gap.
    pub fn read_plain(&self, text: &str) -> Option<f64> {
        match parse(text, self.decimal) {
            Some(value) => (!text.contains('%') && self.rival(text).is_none()).then_some(value),
            None => is_gap(text, &self.gaps).then_some(f64::NAN),
        }
    }

    /// The value, NaN for a gap, or what is wrong.
    pub fn read(&self, cell: &Cell<'_>, column: usize) -> Result<(f64, Option<Oddity>), Doubt> {
        let expected = self.units.get(&column).map_or("", String::as_str);
        let text = match *cell {
            // A share that lacks only its format is no other number.
            Cell::Number(value) if expected == "%" && value.abs() > 1.0 => {
                return self.mixed(value, &value.to_string());
            }
            Cell::Percent(value) if expected != "%" && value != 0.0 => {
                return self.mixed(value, &format!("{}%", (100.0 * value) as f32));
            }
            Cell::Number(value) | Cell::Percent(value) => return Ok((value, None)),
            Cell::Written(_, Kind::Gap) => return Ok((f64::NAN, None)),
            Cell::Written(..) | Cell::Parsed(..) => cell.written(),
        };
        let is_sign = |text: &str| text == expected && text.ends_with(CURRENCIES);
        let (number, unit, sign, oddity) = match undress(text) {
            Some(dressed) if dressed.bracketed => {
                (dressed.number, dressed.unit, -1.0, Some(Oddity::Bracketed))
            }
            Some(dressed) if !dressed.unit.is_empty() => {
                (dressed.number, dressed.unit, if dressed.minus { -1.0 } else { 1.0 }, None)
            }
            _ => match (split_unit(text).filter(|it| it.1 == expected), unflagged(text)) {
                (Some((number, unit)), _) => (number, unit, 1.0, None),
                (_, Some(number)) => (number, "", 1.0, Some(Oddity::Flagged)),
                _ if text.starts_with(": ") => return Ok((f64::NAN, None)),
                _ if text.strip_suffix('-').is_some_and(|it| is_sign(it.trim_end())) => {
                    return Ok((0.0, Some(Oddity::Dash)));
                }
                _ => split_unit(text)
                    .filter(|_| !expected.is_empty())
                    .map_or((text, "", 1.0, None), |(number, unit)| (number, unit, 1.0, None)),
            },
        };
        let Some(value) = parse(number, self.decimal) else {
            return if is_gap(text, &self.gaps) {
                Ok((f64::NAN, None))
            } else {
                Err(self.complaint(number))
            };
        };
        if let Some(other) = self.rival(number) {
            let (low, high) =
                if value.abs() < other.abs() { (value, other) } else { (other, value) };
            let mark = if value == low { self.decimal } else { self.decimal.other() };
            return Err(Doubt::new(format!("\"{}\" could be {high} or {low}", printable(text)))
                .or("for thousands", Setting::Decimal.to(mark.other().name()))
                .or("for a fraction", Setting::Decimal.to(mark.name())));
        }
        // Zero is the same in any unit.
        if unit != expected.trim_matches('%') && value != 0.0 {
            let others = if expected.is_empty() { "no unit" } else { expected };
            let text = printable(text);
            return Err(Doubt::new(format!(
                "\"{text}\" is not written as other cells are, with {others}; use one unit"
            )));
        }
        let is_mixed = number.ends_with('%') != (expected == "%") && value != 0.0;
        if is_mixed { self.mixed(sign * value, text) } else { Ok((sign * value, oddity)) }
    }

    /// A percentage among plain numbers, or the other way round.
    fn mixed(&self, value: f64, text: &str) -> Result<(f64, Option<Oddity>), Doubt> {
        let others = if text.contains('%') { "plain numbers" } else { "percentages" };
        let doubt = || Doubt::new(format!("\"{}\" stands among {others}", printable(text)));
        let literal = self.as_is.then_some((value, Some(Oddity::Mixed)));
        literal.ok_or_else(|| doubt().or_as_is("if 50% is 0.5 and 50 is 50"))
    }

    /// The value under the other decimal mark, if the table leaves that possible.
    fn rival(&self, number: &str) -> Option<f64> {
        let doubtful = (!self.settled && number.contains(self.decimal.mark()))
            || (!self.grouped && number.contains(self.decimal.other().mark()));
        doubtful.then(|| parse(number, self.decimal.other())).flatten()
    }

    fn complaint(&self, text: &str) -> Doubt {
        const CALCULATE: &str = "open the workbook in a spreadsheet and save it";
        let (shown, mark, other) =
            (printable(text), self.decimal.name(), self.decimal.other().name());
        let could_be_gap = !text.contains(|c: char| c == ',' || (c.is_numeric() && c != '0'));
        match text {
            _ if parse(text, self.decimal.other()).is_some() => Doubt::new(format!(
                "\"{shown}\" has a decimal {other}, but the table is read with a decimal {mark}"
            ))
            .or("if that is wrong", Setting::Decimal.to(other)),
            UNSAVED_FORMULA => Doubt::new(format!("its formula has no saved value; {CALCULATE}")),
            ZERO_FORMULA => {
                Doubt::new(format!("its formula was never calculated, and holds 0; {CALCULATE}"))
                    .or_as_is("if 0 is its value")
            }
            _ if is_annotated(text) => {
                Doubt::new(format!("\"{shown}\" is a number with a mark after it"))
            }
            _ if could_be_gap && shown == text => {
                Doubt::new(format!("\"{shown}\" is not a number"))
                    .or("if it marks a gap", Setting::Gaps.to(text))
            }
            _ => Doubt::new(format!("\"{shown}\" is not a number")),
        }
    }
}

/// A column's numbers as they are written, without units or brackets.
fn numerals<'a>(rows: &'a [&'a Row<'a>], column: usize) -> impl Iterator<Item = &'a str> + Clone {
    let bare = |cell: &'a Cell<'a>| match cell.written() {
        text if text.ends_with(|c: char| c.is_ascii_digit()) && cell.value().is_some() => text,
        text => (undress(text).map(|dressed| dressed.number))
            .or_else(|| Some(split_unit(text)?.0))
            .unwrap_or(text),
    };
    let written = cells(rows, column).filter(|cell| match cell {
        Cell::Written(text, Kind::Text) => split_unit(text).is_some(),
        Cell::Written(_, kind) => *kind == Kind::Number,
        Cell::Parsed(..) => true,
        Cell::Number(_) | Cell::Percent(_) => false,
    });
    written.map(bare)
}

/// The unit or sign that most of a column's numbers have.
fn unit(rows: &[&Row<'_>], column: usize) -> Option<String> {
    let numbers = cells(rows, column).filter(|cell| cell.kind() == Kind::Number);
    if numbers.clone().next().is_none() {
        return shared_unit(rows, column).map(str::to_owned);
    }
    let shown = numbers.clone().filter(|cell| matches!(cell, Cell::Percent(_))).count();
    let is_large = |cell: &&Cell<'_>| matches!(cell, Cell::Number(value) if value.abs() > 1.0);
    if shown > 0 && shown >= numbers.clone().filter(is_large).count() {
        return Some("%".to_owned());
    }
    let is_plain = |cell: &&Cell<'_>| !cell.written().ends_with('%') && cell.value().is_some();
    let dressed =
        numbers.clone().filter(|cell| !is_plain(cell)).filter_map(|cell| undress(cell.written()));
    let units = dressed.map(|it| if it.number.ends_with('%') { "%" } else { it.unit });
    let mut units: Vec<_> = units.filter(|unit| !unit.is_empty()).collect();
    units.sort_unstable();
    let commonest = units.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    (2 * commonest.len() >= numbers.filter(|cell| cell.value() != Some(0.0)).count())
        .then(|| commonest[0].to_owned())
}

/// Whether a column is like 950 and 1,200: no program writes fractions so, with a trailing zero on
/// one and none on another, whatever the other columns mean by that mark.
fn looks_grouped(rows: &[&Row<'_>], column: usize, decimal: Decimal) -> bool {
    let mut texts = numerals(rows, column);
    texts.clone().all(|text| parse(text, decimal.other()).is_some())
        && texts.clone().any(|text| text.contains(decimal.mark()) && text.ends_with('0'))
        && texts.any(|text| !text.contains(decimal.mark()))
}
