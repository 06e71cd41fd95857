//! Delimited text. A sample settles the layout; then chunks of whole rows are parsed in parallel.

mod chunks;
mod content;
mod cursor;
mod header;
mod layout;
mod number;
mod quick;
mod rows;
mod sample;
mod series;

use hotelling_matrix::Real;
use rayon::prelude::*;

use crate::error::Result;
use crate::source::Stream;
use crate::table::schema::{Plan, Survey};
use crate::table::{Batch, ReadOptions};
use chunks::{Chunk, Chunks};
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
        let parser = rows::Parser::new(self.layout, plan);
        let texts = self.ahead.take().unwrap_or_else(|| self.read_ahead())?;
        let (ahead, parts) = rayon::join(
            || self.read_ahead(),
            || {
                texts
                    .par_iter()
                    .with_max_len(1)
                    .map(|chunk| parser.parse(chunk))
                    .collect::<Vec<_>>()
            },
        );
        self.ahead = Some(ahead);
        for part in parts {
            batch.append(&part?)?;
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
