//! Which label goes with which component: a number by its correlation, a category by η².
//!
//! Supplementary columns are related to every component, over all the rows. A report also tries the
//! other labels, since nobody can ask for what they do not know to be there.

use std::collections::HashMap;

use hotelling::{Matrix, Real, SupplementaryCategory, SupplementaryNumber};
use hotelling_io::{Batch, CellReader, printable};
use serde_json::{Map, json};

use crate::Setting;
use crate::error::Result;
use crate::findings::{Findings, Standing, Supplement, Table};
use crate::input::Input;
use crate::words::{counted, hundredths, percent, thousands};

/// The most groups of a category that was asked for, and of one that is only tried.
const MOST_GROUPS: usize = 1000;
const MOST_TRIED_GROUPS: usize = 30;
/// The components that the other labels are tried against, and that the table shows.
const LEADING: usize = 10;
/// A label goes with a component if it explains this share of it, and this many times what a
/// random label would on average.
const LEAST_SHARE: f64 = 0.1;
const TIMES_CHANCE: f64 = 4.0;

pub struct Relations {
    cells: CellReader,
    labels: Vec<Label>,
}

/// A label is followed both as a number and as a category, until a row rules one of them out.
struct Label {
    name: String,
    index: usize,
    is_asked: bool,
    components: usize,
    /// Or else the first cell that is no number.
    number: std::result::Result<SupplementaryNumber, String>,
    category: Option<SupplementaryCategory>,
    groups: HashMap<String, usize>,
    /// The weight of each group.
    weights: Vec<f64>,
    rows: u64,
    gaps: u64,
}

impl Relations {
    /// `None` if there is nothing to relate.
    pub fn new(input: &Input<'_>, kept: usize, tries_all: bool) -> Option<Self> {
        let schema = input.schema();
        let asked = &schema.supplementary;
        let others = (0..schema.labels.len()).filter(|index| tries_all && !asked.contains(index));
        let label = |index: usize| {
            let is_asked = asked.contains(&index);
            let components = if is_asked { kept } else { kept.min(LEADING) };
            // Other labels that look like numbers are serial numbers, codes or dates.
            let is_measured = is_asked || schema.group == Some(index);
            Label {
                name: schema.labels[index].clone(),
                index,
                is_asked,
                components,
                number: is_measured
                    .then(|| SupplementaryNumber::new(components))
                    .ok_or_else(String::new),
                category: Some(SupplementaryCategory::new(components)),
                groups: HashMap::new(),
                weights: Vec::new(),
                rows: 0,
                gaps: 0,
            }
        };
        let labels: Vec<_> = asked.iter().copied().chain(others).map(label).collect();
        (!labels.is_empty()).then(|| Self { cells: input.table.cell_reader(), labels })
    }

    pub fn add<T: Real>(&mut self, rows: &Batch<T>, scores: &Matrix<T>) -> Result<()> {
        let mut wide = Vec::new();
        for (row, scores) in scores.iter_rows().enumerate() {
            wide.clear();
            wide.extend(scores.iter().map(|score| score.to_f64()));
            let weight = rows.weights().map_or(1.0, |weights| weights[row].to_f64());
            for label in &mut self.labels {
                label.add(rows.label(row, label.index).trim(), &wide, weight, &self.cells)?;
            }
        }
        self.labels
            .retain(|label| label.is_asked || label.number.is_ok() || label.category.is_some());
        Ok(())
    }

    pub fn finish(self, findings: &mut Findings) -> Result<()> {
        let (mut keys, mut rows) = (Map::new(), Vec::new());
        for label in &self.labels {
            let (measure, values) = label.measured(findings)?;
            let sentence = label.sentence(&values, findings);
            findings.relations.extend(sentence);
            if label.is_asked {
                label.remark(findings);
                findings.supplements.push(label.supplement());
                let cells = values.iter().take(LEADING).map(|value| hundredths(*value));
                rows.push(
                    [printable(&label.name), measure.to_owned()].into_iter().chain(cells).collect(),
                );
                keys.insert(label.name.clone(), json!(values));
            }
        }
        if !rows.is_empty() {
            let names = findings.component_names().into_iter().take(LEADING);
            let header = [String::new(), String::new()].into_iter().chain(names).collect();
            findings.tables.push(Table { title: "Supplementary columns".to_owned(), header, rows });
            findings.set("supplementary", keys);
        }
        Ok(())
    }
}

