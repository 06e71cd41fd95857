//! The moments file.

use alloc::string::String;
use alloc::vec::Vec;

use hotelling_pca::saved::MomentsRecord;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::SavedError;
use super::names::{check_table, checked_names, strings};
use super::versioned::{Versioned, print};
use crate::Moments;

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
    details: Details,
    moments: Moments,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(skip_deserializing)]
    format: &'static str,
    #[serde(skip_deserializing)]
    version: u64,
    features: Vec<String>,
    moments: MomentsRecord,
    details: Details,
}

/// The keys of [`File`], in order.
pub(super) const KEYS: &[&str] = &["format", "version", "features", "moments", "details"];

/// Facts about the table, for a model of these moments to carry on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Details {
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) table_columns: Option<Vec<String>>,
    pub(super) gap_codes: Vec<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) units: Option<Vec<String>>,
}

impl File {
    pub(super) fn new(features: Vec<String>, moments: MomentsRecord, details: Details) -> Self {
        Self { format: Self::FORMAT, version: Self::VERSION, features, moments, details }
    }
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
        let features = checked_names(features, moments.columns())?;
        Ok(Self { features, details: Details::default(), moments })
    }

    /// Records all columns of the table in their order, for a model of these moments to carry on.
    ///
    /// # Errors
    /// If a feature is not among them.
    pub fn with_table_columns(
        mut self,
        columns: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self, SavedError> {
        self.details.table_columns = Some(strings(columns));
        self.checked()
    }

    /// Records the spellings that stood for a gap in the table, besides the usual ones.
    #[must_use]
    pub fn with_gap_codes(mut self, codes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.details.gap_codes = strings(codes);
        self
    }

    /// Records the unit that each of the [`features`](Self::features) was written with,
    /// such as `"%"` or `"kg"`, or `""` for a plain number.
    ///
    /// # Errors
    /// Unless there is one for each feature.
    pub fn with_units(
        mut self,
        units: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self, SavedError> {
        self.details.units = Some(strings(units));
        self.checked()
    }

    /// Loads and checks a moments file, in O(d²) operations.
    ///
    /// # Errors
    /// If the file is damaged, inconsistent, not one of moments, or too new.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, SavedError> {
        Self::restore(File::parse(json.as_ref())?)
    }

    /// The text of the moments file: one line of about 10d² bytes.
    pub fn to_json(&self) -> String {
        print(self)
    }

    /// The names of the columns.
    pub fn features(&self) -> &[String] {
        &self.features
    }

    /// All columns of the table, if they were recorded.
    pub fn table_columns(&self) -> Option<&[String]> {
        self.details.table_columns.as_deref()
    }

    /// The spellings that stood for a gap in the table, besides the usual ones.
    pub fn gap_codes(&self) -> &[String] {
        &self.details.gap_codes
    }

    /// The unit that each feature was written with, if they were recorded.
    pub fn units(&self) -> Option<&[String]> {
        self.details.units.as_deref()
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
        let moments = file.moments.restore(file.features.len())?;
        Self { details: file.details, ..Self::new(moments, file.features)? }.checked()
    }

    fn checked(self) -> Result<Self, SavedError> {
        check_table(&self.features, self.table_columns(), self.units())?;
        Ok(self)
    }
}

impl Serialize for SavedMoments {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moments = MomentsRecord::of(&self.moments);
        File::new(self.features.clone(), moments, self.details.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SavedMoments {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::restore(File::read(deserializer)?).map_err(de::Error::custom)
    }
}
