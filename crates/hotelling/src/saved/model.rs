//! The model file.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;

use hotelling_interpret::{CalibrationRecord, Intervals, IntervalsRecord};
use hotelling_pca::saved::Precision;
use hotelling_relatives::Goodness;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::inference::{GoodnessRecord, InferenceRecord};
use super::names::{check_table, checked_names, strings};
use super::preparation::{PreparationRecord, Prepared};
use super::record::Record;
use super::versioned::{Versioned, print};
use super::{AnyModel, SavedError};
use crate::monitor::Calibration;
use crate::{AsMatrix, Error, Matrix, Model, Preparation, Real};

/// A model of any kind, with the names of its features.
///
/// It also implements serde's two traits, for other formats and for use inside larger files.
#[derive(Debug, Clone, PartialEq)]
pub struct SavedModel<T> {
    features: Vec<String>,
    details: Details,
    prepared: Option<Prepared>,
    calibration: Option<Calibration>,
    model: AnyModel<T>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(skip_deserializing)]
    format: &'static str,
    #[serde(skip_deserializing)]
    version: u64,
    precision: Precision,
    features: Vec<String>,
    model: Record,
    details: Details,
    #[serde(deserialize_with = "Option::deserialize")]
    preparation: Option<PreparationRecord>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) calibration: Option<CalibrationRecord>,
}

/// The keys of [`File`], in order.
pub(super) const KEYS: &[&str] = &[
    "format",
    "version",
    "precision",
    "features",
    "model",
    "details",
    "preparation",
    "calibration",
];

/// Facts about the fitted table, which change no score. A new one needs a field here, whose default
/// earlier versions get, and its check in [`SavedModel::checked`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Details {
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) table_columns: Option<Vec<String>>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) table_means: Option<Vec<f64>>,
    pub(super) gap_codes: Vec<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) units: Option<Vec<String>>,
    pub(super) supplementary: Vec<String>,
    pub(super) inference: InferenceRecord,
}

impl File {
    pub(super) fn new(
        precision: Precision,
        features: Vec<String>,
        model: Record,
        details: Details,
        preparation: Option<PreparationRecord>,
    ) -> Self {
        let (format, version) = (Self::FORMAT, Self::VERSION);
        Self {
            format,
            version,
            precision,
            features,
            model,
            details,
            preparation,
            calibration: None,
        }
    }
}