impl Label {
    fn add(&mut self, cell: &str, scores: &[f64], weight: f64, cells: &CellReader) -> Result<()> {
        if cells.is_gap(cell) {
            self.gaps += 1;
            return Ok(());
        }
        self.rows += 1;
        let scores = &scores[..self.components];
        if let Ok(number) = &mut self.number {
            match cells.number(cell) {
                Some(value) => number.push(scores, value, weight)?,
                None => self.number = Err(printable(cell)),
            }
        }
        let Some(category) = &mut self.category else { return Ok(()) };
        let next = self.groups.len();
        let group = match self.groups.get(cell) {
            Some(&group) => group,
            None => *self.groups.entry(cell.to_owned()).or_insert(next),
        };
        category.push(scores, group, weight)?;
        self.weights.resize(self.groups.len(), 0.0);
        self.weights[group] += weight;
        if self.groups.len() > if self.is_asked { MOST_GROUPS } else { MOST_TRIED_GROUPS } {
            self.category = None;
        }
        Ok(())
    }

    /// The name of the measure, and its value for each component.
    fn measured(&self, findings: &Findings) -> Result<(&'static str, Vec<f64>)> {
        match (&self.number, &self.category) {
            (Ok(number), _) => Ok(("correlation", number.correlations().to_vec())),
            (_, Some(category)) => Ok(("η²", category.correlation_ratios())),
            (Err(cell), None) => Err(findings.naming.error(message![
                format!(
                    "column \"{}\" is not all numbers, since it has \"{cell}\", ",
                    printable(&self.name)
                ),
                format!("and no category, since it has over {} values; ", thousands(MOST_GROUPS)),
                "correct it, or take it out of ",
                Setting::Supplementary,
            ])),
        }
    }

    fn supplement(&self) -> Supplement {
        let standing = match &self.number {
            Ok(number) => Standing::Correlations(number.correlations().to_vec()),
            Err(_) => Standing::Centroids(self.centroids().unwrap_or_default()),
        };
        Supplement { name: self.name.clone(), standing }
    }

    /// A group that weighs nothing has none.
    fn centroids(&self) -> Option<Vec<(String, Vec<f64>)>> {
        let means = self.category.as_ref()?.means();
        let mut groups = Vec::from_iter(self.groups.iter().filter(|it| self.weights[*it.1] > 0.0));
        groups.sort_by(|a, b| self.weights[*b.1].total_cmp(&self.weights[*a.1]).then(a.1.cmp(b.1)));
        let centroid =
            |(name, &group): (&String, &usize)| (name.clone(), means.row(group).to_vec());
        Some(groups.into_iter().map(centroid).collect())
    }

    /// The component that the label explains most of, if that is more than chance.
    fn sentence(&self, values: &[f64], findings: &Findings) -> Option<String> {
        let (is_number, name) = (self.number.is_ok(), printable(&self.name));
        let share = |index: usize| if is_number { values[index].powi(2) } else { values[index] };
        let best = (0..values.len()).rev().max_by(|&a, &b| share(a).total_cmp(&share(b)))?;
        let degrees = if is_number { 1.0 } else { self.groups.len() as f64 - 1.0 };
        let chance = degrees / (self.rows as f64 - 1.0);
        let is_clear = share(best) >= LEAST_SHARE.max(TIMES_CHANCE * chance);
        let name =
            if name.is_empty() { "The first label".to_owned() } else { format!("\"{name}\"") };
        let (component, share) = (findings.component_name(best), percent(share(best), 0));
        is_clear.then(|| {
            format!("{name} goes most with {component}, and explains {share} of its variance.")
        })
    }

    fn remark(&self, findings: &mut Findings) {
        let name = printable(&self.name);
        if self.gaps > 0 {
            findings
                .note(format!("\"{name}\" is related without its {}.", counted(self.gaps, "gap")));
        }
        if let Err(cell) = &self.number
            && 2 * self.groups.len() as u64 > self.rows
        {
            findings.warn(format!(
                "\"{name}\" counts as a category, since it has \"{cell}\", but {} in {} give a \
                 large η² by chance alone.",
                counted(self.groups.len(), "group"),
                counted(self.rows, "row")
            ));
        }
    }
}
