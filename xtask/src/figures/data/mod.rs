//! The three data sets of the two texts, or their stand-ins.

mod download;
mod photo;
mod weather;

use std::path::Path;

use anyhow::Result;
use hotelling::prelude::*;
use hotelling_io::{ReadOptions, Source, Table};

pub use download::Originals;
pub use photo::Photo;
pub use weather::Weather;

#[derive(Debug)]
pub struct Data {
    pub weather: Weather,
    pub photo: Photo,
    /// The tutorial's features, X1 to X13.
    pub boston: Matrix<f64>,
}

/// Where a data set comes from.
#[derive(Debug, Clone)]
pub enum Origin {
    /// Ours, by its name, in place of the paper's.
    StandIn(&'static str),
    /// The text's own, by the name of its file.
    Original(String),
}

impl Origin {
    fn file(path: &Path) -> Self {
        Self::Original(path.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }

    pub fn is_original(&self) -> bool {
        matches!(self, Self::Original(_))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::StandIn(name) => name,
            Self::Original(name) => name,
        }
    }

    /// A sentence for the figures of this data.
    pub fn caption(&self) -> String {
        match self {
            Self::StandIn(name) => format!("Data: {name}, a stand-in for the paper's."),
            Self::Original(name) => format!("Data: {name}."),
        }
    }
}

/// The PCA of both texts' tables: every column scaled to variance one, with divisor m.
pub fn standardized_pca(table: &Matrix<f64>) -> Result<Pca<f64>> {
    Ok(Pca::options().standardize(true).ddof(0).fit(table)?)
}

pub fn boston() -> Result<Matrix<f64>> {
    let features: Vec<String> = (1..=13).map(|j| format!("X{j}")).collect();
    read_columns(bundled("boston.csv")?, &features)
}

fn bundled(file: &str) -> Result<Source> {
    Ok(Source::open(crate::root().join("docs/data").join(file))?)
}

/// The named columns of a table, in the order of `names`.
fn read_columns(source: Source, names: &[impl ToString]) -> Result<Matrix<f64>> {
    let columns = names.iter().map(ToString::to_string).collect();
    let mut table = Table::open(source, &ReadOptions { columns, ..ReadOptions::default() })?;
    Ok(table.read()?.into_matrix())
}
