//! The columns of Parquet files as those of a table, and their row groups as batches.

use hotelling_matrix::Real;
use rayon::prelude::*;

use super::decode::{Cells, Decoder};
use super::field::Meaning;
use super::group::{Group, guarded};
use super::leaf::{Leaf, Origin};
use crate::Setting;
use crate::batch::Batch;
use crate::bytes::source::Source;
use crate::bytes::stream::Stream;
use crate::columns::plan::{Plan, Role};
use crate::error::{Error, Result};
use crate::formats::array::header::within_limit;
use crate::formats::distribute::{batch_rows, label_text};
use crate::message::{printable, some_of};
use crate::names::are_distinct;
use crate::survey::{Column, Content, Precision, Survey, Variety, is_running};
use crate::words::names_an_id;

/// Floats may count the rows too, and are looked at among so many first columns.
const SAMPLED_FLOATS: usize = 16;

/// Long labels would make a batch of few numbers large.
const MOST_BATCH_ROWS: usize = 1 << 14;

const SPARSE: &str = "it holds Spark's vectors, which are not read; in Spark, convert them with \
    pyspark.ml.functions.vector_to_array";

/// A column of the files that is read.
struct Field {
    /// As the part that describes it has it.
    leaf: Leaf,
    /// Its place among the files' columns, and those that it takes in the table.
    place: usize,
    columns: std::ops::Range<usize>,
    /// That of the current group, unless the field is unused.
    decoder: Option<Decoder>,
}

pub(crate) struct ParquetReader {
    fields: Vec<Field>,
    groups: Vec<Group>,
    /// The groups that have been started, and the rows that are left in the last of them.
    started: usize,
    rows_left: usize,
    next_row: u64,
}

impl ParquetReader {
    pub fn open(source: &Source, stream: Stream) -> Result<(Self, Survey)> {
        let (groups, places) = Group::all(source, stream)?;
        if groups.is_empty() {
            return Err(Error::data("there are no rows of data"));
        }
        let (mut fields, mut columns, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for place in 0..places {
            let (start, (leaf, own)) = (columns.len(), describe(&groups, place)?);
            columns.extend(own);
            match start..within_limit(columns.len() as u64)? {
                columns if columns.is_empty() => left_out.push(leaf.name),
                columns => fields.push(Field { leaf, place, columns, decoder: None }),
            }
        }
        let rows = groups.iter().map(|group| group.footer.num_rows() as u64);
        let mut survey = Survey::new(columns, Some(rows.fold(0, u64::saturating_add)));
        let others = source.folder.iter().flat_map(|folder| &folder.others);
        let others = others.map(|path| path.file_name().unwrap_or_default().display().to_string());
        for (names, why) in [
            (left_out, "holding bytes, maps, or lists that are not numbers of one length"),
            (others.collect(), "not being Parquet files"),
        ] {
            if !names.is_empty() {
                survey.remarks.note(format!("left out for {why}: {}", some_of(names)));
            }
        }
        Ok((Self { fields, groups, started: 0, rows_left: 0, next_row: 0 }, survey))
    }

    pub fn fill<T: Real>(&mut self, plan: &Plan, batch: &mut Batch<T>) -> Result<bool> {
        if self.rows_left == 0 {
            let Some(group) = self.groups.get(self.started) else { return Ok(false) };
            let file = (group.part.open)()?;
            for field in &mut self.fields {
                let (roles, leaf) = (&plan.roles[field.columns.clone()], field.leaf_in(group));
                if roles.iter().any(|&role| role != Role::Unused) {
                    let as_text = !field.leaf.is_list && roles == [Role::Label];
                    field.check(group, &leaf, as_text)?;
                    let open = || Decoder::open(&file, &group.footer, &leaf, as_text);
                    field.decoder = Some(guarded(&group.part, open)?);
                }
            }
            (self.started, self.rows_left) = (self.started + 1, group.footer.num_rows() as usize);
        }
        let rows = self.rows_left.min(batch_rows(plan.roles.len())).min(MOST_BATCH_ROWS);
        let part = &self.groups[self.started - 1].part;
        let decoders = self.fields.par_iter_mut().filter_map(|field| field.decoder.as_mut());
        let decoded: Vec<_> = decoders.map(|it| guarded(part, || it.read(rows))).collect();
        decoded.into_iter().try_for_each(|result| result)?;
        batch.values.resize(rows * batch.features, T::ZERO);
        batch.places.extend(self.next_row + 1..=self.next_row + rows as u64);
        let mut labels = Vec::new();
        for field in &mut self.fields {
            let Some(Decoder { cells, .. }) = &mut field.decoder else { continue };
            let (roles, name) = (&plan.roles[field.columns.clone()], &field.leaf.name);
            match field.leaf.is_list {
                true => place(cells.lists(), (name, roles), batch, &mut labels)?,
                false if cells.as_text => labels.push(std::mem::take(&mut cells.texts)),
                false => place(cells.numbers.chunks(1), (name, roles), batch, &mut labels)?,
            }
        }
        for row in 0..rows {
            labels.iter().for_each(|it| batch.push_label(it.get(row).map_or("", String::as_str)));
        }
        (self.rows_left, self.next_row) = (self.rows_left - rows, self.next_row + rows as u64);
        Ok(true)
    }
}

/// The files' column at a `place`, and the table's columns that it makes. If one part has numbers
/// there, it is of numbers, so that text in another is an error and does not make it a label.
fn describe(groups: &[Group], place: usize) -> Result<(Leaf, Vec<Column>)> {
    let filled = || groups.iter().filter_map(|group| Some((group, group.filled(place)?)));
    let all = || groups.iter().filter_map(|group| Some((group, group.leaves.get(&place)?)));
    let best = filled().min_by_key(|(_, leaf)| !leaf.meaning.is_number()).or(all().next());
    let (group, leaf) = best.expect("a place is given only to a group's column");
    let leaf = Leaf { is_index: all().any(|(_, leaf)| leaf.is_index), ..leaf.clone() };
    let is_single = filled().all(|(_, leaf)| leaf.meaning == Meaning::Single);
    let precision = if is_single { Precision::Single } else { Precision::Double };
    let mut column = Column::numbers(leaf.name.clone(), precision);
    match leaf.meaning {
        Meaning::Sparse => {}
        Meaning::Opaque => return Ok((leaf, Vec::new())),
        meaning if leaf.is_list => {
            let length = list_length(
                filled().filter(|it| meaning.is_number() && it.1.is_list && !it.1.is_code),
            )?;
            let item = |item| Column::numbers(format!("{}[{item}]", leaf.name), precision);
            let items = (1..=length).map(item).collect();
            return Ok((leaf, items));
        }
        _ if leaf.is_nameless() => column = Column::row_names(String::new()),
        _ if leaf.is_index => column = Column::row_names(column.name),
        _ if filled().next().is_none() => column.content = Content::Empty,
        meaning => {
            let is_code = filled().any(|(_, leaf)| leaf.is_code);
            column.content = match meaning {
                Meaning::Text if leaf.is_stored() => Content::Text,
                _ if meaning.is_number() && !is_code => Content::Numbers,
                _ => Content::Codes,
            };
            // Sampling all the floats of a wide table would be dear.
            let is_float = matches!(meaning, Meaning::Single | Meaning::Double);
            if !is_float || place < SAMPLED_FLOATS || names_an_id(&leaf.name) {
                group.sample(&leaf, |Cells { texts, .. }| {
                    column.has_fractions = is_float && texts.iter().any(|text| text.contains('.'));
                    if is_running(texts.iter().map(|text| text.parse().ok())) {
                        column.variety = Variety::Running;
                    } else if !column.has_fractions
                        && are_distinct(texts.iter().map(String::as_str))
                    {
                        column.variety = Variety::Distinct;
                    }
                    false
                })?;
            }
        }
    }
    Ok((leaf, vec![column]))
}

/// The length of nearly all the first lists of a column that are not null, or 0.
fn list_length<'a>(groups: impl Iterator<Item = (&'a Group, &'a Leaf)>) -> Result<usize> {
    for (group, leaf) in groups {
        let mut lengths = Vec::new();
        group.sample(leaf, |cells| {
            lengths.extend(cells.lists().map(<[f64]>::len).filter(|&length| length > 0));
            lengths.is_empty()
        })?;
        lengths.sort_unstable();
        if let Some(&median) = lengths.get(lengths.len() / 2) {
            let usual = lengths.iter().filter(|&&length| length == median).count();
            return within_limit(if 10 * usual >= 9 * lengths.len() { median as u64 } else { 0 });
        }
    }
    Ok(0)
}

