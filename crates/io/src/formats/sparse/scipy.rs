//! The archives of scipy's `save_npz`: the arrays `format`, `shape`, `data`, and those of the places.

use std::iter;

use hotelling_matrix::Real;

use super::entries::Entries;
use super::rows::SparseReader;
use crate::bytes::archive::Archive;
use crate::bytes::stream::Stream;
use crate::error::{Error, Result, reserve};
use crate::formats::array::header::Header;
use crate::formats::array::npy;
use crate::limits::NPY_HEADER_BYTES;
use crate::message::printable;
use crate::survey::{Precision, Survey};

/// Arrays are read in pieces of so many values, so that memory follows what the file really holds.
const PIECE_VALUES: u64 = 1 << 16;

/// One array of the archive, about to be read.
struct Array {
    name: &'static str,
    header: Header,
    input: Stream,
    length: u64,
}

fn damaged(trouble: String) -> Error {
    Error::data(format!("{trouble}; save the matrix again with scipy.sparse.save_npz"))
}

fn member(archive: &mut Archive, name: &str) -> Result<Stream> {
    let index = archive.find(&format!("{name}.npy"));
    archive.member(index.ok_or_else(|| damaged(format!("the archive has no array \"{name}\"")))?)
}

pub(crate) fn open(archive: &mut Archive, transpose: bool) -> Result<(SparseReader, Survey)> {
    match Array::open(archive, "data")?.header.element.precision() {
        Precision::Single => SparseReader::new(read::<f32>(archive)?, None, transpose),
        Precision::Double => SparseReader::new(read::<f64>(archive)?, None, transpose),
    }
}

fn read<T: Real>(archive: &mut Archive) -> Result<Entries<T>> {
    let format = read_format(archive)?;
    if !["csr", "csc", "coo"].contains(&format.as_str()) {
        let format = printable(&format);
        return Err(Error::data(format!("the matrix is in {format} format; save x.tocsr()")));
    }
    let (shape, data) = (Array::open(archive, "shape")?, Array::open(archive, "data")?);
    let sides = shape.of_length(2, "a table has two sides")?.indices(u64::from(u32::MAX))?;
    let (shape, count) = ([sides[0].into(), sides[1].into()], data.length);
    let mut entries = Entries::new(shape, count)?;
    let mut places = |name, side| {
        Array::open(archive, name)?
            .of_length(count, "\"data\" has one for each entry")?
            .indices(side)
    };
    if format == "coo" {
        (entries.rows, entries.columns) = (places("row", shape[0])?, places("col", shape[1])?);
    } else if format == "csr" {
        entries.columns = places("indices", shape[1])?;
        entries.rows = expand_starts(archive, shape[0], count)?;
    } else {
        entries.rows = places("indices", shape[0])?;
        entries.columns = expand_starts(archive, shape[1], count)?;
    }
    data.each_piece(|piece: &[T]| {
        reserve(&mut entries.values, piece.len()).map(|()| entries.values.extend_from_slice(piece))
    })?;
    match entries.values.iter().position(|value| !value.to_f64().is_finite()) {
        Some(at) => Err(Error::data(format!(
            "row {}, column {}: the value is not a finite number, and a sparse table has no gaps",
            entries.rows[at] + 1,
            entries.columns[at] + 1
        ))),
        None => Ok(entries),
    }
}

/// The format's three letters, which are saved as bytes or as UTF-32.
fn read_format(archive: &mut Archive) -> Result<String> {
    let mut input = member(archive, "format")?;
    npy::read_dictionary(&mut input)?;
    let letters = input.read_at_most(2 * NPY_HEADER_BYTES as u64)?;
    Ok(letters.into_iter().filter(|&byte| byte != 0).map(char::from).collect())
}

/// The row of each of `count` entries, from where each row starts. For CSC, read "column".
fn expand_starts(archive: &mut Archive, rows: u64, count: u64) -> Result<Vec<u32>> {
    let starts =
        Array::open(archive, "indptr")?.of_length(rows + 1, "the shape needs that many")?;
    let starts = starts.indices(count + 1)?;
    if let Some(at) = starts.windows(2).position(|pair| pair[0] > pair[1]) {
        return Err(damaged(format!("\"indptr\" falls at position {}", at + 1)));
    }
    if starts.first() != Some(&0) || starts.last() != Some(&(count as u32)) {
        return Err(damaged(format!("\"indptr\" does not run from 0 to the {count} entries")));
    }
    let mut expanded = Vec::new();
    reserve(&mut expanded, count as usize)?;
    for (pair, row) in starts.windows(2).zip(0..) {
        expanded.extend(iter::repeat_n(row, (pair[1] - pair[0]) as usize));
    }
    Ok(expanded)
}

impl Array {
    fn open(archive: &mut Archive, name: &'static str) -> Result<Self> {
        let mut input = member(archive, name)?;
        let header = npy::read_header(&mut input)?;
        let length = header.promised_bytes(input.length)? / header.element.size as u64;
        Ok(Self { name, header, input, length })
    }

    fn of_length(self, expected: u64, why: &str) -> Result<Self> {
        let Self { name, length, .. } = self;
        if length == expected {
            return Ok(self);
        }
        Err(damaged(format!("\"{name}\" has {length} values and not {expected}, although {why}")))
    }

    fn each_piece<T: Real>(mut self, mut visit: impl FnMut(&[T]) -> Result<()>) -> Result<()> {
        let mut piece = Vec::new();
        for first in (0..self.length).step_by(PIECE_VALUES as usize) {
            piece.clear();
            let count = PIECE_VALUES.min(self.length - first) as usize;
            let read = self.header.element.read(&mut self.input, count, &mut piece);
            read.map_err(|error| self.header.unread(error))?;
            visit(&piece)?;
        }
        Ok(self.input.finish()?)
    }

    /// The values, each of which must be a whole number from 0 and under `bound`.
    fn indices(self, bound: u64) -> Result<Vec<u32>> {
        let (name, mut all) = (self.name, Vec::new());
        let is_bad = |&value: &f64| f64::from(value as u32) != value || value >= bound as f64;
        self.each_piece(|piece: &[f64]| {
            if let Some(at) = piece.iter().position(is_bad) {
                let (value, at, last) = (piece[at], all.len() + at, bound - 1);
                return Err(damaged(format!(
                    "\"{name}\" has {value} at position {at}, outside 0 to {last}"
                )));
            }
            reserve(&mut all, piece.len())
                .map(|()| all.extend(piece.iter().map(|&value| value as u32)))
        })?;
        Ok(all)
    }
}
