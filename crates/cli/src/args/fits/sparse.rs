//! The options of sparse PCA.

use std::path::PathBuf;

use clap::Args;
use hotelling_analysis::{FitSettings, Method, Sparsity};

use super::FitCommand;
use crate::args::shared::{FitArgs, count, not_negative};

#[derive(Debug, Args)]
#[command(group = clap::ArgGroup::new("sparsity").required(true))]
pub struct SparseArgs {
    /// A table (- is standard input)
    pub file: PathBuf,

    /// How many columns each component may use; one number serves for all
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = count, group = "sparsity")]
    pub nonzeros: Vec<usize>,

    /// Each component's lasso penalty; one number serves for all
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = not_negative, group = "sparsity", allow_negative_numbers = true)]
    pub l1: Vec<f64>,

    /// FILE is a covariance or correlation matrix
    #[arg(long, conflicts_with_all = ["scores", "no_center", "group", "missing"])]
    pub covariance: bool,

    /// Replace each entry of that matrix by the mean of it and its mirror image
    #[arg(long, requires = "covariance")]
    pub symmetrize: bool,

    /// The most steps to take
    #[arg(long, value_name = "N", value_parser = count)]
    pub max_iterations: Option<usize>,

    #[command(flatten)]
    pub fit: FitArgs,
}

impl FitCommand for SparseArgs {
    fn inputs(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.file)
    }

    fn shared(&self) -> &FitArgs {
        &self.fit
    }

    fn method(&self) -> Method {
        Method::Sparse(if self.l1.is_empty() {
            Sparsity::Nonzeros(self.nonzeros.clone())
        } else {
            Sparsity::L1(self.l1.clone())
        })
    }

    fn settings(&self) -> FitSettings {
        let mut settings = self.fit.settings();
        settings.table.symmetrize = self.symmetrize;
        FitSettings { covariance: self.covariance, max_iterations: self.max_iterations, ..settings }
    }
}
