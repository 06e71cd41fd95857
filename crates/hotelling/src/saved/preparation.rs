//! The part of a model file that says how rows are prepared for the model.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::SavedError;
use super::names::checked_names;
use crate::{Preparation, RowStep};

/// A preparation, with the names of the columns that it takes.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Prepared {
    pub(super) preparation: Preparation,
    pub(super) columns: Vec<String>,
}

/// The kept columns need no key, since they are the model's features.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PreparationRecord {
    steps: Vec<String>,
    columns: Vec<String>,
}

const UNLIKE_FEATURES: SavedError = SavedError::Inconsistent {
    field: "preparation",
    requirement: "one whose kept columns are the model's features, in their order",
};

impl Prepared {
    pub(super) fn new(
        preparation: Preparation,
        columns: Vec<String>,
        features: &[String],
    ) -> Result<Self, SavedError> {
        let columns = checked_names(columns, preparation.columns())?;
        if preparation.kept().iter().map(|&column| &columns[column]).ne(features) {
            return Err(UNLIKE_FEATURES);
        }
        Ok(Self { preparation, columns })
    }
}

impl PreparationRecord {
    pub(super) fn of(Prepared { preparation, columns }: &Prepared) -> Self {
        let steps = preparation.steps().iter().map(RowStep::to_string).collect();
        Self { steps, columns: columns.clone() }
    }

    pub(super) fn restore(self, features: &[String]) -> Result<Prepared, SavedError> {
        let steps: Result<Vec<RowStep>, _> = self.steps.iter().map(|step| step.parse()).collect();
        let requirement = "among log, log1p, total=N, unit, snv and difference";
        let steps = steps.map_err(|_| SavedError::Inconsistent { field: "steps", requirement })?;
        let places: BTreeMap<&String, usize> = self.columns.iter().zip(0..).collect();
        let kept = Vec::from_iter(features.iter().filter_map(|name| places.get(name).copied()));
        let preparation =
            Preparation::new(&steps, self.columns.len()).and_then(|all| all.keep(&kept));
        Prepared::new(preparation.map_err(|_| UNLIKE_FEATURES)?, self.columns, features)
    }
}
