//! Matrix Market files (Boisvert, Pozo and Remington 1996): a banner, comments, a line of sizes, and
//! then one entry on each line.

use rayon::prelude::*;

use super::entries::Entries;
use crate::bytes::stream::Stream;
use crate::cells::chunks::{Chunk, Chunks};
use crate::dialect::Encoding;
use crate::error::{Error, Result};
use crate::lines::Lines;
use crate::message::printable;

/// What the banner says of the lines below.
#[derive(Clone, Copy)]
struct Banner {
    /// Whether each line starts with a row and a column. If not, the values go down each column.
    has_places: bool,
    /// A pattern has none, and its entries are 1.
    has_values: bool,
    /// The factor with which an entry comes again across the diagonal: 1, or -1 if skew.
    mirror: Option<f64>,
}

/// A row and a column from 1, and a value.
type Entry = (u32, u32, f64);

pub(crate) fn read(stream: Stream, encoding: Option<Encoding>) -> Result<Entries<f64>> {
    let mut chunks = Chunks::new(stream, encoding, Lines::default());
    chunks.take_preamble()?;
    let banner = Banner::parse(&chunks.next_line()?.unwrap_or_default())?;
    let (shape, promised) = read_sizes(&mut chunks, banner)?;
    let (mut entries, mut found) = (Entries::new(shape, promised)?, 0);
    let mut places = banner.places_in_order(shape);
    while let texts @ [_, ..] = &chunks.next_batch(None)?[..] {
        let parts: Vec<_> =
            texts.par_iter().map(|chunk| banner.parse_entries(chunk, shape)).collect();
        for part in parts {
            let mut part = part?;
            found += part.len() as u64;
            if found > promised {
                return Err(miscounted(promised, "more"));
            }
            if !banner.has_places {
                part.iter_mut().zip(&mut places).for_each(|(entry, at)| (entry.0, entry.1) = at);
            }
            entries.reserve(part.len())?;
            part.into_iter().for_each(|(row, column, x)| entries.push(row - 1, column - 1, x));
        }
    }
    if found < promised {
        return Err(miscounted(promised, &format!("only {found}")));
    }
    if let Some(factor) = banner.mirror {
        mirror(&mut entries, factor)?;
    }
    Ok(entries)
}

fn miscounted(promised: u64, found: &str) -> Error {
    Error::data(format!(
        "the line of sizes promises {promised} entries, but the file holds {found}; copy or save it again"
    ))
}

fn at(line: u64, trouble: &str) -> Error {
    Error::data(format!("line {line}: {trouble}")).on_line(line)
}

fn is_comment(line: &str) -> bool {
    line.trim_ascii().is_empty() || line.trim_ascii_start().starts_with('%')
}

/// The shape, and the number of lines of entries.
fn read_sizes(chunks: &mut Chunks, banner: Banner) -> Result<([u64; 2], u64)> {
    let (line, text) = loop {
        match (chunks.line, chunks.next_line()?) {
            (_, Some(text)) if is_comment(&text) => {}
            (line, text) => break (line, text.unwrap_or_default()),
        }
    };
    let sizes: Option<Vec<u64>> =
        text.split_ascii_whitespace().map(|size| size.parse().ok()).collect();
    match (sizes.as_deref(), banner.has_places, banner.mirror) {
        (Some(&[rows, columns, ..]), _, Some(_)) if rows != columns => {
            Err(at(line, "the banner says symmetric, but the matrix is not square"))
        }
        (Some(&[rows, columns, count]), true, _) => Ok(([rows, columns], count)),
        (Some(&[rows, columns]), false, None) => {
            Ok(([rows, columns], rows.saturating_mul(columns)))
        }
        (Some(&[n, _]), false, Some(factor)) => {
            let side = if factor < 0.0 { n.saturating_sub(1) } else { n };
            Ok(([n, n], side.saturating_mul(side.saturating_add(1)) / 2))
        }
        (_, true, _) => Err(at(line, "expected the numbers of rows, columns and entries")),
        (_, false, _) => Err(at(line, "expected the numbers of rows and columns")),
    }
}

