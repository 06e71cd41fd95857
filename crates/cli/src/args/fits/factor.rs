//! The options of factor analysis.

use std::path::PathBuf;

use clap::Args;
use hotelling_analysis::{FactorSettings, FitSettings, Method};

use super::FitCommand;
use crate::args::shared::{FitArgs, Rotation, count};

#[derive(Debug, Args)]
pub struct FactorArgs {
    /// A table (- is standard input)
    pub file: PathBuf,

    /// Let parallel analysis choose the number of factors
    #[arg(long, value_name = "RULE", conflicts_with = "k", ignore_case = true, value_parser = ["parallel"])]
    pub choose: Option<String>,

    /// Turn the factors to axes that are easier to name
    #[arg(long, value_name = "METHOD", ignore_case = true)]
    pub rotate: Option<Rotation>,

    /// Give 95% intervals, from N resamples of the rows, such as 1000
    #[arg(long, value_name = "N", value_parser = count)]
    pub bootstrap: Option<usize>,

    /// FILE is a covariance or correlation matrix
    #[arg(long, conflicts_with_all = ["scores", "no_center", "group", "missing"])]
    pub covariance: bool,

    /// The number of rows that the matrix came from, for tests and rules
    #[arg(long, value_name = "N", requires = "covariance")]
    pub rows: Option<u64>,

    /// The most steps to take
    #[arg(long, value_name = "N", value_parser = count)]
    pub max_iterations: Option<usize>,

    #[command(flatten)]
    pub fit: FitArgs,
}

impl FitCommand for FactorArgs {
    fn inputs(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.file)
    }

    fn shared(&self) -> &FitArgs {
        &self.fit
    }

    fn method(&self) -> Method {
        Method::Factor(FactorSettings {
            rotation: self.rotate.map(Into::into),
            by_parallel_analysis: self.choose.is_some(),
        })
    }

    fn settings(&self) -> FitSettings {
        let settings = self.fit.settings();
        FitSettings {
            covariance: self.covariance,
            rows: self.rows,
            bootstrap: self.bootstrap,
            max_iterations: self.max_iterations,
            ..settings
        }
    }
}
