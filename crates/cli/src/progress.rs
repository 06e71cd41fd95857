//! Notes and progress bars, while a job runs.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use hotelling_analysis::{Message, Observer, Progress};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::console;

/// A stage that is quicker than this gets no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Shows the current stage's bar, but only on a terminal.
#[derive(Default)]
pub struct Terminal(Mutex<Option<ProgressBar>>);

impl Observer for Terminal {
    fn note(&self, note: &Message) {
        console::tell("note", note);
    }

    fn progress(&self, progress: Progress) {
        let mut current = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match progress {
            Progress::Pass { purpose, bytes, size } => {
                let rest = size.map_or(
                    "{spinner} {bytes}",
                    |_| "{wide_bar} {bytes}/{total_bytes}, {eta} left",
                );
                show(current.get_or_insert_with(|| bar(purpose, rest, size)), bytes, String::new());
            }
            Progress::Iteration { count, residual, tolerance } => {
                let rest = "{spinner} step {pos}, {elapsed} {wide_msg}";
                let detail = format!("residual {residual:.1e}, done at {tolerance:.0e}");
                show(
                    current.get_or_insert_with(|| bar("fitting", rest, None)),
                    count as u64,
                    detail,
                );
            }
            Progress::Resamples { done, all } => {
                let new =
                    || bar("resampling", "{wide_bar} {pos}/{len}, {eta} left", Some(all as u64));
                show(current.get_or_insert_with(new), done as u64, String::new());
            }
            Progress::Done => *current = None,
        }
    }
}

fn bar(purpose: &str, template: &str, length: Option<u64>) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{purpose} {template}"));
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.with_finish(ProgressFinish::AndClear)
}

fn show(bar: &ProgressBar, position: u64, detail: String) {
    if !bar.is_hidden() && bar.elapsed() > PATIENCE {
        bar.set_position(position);
        bar.set_message(detail);
    }
}
