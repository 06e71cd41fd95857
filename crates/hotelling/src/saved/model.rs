//! The model file.

use alloc::string::String;
use alloc::vec::Vec;

use hotelling_autoencoder::saved::AutoencoderRecord;
use hotelling_pca::saved::{PcaRecord, Precision, ProbabilisticRecord, RobustRecord, SparseRecord};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::envelope::{VERSION, check_header, checked_names, parse, print};
use super::error::inconsistent;
use super::{AnyModel, SavedError};
use crate::Real;

const FORMAT: &str = "hotelling-model";

/// A model of any kind, with the names of its features.
///
/// It also implements serde's two traits, for other formats and for use inside larger files.
#[derive(Debug, Clone, PartialEq)]
pub struct SavedModel<T> {
    features: Vec<String>,
    model: AnyModel<T>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u64,
    precision: Precision,
    features: Vec<String>,
    model: Record,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Record {
    Pca(PcaRecord),
    Ppca(ProbabilisticRecord),
    Sparse(SparseRecord),
    Robust(RobustRecord),
    Autoencoder(AutoencoderRecord),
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
        Ok(Self { features: checked_names(features, model.mean().len())?, model })
    }

    /// Loads and checks a model file, in O(dk²) operations.
    ///
    /// The file may have been saved from either number type. From `f64` to `f32` it is rounded.
    ///
    /// # Errors
    /// If the file is damaged, inconsistent, not a model, too new, or out of the range of `T`.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, SavedError> {
        Self::restore(parse(json.as_ref(), FORMAT)?)
    }

    /// The text of the model file: one line of about 20 bytes for each number.
    pub fn to_json(&self) -> String {
        print(self)
    }

    /// The names of the features, in the order in which the model takes them.
    pub fn features(&self) -> &[String] {
        &self.features
    }

    /// The model.
    pub fn model(&self) -> &AnyModel<T> {
        &self.model
    }

    /// Gives up the model.
    pub fn into_model(self) -> AnyModel<T> {
        self.model
    }

    fn restore(file: File) -> Result<Self, SavedError> {
        check_header(&file.format, file.version, FORMAT)?;
        let model = match file.model {
            Record::Pca(record) => record.restore().map(AnyModel::Pca),
            Record::Ppca(record) => record.restore().map(AnyModel::Probabilistic),
            Record::Sparse(record) => record.restore().map(AnyModel::Sparse),
            Record::Robust(record) => record.restore().map(AnyModel::Robust),
            Record::Autoencoder(record) => record.restore().map(AnyModel::Autoencoder),
        };
        Self::new(model.map_err(inconsistent)?, file.features)
    }
}

impl<T: Real> Serialize for SavedModel<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let model = match &self.model {
            AnyModel::Pca(model) => Record::Pca(PcaRecord::of(model)),
            AnyModel::Probabilistic(model) => Record::Ppca(ProbabilisticRecord::of(model)),
            AnyModel::Sparse(model) => Record::Sparse(SparseRecord::of(model)),
            AnyModel::Robust(model) => Record::Robust(RobustRecord::of(model)),
            AnyModel::Autoencoder(model) => Record::Autoencoder(AutoencoderRecord::of(model)),
        };
        let (precision, features) = (Precision::of(T::EPSILON.to_f64()), self.features.clone());
        File { format: FORMAT.into(), version: VERSION, precision, features, model }
            .serialize(serializer)
    }
}

impl<'de, T: Real> Deserialize<'de> for SavedModel<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::restore(File::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
