//! The columns of a Parquet file as those of a table, and its row groups as batches.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hotelling_matrix::Real;
use parquet::basic::LogicalType;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaDataReader, RowGroupMetaData};
use rayon::prelude::*;

use super::decode::{Cells, Decoder};
use super::field::{Meaning, Pandas, name_of};
use crate::Setting;
use crate::batch::Batch;
use crate::bytes::stored::Stored;
use crate::columns::plan::{Plan, Role};
use crate::error::{Error, Result};
use crate::formats::array::header::within_limit;
use crate::formats::distribute::{batch_rows, label_text};
use crate::message::{printable, some_of, without_controls};
use crate::names::are_distinct;
use crate::survey::{Column, Content, Precision, Survey, Variety, is_running};

/// The rows that show whether a column could name them, and how long its lists are.
const SAMPLE_ROWS: usize = 256;

/// Long labels would make a batch of few numbers large.
const MOST_BATCH_ROWS: usize = 1 << 14;

/// A column of the file that is read.
struct Field {
    name: String,
    /// Its position in the file, and that of its first column in the table.
    leaf: usize,
    column: usize,
    /// The length of its lists, if it has them.
    list: Option<usize>,
}

struct Group {
    file: Stored,
    /// The folders in which the file lies. They become the table's last column.
    partition: String,
    footer: RowGroupMetaData,
}

pub(crate) struct ParquetReader {
    fields: Vec<Field>,
    /// The row groups still to come, in reverse.
    groups: Vec<Group>,
    /// That of the current group.
    partition: String,
    /// For each field, unless it is unused, the decoder of the current group.
    decoders: Vec<Option<Decoder>>,
    rows_left: usize,
    next_row: u64,
}

/// Runs the parquet crate, which panics at some kinds of damage.
fn guarded<V>(job: impl FnOnce() -> std::result::Result<V, ParquetError>) -> Result<V> {
    let why = match catch_unwind(AssertUnwindSafe(job)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => without_controls(&error.to_string()).replace("Parquet error: ", ""),
        Err(_) => "its data contradict its footer".to_owned(),
    };
    Err(Error::data(format!("this Parquet file cannot be read ({why}); copy or save it again")))
}

impl ParquetReader {
    /// The `files` are the parts of one table, in order. There is at least one.
    pub fn open(files: Vec<(Stored, String)>) -> Result<(Self, Survey)> {
        let footer = |(file, _): &(Stored, String)| {
            guarded(|| ParquetMetaDataReader::new().parse_and_finish(file))
        };
        let footers = files.iter().map(footer).collect::<Result<Vec<_>>>()?;
        let leaves = |part: usize| footers[part].file_metadata().schema_descr().columns();
        if let Some(part) = (1..files.len()).find(|&part| leaves(part) != leaves(0)) {
            return Err(Error::data(format!("part {} has other columns than the first", part + 1)));
        }
        let parts = files.iter().zip(&footers);
        let groups = parts.flat_map(|((file, partition), footer)| {
            footer.row_groups().iter().filter(|it| it.num_rows() > 0).map(|it| Group {
                file: file.clone(),
                partition: partition.clone(),
                footer: it.clone(),
            })
        });
        let (fields, partition, decoders) = Default::default();
        let groups = groups.rev().collect();
        let mut reader = Self { fields, groups, partition, decoders, rows_left: 0, next_row: 0 };
        let survey = reader.survey(&Pandas::of(&footers[0]))?;
        Ok((reader, survey))
    }

