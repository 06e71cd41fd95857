//! The `hotelling` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    hotelling_cli::main(&Vec::from_iter(std::env::args_os())).into()
}
