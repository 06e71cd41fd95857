//! The header of a `.npy` file: a magic string, a version, a length, and a Python dictionary
//! such as `{'descr': '<f8', 'fortran_order': False, 'shape': (506, 14), }`.

use std::io::Read;

use crate::error::{Error, Result, printable};
use crate::limits;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

#[derive(Debug, Clone, Copy)]
pub(super) struct Element {
    /// numpy's letter: `f`, `i`, `u` or `b`.
    pub kind: u8,
    pub size: usize,
    pub big_endian: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Header {
    pub element: Element,
    pub column_major: bool,
    pub rows: u64,
    pub columns: usize,
    /// The bytes before the first value.
    pub length: u64,
}

fn damaged() -> Error {
    Error::data("the .npy header is damaged")
}

impl Header {
    pub fn read(input: &mut impl Read) -> Result<Self> {
        let mut start = [0; 8];
        input.read_exact(&mut start).map_err(|_| damaged())?;
        let length_bytes = match start[6] {
            1 => 2,
            2 | 3 => 4,
            version => {
                return Err(Error::data(format!(
                    "version {version} of the .npy format is not known"
                )));
            }
        };
        let mut length = [0; 4];
        input.read_exact(&mut length[..length_bytes]).map_err(|_| damaged())?;
        let length = u32::from_le_bytes(length) as usize;
        if length > limits::NPY_HEADER_BYTES {
            return Err(Error::data(format!(
                "the .npy header is over the limit of {} bytes",
                limits::NPY_HEADER_BYTES
            )));
        }
        let mut dictionary = vec![0; length];
        input.read_exact(&mut dictionary).map_err(|_| damaged())?;
        let dictionary = String::from_utf8_lossy(&dictionary).replace('"', "'").replace(' ', "");
        let entry = |key: &str| {
            dictionary.split_once(&format!("'{key}':")).map(|(_, rest)| rest).ok_or_else(damaged)
        };
        let order = entry("fortran_order")?;
        if !order.starts_with("True") && !order.starts_with("False") {
            return Err(damaged());
        }
        let (rows, columns) = shape(entry("shape")?)?;
        Ok(Self {
            element: element(entry("descr")?)?,
            column_major: order.starts_with("True") && columns > 1,
            rows,
            columns,
            length: (start.len() + length_bytes + length) as u64,
        })
    }

    pub fn row_bytes(&self) -> u64 {
        (self.columns * self.element.size) as u64
    }
}

fn element(text: &str) -> Result<Element> {
    let name =
        text.strip_prefix('\'').and_then(|rest| rest.split('\'').next()).unwrap_or("a record");
    match *name.as_bytes() {
        [order @ (b'<' | b'>' | b'|' | b'='), kind, size]
            if matches!(
                (kind, size),
                (b'f', b'2' | b'4' | b'8')
                    | (b'i' | b'u', b'1' | b'2' | b'4' | b'8')
                    | (b'b', b'1')
            ) =>
        {
            Ok(Element { kind, size: usize::from(size - b'0'), big_endian: order == b'>' })
        }
        _ => Err(Error::data(format!(
            "the array's type is {}, not a float or an integer; save x.astype(float)",
            printable(name)
        ))),
    }
}

fn shape(text: &str) -> Result<(u64, usize)> {
    let (tuple, _) =
        text.strip_prefix('(').and_then(|rest| rest.split_once(')')).ok_or_else(damaged)?;
    let sizes = tuple
        .split_terminator(',')
        .map(|size| size.trim_end_matches('L').parse().map_err(|_| damaged()));
    match sizes.collect::<Result<Vec<u64>>>()?[..] {
        [0] | [0, _] | [_, 0] => Err(Error::data("the array is empty")),
        [rows] => Ok((rows, 1)),
        [rows, columns] if columns <= limits::COLUMNS as u64 => Ok((rows, columns as usize)),
        [_, columns] => {
            Err(Error::data(format!("{columns} columns are over the limit of {}", limits::COLUMNS)))
        }
        ref sizes => Err(Error::data(format!(
            "the array has {} dimensions, and a table has two; save x.reshape(len(x), -1)",
            sizes.len()
        ))),
    }
}

/// The header of a row-ordered array of floats. Its length does not depend on the shape, so that
/// it can be written again once the rows are counted.
pub(crate) fn float_header(size: usize, rows: u64, columns: usize) -> Vec<u8> {
    let dictionary =
        format!("{{'descr': '<f{size}', 'fortran_order': False, 'shape': ({rows}, {columns}), }}");
    [MAGIC, &[1, 0, 118, 0], format!("{dictionary:117}\n").as_bytes()].concat()
}
