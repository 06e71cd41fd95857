//! A job's table: opened by its settings, read in passes, and described afterwards.

mod means;
mod prepare;
mod rows;
mod sparse;
mod square;

use hotelling::{Moments, Preparation, Real};
use hotelling_io::{Batch, Missing, ReadOptions, Schema, Source, Table};

use crate::error::Result;
use crate::message::Message;
use crate::naming::Naming;
use crate::observer::{Observer, Progress, Stage};
use crate::remedy::Setting;
use crate::settings::{MissingRule, TableSettings};
use crate::words::counted;
use means::Means;
pub use rows::Rows;
pub use sparse::SparseTable;

/// What a pass does with each batch. It is not generic, so that the reader is compiled only once
/// for each number type.
pub type Visitor<'v, T> = &'v mut (dyn FnMut(&Batch<T>) -> Result<()> + Send);

pub struct Input<'a> {
    pub table: Table,
    pub naming: Naming,
    pub observer: &'a dyn Observer,
    rule: Option<MissingRule>,
    /// That of the batches, which have been through the preparation.
    schema: Schema,
    preparation: Option<Preparation>,
    /// Whether a pass is to find the means of the file's own columns, and what it found.
    pub wants_means: bool,
    pub means: Option<Vec<f64>>,
    /// Whether gaps were to be filled with the means of a model that has none.
    pub lacks_means: bool,
}

impl<'a> Input<'a> {
    /// Opens a table for one pass, or for any number if the source is rewindable.
    pub fn open(
        source: Source,
        options: &ReadOptions,
        rule: Option<MissingRule>,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let table = Table::open(source, options)?;
        let (file, schema) = (table.source().name().to_owned(), table.schema());
        tell(&table, 0, observer);
        let (features, columns) = (schema.features.clone(), schema.columns.clone());
        Ok(Self {
            naming: Naming { file, features, columns, place: schema.place, asymmetry: 0.0 },
            schema: schema.clone(),
            preparation: None,
            wants_means: false,
            means: None,
            lacks_means: false,
            table,
            observer,
            rule,
        })
    }

    /// Opens a table for a fit, finding the means first if they are to fill its gaps.
    pub fn for_fit(
        source: Source,
        settings: &TableSettings,
        unless_given: Missing,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let options = settings.options(unless_given);
        let mut input = Self::open(source.rewindable()?, &options, settings.missing, observer)?;
        if settings.missing == Some(MissingRule::Mean) {
            let told = input.table.notes().len();
            input.table.fill_with_means()?;
            tell(&input.table, told, observer);
        }
        Ok(input)
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The number of rows that the last pass showed.
    pub fn rows(&self) -> u64 {
        self.table.tally().rows.saturating_sub(self.starting_rows())
    }

    /// One pass. A library error from `visit` is located in the batch that caused it.
    pub fn each_batch<T: Real>(
        &mut self,
        purpose: &'static str,
        visit: Visitor<'_, T>,
    ) -> Result<()> {
        let (stage, size) = (Stage(self.observer), self.table.source().size());
        let unprepared = self.unprepared_naming();
        let mut preparer = self.preparation.as_ref().map(Preparation::in_batches);
        let finds_means = self.wants_means && self.means.is_none();
        let mut means = finds_means.then(|| Means::new(unprepared.features.len()));
        let told = self.table.notes().len();
        self.table.for_each_batch(|batch, bytes| {
            stage.show(Progress::Pass { purpose, bytes, size });
            means.iter_mut().for_each(|means| means.push(batch));
            if self.lacks_means {
                means::refuse_gaps(batch, &unprepared)?;
            }
            let prepared =
                preparer.as_mut().map(|steps| prepare::prepared(steps, batch, &unprepared));
            let prepared = prepared.transpose()?;
            let batch = prepared.as_ref().unwrap_or(batch);
            if batch.rows() == 0 { Ok(()) } else { self.naming.locate(batch, visit(batch)) }
        })?;
        drop(stage);
        tell(&self.table, told, self.observer);
        self.means = self.means.take().or(means.map(Means::finish));
        Ok(())
    }

    /// All the rows, dense.
    pub fn read<T: Real>(&mut self) -> Result<Batch<T>> {
        self.check_dense_size::<T>("this model".into(), &|top| {
            message!["use ", top, ", or ", Setting::Command.to("pca"), ", which keeps it sparse"]
        })?;
        if let Some(table) = self.read_sparse::<T>()? {
            return table.to_dense();
        }
        let mut all = Batch::new(self.schema().features.len());
        self.each_batch("reading", &mut |batch: &Batch<T>| Ok(all.append(batch)?))?;
        Ok(all)
    }

    /// What the last pass dropped, filled or prepared, as sentences.
    pub fn losses(&self) -> Vec<Message> {
        let tally = self.table.tally();
        let dropped = (tally.dropped_rows > 0)
            .then(|| format!("Dropped {} with missing cells.", counted(tally.dropped_rows, "row")));
        let gaps = format!(
            "{} in {}",
            counted(tally.missing_cells, "missing cell"),
            counted(tally.incomplete_rows, "row")
        );
        let filled = (tally.missing_cells > 0).then(|| match self.rule {
            Some(MissingRule::Mean) => format!("Filled {gaps} with their columns' means."),
            _ => format!("Estimated {gaps}."),
        });
        let losses = dropped.into_iter().chain(filled).map(Message::from);
        losses.chain(self.preparation_notes()).collect()
    }

    /// What may be wrong with the table, as sentences.
    pub fn warnings(&self) -> Vec<Message> {
        self.table.warnings().to_vec()
    }
}

/// Passes on the reader's notes, but for those that have been `told`.
fn tell(table: &Table, told: usize, observer: &dyn Observer) {
    for note in &table.notes()[told..] {
        observer.note(&message![table.source().name(), ": ", note.clone()]);
    }
}

/// Adds rows to moments, with their weights if they have any.
pub fn push<T: Real>(
    moments: &mut Moments,
    rows: &Batch<T>,
) -> std::result::Result<(), hotelling::Error> {
    match rows.weights() {
        Some(weights) => moments.push_weighted(&rows.view(), weights),
        None => moments.push(&rows.view()),
    }
}
