//! The `hotelling` program: arguments, paths and the terminal. The work is `hotelling_analysis`'s,
//! and the words and pictures are `hotelling_report`'s.
//!
//! A command opens its outputs first, so that a wrong path fails before the work, and commits them
//! last, so that a failure leaves nothing behind.

mod args;
mod commands;
mod console;
mod flags;
mod outputs;
mod plots;
mod progress;
mod run;

use std::ffi::OsString;

use hotelling_analysis::{Error, Result};

use crate::args::Arguments;

/// The exit status after bad data, and after bad usage.
const FAILURE: u8 = 1;
const USAGE: u8 = 2;

/// Runs the program on the `words` of a command, its own name first, and gives its exit status.
///
/// It takes over the process's signals and may end it, so nothing else should be done afterwards.
///
/// ```
/// assert_eq!(hotelling_cli::main(&["hotelling", "pca", "no-such.csv"].map(Into::into)), 1);
/// ```
pub fn main(words: &[OsString]) -> u8 {
    let arguments = match Arguments::read(words) {
        Ok(arguments) => arguments,
        Err(error) => return refuse(&error, words),
    };
    match run_on_threads(&arguments) {
        Ok(()) => 0,
        Err(Error::Io(error)) if error.is_broken_pipe() => 0,
        Err(error) => {
            error.messages().iter().for_each(|message| console::tell("error", message));
            if let Some(remedies) = error.settlement() {
                let words = words.iter().skip(1).map(|it| it.to_string_lossy().into_owned());
                let command = console::one_line(&flags::command_with(words.collect(), &remedies));
                console::aside(&format!(
                    "If the first reading of each is right, run:\n  {command}"
                ));
            }
            if error.is_usage() { USAGE } else { FAILURE }
        }
    }
}

fn run_on_threads(arguments: &Arguments) -> Result<()> {
    let threads = arguments.threads.map_or(0, usize::from);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build();
    let pool =
        pool.map_err(|error| Error::Data(format!("cannot start threads: {error}").into()))?;
    pool.install(|| commands::run(&arguments.command))
}

/// clap quotes the argument that it refuses, so it may print in colour only if all are harmless.
fn refuse(error: &clap::Error, words: &[OsString]) -> u8 {
    if !words.iter().any(|word| word.to_string_lossy().contains(console::is_command)) {
        error.exit();
    }
    console::aside(error.render().to_string().trim_end());
    if error.use_stderr() { USAGE } else { 0 }
}
