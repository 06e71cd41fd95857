//! The options of each kind of fit, and the settings that they stand for.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use hotelling::{Decoder, Keep, RotationMethod, Solver};
use hotelling_analysis::{
    AutoencoderSettings, FitFiles, FitSettings, Method, PcaSettings, Result, Sparsity,
};
use hotelling_io::OutputFile;

use super::shared::{FitArgs, count, not_negative, positive, share};

/// Opens an output, if it was asked for.
pub type Opener<'a> = &'a mut dyn FnMut(&Option<PathBuf>) -> Result<Option<OutputFile>>;

/// The arguments of a command that fits a model.
pub trait FitCommand {
    fn inputs(&self) -> &[PathBuf];

    fn shared(&self) -> &FitArgs;

    fn settings(&self) -> FitSettings;

    /// Opens the files that only this command writes.
    fn own_files(&self, _open: Opener<'_>) -> Result<FitFiles> {
        Ok(FitFiles::default())
    }
}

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

    /// FILE is a covariance or correlation matrix
    #[arg(long, conflicts_with_all = ["weights", "scores", "diagnostics", "no_center", "group", "missing"])]
    pub covariance: bool,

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
pub enum Rotation {
    Varimax,
    Promax,
    Oblimin,
}

impl From<Rotation> for RotationMethod {
    fn from(rotation: Rotation) -> Self {
        match rotation {
            Rotation::Varimax => Self::Varimax,
            Rotation::Promax => Self::Promax,
            Rotation::Oblimin => Self::Oblimin,
        }
    }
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

    fn settings(&self) -> FitSettings {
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
        let own = PcaSettings {
            keep,
            cross_validate: self.choose == Some(Choice::Cv),
            whiten: self.whiten,
            rotation: self.rotate.map(Into::into),
            solver,
        };
        let mut settings = self.fit.settings(Method::Pca(own));
        settings.table.read.weights.clone_from(&self.weights);
        settings.table.symmetrize = self.symmetrize;
        FitSettings { covariance: self.covariance, ..settings }
    }

    fn own_files(&self, open: Opener<'_>) -> Result<FitFiles> {
        Ok(FitFiles { diagnostics: open(&self.diagnostics)?, ..FitFiles::default() })
    }
}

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

    fn settings(&self) -> FitSettings {
        let method = Method::Probabilistic { em: self.em };
        FitSettings { max_iterations: self.max_iterations, ..self.fit.settings(method) }
    }

    fn own_files(&self, open: Opener<'_>) -> Result<FitFiles> {
        Ok(FitFiles { filled: open(&self.filled)?, ..FitFiles::default() })
    }
}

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

    fn settings(&self) -> FitSettings {
        let sparsity = if self.l1.is_empty() {
            Sparsity::Nonzeros(self.nonzeros.clone())
        } else {
            Sparsity::L1(self.l1.clone())
        };
        let mut settings = self.fit.settings(Method::Sparse(sparsity));
        settings.table.symmetrize = self.symmetrize;
        FitSettings { covariance: self.covariance, max_iterations: self.max_iterations, ..settings }
    }
}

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

    fn settings(&self) -> FitSettings {
        let method = Method::Robust { lambda: self.lambda };
        FitSettings { max_iterations: self.max_iterations, ..self.fit.settings(method) }
    }

    fn own_files(&self, open: Opener<'_>) -> Result<FitFiles> {
        Ok(FitFiles {
            low_rank: open(&self.low_rank)?,
            outliers: open(&self.outliers)?,
            ..FitFiles::default()
        })
    }
}

#[derive(Debug, Args)]
pub struct AutoencoderArgs {
    /// A table (- is standard input)
    pub file: PathBuf,

    /// The widths of the encoder's tanh layers; the decoder mirrors them
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = count)]
    pub hidden: Vec<usize>,

    /// Give the decoder no hidden layers
    #[arg(long)]
    pub linear_decoder: bool,

    /// The most passes over the table
    #[arg(long, value_name = "N", value_parser = count)]
    pub epochs: Option<usize>,

    #[command(flatten)]
    pub fit: FitArgs,
}

impl FitCommand for AutoencoderArgs {
    fn inputs(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.file)
    }

    fn shared(&self) -> &FitArgs {
        &self.fit
    }

    fn settings(&self) -> FitSettings {
        let decoder = if self.linear_decoder { Decoder::Linear } else { Decoder::Mirrored };
        let method =
            Method::Autoencoder(AutoencoderSettings { hidden: self.hidden.clone(), decoder });
        FitSettings { max_iterations: self.epochs, ..self.fit.settings(method) }
    }
}
