//! The options of the five kinds of fit.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::shared::{FitArgs, TableArgs, share};

#[derive(Debug, Args)]
pub struct PcaArgs {
    /// A table (- is standard input), or any number of files from `moments`
    #[arg(required = true, num_args = 1, value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Keep the fewest components that hold this share of the variance, such as 0.95
    #[arg(long, value_name = "F", value_parser = share, conflicts_with_all = ["k", "choose"])]
    pub variance: Option<f64>,

    /// Keep as many components as a rule finds to stand above the noise
    #[arg(long, value_name = "RULE", conflicts_with = "k", ignore_case = true)]
    pub choose: Option<Choice>,

    /// Give every score unit variance
    #[arg(long)]
    pub whiten: bool,

    /// The method; all but randomized give the same answer
    #[arg(long, default_value = "auto", ignore_case = true)]
    pub solver: PcaSolver,

    /// Count each row as many times as this column says
    #[arg(long, value_name = "COLUMN")]
    pub weights: Option<String>,

    /// FILE is a covariance or correlation matrix
    #[arg(long, conflicts_with_all = ["weights", "scores", "diagnostics", "no_center", "group", "missing"])]
    pub covariance: bool,

    /// Write each row's T², Q, squared cosines and contributions
    #[arg(long, value_name = "OUT")]
    pub diagnostics: Option<PathBuf>,

    #[command(flatten)]
    pub fit: FitArgs,

    #[command(flatten)]
    pub table: TableArgs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Choice {
    Minka,
    Parallel,
    GavishDonoho,
    Kaiser,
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
