//! What a front end hears while a job runs.

use std::ops::ControlFlow;

use hotelling::Step;

use crate::message::Message;

/// Watches a job, from any of its threads.
pub trait Observer: Sync {
    /// A decision about a file that a user should hear of, even if the job then fails.
    fn note(&self, _note: &Message) {}

    /// How far the current stage has come.
    fn progress(&self, _progress: Progress) {}
}

/// The observer of a job that nobody watches.
#[derive(Debug, Clone, Copy)]
pub struct Silent;

impl Observer for Silent {}

/// The state of one stage of a job.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Progress {
    /// A pass over a file.
    Pass {
        /// What it is for, such as "reading" or "scoring".
        purpose: &'static str,
        /// The stored bytes read so far.
        bytes: u64,
        /// The size of the file, which a pipe does not tell.
        size: Option<u64>,
    },
    /// An iterative fit, which usually converges long before its cap.
    Iteration {
        /// The iterations done.
        count: usize,
        /// How far it is from done.
        residual: f64,
        /// The residual at which it will stop.
        tolerance: f64,
    },
    /// A bootstrap.
    Resamples {
        /// Those that have been fitted.
        done: usize,
        /// Their whole number.
        all: usize,
    },
    /// The stage has ended, well or not.
    Done,
}

/// A stage that is under way, and that ends when this is dropped.
pub(crate) struct Stage<'a>(pub &'a dyn Observer);

impl Stage<'_> {
    pub fn show(&self, progress: Progress) {
        self.0.progress(progress);
    }

    /// The observer that the library's fits take.
    pub fn of_fit<T>(self) -> impl FnMut(&Step<'_, T>) -> ControlFlow<()> {
        move |&Step { iteration, residual, tolerance, .. }| {
            // A direct solver only asks whether to go on.
            if iteration > 0 {
                self.show(Progress::Iteration { count: iteration, residual, tolerance });
            }
            ControlFlow::Continue(())
        }
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        self.show(Progress::Done);
    }
}
