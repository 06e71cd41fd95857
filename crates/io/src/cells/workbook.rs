//! `.xlsx`, `.xls` and `.ods` workbooks. Their cells are typed already, and stay so.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::io::{self, BufReader};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsx};

use super::dress::{UNSAVED_FORMULA, ZERO_FORMULA};
use super::hidden::Hidden;
use super::row::{Cell, Kind, Row};
use crate::Setting;
use crate::bytes::archive::Archive;
use crate::bytes::format::Zipped;
use crate::bytes::stored::Stored;
use crate::error::{Error, Result};
use crate::limits::{SHEET_CELLS, WORKBOOK_BYTES};
use crate::message::{Message, Remarks, printable, some_of, without_controls};
use crate::names::Names;
use crate::options::ReadOptions;

/// Excel's own limits.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;

/// The sheets, and the bytes that they come from.
pub(crate) struct Workbook(Sheets<BufReader<Stored>>, Stored);

/// The filled cells of one sheet.
#[derive(Default)]
pub(crate) struct Sheet {
    /// For each row from the first, its cells with their columns.
    rows: Vec<Vec<(usize, Cell<'static>)>>,
    width: usize,
    /// The length of all its text.
    bytes: u64,
    pub hidden: Hidden,
}

fn unreadable(error: impl ToString) -> Error {
    let why = without_controls(&error.to_string());
    Error::data(format!("this is not a readable workbook ({why}); save it as .xlsx or CSV"))
}

fn too_large() -> Error {
    Error::limit(format!(
        "the workbook unpacks to over the limit of {} MiB or {} million cells; save it as CSV",
        WORKBOOK_BYTES >> 20,
        SHEET_CELLS / 1_000_000
    ))
}

impl Workbook {
    pub fn zipped(mut archive: Archive, kind: Zipped) -> Result<Self> {
        if archive.stated_length()? > WORKBOOK_BYTES {
            return Err(too_large());
        }
        // A member that is longer than it says fails its checksum here, before anything keeps it.
        for index in 0..archive.names.len() {
            io::copy(&mut archive.member(index)?, &mut io::sink())?;
        }
        let bytes = BufReader::new(archive.stored.at(0));
        let sheets = match kind {
            Zipped::Ods => Sheets::Ods(Ods::new(bytes).map_err(unreadable)?),
            _ => Sheets::Xlsx(Xlsx::new(bytes).map_err(unreadable)?),
        };
        Ok(Self(sheets, archive.stored))
    }

    /// An `.xlsx` file with a password starts as these do, and is refused here.
    pub fn xls(stored: Stored) -> Result<Self> {
        if stored.length > WORKBOOK_BYTES {
            return Err(too_large());
        }
        let refused = |error| unreadable(format!("it may have a password; {error}"));
        Ok(Self(Sheets::Xls(Xls::new(BufReader::new(stored.clone())).map_err(refused)?), stored))
    }

    /// The sheet asked for, or else the first visible one with numbers.
    pub fn choose_sheet(mut self, options: &ReadOptions, remarks: &mut Remarks) -> Result<Sheet> {
        if let Some(wanted) = &options.sheet {
            return self.read(&self.find_sheet(wanted)?, options);
        }
        let sheets = self.0.sheets_metadata().iter();
        let visible = sheets.filter(|sheet| {
            sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
        });
        let visible: Vec<_> = visible.map(|sheet| sheet.name.clone()).collect();
        let mut chosen = None;
        for name in &visible {
            let sheet = self.read(name, options)?;
            let cells = sheet.rows.iter().flatten();
            let found = cells
                .filter(|(_, cell)| matches!(cell, Cell::Number(_) | Cell::Percent(_)))
                .nth(1)
                .is_some();
            if found || chosen.is_none() {
                chosen = Some((sheet, name));
            }
            if found {
                break;
            }
        }
        let (sheet, name) = chosen.ok_or_else(|| {
            Error::data("the workbook has no visible sheet").or("to name one", Setting::Sheet)
        })?;
        if visible.len() > 1 {
            let note = format!("reading sheet \"{}\" of {}", printable(name), visible.len());
            remarks.note(Message::from(note).offer("; ", Setting::Sheet) + " chooses another");
        }
        Ok(sheet)
    }

    fn find_sheet(&self, wanted: &str) -> Result<String> {
        let names = self.0.sheet_names();
        let numbered = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let index = Names::new(&names).get(wanted).or(numbered);
        index.and_then(|index| names.get(index)).cloned().ok_or_else(|| {
            let (wanted, all) = (printable(wanted), some_of(&names));
            let why = format!(": there is no sheet \"{wanted}\"; the sheets are {all}");
            Error::usage(Message::from(Setting::Sheet) + why)
        })
    }

