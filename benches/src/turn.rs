//! One contender's part of a race, whether it runs here or in Python.

use std::hint::black_box;
use std::time::Instant;

/// How long a race goes on.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The most turns that a contender gets.
    pub turns: usize,
    /// A turn repeats a short job for this long, and its time is the median.
    pub turn_seconds: f64,
    /// A contender gets no further turn once it has had this long.
    pub allowance_seconds: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self { turns: 9, turn_seconds: 0.05, allowance_seconds: 2.5 }
    }
}

/// What a contender's first run shows.
pub struct FirstRun {
    pub seconds: f64,
    /// The numbers to compare with Hotelling's. There are none for a different job.
    pub answer: Vec<f64>,
    pub bytes: Option<u64>,
}

/// Takes a turn, and returns the time of one run.
pub fn median_seconds<R>(job: impl Fn() -> R, turn_seconds: f64) -> f64 {
    let (turn, mut times) = (Instant::now(), Vec::new());
    while times.is_empty() || turn.elapsed().as_secs_f64() < turn_seconds {
        let start = Instant::now();
        black_box(job());
        times.push(start.elapsed());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64()
}
