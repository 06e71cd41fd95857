//! The command line. Its doc comments are the text of `--help`.

mod fits;
mod shared;
mod tools;

use clap::{Parser, Subcommand};

pub use fits::*;
pub use shared::*;
pub use tools::*;

/// Principal component analysis of any table: CSV, TSV, .xlsx or .npy
#[derive(Debug, Parser)]
#[command(name = "hotelling", version, max_term_width = 100, arg_required_else_help = true)]
#[command(after_help = "Examples:
  hotelling pca table.csv --scale
  hotelling pca table.csv --scale --group species --report report.html
  hotelling pca table.csv -k 2 --model model.json
  hotelling transform model.json new.csv -o scores.csv

`hotelling COMMAND --help` lists a command's options.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// Threads to use; the results do not depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 900, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// PCA of a table, of a covariance matrix, or of files from `moments`
    #[command(after_help = "Examples:
  hotelling pca table.csv --scale --variance 0.95 --scores scores.csv
  hotelling pca table.xlsx --scale --missing drop --group species --report report.html
  hotelling pca embeddings.npy -k 64 --model model.json
  hotelling pca correlations.csv --covariance
  hotelling pca part*.json -k 10")]
    Pca(Box<PcaArgs>),

    /// The eigenvalues and eigenvectors of a symmetric matrix
    #[command(after_help = "Examples:
  hotelling eigen matrix.csv --vectors vectors.csv
  hotelling eigen matrix.npy -k 10 --json
  printf '4 1 2\\n1 3 0\\n2 0 1\\n' | hotelling eigen - --trace")]
    Eigen(EigenArgs),

    /// Rebuild a picture from a few numbers for each patch
    #[command(after_help = "Examples:
  hotelling compress photo.jpg -k 15 -o rebuilt.png
  hotelling compress photo.png -k 4 --patch 8 -o rebuilt.png")]
    Compress(CompressArgs),

    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Examples:
  hotelling completions bash > ~/.local/share/bash-completion/completions/hotelling
  hotelling completions fish > ~/.config/fish/completions/hotelling.fish")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}