impl<T: Real> SavedModel<T> {
    /// Gives a model's features their names, in the order of its columns.
    ///
    /// # Errors
    /// Unless there is one name for each feature, all different.
    pub fn new(
        model: impl Into<AnyModel<T>>,
        features: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self, SavedError> {
        let model = model.into();
        let features = checked_names(features, model.mean().len())?;
        Ok(Self { features, details: Details::default(), prepared: None, calibration: None, model })
    }

    /// Records how rows are prepared for the model, and the names of the `columns` before that.
    ///
    /// # Errors
    /// Unless there is one name for each column, all different, and the kept ones are the features.
    pub fn with_preparation(
        self,
        preparation: Preparation,
        columns: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<Self, SavedError> {
        let prepared = Some(Prepared::new(preparation, strings(columns), &self.features)?);
        Self { prepared, ..self }.checked()
    }

    /// Records all columns of the fitted table in their order, labels and unused ones included.
    ///
    /// They tell where the features stand in a later table that has no names.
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

    /// Records the mean that each feature had in the fitted table, to fill later gaps with.
    ///
    /// Only a model that does not subtract those means needs them recorded. They are those of the
    /// [`input_features`](Self::input_features), before any preparation.
    ///
    /// # Errors
    /// Unless there is one for each feature, and `T` holds it.
    pub fn with_table_means(mut self, means: Vec<f64>) -> Result<Self, SavedError> {
        self.details.table_means = Some(means);
        self.checked()
    }

    /// Records the spellings that stood for a gap in the table, besides the usual ones.
    #[must_use]
    pub fn with_gap_codes(mut self, codes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.details.gap_codes = strings(codes);
        self
    }

    /// Records the unit that each of the [`input_features`](Self::input_features) was written with,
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

    /// Records the names of the columns that were carried along to the scores, and not fitted.
    #[must_use]
    pub fn with_supplementary(
        mut self,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.details.supplementary = strings(names);
        self
    }

    /// The same model for a table that lacks the [`input_features`](Self::input_features) at these
    /// positions. [`Preparation::without`] tells what that does to the steps.
    ///
    /// # Errors
    /// If the model or a step needs one of them.
    pub fn without_columns(mut self, absent: &[usize]) -> Result<Self, Error> {
        fn remove<V>(values: &mut Vec<V>, absent: &BTreeSet<usize>) {
            let mut is_present = (0..).map(|column| !absent.contains(&column));
            values.retain(|_| is_present.next() == Some(true));
        }
        let Some(prepared) = &mut self.prepared else {
            return Preparation::new(&[], self.features.len())?.without(absent).and(Ok(self));
        };
        prepared.preparation = prepared.preparation.without(absent)?;
        let absent = &absent.iter().copied().collect();
        remove(&mut prepared.columns, absent);
        self.details.table_means.iter_mut().for_each(|means| remove(means, absent));
        self.details.units.iter_mut().for_each(|units| remove(units, absent));
        Ok(self)
    }

    /// Records the model's control limits, for a [`Monitor`](crate::monitor::Monitor).
    ///
    /// # Errors
    /// If they are of a model with another number of scores.
    pub fn with_calibration(self, calibration: &Calibration) -> Result<Self, SavedError> {
        let checked = CalibrationRecord::of(calibration).restore(self.model.code_length());
        Ok(Self { calibration: Some(checked?), ..self })
    }

    /// Records the intervals of a [`Bootstrap`](crate::Bootstrap).
    ///
    /// # Errors
    /// If they are of a model of another shape.
    pub fn with_intervals(mut self, intervals: &Intervals) -> Result<Self, SavedError> {
        self.details.inference.intervals = Some(IntervalsRecord::of(intervals));
        self.checked()
    }

    /// Records [how well](crate::FactorAnalysis::goodness) a factor model fits its table.
    #[must_use]
    pub fn with_goodness(mut self, goodness: Goodness) -> Self {
        self.details.inference.fit = GoodnessRecord::of(goodness);
        self
    }

    /// Names the features X1, X2 and so on, as the program does for a table without names.
    pub fn unnamed(model: impl Into<AnyModel<T>>) -> Self {
        let model = model.into();
        let features = (1..=model.mean().len()).map(|j| alloc::format!("X{j}")).collect();
        Self { features, details: Details::default(), prepared: None, calibration: None, model }
    }

    /// Loads and checks a model file, in O(dk²) operations.
    ///
    /// The file may have been saved from either number type. From `f64` to `f32` it is rounded.
    ///
    /// # Errors
    /// If the file is damaged, inconsistent, not a model, too new, or out of the range of `T`.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, SavedError> {
        Self::restore(File::parse(json.as_ref())?)
    }

    /// The text of the model file: one line of about 20 bytes for each number.
    pub fn to_json(&self) -> String {
        print(self)
    }

    /// The names of the features, in the order in which the model takes them.
    pub fn features(&self) -> &[String] {
        &self.features
    }

    /// The names of the columns that [`transform`](Self::transform) takes, in order. They are the
    /// [`features`](Self::features), unless a preparation keeps only some of them.
    pub fn input_features(&self) -> &[String] {
        self.prepared.as_ref().map_or(&self.features, |prepared| &prepared.columns)
    }

    /// What must be done to rows before the [`model`](Self::model) takes them, if anything.
    pub fn preparation(&self) -> Option<&Preparation> {
        self.prepared.as_ref().map(|prepared| &prepared.preparation)
    }

    /// The scores of rows as they were measured, which are prepared first if the file says so.
    ///
    /// # Errors
    /// Those of [`Preparation::apply`] and of [`Model::transform`].
    pub fn transform(&self, x: &impl AsMatrix<T>) -> Result<Matrix<T>, Error> {
        match self.preparation() {
            Some(preparation) => self.model.transform(&preparation.apply(x)?),
            None => self.model.transform(x),
        }
    }

    /// All columns of the fitted table, if they were recorded.
    pub fn table_columns(&self) -> Option<&[String]> {
        self.details.table_columns.as_deref()
    }

    /// The features' means in the fitted table, if they were recorded.
    pub fn table_means(&self) -> Option<&[f64]> {
        self.details.table_means.as_deref()
    }

    /// The spellings that stood for a gap in the table, besides the usual ones.
    pub fn gap_codes(&self) -> &[String] {
        &self.details.gap_codes
    }

    /// The unit that each feature was written with, if they were recorded.
    pub fn units(&self) -> Option<&[String]> {
        self.details.units.as_deref()
    }

    /// The columns that were carried along to the scores, and not fitted.
    pub fn supplementary(&self) -> &[String] {
        &self.details.supplementary
    }

    /// The intervals of a bootstrap, if they were recorded.
    pub fn intervals(&self) -> Option<Intervals> {
        self.details.inference.intervals((self.model.code_length(), self.features.len())).ok()?
    }

    /// How well a factor model fitted its table, if that was recorded.
    pub fn goodness(&self) -> Option<Goodness> {
        self.details.inference.fit.map(GoodnessRecord::restore)
    }

    /// The control limits, if they were recorded.
    pub fn calibration(&self) -> Option<&Calibration> {
        self.calibration.as_ref()
    }

    /// The model, which takes rows after their [`preparation`](Self::preparation).
    pub fn model(&self) -> &AnyModel<T> {
        &self.model
    }

    /// Gives up the model, without its [`preparation`](Self::preparation).
    pub fn into_model(self) -> AnyModel<T> {
        self.model
    }

    fn restore(file: File) -> Result<Self, SavedError> {
        let saved = Self::new(file.model.restore()?, file.features)?;
        let prepared = file.preparation.map(|it| it.restore(&saved.features)).transpose()?;
        let calibration = file.calibration.map(|record| record.restore(saved.model.code_length()));
        let calibration = calibration.transpose()?;
        Self { prepared, calibration, details: file.details, ..saved }.checked()
    }

    /// Checks the details against the features.
    fn checked(self) -> Result<Self, SavedError> {
        self.details.inference.intervals((self.model.code_length(), self.features.len()))?;
        let features = self.input_features();
        check_table(features, self.table_columns(), self.units())?;
        let fits = |means: &[f64]| {
            means.len() == features.len() && means.iter().all(|&x| T::from_f64(x).is_finite())
        };
        if !self.table_means().is_none_or(fits) {
            let requirement = "a finite number for each feature";
            return Err(SavedError::Inconsistent { field: "table_means", requirement });
        }
        Ok(self)
    }
}

impl<T: Real> Serialize for SavedModel<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let model = Record::of(&self.model);
        let precision = Precision::of(T::EPSILON.to_f64());
        let preparation = self.prepared.as_ref().map(PreparationRecord::of);
        let file =
            File::new(precision, self.features.clone(), model, self.details.clone(), preparation);
        let calibration = self.calibration.as_ref().map(CalibrationRecord::of);
        File { calibration, ..file }.serialize(serializer)
    }
}

impl<'de, T: Real> Deserialize<'de> for SavedModel<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::restore(File::read(deserializer)?).map_err(de::Error::custom)
    }
}
