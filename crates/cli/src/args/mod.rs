//! The command line. Its doc comments are the text of `--help`.

mod fits;
mod help;
mod shared;
mod tools;

use clap::{FromArgMatches, Parser, Subcommand};

pub use fits::{Fit, FitCommand};
use help::Help;
pub use shared::*;
pub use tools::*;

/// Principal component analysis of any table: text, a workbook, Parquet, an array or a sparse matrix
#[derive(Debug, Parser)]
#[command(name = "hotelling", version, max_term_width = 100, arg_required_else_help = true)]
#[command(after_help = "Examples:
  hotelling pca table.csv --scale
  hotelling pca table.csv --scale --group species --report report.html
  hotelling pca table.csv -k 2 --model model.json
  hotelling transform model.json new.csv -o scores.csv

`hotelling COMMAND -h` lists a command's main options, and --help all of them.")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// Threads to use; the results do not depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 900, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Arguments {
    /// `-h` gets the first screen of what `--help` gets.
    pub fn read(words: &[std::ffi::OsString]) -> Result<Self, clap::Error> {
        // Arranging the help takes milliseconds, which a run that shows none is spared.
        Self::try_parse_from(words).or_else(|_| {
            let is_brief = words.iter().any(|word| word == "-h");
            let command = help::command(if is_brief { Help::FirstScreen } else { Help::Whole });
            Self::from_arg_matches(&command.try_get_matches_from(words)?)
        })
    }
}

#[derive(Debug, Subcommand)]
pub enum Command {
    #[command(flatten)]
    Fit(Box<Fit>),

    /// The scores of new rows under a saved model
    #[command(after_help = "Examples:
  hotelling transform model.json new.csv -o scores.csv
  hotelling transform model.json embeddings.npy -o reduced.npy")]
    Transform(ApplyArgs),

    /// New rows as a saved model rebuilds them from their scores
    #[command(after_help = "Examples:
  hotelling reconstruct model.json new.csv -o rebuilt.csv")]
    Reconstruct(ApplyArgs),

    /// T², Q and an alarm for each new row under a saved model, also from a pipe
    #[command(after_help = "Examples:
  hotelling monitor model.json today.csv -o alarms.csv --report today.html
  hotelling monitor model.json today.csv --calibrate normal.csv --json
  tail -n +1 -f live.csv | hotelling monitor model.json -")]
    Monitor(MonitorArgs),

    /// Reduce one shard of a table, in one pass, to what `pca` needs of it
    #[command(after_help = "Examples:
  hotelling moments january.csv -o part1.json
  zstdcat february.csv.zst | hotelling moments - -o part2.json
  hotelling pca part*.json --scale")]
    Moments(MomentsArgs),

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
