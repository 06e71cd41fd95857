//! The options of the commands that are not fits of a table.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use hotelling::eigen;
use hotelling_analysis::{EigenSettings, TableSettings};

use super::shared::{FormatArgs, TableArgs, count};

#[derive(Debug, Args)]
pub struct ApplyArgs {
    /// A file that --model saved
    pub model: PathBuf,

    /// A table with the model's columns, in any order (- is standard input)
    pub file: PathBuf,

    /// Where to write: CSV, or a bare matrix if the name ends in .npy
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    pub output: PathBuf,

    #[command(flatten)]
    pub table: TableArgs,
}

#[derive(Debug, Args)]
pub struct MonitorArgs {
    /// A file that --model saved
    pub model: PathBuf,

    /// A table with the model's columns, in any order (- is standard input)
    pub file: PathBuf,

    /// Where to write each row's T2, Q, alarm and blame [default: -, or nowhere with --json]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,

    /// Write a page with control charts and contribution bars
    #[arg(long, value_name = "OUT")]
    pub report: Option<PathBuf>,

    /// Print one JSON object in place of the summary
    #[arg(long)]
    pub json: bool,

    /// The chance that a normal row stays under a limit
    #[arg(long, value_name = "F", default_value_t = 0.99, value_parser = super::shared::confidence)]
    pub confidence: f64,

    /// Take the limits from these normal rows, and not from the fitted ones
    #[arg(long, value_name = "FILE")]
    pub calibrate: Option<PathBuf>,

    /// Save the model again, with the limits of --calibrate
    #[arg(long = "model", value_name = "OUT", requires = "calibrate")]
    pub calibrated_model: Option<PathBuf>,

    #[command(flatten)]
    pub table: TableArgs,
}

#[derive(Debug, Args)]
pub struct MomentsArgs {
    /// A table (- is standard input)
    #[arg(default_value = "-")]
    pub file: PathBuf,

    /// Where to write the one line of JSON
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    pub output: PathBuf,

    /// Count each row as many times as this column says
    #[arg(long, value_name = "COLUMN")]
    pub weights: Option<String>,

    /// Print one JSON object in place of the summary
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub table: TableArgs,
}

impl MomentsArgs {
    pub fn settings(&self) -> TableSettings {
        let mut settings = self.table.settings();
        settings.read.weights.clone_from(&self.weights);
        settings
    }
}

#[derive(Debug, Args)]
pub struct EigenArgs {
    /// A symmetric matrix, with or without names (- is standard input)
    pub file: PathBuf,

    /// Find only the N largest eigenvalues
    #[arg(short = 'k', long = "largest", value_name = "N", value_parser = count)]
    pub k: Option<usize>,

    /// Find the smallest eigenvalues instead, in rising order
    #[arg(long)]
    pub smallest: bool,

    /// Replace each entry by the mean of it and its mirror image
    #[arg(long)]
    pub symmetrize: bool,

    /// The method for the tridiagonal matrix: implicit QL, or divide and conquer
    #[arg(long, default_value = "auto", ignore_case = true)]
    pub solver: EigenSolver,

    /// Write the eigenvectors as rows: CSV, or a bare matrix if the name ends in .npy
    #[arg(long, value_name = "OUT")]
    pub vectors: Option<PathBuf>,

    /// The guess at an eigenvalue in each QL sweep; zero shows what the guess is for
    #[arg(long, ignore_case = true)]
    pub shift: Option<Shift>,

    /// Show each Householder reflection, and each QL sweep or each merge of divide and conquer
    #[arg(long)]
    pub trace: bool,

    /// In the trace, also show each rotation of a sweep, and the bulge that it moves
    #[arg(long, requires = "trace")]
    pub bulges: bool,

    /// Print one JSON object in place of the summary
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub format: FormatArgs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EigenSolver {
    Auto,
    Ql,
    Divide,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Shift {
    Wilkinson,
    Zero,
}

impl EigenArgs {
    pub fn settings(&self) -> EigenSettings {
        let solver = match self.solver {
            EigenSolver::Auto => eigen::EigenSolver::Auto,
            EigenSolver::Ql => eigen::EigenSolver::Ql,
            EigenSolver::Divide => eigen::EigenSolver::Divide,
        };
        EigenSettings {
            read: self.format.options(),
            count: self.k,
            smallest: self.smallest,
            symmetrize: self.symmetrize,
            solver,
            shift: self.shift.map(|shift| match shift {
                Shift::Wilkinson => eigen::Shift::Wilkinson,
                Shift::Zero => eigen::Shift::Zero,
            }),
            bulges: self.bulges,
        }
    }
}

#[derive(Debug, Args)]
pub struct CompressArgs {
    /// A PNG or a JPEG (- is standard input)
    pub image: PathBuf,

    /// The numbers kept for each patch
    #[arg(short = 'k', long = "components", value_name = "N", default_value_t = 15, value_parser = count)]
    pub k: usize,

    /// The side of a patch, in pixels
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = count)]
    pub patch: usize,

    /// Write the rebuilt picture, as .png or .jpg
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,

    /// Print one JSON object in place of the summary
    #[arg(long)]
    pub json: bool,
}
