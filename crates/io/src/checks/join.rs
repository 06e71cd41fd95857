//! Joining the rows of a label sheet to those of a table: by key if both have one, or else in order.

use std::collections::{HashMap, HashSet};

use hotelling_matrix::Real;

use crate::batch::Batch;
use crate::columns::plan::Plan;
use crate::error::{Error, Result};
use crate::message::printable;
use crate::names::{are_distinct, same_name};
use crate::options::{LabelSheet, ReadOptions};
use crate::survey::{Column, Content, Survey, Variety};
use crate::words::names_an_id;

#[derive(Debug)]
pub(crate) struct Join {
    sheet: LabelSheet,
    /// The sheet's first row of labels: 1 if it has a header.
    first_row: usize,
    /// The table's column of keys and the sheet's, if rows are matched by those.
    pub key: Option<[usize; 2]>,
    /// The sheet's row for each key.
    partners: HashMap<String, usize>,
}

/// A spreadsheet drops the leading zeros of a numeric key, and pandas may add `.0`.
fn plain_key(text: &str) -> &str {
    let digits = text.trim().strip_suffix(".0").unwrap_or(text.trim());
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_number {
        &digits[digits.find(|c| c != '0').unwrap_or(digits.len() - 1)..]
    } else {
        text.trim()
    }
}

impl LabelSheet {
    /// The row for each key of a column, or a key that has two different rows.
    fn partners(&self, column: usize) -> std::result::Result<HashMap<String, usize>, &str> {
        let mut partners = HashMap::new();
        for (row, cells) in self.rows.iter().enumerate().skip(1) {
            let earlier = partners.insert(plain_key(&cells[column]).to_owned(), row);
            if earlier.is_some_and(|earlier| self.rows[earlier] != *cells) {
                return Err(&cells[column]);
            }
        }
        Ok(partners)
    }

    /// The likeliest pair of keys. `labels` are the table's columns that may be one, with their
    /// first cells. A shared heading counts most, and then shared values that are no row numbers.
    fn key(
        &self,
        survey: &Survey,
        labels: &[(usize, Vec<String>)],
        id: &str,
    ) -> Option<[usize; 2]> {
        let are_numbers = |text: &String| text.parse::<f64>().is_ok();
        let mut pairs = Vec::new();
        for (theirs, heading) in self.rows[0].iter().enumerate() {
            let keys =
                HashSet::<_>::from_iter(self.rows[1..].iter().map(|it| plain_key(&it[theirs])));
            let is_numeric = self.rows[1..].iter().all(|row| are_numbers(&row[theirs]));
            let (is_unique, is_first) = (self.partners(theirs).is_ok(), theirs == 0);
            let has_key = is_unique && (is_first || names_an_id(heading) || !is_numeric);
            let is_key = has_key && self.rows[0].len() > 1 && keys.len() * 2 >= self.rows.len();
            for (ours, cells) in labels {
                let Column { name, variety, .. } = &survey.columns[*ours];
                let is_namesake =
                    !name.is_empty() && same_name(name, heading) && (is_first || has_key);
                let is_asked = !id.is_empty() && same_name(name, id);
                let shared = cells.iter().filter(|it| keys.contains(plain_key(it))).count();
                let names_rows = is_first && !is_numeric && *variety != Variety::Repeats;
                let is_shared = (has_key && 2 * shared > cells.len()) || (names_rows && shared > 0);
                // Keys that do not match must be an error, and not a reason to go by position.
                let is_id = |name: &str| name.is_empty() || names_an_id(name);
                let is_alike = (is_first && is_key && (is_asked || *variety != Variety::Repeats))
                    && is_numeric == cells.iter().all(are_numbers)
                    && (!is_numeric || (is_id(heading) && (is_asked || is_id(name))));
                let is_counted = *variety == Variety::Running;
                let rank =
                    (is_namesake, is_shared, is_asked, !is_counted, *variety != Variety::Repeats);
                pairs.extend(
                    (is_namesake || is_shared || is_alike).then_some((rank, [*ours, theirs])),
                );
            }
        }
        pairs.into_iter().rev().max_by_key(|&(rank, _)| rank).map(|(_, pair)| pair)
    }
}

