//! From the text of categories to their codes, between the file and the model.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use hotelling::{Matrix, Real, Variable};
use hotelling_io::{Batch, CellReader, Doubt, Schema, printable};

use super::{Gaps, Input};
use crate::Setting;
use crate::error::{Error, Result};
use crate::message::Message;
use crate::naming::Naming;
use crate::settings::MissingRule;
use crate::spelling::find;
use crate::words::{counted, listed};

/// The category of the gaps, under the rule that a gap means none.
pub const NONE: &str = "(none)";

/// What is known of each text so far. Every cell is looked up, so the hash is a quick one.
pub(super) type Known<V> = HashMap<String, V, BuildHasherDefault<Fnv>>;

/// The hash of Fowler, Noll and Vo.
#[derive(Default)]
pub(super) struct Fnv(u64);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &it| (hash ^ u64::from(it)).wrapping_mul(0x100_0000_01b3));
    }

    /// The table goes by the highest bits, which a short text would not reach.
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

/// Where a batch of the file holds one of the model's features.
#[derive(Debug, Clone, Copy)]
pub(super) enum Origin {
    Feature(usize),
    Label(usize),
}

/// The name and the origin of each of a table's features and categories, in their order.
pub(super) fn origins(schema: &Schema) -> Vec<(&String, Origin)> {
    let mut all = Vec::from_iter(schema.features.iter().zip((0..).map(Origin::Feature)));
    schema
        .categories
        .iter()
        .for_each(|it| all.insert(it.position, (&it.name, Origin::Label(it.label))));
    all
}

pub(super) struct Coding {
    pub variables: Vec<Variable>,
    origins: Vec<Origin>,
    /// For each variable, the code of each text, which is `None` for a gap.
    known: Vec<Known<Option<f64>>>,
    /// The file's labels that stay labels.
    labels: Vec<usize>,
    cells: CellReader,
    rule: Option<MissingRule>,
    /// The gaps that this pass has given a code.
    pub filled: u64,
    pub notes: Vec<Message>,
}

impl Input<'_> {
    /// From now on the features are these `variables`, each after its position among the table's
    /// features and categories.
    pub fn set_coding(&mut self, variables: Vec<(usize, Variable)>, notes: Vec<Message>) {
        let (kept, variables): (Vec<_>, Vec<_>) = variables.into_iter().unzip();
        let (file, schema) = (self.table.schema(), &mut self.schema);
        let (all, mut is_label) = (origins(file), vec![true; file.labels.len()]);
        for column in file.categories.iter().filter(|it| kept.binary_search(&it.position).is_ok()) {
            is_label[column.label] = column.is_carried;
        }
        let labels = Vec::from_iter((0..is_label.len()).filter(|&label| is_label[label]));
        let moved = |label: usize| labels.binary_search(&label).ok();
        schema.features = kept.iter().map(|&it| all[it].0.clone()).collect();
        schema.labels = labels.iter().map(|&label| file.labels[label].clone()).collect();
        (schema.id, schema.group) = (file.id.and_then(moved), file.group.and_then(moved));
        schema.supplementary = file.supplementary.iter().copied().filter_map(moved).collect();
        self.naming.features.clone_from(&schema.features);
        self.naming.units =
            file.units.as_ref().map(|all| kept.iter().map(|&it| all[it].clone()).collect());
        if let Gaps::Fill(zeros) = &mut self.gaps {
            zeros.resize(kept.len(), 0.0);
        }
        self.coding = Some(Coding {
            origins: kept.iter().map(|&it| all[it].1).collect(),
            known: vec![Known::default(); kept.len()],
            cells: self.table.cell_reader(),
            rule: self.rule,
            filled: 0,
            variables,
            labels,
            notes,
        });
    }

    /// What each feature holds, if a coding has been set.
    pub fn variables(&self) -> &[Variable] {
        self.coding.as_ref().map_or(&[], |coding| &coding.variables)
    }
}

