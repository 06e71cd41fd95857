//! What both kinds of file say of their table's columns, and its checks.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use super::SavedError;

pub(super) fn strings(texts: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    texts.into_iter().map(Into::into).collect()
}

/// One name for each of the `features`, all different.
pub(super) fn checked_names(
    names: impl IntoIterator<Item = impl Into<String>>,
    features: usize,
) -> Result<Vec<String>, SavedError> {
    let names = strings(names);
    if names.len() != features {
        return Err(SavedError::NameCount { names: names.len(), features });
    }
    let mut seen = BTreeSet::new();
    match names.iter().find(|&name| !seen.insert(name)) {
        Some(name) => Err(SavedError::RepeatedName { name: name.clone() }),
        None => Ok(names),
    }
}

/// Each of the `features` must be among the table's `columns`, and have one of the `units`.
pub(super) fn check_table(
    features: &[String],
    columns: Option<&[String]>,
    units: Option<&[String]>,
) -> Result<(), SavedError> {
    let known = columns.map(BTreeSet::from_iter);
    if known.is_some_and(|known| !features.iter().all(|feature| known.contains(feature))) {
        let requirement = "a list that has every feature";
        return Err(SavedError::Inconsistent { field: "table_columns", requirement });
    }
    if units.is_some_and(|units| units.len() != features.len()) {
        let requirement = "a list with one text for each feature";
        return Err(SavedError::Inconsistent { field: "units", requirement });
    }
    Ok(())
}
