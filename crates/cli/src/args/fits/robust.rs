//! The options of robust PCA.

use std::path::PathBuf;

use clap::Args;
use hotelling_analysis::{FitFiles, FitSettings, Method, Result, RobustSettings};

use super::{FitCommand, Opener};
use crate::args::shared::{FitArgs, count, positive};

#[derive(Debug, Args)]
pub struct RobustArgs {
    /// A table (- is standard input)
    pub file: PathBuf,

    /// The price of calling a cell wrong; more gives fewer outliers [default: 1/√(share of cells present × max(rows, columns))]
    #[arg(long, value_name = "X", value_parser = positive, allow_negative_numbers = true)]
    pub lambda: Option<f64>,

    /// Write the cleaned table
    #[arg(long, value_name = "OUT")]
    pub low_rank: Option<PathBuf>,

    /// Write what was taken from each cell, which is mostly zero
    #[arg(long, value_name = "OUT")]
    pub outliers: Option<PathBuf>,

    /// The most steps to take
    #[arg(long, value_name = "N", value_parser = count)]
    pub max_iterations: Option<usize>,

    #[command(flatten)]
    pub fit: FitArgs,
}

impl FitCommand for RobustArgs {
    fn inputs(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.file)
    }

    fn shared(&self) -> &FitArgs {
        &self.fit
    }

    fn method(&self) -> Method {
        Method::Robust(RobustSettings { lambda: self.lambda })
    }

    fn settings(&self) -> FitSettings {
        FitSettings { max_iterations: self.max_iterations, ..self.fit.settings() }
    }

    fn own_files(&self, open: Opener<'_>) -> Result<FitFiles> {
        Ok(FitFiles {
            low_rank: open(&self.low_rank)?,
            outliers: open(&self.outliers)?,
            ..FitFiles::default()
        })
    }
}
