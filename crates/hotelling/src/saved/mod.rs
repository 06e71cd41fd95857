//! Models and moments as JSON, with the names of their features. It needs the `serde` feature.
//!
//! The files are those of the `hotelling` program, and `docs/model-files.md` describes them. Every
//! bit survives the round trip. Loading checks a file, so a loaded model is as safe as a fitted one.
//!
//! ```
//! use hotelling::prelude::*;
//! use hotelling::saved::SavedModel;
//!
//! let x = Matrix::from_rows(&[[1.62, 58.0], [1.75, 71.0], [1.88, 90.0]]);
//! let pca = Pca::options().standardize(true).fit(&x)?;
//! let json = SavedModel::new(pca.clone(), ["height", "weight"])?.to_json();
//!
//! let loaded = SavedModel::<f64>::from_json(&json)?;
//! assert_eq!(loaded.features(), ["height", "weight"]);
//! assert_eq!(loaded.model().transform(&x)?, pca.transform(&x)?);
//! # Ok::<(), hotelling::Error>(())
//! ```

mod inference;
mod migration;
mod model;
mod moments;
mod names;
mod preparation;
mod record;
mod versioned;

pub use hotelling_pca::SavedError;
pub use model::SavedModel;
pub use moments::SavedMoments;

pub use crate::AnyModel;