impl Banner {
    fn parse(line: &str) -> Result<Self> {
        let line = line.to_ascii_lowercase();
        let words: Vec<_> = line.split_ascii_whitespace().collect();
        match words[..] {
            [_, _, _, "complex", ..] => Err(at(1, "the matrix is complex; save its real part")),
            [
                _,
                "matrix",
                layout @ ("coordinate" | "array"),
                field @ ("real" | "double" | "integer" | "unsigned-integer" | "pattern"),
                symmetry @ ("general" | "symmetric" | "hermitian" | "skew-symmetric"),
            ] if (layout, field) != ("array", "pattern") => Ok(Self {
                has_places: layout == "coordinate",
                has_values: field != "pattern",
                mirror: (symmetry != "general")
                    .then(|| if symmetry == "skew-symmetric" { -1.0 } else { 1.0 }),
            }),
            _ => Err(at(
                1,
                "expected a banner such as %%MatrixMarket matrix coordinate real general",
            )),
        }
    }

    /// The places of an array's values: down each column, or down its part of the lower triangle.
    fn places_in_order(self, [rows, columns]: [u64; 2]) -> impl Iterator<Item = (u32, u32)> {
        let top = move |column| self.mirror.map_or(1, |factor| column + u32::from(factor < 0.0));
        (1..=columns as u32).flat_map(move |j| (top(j)..=rows as u32).map(move |i| (i, j)))
    }

    fn parse_entries(self, chunk: &Chunk, shape: [u64; 2]) -> Result<Vec<Entry>> {
        let lines = (chunk.first_line..).zip(chunk.lines()?).filter(|(_, text)| !is_comment(text));
        lines
            .map(|(line, text)| self.parse_entry(text, shape).map_err(|why| at(line, &why)))
            .collect()
    }

    fn parse_entry(self, text: &str, shape: [u64; 2]) -> std::result::Result<Entry, String> {
        let mut words = text.split_ascii_whitespace();
        let mut index = |name: &str, side: u64| match words.next() {
            Some(word) => word
                .parse()
                .ok()
                .filter(|&n: &u32| (1..=side).contains(&u64::from(n)))
                .ok_or_else(|| {
                    format!("{name} \"{}\" is not a whole number from 1 to {side}", printable(word))
                }),
            None => Err(format!("the {name} is missing")),
        };
        let (row, column) = if self.has_places {
            (index("row", shape[0])?, index("column", shape[1])?)
        } else {
            (0, 0)
        };
        let word = if self.has_values { words.next().ok_or("the value is missing")? } else { "1" };
        let fortran = |_| fast_float2::parse(word.replace(['D', 'd'], "e"));
        match fast_float2::parse::<f64, _>(word).or_else(fortran) {
            _ if words.next().is_some() => Err("there is more on it than one entry".into()),
            Ok(value) if value.is_finite() => Ok((row, column, value)),
            _ => Err(format!(
                "\"{}\" is not a finite number; a sparse table has no gaps",
                printable(word)
            )),
        }
    }
}

/// Repeats each entry across the diagonal. That would double a file that lists both triangles.
fn mirror(entries: &mut Entries<f64>, factor: f64) -> Result<()> {
    let places = || entries.rows.iter().zip(&entries.columns);
    if let Some((i, j)) = places().find(|(i, j)| i > j).and(places().find(|(i, j)| i < j)) {
        let (i, j) = (i + 1, j + 1);
        return Err(Error::data(format!(
            "the banner says symmetric, but entries lie on both sides of the diagonal, as in row {i}, \
             column {j}; keep one triangle, or write general in the banner"
        )));
    }
    entries.reserve(entries.values.len())?;
    for entry in 0..entries.values.len() {
        let (row, column) = (entries.rows[entry], entries.columns[entry]);
        if row != column {
            entries.push(column, row, factor * entries.values[entry]);
        }
    }
    Ok(())
}
