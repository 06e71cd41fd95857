//! The terminal: results on standard output, and everything else on standard error.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a line of results. Unlike `println!`, it reports a closed pipe as an error.
pub fn print(text: &str) -> Result<()> {
    let mut output = io::stdout().lock();
    writeln!(output, "{text}").and_then(|()| output.flush()).context("standard output")
}

/// Prints a line beside the results. Nothing can be done if that fails.
pub fn aside(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| aside(&format!("warning: {warning}")));
}

/// A progress bar, which appears only on a terminal and only if the job is slow.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    const PATIENCE: Duration = Duration::from_millis(300);

    /// For a pass over a file, whose size is unknown if it is a pipe.
    pub fn bytes(job: &str, size: Option<u64>) -> Self {
        let template =
            size.map_or("{spinner} {bytes}", |_| "{wide_bar} {bytes}/{total_bytes}, {eta} left");
        Self::new(job, size, template)
    }

    /// For an iteration, which usually converges long before its cap.
    pub fn steps(job: &str) -> Self {
        Self::new(job, None, "{spinner} step {pos}, {elapsed} {wide_msg}")
    }

    fn new(job: &str, length: Option<u64>, template: &str) -> Self {
        let style = ProgressStyle::with_template(&format!("{job} {template}"));
        let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
        let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), started: Instant::now() }
    }

    pub fn show(&self, position: u64, detail: impl FnOnce() -> String) {
        if !self.bar.is_hidden() && self.started.elapsed() > Self::PATIENCE {
            self.bar.set_position(position);
            self.bar.set_message(detail());
        }
    }
}