impl Coding {
    /// The rows with a code for each category. A gap that is to be dropped is NaN.
    pub fn apply<T: Real>(&mut self, rows: &Batch<T>, naming: &Naming) -> Result<Batch<T>> {
        let mut values = Matrix::zeros(rows.rows(), self.origins.len());
        for (row, coded) in values.iter_rows_mut().enumerate() {
            let (mut fault, mut is_dropped) = (None, false);
            for (column, value) in coded.iter_mut().enumerate() {
                *value = match self.origins[column] {
                    Origin::Feature(feature) => rows.row(row)[feature],
                    Origin::Label(label) => {
                        let text = rows.label(row, label);
                        let code = self.code(column, &naming.features[column], text);
                        fault = fault.or(code.is_none().then_some((column, text)));
                        is_dropped |= code.is_some_and(f64::is_nan);
                        T::from_f64(code.unwrap_or(f64::NAN))
                    }
                };
            }
            let Some((column, text)) = fault else { continue };
            if !(is_dropped || self.rule == Some(MissingRule::Drop) && rows.has_gap(row)) {
                return Err(self.refusal(rows.place(row), column, text, naming));
            }
        }
        Ok(rows.recoded(values, &self.labels))
    }

    /// `None` for a category that the model does not have, and for a gap without a rule.
    fn code(&mut self, column: usize, name: &str, text: &str) -> Option<f64> {
        let names = self.variables[column].categories()?;
        let code = match self.known[column].get(text) {
            Some(&code) => code,
            None => {
                // A model from Python may have a category that a file would take for a gap.
                let is_gap = match names.iter().any(|it| it == text) {
                    true => self.cells.is_listed_gap(name, text),
                    false => self.cells.is_no_answer(name, text),
                };
                let code = if is_gap { None } else { Some(find(names, text)? as f64) };
                *self.known[column].entry(text.to_owned()).or_insert(code)
            }
        };
        code.or_else(|| {
            self.filled += u64::from(self.rule != Some(MissingRule::Drop));
            match self.rule? {
                MissingRule::Drop => Some(f64::NAN),
                MissingRule::Mean => Some(Variable::GAP),
                MissingRule::Zero => Some(names.iter().position(|name| name == NONE)? as f64),
                _ => None,
            }
        })
    }

    fn refusal(&self, place: u64, column: usize, text: &str, naming: &Naming) -> Error {
        let cell = format!("{} {place}, {}", naming.place, naming.column(column));
        let [drop, mean, zero] = ["drop", "mean", "zero"].map(|rule| Setting::Missing.to(rule));
        let doubt = if !self.cells.is_no_answer(&naming.features[column], text) {
            let (text, names) = (printable(text), self.variables[column].categories());
            let known = listed(names.unwrap_or_default());
            return naming.error(message![
                format!("{cell}: the model has never seen the category \"{text}\", only {known}. "),
                "Correct it, fit the model again with such rows, or take it as a gap with ",
                Setting::Gaps.to(&text),
                " and ",
                mean,
            ]);
        } else if self.rule == Some(MissingRule::Zero) {
            Doubt::new(format!(
                "{cell}: the value is missing, and the model has no category for that"
            ))
        } else {
            let doubt = Doubt::new(format!(
                "{cell}: the value is missing (empty, NA or another spelling of a gap)"
            ));
            doubt.or("to make the gaps a category", zero)
        };
        let mut doubt = doubt.or("to count a gap as the average answer", mean).at(place);
        doubt = doubt.or("to leave out the rows with a gap", drop);
        doubt.readings.rotate_right(1);
        naming.doubt(doubt)
    }

    /// What the columns and the last pass's gaps were taken as, as sentences.
    pub fn sentences(&self) -> impl Iterator<Item = Message> {
        let what = match self.rule {
            Some(MissingRule::Zero) => format!("the category {NONE}"),
            _ => "the average of its column".to_owned(),
        };
        let answers = counted(self.filled, "missing answer");
        let filled = (self.filled > 0).then(|| format!("Took {answers}, each as {what}.").into());
        self.notes.iter().cloned().chain(filled)
    }
}