impl Join {
    pub fn new(
        sheet: &LabelSheet,
        survey: &mut Survey,
        labels: &[(usize, Vec<String>)],
        options: &ReadOptions,
    ) -> Result<Self> {
        let key = sheet.key(survey, labels, options.id.as_deref().unwrap_or_default());
        let partners =
            key.map(|[_, theirs]| sheet.partners(theirs)).transpose().map_err(|key| {
                let trouble = format!("\"{}\" has two rows that differ; keep one", printable(key));
                Error::data(trouble).in_file(&sheet.name)
            })?;
        let called = |name: &str| match name {
            "" => "row names".to_owned(),
            _ => format!("column \"{}\"", printable(name)),
        };
        let how =
            key.map_or("in order, since the two files share no key".into(), |[ours, theirs]| {
                let (ours, theirs) = (&survey.columns[ours].name, &sheet.rows[0][theirs]);
                format!("by key, matching its {} with this file's {}", called(theirs), called(ours))
            });
        let file = sheet.name.rsplit(['/', '\\']).next().unwrap_or_default();
        survey.remarks.note(format!("joined the labels of {file} {how}"));
        let is_bare = survey.rows == Some(sheet.rows.len() as u64) && options.skipped().is_empty();
        let (first_row, partners) =
            (usize::from(key.is_some() || !is_bare), partners.unwrap_or_default());
        Ok(Self { sheet: sheet.clone(), first_row, key, partners })
    }

    /// The sheet's columns that the table gains. It has the key already.
    fn gained(&self) -> impl Iterator<Item = usize> {
        (0..self.sheet.rows[0].len()).filter(|&column| self.key.is_none_or(|key| key[1] != column))
    }

    pub fn columns(&self) -> Vec<Column> {
        let rows = &self.sheet.rows;
        let column = |column: usize| {
            let is_distinct =
                are_distinct(rows[self.first_row..].iter().map(|row| row[column].as_str()));
            let name = match (self.first_row, column) {
                (0, 0) => "name".to_owned(),
                (0, _) => format!("label{column}"),
                _ => rows[0][column].clone(),
            };
            let variety = if is_distinct { Variety::Distinct } else { Variety::Repeats };
            Column::new(name, Content::Codes, variety)
        };
        self.gained().map(column).collect()
    }

    pub fn start(&self) -> Joining<'_> {
        Joining { join: self, rows: 0 }
    }
}

/// One pass of a join, which has used so many `rows` of the sheet.
pub(crate) struct Joining<'a> {
    join: &'a Join,
    rows: usize,
}

impl Joining<'_> {
    /// Adds the labels to the next batch, and takes out a key that is ignored.
    pub fn extend<T: Real>(
        &mut self,
        batch: &mut Batch<T>,
        is_whole: bool,
        plan: &Plan,
    ) -> Result<()> {
        let Join { sheet, first_row, key, partners } = self.join;
        let (gained, key) =
            (Vec::from_iter(self.join.gained()), key.map(|[it, _]| plan.label_of(it)));
        // An empty row has a partner too, unless the sheet has just enough for the others.
        let counts_blanks = !is_whole || sheet.rows.len() - first_row != batch.rows();
        let before = self.rows;
        self.rows += batch.rows() + if counts_blanks { batch.blanks.len() } else { 0 };
        batch.extend_labels(key.filter(|_| plan.hides_key), |batch, row| {
            let point = before + row + if counts_blanks { batch.blanks_before(row) } else { 0 };
            let name = key.map(|label| batch.label(row, label));
            let partner =
                name.map_or(Some(first_row + point), |it| partners.get(plain_key(it)).copied());
            let cells = partner.and_then(|partner| sheet.rows.get(partner)).ok_or_else(|| {
                let what = name
                    .map_or(format!("point {}", point + 1), |it| format!("\"{}\"", printable(it)));
                let (place, at, file) = (plan.schema.place, batch.place(row), &sheet.name);
                Error::data(format!("{place} {at}: {what} has no row under the header of {file}"))
            })?;
            Ok(plan.joined.iter().map(|&column| cells[gained[column]].as_str()))
        })
    }

    /// Rows that are joined in order must come out even.
    pub fn finish(self) -> Result<()> {
        let (Join { sheet, first_row, key, .. }, rows) = (self.join, self.rows);
        let (labels, name) = (sheet.rows.len() - first_row, &sheet.name);
        if key.is_some() || labels == rows {
            return Ok(());
        }
        Err(Error::data(format!(
            "its {rows} rows are joined in order, for want of a key, but {name} has {labels} under its header"
        )))
    }
}
