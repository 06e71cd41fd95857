//! A job's table: opened by its settings, read in passes, and described afterwards.

mod categories;
mod coding;
mod gaps;
mod means;
mod order;
mod prepare;
mod rows;
mod sparse;
mod square;
mod totals;

use hotelling::{Moments, Preparation, Real};
use hotelling_io::{Batch, Digester, Missing, ReadOptions, Schema, Source, Table};
use hotelling_pca::support::BatchMoments;

use crate::Setting;
use crate::error::Result;
use crate::message::Message;
use crate::naming::Naming;
use crate::observer::{Observer, Progress, Stage};
use crate::settings::{MissingRule, TableSettings};
use coding::Coding;
pub use gaps::Gaps;
use gaps::Tally;
use means::Means;
use order::Order;
use prepare::Steps;
pub use rows::Rows;
pub use sparse::SparseTable;

/// What a pass does with each batch. It is not generic, so that the reader is compiled only once
/// for each number type.
pub type Visitor<'v, T> = &'v mut (dyn FnMut(&Batch<T>) -> Result<()> + Send);

/// The same, with the batch's moments if they have been taken.
pub type MomentsVisitor<'v, T> =
    &'v mut (dyn FnMut(&Batch<T>, Option<BatchMoments<T>>) -> Result<()> + Send);

