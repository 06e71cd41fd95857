//! A 10x Genomics folder, whose matrix has a row for each feature and a column for each cell.

use super::entries::Entries;
use super::rows::SparseReader;
use crate::bytes::source::Source;
use crate::cells::chunks::Chunks;
use crate::error::{Error, Result};
use crate::lines::Lines;
use crate::message::some_of;
use crate::survey::Survey;

const GENE: &str = "Gene Expression";

/// Antibodies, guides and peaks are counted on scales of their own, so beside genes they go.
pub(crate) fn open(
    mut entries: Entries<f64>,
    [barcodes, features]: &mut [Source; 2],
    transpose: bool,
) -> Result<(SparseReader, Survey)> {
    let features = read_names(features, entries.shape[0], "rows")?;
    let cells = read_names(barcodes, entries.shape[1], "columns")?.into_iter().map(|it| it.0);
    let has_genes = features.iter().any(|(_, kind)| kind == GENE);
    let is_kept = |(_, kind): &(String, String)| !has_genes || kind == GENE;
    entries.keep_rows(features.iter().map(is_kept));
    let (genes, others): (Vec<_>, Vec<_>) = features.into_iter().partition(is_kept);
    let names = [genes.into_iter().map(|it| it.0).collect(), cells.collect()];
    let (reader, mut survey) = SparseReader::new(entries, Some(names), !transpose)?;
    if !others.is_empty() {
        let kinds = some_of(std::collections::BTreeSet::from_iter(others.iter().map(|it| &it.1)));
        let count = others.len();
        survey.remarks.note(format!("read only the genes, and not the {count} of type {kinds}"));
    }
    Ok((reader, survey))
}

/// The name and the type on each line. A gene's symbol is its second cell, after its accession.
fn read_names(source: &mut Source, expected: u64, of: &str) -> Result<Vec<(String, String)>> {
    let parse = |line: &str| {
        let mut cells = line.split('\t').map(|cell| cell.trim().to_owned());
        (cells.by_ref().take(2).last().unwrap_or_default(), cells.next().unwrap_or_default())
    };
    let read = source.stream().and_then(|stream| {
        let (mut chunks, mut names) = (Chunks::new(stream, None, Lines::default()), Vec::new());
        while let texts @ [_, ..] = &chunks.next_batch(None)?[..]
            && names.len() as u64 <= expected
        {
            for chunk in texts {
                names.extend(chunk.lines()?.filter(|line| !line.trim().is_empty()).map(parse));
            }
        }
        match names.len() as u64 {
            count if count == expected => Ok(names),
            count => Err(Error::data(format!(
                "it has {count} names, but the matrix has {expected} {of}; take the three files from one run"
            ))),
        }
    });
    read.map_err(|error| error.in_file(source.name()))
}
