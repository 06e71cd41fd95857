//! One module for each command.

/// Sets the options that all five kinds of fit spell alike, and those in the list.
macro_rules! shared_options {
    ($options:expr, $fit:expr $(, $name:ident = $value:expr)*) => {{
        let options = $options.center(!$fit.no_center).standardize($fit.scale);
        $(let options = match $value {
            Some(value) => options.$name(value),
            None => options,
        };)*
        options
    }};
}

mod apply;
mod autoencoder;
mod compress;
mod eigen;
mod moments;
mod pca;
mod ppca;
mod robust;
mod sparse;
mod trace;

use std::ops::ControlFlow;

use anyhow::Result;
use clap::CommandFactory;
use hotelling::{Error, Moments, Real, Step};
use hotelling_io::Batch;

use crate::args::{Arguments, Command};
use crate::console::{self, Progress};

/// Advice for a fit that has reached its cap.
const MORE_ITERATIONS: &str = "Raise --max-iterations.";

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Pca(args) => pca::run(args),
        Command::Ppca(args) => ppca::run(args),
        Command::Sparse(args) => sparse::run(args),
        Command::Robust(args) => robust::run(args),
        Command::Autoencoder(args) => autoencoder::run(args),
        Command::Transform(args) => apply::run(args, apply::Job::Transform),
        Command::Reconstruct(args) => apply::run(args, apply::Job::Reconstruct),
        Command::Moments(args) => moments::run(args),
        Command::Eigen(args) => eigen::run(args),
        Command::Compress(args) => compress::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "hotelling", &mut script);
            console::print(String::from_utf8_lossy(&script).trim_end())
        }
    }
}

/// An observer that shows an iteration's progress, until it is dropped.
fn observer<T>() -> impl FnMut(&Step<'_, T>) -> ControlFlow<()> {
    let progress = Progress::steps("fitting");
    move |step| {
        let detail = || format!("residual {:.1e}, done at {:.0e}", step.residual, step.tolerance);
        progress.show(step.iteration as u64, detail);
        ControlFlow::Continue(())
    }
}

pub fn push<T: Real>(moments: &mut Moments, rows: &Batch<T>) -> Result<(), Error> {
    match rows.weights() {
        Some(weights) => moments.push_weighted(&rows.view(), weights),
        None => moments.push(&rows.view()),
    }
}