pub struct Input<'a> {
    pub table: Table,
    pub naming: Naming,
    pub observer: &'a dyn Observer,
    pub rule: Option<MissingRule>,
    /// That of the batches, which have been through the preparation.
    schema: Schema,
    coding: Option<Coding>,
    preparation: Option<Preparation>,
    /// Whether a pass is to find the means of the file's own columns, and what it found.
    pub wants_means: bool,
    pub means: Option<Vec<f64>>,
    pub gaps: Gaps,
    /// What became of a model's columns that the table lacks, as a sentence.
    pub absence: Option<String>,
    /// Of the last pass.
    pub tally: Tally,
    /// Whether the order of the rows is yet to be checked, if differences are taken.
    checks_order: bool,
    keeps_bad_rows: bool,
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
        let naming = Naming {
            file,
            features: schema.features.clone(),
            columns: schema.columns.clone(),
            units: schema.units.clone(),
            gap_codes: options.gaps.clone(),
            place: schema.place,
            asymmetry: 0.0,
        };
        let gaps = match rule {
            Some(MissingRule::Drop) => Gaps::Drop,
            Some(MissingRule::Zero) => Gaps::Fill(vec![0.0; schema.features.len()]),
            _ => Gaps::Keep,
        };
        Ok(Self {
            naming,
            gaps,
            tally: Tally::default(),
            checks_order: !options.as_is,
            keeps_bad_rows: options.keep_bad_rows,
            schema: schema.clone(),
            coding: None,
            preparation: None,
            wants_means: false,
            means: None,
            absence: None,
            table,
            observer,
            rule,
        })
    }

    /// Opens a table for a fit, which may take several passes.
    pub fn for_fit(
        source: Source,
        settings: &TableSettings,
        unless_given: Missing,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let options = settings.options(unless_given);
        Self::open(source.rewindable()?, &options, settings.missing, observer)
    }

    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The number of rows that the last pass showed.
    pub fn rows(&self) -> u64 {
        self.table.rows().saturating_sub(self.starting_rows() + self.tally.dropped_rows)
    }

    /// The number of rows that a pass will show, but for a very few, if that is known beforehand.
    pub fn promised_rows(&self) -> Option<u64> {
        self.table.promised_rows().filter(|_| !matches!(self.gaps, Gaps::Drop))
    }

    /// One pass. A library error from `visit` is located in the batch that caused it.
    pub fn each_batch<T: Real>(
        &mut self,
        purpose: &'static str,
        visit: Visitor<'_, T>,
    ) -> Result<()> {
        self.each_batch_with_moments(purpose, false, &mut |batch, _| visit(batch))
    }

    /// The same. If they are `wanted`, the threads that read also take the moments of the batches
    /// that need no treatment and have no weights.
    pub fn each_batch_with_moments<T: Real>(
        &mut self,
        purpose: &'static str,
        wanted: bool,
        visit: MomentsVisitor<'_, T>,
    ) -> Result<()> {
        let (stage, size) = (Stage(self.observer), self.table.source().size());
        let (unprepared, schema) = (self.unprepared_naming(), self.table.schema().clone());
        let mut steps =
            Steps::new(self.preparation.as_ref(), &self.gaps, [&unprepared, &self.naming]);
        steps.keeps_bad_rows = self.keeps_bad_rows;
        let mut order = (self.checks_order && self.starting_rows() > 0).then(Order::default);
        let finds_means = self.wants_means && self.means.is_none();
        let mut means = finds_means.then(|| Means::new(unprepared.features.len()));
        let told = self.table.notes().len();
        self.coding.iter_mut().for_each(|coding| coding.filled = 0);
        let digest = |batch: &Batch<T>| {
            let is_plain = batch.is_finite() && batch.weights().is_none();
            is_plain.then(|| BatchMoments::of(batch.view()))?
        };
        let digest = (wanted && self.preparation.is_none() && self.coding.is_none())
            .then_some(&digest as Digester<'_, _, _>);
        self.table.for_each_digested(digest, |batch, moments, bytes| {
            stage.show(Progress::Pass { purpose, bytes, size });
            if let Some(doubt) = order.as_mut().and_then(|order| order.see(batch, &schema)) {
                return Err(hotelling_io::Error::from(doubt).in_file(&unprepared.file).into());
            }
            let coded = self.coding.as_mut().map(|it| it.apply(batch, &self.naming)).transpose()?;
            let batch = coded.as_ref().unwrap_or(batch);
            let ready =
                steps.apply(batch, &mut |raw| means.iter_mut().for_each(|it| it.push(raw)))?;
            let (batch, moments) = ready.as_ref().map_or((batch, moments), |ready| (ready, None));
            if batch.rows() == 0 {
                Ok(())
            } else {
                self.naming.locate(batch, visit(batch, moments))
            }
        })?;
        drop(stage);
        (self.tally, self.checks_order) = (steps.tally, self.checks_order && order.is_none());
        tell(&self.table, told, self.observer);
        self.means = self.means.take().or(means.map(Means::finish));
        if self.rows() == 0 && self.tally.dropped_rows > 0 {
            return Err(self.naming.error(message![
                "every row has a missing cell, so dropping them leaves none; use ",
                Setting::Missing.to("mean"),
                " or ",
                Setting::Command.to("ppca"),
            ]));
        }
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
        let coding = self.coding.iter().flat_map(Coding::sentences);
        let absence = self.absence.clone().map(Message::from);
        self.tally
            .sentences(self.rule)
            .chain(coding)
            .chain(absence)
            .chain(self.preparation_notes())
            .collect()
    }

    /// What the reader has left out or read in a way of its own, as sentences. The observer has been
    /// told these already.
    pub fn notes(&self) -> Vec<Message> {
        let sentence = |note: &Message| note.clone().into_sentence();
        self.table.notes().iter().map(sentence).collect()
    }
}

/// Passes on the reader's notes, but for those that have been `told`.
fn tell(table: &Table, told: usize, observer: &dyn Observer) {
    for note in &table.notes()[told..] {
        observer.note(&message![table.source().name(), ": ", note.clone()]);
    }
}

/// Adds rows to moments, with their weights if they have any. Their own may be `known`.
pub fn push<T: Real>(
    moments: &mut Moments,
    rows: &Batch<T>,
    known: Option<BatchMoments<T>>,
) -> std::result::Result<(), hotelling::Error> {
    match (known, rows.weights()) {
        (Some(known), _) => known.add_to(moments),
        (None, Some(weights)) => moments.push_weighted(&rows.view(), weights),
        (None, None) => moments.push(&rows.view()),
    }
}
