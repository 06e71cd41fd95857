//! What a model file keeps of the uncertainty of its fit, which the model alone cannot give again.

use hotelling_interpret::{Intervals, IntervalsRecord};
use hotelling_relatives::Goodness;
use serde::{Deserialize, Serialize};

use super::SavedError;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct InferenceRecord {
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) intervals: Option<IntervalsRecord>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) fit: Option<GoodnessRecord>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GoodnessRecord {
    chi_squared: f64,
    degrees_of_freedom: u64,
    p_value: f64,
    rmsea: f64,
    tli: f64,
    bic: f64,
}

impl InferenceRecord {
    /// The intervals, if there are any, for k components of d features.
    pub(super) fn intervals(&self, shape: (usize, usize)) -> Result<Option<Intervals>, SavedError> {
        Ok(self.intervals.as_ref().map(|record| record.restore(shape)).transpose()?)
    }
}

impl GoodnessRecord {
    /// None unless every number is finite, since JSON has no others.
    pub(super) fn of(goodness: Goodness) -> Option<Self> {
        let Goodness { chi_squared, degrees_of_freedom, p_value, rmsea, tli, bic } = goodness;
        let is_finite = [chi_squared, p_value, rmsea, tli, bic].iter().all(|it| it.is_finite());
        is_finite.then_some(Self { chi_squared, degrees_of_freedom, p_value, rmsea, tli, bic })
    }

    pub(super) fn restore(self) -> Goodness {
        let Self { chi_squared, degrees_of_freedom, p_value, rmsea, tli, bic } = self;
        Goodness { chi_squared, degrees_of_freedom, p_value, rmsea, tli, bic }
    }
}
