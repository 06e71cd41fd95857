//! What stands before the values of an array, in any format.

use super::element::Element;
use crate::Setting;
use crate::error::{Error, Result};
use crate::limits;
use crate::message::{printable, some_of};

#[derive(Debug, Clone)]
pub(crate) struct Header {
    pub element: Element,
    pub column_major: bool,
    pub shape: Vec<u64>,
    /// The bytes before the first value.
    pub length: u64,
}

impl Header {
    /// The rows and columns of an array that is a table.
    pub fn table_shape(&self) -> Result<(u64, usize)> {
        match self.shape[..] {
            [0] | [0, _] | [_, 0] => Err(Error::data("the array is empty")),
            [rows] => Ok((rows, 1)),
            [rows, columns] => Ok((rows, within_limit(columns)?)),
            _ => Err(Error::data(format!(
                "the array has {} dimensions, and a table has two; save x.reshape(len(x), -1)",
                self.shape.len()
            ))),
        }
    }

    /// The bytes of all the values, unless a file of this `length` cannot hold them.
    pub fn promised_bytes(&self, length: Option<u64>) -> Result<u64> {
        let bytes =
            self.shape.iter().try_fold(self.element.size as u64, |all, &n| all.checked_mul(n));
        let fits = |&bytes: &u64| length.is_none_or(|all| bytes <= all.saturating_sub(self.length));
        bytes.filter(fits).ok_or_else(|| self.truncated())
    }

    pub fn truncated(&self) -> Error {
        let shape: Vec<_> = self.shape.iter().map(u64::to_string).collect();
        Error::data(format!(
            "the header promises {} values, more than the file holds; it was cut short, so copy or save it again",
            shape.join(" x ")
        ))
    }

    /// Explains an error in reading the values.
    pub fn unread(&self, error: std::io::Error) -> Error {
        if error.kind() == std::io::ErrorKind::UnexpectedEof {
            self.truncated()
        } else {
            error.into()
        }
    }
}

pub(crate) fn within_limit(columns: u64) -> Result<usize> {
    let refused =
        || Error::limit(format!("{columns} columns are over the limit of {}", limits::COLUMNS));
    usize::try_from(columns).ok().filter(|&columns| columns <= limits::COLUMNS).ok_or_else(refused)
}

/// The position among a file's arrays of the one that is `wanted`, or of the only one. Otherwise the
/// largest table is offered: `shape` gives that of each array whose type can be read.
pub(super) fn choose(
    names: &[&str],
    wanted: Option<&str>,
    mut shape: impl FnMut(usize) -> Option<Vec<u64>>,
) -> Result<usize> {
    let all = some_of(names);
    let error = match (names, wanted) {
        ([], _) => return Err(Error::data("the file holds no array")),
        ([_], None) => return Ok(0),
        (_, None) => Error::data(format!("the file holds {} arrays: {all}", names.len())),
        (_, Some(wanted)) => match names.iter().position(|&name| name == wanted) {
            Some(index) => return Ok(index),
            None => Error::usage(format!(
                "there is no array \"{}\"; the arrays are {all}",
                printable(wanted)
            )),
        },
    };
    let tables = (0..names.len()).rev().filter_map(|index| match shape(index)?[..] {
        [rows, columns] => Some((rows.saturating_mul(columns), names[index])),
        _ => None,
    });
    Err(match tables.max_by_key(|&(cells, _)| cells) {
        Some((_, name)) => error.or("for the largest table", Setting::Array.to(name)),
        None => error.or("to choose one", Setting::Array),
    })
}
