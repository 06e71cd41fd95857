//! The rows of an array. One in row order is streamed; one in column order is read whole.

use std::io::Read;
use std::iter;

use hotelling_matrix::Real;
use hotelling_matrix::block::pieces;

use super::element::PIECE_BYTES;
use super::header::Header;
use crate::batch::Batch;
use crate::bytes::stream::Stream;
use crate::columns::plan::Plan;
use crate::error::Result;
use crate::formats::distribute::{batch_rows, push_row};
use crate::ranges::Ranges;
use crate::survey::{Column, Survey};

/// A batch of this size is still in the second-level cache when it is used.
const CACHED_BYTES: usize = 1 << 20;

/// But a product with it is slow unless it has this many rows, and this many for each column.
const FEWEST_ROWS: usize = 1024;
const ROWS_PER_COLUMN: usize = 4;

pub(crate) struct ArrayReader {
    input: Stream,
    header: Header,
    rows: u64,
    columns: usize,
    next_row: u64,
    /// The whole of an array in column order.
    by_columns: Option<Vec<u8>>,
    /// Where bytes wait to be converted.
    piece: Vec<u8>,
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
        Ok((
            Self { input, header, rows, columns, next_row: 0, by_columns, piece: Vec::new() },
            survey,
        ))
    }

    pub fn fill<T: Real>(&mut self, plan: &Plan, batch: &mut Batch<T>) -> Result<bool> {
        let d = self.columns.max(1);
        let most = (CACHED_BYTES / size_of::<T>() / d).max(FEWEST_ROWS).max(ROWS_PER_COLUMN * d);
        let most = std::env::var("ROWS").map_or(most.min(batch_rows(d)), |it| it.parse().unwrap()); // TUNE
        let rows = (self.rows - self.next_row).min(most as u64) as usize;
        let places = self.next_row + 1..=self.next_row + rows as u64;
        if rows == 0 {
            self.input.finish()?;
        } else if plan.takes_all() {
            let ranges = batch.ranges.insert(Ranges::new(d));
            self.read_rows(rows, &mut batch.values, &mut |rows| ranges.widen(rows))?;
            batch.places.extend(places);
        } else {
            // Double precision keeps the digits of a numeric label.
            let mut all: Vec<f64> = Vec::new();
            self.read_rows(rows, &mut all, &mut |_| {})?;
            for (row, place) in all.chunks_exact(self.columns).zip(places) {
                push_row(place, iter::empty(), row, plan, batch)?;
            }
        }
        self.next_row += rows as u64;
        Ok(rows > 0)
    }

    /// Fills `values`, and lets `see` have a few rows at a time while they are in the cache.
    fn read_rows<T: Real>(
        &mut self,
        rows: usize,
        values: &mut Vec<T>,
        see: &mut dyn FnMut(&[T]),
    ) -> Result<()> {
        let element = self.header.element;
        values.reserve_exact(rows * self.columns);
        let Some(bytes) = &self.by_columns else {
            let row_bytes = self.columns * element.size;
            for piece in pieces(0..rows, (PIECE_BYTES / row_bytes).max(1)) {
                let length = piece.len() * row_bytes;
                self.piece.resize(length.max(self.piece.len()), 0);
                let bytes = &mut self.piece[..length];
                self.input.read_exact(bytes).map_err(|error| self.header.unread(error))?;
                element.decode(bytes, values);
                see(&values[piece.start * self.columns..]);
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
