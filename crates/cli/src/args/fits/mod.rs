//! The commands that fit a model: one module for each, and the only list of them.

mod autoencoder;
mod categorical;
mod factor;
mod kernel;
mod pca;
mod ppca;
mod robust;
mod sparse;

use std::path::PathBuf;

use clap::Subcommand;
use hotelling_analysis::{FitFiles, FitSettings, Method, Result};
use hotelling_io::OutputFile;

use super::shared::FitArgs;
use categorical::{CA, CategoricalArgs, FAMD, MCA};

/// Opens an output, if it was asked for.
pub type Opener<'a> = &'a mut dyn FnMut(&Option<PathBuf>) -> Result<Option<OutputFile>>;

/// The arguments of a command that fits a model.
pub trait FitCommand {
    fn inputs(&self) -> &[PathBuf];

    fn shared(&self) -> &FitArgs;

    fn method(&self) -> Method;

    fn settings(&self) -> FitSettings {
        self.shared().settings()
    }

    /// Opens the files that only this command writes.
    fn own_files(&self, _open: Opener<'_>) -> Result<FitFiles> {
        Ok(FitFiles::default())
    }
}

#[derive(Debug, Subcommand)]
pub enum Fit {
    /// PCA of a table, of a covariance matrix, or of files from `moments`
    #[command(after_help = "Examples:
  hotelling pca table.csv --scale --variance 0.95 --scores scores.csv
  hotelling pca table.xlsx --scale --missing drop --group species --report report.html
  hotelling pca embeddings.npy -k 64 --model model.json
  hotelling pca correlations.csv --covariance
  hotelling pca part*.json -k 10")]
    Pca(pca::PcaArgs),

    /// Probabilistic PCA, which estimates missing cells
    #[command(after_help = "Examples:
  hotelling ppca sensors.csv --scale -k 3 --filled complete.csv
  hotelling ppca table.csv -k 2 --em --json")]
    Ppca(ppca::PpcaArgs),

    /// Sparse PCA: components that use few columns
    #[command(after_help = "Examples:
  hotelling sparse table.csv --scale -k 2 --nonzeros 4
  hotelling sparse correlations.csv --covariance --l1 0.06,0.16,0.1")]
    Sparse(sparse::SparseArgs),

    /// Robust PCA: a low-rank table plus a few wrong cells; takes missing cells
    #[command(after_help = "Examples:
  hotelling robust table.csv --scale
  hotelling robust table.csv --scale --low-rank clean.csv --outliers errors.csv")]
    Robust(robust::RobustArgs),

    /// An autoencoder: linear, or with hidden layers
    #[command(after_help = "Examples:
  hotelling autoencoder table.csv --scale -k 2
  hotelling autoencoder curve.csv -k 1 --hidden 12 --scores codes.csv")]
    Autoencoder(autoencoder::AutoencoderArgs),

    /// Factor analysis by maximum likelihood: what the columns have in common
    #[command(after_help = "Examples:
  hotelling factor survey.csv --missing drop -k 5 --rotate oblimin
  hotelling factor correlations.csv --covariance -k 2 --rotate varimax")]
    Factor(factor::FactorArgs),

    /// Kernel PCA, for patterns that are not straight
    #[command(after_help = "Examples:
  hotelling kernel table.csv --scale -k 3 --scores scores.csv
  hotelling kernel rings.csv --gamma 4 --model model.json")]
    Kernel(kernel::KernelArgs),

    /// PCA of numbers and categories together (factor analysis of mixed data)
    #[command(after_help = "Examples:
  hotelling famd penguins.csv --missing drop --ignore year --report report.html
  hotelling famd customers.parquet --categories region --scores scores.csv")]
    Famd(CategoricalArgs<FAMD>),

    /// PCA of a table in which every column is a category (multiple correspondence analysis)
    #[command(after_help = "Examples:
  hotelling mca survey.csv --supplementary age,sex --report report.html
  hotelling mca survey.xlsx --missing zero --variables categories.csv")]
    Mca(CategoricalArgs<MCA>),

    /// PCA of a table of counts (correspondence analysis)
    #[command(after_help = "Examples:
  hotelling ca species.csv --report report.html
  hotelling ca votes.csv --missing zero -k 2 --scores rows.csv --variables columns.csv")]
    Ca(CategoricalArgs<CA>),
}

impl Fit {
    pub fn command(&self) -> &dyn FitCommand {
        match self {
            Self::Pca(args) => args,
            Self::Ppca(args) => args,
            Self::Sparse(args) => args,
            Self::Robust(args) => args,
            Self::Autoencoder(args) => args,
            Self::Factor(args) => args,
            Self::Kernel(args) => args,
            Self::Famd(args) => args,
            Self::Mca(args) => args,
            Self::Ca(args) => args,
        }
    }
}
