//! Delimited text. A sample settles the layout; then chunks of whole rows are parsed in parallel.

use hotelling_matrix::Real;
use rayon::prelude::*;

use super::body::Body;
use super::parser::{Parser, Part, refuse_swallowed_rows};
use crate::batch::Batch;
use crate::bytes::stream::Stream;
use crate::cells::chunks::{Chunk, Chunks};
use crate::cells::cursor::{Cursor, Syntax};
use crate::cells::delimiter;
use crate::cells::unwrapping::is_wrapped;
use crate::columns::plan::Plan;
use crate::dialect::Quote;
use crate::error::Result;
use crate::layout::Layout;
use crate::layout::notation::Notation;
use crate::options::ReadOptions;
use crate::survey::Survey;

pub(crate) struct TextReader {
    chunks: Chunks,
    syntax: Syntax,
    notation: Notation,
    /// The next batch's text, read while the last was parsed.
    ahead: Option<Result<Vec<Chunk>>>,
    pub body: Body,
}

impl TextReader {
    pub fn open(stream: Stream, options: &ReadOptions) -> Result<(Self, Survey)> {
        let byte_order_mark = encoding_rs::Encoding::for_bom(&stream.start).is_some();
        let mut chunks = Chunks::new(stream, options.encoding, options.skipped());
        chunks.eager = options.eager;
        let given = options.delimiter.or(chunks.take_preamble()?);
        let is_wrapped = is_wrapped(chunks.sample(None)?.0);
        if is_wrapped {
            chunks.unwrap_lines();
        }
        let delimiter = match given {
            Some(delimiter) => delimiter,
            None => delimiter::detect(chunks.sample(None)?.0, options),
        };
        let quote = if is_wrapped { Quote::Double } else { options.quote };
        let (syntax, line) = (Syntax { delimiter, quote }, chunks.line);
        let (text, is_whole) = chunks.sample(Some(syntax))?;
        // A quote that stays open ends the sample. What stands above it shows what it may mean.
        let mut fault = None;
        let rows = Cursor::new(text, syntax, line).rows(&options.gaps);
        let rows = Vec::from_iter(rows.map_while(|row| row.map_err(|it| fault = Some(it)).ok()));
        // The header is not parsed again, and may have swallowed rows too.
        for pair in rows.windows(2).filter(|pair| pair[1].line > pair[0].line + 1) {
            refuse_swallowed_rows(&text[pair[0].offset..pair[1].offset], &pair[0], syntax)?;
        }
        let layout = match (Layout::of(&rows, is_whole, delimiter, options), fault) {
            (Ok(layout), _) if rows.len() > layout.body + 1 => Ok(layout),
            (layout, fault) => fault.map_or(layout, Err),
        };
        let start = layout.as_ref().map_or(text.len(), |layout| {
            // A row of bare delimiters under the header is an empty row of the table.
            let above = &text[..rows[layout.body].offset];
            let is_bare = |line: &&str| {
                line.starts_with([',', ';', '\t'])
                    && line.trim_matches([',', ';', '\t', '\r', '\n']).is_empty()
            };
            let bare = above.split_inclusive('\n').rev().take_while(is_bare).map(str::len);
            above.len() - if layout.survey.named { bare.sum() } else { 0 }
        });
        let is_lone_row = rows.len() == 1 && !options.eager;
        chunks.take(start);
        if layout.is_err() && is_lone_row {
            // The sample stops short of a row that is too long, and reading on reports that.
            chunks.next_batch(Some(syntax))?;
        }
        let Layout { notation, mut survey, .. } = layout?;
        (survey.place, survey.dialect.byte_order_mark) = ("line", byte_order_mark);
        survey
            .remarks
            .notes
            .extend(is_wrapped.then(|| "took the quotes from around each line".into()));
        let body = Body::new(options.skipped(), options.eager);
        Ok((Self { chunks, syntax, notation, ahead: None, body }, survey))
    }

    pub fn fill<T: Real>(
        &mut self,
        plan: &Plan,
        options: &ReadOptions,
        batch: &mut Batch<T>,
    ) -> Result<bool> {
        let parts = self.parse_next(plan, options)?;
        let more = !parts.is_empty();
        self.body.add(parts, plan, batch).and(Ok(more))
    }

    fn parse_next(&mut self, plan: &Plan, options: &ReadOptions) -> Result<Vec<Result<Part>>> {
        let Self { chunks, syntax, notation, ahead, .. } = self;
        let parser = Parser::new(notation, plan, options);
        // A stray quote must not make a live reader wait for its partner.
        let rows = Some(*syntax).filter(|_| !(options.keep_bad_rows && chunks.eager));
        let texts = ahead.take().unwrap_or_else(|| chunks.next_batch(rows))?;
        let parse = |chunk: &Chunk| {
            let text = if options.keep_bad_rows { chunk.lossy() } else { chunk.text()?.into() };
            Ok(parser.text(&text, *syntax, chunk.first_line))
        };
        let (next, parts) = rayon::join(
            || (!chunks.eager).then(|| chunks.next_batch(Some(*syntax))),
            || texts.par_iter().with_max_len(1).map(parse).collect(),
        );
        *ahead = next;
        Ok(parts)
    }
}
