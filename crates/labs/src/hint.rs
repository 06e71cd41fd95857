//! Prints one hint from `HINTS.md`: `cargo run LAB [HINT]`.

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let lab: usize = arguments.next().and_then(|text| text.parse().ok()).unwrap_or(0);
    let number: usize = arguments.next().map_or(1, |text| text.parse().unwrap_or(0));

    let section = include_str!("../HINTS.md").split("## Lab").nth(lab).unwrap_or("");
    let hints: Vec<&str> = section.lines().filter_map(|line| line.strip_prefix("- ")).collect();
    let Some(hint) = number.checked_sub(1).and_then(|index| hints.get(index)) else {
        eprintln!("Name a lab from 1 to 13, and a hint from 1 to 3, as in `cargo run 4 2`.");
        return ExitCode::FAILURE;
    };
    println!("Lab {lab}, hint {number} of {}: {hint}", hints.len());
    ExitCode::SUCCESS
}
