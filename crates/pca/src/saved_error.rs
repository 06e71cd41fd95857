//! Why a file cannot be loaded.

use alloc::string::String;

/// A file that is damaged, inconsistent or too new, or names that do not fit a model.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SavedError {
    /// The text is not JSON, or a key is missing, unknown or of the wrong type.
    #[error("the file is damaged, or Hotelling did not write it: {reason}")]
    Malformed {
        /// What is wrong, and at which line and column.
        reason: String,
    },
    /// The file holds something else, such as moments where a model is wanted.
    #[error("the file's format is {found:?}, but {expected:?} is needed here")]
    Format {
        /// The `format` that would do.
        expected: &'static str,
        /// The file's.
        found: String,
    },
    /// The file's version is not one that this release reads.
    #[error(
        "the file has version {found}, and this release reads up to version {newest}: use a newer Hotelling"
    )]
    Version {
        /// The file's version.
        found: u64,
        /// The newest that can be read.
        newest: u64,
    },
    /// A field holds what no fit could have written.
    #[error("the file is inconsistent: {field:?} must be {requirement}")]
    Inconsistent {
        /// Its key.
        field: &'static str,
        /// What it must be.
        requirement: &'static str,
    },
    /// There is not one name for each feature.
    #[error("there are {names} names for {features} features")]
    NameCount {
        /// The number of names.
        names: usize,
        /// The number of features.
        features: usize,
    },
    /// Two features have one name, so they could not be found again by it.
    #[error("two features are named {name:?}")]
    RepeatedName {
        /// The name.
        name: String,
    },
}
