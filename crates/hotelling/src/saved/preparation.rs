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
    pub(super) steps: Vec<String>,
    pub(super) columns: Vec<String>,
    pub(super) ranking: String,
    pub(super) mean_spectra: Vec<Vec<f64>>,
}

const UNLIKE_STEPS: SavedError = SavedError::Inconsistent {
    field: "mean_spectra",
    requirement: "one for each step msc, as wide as the columns and not flat",
};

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
        if preparation.before_unfitted().is_some() {
            return Err(UNLIKE_STEPS);
        }
        Ok(Self { preparation, columns })
    }
}

impl PreparationRecord {
    pub(super) fn of(Prepared { preparation, columns }: &Prepared) -> Self {
        let steps = preparation.steps().iter().map(RowStep::to_string).collect();
        let (ranking, spectra) = (preparation.ranking().to_string(), preparation.mean_spectra());
        Self { steps, columns: columns.clone(), ranking, mean_spectra: spectra.to_vec() }
    }

    pub(super) fn restore(self, features: &[String]) -> Result<Prepared, SavedError> {
        let steps: Result<Vec<RowStep>, _> = self.steps.iter().map(|step| step.parse()).collect();
        let unfit = |field, requirement| move |_| SavedError::Inconsistent { field, requirement };
        let whole = steps.and_then(|steps| Preparation::new(&steps, self.columns.len()));
        let whole = whole.map_err(unfit("steps", "known ones that suit the columns"))?;
        let ranking = self.ranking.parse().map_err(unfit("ranking", "variance or dispersion"))?;
        let mut spectra = self.mean_spectra.iter();
        let whole =
            spectra.try_fold(whole.ranked_by(ranking), |it, mean| it.with_mean_spectrum(mean));
        let places: BTreeMap<&String, usize> = self.columns.iter().zip(0..).collect();
        let kept = Vec::from_iter(features.iter().filter_map(|name| places.get(name).copied()));
        let preparation = whole.map_err(|_| UNLIKE_STEPS)?.keep(&kept);
        Prepared::new(preparation.map_err(|_| UNLIKE_FEATURES)?, self.columns, features)
    }
}
