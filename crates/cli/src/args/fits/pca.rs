//! The options of plain PCA.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use hotelling::{Keep, Solver};
use hotelling_analysis::{FitFiles, FitSettings, Method, PcaSettings, Result};

use super::{FitCommand, Opener};
use crate::args::shared::{FitArgs, Rotation, count, share};

#[derive(Debug, Args)]
pub struct PcaArgs {
    /// A table (- is standard input), or any number of files from `moments`
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Keep the fewest components that hold this share of the variance, such as 0.95
    #[arg(long, value_name = "F", value_parser = share, conflicts_with_all = ["k", "choose"])]
    pub variance: Option<f64>,

    /// Keep as many components as a rule finds to stand above the noise
    #[arg(long, value_name = "RULE", conflicts_with = "k", ignore_case = true)]
    pub choose: Option<Choice>,

    /// Turn the kept components to axes that are easier to name
    #[arg(long, value_name = "METHOD", ignore_case = true)]
    pub rotate: Option<Rotation>,

    /// Give every score unit variance
    #[arg(long)]
    pub whiten: bool,

    /// The method; all but randomized give the same answer
    #[arg(long, default_value = "auto", ignore_case = true)]
    pub solver: PcaSolver,

    /// Count each row as many times as this column says
    #[arg(long, value_name = "COLUMN")]
    pub weights: Option<String>,

    /// Give 95% intervals, from N resamples of the rows, such as 1000
    #[arg(long, value_name = "N", value_parser = count)]
    pub bootstrap: Option<usize>,

    /// FILE is a covariance or correlation matrix
    #[arg(long, conflicts_with_all = ["weights", "scores", "diagnostics", "no_center", "group", "missing"])]
    pub covariance: bool,

    /// The number of rows that the matrix came from, for tests and rules
    #[arg(long, value_name = "N", requires = "covariance")]
    pub rows: Option<u64>,

    /// Replace each entry of that matrix by the mean of it and its mirror image
    #[arg(long, requires = "covariance")]
    pub symmetrize: bool,

    /// Write each row's T², Q, squared cosines and contributions
    #[arg(long, value_name = "OUT")]
    pub diagnostics: Option<PathBuf>,

    #[command(flatten)]
    pub fit: FitArgs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Choice {
    Minka,
    Parallel,
    GavishDonoho,
    Screenot,
    Kaiser,
    #[value(alias = "cross-validation")]
    Cv,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PcaSolver {
    Auto,
    Covariance,
    Gram,
    Svd,
    Krylov,
    Randomized,
}

impl FitCommand for PcaArgs {
    fn inputs(&self) -> &[PathBuf] {
        &self.files
    }

    fn shared(&self) -> &FitArgs {
        &self.fit
    }

    fn method(&self) -> Method {
        let rule = self.choose.map(|choice| match choice {
            Choice::Minka => Keep::Minka,
            Choice::Parallel => Keep::Parallel,
            Choice::GavishDonoho => Keep::GavishDonoho,
            Choice::Screenot => Keep::ScreeNot,
            Choice::Kaiser => Keep::Kaiser,
            Choice::Cv => Keep::All,
        });
        let solver = match self.solver {
            PcaSolver::Auto => Solver::Auto,
            PcaSolver::Covariance => Solver::Covariance,
            PcaSolver::Gram => Solver::Gram,
            PcaSolver::Svd => Solver::Svd,
            PcaSolver::Krylov => Solver::Krylov,
            PcaSolver::Randomized => Solver::Randomized,
        };
        let keep = self.variance.map(Keep::Variance).or(rule).unwrap_or(Keep::All);
        Method::Pca(PcaSettings {
            keep,
            cross_validate: self.choose == Some(Choice::Cv),
            whiten: self.whiten,
            rotation: self.rotate.map(Into::into),
            solver,
        })
    }

    fn settings(&self) -> FitSettings {
        let mut settings = self.fit.settings();
        settings.table.read.weights.clone_from(&self.weights);
        settings.table.symmetrize = self.symmetrize;
        FitSettings {
            covariance: self.covariance,
            rows: self.rows,
            bootstrap: self.bootstrap,
            ..settings
        }
    }

    fn own_files(&self, open: Opener<'_>) -> Result<FitFiles> {
        Ok(FitFiles { diagnostics: open(&self.diagnostics)?, ..FitFiles::default() })
    }
}