    fn read(&mut self, name: &str, options: &ReadOptions) -> Result<Sheet> {
        let index = self.0.sheet_names().iter().position(|it| it == name).unwrap_or_default();
        let (hidden, is_stale) = match self.0 {
            Sheets::Xlsx(_) => Hidden::of_xlsx(&mut Archive::open(self.1.at(0))?, index),
            Sheets::Ods(_) => (Hidden::of_ods(&mut Archive::open(self.1.at(0))?, index), false),
            _ => (Hidden::of_xls(self.1.at(0), index).unwrap_or_default(), false),
        };
        let mut sheet = Sheet { hidden, ..Sheet::default() };
        if let Sheets::Xlsx(workbook) = &mut self.0 {
            let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
            // A program that cannot calculate saves nothing for each formula, or 0 for all.
            let (mut zeros, mut are_unsaved) = (Vec::new(), is_stale && !options.as_is);
            while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
                let mut value = Data::from(cell.value);
                match (&value, cell.formula) {
                    (_, None) => {}
                    (Data::Empty, _) => value = Data::String(UNSAVED_FORMULA.into()),
                    (Data::Float(0.0), _) => zeros.push(cell.pos),
                    (other, _) => are_unsaved &= !matches!(other, Data::Float(_)),
                }
                sheet.put(cell.pos, value, &options.gaps)?;
            }
            for place in zeros.into_iter().filter(|_| are_unsaved) {
                sheet.change(place, |_| Cell::new(ZERO_FORMULA.into(), &[]));
            }
            drop(cells);
            let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
            let codes =
                cells.styles().iter().map(|it| it.number_format.as_ref().map(|it| &it.format_code));
            let is_percent = |code: &String| {
                code.contains('%') && !code.contains("\"%") && !code.contains("\\%")
            };
            let percents = Vec::from_iter(codes.map(|code| code.is_some_and(is_percent)));
            while percents.contains(&true)
                && let Some((row, column, style)) = cells.next_style_id().map_err(unreadable)?
            {
                sheet.change((row, column), |cell| match cell {
                    Cell::Number(value) if percents[style] => Cell::Percent(value),
                    other => other,
                });
            }
        } else {
            let range = self.0.worksheet_range(name).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                sheet.put(
                    (top + row as u32, left + column as u32),
                    value.clone(),
                    &options.gaps,
                )?;
            }
        }
        Ok(sheet)
    }
}

impl Sheet {
    fn put(&mut self, (row, column): (u32, u32), value: Data, gaps: &[String]) -> Result<()> {
        let cell = match value {
            Data::Empty => return Ok(()),
            Data::Int(number) => Cell::Number(number as f64),
            Data::Float(number) => Cell::Number(number),
            Data::String(text) => Cell::new(text.into(), gaps),
            Data::Error(error) => Cell::new(error.to_string().into(), gaps),
            Data::Bool(truth) => Cell::Written(truth.to_string().to_uppercase().into(), Kind::Text),
            Data::DateTime(time) => Cell::Written(time_text(&time).into(), Kind::Text),
            Data::DateTimeIso(text) | Data::DurationIso(text) => {
                Cell::Written(text.into(), Kind::Text)
            }
        };
        if row >= ROWS || column >= COLUMNS {
            return Err(unreadable("a cell lies outside the sheet"));
        }
        let (row, column) = (row as usize, column as usize);
        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        self.width = self.width.max(column + 1);
        self.bytes += cell.written().len() as u64;
        if self.bytes > WORKBOOK_BYTES || self.rows.len() as u64 * self.width as u64 > SHEET_CELLS {
            return Err(too_large());
        }
        self.rows[row].push((column, cell));
        Ok(())
    }

    fn change(&mut self, (row, column): (u32, u32), how: impl Fn(Cell<'static>) -> Cell<'static>) {
        let Some(cells) = self.rows.get_mut(row as usize) else { return };
        if let Ok(at) = cells.binary_search_by_key(&(column as usize), |&(column, _)| column) {
            cells[at].1 = how(cells[at].1.clone());
        }
    }

    /// Empties the hidden columns, and counts those that had anything in them.
    pub fn drop_hidden_columns(&mut self) -> usize {
        let (hidden, mut dropped) = (std::mem::take(&mut self.hidden.columns), BTreeSet::new());
        for row in &mut self.rows {
            dropped
                .extend(row.extract_if(.., |it| hidden.contains(it.0 as u64 + 1)).map(|it| it.0));
        }
        dropped.len()
    }

    /// The rows from `first` on, which is counted from 1. All have the sheet's whole width.
    pub fn rows_from(&self, first: u64) -> impl Iterator<Item = Row<'static>> {
        self.rows.iter().zip(1..).skip(first as usize - 1).map(|(filled, line)| {
            let mut cells = vec![Cell::EMPTY; self.width];
            filled.iter().for_each(|(column, cell)| cells[*column] = cell.clone());
            Row { cells, line, ..Row::default() }
        })
    }
}

fn time_text(time: &calamine::ExcelDateTime) -> String {
    // Day 2,958,466 is in the year 10000.
    if time.is_duration() || !(1.0..2_958_466.0).contains(&time.as_f64()) {
        let seconds = (time.as_f64().abs() * 86_400.0).round() as u64;
        let sign = if time.as_f64() < 0.0 { "-" } else { "" };
        return format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    let mut text = format!("{year:04}-{month:02}-{day:02}");
    if (hour, minute, second) != (0, 0, 0) {
        let _ = write!(text, " {hour:02}:{minute:02}:{second:02}");
    }
    text
}
