//! What both kinds of file share: a format, a version, and the names of the features.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::SavedError;

/// The version that is written. Whatever changes the meaning or the keys of a file raises it.
pub(super) const VERSION: u64 = 1;

/// The two keys that every version has.
#[derive(Deserialize)]
#[serde(expecting = "an object with a format and a version")]
struct Header {
    format: String,
    version: u64,
}

pub(super) fn check_header(
    format: &str,
    version: u64,
    expected: &'static str,
) -> Result<(), SavedError> {
    match version {
        _ if format != expected => Err(SavedError::Format { expected, found: format.into() }),
        0 => Err(SavedError::Inconsistent { field: "version", requirement: "at least 1" }),
        1..=VERSION => Ok(()),
        found => Err(SavedError::Version { found, newest: VERSION }),
    }
}

/// Reads the header alone first, so that a newer file is called newer and not damaged.
pub(super) fn parse<File: DeserializeOwned>(
    json: &[u8],
    expected: &'static str,
) -> Result<File, SavedError> {
    let malformed = |error: serde_json::Error| SavedError::Malformed { reason: error.to_string() };
    // Some editors put a byte-order mark before what they save.
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let Header { format, version } = serde_json::from_slice(json).map_err(malformed)?;
    check_header(&format, version, expected)?;
    serde_json::from_slice(json).map_err(malformed)
}

/// One line of JSON, with its line end.
pub(super) fn print(file: &impl Serialize) -> String {
    serde_json::to_string(file).expect("records hold only numbers, text and lists") + "\n"
}

/// One name for each of the `features`, all different.
pub(super) fn checked_names(
    names: impl IntoIterator<Item = impl Into<String>>,
    features: usize,
) -> Result<Vec<String>, SavedError> {
    let names: Vec<String> = names.into_iter().map(Into::into).collect();
    if names.len() != features {
        return Err(SavedError::NameCount { names: names.len(), features });
    }
    let mut seen = BTreeSet::new();
    match names.iter().find(|&name| !seen.insert(name)) {
        Some(name) => Err(SavedError::RepeatedName { name: name.clone() }),
        None => Ok(names),
    }
}