    fn survey(&mut self, pandas: &Pandas) -> Result<Survey> {
        let first =
            &self.groups.last().ok_or_else(|| Error::data("there are no rows of data"))?.footer;
        let (mut columns, mut left_out) = (Vec::new(), Vec::new());
        for (leaf, chunk) in first.columns().iter().enumerate() {
            let (stored, column) = (chunk.column_descr(), columns.len());
            let (name, meaning) = (name_of(stored), Meaning::of(stored));
            let precision =
                if meaning == Meaning::Single { Precision::Single } else { Precision::Double };
            let numbers = |name| Column::numbers(name, precision);
            let list = match stored.max_rep_level() {
                0 if meaning != Meaning::Opaque => None,
                1 if meaning.is_number() && !name.contains(".key_value.") => {
                    Some(self.list_length(leaf)?)
                }
                _ => Some(0),
            };
            within_limit((column + list.unwrap_or(1)) as u64)?;
            match list {
                Some(0) => {
                    left_out.push(name);
                    continue;
                }
                Some(length) => {
                    columns.extend((1..=length).map(|item| numbers(format!("{name}[{item}]"))));
                }
                None if name.starts_with("__index_level_") => {
                    columns.push(Column::row_names(String::new()));
                }
                None if pandas.index.contains(&name) => {
                    columns.push(Column::row_names(name.clone()));
                }
                None => {
                    let (content, variety) = self.describe(leaf, meaning)?;
                    let is_coded = content == Content::Numbers && pandas.coded.contains(&name);
                    let content = if is_coded { Content::Codes } else { content };
                    columns.push(Column { content, variety, ..numbers(name.clone()) });
                }
            }
            self.fields.push(Field { name, leaf, column, list });
        }
        if self.groups.iter().any(|group| !group.partition.is_empty()) {
            columns.push(Column::new("partition".into(), Content::Codes, Variety::Repeats));
        }
        let rows = self.groups.iter().map(|group| group.footer.num_rows() as u64);
        let rows = rows.fold(0, u64::saturating_add);
        let mut survey = Survey::new(columns, Some(rows));
        if !left_out.is_empty() {
            let names = some_of(left_out);
            survey.remarks.note(format!(
                "left out for holding bytes, or lists that are not numbers of one length: {names}"
            ));
        }
        Ok(survey)
    }

    /// The length of nearly all the first lists of a column that are not null, or 0.
    fn list_length(&self, leaf: usize) -> Result<usize> {
        for group in self.groups.iter().rev() {
            let mut lengths = Vec::new();
            group.sample(leaf, false, |cells| {
                lengths.extend(cells.lists().map(<[f64]>::len).filter(|&length| length > 0));
                lengths.is_empty()
            })?;
            lengths.sort_unstable();
            if let Some(&median) = lengths.get(lengths.len() / 2) {
                let usual = lengths.iter().filter(|&&length| length == median).count();
                return Ok(if 10 * usual >= 9 * lengths.len() { median } else { 0 });
            }
        }
        Ok(0)
    }

    fn describe(&self, leaf: usize, meaning: Meaning) -> Result<(Content, Variety)> {
        let is_null = |Group { footer: group, .. }: &Group| {
            let chunk = group.column(leaf);
            let nulls = chunk.statistics().and_then(|statistics| statistics.null_count_opt());
            nulls == Some(group.num_rows() as u64)
                || chunk.column_descr().logical_type_ref() == Some(&LogicalType::Unknown)
        };
        let content = match meaning {
            _ if self.groups.iter().all(is_null) => return Ok((Content::Empty, Variety::Repeats)),
            Meaning::Single | Meaning::Double => return Ok((Content::Numbers, Variety::Repeats)),
            Meaning::Text => Content::Text,
            _ if meaning.is_number() => Content::Numbers,
            _ => Content::Codes,
        };
        let mut variety = Variety::Repeats;
        self.groups[self.groups.len() - 1].sample(leaf, true, |Cells { texts, .. }| {
            if is_running(texts.iter().map(|text| text.parse().ok())) {
                variety = Variety::Running;
            } else if are_distinct(texts.iter().map(String::as_str)) {
                variety = Variety::Distinct;
            }
            false
        })?;
        Ok((content, variety))
    }

    pub fn fill<T: Real>(&mut self, plan: &Plan, batch: &mut Batch<T>) -> Result<bool> {
        if self.rows_left == 0 && !self.open_group(plan)? {
            return Ok(false);
        }
        let rows = self.rows_left.min(batch_rows(plan.roles.len())).min(MOST_BATCH_ROWS);
        let decoded: Vec<_> =
            self.decoders.par_iter_mut().flatten().map(|it| guarded(|| it.read(rows))).collect();
        decoded.into_iter().try_for_each(|result| result)?;
        batch.values.resize(rows * batch.features, T::ZERO);
        batch.places.extend(self.next_row + 1..=self.next_row + rows as u64);
        let mut labels = Vec::new();
        for (field, decoder) in self.fields.iter().zip(&mut self.decoders) {
            let Some(Decoder { cells, .. }) = decoder else { continue };
            match (field.list, plan.roles[field.column]) {
                (None, Role::Label) => labels.push(std::mem::take(&mut cells.texts)),
                (None, _) => field.place(cells.numbers.chunks(1), plan, batch, &mut labels)?,
                (Some(_), _) => field.place(cells.lists(), plan, batch, &mut labels)?,
            }
        }
        if labels.len() < plan.own_labels() {
            labels.push(vec![self.partition.clone(); rows]);
        }
        for row in 0..rows {
            labels
                .iter()
                .for_each(|texts| batch.push_label(texts.get(row).map_or("", String::as_str)));
        }
        (self.rows_left, self.next_row) = (self.rows_left - rows, self.next_row + rows as u64);
        Ok(true)
    }

