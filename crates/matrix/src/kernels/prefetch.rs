//! Asking for memory before it is needed, so that waiting for it overlaps with arithmetic.

use crate::{MatrixView, Operand};

pub(crate) const CACHE_LINE_BYTES: usize = 64;

/// The numbers that x86 gives the caches.
const FIRST_LEVEL: i32 = 3;
const SECOND_LEVEL: i32 = 2;

/// Starts to bring any `value` into the second-level cache.
#[inline(always)]
pub(super) fn prefetch<T>(value: Option<&T>) {
    value.into_iter().for_each(|value| prefetch_into::<SECOND_LEVEL, T>(value));
}

/// Starts to bring any `value` into the first-level cache, for use within a few hundred cycles.
#[inline(always)]
pub(super) fn prefetch_near<T>(value: Option<&T>) {
    value.into_iter().for_each(|value| prefetch_into::<FIRST_LEVEL, T>(value));
}

/// Starts to bring an entry into the second-level cache. An index past the end is harmless, since
/// nothing is read, and so an inner loop can ask without checking.
#[inline(always)]
pub(super) fn prefetch_at<T>(values: &[T], index: usize) {
    prefetch_into::<SECOND_LEVEL, T>(values.as_ptr().wrapping_add(index));
}

/// The same for the first-level cache.
#[inline(always)]
pub(super) fn prefetch_near_at<T>(values: &[T], index: usize) {
    prefetch_into::<FIRST_LEVEL, T>(values.as_ptr().wrapping_add(index));
}

/// No other target than x86 has a safe way to ask.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn prefetch_into<const CACHE: i32, T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = pulp::core_arch::x86::Sse::try_new() {
        sse._mm_prefetch::<CACHE>(place.cast());
    }
}

/// Asking for fewer cache lines at a time would cost more in bookkeeping than in requests.
const FEWEST_AT_ONCE: usize = 4;

/// The part of a factor that will be packed next, and how much of it has been asked for.
#[derive(Debug)]
pub struct Upcoming<'a, T> {
    block: MatrixView<'a, T>,
    next_line: usize,
    rest_of_line: &'a [T],
    /// The cache lines to ask for at a time, or zero once all have been.
    at_once: usize,
}

impl<'a, T: Copy> Upcoming<'a, T> {
    /// Spreads the block over at most this many calls of `advance`.
    pub(crate) fn new(block: Operand<'a, T>, calls: usize) -> Self {
        let (block, _) = block.parts();
        let bytes = block.rows() * block.columns() * size_of::<T>();
        let at_once = (bytes / CACHE_LINE_BYTES + block.lines()).div_ceil(calls.max(1));
        let (rest_of_line, next_line) =
            block.as_slice().map_or((&[][..], 0), |all| (all, block.lines()));
        Self { block, next_line, rest_of_line, at_once: at_once.max(FEWEST_AT_ONCE) }
    }

    /// Asks for the next few cache lines.
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        let (mut wanted, step) = (self.at_once, CACHE_LINE_BYTES / size_of::<T>());
        while wanted > 0 {
            if let Some(now) = self.rest_of_line.split_off(..wanted * step) {
                return now.chunks_exact(step).for_each(|cache_line| prefetch(cache_line.first()));
            }
            let rest = self.rest_of_line;
            rest.chunks(step).for_each(|cache_line| prefetch(cache_line.first()));
            // Whole steps from the start of a line may stop one cache line short of its end.
            prefetch(rest.last());
            if self.next_line == self.block.lines() {
                return self.at_once = 0;
            }
            wanted -= rest.len() / step;
            self.rest_of_line = self.block.line(self.next_line);
            self.next_line += 1;
        }
    }
}
