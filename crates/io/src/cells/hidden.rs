//! What a workbook says about a sheet besides its values, which calamine does not pass on.

use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use crate::bytes::archive::Archive;
use crate::bytes::stored::Stored;
use crate::lines::Lines;

/// The hidden rows and columns of a sheet, both counted from 1.
#[derive(Default)]
pub(crate) struct Hidden {
    pub rows: Lines,
    pub columns: Lines,
}

impl Hidden {
    fn new([rows, columns]: [Vec<Lines>; 2]) -> Self {
        Self { rows: rows.into_iter().collect(), columns: columns.into_iter().collect() }
    }

    /// Those of the sheet with this index, and whether the workbook asks to be calculated when it
    /// is opened, as programs that cannot calculate do.
    pub fn of_xlsx(archive: &mut Archive, sheet: usize) -> (Self, bool) {
        let (mut ids, mut path, mut is_stale) = (Vec::new(), String::new(), false);
        each_tag(archive, "xl/workbook.xml", |name, tag| match name {
            "sheet" => ids.push(attribute(tag, "id")),
            _ => is_stale |= name == "calcPr" && is_set(tag, "fullCalcOnLoad"),
        });
        each_tag(archive, "xl/_rels/workbook.xml.rels", |_, tag| {
            if ids.get(sheet) == Some(&attribute(tag, "Id")) {
                let target = attribute(tag, "Target").unwrap_or_default();
                path = target.strip_prefix('/').map_or(format!("xl/{target}"), str::to_owned);
            }
        });
        let (mut found, mut row) = ([Vec::new(), Vec::new()], 0_u64);
        each_tag(archive, &path, |name, tag| {
            if name == "row" {
                row = number(tag, "r").unwrap_or(row.saturating_add(1));
                found[0].extend(is_set(tag, "hidden").then(|| Lines::between(row, row)));
            } else if name == "col" && is_set(tag, "hidden") {
                let ends = number(tag, "min").zip(number(tag, "max"));
                found[1].extend(ends.map(|(first, last)| Lines::between(first, last)));
            }
        });
        (Self::new(found), is_stale)
    }

    pub fn of_ods(archive: &mut Archive, sheet: usize) -> Self {
        let (mut found, mut tables, mut passed) = ([Vec::new(), Vec::new()], 0, [0_u64; 2]);
        each_tag(archive, "content.xml", |name, tag| {
            tables += usize::from(name == "table");
            let side = ["table-row", "table-column"].iter().position(|it| *it == name);
            let Some(side) = side.filter(|_| tables == sheet + 1) else { return };
            let count = number(tag, ["number-rows-repeated", "number-columns-repeated"][side]);
            let first = passed[side].saturating_add(1);
            passed[side] = passed[side].saturating_add(count.unwrap_or(1));
            let is_hidden = attribute(tag, "visibility").is_some_and(|it| it != "visible");
            found[side].extend(is_hidden.then(|| Lines::between(first, passed[side])));
        });
        Self::new(found)
    }

    /// The stream is a list of records, each with a kind and a length. The sheets' parts follow
    /// that of the whole workbook, and a chart's part lies inside its sheet's.
    pub fn of_xls(stored: Stored, sheet: usize) -> Option<Self> {
        let (mut file, mut bytes) = (cfb::CompoundFile::open(stored).ok()?, Vec::new());
        file.open_stream("/Workbook").ok()?.read_to_end(&mut bytes).ok()?;
        let (mut found, mut at, mut parts, mut depth) = ([Vec::new(), Vec::new()], 0, 0, 0);
        let word =
            |at: usize| Some(u64::from(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?)));
        while let Some((kind, length)) = word(at).zip(word(at + 2)) {
            let field = |offset: usize| word(at + 4 + offset).unwrap_or(0);
            match kind {
                0x809 => (parts, depth) = (parts + usize::from(depth == 0), depth + 1),
                0x00a => depth -= 1,
                _ if parts != sheet + 2 => {}
                0x208 if field(12) & 0x20 != 0 => found[0].push(Lines::of([field(0) + 1])),
                0x07d if field(8) & 1 != 0 => {
                    found[1].push(Lines::between(field(0) + 1, field(2) + 1));
                }
                _ => {}
            }
            at += 4 + length as usize;
        }
        Some(Self::new(found))
    }
}

/// Shows `visit` each opening tag of a member. calamine reports one that is damaged.
fn each_tag(archive: &mut Archive, path: &str, mut visit: impl FnMut(&str, &BytesStart<'_>)) {
    let Some(Ok(member)) = archive.find(path).map(|index| archive.member(index)) else { return };
    let (mut xml, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(member)), Vec::new());
    loop {
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) => visit(tag.local_name().as_ref(), &tag),
            Ok(Event::Eof) | Err(_) => return,
            Ok(_) => {}
        }
        buffer.clear();
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut all = tag.attributes().flatten();
    all.find(|it| it.key.local_name().as_ref() == name).map(|it| it.value.into_owned())
}

fn number(tag: &BytesStart<'_>, name: &str) -> Option<u64> {
    attribute(tag, name)?.parse().ok()
}

fn is_set(tag: &BytesStart<'_>, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}
