//! The row groups of a table's parts. A part is open only while it is read, since there may be
//! thousands, and its columns are matched with the others' by name.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use parquet::basic::LogicalType;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaDataReader, RowGroupMetaData};

use super::decode::{Cells, Decoder};
use super::field::Meaning;
use super::leaf::{Leaf, Origin};
use crate::bytes::source::{Part, Source};
use crate::bytes::stream::Stream;
use crate::error::{Error, Result};
use crate::formats::array::header::within_limit;
use crate::formats::distribute::batch_rows;
use crate::message::without_controls;

/// The rows that show whether a column could name them, and how long its lists are.
const SAMPLE_ROWS: usize = 256;

pub(super) struct Group {
    pub part: Arc<Part>,
    /// The part's columns, by their places among those of all the parts.
    pub leaves: Arc<HashMap<usize, Leaf>>,
    pub footer: RowGroupMetaData,
    /// Counted from 0, within the part.
    pub first_row: i64,
}

/// Runs the parquet crate, which panics at some kinds of damage.
pub(super) fn guarded<V>(
    part: &Part,
    job: impl FnOnce() -> std::result::Result<V, ParquetError>,
) -> Result<V> {
    let why = match catch_unwind(AssertUnwindSafe(job)) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => without_controls(&error.to_string()).replace("Parquet error: ", ""),
        Err(_) => "its data contradict its footer".to_owned(),
    };
    let trouble = format!("this Parquet file cannot be read ({why}); copy or save it again");
    Err(Error::data(trouble).in_file(&part.name))
}

impl Group {
    /// The groups that have rows, and the number of different columns in them.
    pub fn all(source: &Source, stream: Stream) -> Result<(Vec<Self>, usize)> {
        let (mut groups, mut places) = (Vec::new(), HashMap::new());
        let parts = source.parts(stream)?;
        let is_whole = parts.len() == 1;
        for part in parts.into_iter().map(Arc::new) {
            let file = (part.open)()?;
            let footer = guarded(&part, || ParquetMetaDataReader::new().parse_and_finish(&file))?;
            let mut leaves = Leaf::all(footer.file_metadata(), is_whole);
            leaves.extend((!part.partition.is_empty()).then(|| {
                Leaf::new("partition", Meaning::Text, Origin::Constant(part.partition.clone()))
            }));
            let mut filled = footer.into_builder().take_row_groups();
            filled.retain(|group| group.num_rows() > 0);
            let mut repeats = HashMap::new();
            let place = |leaf: Leaf| {
                let repeat =
                    *repeats.entry(leaf.name.clone()).and_modify(|it| *it += 1).or_insert(0);
                let next = places.len();
                (*places.entry((leaf.name.clone(), repeat)).or_insert(next), leaf)
            };
            let leaves = leaves.into_iter().filter(|_| !filled.is_empty()).map(place);
            let (leaves, mut first_row) = (Arc::new(HashMap::from_iter(leaves)), 0_i64);
            for footer in filled {
                let rows = footer.num_rows();
                groups.push(Self { part: part.clone(), leaves: leaves.clone(), footer, first_row });
                first_row = first_row.saturating_add(rows);
            }
        }
        Ok((groups, places.len()))
    }

    /// The column at a `place`, unless it has no value here. Without one, its type means nothing.
    pub fn filled(&self, place: usize) -> Option<&Leaf> {
        let leaf = self.leaves.get(&place)?;
        let Origin::Stored(at) = leaf.origin else { return Some(leaf) };
        let chunk = self.footer.column(at);
        let nulls = chunk.statistics().and_then(|statistics| statistics.null_count_opt());
        let is_null = nulls == Some(chunk.num_values() as u64)
            || chunk.column_descr().logical_type_ref() == Some(&LogicalType::Unknown);
        (!is_null || leaf.meaning == Meaning::Sparse).then_some(leaf)
    }

    /// Shows `goes_on` a column's cells, a few rows at a time, for as long as it wants more.
    pub fn sample(&self, leaf: &Leaf, mut goes_on: impl FnMut(&Cells) -> bool) -> Result<()> {
        let Origin::Stored(at) = leaf.origin else { return Ok(()) };
        let (file, rows) = ((self.part.open)()?, self.footer.num_rows());
        let width = within_limit((self.footer.column(at).num_values() / rows).max(0) as u64)?;
        guarded(&self.part, || {
            let mut decoder = Decoder::open(&file, &self.footer, leaf, !leaf.is_list)?;
            let mut left = rows as usize;
            while let rows @ 1.. = left.min(SAMPLE_ROWS).min(batch_rows(width)) {
                decoder.read(rows)?;
                left = if goes_on(&decoder.cells) { left - rows } else { 0 };
            }
            Ok(())
        })
    }
}
