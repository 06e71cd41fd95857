//! Sharing steps that take only microseconds.
//!
//! An idle thread of rayon's soon falls asleep, and waking it takes longer than such a step. It is
//! then late for the next, so that the other one waits and falls asleep in its turn. Here a thread
//! that waits keeps looking for work instead.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// After this long without work a thread goes back to rayon, so that none can wait for ever.
const PATIENCE: Duration = Duration::from_millis(1);

/// Does the pool's jobs until a count has fallen to zero.
fn help_until_zero(count: &AtomicUsize) {
    let mut last_job = Instant::now();
    while count.load(Ordering::Relaxed) > 0 && last_job.elapsed() < PATIENCE {
        match rayon::yield_now() {
            Some(rayon::Yield::Executed) => last_job = Instant::now(),
            _ => std::thread::yield_now(),
        }
    }
}

pub(super) fn keep(threads: usize, job: &mut (dyn FnMut() + Send)) {
    let running = &AtomicUsize::new(1);
    rayon::scope(|scope| {
        let leader = rayon::current_thread_index();
        for _ in 1..threads {
            scope.spawn(move |_| {
                if rayon::current_thread_index() != leader {
                    help_until_zero(running);
                }
            });
        }
        job();
        running.store(0, Ordering::Relaxed);
    });
}

/// The calling thread does the first job itself.
pub(super) fn do_all(jobs: Vec<&mut (dyn FnMut() + Send)>) {
    let open = &AtomicUsize::new(jobs.len().saturating_sub(1));
    rayon::scope(|scope| {
        let mut jobs = jobs.into_iter();
        let own = jobs.next();
        for job in jobs {
            scope.spawn(move |_| {
                job();
                open.fetch_sub(1, Ordering::Relaxed);
            });
        }
        own.into_iter().for_each(|job| job());
        help_until_zero(open);
    });
}
