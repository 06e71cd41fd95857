//! numpy's `.npy` arrays. One in row order is streamed; one in column order is read whole.

mod header;

use std::io::{self, Read};

use hotelling_matrix::Real;

pub(crate) use header::{MAGIC, float_header};

use crate::error::{Error, Result};
use crate::source::{Bytes, Stream};
use crate::table::schema::{Column, Content, Plan, Role, Survey};
use crate::table::{Batch, Dialect, Precision};
use header::{Element, Header};

/// About eight megabytes of numbers make a batch.
const BATCH_VALUES: usize = 1 << 20;

/// Bytes are converted in pieces that stay in the cache.
const PIECE_BYTES: usize = 256 << 10;

pub(crate) struct NpyReader {
    input: Bytes,
    header: Header,
    next_row: u64,
    /// One piece of a row-ordered array, or the whole of a column-ordered one.
    bytes: Vec<u8>,
}

impl NpyReader {
    pub fn open(stream: Stream, skip: u64) -> Result<(Self, Survey)> {
        let mut input = stream.bytes;
        let header = Header::read(&mut input)?;
        let promised =
            header.rows.checked_mul(header.row_bytes()).ok_or_else(|| truncated(&header))?;
        if stream.length.is_some_and(|length| length.saturating_sub(header.length) < promised) {
            return Err(truncated(&header));
        }
        let (next_row, mut bytes) = (skip.min(header.rows), Vec::new());
        if !header.column_major {
            io::copy(&mut input.by_ref().take(next_row * header.row_bytes()), &mut io::sink())?;
        } else if (input.by_ref().take(promised).read_to_end(&mut bytes)? as u64) < promised {
            return Err(truncated(&header));
        }
        let column = Column { name: String::new(), content: Content::Numbers, all_distinct: false };
        let single = header.element.kind == b'f' && header.element.size <= 4;
        let survey = Survey {
            columns: vec![column; header.columns],
            named: false,
            precision: if single { Precision::Single } else { Precision::Double },
            dialect: Dialect::default(),
            place: "row",
            notes: Vec::new(),
        };
        Ok((Self { input, header, next_row, bytes }, survey))
    }

    pub fn fill<T: Real>(&mut self, plan: &Plan, batch: &mut Batch<T>) -> Result<bool> {
        let rows = (self.header.rows - self.next_row)
            .min((BATCH_VALUES / self.header.columns) as u64) as usize;
        if plan.roles.iter().enumerate().all(|(column, &role)| role == Role::Feature(column)) {
            self.read_rows(rows, &mut batch.values)?;
        } else {
            // Double precision keeps the digits of a numeric label.
            let mut all: Vec<f64> = Vec::new();
            self.read_rows(rows, &mut all)?;
            all.chunks_exact(self.header.columns).for_each(|row| distribute(row, plan, batch));
        }
        batch.places.extend((1..=rows as u64).map(|row| self.next_row + row));
        self.next_row += rows as u64;
        Ok(rows > 0)
    }

    fn read_rows<T: Real>(&mut self, rows: usize, values: &mut Vec<T>) -> Result<()> {
        let Header { element, columns, .. } = self.header;
        if self.header.column_major {
            let mut transposed: Vec<T> = Vec::new();
            for column in self.bytes.chunks_exact(self.header.rows as usize * element.size) {
                element.decode(
                    &column[self.next_row as usize * element.size..][..rows * element.size],
                    &mut transposed,
                );
            }
            (0..rows).for_each(|row| values.extend(transposed[row..].iter().step_by(rows)));
            return Ok(());
        }
        let mut left = rows * columns * element.size;
        self.bytes.resize(PIECE_BYTES, 0);
        while left > 0 {
            let piece = &mut self.bytes[..left.min(PIECE_BYTES)];
            self.input.read_exact(piece).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => truncated(&self.header),
                _ => error.into(),
            })?;
            element.decode(piece, values);
            left -= piece.len();
        }
        Ok(())
    }
}

fn distribute<T: Real>(row: &[f64], plan: &Plan, batch: &mut Batch<T>) {
    let start = batch.values.len();
    batch.values.resize(start + batch.features, T::ZERO);
    for (&value, role) in row.iter().zip(&plan.roles) {
        match *role {
            Role::Feature(feature) => batch.values[start + feature] = T::from_f64(value),
            Role::Weight => batch.weights.push(T::from_f64(value)),
            Role::Label => batch.push_label(&value.to_string()),
            Role::Unused => {}
        }
    }
}

fn truncated(header: &Header) -> Error {
    Error::data(format!(
        "the header promises {} x {} values, more than the file holds; it was cut short, so copy or save it again",
        header.rows, header.columns
    ))
}

impl Element {
    fn decode<T: Real>(self, bytes: &[u8], values: &mut Vec<T>) {
        match (self.kind, self.size) {
            (b'f', 8) => self.each(bytes, values, f64::from_le_bytes),
            (b'f', 4) => self.each(bytes, values, |b| f32::from_le_bytes(b).into()),
            (b'f', _) => self.each(bytes, values, |b| half(u16::from_le_bytes(b))),
            (b'i', 8) => self.each(bytes, values, |b| i64::from_le_bytes(b) as f64),
            (b'i', 4) => self.each(bytes, values, |b| i32::from_le_bytes(b).into()),
            (b'i', 2) => self.each(bytes, values, |b| i16::from_le_bytes(b).into()),
            (b'i', _) => self.each(bytes, values, |b| i8::from_le_bytes(b).into()),
            (_, 8) => self.each(bytes, values, |b| u64::from_le_bytes(b) as f64),
            (_, 4) => self.each(bytes, values, |b| u32::from_le_bytes(b).into()),
            (_, 2) => self.each(bytes, values, |b| u16::from_le_bytes(b).into()),
            _ => self.each(bytes, values, |[b]| b.into()),
        }
    }

    fn each<T: Real, const N: usize>(
        self,
        bytes: &[u8],
        values: &mut Vec<T>,
        from_little: impl Fn([u8; N]) -> f64,
    ) {
        let elements = bytes.as_chunks::<N>().0.iter();
        if self.big_endian {
            values.extend(
                elements.map(|b| T::from_f64(from_little(std::array::from_fn(|i| b[N - 1 - i])))),
            );
        } else {
            values.extend(elements.map(|&b| T::from_f64(from_little(b))));
        }
    }
}

/// IEEE 754 half precision: a sign, five bits of exponent and ten of fraction.
fn half(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let magnitude = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}
