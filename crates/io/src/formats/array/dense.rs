//! The rows of an array. One in row order is streamed; one in column order is read whole.

use std::io::Read;
use std::iter;
use std::ops::Range;

use hotelling_matrix::Real;
use hotelling_matrix::block::pieces;

use super::element::PIECE_BYTES;
use super::header::Header;
use crate::batch::Batch;
use crate::bytes::stream::Stream;
use crate::columns::plan::Plan;
use crate::error::Result;
use crate::formats::distribute::{cached_rows, push_row};
use crate::ranges::Ranges;
use crate::survey::{Column, Survey};

pub(crate) struct ArrayReader {
    input: Stream,
    header: Header,
    rows: u64,
    columns: usize,
    next_row: u64,
    /// The whole of an array in column order.
    by_columns: Option<Vec<u8>>,
}

impl ArrayReader {
    /// `input` stands at the first value.
    pub fn open(header: Header, mut input: Stream) -> Result<(Self, Survey)> {
        let (rows, columns) = header.table_shape()?;
        let promised = header.promised_bytes(input.length)?;
        let mut by_columns = None;
        if header.column_major && columns > 1 {
            let bytes = by_columns.insert(Vec::new());
            if (input.by_ref().take(promised).read_to_end(bytes)? as u64) < promised {
                return Err(header.truncated());
            }
        }
        let nameless = vec![Column::numbers(String::new(), header.element.precision()); columns];
        let survey = Survey::new(nameless, Some(rows));
        Ok((Self { input, header, rows, columns, next_row: 0, by_columns }, survey))
    }

    pub fn fill<T: Real>(&mut self, plan: &Plan, batch: &mut Batch<T>) -> Result<bool> {
        // The old values are overwritten, since new ones would have to be zeroed first.
        let mut values = std::mem::take(&mut batch.values);
        batch.clear();
        let d = self.columns;
        let rows = (self.rows - self.next_row).min(cached_rows::<T>(d) as u64) as usize;
        let places = self.next_row + 1..=self.next_row + rows as u64;
        if rows == 0 {
            self.input.finish()?;
        } else if plan.takes_all() {
            let ranges = batch.ranges.insert(Ranges::new(d));
            self.read_rows(rows, &mut values, &mut |rows| ranges.widen(rows))?;
            batch.values = values;
            batch.places.extend(places);
        } else {
            // Double precision keeps the digits of a numeric label.
            let mut all: Vec<f64> = Vec::new();
            values.clear();
            batch.values = values;
            self.read_rows(rows, &mut all, &mut |_| {})?;
            for (row, place) in all.chunks_exact(self.columns).zip(places) {
                push_row(place, iter::empty(), row, plan, batch)?;
            }
        }
        self.next_row += rows as u64;
        Ok(rows > 0)
    }

    /// Replaces the `values`, and lets `see` have a few rows at a time while they are in the cache.
    fn read_rows<T: Real>(
        &mut self,
        rows: usize,
        values: &mut Vec<T>,
        see: &mut dyn FnMut(&[T]),
    ) -> Result<()> {
        let (element, d) = (self.header.element, self.columns);
        let is_direct = self.by_columns.is_none() && element.bytes_of(values).is_some();
        values.resize(if is_direct { rows * d } else { 0 }, T::ZERO);
        let Some(bytes) = &self.by_columns else {
            let row_bytes = d * element.size;
            for Range { start, end } in pieces(0..rows, (PIECE_BYTES / row_bytes).max(1)) {
                let read = match element.bytes_of(values) {
                    Some(bytes) => {
                        self.input.read_exact(&mut bytes[start * row_bytes..end * row_bytes])
                    }
                    None => element.read(&mut self.input, (end - start) * d, values),
                };
                read.map_err(|error| self.header.unread(error))?;
                see(&values[start * d..end * d]);
            }
            return Ok(());
        };
        let mut transposed: Vec<T> = Vec::new();
        for column in bytes.chunks_exact(self.rows as usize * element.size) {
            let rest = &column[self.next_row as usize * element.size..];
            element.decode(&rest[..rows * element.size], &mut transposed);
        }
        (0..rows).for_each(|row| values.extend(transposed[row..].iter().step_by(rows)));
        see(values);
        Ok(())
    }
}
