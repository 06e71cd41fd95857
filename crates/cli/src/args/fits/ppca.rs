//! The options of probabilistic PCA.

use std::path::PathBuf;

use clap::Args;
use hotelling_analysis::{FitFiles, FitSettings, Method, ProbabilisticSettings, Result};

use super::{FitCommand, Opener};
use crate::args::shared::{FitArgs, count};

#[derive(Debug, Args)]
pub struct PpcaArgs {
    /// A table (- is standard input)
    pub file: PathBuf,

    /// Use expectation-maximisation even if no cell is missing
    #[arg(long)]
    pub em: bool,

    /// Write the table with its missing cells estimated
    #[arg(long, value_name = "OUT")]
    pub filled: Option<PathBuf>,

    /// The most steps to take
    #[arg(long, value_name = "N", value_parser = count)]
    pub max_iterations: Option<usize>,

    #[command(flatten)]
    pub fit: FitArgs,
}

impl FitCommand for PpcaArgs {
    fn inputs(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.file)
    }

    fn shared(&self) -> &FitArgs {
        &self.fit
    }

    fn method(&self) -> Method {
        Method::Probabilistic(ProbabilisticSettings { em: self.em })
    }

    fn settings(&self) -> FitSettings {
        FitSettings { max_iterations: self.max_iterations, ..self.fit.settings() }
    }

    fn own_files(&self, open: Opener<'_>) -> Result<FitFiles> {
        Ok(FitFiles { filled: open(&self.filled)?, ..FitFiles::default() })
    }
}
