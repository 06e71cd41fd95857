//! Turning a chunk of text into a batch of rows.

use super::chunks::{Chunk, as_text};
use super::cursor::Cursor;
use super::layout::Layout;
use crate::error::{Error, Result};
use crate::table::Batch;
use crate::table::schema::{Plan, Role};

pub(super) struct Parser<'a> {
    layout: Layout,
    plan: &'a Plan,
    /// For each column, the length of the run of consecutive features that starts there.
    runs: Vec<usize>,
}

impl<'a> Parser<'a> {
    pub fn new(layout: Layout, plan: &'a Plan) -> Self {
        let mut runs = vec![1; plan.roles.len()];
        for (column, pair) in plan.roles.windows(2).enumerate().rev() {
            if matches!(*pair, [Role::Feature(this), Role::Feature(next)] if next == this + 1) {
                runs[column] += runs[column + 1];
            }
        }
        Self { layout, plan, runs }
    }

    pub fn parse(&self, chunk: &Chunk) -> Result<Batch<f64>> {
        let text = as_text(&chunk.bytes, chunk.first_line)?;
        let mut cursor = Cursor::new(text, self.layout.delimiter, chunk.first_line);
        let mut batch = Batch::new(self.plan.schema.features.len());
        batch.values.reserve(text.len() / 8);
        while !cursor.at_end() {
            if !cursor.skip_empty_row() {
                self.row(&mut cursor, &mut batch)?;
            }
        }
        Ok(batch)
    }

    fn row(&self, cursor: &mut Cursor<'_>, batch: &mut Batch<f64>) -> Result<()> {
        let (line, start, width) = (cursor.line, batch.values.len(), self.plan.roles.len());
        batch.values.resize(start + batch.features, 0.0);
        batch.places.push(line);
        // Trailing delimiters are harmless, but more text is not.
        let (mut column, mut surplus) = (0, false);
        loop {
            match self.plan.roles.get(column) {
                Some(&Role::Feature(feature)) => {
                    let run = &mut batch.values[start + feature..][..self.runs[column]];
                    column += self.numbers(cursor, run, line, column)? - 1;
                }
                Some(Role::Weight) => batch.weights.push(self.number(cursor, line, column)?),
                Some(Role::Label) => batch.push_label(&cursor.cell()?),
                Some(Role::Unused) => drop(cursor.cell()?),
                None => surplus |= !cursor.cell()?.is_empty(),
            }
            column += 1;
            if !cursor.next_cell() {
                break;
            }
        }
        if column < width || surplus {
            let (place, cells) =
                (self.plan.schema.place, if column == 1 { "cell" } else { "cells" });
            return Err(Error::data(format!(
                "{place} {line} has {column} {cells} where the table has {width} columns; \
                 correct or delete it, or check --delimiter and --skip"
            )));
        }
        Ok(())
    }

    /// Reads at least one cell into `run`, and returns how many.
    fn numbers(
        &self,
        cursor: &mut Cursor<'_>,
        run: &mut [f64],
        line: u64,
        column: usize,
    ) -> Result<usize> {
        let notation = self.layout.notation;
        if notation.settled
            && let count @ 1.. = cursor.plain_numbers(notation.decimal.mark() as u8, run)
        {
            return Ok(count);
        }
        run[0] = self.number(cursor, line, column)?;
        Ok(1)
    }

    fn number(&self, cursor: &mut Cursor<'_>, line: u64, column: usize) -> Result<f64> {
        self.layout.notation.read(&cursor.cell()?).map_err(|why| self.plan.at(line, column, &why))
    }
}