impl Field {
    /// What a group has for this field: gaps, if it has no value.
    fn leaf_in(&self, group: &Group) -> Leaf {
        let leaf = group.filled(self.place);
        let origin = match leaf.map(|leaf| leaf.origin.clone()) {
            Some(Origin::Range(start, step)) => {
                Origin::Range(start.wrapping_add(group.first_row.wrapping_mul(step)), step)
            }
            origin => origin.unwrap_or(Origin::Constant(String::new())),
        };
        Leaf { origin, ..leaf.unwrap_or(&self.leaf).clone() }
    }

    /// Refuses a group's `leaf` that cannot give what the plan wants of this field.
    fn check(&self, group: &Group, leaf: &Leaf, as_text: bool) -> Result<()> {
        let may_lack = self.leaf.is_index || !self.leaf.is_stored();
        let trouble = match leaf.meaning {
            _ if !may_lack && !group.leaves.contains_key(&self.place) => "only other parts have it",
            Meaning::Sparse => SPARSE,
            _ if leaf.is_list != self.leaf.is_list => "only some of the parts hold lists in it",
            _ if as_text => return Ok(()),
            Meaning::Duration(_) | Meaning::Period(_) if leaf.meaning != self.leaf.meaning => {
                "its unit of time differs from that of other parts"
            }
            meaning if meaning.is_number() || meaning == Meaning::Truth => return Ok(()),
            _ => "this is text, and a number is needed",
        };
        Err(unusable(&self.leaf.name, "", trouble).in_file(&group.part.name))
    }
}

fn unusable(name: &str, row: &str, trouble: &str) -> Error {
    Error::data(format!("{row}column \"{}\": {trouble}", printable(name)))
        .or("to leave the column out", Setting::Ignore.to(name))
}

/// Puts each row's numbers of a field where their roles want them. A row without any is all gaps.
fn place<'a, T: Real>(
    rows: impl Iterator<Item = &'a [f64]>,
    (name, roles): (&str, &[Role]),
    batch: &mut Batch<T>,
    labels: &mut Vec<Vec<String>>,
) -> Result<()> {
    let (gaps, first_label) = (vec![f64::NAN; roles.len()], labels.len());
    labels.extend(roles.iter().filter(|&&role| role == Role::Label).map(|_| Vec::new()));
    let rows = rows.chain(std::iter::repeat(&[][..]));
    for (row, (numbers, &place)) in rows.zip(&batch.places).enumerate() {
        let features = &mut batch.values[row * batch.features..];
        let numbers = if numbers.is_empty() { &gaps } else { numbers };
        if numbers.len() != roles.len() {
            let (found, usual) = (numbers.len(), roles.len());
            let trouble = format!("the list has {found} values, and the others have {usual}");
            return Err(unusable(name, &format!("row {place}, "), &trouble));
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
