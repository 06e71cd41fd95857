//! Figures, benchmarks and checks of the Hotelling workspace: `cargo xtask --help` lists them.

use clap::Parser;

/// Tasks of the Hotelling workspace.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {}

fn main() -> anyhow::Result<()> {
    Task::try_parse().map_or_else(|error| error.exit(), |task| match task {})
}
