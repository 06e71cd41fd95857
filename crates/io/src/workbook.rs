//! `.xlsx` workbooks. A sheet is turned into text, one line a row, and read by the rules for text.

use std::fmt::Write;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use crate::error::{Error, Result, printable};
use crate::limits::WORKBOOK_BYTES;
use crate::source::{Source, Stream};
use crate::table::names::Names;
use crate::table::schema::Survey;
use crate::table::{Decimal, Delimiter, Dialect, ReadOptions};
use crate::text::TextReader;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Excel's own limits.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;

pub(crate) fn open(stream: Stream, options: &ReadOptions) -> Result<(TextReader, Survey)> {
    let packed = stream.read_at_most(WORKBOOK_BYTES)?;
    check_unpacked_size(&packed)?;
    let mut workbook = Xlsx::new(Cursor::new(&packed[..])).map_err(unreadable)?;
    let decimal = options.decimal.unwrap_or(Decimal::Point);
    let (sheet, note) = choose_sheet(&mut workbook, options.sheet.as_deref(), decimal)?;

    let as_text =
        ReadOptions { delimiter: Some(Delimiter::Byte(b',')), encoding: None, ..options.clone() };
    let stream = Source::reader("", Cursor::new(sheet.into_text()?)).stream()?;
    let (reader, mut survey) = TextReader::open(stream, &as_text)?;
    survey.notes.extend(note);
    survey.place = "row";
    survey.dialect = Dialect {
        decimal,
        delimiter: options.delimiter.unwrap_or(Delimiter::Whitespace),
        ..Dialect::default()
    };
    Ok((reader, survey))
}

fn unreadable(error: impl std::fmt::Display) -> Error {
    Error::data(format!("this is not a readable .xlsx workbook ({error}); save it as .xlsx or CSV"))
}

fn too_large() -> Error {
    Error::data(format!(
        "the workbook unpacks to over the limit of {} MiB; save it as CSV",
        WORKBOOK_BYTES >> 20
    ))
}

/// An archive can lie about its sizes, so the parts are also unpacked into nothing and counted.
fn check_unpacked_size(packed: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(packed)).map_err(unreadable)?;
    let mut left = WORKBOOK_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        if part.size() > left {
            return Err(too_large());
        }
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(unreadable)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

/// The sheet asked for, or else the first visible one with numbers, and a note if there are others.
fn choose_sheet(
    workbook: &mut Workbook<'_>,
    wanted: Option<&str>,
    decimal: Decimal,
) -> Result<(Sheet, Option<String>)> {
    let names = workbook.sheet_names();
    if let Some(wanted) = wanted {
        let numbered = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let name =
            Names::new(&names).find(wanted).ok().or(numbered).and_then(|index| names.get(index));
        let all: Vec<_> = names.iter().map(|name| printable(name)).collect();
        let name = name.ok_or_else(|| {
            Error::usage(format!(
                "--sheet: there is no sheet \"{}\"; the sheets are {}",
                printable(wanted),
                all.join(", ")
            ))
        })?;
        return Ok((Sheet::read(workbook, name, decimal)?, None));
    }
    let sheets = workbook.sheets_metadata().iter();
    let visible = sheets.filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let visible: Vec<_> = visible.map(|sheet| sheet.name.clone()).collect();
    let mut chosen: Option<(Sheet, &String)> = None;
    for name in &visible {
        let sheet = Sheet::read(workbook, name, decimal)?;
        let found = sheet.numbers > 1;
        if found || chosen.is_none() {
            chosen = Some((sheet, name));
        }
        if found {
            break;
        }
    }
    let (sheet, name) = chosen
        .ok_or_else(|| Error::data("the workbook has no visible sheet; name one with --sheet"))?;
    let note = format!(
        "reading sheet \"{}\" of {}; --sheet chooses another",
        printable(name),
        visible.len()
    );
    Ok((sheet, (visible.len() > 1).then_some(note)))
}

#[derive(Default)]
struct Sheet {
    /// Each row as a line of text, with the last column that it reaches.
    lines: Vec<(String, u32)>,
    numbers: usize,
}

impl Sheet {
    fn read(workbook: &mut Workbook<'_>, name: &str, decimal: Decimal) -> Result<Self> {
        let mut cells = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
        let (mut sheet, mut bytes) = (Self::default(), 0);
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let Some(text) = cell_text(cell.get_value(), decimal) else { continue };
            let (row, column) = cell.get_position();
            if row >= ROWS || column >= COLUMNS {
                return Err(unreadable("a cell lies outside the sheet"));
            }
            sheet.lines.resize_with(sheet.lines.len().max(row as usize + 1), Default::default);
            let (line, reached) = &mut sheet.lines[row as usize];
            let gap = column.checked_sub(*reached).filter(|&gap| gap > 0 || line.is_empty());
            let gap = gap.ok_or_else(|| unreadable("its cells are out of order"))?;
            bytes += u64::from(gap) + text.len() as u64;
            if bytes > WORKBOOK_BYTES {
                return Err(too_large());
            }
            line.extend(std::iter::repeat_n(',', gap as usize));
            line.push_str(&text);
            *reached = column;
            sheet.numbers +=
                usize::from(matches!(cell.get_value(), DataRef::Float(_) | DataRef::Int(_)));
        }
        Ok(sheet)
    }

    fn into_text(self) -> Result<Vec<u8>> {
        let last = self.lines.iter().map(|(_, reached)| *reached).max().unwrap_or(0);
        let padding = |(line, reached): &(String, u32)| {
            if line.is_empty() { 0 } else { (last - reached) as usize }
        };
        if self.lines.iter().map(|line| (line.0.len() + padding(line)) as u64).sum::<u64>()
            > WORKBOOK_BYTES
        {
            return Err(too_large());
        }
        let mut text = Vec::new();
        for line in self.lines {
            text.extend(line.0.as_bytes());
            text.extend(std::iter::repeat_n(b',', padding(&line)));
            text.push(b'\n');
        }
        Ok(text)
    }
}

fn cell_text(value: &DataRef<'_>, decimal: Decimal) -> Option<String> {
    let quoted =
        |text: &str| format!("\"{}\"", text.replace('"', "\"\"").replace(['\n', '\r', '\0'], " "));
    Some(match value {
        DataRef::Empty => return None,
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) if decimal == Decimal::Point => number.to_string(),
        DataRef::Float(number) => quoted(&number.to_string().replace('.', ",")),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            quoted(text)
        }
        DataRef::SharedString(text) => quoted(text),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) => time_text(time),
    })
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
