//! Figures, benchmarks and checks of the Hotelling workspace: `cargo xtask --help` lists them.

mod accuracy;
mod bench;
mod book;
mod ci;
mod figures;
mod labs;
mod manual;
mod package;
mod process;
mod python;
mod screenshot;
mod targets;

use std::path::{Path, PathBuf};

use clap::Parser;

/// Tasks of the Hotelling workspace.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measure the errors on hard tables and matrices, and rewrite the tables of docs/accuracy.md
    Accuracy(accuracy::Options),
    /// Time Hotelling and its peers, and rewrite the table of docs/performance.md
    Bench(bench::Options),
    /// Turn the docs into a web site, whose figures move
    Book(book::Options),
    /// Check the book's scripts, and use its pages in headless Chromium
    Browser,
    /// Run every check that a change must pass
    Ci(ci::Options),
    /// Draw the figures of the docs, and recompute the numbers of docs/reproduction.md
    Figures(figures::Options),
    /// Write the course's labs as a crate of your own
    Labs(labs::Options),
    /// Build the Python package, and check and test it in an environment of its own
    Python(python::Options),
    /// Remake docs/report.png with headless Chromium
    Screenshot,
    /// Build for other machines, and run there what can be emulated
    Targets(targets::Options),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Accuracy(options) => accuracy::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Book(options) => book::run(&options),
        Task::Browser => book::browser::run(),
        Task::Ci(options) => ci::run(&options),
        Task::Figures(options) => figures::run(&options),
        Task::Labs(options) => labs::run(&options),
        Task::Python(options) => python::run(&options),
        Task::Screenshot => screenshot::run(),
        Task::Targets(options) => targets::run(&options),
    }
}

/// The root of the workspace.
fn root() -> PathBuf {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask).to_owned()
}
