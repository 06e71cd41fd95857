//! Opening a source as a table, and one pass over its rows.

use std::any::Any;

use hotelling_matrix::Real;

use crate::Message;
use crate::batch::Batch;
use crate::bytes::source::{Fingerprint, Source};
use crate::checks::Checks;
use crate::checks::join::Join;
use crate::columns::model::pass_over_absent;
use crate::columns::plan::Plan;
use crate::columns::roles::possible_keys;
use crate::error::{Error, Result};
use crate::formats::reader::Reader;
use crate::options::ReadOptions;

/// Is shown each batch with the stored bytes read so far, and tells whether to go on.
pub(crate) type Visitor<'a, B> = &'a mut (dyn FnMut(&B, u64) -> bool + Send);

#[derive(Debug)]
pub(crate) struct Passes {
    pub options: ReadOptions,
    pub plan: Plan,
    pub join: Option<Join>,
    pub notes: Vec<Message>,
    /// A reader at its first row: the one that made the survey, or one that holds its table.
    pub ready: Option<Reader>,
    /// Of the last complete pass that read the source.
    fingerprint: Option<Fingerprint>,
}

fn changed() -> Error {
    Error::data("the file changed while it was being read; run again once it is complete")
}

impl Passes {
    pub fn open(source: &mut Source, options: &ReadOptions) -> Result<Self> {
        let eager = options.eager && source.size().is_none();
        let mut options = ReadOptions { eager, ..options.clone() };
        let (mut reader, mut survey) = Reader::open(source, &mut options)?;
        let absent = pass_over_absent(&survey, &mut options);
        let mut join = None;
        if let Some(sheet) = &options.labels {
            let keys = possible_keys(&survey, &sheet.rows[0][0], &options);
            let cells = reader.scout(source, &survey, &keys, &options)?;
            let labels = Vec::from_iter(keys.into_iter().zip(cells.unwrap_or_default()));
            join = Some(Join::new(sheet, &mut survey, &labels, &options)?);
        }
        let joined = join.as_ref().map(Join::columns).unwrap_or_default();
        let key = join.as_ref().and_then(|join| Some(join.key?[0]));
        let mut plan = Plan::new(&mut survey, &joined, key, &options)?;
        plan.schema.absent_features = absent;
        let notes = survey.remarks.notes;
        Ok(Self { options, plan, join, notes, ready: Some(reader), fingerprint: None })
    }

    /// Makes a pass, which has no count of rows if the visitor ends it. The next batch is read on
    /// the rayon pool while the visitor works.
    pub fn make<T: Real>(
        &mut self,
        source: &mut Source,
        visit: Visitor<'_, Batch<T>>,
    ) -> Result<Option<u64>> {
        self.make_in(size_of::<T>(), source, &mut |batch, position| {
            batch.downcast_ref().is_some_and(|batch| visit(batch, position))
        })
    }

    /// It is not generic, so the parsers are compiled here, optimised, and not with each caller.
    fn make_in(
        &mut self,
        number_size: usize,
        source: &mut Source,
        visit: Visitor<'_, dyn Any>,
    ) -> Result<Option<u64>> {
        if number_size == size_of::<f32>() {
            self.read::<f32>(source, visit)
        } else {
            self.read::<f64>(source, visit)
        }
    }

    fn read<T: Real>(
        &mut self,
        source: &mut Source,
        visit: Visitor<'_, dyn Any>,
    ) -> Result<Option<u64>> {
        let mut reader = self.ready.take().map_or_else(|| self.reopen(source), Ok)?;
        let (Self { options, plan, .. }, is_first) = (&*self, self.fingerprint.is_none());
        let mut checks = Checks::new(plan, options, self.join.as_ref(), is_first);
        let (mut current, is_whole) = reader.first_rows::<T>(plan, options)?;
        checks.apply(&mut current, is_whole)?;
        let (mut next, mut more) = (Batch::new(current.features), !is_whole);
        while more {
            let position = source.position();
            let (goes_on, filled) = rayon::join(
                || current.rows() == 0 || visit(&current, position),
                || {
                    next.clear();
                    let more = reader.fill(plan, options, &mut next)?;
                    checks.apply(&mut next, false).and(Ok(more))
                },
            );
            if !goes_on {
                self.ready = reader.restart().then_some(reader);
                return Ok(None);
            }
            more = filled?;
            std::mem::swap(&mut current, &mut next);
        }
        let (rows, remarks) = checks.finish(reader.remarks(plan.schema.place)?)?;
        self.notes.extend(remarks.notes.into_iter().filter(|_| is_first));
        self.ready = reader.restart().then_some(reader);
        let earlier = self.fingerprint.replace(source.fingerprint());
        if !is_first && self.ready.is_none() && earlier != self.fingerprint {
            return Err(changed());
        }
        // Nobody sees a short table until it is free of doubt.
        Ok((current.rows() == 0 || visit(&current, source.position())).then_some(rows))
    }

    fn reopen(&self, source: &mut Source) -> Result<Reader> {
        let (reader, survey) = Reader::open_as_stored(source, &self.options)?;
        if survey.columns.len() == self.plan.roles.len() { Ok(reader) } else { Err(changed()) }
    }
}
