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
use crate::relay::relay;

/// Beyond so many batches at once, threads would only wait for the reader.
const MOST_SLOTS: usize = 9;

/// What has been made of a batch, of a type that only the caller knows.
pub(crate) type Digest = Option<Box<dyn Any + Send>>;
type AnyDigester<'a> = &'a (dyn Fn(&dyn Any) -> Digest + Sync);

/// What a pass does with each batch. They are not generic, so that the parsers are compiled here,
/// optimised, and not with each caller.
pub(crate) struct Visitors<'a> {
    /// The bytes of the number type.
    pub number_size: usize,
    /// Takes several batches at once, in any order.
    pub digest: Option<AnyDigester<'a>>,
    /// Is shown each in order, with the stored bytes read so far, and tells whether to go on.
    pub visit: &'a mut (dyn FnMut(&dyn Any, Digest, u64) -> bool + Send),
}

struct Slot<T> {
    batch: Batch<T>,
    digest: Digest,
    position: u64,
}

#[derive(Debug)]
pub(crate) struct Passes {
    pub options: ReadOptions,
    pub plan: Plan,
    pub join: Option<Join>,
    pub notes: Vec<Message>,
    /// The number of rows, if the file says it beforehand and none is skipped.
    pub promised_rows: Option<u64>,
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
        let (notes, ready) = (survey.remarks.notes, Some(reader));
        let promised_rows = survey.rows.filter(|_| options.skipped().is_empty());
        Ok(Self { options, plan, join, notes, promised_rows, ready, fingerprint: None })
    }

    /// Makes a pass, which has no count of rows if the visitor ends it. The next batch is read on
    /// the rayon pool while the visitors work.
    pub fn make(&mut self, source: &mut Source, visitors: Visitors<'_>) -> Result<Option<u64>> {
        if visitors.number_size == size_of::<f32>() {
            self.read::<f32>(source, visitors)
        } else {
            self.read::<f64>(source, visitors)
        }
    }

    fn read<T: Real>(
        &mut self,
        source: &mut Source,
        Visitors { digest, visit, .. }: Visitors<'_>,
    ) -> Result<Option<u64>> {
        let mut reader = self.ready.take().map_or_else(|| self.reopen(source), Ok)?;
        let (Self { options, plan, .. }, is_first) = (&*self, self.fingerprint.is_none());
        let mut checks = Checks::new(plan, options, self.join.as_ref(), is_first);
        let (mut first, is_whole) = reader.first_rows::<T>(plan, options)?;
        checks.apply(&mut first, is_whole)?;

        let (mut first, mut last, mut more, mut goes_on) = (Some(first), None, Ok(true), true);
        let position = source.meter();
        let mut read = |slot: &mut Slot<T>| {
            if let Some(first) = first.take() {
                (slot.batch, more) = (first, Ok(!is_whole));
            } else {
                more = reader
                    .fill(plan, options, &mut slot.batch)
                    .and_then(|more| checks.apply(&mut slot.batch, false).and(Ok(more)));
            }
            slot.position = position();
            if !matches!(more, Ok(true)) {
                last = Some(std::mem::replace(&mut slot.batch, Batch::new(0)));
            }
            last.is_none()
        };
        let work = |slot: &mut Slot<T>| {
            slot.digest =
                digest.filter(|_| slot.batch.rows() > 0).and_then(|digest| digest(&slot.batch));
        };
        let mut finish = |Slot { batch, digest, position }: &mut Slot<T>| {
            goes_on = batch.rows() == 0 || visit(batch, digest.take(), *position);
            goes_on
        };
        // One batch is read while another is visited, or while each thread digests one.
        let count = digest.map_or(2, |_| MOST_SLOTS.min(rayon::current_num_threads() + 1));
        let features = plan.schema.features.len();
        let slot = |_| Slot { batch: Batch::new(features), digest: None, position: 0 };
        relay(Vec::from_iter((0..count).map(slot)), &mut read, &work, &mut finish);
        let Some(last) = last.filter(|_| goes_on) else {
            self.ready = reader.restart().then_some(reader);
            return Ok(None);
        };
        more?;

        let (rows, remarks) = checks.finish(reader.remarks(plan.schema.place)?)?;
        self.notes.extend(remarks.notes.into_iter().filter(|_| is_first));
        self.ready = reader.restart().then_some(reader);
        let earlier = self.fingerprint.replace(source.fingerprint());
        if !is_first && self.ready.is_none() && earlier != self.fingerprint {
            return Err(changed());
        }
        // Nobody sees a short table until it is free of doubt.
        Ok((last.rows() == 0 || visit(&last, None, source.position())).then_some(rows))
    }

    fn reopen(&self, source: &mut Source) -> Result<Reader> {
        let (reader, survey) = Reader::open_as_stored(source, &self.options)?;
        if survey.columns.len() == self.plan.roles.len() { Ok(reader) } else { Err(changed()) }
    }
}
