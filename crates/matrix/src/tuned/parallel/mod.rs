//! Threads, from the caller's rayon pool when the `rayon` feature is on.
//!
//! Results come back in the order of their inputs. So long as the caller cuts a sum into parts
//! by the problem's shape alone, the answer has the same bits for any number of threads.

#[cfg(feature = "rayon")]
mod awake;
#[cfg(feature = "rayon")]
mod pool;

use alloc::vec::Vec;

use crate::crossovers::{WORTH_SHARING, WORTH_WAKING};

/// Roughly how many multiply-adds a job takes, at the speed of a vector kernel.
#[derive(Debug, Clone, Copy)]
pub struct Work(f64);

impl Work {
    /// A job that is never shared.
    pub const NONE: Self = Self(0.0);

    /// A job that is always worth sharing.
    pub const LARGE: Self = Self(f64::INFINITY);

    /// The product of a job's dimensions, which may be too large for a `usize`.
    pub fn of<const N: usize>(dimensions: [usize; N]) -> Self {
        Self(dimensions.iter().map(|&n| n as f64).product())
    }

    #[inline]
    pub(super) fn multiply_adds(self) -> f64 {
        self.0
    }

    /// No work, if the job is short and the caller is not a thread of the pool.
    pub(crate) fn if_worth_waking(self) -> Self {
        #[cfg(feature = "rayon")]
        if self.0 >= WORTH_SHARING && pool::has_this_thread() {
            return self;
        }
        if self.0 < WORTH_WAKING { Self::NONE } else { self }
    }

    /// How many threads can usefully share the job.
    pub fn threads(self) -> usize {
        if self.0 < WORTH_SHARING {
            return 1;
        }
        #[cfg(feature = "rayon")]
        return pool::threads().min((2.0 * self.0 / WORTH_SHARING) as usize);
        #[cfg(not(feature = "rayon"))]
        1
    }
}

/// Applies `function` to each item, where all of them together take `work`.
pub fn map<I: Send, R: Send>(
    items: impl IntoIterator<Item = I>,
    work: Work,
    function: impl Fn(I) -> R + Sync,
) -> Vec<R> {
    if work.threads() > 1 {
        #[cfg(feature = "rayon")]
        return pool::map(items, function);
    }
    items.into_iter().map(function).collect()
}

/// Does `action` for each item, where all of them together take `work`.
pub fn for_each<I: Send>(
    items: impl IntoIterator<Item = I>,
    work: Work,
    action: impl Fn(I) + Sync,
) {
    map(items, work, action);
}

/// Computes `part` of each item and hands the parts to `add` in order.
///
/// The parts, of `part_bytes` each, are computed in waves, so few exist at once however many items
/// there are. Threads wait for each other after a wave, so small parts make long waves.
///
/// # Errors
/// The first that `add` returns.
pub fn fold_in_order<I: Send, R: Send, E>(
    items: impl IntoIterator<Item = I>,
    (work, part_bytes): (Work, usize),
    part: impl Fn(I) -> R + Sync,
    mut add: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    /// A wave has at least this many parts for each thread, and fills at least the first of these
    /// sizes, but never more than the second.
    const PARTS_PER_THREAD: usize = 4;
    const WAVE_BYTES: [usize; 2] = [4 << 20, 64 << 20];
    let [fewest, most] = WAVE_BYTES.map(|bytes| bytes / part_bytes.max(1));
    let wave = match work.threads() {
        1 => 1,
        threads => (PARTS_PER_THREAD * threads).clamp(fewest, most).max(1),
    };
    let mut items = items.into_iter().peekable();
    while items.peek().is_some() {
        map(items.by_ref().take(wave), work, &part).into_iter().try_for_each(&mut add)?;
    }
    Ok(())
}

/// Runs two jobs, side by side if together they take enough `work`.
pub fn join<A: Send, B: Send>(
    work: Work,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if work.threads() > 1 {
        #[cfg(feature = "rayon")]
        return pool::join(first, second);
    }
    (first(), second())
}

/// Runs `job` on a thread of the pool, from which sharing many short steps costs far less.
pub fn in_pool<R: Send>(work: Work, job: impl FnOnce() -> R + Send) -> R {
    if work.threads() > 1 {
        #[cfg(feature = "rayon")]
        return pool::enter(job);
    }
    job()
}

/// Runs `job` while this many threads stay awake for its calls of `short_step`.
pub fn awake(threads: usize, mut job: impl FnMut() + Send) {
    if threads > 1 {
        #[cfg(feature = "rayon")]
        return awake::keep(threads, &mut job);
    }
    job();
}

/// Does `action` for each share on a thread of its own, where that takes only microseconds.
pub(crate) fn short_step<I: Send>(
    shares: impl ExactSizeIterator<Item = I>,
    action: impl Fn(&mut I) + Sync,
) {
    #[cfg(feature = "rayon")]
    if shares.len() > 1 {
        let action = &action;
        let mut jobs = Vec::from_iter(shares.map(|mut share| move || action(&mut share)));
        return awake::do_all(Vec::from_iter(jobs.iter_mut().map(|job| job as _)));
    }
    shares.for_each(|mut share| action(&mut share));
}
