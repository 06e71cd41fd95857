//! The third stage: a sample of the rows shows where the table starts, what its columns hold, and
//! how its numbers are written.

mod content;
mod header;
pub(crate) mod notation;
pub(crate) mod sample;
pub(crate) mod series;

use rayon::prelude::*;

use crate::cells::row::Row;
use crate::dialect::{Delimiter, Dialect};
use crate::error::{Error, Result};
use crate::message::Remarks;
use crate::options::ReadOptions;
use crate::survey::Survey;
use notation::Notation;
use sample::Sample;

/// Fewer columns of a sample are looked at before another thread could wake.
const COLUMNS_FOR_A_THREAD: usize = 1024;

pub(crate) struct Layout {
    /// The index in the sample of the first row under the header.
    pub body: usize,
    pub notation: Notation,
    pub survey: Survey,
}

impl Layout {
    /// `rows` are the first that are not empty, and `is_whole` tells whether they are all.
    pub fn of(
        rows: &[Row<'_>],
        is_whole: bool,
        delimiter: Delimiter,
        options: &ReadOptions,
    ) -> Result<Self> {
        if rows.is_empty() {
            let skips =
                if options.skipped().is_empty() { "" } else { " but for the skipped lines" };
            return Err(Error::data(format!("the file is empty{skips}")));
        }
        refuse_sparse_arff(rows)?;
        let (sample, mut remarks) =
            (Sample::new(rows, options.categories.are_read()), Remarks::default());
        let heading = header::find(&sample, delimiter, options, &mut remarks)?;
        if heading.body == rows.len() {
            return Err(Error::data("there are no rows of data under the header"));
        }
        let body = sample.data_among(&rows[heading.body..]);
        let (named, mut names) = (heading.names.is_some(), heading.names.into_iter().flatten());
        let names = Vec::from_iter((0..heading.width).map(|_| names.next().unwrap_or_default()));
        let describe = |(column, name)| content::describe(&body, column, name, is_whole);
        let names = names.into_par_iter().with_min_len(COLUMNS_FOR_A_THREAD);
        let mut columns: Vec<_> = names.enumerate().map(describe).collect();
        let notation = Notation::of(&body, &mut columns, delimiter, options, &mut remarks);
        let survey = Survey {
            named,
            dialect: Dialect { delimiter, decimal: notation.decimal, byte_order_mark: false },
            remarks,
            ..Survey::new(columns, None)
        };
        Ok(Self { body: heading.body, notation, survey })
    }
}

/// A sparse ARFF file lists a position before each value, and those are no measurements.
fn refuse_sparse_arff(rows: &[Row<'_>]) -> Result<()> {
    let data = rows.iter().skip_while(|row| !row.cell(0).written().eq_ignore_ascii_case("@data"));
    let Some(row) = data.into_iter().find(|row| row.cell(0).written().starts_with('{')) else {
        return Ok(());
    };
    let trouble =
        "is in the sparse form of ARFF; in Weka, apply SparseToNonSparse and save it again";
    Err(Error::data(format!("line {} {trouble}", row.line)))
}