    /// Starts the next row group, if there is one.
    fn open_group(&mut self, plan: &Plan) -> Result<bool> {
        let Some(Group { file, partition, footer: group }) = self.groups.pop() else {
            return Ok(false);
        };
        (self.rows_left, self.partition) = (group.num_rows() as usize, partition);
        let stored = self.fields.last().map_or(0, |last| last.column + last.roles(plan).len());
        if let [Role::Feature(_) | Role::Weight] = plan.roles[stored..] {
            return Err(plan.at(1, stored, "this is text, and a number is needed"));
        }
        let open = |field: &Field| {
            let (roles, chunk) = (field.roles(plan), group.column(field.leaf));
            let (as_text, meaning) =
                (field.list.is_none() && roles == [Role::Label], Meaning::of(chunk.column_descr()));
            if roles.iter().all(|&role| role == Role::Unused) {
                return Ok(None);
            }
            if !as_text && !meaning.is_number() && meaning != Meaning::Truth {
                return Err(plan.at(1, field.column, "this is text, and a number is needed"));
            }
            guarded(|| Decoder::open(&file, chunk, self.rows_left, as_text).map(Some))
        };
        self.decoders = self.fields.iter().map(open).collect::<Result<_>>()?;
        Ok(true)
    }
}

impl Group {
    /// Shows `goes_on` a column's cells, a few rows at a time, for as long as it wants more.
    fn sample(
        &self,
        leaf: usize,
        as_text: bool,
        mut goes_on: impl FnMut(&Cells) -> bool,
    ) -> Result<()> {
        let (chunk, mut left) = (self.footer.column(leaf), self.footer.num_rows() as usize);
        let width = usize::try_from(chunk.num_values() / self.footer.num_rows()).unwrap_or(0);
        within_limit(width as u64)?;
        guarded(|| {
            let mut decoder = Decoder::open(&self.file, chunk, left, as_text)?;
            while let rows @ 1.. = left.min(SAMPLE_ROWS).min(batch_rows(width)) {
                decoder.read(rows)?;
                left = if goes_on(&decoder.cells) { left - rows } else { 0 };
            }
            Ok(())
        })
    }
}

impl Field {
    fn roles<'a>(&self, plan: &'a Plan) -> &'a [Role] {
        &plan.roles[self.column..][..self.list.unwrap_or(1)]
    }

    /// Puts each row's numbers where the plan wants them. A row without any is all gaps.
    fn place<'a, T: Real>(
        &self,
        rows: impl Iterator<Item = &'a [f64]>,
        plan: &Plan,
        batch: &mut Batch<T>,
        labels: &mut Vec<Vec<String>>,
    ) -> Result<()> {
        let (roles, first_label) = (self.roles(plan), labels.len());
        let gaps = vec![f64::NAN; roles.len()];
        labels.extend(roles.iter().filter(|&&role| role == Role::Label).map(|_| Vec::new()));
        for ((numbers, features), &place) in
            rows.zip(batch.values.chunks_exact_mut(batch.features)).zip(&batch.places)
        {
            let numbers = if numbers.is_empty() { &gaps } else { numbers };
            if numbers.len() != roles.len() {
                let (name, found, usual) = (printable(&self.name), numbers.len(), roles.len());
                let trouble = format!(
                    "row {place}, column \"{name}\": the list has {found} values, and the others have {usual}"
                );
                return Err(Error::data(trouble)
                    .offer("; to leave the column out, use ", Setting::Ignore.to(&self.name)));
            }
            let mut own_labels = labels[first_label..].iter_mut();
            for (&value, role) in numbers.iter().zip(roles) {
                match *role {
                    Role::Feature(feature) => features[feature] = T::from_f64(value),
                    Role::Weight => batch.weights.push(T::from_f64(value)),
                    Role::Label => {
                        own_labels.next().into_iter().for_each(|it| it.push(label_text(value)));
                    }
                    Role::Unused => {}
                }
            }
        }
        Ok(())
    }
}
