//! A table whose points are the columns of its file. The file is held in memory, and the rows that
//! it had become the columns of a new table, which gets its plan as any other does.

use std::ops::Range;

use hotelling_matrix::Real;
use rayon::prelude::*;

use super::array::header::within_limit;
use super::cells::body::LabelRow;
use super::distribute::{cached_rows, push_row};
use crate::batch::Batch;
use crate::columns::plan::{Plan, Role};
use crate::error::Result;
use crate::lines::Lines;
use crate::message::Remarks;
use crate::names::{self, Names, are_distinct};
use crate::options::ReadOptions;
use crate::survey::{Column, Content, Survey, Variety, is_running};

/// The points that a thread gathers at once: a cache line of each of the file's rows.
const TOGETHER: usize = 8;

pub(crate) struct Transposed {
    /// The file's rows of numbers.
    parts: Vec<Batch<f64>>,
    /// For each label, its text for each point.
    labels: Vec<Vec<String>>,
    /// For each point, its column in the file.
    places: Vec<usize>,
    pub next_row: usize,
}

/// Divides the options into those for the columns of the file, and those for the new table. A name
/// in the file's header means its column: a sample to leave out, say, or the features' names.
pub(super) fn divide_options(survey: &Survey, options: &ReadOptions) -> [ReadOptions; 2] {
    let header = survey.columns.iter().filter(|_| survey.named).map(|column| column.name.as_str());
    let header = names::complete(header, &mut Remarks::default());
    let header = Names::new(&header);
    let divide = |entries: &[String]| -> (Vec<_>, Vec<_>) {
        header
            .split(entries)
            .into_iter()
            .map(str::to_owned)
            .partition(|name| !header.expand(name).is_empty())
    };
    let ReadOptions { as_is, is_matrix, .. } = *options;
    let mut file = ReadOptions { transpose: true, as_is, is_matrix, ..ReadOptions::default() };
    let mut table = ReadOptions { transpose: false, ..options.clone() };
    (file.ignore, table.ignore) = divide(&options.ignore);
    (file.columns, table.columns) = divide(&options.columns);
    // The first heading also stands for the header itself, which names the points anyway.
    file.id = table.id.take_if(|name| header.get(name).is_some());
    [file, table]
}

impl Transposed {
    /// `plan` and `survey` are those of the file as it is stored.
    pub fn new(
        parts: Vec<Batch<f64>>,
        label_rows: Vec<LabelRow>,
        plan: &Plan,
        naming: usize,
        mut survey: Survey,
    ) -> Result<(Self, Survey)> {
        let (schema, mut labels) = (&plan.schema, Vec::new());
        survey.columns.clear();
        if schema.named {
            let heading = schema.labels.get(naming).cloned().unwrap_or_default();
            // The corner of the file heads the features' names, which the points' names are not.
            let heading =
                if heading.eq_ignore_ascii_case("sample") { heading } else { String::new() };
            survey.columns.push(Column::row_names(heading));
            labels.push(schema.features.to_vec());
        }
        for LabelRow { name, cells } in label_rows {
            let is_distinct = are_distinct(cells.iter().map(String::as_str));
            let variety = if is_distinct { Variety::Distinct } else { Variety::Repeats };
            survey.columns.push(Column::new(name, Content::Text, variety));
            labels.push(cells);
        }
        for (part, row) in
            parts.iter().flat_map(|part| (0..part.rows()).map(move |row| (part, row)))
        {
            let name = part.labels(row).nth(naming).unwrap_or_default().to_owned();
            let is_empty = part.row(row).iter().all(|value| value.is_nan());
            let content = if is_empty { Content::Empty } else { Content::Numbers };
            let values = part.row(row).iter().map(|&value| Some(value).filter(|it| !it.is_nan()));
            let has_fractions = values.clone().flatten().any(|value| value.fract() != 0.0);
            let variety = if schema.named && is_running(values) {
                Variety::Running
            } else {
                Variety::Repeats
            };
            let numbers = Column::numbers(name, schema.precision);
            survey.columns.push(Column { content, variety, has_fractions, ..numbers });
        }
        within_limit(survey.columns.len() as u64)?;
        let places = schema.feature_columns.clone();
        (survey.named, survey.place) = (!schema.labels.is_empty(), "column");
        survey.hidden = Lines::default();
        survey.rows = Some(places.len() as u64);
        Ok((Self { parts, labels, places, next_row: 0 }, survey))
    }

    pub fn fill<T: Real>(&mut self, plan: &Plan, batch: &mut Batch<T>) -> Result<bool> {
        let width = plan.roles.len() - self.labels.len();
        let points = self.next_row..self.places.len().min(self.next_row + cached_rows::<T>(width));
        // Nearly always, every row of the file is a feature, and the numbers go straight to their places.
        let (text_roles, roles) = plan.roles.split_at(self.labels.len());
        let is_direct = roles.iter().enumerate().all(|(at, &role)| role == Role::Feature(at))
            && width == batch.features
            && text_roles.iter().all(|&role| role == Role::Label);
        let mut numbers = Vec::new();
        match is_direct {
            true => self.gather(points.clone(), width, &mut batch.values),
            false => self.gather(points.clone(), width, &mut numbers),
        }
        for (index, point) in points.clone().enumerate() {
            let place = self.places[point] as u64 + 1;
            let texts = self.labels.iter().map(|cells| cells[point].as_str());
            if is_direct {
                texts.for_each(|text| batch.push_label(text));
                batch.places.push(place);
            } else {
                push_row(place, texts, &numbers[index * width..][..width], plan, batch)?;
            }
        }
        self.next_row = points.end;
        Ok(!points.is_empty())
    }

    /// Fills `rows` with some `points` of this `width`.
    fn gather<T: Real>(&self, points: Range<usize>, width: usize, rows: &mut Vec<T>) {
        rows.resize(points.len() * width, T::ZERO);
        let groups = rows.par_chunks_mut(TOGETHER * width.max(1)).enumerate();
        groups.for_each(|(group, rows)| {
            let stored = self.parts.iter().flat_map(|it| it.values.chunks_exact(it.features));
            for (column, stored) in stored.enumerate() {
                let cells = rows[column..].iter_mut().step_by(width);
                let values = &stored[points.start + group * TOGETHER..];
                cells.zip(values).for_each(|(cell, &value)| *cell = T::from_f64(value));
            }
        });
    }
}
