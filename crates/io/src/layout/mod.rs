//! The third stage: a sample of the rows shows where the table starts, what its columns hold, and
//! how its numbers are written.

mod content;
mod header;
pub(crate) mod notation;
pub(crate) mod sample;
pub(crate) mod series;

use crate::Setting;
use crate::cells::row::Row;
use crate::dialect::{Delimiter, Dialect};
use crate::error::{Error, Result};
use crate::lines::Lines;
use crate::message::{Message, Remarks};
use crate::options::ReadOptions;
use crate::survey::{Column, Content, Survey};
use notation::Notation;
use sample::Sample;

pub(crate) struct Layout {
    /// The index in the sample of the first row under the header.
    pub body: usize,
    pub notation: Notation,
    pub survey: Survey,
}

impl Layout {
    /// `rows` are the first that are not empty, and `is_whole` tells whether they are all.
    pub fn of(
        rows: &[Row<'_>],
        is_whole: bool,
        delimiter: Delimiter,
        options: &ReadOptions,
    ) -> Result<Self> {
        if rows.is_empty() {
            let skips =
                if options.skipped().is_empty() { "" } else { " but for the skipped lines" };
            return Err(Error::data(format!("the file is empty{skips}")));
        }
        let (sample, mut remarks) = (Sample::new(rows), Remarks::default());
        let heading = header::find(&sample, delimiter, options, &mut remarks)?;
        if heading.body == rows.len() {
            return Err(Error::data("there are no rows of data under the header"));
        }
        let body = sample.data_among(&rows[heading.body..]);
        let (named, mut names) = (heading.names.is_some(), heading.names.into_iter().flatten());
        let describe = |column| {
            let name = names.next().unwrap_or_default();
            content::describe(&body, column, name, is_whole, &options.gaps)
        };
        let columns: Vec<_> = (0..heading.width).map(describe).collect();
        let notation = Notation::of(&body, &columns, delimiter, options, &mut remarks);
        if named {
            remarks.warnings.extend(codes_above_dates(&body, &columns, options));
        }
        let survey = Survey {
            named,
            dialect: Dialect { delimiter, decimal: notation.decimal, byte_order_mark: false },
            remarks,
            ..Survey::new(columns, None)
        };
        Ok(Self { body: heading.body, notation, survey })
    }
}

/// Rows with a word where all the later ones have a date, as those of transformation codes are.
fn codes_above_dates(
    body: &[&Row<'_>],
    columns: &[Column],
    options: &ReadOptions,
) -> Option<Message> {
    const MOST_CODE_ROWS: usize = 3;
    let column = columns.iter().position(|column| column.content != Content::Empty)?;
    let text = |row: &Row<'_>| row.cell(column).text().into_owned();
    let is_word = |row: &&&Row<'_>| text(row).matches(char::is_numeric).count() < 2;
    let is_date = |row: &&Row<'_>| {
        let text = text(row);
        let runs: Vec<_> = text.split(|c: char| !c.is_numeric()).collect();
        let is_year = |run: &&str| [4, 6, 8].contains(&run.len()) && ("18".."21").contains(run);
        let is_fraction = row.cell(column).value().is_some() && runs.len() > 1;
        !is_fraction && (runs.iter().any(is_year) || (runs.len() >= 3 && !runs.contains(&"")))
    };
    let (codes, dated) =
        body.split_at(body.iter().take(MOST_CODE_ROWS).take_while(is_word).count());
    let lines = Lines::between(codes.first()?.line, codes.last()?.line);
    let plural = if codes.len() > 1 { "s" } else { "" };
    let warning = format!("Read line{plural} {lines} as data, although only later rows are dated.");
    let skipped = Lines::from_iter([lines, options.skip_lines.clone()]);
    (dated.len() > MOST_CODE_ROWS && dated.iter().all(is_date)).then(|| {
        Message::from(warning).offer(" To leave out codes, use ", Setting::SkipLines.to(skipped))
            + "."
    })
}
