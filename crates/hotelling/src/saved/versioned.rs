//! Reading a file of any version from any serde format.
//!
//! The format and the version come first, and say what follows. That is all that a format without
//! keys, such as postcard, has to go by.

use alloc::string::{String, ToString};
use core::fmt;
use core::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::SavedError;

/// The current version of a kind of file. Each kind counts its own versions.
///
/// Once a version is released, a new key or a new meaning needs the next one, so that an older
/// release refuses the file and does not misread it.
pub(super) trait Versioned: Sized {
    const FORMAT: &str;
    const VERSION: u64;
    /// The keys of the version that has the most, in order.
    const KEYS: &[&str];

    /// Reads all that follows the header in a file of this `version`.
    fn read_body<'de, D: Deserializer<'de>>(version: u64, body: D) -> Result<Self, D::Error>;

    /// Reads the file from any format, with or without keys.
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("File", Self::KEYS, HeaderFirst(PhantomData))
    }

    /// Reads the header alone first, so that a newer file is called newer and not damaged.
    fn parse(json: &[u8]) -> Result<Self, SavedError> {
        // Some editors put a byte-order mark before what they save.
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        serde_json::from_slice::<Header>(json).map_err(malformed)?.version_of::<Self>()?;
        Self::read(&mut serde_json::Deserializer::from_slice(json)).map_err(malformed)
    }
}

/// The two keys that every version has.
#[derive(Deserialize)]
#[serde(expecting = "an object with a format and a version")]
struct Header {
    format: String,
    version: u64,
}

impl Header {
    /// The version, if this release reads it as a `File`.
    fn version_of<File: Versioned>(self) -> Result<u64, SavedError> {
        if self.format != File::FORMAT {
            Err(SavedError::Format { expected: File::FORMAT, found: self.format })
        } else if self.version > File::VERSION {
            Err(SavedError::Version { found: self.version, newest: File::VERSION })
        } else if self.version == 0 {
            Err(SavedError::Inconsistent { field: "version", requirement: "at least 1" })
        } else {
            Ok(self.version)
        }
    }
}

struct HeaderFirst<File>(PhantomData<File>);

impl<'de, File: Versioned> Visitor<'de> for HeaderFirst<File> {
    type Value = File;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object with a format and a version")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<File, A::Error> {
        let header = Header::deserialize(SeqAccessDeserializer::new(&mut values))?;
        let version = header.version_of::<File>().map_err(Error::custom)?;
        File::read_body(version, SeqAccessDeserializer::new(values))
    }

    /// A tool that sorts keys puts the version last, and then the body is held until it comes.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<File, A::Error> {
        let (mut header, mut held) = (Map::new(), Map::new());
        while header.len() < 2 || !held.is_empty() {
            let Some((key, value)) = map.next_entry::<String, Value>()? else { break };
            let part = if key == "format" || key == "version" { &mut header } else { &mut held };
            part.insert(key, value);
        }
        let header = Header::deserialize(Value::Object(header)).map_err(Error::custom)?;
        let version = header.version_of::<File>().map_err(Error::custom)?;
        if held.is_empty() {
            File::read_body(version, MapAccessDeserializer::new(map))
        } else {
            File::read_body(version, Value::Object(held)).map_err(Error::custom)
        }
    }
}

/// One line of JSON, with its line end.
pub(super) fn print(file: &impl serde::Serialize) -> String {
    serde_json::to_string(file).expect("records hold only numbers, text and lists") + "\n"
}

fn malformed(error: serde_json::Error) -> SavedError {
    SavedError::Malformed { reason: error.to_string() }
}
