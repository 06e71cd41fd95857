//! Decoding some rows of one Parquet column.

use std::mem::replace;

use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::RowGroupMetaData;

use super::field::{Meaning, Value};
use super::leaf::{Leaf, Origin};
use super::pages::Pages;
use crate::bytes::stored::Stored;

/// One column of one row group, with the rows that were decoded last.
pub(super) struct Decoder {
    origin: Origin,
    /// If the column is stored.
    reader: Option<ColumnReader>,
    pub cells: Cells,
}

/// What has been decoded. Parquet stores only the values that are present, and two levels for each
/// cell: how much of it is defined, and whether it starts a row or continues a list.
#[derive(Default)]
pub(super) struct Cells {
    meaning: Meaning,
    pub as_text: bool,
    /// The level of a value that is present, and that of an item in a list, present or not.
    present: i16,
    in_list: i16,
    defined: Vec<i16>,
    repeated: Vec<i16>,
    /// With NaN, or nothing, for each null.
    pub numbers: Vec<f64>,
    pub texts: Vec<String>,
}

impl Decoder {
    pub fn open(
        file: &Stored,
        group: &RowGroupMetaData,
        leaf: &Leaf,
        as_text: bool,
    ) -> Result<Self> {
        let mut cells = Cells { meaning: leaf.meaning, as_text, ..Cells::default() };
        let mut reader = None;
        if let Origin::Stored(at) = leaf.origin {
            let pages = Pages::open(file, group.column(at), group.num_rows() as usize)?;
            let column = group.column(at).column_descr_ptr();
            cells.present = column.max_def_level();
            cells.in_list = column.repeated_ancestor_def_level();
            reader = Some(get_column_reader(column, Box::new(pages)));
        }
        Ok(Self { origin: leaf.origin.clone(), reader, cells })
    }

    pub fn read(&mut self, rows: usize) -> Result<()> {
        use ColumnReader::*;
        use Value::{Bytes, Float, Whole};
        let cells = &mut self.cells;
        match &mut self.origin {
            Origin::Stored(_) => {}
            Origin::Constant(text) => cells.texts = vec![text.clone(); rows],
            Origin::Range(next, step) => {
                cells.take((0..rows).map(|_| Whole(replace(next, next.wrapping_add(*step)))));
            }
        }
        let Some(reader) = &mut self.reader else { return Ok(()) };
        let is_unsigned = cells.meaning == Meaning::Unsigned;
        let widen = |value: i32| if is_unsigned { i64::from(value as u32) } else { value.into() };
        match reader {
            BoolColumnReader(it) => cells.read(it, rows, |&x| Whole(x.into())),
            Int32ColumnReader(it) => cells.read(it, rows, |&x| Whole(widen(x))),
            Int64ColumnReader(it) => cells.read(it, rows, |&x| Whole(x)),
            Int96ColumnReader(it) => cells.read(it, rows, |x| Whole(x.to_micros())),
            FloatColumnReader(it) => cells.read(it, rows, |&x| Float(x.into())),
            DoubleColumnReader(it) => cells.read(it, rows, |&x| Float(x)),
            ByteArrayColumnReader(it) => cells.read(it, rows, |x| Bytes(x.data())),
            FixedLenByteArrayColumnReader(it) => cells.read(it, rows, |x| Bytes(x.data())),
        }
    }
}

impl Cells {
    fn read<D: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<D>,
        rows: usize,
        value: impl Fn(&D::T) -> Value<'_>,
    ) -> Result<()> {
        let mut stored = Vec::with_capacity(self.numbers.len());
        self.defined.clear();
        self.repeated.clear();
        let (defined, repeated) = (Some(&mut self.defined), Some(&mut self.repeated));
        if reader.read_records(rows, defined, repeated, &mut stored)?.0 < rows {
            return Err(ParquetError::General("a column has too few rows".into()));
        }
        self.take(stored.iter().map(value));
        Ok(())
    }

    fn take<'a>(&mut self, values: impl Iterator<Item = Value<'a>>) {
        let meaning = self.meaning;
        if self.as_text {
            self.texts = values.map(|value| meaning.text(value)).collect();
            spread(&mut self.texts, &self.defined, self.present, String::new());
        } else {
            self.numbers.clear();
            self.numbers.extend(values.map(|value| match value {
                // The usual case, spared a call for each cell.
                Value::Float(number) => number,
                _ => meaning.number(value),
            }));
            spread(&mut self.numbers, &self.defined, self.present, f64::NAN);
        }
    }

    /// The cells of each row of a column of lists. A list that is null or empty has none.
    pub fn lists(&self) -> impl Iterator<Item = &[f64]> {
        let mut start = 0;
        self.repeated.chunk_by(|_, &next| next != 0).map(move |levels| {
            let is_list = self.defined.get(start).is_some_and(|&level| level >= self.in_list);
            start += levels.len();
            self.numbers.get(start - levels.len()..start).filter(|_| is_list).unwrap_or_default()
        })
    }
}

/// Puts a `gap` among the values wherever a cell is not `present`.
fn spread<V: Clone>(values: &mut Vec<V>, defined: &[i16], present: i16, gap: V) {
    if defined.len() > values.len() {
        let mut stored = std::mem::take(values).into_iter();
        let cell = |&level: &i16| (level == present).then(|| stored.next()).flatten();
        values.extend(defined.iter().map(cell).map(|cell| cell.unwrap_or_else(|| gap.clone())));
    }
}
