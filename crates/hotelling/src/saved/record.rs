//! The record of a model of any kind.

use hotelling_pca::saved::Invalid;
use serde::{Deserialize, Serialize};

use crate::models::every_model;
use crate::{AnyModel, Real};

macro_rules! record {
    ([] $($(#[$docs:meta])* $variant:ident($model:ident) $key:literal $record:ty,)*) => {
        #[derive(Serialize, Deserialize)]
        pub(super) enum Record {
            $(#[serde(rename = $key)] $variant($record),)*
        }

        impl Record {
            pub(super) fn of<T: Real>(model: &AnyModel<T>) -> Self {
                match model {
                    $(AnyModel::$variant(model) => Self::$variant(<$record>::of(model)),)*
                }
            }

            pub(super) fn restore<T: Real>(&self) -> Result<AnyModel<T>, Invalid> {
                match self {
                    $(Self::$variant(record) => record.restore().map(AnyModel::$variant),)*
                }
            }
        }
    };
}
every_model!(record);
