//! Delimited text. A sample settles the layout; then chunks of whole rows are parsed in parallel.

mod chunks;
mod content;
mod cursor;
mod header;
mod layout;
mod number;
mod sample;

use hotelling_matrix::Real;
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::source::Stream;
use crate::table::schema::{Plan, Role, Survey};
use crate::table::{Batch, Decimal, ReadOptions};
use chunks::{Chunk, Chunks};
use cursor::Cursor;
use layout::Layout;

/// Enough to keep many threads busy and to make a batch of four megabytes.
const CHUNKS_PER_BATCH: usize = 16;

pub(crate) struct TextReader {
    chunks: Chunks,
    layout: Layout,
    /// The next batch's text, read while the last was parsed.
    ahead: Option<Result<Vec<Chunk>>>,
}

impl TextReader {
    pub fn open(stream: Stream, options: &ReadOptions) -> Result<(Self, Survey)> {
        let encoding = options
            .encoding
            .map(|encoding| encoding.0)
            .filter(|&encoding| encoding != encoding_rs::UTF_8);
        let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(stream.bytes);
        let mut chunks = Chunks::new(Box::new(decoded));
        let (layout, mut survey) = layout::survey(&mut chunks, options)?;
        survey.dialect.byte_order_mark = encoding_rs::Encoding::for_bom(&stream.start).is_some();
        Ok((Self { chunks, layout, ahead: None }, survey))
    }

    pub fn fill<T: Real>(&mut self, plan: &Plan, batch: &mut Batch<T>) -> Result<bool> {
        let layout = self.layout;
        let texts = self.ahead.take().unwrap_or_else(|| self.read_ahead())?;
        let (ahead, parts) = rayon::join(
            || self.read_ahead(),
            || {
                texts
                    .par_iter()
                    .with_max_len(1)
                    .map(|chunk| parse_chunk(chunk, layout, plan))
                    .collect::<Vec<_>>()
            },
        );
        self.ahead = Some(ahead);
        for part in parts {
            batch.append(&part?);
        }
        Ok(!texts.is_empty())
    }

    fn read_ahead(&mut self) -> Result<Vec<Chunk>> {
        let (mut chunks, mut bytes) = (Vec::new(), 0);
        while bytes < CHUNKS_PER_BATCH * chunks::CHUNK_BYTES
            && let Some(chunk) = self.chunks.next(self.layout.delimiter)?
        {
            bytes += chunk.bytes.len();
            chunks.push(chunk);
        }
        Ok(chunks)
    }
}

fn parse_chunk<T: Real>(chunk: &Chunk, layout: Layout, plan: &Plan) -> Result<Batch<T>> {
    let text = chunks::as_text(&chunk.bytes, chunk.first_line)?;
    let mut cursor = Cursor::new(text, layout.delimiter, chunk.first_line);
    let mut batch = Batch::new(plan.schema.features.len());
    while !cursor.at_end() {
        if !cursor.skip_empty_row() {
            parse_row(&mut cursor, layout, plan, &mut batch)?;
        }
    }
    Ok(batch)
}

fn parse_row<T: Real>(
    cursor: &mut Cursor<'_>,
    layout: Layout,
    plan: &Plan,
    batch: &mut Batch<T>,
) -> Result<()> {
    let (line, start) = (cursor.line, batch.values.len());
    batch.values.resize(start + batch.features, T::ZERO);
    batch.places.push(line);
    let plain = layout.notation.decimal == Decimal::Point && layout.notation.settled;
    let ragged = |cells: usize| {
        let (place, width) = (plan.schema.place, plan.roles.len());
        Error::data(format!(
            "{place} {line} has {cells} cells where the table has {width} columns; \
             correct it, or check --delimiter and --skip"
        ))
    };
    let mut more = true;
    for (column, role) in plan.roles.iter().enumerate() {
        if !more {
            return Err(ragged(column));
        }
        let mut number = || match plain.then(|| cursor.plain_number()).flatten() {
            Some(value) => Ok(T::from_f64(value)),
            None => layout
                .notation
                .read(&cursor.cell()?)
                .map(T::from_f64)
                .map_err(|why| plan.at(line, column, &why)),
        };
        match *role {
            Role::Feature(feature) => batch.values[start + feature] = number()?,
            Role::Weight => batch.weights.push(number()?),
            Role::Label => batch.push_label(&cursor.cell()?),
            Role::Unused => drop(cursor.cell()?),
        }
        more = cursor.next_cell();
    }
    // Trailing delimiters are harmless, but more text is not.
    let (mut cells, mut surplus) = (plan.roles.len(), false);
    while more {
        surplus |= !cursor.cell()?.is_empty();
        cells += 1;
        more = cursor.next_cell();
    }
    if surplus { Err(ragged(cells)) } else { Ok(()) }
}
