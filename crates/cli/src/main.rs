//! The `hotelling` program: arguments in, words and files out. The mathematics is the library's.
//!
//! A command opens its outputs first, so that a wrong path fails before the work, and commits them
//! last, so that a failure leaves nothing behind.

/// Calls a function that is generic over the number type, with the type that suits a file.
macro_rules! in_precision {
    ($precision:expr, $function:ident($($argument:expr),*)) => {
        match $precision {
            hotelling_io::Precision::Single => $function::<f32>($($argument),*),
            hotelling_io::Precision::Double => $function::<f64>($($argument),*),
        }
    };
}

mod args;
mod commands;
mod console;
mod explain;
mod input;
mod results;
mod words;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let arguments = args::Arguments::parse();
    let threads = arguments.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    let result = pool
        .map_err(anyhow::Error::from)
        .and_then(|pool| pool.install(|| commands::run(&arguments.command)));
    let Err(error) = result else { return ExitCode::SUCCESS };

    let ours = error.downcast_ref::<hotelling_io::Error>();
    let system = error.downcast_ref::<std::io::Error>();
    if ours.is_some_and(|error| error.is_broken_pipe())
        || system.is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    console::aside(&format!("error: {error:#}"));
    ExitCode::from(if ours.is_some_and(|error| error.is_usage()) { 2 } else { 1 })
}
