//! The moments file.

use alloc::string::String;
use alloc::vec::Vec;

use hotelling_pca::saved::MomentsRecord;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::SavedError;
use super::envelope::{VERSION, check_header, checked_names, parse, print};
use super::error::inconsistent;
use crate::Moments;

const FORMAT: &str = "hotelling-moments";

/// The moments of one part of a table, with the names of its columns.
///
/// ```
/// use hotelling::prelude::*;
/// use hotelling::saved::SavedMoments;
///
/// let mut moments = Moments::new(2);
/// moments.push(&Matrix::from_rows(&[[1.0, 2.0], [3.0, 5.0]]))?;
/// let json = SavedMoments::new(moments.clone(), ["a", "b"])?.to_json();
///
/// // On another machine, which has rows of its own with the same features:
/// let part = SavedMoments::from_json(&json)?;
/// assert_eq!(part.features(), ["a", "b"]);
/// moments.merge(part.moments())?;
/// assert_eq!(moments.rows(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct SavedMoments {
    features: Vec<String>,
    moments: Moments,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u64,
    features: Vec<String>,
    moments: MomentsRecord,
}

impl SavedMoments {
    /// Gives the columns their names.
    ///
    /// # Errors
    /// Unless there is one name for each column, all different.
    pub fn new(
        moments: Moments,
        features: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self, SavedError> {
        Ok(Self { features: checked_names(features, moments.columns())?, moments })
    }

    /// Loads and checks a moments file, in O(d²) operations.
    ///
    /// # Errors
    /// If the file is damaged, inconsistent, not one of moments, or too new.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, SavedError> {
        Self::restore(parse(json.as_ref(), FORMAT)?)
    }

    /// The text of the moments file: one line of about 10d² bytes.
    pub fn to_json(&self) -> String {
        print(self)
    }

    /// The names of the columns.
    pub fn features(&self) -> &[String] {
        &self.features
    }

    /// The moments.
    pub fn moments(&self) -> &Moments {
        &self.moments
    }

    /// Gives up the moments.
    pub fn into_moments(self) -> Moments {
        self.moments
    }

    fn restore(file: File) -> Result<Self, SavedError> {
        check_header(&file.format, file.version, FORMAT)?;
        Self::new(file.moments.restore(file.features.len()).map_err(inconsistent)?, file.features)
    }
}

impl Serialize for SavedMoments {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (features, moments) = (self.features.clone(), MomentsRecord::of(&self.moments));
        File { format: FORMAT.into(), version: VERSION, features, moments }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SavedMoments {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::restore(File::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
